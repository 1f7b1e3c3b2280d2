//! `factor` and `ecm`

use std::io::{BufRead, BufReader, Write};
use std::process::Child;

use serde_json::{Value, json};

use crate::common::*;

const HARD: &str = "27606985387162255149739023449107931668458716142620601169954803000803329";

#[test]
fn factors_are_printed_as_gnu_factor_prints_them() {
    let folder = Folder::new();
    let expected = "0:\n1:\n12: 2 2 3\n147573952589676412927: 193707721 761838257287\n31: 31\n";
    assert_eq!(folder.text("widelane factor 0 1 12 2^67-1 5#+1"), expected);
    let input =
        b"\xef\xbb\xbf# numbers\r\n0 1\t0xC  2 ^ 67 - 1 # Cole's\r\n\r\n5# \\\n+ 1; // last";
    assert_eq!(folder.pipe("widelane factor", input), expected.as_bytes());
    assert_eq!(folder.pipe("widelane factor", b""), b"");
}

#[test]
fn what_is_still_composite_is_marked() {
    let folder = Folder::new();
    for budget in ["--max-time 0.1", "--digits 8"] {
        let output =
            folder.command(&format!("widelane factor 6*{HARD} {budget}")).output().unwrap();
        assert_eq!(output.status.code(), Some(3));
        assert!(String::from_utf8(output.stdout).unwrap().ends_with(&format!(": 2 3 [{HARD}]\n")));
    }
}

#[test]
fn ecm_prints_factors_and_cofactors() {
    let folder = Folder::new();
    folder.write("numbers", format!("2^67 - 1\n1 000 003 * {HARD}\n1\n"));
    let line = "widelane ecm --b1 1e3 --curves 40 --seed 1 numbers";
    assert_eq!(folder.text(line), format!("193707721 761838257287\n1000003 {HARD}\n1\n"));
    let report: Value = serde_json::from_slice(&folder.ok(&format!("{line} --json"))).unwrap();
    assert_eq!(report["results"][1]["primes"], json!(["1000003"]));
    assert_eq!(report["results"][1]["composites"], json!([HARD]));
    assert_eq!(report["finds"].as_array().unwrap().len(), 2);

    folder.write("hard", HARD);
    let output = folder.command("widelane ecm --b1 100 --b2 0 hard").output().unwrap();
    assert_eq!((output.status.code(), output.stdout), (Some(3), format!("{HARD}\n").into_bytes()));
}

#[test]
fn bad_input_is_refused_before_any_work() {
    let folder = Folder::new();
    folder.write("numbers", "15\n\n7/2\n");
    folder.fails(
        "widelane ecm --b1 100 --run r numbers",
        2,
        "numbers, line 3: a division is not exact",
    );
    folder.fails("widelane factor 15 10^10^10", 2, "`10^10^10`: a^b^c is read in two ways");
    folder.fails("widelane factor 9999!", 2, "more than 65536 bits");
    folder.fails("widelane ecm --b1 1 numbers", 2, "B1 = 1 is not from 2");
    folder.fails("widelane ecm --b1 1.5 numbers", 2, "expected a whole number");
    folder.fails("widelane ecm --b1 100 --curves 0 numbers", 2, "0 curves");
}

#[test]
fn a_line_is_printed_as_soon_as_it_is_ready() {
    let folder = Folder::new();
    let next_line = |child: &mut Child| {
        let mut line = String::new();
        BufReader::with_capacity(1, child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        line
    };
    // The input is still open, and then a hard number is under way.
    let mut child = folder.start("widelane factor --threads 1 --max-time 60", b"12\n");
    assert_eq!(next_line(&mut child), "12: 2 2 3\n");
    writeln!(child.stdin.as_mut().unwrap(), "2^67-1 {HARD}").unwrap();
    assert_eq!(next_line(&mut child), "147573952589676412927: 193707721 761838257287\n");
    assert!(child.try_wait().unwrap().is_none());
    child.kill().and_then(|()| child.wait()).unwrap();

    let waiting = wait_with_input_open(folder.start("widelane ecm --b1 9 --max-time 0.2", b""));
    assert_eq!(waiting.status.code(), Some(3));
}

#[test]
fn a_long_list_keeps_its_order_and_its_line_numbers() {
    let folder = Folder::new();
    let text = String::from_iter((0..70_000).map(|n| format!("{n}\r\n"))) + "seven\r\n8";
    folder.write("list", Vec::from_iter(text.encode_utf16().flat_map(u16::to_be_bytes)));
    let output = folder.shell("$WIDELANE factor < list").output().unwrap();
    let lines = String::from_utf8(output.stdout).unwrap();
    assert!(
        lines.lines().map(|line| line.split(':').next().unwrap().parse()).eq((0..70_000).map(Ok))
    );
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("line 70001: expected a number"));
}
