//! AES and GHASH on the CPU's own instructions, written once for vectors of 1, 2 or 4 blocks.

#[macro_use]
mod unit;

mod batch;
mod cipher;
mod counter;
mod gcm;
mod ghash;
#[cfg(test)]
mod tests;

pub(crate) use cipher::{Cipher, backend};
pub(crate) use gcm::{Gcm, gcm_backend};
pub(crate) use ghash::Ghash;

/// The vectors that go through the rounds together: two units with a latency of four need eight.
const GROUP: usize = 8;
