//! The payload: chunks of 64 KiB, each sealed under a nonce that holds its index and says whether
//! it is the last. This is STREAM, from Hoang, Reyhanitabar, Rogaway and Vizár, "Online
//! Authenticated-Encryption and its Nonce-Reuse Misuse-Resistance".

mod pipeline;
mod source;

use widelane::aead::ChaCha20Poly1305;

pub(crate) use pipeline::Pipeline;

use crate::Error;

const CHUNK_LEN: usize = 64 << 10;
const TAG_LEN: usize = 16;
const SEALED_CHUNK_LEN: usize = CHUNK_LEN + TAG_LEN;

/// Encryption or decryption, one chunk at a time.
pub(crate) trait Direction {
    /// The length of a full chunk of input.
    const INPUT_LEN: usize;
    /// The bytes that must be seen after a full chunk before it can be converted.
    const LOOKAHEAD: usize;

    /// Converts `chunk` into the start of `output`, which has room for a sealed chunk.
    fn convert(&self, chunk: Chunk<'_>, output: &mut [u8]) -> Result<Converted, Error>;
}

pub(crate) struct Chunk<'a> {
    index: u64,
    bytes: &'a [u8],
    /// The input is known to end with these bytes. Without lookahead, they are then fewer than a
    /// full chunk.
    ends_input: bool,
}

impl Chunk<'_> {
    fn nonce(&self, is_last: bool) -> [u8; 12] {
        let mut nonce = [0; 12];
        nonce[3..11].copy_from_slice(&self.index.to_be_bytes());
        nonce[11] = is_last.into();
        nonce
    }
}

pub(crate) struct Converted {
    len: usize,
    is_last: bool,
}

pub(crate) struct Seal(pub(crate) ChaCha20Poly1305);

impl Direction for Seal {
    const INPUT_LEN: usize = CHUNK_LEN;
    const LOOKAHEAD: usize = 1;

    fn convert(&self, chunk: Chunk<'_>, output: &mut [u8]) -> Result<Converted, Error> {
        let (len, is_last) = (chunk.bytes.len() + TAG_LEN, chunk.ends_input);
        (self.0.encrypt_into(&chunk.nonce(is_last), chunk.bytes, &[], &mut output[..len]))
            .expect("the output has room for the chunk and a tag");
        // Ciphertext is public, so the armour may use it to index a table.
        widelane_simd::ct::declassify(&mut output[..len]);
        Ok(Converted { len, is_last })
    }
}

pub(crate) struct Open(pub(crate) ChaCha20Poly1305);

impl Direction for Open {
    const INPUT_LEN: usize = SEALED_CHUNK_LEN;
    /// A full chunk shows by its tag whether it is the last, so it never waits for more input.
    const LOOKAHEAD: usize = 0;

    fn convert(&self, chunk: Chunk<'_>, output: &mut [u8]) -> Result<Converted, Error> {
        // Only the first chunk may be empty.
        let len = chunk.bytes.len().checked_sub(TAG_LEN).filter(|&len| len > 0 || chunk.index == 0);
        let len = len.ok_or(Error::Truncated)?;
        let mut open = |is_last| {
            let nonce = chunk.nonce(is_last);
            self.0.decrypt_into(&nonce, chunk.bytes, &[], &mut output[..len]).ok()?;
            Some(Converted { len, is_last })
        };
        if chunk.ends_input {
            open(true).ok_or(Error::TruncatedOrAltered)
        } else {
            let offset = chunk.index * CHUNK_LEN as u64;
            open(false).or_else(|| open(true)).ok_or(Error::Altered { offset })
        }
    }
}
