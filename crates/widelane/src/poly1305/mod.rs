//! The Poly1305 one-time authenticator (RFC 8439).
//!
//! **A key is for one message.** Two tags under one key let anybody forge more.
//!
//! ```
//! use widelane::poly1305::Poly1305;
//!
//! let key = [7; 32];
//! let mut sender = Poly1305::new(&key);
//! sender.update(b"attack ");
//! sender.update(b"at dawn");
//! let tag = sender.finalize();
//!
//! let mut receiver = Poly1305::new(&key);
//! receiver.update(b"attack at dawn");
//! receiver.verify(&tag)?;
//! # Ok::<(), widelane::Error>(())
//! ```

mod hasher;
#[cfg(test)]
mod tests;

use core::fmt;

pub(crate) use hasher::{Hasher, check_tag};
use widelane_simd::{Cpu, Level, ct::TimingGuard};

use crate::{Error, secret::Secret};

/// A tag in the making.
pub struct Poly1305 {
    level: Level,
    hasher: Hasher,
    /// The start of a block, of which `waiting` bytes have come.
    block: Secret<16>,
    waiting: usize,
}

impl Poly1305 {
    /// Starts a message.
    pub fn new(key: &[u8; 32]) -> Self {
        Self::on(Cpu::get().level(), key)
    }

    pub(crate) fn on(level: Level, key: &[u8; 32]) -> Self {
        let _timing = TimingGuard::enter();
        Self { level, hasher: Hasher::new(key), block: Secret([0; 16]), waiting: 0 }
    }

    /// Adds bytes to the message.
    pub fn update(&mut self, mut bytes: &[u8]) {
        let _timing = TimingGuard::enter();
        if self.waiting > 0 {
            let (front, back) = bytes.split_at(bytes.len().min(16 - self.waiting));
            self.keep(front);
            if self.waiting < 16 {
                return;
            }
            hasher::absorb_blocks(
                self.level,
                &mut self.hasher,
                core::slice::from_ref(&self.block.0),
            );
            (self.waiting, bytes) = (0, back);
        }
        let (blocks, rest) = bytes.as_chunks();
        hasher::absorb_blocks(self.level, &mut self.hasher, blocks);
        self.keep(rest);
    }

    /// The tag. To check one, use [`verify`](Self::verify): `==` is not constant-time.
    pub fn finalize(self) -> [u8; 16] {
        self.tag().to_le_bytes()
    }

    /// Checks a tag in constant time.
    ///
    /// # Errors
    /// [`Error::InvalidTag`].
    pub fn verify(self, tag: &[u8; 16]) -> Result<(), Error> {
        let _timing = TimingGuard::enter();
        check_tag(self.tag(), tag)
    }

    fn tag(&self) -> u128 {
        let _timing = TimingGuard::enter();
        self.hasher.finish(self.level, &self.block.0[..self.waiting])
    }

    fn keep(&mut self, bytes: &[u8]) {
        self.block.0[self.waiting..][..bytes.len()].copy_from_slice(bytes);
        self.waiting += bytes.len();
    }
}

impl fmt::Debug for Poly1305 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Poly1305").finish_non_exhaustive()
    }
}
