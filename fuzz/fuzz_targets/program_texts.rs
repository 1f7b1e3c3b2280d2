//! The program's own readers: units, hexadecimal, and lists of numbers, which must give the same
//! numbers or the same error in whatever pieces they arrive.

#![no_main]
#![allow(dead_code, reason = "the program uses the rest of these modules")]

#[path = "../../crates/cli/src/failure.rs"]
mod failure;
#[path = "../../crates/cli/src/hex.rs"]
mod hex;
#[path = "../../crates/cli/src/files/line_reader.rs"]
mod line_reader;
#[path = "../../crates/cli/src/commands/factor/numbers.rs"]
mod numbers;
#[path = "../../crates/cli/src/files/text.rs"]
mod text;
#[path = "../../crates/cli/src/solver/units.rs"]
mod units;

/// What those modules expect beside them.
mod files {
    pub(crate) use crate::line_reader::LineReader;
    pub(crate) use crate::text::{Line, cell};
}
mod report {
    pub(crate) fn note(_: impl std::fmt::Display) {}
}

use std::io::Cursor;

use numbers::Numbers;
use widelane_fuzz::{Edit, Pieces, edited};

const LIST: &str = "\u{feff}# list\r\n\"12\",\n0xC 2 ^ 5 - 1\r5# \\\n+ 1; // last\n";

fn check_word(word: &str) {
    if let Ok(size) = units::parse_size(word) {
        assert_eq!(units::parse_size(&size.to_string()), Ok(size));
    }
    if let Ok(count) = units::parse_count(word) {
        assert_eq!(units::parse_count(&count.to_string()), Ok(count));
        assert_eq!(units::parse_time(word).map(|time| time.as_secs()), Ok(count));
    }
    _ = units::parse_time(word).map(|time| units::time(time.as_secs_f64()));
    if let Ok(bytes) = hex::bytes(word) {
        assert_eq!(hex::bytes(&hex::encode(&bytes)).as_ref(), Ok(&bytes));
    }
    if let Some(number) = hex::number(text::cell(word)) {
        assert_eq!(hex::number(&format!("{number:#X}")), Some(number));
    }
}

libfuzzer_sys::fuzz_target!(|input: (u8, u8, Vec<Edit<'_>>, &str)| {
    let (form, piece_len, edits, word) = input;
    check_word(word);
    let original = match form % 3 {
        0 => LIST.into(),
        1 => Vec::from_iter(LIST.encode_utf16().flat_map(u16::to_le_bytes)),
        _ => Vec::from_iter(LIST.encode_utf16().flat_map(u16::to_be_bytes)),
    };
    let read = |piece_len| {
        let source = Box::new(Pieces { bytes: Cursor::new(edited(&original, &edits)), piece_len });
        let split = if form < 128 { Numbers::by_words } else { Numbers::by_lines };
        let numbers = split(files::LineReader { name: "list".into(), source }).all();
        numbers.map_err(|failure| format!("{failure:?}"))
    };
    let whole = read(usize::MAX);
    assert!(whole.is_ok() || !edits.is_empty());
    assert_eq!(read(1 + usize::from(piece_len)), whole);
});
