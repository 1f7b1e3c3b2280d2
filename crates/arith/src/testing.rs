//! Inputs and reference arithmetic for tests.

use fastrand::Rng;
use num_bigint::BigUint;

/// A limb of at most `max`, usually at or near an end of its range: uniform limbs almost never
/// reach the rare carries.
pub(crate) fn awkward(rng: &mut Rng, max: u64) -> u64 {
    match rng.u8(..8) {
        0 => 0,
        1 => rng.u64(..=max.min(40)),
        2 | 3 => max,
        4 => max - rng.u64(..=max.min(40)),
        5 => max >> 1,
        _ => rng.u64(..=max),
    }
}

/// The number with these limbs in radix `2^bits`.
pub(crate) fn number(limbs: &[u64], bits: usize) -> BigUint {
    limbs.iter().rev().fold(BigUint::ZERO, |sum, &limb| (sum << bits) + limb)
}
