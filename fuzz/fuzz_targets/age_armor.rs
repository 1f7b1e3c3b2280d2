//! Armour: a text opens if and only if it is the canonical one, up to line endings and outer space.

#![no_main]

use std::sync::LazyLock;

use widelane_age::Encryptor;
use widelane_fuzz::{Edit, IDENTITY, decrypt, edited};

/// One ends in a full line; the others end with no, one and two characters of padding.
static SEEDS: LazyLock<[Vec<u8>; 4]> = LazyLock::new(|| {
    [40, 1, 0, 5003].map(|len| {
        let encryptor = Encryptor::new(&[IDENTITY[0].recipient()]).unwrap().armor(true);
        encryptor.encrypt(&vec![0; len][..], Vec::new()).unwrap()
    })
});

fn normalized(text: &[u8]) -> String {
    String::from_utf8_lossy(text.trim_ascii()).replace("\r\n", "\n")
}

libfuzzer_sys::fuzz_target!(|input: (u8, u16, Vec<Edit<'_>>)| {
    let (seed, piece_len, edits) = input;
    let original = &SEEDS[usize::from(seed) % SEEDS.len()];
    let text = edited(original, &edits);

    let opens = decrypt(&text, 1 + usize::from(piece_len), &mut Vec::new()).is_ok();
    let is_canonical = normalized(&text) == normalized(original);
    // Beyond this much outer space, the limit on it may apply.
    let is_within_limit = text.len() - text.trim_ascii().len() <= 1024;
    assert!(opens == is_canonical || (!opens && !is_within_limit));
});
