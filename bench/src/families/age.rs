//! Whole processes, from a cached 1 GiB file to the null device.
//!
//! Encryption is randomised and the output is thrown away, so the set-up checks the answers:
//! each program must recover the plaintext from the other's file.

use std::fs::File;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::rc::Rc;

use tempfile::TempDir;

use crate::Shown::Always;
use crate::race::Race;
use crate::{Row, repository};

pub const ROWS: &[Row] = &[("age-encrypt", Always, encrypt), ("age-decrypt", Always, decrypt)];

const MEBIBYTES: usize = 1024;

fn encrypt() -> Race {
    let files = Files::new();
    run(files.widelane("encrypt -R recipient -o sealed plain"));
    assert_prints_plaintext(files.age("-d -i key sealed"));
    files.race("encrypt -R recipient plain", "-e -R recipient plain")
}

fn decrypt() -> Race {
    let files = Files::new();
    run(files.age("-e -R recipient -o sealed plain"));
    assert_prints_plaintext(files.widelane("decrypt -i key sealed"));
    files.race("decrypt -i key sealed", "-d -i key sealed")
}

/// A folder that holds `key`, `recipient` and `plain`, and later `sealed`.
struct Files {
    folder: TempDir,
    program: PathBuf,
}

impl Files {
    fn new() -> Self {
        let target = repository().join("target");
        let mut build = Command::new(env!("CARGO"));
        build.args(["build", "--quiet", "--release", "--package", "widelane-cli", "--target-dir"]);
        build.arg(&target).current_dir(repository());
        run(build);

        let folder = TempDir::new_in(&target).unwrap();
        let files = Self { folder, program: target.join("release/widelane") };
        assert!(files.widelane("keygen -o key").output().unwrap().status.success());
        files.write("recipient", &files.widelane("pubkey key").output().unwrap().stdout, 1);
        files.write("plain", &mebibyte(), MEBIBYTES);
        files
    }

    fn write(&self, name: &str, bytes: &[u8], times: usize) {
        let mut file = File::create(self.folder.path().join(name)).unwrap();
        (0..times).for_each(|_| file.write_all(bytes).unwrap());
    }

    fn widelane(&self, arguments: &str) -> Command {
        self.command(Command::new(&self.program), arguments)
    }

    fn age(&self, arguments: &str) -> Command {
        self.command(Command::new("age"), arguments)
    }

    fn command(&self, mut command: Command, arguments: &str) -> Command {
        command.args(arguments.split(' ')).current_dir(&self.folder);
        command
    }

    fn race(self, ours: &'static str, theirs: &'static str) -> Race {
        // Otherwise the kernel writes these back, on one of the cores, during the race.
        for name in ["plain", "sealed"] {
            File::open(self.folder.path().join(name)).unwrap().sync_all().unwrap();
        }
        let version = self.age("--version").output().unwrap().stdout;
        let name = format!("age {}", String::from_utf8_lossy(&version).trim());
        let files = Rc::new(self);
        let same_files = Rc::clone(&files);
        Race::new(0, move |_| run(files.widelane(ours)))
            .peer(name, move |_| run(same_files.age(theirs)))
    }
}

fn mebibyte() -> Vec<u8> {
    (0..1 << 20).map(|i| (i % 251) as u8).collect()
}

fn run(mut command: Command) {
    let output = command.stdout(Stdio::null()).output();
    let output = output.unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
}

fn assert_prints_plaintext(mut command: Command) {
    let child = command.stdout(Stdio::piped()).spawn();
    let mut child = child.unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    let mut output = child.stdout.take().unwrap();
    let expected = mebibyte();
    let mut piece = vec![0; expected.len()];
    for _ in 0..MEBIBYTES {
        output.read_exact(&mut piece).unwrap();
        assert!(piece == expected, "{command:?} gave the wrong plaintext");
    }
    assert_eq!(output.read(&mut piece).unwrap(), 0, "{command:?} gave too much");
    assert!(child.wait().unwrap().success(), "{command:?} failed");
}
