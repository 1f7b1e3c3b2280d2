//! The ladder with each step regrouped into four products at a time, as in Schwabe, *High-Speed
//! Cryptography and Cryptanalysis*, chapter 4.
//!
//! ```text
//! lane            0       1              2              3
//! state           x2      z2             x3             z3
//! butterfly       A       B              C              D
//! times           A       B              B              A
//! product         AA      BB             CB             DA
//! butterfly       .       E = AA - BB    CB + DA        CB - DA
//! square, scale   AA      BB + A24 E     (CB + DA)^2    (CB - DA)^2
//! times           BB      E              1              x1
//! ```

use widelane_arith::montgomery25519::A24;
use widelane_arith::p25519::Words;
use widelane_arith::p25519::radix25::{from_words, mul, square_add, to_words, two_p};
use widelane_simd::{Lanes, Mul32, Permute, Simd, kernel, unroll};

use super::ladder::swaps;

/// The projective result `(x, z)`.
#[inline(always)]
fn ladder<S: Simd<U64: Permute<4>>>(simd: S, scalar: &Words, u: Words) -> [Words; 2] {
    const ALL: u64 = u64::MAX;
    let x1 = from_words(u);
    let (mut state, mut constants) = ([lanes(simd, [0; 4]); 10], [lanes(simd, [0; 4]); 10]);
    for i in 0..10 {
        let one = u64::from(i == 0);
        state[i] = lanes(simd, [one, 0, x1[i], one]);
        constants[i] = lanes(simd, [0, 0, one, x1[i]]);
    }
    let (first, lower) = (lanes(simd, [ALL, 0, 0, 0]), lanes(simd, [ALL, ALL, 0, 0]));

    for swap in swaps(scalar) {
        let swap = S::U64::splat(simd, swap.bits());
        let left_order =
            swap.select(S::U64::order(simd, [2, 3, 0, 1]), S::U64::order(simd, [0, 1, 2, 3]));
        let right_order =
            swap.select(S::U64::order(simd, [2, 3, 3, 2]), S::U64::order(simd, [0, 1, 1, 0]));
        let (mut left, mut right) = (state, state);
        unroll!(i in [0 1 2 3 4 5 6 7 8 9] {
            let sums = butterfly(simd, state[i], i);
            (left[i], right[i]) = (sums.permute(left_order), sums.permute(right_order));
        });
        let products = mul(&left, &right);

        let mut scaled = products;
        unroll!(i in [0 1 2 3 4 5 6 7 8 9] {
            let sums = butterfly(simd, products[i], i);
            left[i] = sums & lanes(simd, [0, 0, ALL, ALL]);
            scaled[i] = (products[i] & lower) + sums.mul32(lanes(simd, [0, A24.into(), 0, 0]));
            right[i] = lower.select(first.select(products[i].swap_pairs(), sums), constants[i]);
        });
        state = mul(&square_add(&left, scaled), &right);
    }

    let (mut x, mut z) = ([0; 10], [0; 10]);
    for i in 0..10 {
        [x[i], z[i], _, _] = state[i].to_words();
    }
    [to_words(x), to_words(z)]
}

/// Limb `i` of `(a + b, a - b, c + d, c - d)`.
#[inline(always)]
fn butterfly<S: Simd<U64: Permute<4>>>(simd: S, limb: S::U64, i: usize) -> S::U64 {
    // -b = !b + 1
    let negated = (limb ^ lanes(simd, [0, u64::MAX, 0, u64::MAX]))
        + lanes(simd, [0, two_p(i) + 1, 0, two_p(i) + 1]);
    limb.swap_pairs() + negated
}

#[inline(always)]
fn lanes<S: Simd>(simd: S, words: [u64; 4]) -> S::U64 {
    S::U64::from_words(simd, &words)
}

kernel! { for Avx2: pub(super) fn ladder_avx2(scalar: &Words, u: Words) -> [Words; 2] = ladder }
