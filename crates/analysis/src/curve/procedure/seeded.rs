//! Curves that are "verifiably random": a coefficient is the hash of a seed that nobody explains.

use std::fmt;

use num_bigint::BigUint;
use num_traits::One;
use sha1::{Digest, Sha1};

use super::{Derivation, equation, prime};
use crate::curve::Curve;
use crate::curve::hash::{HASHES, Hash};
use crate::curve::order::is_square;
use crate::curve::words::{Words, name_of, natural};
use crate::ecdlp::curve::Curve as Equation;
use crate::error::{Result, ensure};
use crate::text::hex;

/// ANSI X9.62's, as the thesis's section 9.3.1 gives it: b^2 c = a^3, where c comes from the seed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ansi {
    p: BigUint,
    a: BigUint,
    seed: Vec<u8>,
}

impl Ansi {
    pub(super) fn read(words: &Words) -> Result<Self> {
        let (p, seed) = (prime(words.natural("p")?)?, words.bytes("seed")?);
        ensure!(seed.len() >= 20, Limit, "the seed has {} bytes, and needs 20 or more", seed.len());
        Ok(Self { a: words.residue("a", &p)?, p, seed })
    }

    pub(super) fn derive(&self) -> Result<Derivation> {
        let Self { p, a, seed } = self;
        let c = stretch(seed, 0, p.bits(), p.bits() - 1);
        let square = a.pow(3) * c.modinv(p).unwrap_or_default() % p;
        ensure!(
            is_square(&square, p),
            NoSolution,
            "this seed gives no curve: a^3 / c is no square"
        );
        let root = square_root(&square, p);
        let (b, other) = (root.clone().min(p - &root), root.clone().max(p - root));
        let curve = Curve::of(equation(p, a.clone(), b))?;
        Ok(Derivation { curve, other_b: Some(other), counters: Vec::new() })
    }
}

impl fmt::Display for Ansi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "x9.62 p={:#x} a={:#x} seed={}", self.p, self.a, hex(&self.seed))
    }
}

/// The last `bits` bits of the SHA-1 digests of `seed + offset` and its successors, as many as a field
/// of `field_bits` takes.
pub(super) fn stretch(seed: &[u8], offset: u64, field_bits: u64, bits: u64) -> BigUint {
    let digest = |i| {
        let mut input = seed.to_vec();
        add(&mut input, offset + i);
        Sha1::digest(input)
    };
    let digests = Vec::from_iter((0..field_bits.div_ceil(160)).flat_map(digest));
    BigUint::from_bytes_be(&digests) % (BigUint::one() << bits)
}

/// Adds to a big-endian number, which wraps.
pub(super) fn add(number: &mut [u8], addend: u64) {
    let mut carry = u128::from(addend);
    for byte in number.iter_mut().rev() {
        carry += u128::from(*byte);
        (*byte, carry) = (carry as u8, carry >> 8);
    }
}

/// Cipolla's method: where t^2 - `square` has no root w, the root is (t + w)^((p + 1) / 2).
fn square_root(square: &BigUint, p: &BigUint) -> BigUint {
    let norms = (0u32..).map(|t| (t, (p - square + t * t) % p));
    let Some((t, ww)) = norms.take(1 << 12).find(|(_, norm)| !is_square(norm, p)) else {
        return BigUint::ZERO;
    };
    let times = |[a, b]: &[BigUint; 2], [c, d]: &[BigUint; 2]| {
        [(a * c + b * d * &ww) % p, (a * d + b * c) % p]
    };
    let (base, exponent) = ([t.into(), BigUint::one()], (p + 1u8) >> 1u8);
    let [root, _] = (0..exponent.bits() - 1).rev().fold(base.clone(), |power, i| {
        let power = times(&power, &power);
        if exponent.bit(i) { times(&power, &base) } else { power }
    });
    root
}

/// The thesis's own, from section 9.3.4: b is the digest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hashed {
    pub(crate) p: BigUint,
    pub(crate) hash: Hash,
    /// The hex digits of the digest that are kept.
    pub(crate) digits: usize,
    pub(crate) seed: Vec<u8>,
}

impl Hashed {
    pub(super) fn read(words: &Words) -> Result<Self> {
        let (p, hash) = (prime(words.natural("p")?)?, words.choice("hash", &HASHES)?);
        let all = 2 * hash.len;
        let digits = words.optional("digits").map(|text| natural("digits", &text)).transpose()?;
        let digits = digits.map_or(all, |digits| digits.try_into().unwrap_or(0));
        ensure!((1..=all).contains(&digits), Limit, "digits must be from 1 to {all}");
        Ok(Self { p, hash, digits, seed: words.bytes("seed")? })
    }

    pub(crate) fn equation(&self, digest: &[u8]) -> Equation {
        let b = BigUint::from_bytes_be(digest) >> (8 * digest.len() - 4 * self.digits);
        equation(&self.p, &self.p - 3u8, b)
    }

    pub(super) fn derive(&self) -> Result<Derivation> {
        let curve = Curve::of(self.equation(&self.hash.digest(&self.seed)))?;
        Ok(Derivation { curve, other_b: None, counters: Vec::new() })
    }
}

impl fmt::Display for Hashed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { p, hash, digits, seed } = self;
        write!(
            f,
            "hashed p={p:#x} hash={} digits={digits} seed={}",
            name_of(&HASHES, *hash),
            hex(seed)
        )
    }
}
