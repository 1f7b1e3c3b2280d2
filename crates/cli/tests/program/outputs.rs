//! Output files on Unix: permissions, links, devices, failed writes and signals.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::{io, thread};

use rustix::process::{Pid, Signal, kill_process};

use crate::common::*;

fn mode(folder: &Folder, name: &str) -> u32 {
    folder.path(name).metadata().unwrap().permissions().mode() & 0o7777
}

#[test]
fn keys_are_private_and_other_files_follow_the_umask_or_the_old_file() {
    let folder = Folder::new();
    folder.write("old", "");
    fs::set_permissions(folder.path("old"), Permissions::from_mode(0o640)).unwrap();
    succeed(&mut folder.shell(
        r#"umask 002 && "$WIDELANE" keygen -o a && "$WIDELANE" encrypt --new-key b -o new plain &&
           "$WIDELANE" decrypt -i b -o old new && "$WIDELANE" keygen -o - >c"#,
    ));
    assert_eq!(
        ["a", "b", "c", "new", "old"].map(|name| mode(&folder, name)),
        [0o600, 0o600, 0o600, 0o664, 0o640]
    );
    assert_eq!(folder.read("old"), b"hello");
}

#[test]
fn links_are_followed_even_to_a_file_that_does_not_exist_yet() {
    let folder = Folder::new();
    fs::create_dir(folder.path("sub")).unwrap();
    symlink("sub/inner", folder.path("outer")).unwrap();
    symlink("../target", folder.path("sub/inner")).unwrap();
    for text in ["created", "replaced"] {
        folder.pipe("widelane encrypt -i key -o outer", text.as_bytes());
        assert!(folder.path("outer").is_symlink() && folder.path("sub/inner").is_symlink());
        assert_eq!(folder.text("widelane decrypt -i key target"), text);
    }
    symlink("cycle", folder.path("cycle")).unwrap();
    folder.fails("widelane encrypt -i key -o cycle plain", 2, "cycle: cannot write");
    folder.fails("widelane keygen -o cycle", 2, "cycle: cannot write");
}

#[test]
fn the_input_is_recognised_under_any_name() {
    let folder = Folder::new();
    symlink("plain", folder.path("soft")).unwrap();
    fs::hard_link(folder.path("plain"), folder.path("hard")).unwrap();
    for ends in
        ["-o soft plain", "-o plain soft", "-o hard plain", "-o plain <plain", "plain >>plain"]
    {
        let mut command = folder.shell(&format!(r#""$WIDELANE" encrypt -i key {ends}"#));
        folder.command_fails(&mut command, 2, "same file as an input");
    }
    symlink("new", folder.path("to-new")).unwrap();
    folder.fails("widelane encrypt --new-key new -o to-new plain", 2, "overwrite the new key");
    folder.fails("widelane encrypt --new-key /dev/null -o out plain", 2, "the file exists");
}

#[test]
fn pipes_and_standard_output_are_written_directly() {
    let folder = Folder::new();
    folder.ok("widelane encrypt -i key -o sealed plain");
    folder.ok("mkfifo fifo");
    thread::scope(|scope| {
        let reader = scope.spawn(|| folder.read("fifo"));
        folder.ok("widelane decrypt -i key -o fifo sealed");
        assert_eq!(reader.join().unwrap(), b"hello");
    });
    assert!(folder.path("fifo").metadata().unwrap().file_type().is_fifo());

    folder.write("log", "before ");
    let log = File::options().append(true).open(folder.path("log")).unwrap();
    succeed(folder.command("widelane decrypt -i key -o /dev/stdout sealed").stdout(log));
    assert_eq!(folder.read("log"), b"before hello");
}

#[test]
fn a_failed_write_leaves_no_file_and_no_key() {
    let folder = Folder::new();
    folder.write("plain", sample(BUSY));
    folder.write("old", "precious");
    folder.ok("widelane encrypt -i key -o sealed plain");
    for arguments in ["encrypt --new-key new -o out plain", "decrypt -i key -o old sealed"] {
        let mut command = folder.shell(&format!(r#"ulimit -f 2500 && "$WIDELANE" {arguments}"#));
        folder.command_fails(&mut command, 2, "cannot write: File too large");
    }
    let mut keygen = folder.shell(r#"ulimit -f 0 && "$WIDELANE" keygen -o new"#);
    folder.command_fails(&mut keygen, 2, "new: cannot write");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = Folder::new();
    for arguments in
        ["encrypt -i key plain", "pubkey key", "cpu", "speed x25519", "completions zsh"]
    {
        let (reader, mut writer) = io::pipe().unwrap();
        drop(reader);
        // A process that another test is starting may hold the reading end for a moment.
        wait_until(|| io::Write::write(&mut writer, b"x").is_err());
        let output =
            folder.command(&format!("widelane {arguments}")).stdout(writer).output().unwrap();
        assert_eq!(
            (output.status.code(), &output.stderr[..]),
            (Some(141), &b""[..]),
            "{arguments}"
        );
    }
}

#[test]
fn a_signal_leaves_the_folder_as_it_was() {
    let folder = Folder::new();
    folder.write("old", "precious");
    let plaintext = sample(BUSY);
    let sealed = folder.pipe("widelane encrypt -i key", &plaintext);
    let before = folder.snapshot();
    let unstoppable = cfg!(target_os = "linux").then_some(Signal::KILL);
    for signal in [Signal::INT, Signal::TERM].into_iter().chain(unstoppable) {
        for (arguments, input) in
            [("encrypt --new-key new -o out", &plaintext), ("decrypt -i key -o old", &sealed)]
        {
            // Ctrl-C also ends the program that feeds the pipe, which must not look like success.
            for closes_input in [false, true] {
                let mut child = folder.start(&format!("widelane {arguments}"), input);
                kill_process(Pid::from_child(&child), signal).unwrap();
                child.stdin.take_if(|_| closes_input);
                let output = wait_with_input_open(child);
                assert_eq!(output.status.signal(), Some(signal.as_raw()));
                assert_eq!(output.stderr.ends_with(b"interrupted\n"), signal != Signal::KILL);
                assert!(folder.snapshot() == before);
            }
        }
    }
}

#[test]
fn nohup_is_respected() {
    let folder = Folder::new();
    symlink(WIDELANE, folder.path("program")).unwrap();
    let child = folder.start("nohup ./program encrypt -i key -o sealed", &sample(BUSY));
    kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
    assert!(child.wait_with_output().unwrap().status.success());
    assert!(folder.ok("widelane decrypt -i key sealed") == sample(BUSY));
}
