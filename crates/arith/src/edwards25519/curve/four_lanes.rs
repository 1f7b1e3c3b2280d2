//! The group law with a coordinate in each lane, so that a step is two products of vectors.
//!
//! ```text
//! lane        0       1       2        3
//! point       Y       X       Z        T
//!
//! butterfly   Y + X   Y - X   Z        T         or    square    Y       X       Z       X + Y
//! addend      y + x   y - x   2z       2dt                       B       A       C       S
//! product     B       A       D        C               combine   B + A   B - A   2C - G  S - H
//! butterfly   H       E       G        F                         H       G       F       E
//!
//! new point   G H     E F     F G      E H
//! ```

use widelane_simd::ct::Mask;
use widelane_simd::{Avx2, Lanes, Limb, Permute, Simd, U64Lanes, kernel, unroll};

use super::{Affine, Curve, magnitude_and_sign};
use crate::edwards25519::{D, Point};
use crate::p25519::Words;
use crate::p25519::radix25::{bits, from_words, mul, square_add, to_words, two_p};

type Vector = <Avx2 as Simd>::U64;
/// Tight limbs.
type Limbs = [Vector; 10];

const ALL: u64 = u64::MAX;

macro_rules! each_limb {
    ($index:ident $body:block) => {
        unroll!($index in [0 1 2 3 4 5 6 7 8 9] $body)
    };
}

#[inline(always)]
fn lanes(simd: Avx2, words: [u64; 4]) -> Vector {
    Vector::from_words(simd, &words)
}

#[inline(always)]
fn permuted(simd: Avx2, limb: Vector, order: [u32; 4]) -> Vector {
    limb.permute(Vector::order(simd, order))
}

/// Limb `i` of `2p - limb` in the lanes of `mask`, and of `limb` in the others.
#[inline(always)]
fn negated(simd: Avx2, limb: Vector, i: usize, mask: Vector) -> Vector {
    // -b = !b + 1
    (limb ^ mask) + (Vector::splat(simd, two_p(i) + 1) & mask)
}

/// Limb `i` of `(a + b, a - b, c, d)`.
#[inline(always)]
fn half_butterfly(simd: Avx2, limb: Vector, i: usize) -> Vector {
    (limb.swap_pairs() & lanes(simd, [ALL, ALL, 0, 0]))
        + negated(simd, limb, i, lanes(simd, [0, ALL, 0, 0]))
}

#[inline(always)]
fn load(simd: Avx2, [a, b, c, d]: [&Words; 4]) -> Limbs {
    let (mut words, mut limbs) = ([Vector::splat(simd, 0); 4], [Vector::splat(simd, 0); 10]);
    unroll!(i in [0 1 2 3] { words[i] = lanes(simd, [a[i], b[i], c[i], d[i]]) });
    each_limb!(i {
        let start = (51 * i as u32).div_ceil(2);
        let (word, shift) = (start as usize / 64, start % 64);
        limbs[i] = words[word] >> shift;
        if shift + bits(i) > 64 {
            limbs[i] = limbs[i] | words[(word + 1) % 4] << (64 - shift);
        }
        limbs[i] = limbs[i].low_bits(bits(i));
    });
    limbs
}

/// Makes small multiples of tight limbs tight again, all at once.
#[inline(always)]
fn tightened<L: widelane_simd::Mul32>(limbs: [L; 10]) -> [L; 10] {
    let mut tight = limbs;
    each_limb!(i {
        let excess = limbs[(i + 9) % 10] >> bits(i + 9);
        tight[i] = limbs[i].low_bits(bits(i)) + if i == 0 { excess.mul32(excess.constant(19)) } else { excess };
    });
    tight
}

/// `sign` is all ones to subtract: that swaps the addend's first two lanes, and negates T.
#[inline(always)]
fn add_signed(simd: Avx2, sum: &mut Limbs, addend: &Limbs, sign: u64) {
    let sign = Vector::splat(simd, sign);
    let in_order = Vector::splat_pair(simd, &[0x0706_0504_0302_0100, 0x0f0e_0d0c_0b0a_0908]);
    let order = in_order ^ sign & lanes(simd, [0x0808_0808_0808_0808, 0x0808_0808_0808_0808, 0, 0]);
    let negatives = lanes(simd, [0, ALL, 0, 0]) | sign & lanes(simd, [0, 0, 0, ALL]);

    let (mut left, mut right) = (*sum, *addend);
    each_limb!(i {
        left[i] = (sum[i].swap_pairs() & lanes(simd, [ALL, ALL, 0, 0])) + negated(simd, sum[i], i, negatives);
        right[i] = addend[i].shuffle_bytes(order);
    });
    let products = mul(&left, &right);
    each_limb!(i {
        let sums = products[i].swap_pairs() + negated(simd, products[i], i, lanes(simd, [0, ALL, 0, ALL]));
        (left[i], right[i]) = (permuted(simd, sums, [0, 3, 3, 0]), permuted(simd, sums, [2, 1, 2, 1]));
    });
    *sum = mul(&left, &right);
}

#[inline(always)]
fn double_on(simd: Avx2, sum: &mut Limbs, times: usize) {
    let (zero, mut point) = (Vector::splat(simd, 0), *sum);
    let (lower, last) = (lanes(simd, [ALL, ALL, 0, 0]), lanes(simd, [0, 0, 0, ALL]));
    for _ in 0..times {
        let (mut left, mut right) = (point, point);
        each_limb!(i { left[i] = last.select(permuted(simd, point[i] + point[i].swap_pairs(), [0; 4]), point[i]) });
        let squares = square_add(&left, [zero; 10]);
        each_limb!(i {
            // (H, G, 2C, S), and then 4p less (G, H) on the upper lanes.
            let sums = half_butterfly(simd, squares[i], i) + (squares[i] & lanes(simd, [0, 0, ALL, 0]));
            let bias = lanes(simd, [0, 0, 2 * two_p(i), 2 * two_p(i)]);
            left[i] = sums + bias - (permuted(simd, sums, [0, 0, 1, 0]) & !lower);
        });
        let sums = tightened(left);
        each_limb!(i {
            (left[i], right[i]) = (permuted(simd, sums[i], [0, 2, 2, 0]), permuted(simd, sums[i], [1, 3, 1, 3]));
        });
        point = mul(&left, &right);
    }
    *sum = point;
}

#[inline(always)]
fn import_on(simd: Avx2, point: &Point) -> Limbs {
    load(simd, [&point.y, &point.x, &point.z, &point.t])
}

#[inline(always)]
fn prepare_on(simd: Avx2, sum: &Limbs, addend: &mut Limbs) {
    let (d, mut left, mut right) = (from_words(D.to_words()), *sum, *sum);
    each_limb!(i {
        let one = u64::from(i == 0);
        (left[i], right[i]) = (half_butterfly(simd, sum[i], i), lanes(simd, [one, one, 2 * one, 2 * d[i]]));
    });
    *addend = mul(&left, &right);
}

#[inline(always)]
fn nothing_on(simd: Avx2) -> Limbs {
    let mut limbs = [Vector::splat(simd, 0); 10];
    limbs[0] = lanes(simd, [1, 1, 2, 0]);
    limbs
}

#[inline(always)]
fn add_affine_on(simd: Avx2, sum: &mut Limbs, [plus, minus, two_d_t]: &Affine, sign: u64) {
    add(simd, sum, &load(simd, [plus, minus, &[1, 0, 0, 0], two_d_t]), sign);
}

#[inline(always)]
fn add_multiple_on(simd: Avx2, sum: &mut Limbs, multiples: &[Limbs; 8], digit: i8) {
    let ((magnitude, sign), mut chosen) = (magnitude_and_sign(digit), nothing_on(simd));
    for (k, multiple) in (1..).zip(multiples) {
        let is_chosen = Vector::splat(simd, Mask::is_zero(magnitude ^ k).bits());
        each_limb!(i { chosen[i] = is_chosen.select(multiple[i], chosen[i]) });
    }
    add(simd, sum, &chosen, sign.bits());
}

#[inline(always)]
fn export_on(_: Avx2, sum: &Limbs) -> Point {
    let mut limbs = [[0; 10]; 4];
    for i in 0..10 {
        [limbs[0][i], limbs[1][i], limbs[2][i], limbs[3][i]] = sum[i].to_words();
    }
    let [y, x, z, t] = limbs.map(to_words);
    Point { x, y, z, t }
}

kernel! { for Avx2: fn import(point: &Point) -> Limbs = import_on }
kernel! { for Avx2: fn export(sum: &Limbs) -> Point = export_on }
kernel! { for Avx2: fn prepare(sum: &Limbs, addend: &mut Limbs) = prepare_on }
kernel! { for Avx2: fn nothing() -> Limbs = nothing_on }
kernel! { for Avx2: fn double(sum: &mut Limbs, times: usize) = double_on }
kernel! { for Avx2: fn add(sum: &mut Limbs, addend: &Limbs, sign: u64) = add_signed }
kernel! { for Avx2: fn add_affine(sum: &mut Limbs, addend: &Affine, sign: u64) = add_affine_on }
kernel! { for Avx2: fn add_multiple(sum: &mut Limbs, multiples: &[Limbs; 8], digit: i8) = add_multiple_on }

impl Curve for Avx2 {
    type Sum = Limbs;
    type Addend = Limbs;

    fn import(self, point: &Point) -> Limbs {
        import(self, point)
    }

    fn export(self, sum: &Limbs) -> Point {
        export(self, sum)
    }

    fn prepare(self, sum: &Limbs, addend: &mut Limbs) {
        prepare(self, sum, addend);
    }

    fn nothing(self) -> Limbs {
        nothing(self)
    }

    fn double(self, sum: &mut Limbs, times: usize) {
        double(self, sum, times);
    }

    fn add(self, sum: &mut Limbs, addend: &Limbs, is_negated: bool) {
        add(self, sum, addend, u64::from(is_negated).wrapping_neg());
    }

    fn add_affine(self, sum: &mut Limbs, addend: &Affine, is_negated: bool) {
        add_affine(self, sum, addend, u64::from(is_negated).wrapping_neg());
    }

    fn add_multiple(self, sum: &mut Limbs, multiples: &[Limbs; 8], digit: i8) {
        add_multiple(self, sum, multiples, digit);
    }
}

#[cfg(test)]
mod tests {
    use core::array::from_fn;

    use widelane_simd::Bound;

    use super::*;

    /// The additions, and all products, are those of `radix25`'s own proof.
    #[test]
    fn a_doubling_leaves_tight_factors() {
        let limit = |i: usize| (1 << bits(i)) + (1 << 18) - 1;
        // A sum of two tight limbs or a difference, plus 4p, less another such.
        let widest = from_fn(|i| Bound::at_most(2 * limit(i) + 2 * two_p(i)));
        for (i, limb) in tightened(widest).into_iter().enumerate() {
            assert!(limit(i) + two_p(i) <= 2 * two_p(i) && limb.max() <= limit(i));
        }
    }
}
