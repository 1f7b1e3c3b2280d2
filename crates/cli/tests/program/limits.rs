//! Input past a limit is refused under a cap on memory, and a spreadsheet's gaps are not passed over.

use std::fs::File;

use crate::common::*;

#[cfg(target_os = "linux")]
#[test]
fn vast_input_and_vast_options_are_refused() {
    let folder = Folder::new();
    folder.write("tall", "1\n".repeat(30_000));
    folder.write("joined", format!("{}\\\n", "1".repeat(999)).repeat(2000));
    // An emulator needs far more address space than the program in it.
    let cap = if option_env!("WIDELANE_LAUNCHER").is_some() { "" } else { "ulimit -v 900000;" };
    for (line, words) in [
        ("factor < /dev/zero", "line 1: the line is over the limit of 64 MiB"),
        ("factor < joined", "the joined lines are over the limit"),
        ("birthday xor solve tall tall --memory 1M", "tall: the lists need more than the 1 MiB"),
        ("birthday xor new --entries 40000000 --bits 1 a b", "more than 2^26 entries"),
        ("birthday xor new --entries 500000 --bits 1 $(seq 128)", "more than 127 lists"),
        ("birthday fsb solve FSB48 --memory 1e6T --max-time 9", "the system does not give"),
    ] {
        folder.command_fails(&mut folder.shell(&format!("{cap} $WIDELANE {line}")), 2, words);
    }
}

#[test]
fn a_file_over_its_limit_is_refused() {
    let folder = Folder::new();
    File::create(folder.path("vast")).unwrap().set_len((1 << 20) + 1).unwrap();
    folder.fails(
        "widelane birthday fsb solve vast",
        2,
        "vast: the file is over the limit of 1 MiB",
    );
    folder.write("many", "2^6143\n".repeat((1 << 28) / 6144 + 1));
    folder.fails("widelane ecm --b1 9 --json many", 2, "or 2^28 bits in all");
}

#[test]
fn a_column_of_a_spreadsheet_is_read_but_not_its_errors() {
    let folder = Folder::new();
    folder.write("column", "\"15\",\r\n#Note\r\n21;\r\n");
    folder.write("other", "21");
    assert_eq!(folder.text("widelane ecm --b1 9 column"), "3 5\n3 7\n");
    assert_eq!(folder.text("widelane birthday xor solve column other"), "1 0\n");
    folder.write("column", "#VALUE!\n21\n");
    folder.fails("widelane ecm --b1 9 column", 2, "column, line 1: expected a number");
    folder.fails(
        "widelane birthday xor solve column other",
        2,
        "column, line 1: this is not a hex",
    );
    folder.fails("widelane birthday xor verify column other --indices 0,0", 2, "column, line 1");
}

/// Its matrix takes four million digits of pi.
#[test]
fn the_time_limit_holds_while_a_matrix_is_made() {
    let folder = Folder::new();
    folder.write("fsb", "n = 2097152\nw = 1\nr = 8\n");
    folder.fails("widelane birthday fsb solve fsb --max-time 0.1", 3, "the time is up");
}
