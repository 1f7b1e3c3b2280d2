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
use widelane_simd::{Avx2, Ifma256, Lanes, Permute, U64Lanes, kernel};

use super::radix::{Radix, Vector, each_limb, lanes};
use super::{Affine, Curve, magnitude_and_sign};
use crate::edwards25519::{D, Point};

const ALL: u64 = u64::MAX;

#[inline(always)]
fn permuted(simd: Avx2, limb: Vector, order: [u32; 4]) -> Vector {
    limb.permute(Vector::order(simd, order))
}

/// `bias - limb` in the lanes of `mask`, and `limb` in the others.
#[inline(always)]
fn negated(simd: Avx2, limb: Vector, bias: u64, mask: Vector) -> Vector {
    // -b = !b + 1
    (limb ^ mask) + (Vector::splat(simd, bias + 1) & mask)
}

/// A limb of `(a + b, a - b, c, d)`.
#[inline(always)]
fn half_butterfly(simd: Avx2, limb: Vector, bias: u64) -> Vector {
    (limb.swap_pairs() & lanes(simd, [ALL, ALL, 0, 0]))
        + negated(simd, limb, bias, lanes(simd, [0, ALL, 0, 0]))
}

/// `sign` is all ones to subtract: that swaps the addend's first two lanes, and negates T.
#[inline(always)]
fn add_signed<R: Radix>(radix: R, sum: &mut R::Limbs, addend: &R::Limbs, sign: u64) {
    let simd = radix.simd();
    let sign = Vector::splat(simd, sign);
    let in_order = Vector::splat_pair(simd, &[0x0706_0504_0302_0100, 0x0f0e_0d0c_0b0a_0908]);
    let order = in_order ^ sign & lanes(simd, [0x0808_0808_0808_0808, 0x0808_0808_0808_0808, 0, 0]);
    let negatives = lanes(simd, [0, ALL, 0, 0]) | sign & lanes(simd, [0, 0, 0, ALL]);

    let (mut left, mut right) = (*sum, *addend);
    each_limb!(i < R::LIMBS, {
        left[i] = (sum[i].swap_pairs() & lanes(simd, [ALL, ALL, 0, 0]))
            + negated(simd, sum[i], R::bias(i), negatives);
        right[i] = addend[i].shuffle_bytes(order);
    });
    let mut sums = radix.mul(&radix.factor(left), &right);
    each_limb!(i < R::LIMBS, {
        let odd = lanes(simd, [0, ALL, 0, ALL]);
        sums[i] = sums[i].swap_pairs() + negated(simd, sums[i], R::bias(i), odd);
    });
    *sum = crossed(radix, radix.factor(sums), [0, 3, 3, 0], [2, 1, 2, 1]);
}

/// The products of some lanes with others.
#[inline(always)]
fn crossed<R: Radix>(radix: R, factors: R::Limbs, first: [u32; 4], second: [u32; 4]) -> R::Limbs {
    let (simd, mut left, mut right) = (radix.simd(), factors, factors);
    each_limb!(i < R::LIMBS, {
        (left[i], right[i]) =
            (permuted(simd, factors[i], first), permuted(simd, factors[i], second));
    });
    radix.mul(&left, &right)
}

#[inline(always)]
fn double_on<R: Radix>(radix: R, sum: &mut R::Limbs, times: usize) {
    let (simd, mut point) = (radix.simd(), *sum);
    let (lower, last) = (lanes(simd, [ALL, ALL, 0, 0]), lanes(simd, [0, 0, 0, ALL]));
    for _ in 0..times {
        each_limb!(i < R::LIMBS, {
            point[i] =
                last.select(permuted(simd, point[i] + point[i].swap_pairs(), [0; 4]), point[i]);
        });
        let squares = radix.square(&radix.factor(point));
        each_limb!(i < R::LIMBS, {
            // (H, G, 2C, S), and then twice the bias less (G, H) on the upper lanes.
            let sums = half_butterfly(simd, squares[i], R::bias(i))
                + (squares[i] & lanes(simd, [0, 0, ALL, 0]));
            let bias = lanes(simd, [0, 0, 2 * R::bias(i), 2 * R::bias(i)]);
            point[i] = sums + bias - (permuted(simd, sums, [0, 0, 1, 0]) & !lower);
        });
        point = crossed(radix, radix.tightened(point), [0, 2, 2, 0], [1, 3, 1, 3]);
    }
    *sum = point;
}

#[inline(always)]
fn import_on<R: Radix>(radix: R, point: &Point) -> R::Limbs {
    radix.load([&point.y, &point.x, &point.z, &point.t])
}

#[inline(always)]
fn export_on<R: Radix>(radix: R, sum: &R::Limbs) -> Point {
    let [y, x, z, t] = radix.store(sum);
    Point { x, y, z, t }
}

#[inline(always)]
fn prepare_on<R: Radix>(radix: R, sum: &R::Limbs, addend: &mut R::Limbs) {
    let (simd, one) = (radix.simd(), &[1, 0, 0, 0]);
    let (mut left, mut right) = (*sum, radix.load([one, one, one, &D.to_words()]));
    each_limb!(i < R::LIMBS, {
        left[i] = half_butterfly(simd, sum[i], R::bias(i));
        right[i] = right[i] + (right[i] & lanes(simd, [0, 0, ALL, ALL]));
    });
    *addend = radix.factor(radix.mul(&radix.factor(left), &radix.factor(right)));
}

#[inline(always)]
fn nothing_on<R: Radix>(radix: R) -> R::Limbs {
    radix.load([&[1, 0, 0, 0], &[1, 0, 0, 0], &[2, 0, 0, 0], &[0; 4]])
}

#[inline(always)]
fn add_affine_on<R: Addition>(radix: R, sum: &mut R::Limbs, addend: &Affine, sign: u64) {
    let [plus, minus, two_d_t] = addend;
    radix.add_signed(sum, &radix.load([plus, minus, &[1, 0, 0, 0], two_d_t]), sign);
}

#[inline(always)]
fn add_multiple_on<R: Addition>(
    radix: R,
    sum: &mut R::Limbs,
    multiples: &[R::Limbs; 8],
    digit: i8,
) {
    let ((magnitude, sign), mut chosen) = (magnitude_and_sign(digit), nothing_on(radix));
    for (k, multiple) in (1..).zip(multiples) {
        let is_chosen = Vector::splat(radix.simd(), Mask::is_zero(magnitude ^ k).bits());
        each_limb!(i < R::LIMBS, { chosen[i] = is_chosen.select(multiple[i], chosen[i]) });
    }
    radix.add_signed(sum, &chosen, sign.bits());
}

/// [`add_signed`] out of line, as three operations end with it.
trait Addition: Radix {
    fn add_signed(self, sum: &mut Self::Limbs, addend: &Self::Limbs, sign: u64);
}

macro_rules! curve {
    ($module:ident, $token:ident) => {
        mod $module {
            use super::*;

            type Limbs = <$token as Radix>::Limbs;

            kernel! { for $token: fn import(point: &Point) -> Limbs = import_on }
            kernel! { for $token: fn export(sum: &Limbs) -> Point = export_on }
            kernel! { for $token: fn prepare(sum: &Limbs, addend: &mut Limbs) = prepare_on }
            kernel! { for $token: fn nothing() -> Limbs = nothing_on }
            kernel! { for $token: fn double(sum: &mut Limbs, times: usize) = double_on }
            kernel! { for $token: fn add(sum: &mut Limbs, addend: &Limbs, sign: u64) = add_signed }
            kernel! { for $token: fn add_affine(sum: &mut Limbs, addend: &Affine, sign: u64) = add_affine_on }
            kernel! { for $token: fn add_multiple(sum: &mut Limbs, multiples: &[Limbs; 8], digit: i8) = add_multiple_on }

            impl Addition for $token {
                #[inline(always)]
                fn add_signed(self, sum: &mut Limbs, addend: &Limbs, sign: u64) {
                    add(self, sum, addend, sign);
                }
            }

            impl Curve for $token {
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
        }
    };
}

curve!(avx2, Avx2);
curve!(ifma, Ifma256);
