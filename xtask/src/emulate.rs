//! The release program on older CPUs, where a wrong dispatch dies of an illegal instruction.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::levels::{LEVELS, Level};

pub(crate) fn check(sh: &Shell) -> Result<()> {
    let program = crate::build_release(sh, "widelane-cli", "widelane")?;
    let on = |level: &Level, arguments: &str| {
        let (cpu, arguments) = (level.qemu_cpu, arguments.split(' '));
        let qemu = cmd!(sh, "qemu-x86_64 -cpu {cpu} {program} {arguments...}");
        // qemu warns of every feature that it leaves out, so its errors show only on failure.
        let output = qemu.ignore_status().output()?;
        let errors = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "on {cpu}: {}\n{errors}", output.status);
        Ok(String::from_utf8(output.stdout)?)
    };

    let folder = sh.create_temp_dir()?;
    let _inside = sh.push_dir(folder.path());
    // Several chunks of the payload, and a ragged end.
    let plaintext: String = (0..50_000).map(|number| format!("{number}\n")).collect();
    sh.write_file("plain", &plaintext)?;

    for writer in LEVELS {
        let name = writer.name;
        writer.check_backends(&on(writer, "cpu --json")?)?;
        on(writer, &format!("encrypt --new-key {name}.key -o {name}.age plain"))?;
        for reader in LEVELS {
            let recovered = on(reader, &format!("decrypt -i {name}.key {name}.age"))?;
            ensure!(recovered == plaintext, "{} misread a file from {name}", reader.name);
        }
        eprintln!("{} selects {name}, and every model reads its file", writer.qemu_cpu);
    }
    Ok(())
}
