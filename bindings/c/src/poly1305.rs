//! Poly1305. A key authenticates one message only.

use std::ffi::c_int;

use widelane::poly1305::Poly1305;

use crate::pointers::{In, Out};
use crate::status::guarded;

fn absorbed(key: &[u8; 32], data: &[u8]) -> Poly1305 {
    let mut mac = Poly1305::new(key);
    mac.update(data);
    mac
}

#[unsafe(no_mangle)]
extern "C" fn widelane_poly1305_tag(
    tag: Out<[u8; 16]>,
    key: In<[u8; 32]>,
    data: In<u8>,
    data_len: usize,
) -> c_int {
    guarded(|| tag.put(absorbed(key.get()?, data.slice(data_len)?).finalize()))
}

/// Checks a tag in constant time.
#[unsafe(no_mangle)]
extern "C" fn widelane_poly1305_verify(
    key: In<[u8; 32]>,
    tag: In<[u8; 16]>,
    data: In<u8>,
    data_len: usize,
) -> c_int {
    guarded(|| Ok(absorbed(key.get()?, data.slice(data_len)?).verify(tag.get()?)?))
}
