//! Keys and signatures of GLP: a key that is accepted is written back the same, and an edited
//! signature is valid only if the edit is in z2.

#![no_main]

use std::sync::LazyLock;

use widelane_fuzz::{Edit, edited};
use widelane_research::glp::{Ntt, PublicKey, SecretKey};

const BEFORE_Z2: usize = 981;

static KEY: LazyLock<SecretKey> = LazyLock::new(|| SecretKey::from_seed(Ntt::Doubles, &[1; 32]));

libfuzzer_sys::fuzz_target!(|edits: Vec<Edit<'_>>| {
    let bytes = edited(KEY.public_key().as_bytes(), &edits);
    if let Ok(key) = PublicKey::from_bytes(&bytes) {
        assert_eq!(key.as_bytes()[..], bytes);
    }
    let original = KEY.sign_with_seed(b"dawn", &[2; 32]);
    let signature = edited(&original, &edits);
    match KEY.public_key().verify(&signature, b"dawn") {
        Ok(()) => assert_eq!(signature[..BEFORE_Z2], original[..BEFORE_Z2]),
        Err(_) => assert_ne!(signature, original),
    }
});
