use alloc::vec;
use alloc::vec::Vec;

use widelane_arith::cyclic::{Polynomial, Ring};
use widelane_arith::mdpc::public_syndrome;
use widelane_simd::Cpu;
use widelane_simd::ct::{TimingGuard, declassify};

use super::{ParameterSet, SharedSecret, hashes};
use crate::Error;

/// A public key.
#[derive(Clone)]
pub struct PublicKey {
    pub(super) cpu: Cpu,
    pub(super) set: ParameterSet,
    bytes: Vec<u8>,
}

impl PublicKey {
    /// Reads the specification's encoding.
    ///
    /// # Errors
    /// [`Error::InvalidLength`], and [`Error::NonzeroPadding`].
    pub fn from_bytes(set: ParameterSet, bytes: &[u8]) -> Result<Self, Error> {
        Error::check_length("public key", set.public_key_len(), bytes.len())?;
        Ok(Self::new(Cpu::get(), set, &set.read_block("public key", bytes)?))
    }

    pub(super) fn new(cpu: Cpu, set: ParameterSet, polynomial: &Polynomial) -> Self {
        let mut bytes = vec![0; set.public_key_len()];
        polynomial.write_bytes(&mut bytes);
        declassify(&mut bytes);
        Self { cpu, set, bytes }
    }

    /// The key's encoding.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The key's parameter set.
    pub fn parameter_set(&self) -> ParameterSet {
        self.set
    }

    /// A new secret from the system's random source, and the ciphertext that carries it.
    ///
    /// # Errors
    /// [`Error::Randomness`].
    #[cfg(feature = "getrandom")]
    pub fn encapsulate(&self) -> Result<(SharedSecret, Vec<u8>), Error> {
        Ok(self.encapsulate_with(&crate::secret::Secret::generate()?.0))
    }

    /// The same with the caller's randomness, the specification's m. It must be secret, and never be
    /// used again.
    pub fn encapsulate_with(&self, randomness: &[u8; 32]) -> (SharedSecret, Vec<u8>) {
        let (_timing, set, level) = (TimingGuard::enter(), self.set, self.cpu.level());
        let mut ring = Ring::new(self.cpu, set.block_bits());
        let key = Polynomial::from_bytes(ring.size(), &self.bytes);
        let (error, mut ciphertext) =
            (hashes::error(level, set, randomness), vec![0; set.ciphertext_len()]);
        let (syndrome, masked) = ciphertext.split_at_mut(set.block_len());
        public_syndrome(&mut ring, &key, &error).write_bytes(syndrome);
        masked.copy_from_slice(&hashes::mask(level, set, &error, randomness).0);
        declassify(&mut ciphertext);
        (hashes::shared_secret(level, randomness, &ciphertext), ciphertext)
    }
}
