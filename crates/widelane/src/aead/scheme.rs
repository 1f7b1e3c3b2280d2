//! What tells the three constructions apart.

use widelane_simd::Simd;

use super::TAG;
use crate::stream::{BLOCK, ChaCha, Family, SHORT_STREAM, Salsa};
use crate::{Error, poly1305::Hasher};

/// A stream cipher whose first 32 bytes key Poly1305, and the framing around them.
pub(crate) trait Scheme {
    type Family: Family;

    /// Where the message starts in the keystream.
    const START: usize;
    const MAX_LEN: u64;
    const HAS_AAD: bool;
    const TAG_FIRST: bool;

    /// The tag, given the end of the ciphertext, which `hasher` has not seen yet.
    fn tag<S: Simd>(simd: S, hasher: &mut Hasher, end: &[u8], aad_len: usize, len: usize) -> u128;

    #[inline(always)]
    fn check(len: usize, aad: &[u8]) -> Result<(), Error> {
        if len as u64 > Self::MAX_LEN {
            return Err(Error::TooLong);
        }
        if Self::HAS_AAD || aad.is_empty() { Ok(()) } else { Err(Error::UnsupportedAad) }
    }

    /// The text and the tag, from a buffer that holds both.
    #[inline(always)]
    fn split(buffer: &[u8]) -> Result<(&[u8], &[u8; TAG]), Error> {
        match Self::TAG_FIRST {
            true => buffer.split_first_chunk().map(|(tag, text)| (text, tag)),
            false => buffer.split_last_chunk(),
        }
        .ok_or(Error::TooShort)
    }

    #[inline(always)]
    fn split_mut(buffer: &mut [u8]) -> Result<(&mut [u8], &mut [u8; TAG]), Error> {
        match Self::TAG_FIRST {
            true => buffer.split_first_chunk_mut().map(|(tag, text)| (text, tag)),
            false => buffer.split_last_chunk_mut(),
        }
        .ok_or(Error::TooShort)
    }
}

/// RFC 8439, section 2.8.
pub(crate) enum Rfc8439 {}

impl Scheme for Rfc8439 {
    type Family = ChaCha;

    const START: usize = BLOCK;
    const MAX_LEN: u64 = SHORT_STREAM - BLOCK as u64;
    const HAS_AAD: bool = true;
    const TAG_FIRST: bool = false;

    #[inline(always)]
    fn tag<S: Simd>(simd: S, hasher: &mut Hasher, end: &[u8], aad_len: usize, len: usize) -> u128 {
        hasher.absorb_zero_padded(simd, end);
        hasher.absorb(simd, &((len as u128) << 64 | aad_len as u128).to_le_bytes());
        hasher.finish(simd.level(), &[])
    }
}

/// Bernstein, *Cryptography in NaCl*.
pub(crate) enum Nacl {}

impl Scheme for Nacl {
    type Family = Salsa;

    const START: usize = 32;
    const MAX_LEN: u64 = u64::MAX;
    const HAS_AAD: bool = false;
    const TAG_FIRST: bool = true;

    #[inline(always)]
    fn tag<S: Simd>(simd: S, hasher: &mut Hasher, end: &[u8], _: usize, _: usize) -> u128 {
        let rest = hasher.absorb(simd, end);
        hasher.finish(simd.level(), rest)
    }
}
