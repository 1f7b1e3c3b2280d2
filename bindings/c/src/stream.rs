//! Stream ciphers, which authenticate nothing.

use std::ffi::c_int;

use widelane::stream::{AesCtr, ChaCha20, Salsa20, XChaCha20, XSalsa20};

use crate::pointers::{In, Out, Owned, exactly, span};
use crate::status::*;

/// Keys of 16, 24 or 32 bytes. The nonce is the first counter, and all its 16 bytes count.
pub(crate) const WIDELANE_STREAM_AES_CTR: c_int = 1;
/// RFC 8439: keys of 32 bytes and nonces of 12.
pub(crate) const WIDELANE_STREAM_CHACHA20: c_int = 2;
/// Keys of 32 bytes and nonces of 24.
pub(crate) const WIDELANE_STREAM_XCHACHA20: c_int = 3;
/// Keys of 32 bytes and nonces of 8.
pub(crate) const WIDELANE_STREAM_SALSA20: c_int = 4;
/// Keys of 32 bytes and nonces of 24.
pub(crate) const WIDELANE_STREAM_XSALSA20: c_int = 5;

/// A keystream, and a position in it.
#[allow(clippy::large_enum_variant, reason = "it is always boxed")]
enum widelane_stream {
    Aes(AesCtr),
    ChaCha(ChaCha20),
    XChaCha(XChaCha20),
    Salsa(Salsa20),
    XSalsa(XSalsa20),
}

macro_rules! call {
    ($stream:expr, $method:ident($($argument:expr),*)) => {
        match $stream {
            widelane_stream::Aes(cipher) => cipher.$method($($argument),*),
            widelane_stream::ChaCha(cipher) => cipher.$method($($argument),*),
            widelane_stream::XChaCha(cipher) => cipher.$method($($argument),*),
            widelane_stream::Salsa(cipher) => cipher.$method($($argument),*),
            widelane_stream::XSalsa(cipher) => cipher.$method($($argument),*),
        }
        .map_err(Failure::from)
    };
}

/// Starts the keystream of one of the algorithms above.
#[unsafe(no_mangle)]
extern "C" fn widelane_stream_new(
    stream: Out<Owned<widelane_stream>>,
    algorithm: c_int,
    key: In<u8>,
    key_len: usize,
    nonce: In<u8>,
    nonce_len: usize,
) -> c_int {
    use widelane_stream::*;
    let make = || {
        let (key, nonce) = (key.slice(key_len)?, nonce.slice(nonce_len)?);
        Ok(match algorithm {
            WIDELANE_STREAM_AES_CTR => Aes(AesCtr::new(key, exactly(nonce)?)?),
            WIDELANE_STREAM_CHACHA20 => ChaCha(ChaCha20::new(exactly(key)?, exactly(nonce)?)),
            WIDELANE_STREAM_XCHACHA20 => XChaCha(XChaCha20::new(exactly(key)?, exactly(nonce)?)),
            WIDELANE_STREAM_SALSA20 => Salsa(Salsa20::new(exactly(key)?, exactly(nonce)?)),
            WIDELANE_STREAM_XSALSA20 => XSalsa(XSalsa20::new(exactly(key)?, exactly(nonce)?)),
            _ => return Err(Failure(WIDELANE_UNSUPPORTED)),
        })
    };
    guarded(|| stream.create(make))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_stream_free(stream: Owned<widelane_stream>) {
    drop(stream);
}

/// Xors `len` bytes of `data` with the next of the keystream, into `out`, which may be `data`.
#[unsafe(no_mangle)]
extern "C" fn widelane_stream_xor(
    mut stream: Out<widelane_stream>,
    mut out: Out<u8>,
    data: In<u8>,
    len: usize,
) -> c_int {
    guarded(|| {
        if out.is_at(&data) {
            return call!(stream.get_mut()?, xor(out.apart_from(len, &[])?));
        }
        let data = data.slice(len)?;
        call!(stream.get_mut()?, xor_into(data, out.apart_from(len, &[span(data)])?))
    })
}

/// Moves to a byte of the keystream.
#[unsafe(no_mangle)]
extern "C" fn widelane_stream_set_position(
    mut stream: Out<widelane_stream>,
    position: u64,
) -> c_int {
    guarded(|| call!(stream.get_mut()?, set_position(position)))
}
