//! Signing and verifying.

use core::fmt;

use widelane_simd::ct::{Mask, TimingGuard, declassify, wipe};
use widelane_simd::{Cpu, Simd, kernel};

use super::challenge::{Shifts, challenge};
use super::encoding::{Signature, body, read_key, write_key};
use super::ring::{add_small, widened};
use super::sample::{Source, common, hash};
use super::{BOUND, Error, Factor, N, Ntt, P, PUBLIC_KEY_LEN, Residues, SIGNATURE_LEN, VERSION};
use crate::seed::with_random_seed;

/// A secret key, which is wiped on drop.
pub struct SecretKey {
    seed: [u8; 32],
    /// s1 + 128 s2, so that one product gives both s1 c and s2 c.
    secrets: Shifts<i16>,
    public: PublicKey,
}

/// A public key.
#[derive(Clone)]
pub struct PublicKey {
    bytes: [u8; PUBLIC_KEY_LEN],
    digest: [u8; 32],
    a: Factor,
    t: Shifts<i32>,
}

impl SecretKey {
    /// A new key from the system's random source.
    pub fn generate() -> Result<Self, Error> {
        with_random_seed(|seed| Self::from_seed(Ntt::default(), seed)).ok_or(Error::Randomness)
    }

    /// The key of a secret seed. `ntt` changes only its speed.
    pub fn from_seed(ntt: Ntt, seed: &[u8; 32]) -> Self {
        let (cpu, mut source, _timing) = (Cpu::get(), Source::new(seed), TimingGuard::enter());
        let (mut s1, mut s2) = (source.ternary(), source.ternary());
        let a = Factor::of_residues(cpu, ntt, &mut common());
        let mut t = a.mul(&s1);
        add_small(&mut t, &s2);
        s1.iter_mut().zip(&s2).for_each(|(s1, s2)| *s1 += 128 * s2);
        let secrets = Shifts::new(&s1);
        wipe(&mut s1);
        wipe(&mut s2);
        Self { seed: *seed, secrets, public: PublicKey::new(a, &made_public(t)) }
    }

    /// Reads a key.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let seed = body(bytes, 33)?.first_chunk().ok_or(Error::InvalidLength)?;
        Ok(Self::from_seed(Ntt::default(), seed))
    }

    /// The key itself.
    pub fn to_bytes(&self) -> [u8; 33] {
        let mut bytes = [VERSION; 33];
        bytes[1..].copy_from_slice(&self.seed);
        bytes
    }

    /// The matching public key.
    pub fn public_key(&self) -> &PublicKey {
        &self.public
    }

    /// A signature, with fresh randomness.
    pub fn sign(&self, message: &[u8]) -> Result<[u8; SIGNATURE_LEN], Error> {
        with_random_seed(|seed| self.sign_with_seed(message, seed)).ok_or(Error::Randomness)
    }

    /// The same from a seed of your own. It is hashed with the key and the message, so it may repeat.
    pub fn sign_with_seed(&self, message: &[u8], seed: &[u8; 32]) -> [u8; SIGNATURE_LEN] {
        let (digest, _timing) = (self.public.digest_of(message), TimingGuard::enter());
        let mut key = hash(&[&self.seed, seed, &digest]);
        let mut source = Source::new(&key);
        wipe(&mut key);
        loop {
            if let Some(signature) = attempt(Cpu::get().level(), self, &digest, &mut source) {
                return signature;
            }
        }
    }
}

// These two are plain loops, which the compiler puts on each level's vectors.
kernel! {
    fn attempt(key: &SecretKey, digest: &[u8; 32], source: &mut Source) -> Option<[u8; SIGNATURE_LEN]> = attempt_on
}
kernel! { fn is_valid(key: &PublicKey, digest: &[u8; 32], signature: &Signature) -> bool = is_valid_on }

#[inline(always)]
fn attempt_on<S: Simd>(
    _: S,
    key: &SecretKey,
    digest: &[u8; 32],
    source: &mut Source,
) -> Option<[u8; SIGNATURE_LEN]> {
    let ((mut z1, is_uniform), (mut z2, is_also_uniform)) = (source.bounded(), source.bounded());
    let mut commitment = widened(&z1);
    key.public.a.multiply(&mut commitment);
    add_small(&mut commitment, &z2);
    let mut challenge = challenge(digest, &commitment);
    // It is the hash of a commitment that stays secret if the try fails, so it tells nothing.
    declassify(&mut challenge);
    let (mut products, mut margins) = (key.secrets.mul_vartime(&challenge), 0);
    for i in 0..N {
        let second = (products[i] + 64) >> 7;
        (z1[i], z2[i]) = (z1[i] + products[i] - 128 * second, z2[i] + second);
        for z in [z1[i], z2[i]] {
            margins |= (BOUND as i16 - z) | (BOUND as i16 + z);
        }
    }
    // Every key fails equally often. On success, z1 and z2 are uniform whatever the key, and the
    // commitment follows from them and the challenge.
    let mut signature = None;
    if (is_uniform & is_also_uniform & !Mask::from_sign(margins.into())).reveal() {
        let [z1, z2] = [&z1, &z2].map(|z| made_public(widened(z)).map(|number| number as i16));
        signature = Signature { challenge, z1, z2 }.compress(&made_public(commitment));
    }
    wipe(&mut z1);
    wipe(&mut z2);
    wipe(&mut commitment);
    wipe(&mut products);
    signature
}

#[inline(always)]
fn is_valid_on<S: Simd>(_: S, key: &PublicKey, digest: &[u8; 32], signature: &Signature) -> bool {
    let mut commitment = widened(&signature.z1);
    key.a.multiply(&mut commitment);
    for (number, &tc) in commitment.iter_mut().zip(&key.t.mul_vartime(&signature.challenge)) {
        // t c is at most 16p in size, and p is 2^23 - 5119, so less than 2^22 + 2^17 is left.
        *number -= tc - ((tc + (1 << 22)) >> 23) * P;
    }
    add_small(&mut commitment, &signature.z2);
    challenge(digest, &commitment) == signature.challenge
}

impl PublicKey {
    fn new(a: Factor, t: &Residues) -> Self {
        let bytes = write_key(t);
        Self { bytes, digest: hash(&[&bytes]), a, t: Shifts::new(t) }
    }

    /// Reads a key.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let t = read_key(bytes)?;
        Ok(Self::new(Factor::of_residues(Cpu::get(), Ntt::default(), &mut common()), &t))
    }

    /// The key's encoding.
    pub fn as_bytes(&self) -> &[u8; PUBLIC_KEY_LEN] {
        &self.bytes
    }

    /// Succeeds if the signature is one of this message.
    pub fn verify(&self, signature: &[u8], message: &[u8]) -> Result<(), Error> {
        let signature = Signature::read(signature)?;
        let is_valid = is_valid(Cpu::get().level(), self, &self.digest_of(message), &signature);
        if is_valid { Ok(()) } else { Err(Error::InvalidSignature) }
    }

    fn digest_of(&self, message: &[u8]) -> [u8; 32] {
        hash(&[b"Widelane GLP", &self.digest, message])
    }
}

fn made_public(numbers: [i32; N]) -> [i32; N] {
    let mut bytes = numbers.map(i32::to_ne_bytes);
    declassify(bytes.as_flattened_mut());
    bytes.map(i32::from_ne_bytes)
}

impl Drop for SecretKey {
    fn drop(&mut self) {
        wipe(&mut self.seed);
    }
}

impl fmt::Debug for SecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SecretKey(..)")
    }
}

impl fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PublicKey").field("digest", &self.digest).finish_non_exhaustive()
    }
}
