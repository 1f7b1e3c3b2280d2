//! The rows of X25519 and Ed25519.

use std::hint::black_box;

use widelane::ed25519::{SigningKey, verify_batch};
use widelane::x25519::{self, SecretKey};

use super::table::{Operation, Size};

const KEY: [u8; 32] = [7; 32];
const SIGNED: [u8; 64] = [1; 64];
const VALID: &str = "the signatures are valid";

pub(super) fn x25519_public(_: Size) -> Operation {
    Box::new(|| {
        black_box(SecretKey::from_bytes(black_box(&KEY)).public_key());
    })
}

fn x25519_keys(size: Size) -> Vec<SecretKey> {
    (0..size.items).map(|i| SecretKey::from_bytes(&[i as u8; 32])).collect()
}

pub(super) fn x25519_public_batch(size: Size) -> Operation {
    let keys = x25519_keys(size);
    Box::new(move || x25519::public_key_batch(black_box(&keys)).for_each(|key| _ = black_box(key)))
}

pub(super) fn x25519_shared_batch(size: Size) -> Operation {
    let keys = x25519_keys(size);
    let peers: Vec<_> = x25519::public_key_batch(keys.iter().rev()).collect();
    Box::new(move || {
        for shared in x25519::exchange_batch(keys.iter().zip(black_box(&peers))) {
            black_box(shared.expect("the peers' keys have full order"));
        }
    })
}

pub(super) fn x25519_shared(_: Size) -> Operation {
    let (secret, peer) =
        (SecretKey::from_bytes(&KEY), SecretKey::from_bytes(&[9; 32]).public_key());
    Box::new(move || {
        black_box(secret.exchange(black_box(&peer)).expect("the peer's key has full order"));
    })
}

pub(super) fn ed25519_public(_: Size) -> Operation {
    Box::new(|| _ = black_box(SigningKey::from_seed(black_box(&KEY)).verifying_key()))
}

pub(super) fn ed25519_sign(_: Size) -> Operation {
    let key = SigningKey::from_seed(&KEY);
    Box::new(move || _ = black_box(key.sign(black_box(&SIGNED))))
}

pub(super) fn ed25519_sign_batch(size: Size) -> Operation {
    let (key, messages) = (SigningKey::from_seed(&KEY), vec![SIGNED; size.items]);
    Box::new(move || _ = black_box(key.sign_batch(black_box(&messages))))
}

pub(super) fn ed25519_verify(_: Size) -> Operation {
    let key = SigningKey::from_seed(&KEY);
    let (key, signature) = (key.verifying_key(), key.sign(&SIGNED));
    Box::new(move || black_box(&key).verify(&signature, &SIGNED).expect(VALID))
}

pub(super) fn ed25519_verify_prepared(_: Size) -> Operation {
    let key = SigningKey::from_seed(&KEY);
    let (key, signature) = (key.verifying_key().prepare().expect(VALID), key.sign(&SIGNED));
    Box::new(move || black_box(&key).verify(&signature, &SIGNED).expect(VALID))
}

/// Each signature is under a key of its own.
pub(super) fn ed25519_verify_batch(size: Size) -> Operation {
    let signers = (0..size.items).map(|i| SigningKey::from_seed(&[i as u8; 32]));
    let (keys, signatures): (Vec<_>, Vec<_>) =
        signers.map(|key| (key.verifying_key(), key.sign(&SIGNED))).unzip();
    let messages = vec![SIGNED; size.items];
    Box::new(move || {
        _ = black_box(verify_batch(black_box(&keys), &signatures, &messages).expect(VALID))
    })
}
