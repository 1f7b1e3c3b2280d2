//! The header and the payload: only the untouched file opens, and only its plaintext comes out.

#![no_main]

use std::sync::LazyLock;

use widelane_age::{Encryptor, Passphrase};
use widelane_fuzz::{Edit, IDENTITY, decrypt, edited};

const CHUNK: usize = 64 << 10;

/// Plaintexts, and their files.
static SEEDS: LazyLock<[(Vec<u8>, Vec<u8>); 4]> = LazyLock::new(|| {
    let to_keys = |count| Encryptor::new(&vec![IDENTITY[0].recipient(); count]);
    let passphrase = Encryptor::with_passphrase(&Passphrase::new("zebras").work_factor(1));
    [(to_keys(2), 0), (passphrase, 20), (to_keys(1), CHUNK), (to_keys(1), CHUNK + 1)].map(
        |(encryptor, len)| {
            let plaintext = vec![0x5a; len];
            let file = encryptor.unwrap().encrypt(&plaintext[..], Vec::new()).unwrap();
            (plaintext, file)
        },
    )
});

libfuzzer_sys::fuzz_target!(|input: (u8, u16, Vec<Edit<'_>>)| {
    let (seed, piece_len, edits) = input;
    let (plaintext, original) = &SEEDS[usize::from(seed) % SEEDS.len()];
    let file = edited(original, &edits);

    let mut released = Vec::new();
    let result = decrypt(&file, 1 + usize::from(piece_len), &mut released);
    assert_eq!(result.is_ok(), file == *original);
    assert!(plaintext.starts_with(&released));
    assert!(result.is_err() || released == *plaintext);
});
