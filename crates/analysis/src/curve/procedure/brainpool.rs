//! Brainpool's procedure, in the two forms of the thesis's figures 9.7 to 9.10.

use std::fmt;
use std::sync::Mutex;

use num_bigint::BigUint;

use super::seeded::stretch;
use super::{equation, lone};
use crate::curve::order::is_square;
use crate::curve::pari::{CONSTANTS, Pari};
use crate::curve::sieve::{Candidate, Demand, Sequence};
use crate::curve::words::{Words, name_of};
use crate::error::Result;
use crate::factor::is_prime;
use crate::run::Seed;
use crate::sync::lock;

/// Each size takes the next 160 bits of pi for its prime, and of e for its curve.
const SIZES: [(&str, u64); 7] = [
    ("160", 160),
    ("192", 192),
    ("224", 224),
    ("256", 256),
    ("320", 320),
    ("384", 384),
    ("512", 512),
];

/// Many times what any size needs. It bounds the work of checking a damaged folder.
pub(super) const MAX_PAIRS: u64 = 1 << 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Brainpool {
    bits: u64,
    /// The standard of 2005 drops a if the next seed gives a square b. The RFC tries further seeds.
    is_of_2005: bool,
}

impl Brainpool {
    pub(super) fn read(words: &Words, is_of_2005: bool) -> Result<Self> {
        Ok(Self { bits: words.choice("bits", &SIZES)?, is_of_2005 })
    }

    pub(super) fn expected_curves(&self) -> f64 {
        Demand::OrderBelowP.expected_curves(&(BigUint::from(1u8) << (self.bits - 1)))
    }

    pub(super) fn pairs(&self) -> Result<Pairs<'_>> {
        let mut pari = Pari::start_sheltered()?;
        let (of_prime, seed) = (self.seed(&mut pari, "pi")?, self.seed(&mut pari, "e")?);
        let next_prime = |offset| {
            let start = stretch(&of_prime, offset, self.bits, self.bits) | BigUint::from(3u8);
            std::iter::successors(Some(start), |p| Some(p + 4u8)).find(is_prime)
        };
        let p = (0..).filter_map(next_prime).find(|p| p.bits() == self.bits);
        Ok(Pairs {
            procedure: self,
            p: p.expect("half are long enough"),
            seed,
            known: Mutex::default(),
        })
    }

    /// The bits of the constant start with its first hex digit.
    fn seed(&self, pari: &mut Pari, constant: &str) -> Result<Vec<u8>> {
        let index = CONSTANTS.iter().position(|&name| name == constant).expect("it is listed");
        let sizes = SIZES.iter().filter(|&&(_, bits)| bits <= self.bits).count();
        let (_, bytes) = pari.constant(index, false, 160 * sizes as u64 - 4)?.to_bytes_be();
        Ok(bytes[bytes.len().saturating_sub(20)..].into())
    }
}

impl fmt::Display for Brainpool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let year = if self.is_of_2005 { "-2005" } else { "" };
        write!(f, "brainpool{year} bits={}", name_of(&SIZES, self.bits))
    }
}

/// The coefficients that get as far as a count of points.
pub(super) struct Pairs<'a> {
    procedure: &'a Brainpool,
    p: BigUint,
    seed: Vec<u8>,
    /// Each pair starts where the last ended, so they are found in order.
    known: Mutex<Vec<[u64; 2]>>,
}

impl Pairs<'_> {
    /// What is added to the seed for the a and the b of pair `index`.
    pub(super) fn offsets(&self, index: u64) -> [u64; 2] {
        let mut known = lock(&self.known);
        while known.len() as u64 <= index {
            let next = self.first_from(known.last().map_or(0, |[_, b]| b + 1));
            known.push(next);
        }
        known[index as usize]
    }

    fn first_from(&self, mut a: u64) -> [u64; 2] {
        let is_square = |value: BigUint| is_square(&value, &self.p);
        loop {
            // As p is 3 modulo 4, the quotient -3 / a is a fourth power if -3 a is a square.
            while !is_square((&self.p - 3u8) * self.coefficient(a)) {
                a += 1;
            }
            let end = if self.procedure.is_of_2005 { a + 2 } else { u64::MAX };
            match (a + 1..end).find(|&b| !is_square(self.coefficient(b))) {
                Some(b) => return [a, b],
                None => a = end,
            }
        }
    }

    fn coefficient(&self, offset: u64) -> BigUint {
        stretch(&self.seed, offset, self.procedure.bits, self.procedure.bits - 1)
    }
}

impl Sequence for Pairs<'_> {
    fn piece(&self, piece: Seed) -> (Vec<Candidate>, u64) {
        let [a, b] = self.offsets(piece.index).map(|offset| self.coefficient(offset));
        lone(equation(&self.p, a, b))
    }
}
