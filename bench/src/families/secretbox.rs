//! XSalsa20-Poly1305 in place, tag first.

use widelane::aead::SecretBox;
use widelane_sodium as sodium;

use crate::Row;
use crate::Shown::{Always, WithAll};
use crate::race::Race;

pub const ROWS: &[Row] =
    &[("secretbox-16k", Always, || encrypt(16384)), ("secretbox-576", WithAll, || encrypt(576))];

fn encrypt(len: usize) -> Race {
    let (key, nonce) = ([7; 32], [9; 24]);
    let ours = SecretBox::new(&key);
    Race::new(16 + len, move |buffer| ours.encrypt_in_place(&nonce, buffer).unwrap()).peer(
        sodium::name(),
        move |buffer| {
            let (tag, text) = buffer.split_first_chunk_mut().unwrap();
            *tag = sodium::secretbox_seal(&key, &nonce, text);
        },
    )
}
