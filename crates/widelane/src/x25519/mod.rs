//! X25519 key agreement (RFC 7748).
//!
//! Pass the shared secret through a key derivation function, with both public keys, before using
//! it as a key.
//!
//! ```
//! use widelane::x25519::SecretKey;
//!
//! let (alice, bob) = (SecretKey::generate()?, SecretKey::generate()?);
//! let shared = alice.exchange(&bob.public_key())?;
//! assert_eq!(shared, bob.exchange(&alice.public_key())?);
//! # Ok::<(), widelane::Error>(())
//! ```
//!
//! [`exchange_batch`] and [`public_key_batch`] do many at once, in less time for each. For NaCl's
//! box, see [`SecretBox::between`](crate::aead::SecretBox::between).

pub(crate) mod batch;
#[cfg(target_arch = "x86_64")]
mod eight_lanes;
#[cfg(target_arch = "x86_64")]
mod four_lanes;
pub(crate) mod ladder;
#[cfg(test)]
mod tests;

use widelane_arith::edwards25519::fixed_base;
use widelane_simd::Cpu;
use widelane_simd::ct::{Mask, TimingGuard, declassify, wipe};

use crate::{Error, secret::Secret};
pub use batch::{exchange_batch, public_key_batch};

/// A secret key. It is wiped on drop, and compared in constant time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SecretKey(Secret<32>);

impl SecretKey {
    /// A new key from the system's random source.
    ///
    /// # Errors
    /// [`Error::Randomness`].
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, Error> {
        Secret::generate().map(Self)
    }

    /// Any 32 bytes are a key. They are kept as given, and clamped when used.
    pub fn from_bytes(bytes: &[u8; 32]) -> Self {
        Self(Secret(*bytes))
    }

    /// A copy of the key, which the caller must protect.
    pub fn to_bytes(&self) -> [u8; 32] {
        self.0.0
    }

    /// The matching public key.
    pub fn public_key(&self) -> PublicKey {
        let _timing = TimingGuard::enter();
        let mut scalar = ladder::clamped(&self.0.0);
        // The Edwards form of the curve has the faster sums, and Ed25519's table serves both.
        let mut public = fixed_base::mul(Cpu::get(), &scalar).to_montgomery();
        wipe(&mut scalar);
        declassify(&mut public);
        PublicKey(public)
    }

    /// The secret shared with the holder of `public_key`.
    ///
    /// # Errors
    /// [`Error::ZeroSharedSecret`] if `public_key` has small order.
    pub fn exchange(&self, public_key: &PublicKey) -> Result<SharedSecret, Error> {
        let _timing = TimingGuard::enter();
        SharedSecret::checked(ladder::x25519(Cpu::get(), &self.0.0, &public_key.0))
    }
}

/// A public key. Equality compares the bytes, so two encodings of one point differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PublicKey([u8; 32]);

impl PublicKey {
    /// Any 32 bytes are accepted, as RFC 7748 requires. [`SecretKey::exchange`] refuses weak ones.
    pub fn from_bytes(bytes: &[u8; 32]) -> Self {
        Self(*bytes)
    }

    /// The key's encoding.
    pub fn to_bytes(&self) -> [u8; 32] {
        self.0
    }
}

/// The result of an exchange. It is wiped on drop, and compared in constant time.
#[derive(Debug, PartialEq, Eq)]
pub struct SharedSecret(Secret<32>);

impl SharedSecret {
    fn checked(shared: Secret<32>) -> Result<Self, Error> {
        // This depends on the public key alone.
        if Mask::equal(&shared.0, &[0; 32]).reveal() {
            Err(Error::ZeroSharedSecret)
        } else {
            Ok(Self(shared))
        }
    }

    /// The secret's bytes.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0.0
    }
}
