//! What is known of each number and of its divisors, and the quick methods that come before ECM.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};

use super::gcd::odd_gcd;
use super::{Factorization, Factors, is_prime, sieve, word};
use crate::modular::inverse;

/// Trial division takes out the primes below 2^12.
const TRIAL_BITS: u64 = 12;
/// Up to here, rho is faster than a batch of curves.
const RHO_BITS: u64 = 48;

/// A number above 1 without small primes.
enum Part {
    Prime,
    /// A composite, and the count of curves that it has withstood.
    Open(u64),
    /// The product of smaller parts.
    Product(Vec<BigUint>),
}

#[derive(Default)]
pub(super) struct Parts {
    /// The small primes of each number, and the part that they leave.
    numbers: Vec<(Factors, BigUint)>,
    known: HashMap<BigUint, Part>,
    /// The curves that earlier launches have counted.
    pub(super) earlier_curves: HashMap<BigUint, u64>,
    /// The parts that have become open since this was last emptied.
    pub(super) opened: Vec<BigUint>,
}

impl Parts {
    pub(super) fn add_number(&mut self, n: &BigUint) {
        let (small, rest) = trial_division(n.clone());
        if rest.bits() > 1 {
            self.admit(&rest, 0);
        }
        self.numbers.push((small, rest));
    }

    /// The curves that `n` has withstood, if it is still open.
    pub(super) fn curves(&mut self, n: &BigUint) -> Option<&mut u64> {
        match self.known.get_mut(n) {
            Some(Part::Open(curves)) => Some(curves),
            _ => None,
        }
    }

    pub(super) fn open(&self) -> impl Iterator<Item = (&BigUint, u64)> {
        self.known.iter().filter_map(|(n, part)| match part {
            Part::Open(curves) => Some((n, *curves)),
            _ => None,
        })
    }

    /// Splits every open part of `n` that `hint` shares a proper divisor with, and says whether
    /// there was one. A wrong hint does no harm.
    pub(super) fn split(&mut self, n: &BigUint, hint: &BigUint) -> bool {
        match self.known.get(n) {
            Some(&Part::Open(curves)) => {
                let divisor = odd_gcd(hint, n);
                if divisor.is_one() || divisor == *n {
                    return false;
                }
                let cofactor = n / &divisor;
                self.record(n, vec![divisor.clone(), cofactor.clone()], curves);
                // They may have a prime in common, if its square divides n.
                self.split(&cofactor, &divisor);
                self.split(&divisor, &cofactor);
                true
            }
            Some(Part::Product(factors)) => {
                factors.clone().iter().filter(|factor| self.split(factor, hint)).count() > 0
            }
            Some(Part::Prime) | None => false,
        }
    }

    /// The same for all numbers.
    pub(super) fn split_all(&mut self, hint: &BigUint) {
        Vec::from_iter(self.open().map(|(n, _)| n.clone()))
            .iter()
            .for_each(|n| _ = self.split(n, hint));
    }

    fn admit(&mut self, n: &BigUint, curves: u64) {
        if self.known.contains_key(n) {
            return;
        }
        if n.bits() <= 2 * TRIAL_BITS || is_prime(n) {
            self.known.insert(n.clone(), Part::Prime);
        } else if let Some((root, exponent)) = perfect_power(n) {
            self.record(n, vec![root; exponent], curves);
        } else if let Some(small) = n.to_u64().filter(|_| n.bits() <= RHO_BITS) {
            let divisor = word::rho(small);
            self.record(n, vec![divisor.into(), (small / divisor).into()], curves);
        } else {
            self.known
                .insert(n.clone(), Part::Open(*self.earlier_curves.get(n).unwrap_or(&curves)));
            self.opened.push(n.clone());
        }
    }

    fn record(&mut self, n: &BigUint, factors: Vec<BigUint>, curves: u64) {
        assert_eq!(factors.iter().product::<BigUint>(), *n);
        factors.iter().for_each(|factor| self.admit(factor, curves));
        self.known.insert(n.clone(), Part::Product(factors));
    }

    /// The number at `index`, if the count of curves on each of its composites `is_spent`.
    pub(super) fn finished(
        &self,
        index: usize,
        is_spent: impl Fn(u64) -> bool,
    ) -> Option<Factorization> {
        let (primes, rest) = self.numbers.get(index)?;
        self.gather(primes.clone(), rest, is_spent)
    }

    pub(super) fn into_factorizations(mut self) -> Vec<Factorization> {
        let numbers = std::mem::take(&mut self.numbers).into_iter();
        numbers.filter_map(|(primes, rest)| self.gather(primes, &rest, |_| true)).collect()
    }

    fn gather(
        &self,
        primes: Factors,
        rest: &BigUint,
        is_spent: impl Fn(u64) -> bool,
    ) -> Option<Factorization> {
        let (mut result, mut left) =
            (Factorization { primes, composites: BTreeMap::new() }, vec![rest]);
        while let Some(n) = left.pop() {
            match self.known.get(n) {
                Some(Part::Prime) => *result.primes.entry(n.clone()).or_default() += 1,
                Some(&Part::Open(curves)) if !is_spent(curves) => return None,
                Some(Part::Open(_)) => *result.composites.entry(n.clone()).or_default() += 1,
                Some(Part::Product(factors)) => left.extend(factors),
                None => {}
            }
        }
        Some(result)
    }
}

/// Odd primes whose product fits in a word, each with its inverse and its largest cofactor there.
struct Group {
    product: u64,
    primes: Vec<[u64; 3]>,
}

static GROUPS: LazyLock<Vec<Group>> = LazyLock::new(|| {
    let mut groups = Vec::<Group>::new();
    for prime in sieve::primes(3..1 << TRIAL_BITS) {
        let entry = [prime, inverse(prime), u64::MAX / prime];
        match groups.last_mut() {
            Some(group) if group.product <= u64::MAX / prime => {
                group.product *= prime;
                group.primes.push(entry);
            }
            _ => groups.push(Group { product: prime, primes: vec![entry] }),
        }
    }
    groups
});

/// The small primes of `n`, and what they leave. Zero has none.
fn trial_division(mut n: BigUint) -> (Factors, BigUint) {
    let mut small = BTreeMap::new();
    let Some(twos) = n.trailing_zeros() else { return (small, n) };
    small.extend((twos > 0).then(|| (2u8.into(), twos as u32)));
    n >>= twos;
    for Group { product, primes } in GROUPS.iter() {
        let reduce = |high: u64, low: u64| {
            ((u128::from(high) << 64 | u128::from(low)) % u128::from(*product)) as u64
        };
        let remainder = n.to_u64().unwrap_or_else(|| n.iter_u64_digits().rev().fold(0, reduce));
        // Only for a multiple is the product with the inverse a possible cofactor.
        let divides = |[_, inverse, most]: &&[u64; 3]| remainder.wrapping_mul(*inverse) <= *most;
        for &[prime, ..] in primes.iter().filter(divides) {
            while (&n % prime).is_zero() {
                n /= prime;
                *small.entry(prime.into()).or_default() += 1;
            }
        }
    }
    (small, n)
}

/// A root of `n`, which has no small primes, and its prime exponent.
fn perfect_power(n: &BigUint) -> Option<(BigUint, usize)> {
    let exponents = (2..=n.bits() / TRIAL_BITS).filter(|&exponent| word::is_prime(exponent));
    let mut roots = exponents.map(|exponent| (n.nth_root(exponent as u32), exponent as usize));
    roots.find(|(root, exponent)| n.is_multiple_of(root) && root.pow(*exponent as u32) == *n)
}
