//! The Salsa20/20 stream in place, set-up included.

use widelane::stream::Salsa20;
use widelane_sodium as sodium;

use crate::Row;
use crate::Shown::WithAll;
use crate::race::Race;

pub const ROWS: &[Row] =
    &[("salsa20-16k", WithAll, || xor(16384)), ("salsa20-576", WithAll, || xor(576))];

fn xor(len: usize) -> Race {
    let (key, nonce) = ([7; 32], [9; 8]);
    Race::new(len, move |buffer| Salsa20::new(&key, &nonce).xor(buffer).unwrap())
        .peer(sodium::name(), move |buffer| sodium::salsa20(&key, &nonce, buffer))
}
