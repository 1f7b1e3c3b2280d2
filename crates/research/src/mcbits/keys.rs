use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::convert::Infallible;
use core::fmt;

use widelane::stream::Salsa20;
use widelane_arith::Scratch;
use widelane_arith::benes::{control_bits, control_len};
use widelane_arith::bit_matrix::Elimination;
use widelane_arith::goppa::{self, Decoder};
use widelane_simd::Cpu;
use widelane_simd::ct::{TimingGuard, declassify};

use super::{Error, ParameterSet, VERSION, symmetric_keys};
use crate::dem::{TAG_LEN, fill};
use crate::seed::with_random_seed;

/// A public key.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PublicKey {
    set: ParameterSet,
    rows: Vec<u8>,
}

impl PublicKey {
    /// Reads a key.
    ///
    /// # Errors
    /// A wrong version, parameter set, length or padding.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (set, rows) = ParameterSet::read(bytes)?;
        if rows.len() != set.code().public_key_len() {
            return Err(Error::InvalidLength);
        }
        let is_padded = set.code().is_padded_public_key(rows);
        is_padded.then(|| Self { set, rows: rows.into() }).ok_or(Error::NonzeroPadding)
    }

    /// The key's encoding.
    pub fn to_bytes(&self) -> Vec<u8> {
        [&self.set.header()[..], &self.rows].concat()
    }

    /// The key's parameter set.
    pub fn parameter_set(&self) -> ParameterSet {
        self.set
    }

    /// Encrypts a message of any length.
    ///
    /// # Errors
    /// [`Error::Randomness`].
    pub fn encrypt(&self, message: &[u8]) -> Result<Vec<u8>, Error> {
        with_random_seed(|seed| self.encrypt_with_seed(message, seed)).ok_or(Error::Randomness)
    }

    /// The same, with the error drawn from `seed`, which must be secret and never used again.
    pub fn encrypt_with_seed(&self, message: &[u8], seed: &[u8; 32]) -> Vec<u8> {
        let _timing = TimingGuard::enter();
        let (level, code, mut stream) =
            (Cpu::get().level(), self.set.code(), Salsa20::new(seed, b"mcbits e"));
        let mut error = Scratch::new(code.error_len(), 0);
        let Ok(()) = goppa::random_error::<Infallible>(level, code, &mut error, &mut |bytes| {
            fill(&mut stream, bytes);
            Ok(())
        });

        let mut ciphertext = vec![VERSION; self.set.overhead() + message.len()];
        let (tag, rest) = ciphertext[1..].split_at_mut(TAG_LEN);
        let (syndrome, body) = rest.split_at_mut(code.syndrome_len());
        goppa::syndrome(level, code, &self.rows, &error, syndrome);
        tag.copy_from_slice(&symmetric_keys(&error).seal(message, body));
        declassify(&mut ciphertext);
        ciphertext
    }
}

/// A secret key. It is wiped on drop.
#[derive(Clone)]
pub struct SecretKey {
    seed: Scratch<u8>,
    decoder: Box<Decoder>,
    public_key: PublicKey,
}

impl SecretKey {
    /// A new key from the system's random source.
    ///
    /// # Errors
    /// [`Error::Randomness`].
    pub fn generate(set: ParameterSet) -> Result<Self, Error> {
        with_random_seed(|seed| Self::from_seed(set, seed)).ok_or(Error::Randomness)
    }

    /// Derives a key from 32 secret random bytes.
    ///
    /// Each attempt takes from Salsa20, with the nonce `mcbits k`, two bytes for each lower coefficient
    /// of the monic g, and then four for each element of the field, whose order gives the support as
    /// in Classic McEliece. The time shows which attempts failed, but nothing of the one that is kept.
    pub fn from_seed(set: ParameterSet, seed: &[u8; 32]) -> Self {
        let _timing = TimingGuard::enter();
        let (level, code, mut stream) =
            (Cpu::get().level(), set.code(), Salsa20::new(seed, b"mcbits k"));
        let (field, size) = (code.field, code.field.size());
        let mut random = Scratch::new(2 * code.errors + 4 * size, 0);
        let (mut polynomial, mut order) = (Scratch::new(code.errors, 0), Scratch::new(size, 0));
        let matrix = loop {
            fill(&mut stream, &mut random);
            for (coefficient, &bytes) in polynomial.iter_mut().zip(random.as_chunks().0) {
                *coefficient = u16::from_le_bytes(bytes) & (size - 1) as u16;
            }
            let is_ordered = goppa::order_field(level, &random[2 * code.errors..], &mut order);
            let (matrix, has_no_root) = goppa::parity_checks(level, code, &polynomial, &order);
            if (is_ordered & has_no_root & goppa::is_squarefree(level, field, &polynomial)).reveal()
            {
                let elimination = Elimination::start(level, matrix, None);
                if elimination.has_full_rank.reveal() {
                    break elimination.finish();
                }
            }
        };
        let mut rows = vec![0; code.public_key_len()];
        goppa::public_key(code, &matrix, &mut rows);
        declassify(&mut rows);
        let (mut control, mut kept) =
            (Scratch::new(control_len(field.degree()), 0), Scratch::new(32, 0));
        control_bits(level, &order, &mut control);
        kept.copy_from_slice(seed);
        let decoder = Box::new(Decoder::new(level, code, &polynomial, &control));
        Self { seed: kept, decoder, public_key: PublicKey { set, rows } }
    }

    /// Reads a key, which takes as long as generating it did.
    ///
    /// # Errors
    /// A wrong version, parameter set or length.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (set, seed) = ParameterSet::read(bytes)?;
        Ok(Self::from_seed(set, seed.try_into().map_err(|_| Error::InvalidLength)?))
    }

    /// The key's encoding, which the caller must protect.
    pub fn to_bytes(&self) -> [u8; 36] {
        let mut bytes = [0; 36];
        bytes[..4].copy_from_slice(&self.public_key.set.header());
        bytes[4..].copy_from_slice(&self.seed);
        bytes
    }

    /// The matching public key.
    pub fn public_key(&self) -> &PublicKey {
        &self.public_key
    }

    /// Checks and decrypts a message.
    ///
    /// # Errors
    /// [`Error::DecryptionFailed`], or a wrong version, length or padding.
    pub fn decrypt(&self, ciphertext: &[u8]) -> Result<Vec<u8>, Error> {
        self.decrypt_each(&[ciphertext]).swap_remove(0)
    }

    /// What [`decrypt`](Self::decrypt) gives for each. From 128 on, they share a pass.
    pub fn decrypt_batch(&self, ciphertexts: &[impl AsRef<[u8]>]) -> Vec<Result<Vec<u8>, Error>> {
        self.decrypt_each(&Vec::from_iter(ciphertexts.iter().map(AsRef::as_ref)))
    }

    fn decrypt_each(&self, ciphertexts: &[&[u8]]) -> Vec<Result<Vec<u8>, Error>> {
        let (_timing, set) = (TimingGuard::enter(), self.public_key.set);
        let (mut results, mut indices, mut syndromes) = (Vec::new(), Vec::new(), Vec::new());
        for (index, ciphertext) in ciphertexts.iter().enumerate() {
            results.push(Err(match ciphertext.get(1 + TAG_LEN..set.overhead()) {
                _ if ciphertext.first().is_some_and(|&first| first != VERSION) => {
                    Error::UnknownFormat
                }
                None => Error::InvalidLength,
                Some(syndrome) if !set.code().is_padded_syndrome(syndrome) => Error::NonzeroPadding,
                Some(syndrome) => {
                    indices.push(index);
                    syndromes.push(syndrome);
                    Error::DecryptionFailed
                }
            }));
        }
        self.decoder.decode_batch(&syndromes, &mut |i, error, is_decoded| {
            let (head, body) = ciphertexts[indices[i]].split_at(set.overhead());
            let message = symmetric_keys(error).open(body, &head[1..=TAG_LEN], is_decoded);
            results[indices[i]] = message.ok_or(Error::DecryptionFailed);
        });
        results
    }
}

impl fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PublicKey").field(&self.set).finish_non_exhaustive()
    }
}

impl fmt::Debug for SecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SecretKey").field(&self.public_key.set).finish_non_exhaustive()
    }
}
