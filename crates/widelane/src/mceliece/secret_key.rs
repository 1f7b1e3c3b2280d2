use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use widelane_arith::Scratch;
use widelane_arith::goppa::Decoder;
use widelane_simd::ct::{Mask, TimingGuard};
use widelane_simd::{Cpu, Level};

use super::generate::attempt;
use super::parameters::GOPPA_START;
use super::{CONFIRMATION, ParameterSet, PublicKey, SESSION, SharedSecret, hash};
use crate::Error;
use crate::secret::Secret;

/// A secret key, ready to decode. It is wiped on drop, and compared in constant time.
#[derive(Clone)]
pub struct SecretKey {
    set: ParameterSet,
    level: Level,
    bytes: Scratch<u8>,
    decoder: Box<Decoder>,
    /// Kept from generation. A key that was read has none.
    public_key: Option<PublicKey>,
}

impl SecretKey {
    /// A new key from the system's random source.
    ///
    /// # Errors
    /// [`Error::Randomness`].
    #[cfg(feature = "getrandom")]
    pub fn generate(set: ParameterSet) -> Result<Self, Error> {
        Ok(Self::from_seed(set, &Secret::generate()?.0))
    }

    /// The key that the specification derives from 32 secret random bytes. The time shows how many
    /// candidates were thrown away, which says nothing of the one that is kept.
    pub fn from_seed(set: ParameterSet, seed: &[u8; 32]) -> Self {
        Self::from_seed_on(Cpu::get().level(), set, seed)
    }

    pub(super) fn from_seed_on(level: Level, set: ParameterSet, seed: &[u8; 32]) -> Self {
        let (_timing, mut seed) = (TimingGuard::enter(), Secret(*seed));
        loop {
            if let Some((bytes, public_key)) = attempt(level, set, &mut seed) {
                let public_key = Some(PublicKey { set, bytes: public_key });
                return Self::expand(level, set, bytes, public_key);
            }
        }
    }

    /// Reads the specification's encoding. Only [`public_key`](Self::public_key) finds out whether
    /// its parts belong together.
    ///
    /// # Errors
    /// [`Error::InvalidLength`], and [`Error::NonzeroPadding`].
    pub fn from_bytes(set: ParameterSet, bytes: &[u8]) -> Result<Self, Error> {
        let _timing = TimingGuard::enter();
        Error::check_length("secret key", set.secret_key_len(), bytes.len())?;
        let all_bits = coefficients(set, bytes).fold(0, |all, coefficient| all | coefficient);
        // No generated key has such bits.
        if !Mask::is_zero(u64::from(all_bits) >> set.code().field.degree()).reveal() {
            return Err(Error::NonzeroPadding { what: "secret key" });
        }
        let mut copy = Scratch::new(bytes.len(), 0);
        copy.copy_from_slice(bytes);
        Ok(Self::expand(Cpu::get().level(), set, copy, None))
    }

    fn expand(
        level: Level,
        set: ParameterSet,
        bytes: Scratch<u8>,
        public_key: Option<PublicKey>,
    ) -> Self {
        let mut goppa = Scratch::new(set.code().errors, 0);
        goppa.iter_mut().zip(coefficients(set, &bytes)).for_each(|(place, c)| *place = c);
        let control = &bytes[set.control_start()..set.rejection_start()];
        let decoder = Box::new(Decoder::new(level, set.code(), &goppa, control));
        Self { set, level, bytes, decoder, public_key }
    }

    /// The key's encoding, which the caller must protect. Its first 32 bytes are a seed that gives
    /// this key at the first attempt.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The key's parameter set.
    pub fn parameter_set(&self) -> ParameterSet {
        self.set
    }

    /// The matching public key. For a key that was read, each call generates it again.
    ///
    /// # Errors
    /// [`Error::InconsistentKey`] if such a key is not what its seed gives in its parameter set.
    pub fn public_key(&self) -> Result<PublicKey, Error> {
        if let Some(public_key) = &self.public_key {
            return Ok(public_key.clone());
        }
        let (_timing, mut seed) = (TimingGuard::enter(), Secret([0; 32]));
        seed.0.copy_from_slice(&self.bytes[..32]);
        match attempt(self.level, self.set, &mut seed) {
            // The caller learns this one bit.
            Some((secret, bytes)) if Mask::equal(&secret, &self.bytes).reveal() => {
                Ok(PublicKey { set: self.set, bytes })
            }
            _ => Err(Error::InconsistentKey),
        }
    }

    /// The secret that `ciphertext` carries. One that was altered, or made for another key, gives
    /// an unrelated secret in the same time.
    ///
    /// # Errors
    /// [`Error::InvalidLength`], and [`Error::NonzeroPadding`].
    pub fn decapsulate(&self, ciphertext: &[u8]) -> Result<SharedSecret, Error> {
        let (_timing, syndrome) = (TimingGuard::enter(), self.syndrome(ciphertext)?);
        let mut error = Scratch::new(self.set.code().error_len(), 0);
        let is_decoded = self.decoder.decode(syndrome, &mut error);
        Ok(self.session_key(ciphertext, &error, is_decoded))
    }

    /// What [`decapsulate`](Self::decapsulate) gives for each. From 128 on, they share a pass.
    pub fn decapsulate_batch(
        &self,
        ciphertexts: &[impl AsRef<[u8]>],
    ) -> Vec<Result<SharedSecret, Error>> {
        self.decapsulate_each(&Vec::from_iter(ciphertexts.iter().map(AsRef::as_ref)))
    }

    fn decapsulate_each(&self, ciphertexts: &[&[u8]]) -> Vec<Result<SharedSecret, Error>> {
        let _timing = TimingGuard::enter();
        let (mut indices, mut syndromes) = (Vec::new(), Vec::new());
        let check = |(index, ciphertext): (usize, &&'_ [u8])| {
            self.syndrome(ciphertext)?;
            indices.push(index);
            syndromes.push(&ciphertexts[index][..self.set.code().syndrome_len()]);
            Ok(SharedSecret(Secret([0; 32])))
        };
        let mut results: Vec<_> = ciphertexts.iter().enumerate().map(check).collect();
        self.decoder.decode_batch(&syndromes, &mut |i, error, is_decoded| {
            results[indices[i]] = Ok(self.session_key(ciphertexts[indices[i]], error, is_decoded));
        });
        results
    }

    fn syndrome<'a>(&self, ciphertext: &'a [u8]) -> Result<&'a [u8], Error> {
        Error::check_length("ciphertext", self.set.ciphertext_len(), ciphertext.len())?;
        let syndrome = &ciphertext[..self.set.code().syndrome_len()];
        let is_padded = self.set.code().is_padded_syndrome(syndrome);
        is_padded.then_some(syndrome).ok_or(Error::NonzeroPadding { what: "ciphertext" })
    }

    fn session_key(&self, ciphertext: &[u8], error: &[u8], mut is_valid: Mask) -> SharedSecret {
        if self.set.is_confirmed() {
            let confirmation = &ciphertext[self.set.code().syndrome_len()..];
            is_valid = is_valid & Mask::equal(&hash(CONFIRMATION, &[error]).0, confirmation);
        }
        let (mut chosen, mask) = (Scratch::new(error.len(), 0), is_valid.bits() as u8);
        let rejection = &self.bytes[self.set.rejection_start()..];
        for ((chosen, error), rejection) in chosen.iter_mut().zip(error).zip(rejection) {
            *chosen = rejection ^ (mask & (rejection ^ error));
        }
        SharedSecret(hash(SESSION & mask, &[&chosen, ciphertext]))
    }
}

fn coefficients(set: ParameterSet, key: &[u8]) -> impl Iterator<Item = u16> {
    key[GOPPA_START..set.control_start()].as_chunks().0.iter().copied().map(u16::from_le_bytes)
}

impl PartialEq for SecretKey {
    fn eq(&self, other: &Self) -> bool {
        let _timing = TimingGuard::enter();
        // The caller asked for this one bit.
        self.set == other.set && Mask::equal(&self.bytes, &other.bytes).reveal()
    }
}

impl Eq for SecretKey {}

impl fmt::Debug for SecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SecretKey").field(&self.set).finish_non_exhaustive()
    }
}

/// The self-test: the secrets of a good and a bad ciphertext, under a key that takes no time to make.
///
/// Any control bits are a permutation, and the field's own polynomial is irreducible. An error within
/// the identity's columns is its own syndrome.
pub(crate) fn exercise(level: Level) -> Result<[[u8; 32]; 2], Error> {
    let set = ParameterSet::McEliece348864;
    let mut bytes = Scratch::new(set.secret_key_len(), 0);
    (set.control_start()..bytes.len()).for_each(|i| bytes[i] = (i * i % 251) as u8);
    set.tail().iter().for_each(|&(exponent, c)| bytes[GOPPA_START + 2 * exponent] = c as u8);
    let (key, mut ciphertext) = (SecretKey::expand(level, set, bytes, None), [0; 96]);
    (0..64).for_each(|i| ciphertext[i + i / 2] = 1 << (i % 8));
    let good = *key.decapsulate(&ciphertext)?.as_bytes();
    ciphertext[95] = 1;
    Ok([good, *key.decapsulate(&ciphertext)?.as_bytes()])
}
