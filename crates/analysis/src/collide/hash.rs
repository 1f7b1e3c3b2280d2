//! The function under attack.

use std::fmt;

use sha2::{Digest, Sha256};
use widelane_simd::Cpu;

use super::sha256::{self, Block, LANES};
use crate::error::{Result, ensure};
use crate::text::hex;

type Function = dyn Fn(&[u8; 16]) -> [u8; 16] + Send + Sync;

/// A function from 16 bytes to the first 16 of their digest.
pub struct Hash {
    name: String,
    /// `None` is SHA-256.
    function: Option<Box<Function>>,
}

impl Hash {
    /// SHA-256, with a walk in each lane of the widest vectors.
    pub fn sha256() -> Self {
        Self { name: "sha256".into(), function: None }
    }

    /// Any function whose output looks random. It may put a prefix of its own before the input, and
    /// pad a short digest with zeros. All threads call it at once.
    pub fn custom(
        name: &str,
        function: impl Fn(&[u8; 16]) -> [u8; 16] + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), function: Some(Box::new(function)) }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One digest. For SHA-256 it comes from the `sha2` crate, which thus checks every answer.
    pub fn digest(&self, input: &[u8; 16]) -> [u8; 16] {
        match &self.function {
            Some(function) => function(input),
            None => Sha256::digest(input).as_chunks().0[0],
        }
    }

    /// Replaces each input by its digest.
    pub(super) fn digest_each(&self, block: &mut Block) {
        let Some(function) = &self.function else {
            return sha256::digest_each(Cpu::get().level(), block);
        };
        for lane in 0..LANES {
            block.set(lane, u128::from_be_bytes(function(&block.get(lane).to_be_bytes())));
        }
    }

    /// Refuses a function with a constant bit, on which walks might never end. Returns a digest of
    /// its name and some of its values, so that a folder serves no other.
    pub(super) fn examine(&self, bits: u32) -> Result<String> {
        let mut hasher = Sha256::new_with_prefix(format!("{} {bits}", self.name));
        let (mut ones, mut zeros) = (0, 0);
        for index in 0..100 {
            let digest = self.digest(&Sha256::digest([index]).as_chunks().0[0]);
            hasher.update(digest);
            ones |= u128::from_be_bytes(digest);
            zeros |= !u128::from_be_bytes(digest);
        }
        let (varying, name) = ((ones & zeros).leading_ones(), &self.name);
        ensure!(varying >= bits, Limit, "only the first {varying} bits of {name} vary, not {bits}");
        Ok(hex(&hasher.finalize()))
    }
}

impl fmt::Debug for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Hash({})", self.name)
    }
}
