use alloc::vec::Vec;

use widelane_arith::Scratch;
use widelane_arith::keccak::{self, SHA3_256, SHA3_512, SHAKE256};
use widelane_arith::lattice::kem::{self, RING, WORDS};
use widelane_simd::ct::{Mask, TimingGuard, declassify};
use widelane_simd::{Cpu, Level};

use super::encrypt::{GROUP, encrypt};
use super::parameters::{WHOLE, read_vector};
use super::{ParameterSet, PublicKey, SharedSecret};
use crate::Error;
use crate::lattices::{piece, piece_mut, places};
use crate::secret::Secret;

/// A secret key, ready to decapsulate. It is wiped on drop, and compared in constant time.
#[derive(Clone)]
pub struct SecretKey {
    public: PublicKey,
    seed: Option<Secret<64>>,
    bytes: Scratch<u8>,
    /// s, transformed.
    secret: Scratch<u32>,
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

    /// The key that the standard derives from 64 secret random bytes: d, and then z.
    pub fn from_seed(set: ParameterSet, seed: &[u8; 64]) -> Self {
        Self::from_seed_on(Cpu::get().level(), set, seed)
    }

    pub(crate) fn from_seed_on(level: Level, set: ParameterSet, seed: &[u8; 64]) -> Self {
        let (_timing, rank, eta) = (TimingGuard::enter(), set.rank(), set.secret_eta());
        let (mut seeds, mut noise) = (Secret([0; 64]), Scratch::new(2 * rank * 64 * eta, 0));
        keccak::hash(level, SHA3_512, &[&seed[..32], &[rank as u8]], &mut seeds.0);
        keccak::side_by_side(level, 2 * rank, &mut |i, sponge| {
            sponge.hash(SHAKE256, &[&seeds.0[32..], &[i as u8]], piece_mut(&mut noise, i, 64 * eta))
        });
        // This seed and t are the public key.
        declassify(&mut seeds.0[..32]);
        let mut public = PublicKey::expand(level, set, seeds.0[..32].into());

        let (mut secret, mut words) =
            (Scratch::new(rank * WORDS, 0), Scratch::new(3 * rank * WORDS, 0));
        let (doubled, work) = words.split_at_mut(2 * rank * WORDS);
        kem::noise(level, eta, &noise, &mut secret);
        RING.forward(level, &mut secret);
        RING.spread(level, &secret, doubled);
        RING.reduce(level, &mut secret);
        let (transpose, t) = public.matrix.split_at_mut(rank * rank * WORDS);
        // A loop with a stride of `rank` would make the compiler divide.
        let places = places(rank, rank);
        for row in 0..rank {
            let entries = transpose.as_chunks::<WORDS>().0.iter().zip(&places);
            for (entry, &[column, _]) in entries.filter(|(_, place)| place[1] == row as u8) {
                piece_mut(work, column.into(), WORDS).copy_from_slice(entry);
            }
            RING.dot(level, work, doubled, piece_mut(t, row, WORDS));
        }
        // The way back and forth removes the product's factor, and takes in the error.
        RING.inverse(level, t);
        kem::noise(level, eta, &noise[rank * 64 * eta..], work);
        RING.add(level, t, work);
        RING.forward(level, t);
        RING.reduce(level, t);

        public.bytes.resize(set.public_key_len(), 0);
        public.bytes.copy_within(..32, set.vector_len());
        WHOLE.pack(level, t, &mut public.bytes[..set.vector_len()]);
        declassify(&mut public.bytes);
        keccak::hash(level, SHA3_256, &[&public.bytes], &mut public.digest);

        let mut bytes = Scratch::new(set.secret_key_len(), 0);
        let (vector, mut rest) = bytes.split_at_mut(set.vector_len());
        WHOLE.pack(level, &secret, vector);
        for part in [&public.bytes[..], &public.digest, &seed[32..]] {
            rest.split_off_mut(..part.len()).expect("the parts fill the key").copy_from_slice(part);
        }
        Self { public, seed: Some(Secret(*seed)), bytes, secret }
    }

    /// Reads the standard's expanded encoding. It makes the standard's check of the hash, and refuses
    /// coefficients that are not reduced.
    ///
    /// # Errors
    /// [`Error::InvalidLength`], [`Error::CoefficientOutOfRange`] and [`Error::InconsistentKey`].
    pub fn from_bytes(set: ParameterSet, bytes: &[u8]) -> Result<Self, Error> {
        Error::check_length("secret key", set.secret_key_len(), bytes.len())?;
        let (_timing, level) = (TimingGuard::enter(), Cpu::get().level());
        let (vector, rest) = bytes.split_at(set.vector_len());
        let (public_bytes, rest) = rest.split_at(set.public_key_len());
        let mut public_bytes = Vec::from(public_bytes);
        // This part is the public key.
        declassify(&mut public_bytes);
        let public = PublicKey::read(level, set, public_bytes)?;
        // The hash is that of a public key.
        if !Mask::equal(&public.digest, &rest[..32]).reveal() {
            return Err(Error::InconsistentKey);
        }
        let (mut secret, mut copy) =
            (Scratch::new(set.rank() * WORDS, 0), Scratch::new(bytes.len(), 0));
        read_vector(level, "secret key", vector, &mut secret)?;
        copy.copy_from_slice(bytes);
        Ok(Self { public, seed: None, bytes: copy, secret })
    }

    /// The expanded encoding, which the caller must protect.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The seed, which is the better form to store. A key that was read in expanded form has none.
    pub fn seed(&self) -> Option<&[u8; 64]> {
        self.seed.as_ref().map(|seed| &seed.0)
    }

    /// The key's parameter set.
    pub fn parameter_set(&self) -> ParameterSet {
        self.public.set
    }

    /// The matching public key.
    pub fn public_key(&self) -> &PublicKey {
        &self.public
    }

    /// The secret that `ciphertext` carries. One that was altered, or made for another key, gives
    /// an unrelated secret in the same time.
    ///
    /// # Errors
    /// [`Error::InvalidLength`].
    pub fn decapsulate(&self, ciphertext: &[u8]) -> Result<SharedSecret, Error> {
        self.check(ciphertext)?;
        let mut shared = SharedSecret::zero();
        self.decapsulate_group(&mut [(ciphertext, &mut shared)]);
        Ok(shared)
    }

    /// What [`decapsulate`](Self::decapsulate) gives for each, with the hashes side by side.
    pub fn decapsulate_batch(
        &self,
        ciphertexts: &[impl AsRef<[u8]>],
    ) -> Vec<Result<SharedSecret, Error>> {
        self.decapsulate_each(&Vec::from_iter(ciphertexts.iter().map(AsRef::as_ref)))
    }

    fn decapsulate_each(&self, ciphertexts: &[&[u8]]) -> Vec<Result<SharedSecret, Error>> {
        let blank = |ciphertext: &&[u8]| self.check(ciphertext).map(|()| SharedSecret::zero());
        let mut results = Vec::from_iter(ciphertexts.iter().map(blank));
        let items = ciphertexts.iter().zip(&mut results);
        let items =
            items.filter_map(|(&ciphertext, result)| Some((ciphertext, result.as_mut().ok()?)));
        Vec::from_iter(items).chunks_mut(GROUP).for_each(|group| self.decapsulate_group(group));
        results
    }

    fn check(&self, ciphertext: &[u8]) -> Result<(), Error> {
        Error::check_length("ciphertext", self.public.set.ciphertext_len(), ciphertext.len())
    }

    /// Decrypts, encrypts again, and gives the secret of rejection wherever the two differ.
    fn decapsulate_group(&self, items: &mut [(&[u8], &mut SharedSecret)]) {
        let (_timing, count, len) =
            (TimingGuard::enter(), items.len(), self.public.set.ciphertext_len());
        let (mut messages, mut seeds) =
            (Scratch::new(count, [0; 32]), Scratch::new(count, [0; 64]));
        let mut words = Scratch::new(3 * self.secret.len(), 0);
        (0..count).for_each(|i| self.decrypt(items[i].0, &mut words, &mut messages[i]));

        let rejection_seed = &self.bytes[self.bytes.len() - 32..];
        keccak::side_by_side(self.public.level, 2 * count, &mut |job, sponge| {
            if let Some(i) = job.checked_sub(count) {
                return sponge.hash(SHA3_512, &[&messages[i], &self.public.digest], &mut seeds[i]);
            }
            let (ciphertext, SharedSecret(rejection)) = &mut items[job];
            sponge.hash(SHAKE256, &[rejection_seed, ciphertext], &mut rejection.0)
        });
        let mut again = Scratch::new(count * len, 0);
        encrypt(&[&self.public; GROUP][..count], &messages, &seeds, &mut again);
        for (i, (ciphertext, shared)) in items.iter_mut().enumerate() {
            let is_valid = Mask::equal(ciphertext, piece(&again, i, len)).bits() as u8;
            for (byte, good) in shared.0.0.iter_mut().zip(&seeds[i]) {
                *byte ^= is_valid & (*byte ^ good);
            }
        }
    }

    /// `K-PKE.Decrypt`, with three vectors of room.
    fn decrypt(&self, ciphertext: &[u8], words: &mut [u32], message: &mut [u8; 32]) {
        let PublicKey { level, set, .. } = self.public;
        let ([u_bits, v_bits], (u, doubled)) =
            (set.ciphertext_bits(), words.split_at_mut(self.secret.len()));
        kem::decompress(level, u_bits, ciphertext, u);
        RING.forward(level, u);
        RING.spread(level, u, doubled);
        let (product, v) = u[..2 * WORDS].split_at_mut(WORDS);
        RING.dot(level, &self.secret, doubled, product);
        RING.inverse(level, product);
        kem::decompress(level, v_bits, &ciphertext[32 * set.rank() * u_bits..], v);
        RING.subtract(level, v, product);
        kem::compress(level, 1, v, message);
    }
}
