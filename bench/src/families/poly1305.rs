//! One tag, key set-up included.

use widelane::poly1305::Poly1305;
use widelane_sodium as sodium;

use crate::Row;
use crate::Shown::WithAll;
use crate::race::Race;

pub const ROWS: &[Row] =
    &[("poly1305-16k", WithAll, || tag(16384)), ("poly1305-576", WithAll, || tag(576))];

fn tag(len: usize) -> Race {
    let key = [7; 32];
    Race::new(len + 16, move |buffer| {
        let (message, tag) = buffer.split_last_chunk_mut().unwrap();
        let mut mac = Poly1305::new(&key);
        mac.update(message);
        *tag = mac.finalize();
    })
    .peer(sodium::name(), move |buffer| {
        let (message, tag) = buffer.split_last_chunk_mut().unwrap();
        *tag = sodium::poly1305(&key, message);
    })
}
