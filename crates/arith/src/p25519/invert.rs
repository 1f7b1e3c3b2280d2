//! Inversion by division steps: Bernstein and Yang, *Fast constant-time gcd computation and
//! modular inversion*, with delta starting at 1/2.
//!
//! A step takes an odd `f` and any `g` to
//!
//! ```text
//! (1 - delta, g, (g - f) / 2)              if delta > 0 and g is odd,
//! (1 + delta, f, (g + (g mod 2) f) / 2)    otherwise.
//! ```
//!
//! From `(1/2, p, x)`, 590 steps reach `g = 0` and `f = +-1` (Wuille's safegcd-bounds); we take 600.
//! The next `n` steps depend only on the low `n` bits, so they run on single words, and their
//! matrix is then applied to the whole numbers.

use widelane_simd::ct::{Mask, opaque};
use widelane_simd::unroll;

use super::{Words, canonical, from_limbs, to_limbs};

/// Radix 2^60. The top limb carries the sign and may be large.
type Signed = [i64; 5];
const LIMB: i64 = (1 << 60) - 1;

/// After `n` steps, `2^n (f, g)` is this matrix times the old `(f, g)`. The absolute values in a
/// row add up to at most `2^n`.
type Matrix = [[i64; 2]; 2];

const P: Words = [u64::MAX - 18, u64::MAX, u64::MAX, u64::MAX >> 1];
/// 2^-600 mod p.
const UNSCALE: Words =
    [0x6568_3e67_88dd_407e, 0x90aa_31a3_cfc7_44c9, 0x855b_1b22_4e01_6b14, 0x4469_d942_2c90_5dc1];

/// The inverse of a canonical residue, or zero for zero.
pub fn invert(x: Words) -> Words {
    let signed = |words| to_limbs(words, 60).map(|limb| limb as i64);
    // After n steps, 2^n (f, g) = 2^600 x (d, e) mod p.
    let (mut f, mut g) = (signed(P), signed(x));
    let (mut d, mut e) = ([0; 5], signed(UNSCALE));
    let mut eta = -1;
    for _ in 0..10 {
        let [upper, lower] = sixty_steps(&mut eta, f[0], g[0]);
        (f, g) = (combine_and_divide(upper, &f, &g), combine_and_divide(lower, &f, &g));
        (d, e) = (combine_mod_p(upper, &d, &e), combine_mod_p(lower, &d, &e));
    }
    let sign = Mask::from_sign(f[4]).bits() as i64 | 1;
    // The first pass leaves more than -2^242; the second leaves 0 to 2^255 + 19.
    let inverse = combine_mod_p([1, 0], &combine_mod_p([sign, 0], &d, &e), &e);
    canonical(from_limbs(inverse.map(|limb| limb as u64), 60))
}

#[inline(always)]
fn sixty_steps(eta: &mut i64, mut f: i64, mut g: i64) -> Matrix {
    let mut total = [[1, 0], [0, 1]];
    for _ in 0..3 {
        let matrix = twenty_steps(eta, f, g);
        // Each pass uses up twenty of the sixty valid bits.
        [f, g] = matrix.map(|[u, v]| u.wrapping_mul(f).wrapping_add(v.wrapping_mul(g)) >> 20);
        total =
            matrix.map(|[u, v]| [0, 1].map(|column| u * total[0][column] + v * total[1][column]));
    }
    total
}

/// `eta` is `-delta - 1/2`, which is negative just if `delta > 0`.
///
/// Each word holds the low bits of its number and, in signed fields at bits 21 and 42, its row of
/// the matrix. The rows start at 2^20 times the identity, so that halving them stays exact.
#[inline(always)]
fn twenty_steps(eta: &mut i64, f: i64, g: i64) -> Matrix {
    const LOW: i64 = (1 << 20) - 1;
    let (mut f, mut g) = ((f & LOW) + (1 << 41), (g & LOW) + (1 << 62));
    let mut odd = Mask::from_bit(g as u64).bits() as i64;
    for _ in 0..4 {
        unroll!(_step in [0 1 2 3 4] {
            let positive = Mask::from_sign(*eta).bits() as i64;
            let swap = positive & odd;
            // -f = !f + 1
            let doubled = opaque((g - swap) as u64) as i64 + ((f ^ positive) & odd);
            f ^= (f ^ g) & swap;
            *eta = (*eta ^ swap) - 1;
            odd = Mask::from_sign(doubled << 62).bits() as i64;
            g = doubled >> 1;
        });
    }
    // The two low fields lie in (-2^20, 2^20]; the bias makes them non-negative.
    [f, g].map(|word| {
        let biased = word + LOW + (LOW << 21);
        [(biased >> 21 & ((1 << 21) - 1)) - LOW, biased >> 42]
    })
}

#[inline(always)]
fn dot([u, v]: [i64; 2], a: i64, b: i64) -> i128 {
    i128::from(u) * i128::from(a) + i128::from(v) * i128::from(b)
}

/// `(u a + v b) / 2^60`, which is exact.
#[inline(always)]
fn combine_and_divide(row: [i64; 2], a: &Signed, b: &Signed) -> Signed {
    let (mut out, mut sum) = ([0; 5], dot(row, a[0], b[0]) >> 60);
    for i in 1..5 {
        sum += dot(row, a[i], b[i]);
        out[i - 1] = sum as i64 & LIMB;
        sum >>= 60;
    }
    out[4] = sum as i64;
    out
}

/// `u a + v b` mod p, with a top limb below 2^61 in size.
#[inline(always)]
fn combine_mod_p(row: [i64; 2], a: &Signed, b: &Signed) -> Signed {
    // Bit 255 is bit 15 of the top limb.
    let top = dot(row, a[4], b[4]);
    let (mut out, mut sum) = ([0; 5], 19 * (top >> 15));
    for i in 0..4 {
        sum += dot(row, a[i], b[i]);
        out[i] = sum as i64 & LIMB;
        sum >>= 60;
    }
    out[4] = sum as i64 + (top as i64 & 0x7fff);
    out
}
