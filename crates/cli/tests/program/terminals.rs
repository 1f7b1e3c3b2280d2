//! Prompts, the progress bar, and what may be written to a terminal.

use std::fs::File;
use std::io::{self, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use crate::common::terminal::{Terminal, in_new_session};
use crate::common::*;

const ENCRYPT: &str = "widelane encrypt -p --work-factor 4 -o sealed plain";

#[test]
fn a_passphrase_is_asked_for_twice_and_never_shown() {
    let folder = Folder::new();
    let mut terminal = Terminal::run(&mut folder.command(ENCRYPT));
    terminal.answer("New passphrase: ", "zebras\n");
    terminal.answer("Again: ", "zebras\n");
    assert!(terminal.wait().success() && terminal.echoes());

    let mut terminal = Terminal::run(&mut folder.command("widelane decrypt sealed"));
    terminal.answer("Passphrase: ", "zebras\n");
    assert_eq!(terminal.expect("hello"), "\r\n");
    assert!(terminal.wait().success() && terminal.echoes());
}

#[test]
fn a_prompt_that_goes_wrong_restores_the_terminal() {
    let folder = Folder::new();
    let before = folder.snapshot();
    for (answers, words, status) in [
        (&["one\n", "two\n"][..], "the passphrases differ", (Some(2), None)),
        (&["\n"], "the passphrase is empty", (Some(2), None)),
        (&["\x04"], "the input ended", (Some(2), None)),
        (&["half\x03"], "interrupted", (None, Some(2))),
    ] {
        let mut terminal = Terminal::run(&mut folder.command(ENCRYPT));
        for keys in answers {
            terminal.answer(": ", keys);
        }
        terminal.expect(words);
        let ended = terminal.wait();
        assert_eq!((ended.code(), ended.signal()), status);
        assert!(terminal.echoes() && folder.snapshot() == before);
    }
}

#[test]
fn without_a_terminal_the_prompt_points_to_the_file_option() {
    let folder = Folder::new();
    folder.command_fails(
        in_new_session(&mut folder.command(ENCRYPT), None),
        2,
        "--passphrase-file",
    );
}

#[test]
fn only_armour_is_written_to_a_terminal() {
    let folder = Folder::new();
    let mut terminal = Terminal::run(&mut folder.command("widelane encrypt --new-key new plain"));
    assert_eq!(terminal.expect("binary data is not written to a terminal"), "error: ");
    assert_eq!(terminal.wait().code(), Some(2));
    assert!(!folder.path("new").exists());

    let mut terminal = Terminal::run(&mut folder.command("widelane encrypt -a -i key plain"));
    terminal.expect("-----END AGE ENCRYPTED FILE-----");
    assert!(terminal.wait().success());
}

#[test]
fn typed_input_mixes_with_neither_the_prompt_nor_the_output() {
    let folder = Folder::new();
    let mut terminal = Terminal::run(&mut folder.command("widelane encrypt -p --work-factor 4 -a"));
    terminal.expect("Ctrl-D");
    terminal.press("a note\n\x04");
    terminal.answer("New passphrase: ", "zebras\n");
    terminal.answer("Again: ", "zebras\n");
    let armor = terminal.expect("-----END").replace('\r', "");
    assert!(terminal.wait().success());

    let mut terminal = Terminal::run(&mut folder.command("widelane decrypt"));
    terminal.expect("Ctrl-D");
    terminal.press(&format!("{armor}-----END AGE ENCRYPTED FILE-----\n\x04"));
    terminal.answer("Passphrase: ", "zebras\n");
    terminal.expect("a note");
    assert!(terminal.wait().success());
}

#[test]
fn long_work_shows_progress_on_a_terminal() {
    let folder = Folder::new();
    let mut command = folder.command("widelane encrypt -i key -o sealed");
    let mut terminal = Terminal::run_with_input(&mut command, Some(Stdio::piped()));
    let mut input = terminal.child.stdin.take().unwrap();
    input.write_all(&sample(BUSY)).unwrap();
    terminal.expect("3.00 MiB");
    drop(input);
    assert!(terminal.wait().success());

    // The length of a file is known. A pipe that nobody drains holds the work up.
    folder.write("plain", sample(BUSY));
    folder.ok("mkfifo fifo");
    let mut terminal = Terminal::run(&mut folder.command("widelane encrypt -i key -o fifo plain"));
    let mut fifo = File::open(folder.path("fifo")).unwrap();
    terminal.expect("of 3.00 MiB");
    io::copy(&mut fifo, &mut io::sink()).unwrap();
    assert!(terminal.wait().success());
}
