//! Help, and the commands that print a report.

use serde_json::{Value, json};

use crate::common::*;

const COMMANDS: [&str; 8] =
    ["keygen", "pubkey", "encrypt", "decrypt", "groth16", "speed", "cpu", "completions"];

fn parse(bytes: Vec<u8>) -> Value {
    serde_json::from_slice(&bytes).unwrap()
}

#[test]
fn commands_have_help_and_completions() {
    let folder = Folder::new();
    let scripts = ["bash", "zsh", "fish", "powershell", "elvish"]
        .map(|shell| folder.text(&format!("widelane completions {shell}")));
    assert!(folder.text("widelane --help").contains("Example"));
    for command in COMMANDS {
        let help = folder.text(&format!("widelane {command} --help"));
        assert!(help.split_once("Example").unwrap().1.contains(&format!("widelane {command}")));
        assert!(scripts.iter().all(|script| script.contains(command)));
    }
}

#[test]
fn keygen_and_pubkey_agree() {
    let folder = Folder::new();
    let first = folder.text("widelane keygen -o first");
    assert_eq!(folder.text("widelane pubkey first"), first);
    let second = parse(folder.ok("widelane keygen --type age --json -o second"));
    assert_eq!(second["type"], "age");
    assert_ne!(second["public_key"], first.trim());

    let both = [folder.read("first"), folder.read("second")].concat();
    let expected = json!({ "public_keys": [first.trim(), second["public_key"]] });
    assert_eq!(parse(folder.pipe("widelane pubkey --json -", &both)), expected);

    let piped = folder.text("widelane keygen -o -");
    let public_key = String::from_utf8(folder.pipe("widelane pubkey", piped.as_bytes())).unwrap();
    assert!(piped.starts_with(&format!("# public key: {public_key}")));
}

#[test]
fn cpu_follows_the_environment() {
    let folder = Folder::new();
    let report =
        parse(succeed(folder.command("widelane cpu --json").env("WIDELANE_DISABLE", "all")));
    let text = folder.text("widelane cpu");
    for family in ["chacha20", "salsa20", "poly1305", "chacha20poly1305", "secretbox", "x25519"] {
        assert_eq!(report["backends"][family], "portable");
        assert!(text.contains(family));
    }
    assert_eq!(report["features"]["avx2"]["enabled"], false);

    for line in ["widelane cpu", "widelane encrypt -i key -o out plain"] {
        folder.command_fails(folder.command(line).env("WIDELANE_DISABLE", "avx2,avx3"), 2, "avx3");
    }
}

#[test]
fn speed_measures_every_family() {
    let folder = Folder::new();
    let report = parse(folder.ok("widelane speed --json"));
    assert_eq!(report["self_test"], "passed");
    let hertz = report["estimated_clock_hz"].as_f64().unwrap();
    let rows = report["results"].as_array().unwrap();
    for row in rows {
        let [cycles, nanoseconds] = ["cycles", "nanoseconds"].map(|key| row[key].as_f64().unwrap());
        assert!((cycles / nanoseconds * 1e9 / hertz - 1.0).abs() < 1e-6, "{row}");
    }
    for study in ["auth256", "bn256", "cfs", "glp", "mcbits", "qcbits", "table-aes"] {
        assert!(rows.iter().any(|row| row["name"].as_str().unwrap().starts_with(study)), "{study}");
    }
    for (family, _) in widelane::cpu::backends() {
        // The rows of AES, McEliece and the lattices name the size of the key too.
        let words = family.replace("aes", "aes128").replace("mceliece", "mceliece348864");
        let words = words.replace("mldsa", "mldsa65").replace("mlkem", "mlkem768");
        let is_its_row =
            |name: &str| words.split('-').all(|word| name.split('-').any(|part| part == word));
        assert!(rows.iter().any(|row| is_its_row(row["name"].as_str().unwrap())), "{family}");
    }
}

#[test]
fn speed_takes_a_filter() {
    let folder = Folder::new();
    let text = folder.text("widelane speed X25519-shared");
    assert!(text.contains("estimate") && text.contains("x25519-shared") && !text.contains("salsa"));
    folder.fails("widelane speed enigma", 2, "no row's name contains `enigma`");
}
