//! An element in each lane, as five limbs in radix 2^51, for 52-bit multipliers.
//!
//! A factor must fit 52 bits, so here it is the sums that carry. A product's limbs stay below
//! 2^61 - 2^15 without a carry; `carry` makes a factor, with limbs below 2^51 + 2^17. The tests
//! prove the bounds by running this code on `Bound`.

use widelane_simd::{Limb, Mul52, unroll};

use super::radix25::times_19;
use super::{Words, canonical, from_limbs, to_limbs};

/// Limb `i` of 2^10 p, which exceeds that of any product.
#[inline(always)]
pub const fn bias(i: usize) -> u64 {
    ((1 << 51) - if i == 0 { 19 } else { 1 }) << 10
}

/// The limbs of a number, ignoring bit 255.
#[inline(always)]
pub fn from_words(words: Words) -> [u64; 5] {
    to_limbs(words, 51)
}

/// The canonical residue of a factor.
#[inline(always)]
pub fn to_words(limbs: [u64; 5]) -> Words {
    canonical(from_limbs(limbs, 51))
}

/// Makes a factor of a product, or of the sum or difference of two.
#[inline(always)]
pub fn carry<L: Limb, M: Mul52<L>>(unit: M, h: [L; 5]) -> [L; 5] {
    let mut result = h;
    result[0] = unit.add_low(h[0].low_bits(51), h[4] >> 51, h[0].constant(19));
    unroll!(i in [1 2 3 4] { result[i] = h[i].low_bits(51) + (h[i - 1] >> 51) });
    result
}

/// A product's high half weighs 2^52, which is twice the weight of the next limb.
#[inline(always)]
pub fn mul<L: Limb, M: Mul52<L>>(unit: M, a: &[L; 5], b: &[L; 5]) -> [L; 5] {
    let (mut low, mut high) = ([a[0].constant(0); 10], [a[0].constant(0); 10]);
    unroll!(i in [0 1 2 3 4] {
        unroll!(j in [0 1 2 3 4] {
            low[i + j] = unit.add_low(low[i + j], a[i], b[j]);
            high[i + j + 1] = unit.add_high(high[i + j + 1], a[i], b[j]);
        });
    });
    for i in 1..10 {
        low[i] = low[i] + (high[i] << 1);
    }
    fold(low)
}

/// The square of a factor.
#[inline(always)]
pub fn square<L: Limb, M: Mul52<L>>(unit: M, a: &[L; 5]) -> [L; 5] {
    // The halves that count once, twice and four times.
    let [mut once, mut twice, mut fourfold] = [[a[0].constant(0); 10]; 3];
    unroll!(i in [0 1 2 3 4] {
        once[2 * i] = unit.add_low(once[2 * i], a[i], a[i]);
        twice[2 * i + 1] = unit.add_high(twice[2 * i + 1], a[i], a[i]);
        unroll!(j in [1 2 3 4] {
            if j > i {
                twice[i + j] = unit.add_low(twice[i + j], a[i], a[j]);
                fourfold[i + j + 1] = unit.add_high(fourfold[i + j + 1], a[i], a[j]);
            }
        });
    });
    for i in 1..10 {
        once[i] = once[i] + (twice[i] << 1) + (fourfold[i] << 2);
    }
    fold(once)
}

/// The factor `a * small + addend`, for a factor `a`, `small <= 2^20`, and an `addend` that
/// [`carry`] could take.
#[inline(always)]
pub fn mul_small_add<L: Limb, M: Mul52<L>>(
    unit: M,
    a: &[L; 5],
    small: L,
    addend: &[L; 5],
) -> [L; 5] {
    let mut sum = *addend;
    unroll!(i in [0 1 2 3 4] {
        let high = unit.add_high(small.constant(0), a[(i + 4) % 5], small);
        let weight = small.constant(if i == 0 { 38 } else { 2 });
        sum[i] = unit.add_low(unit.add_low(sum[i], a[i], small), high, weight);
    });
    carry(unit, sum)
}

#[inline(always)]
fn fold<L: Limb>(wide: [L; 10]) -> [L; 5] {
    let mut h = [wide[0]; 5];
    for i in 0..5 {
        h[i] = wide[i] + times_19(wide[i + 5]);
    }
    h
}
