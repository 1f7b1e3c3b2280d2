//! The ladder with each step regrouped into two rounds of eight products, on IFMA.
//!
//! A step's time is that of its longest chain of products. The usual formulas end with a third
//! product, by the base point's `u`. Carrying `u` times each coordinate along spares that one.
//!
//! ```text
//! lane        0    1             2             3             4     5     6     7
//! state       x2   z2            x3            z3            ux2   uz2   ux3   uz3
//! butterfly   A    B             C             D             uA    uB    uC    uD
//! times       A    B             B             A             A     B     B     A
//! product     AA   BB            CB            DA            uAA   uBB   uCB   uDA
//! butterfly   AA   E = AA - BB   S = CB + DA   M = CB - DA   uAA   uE    uS    uM
//! times       BB   BB + A24 E    S             uM            BB    as 1  S     uM
//! ```

use widelane_arith::montgomery25519::A24;
use widelane_arith::p25519::Words;
use widelane_arith::p25519::ifma::{bias, carry, from_words, mul, mul_small_add, to_words};
use widelane_simd::{Avx512, Extension, Ifma512, Lanes, Permute, Simd, U64Lanes, kernel, unroll};

use super::ladder::swaps;

type Vector = <Avx512 as Simd>::U64;

const ALL: u64 = u64::MAX;

/// The projective result `(x, z)`.
#[inline(always)]
fn ladder(unit: Ifma512, scalar: &Words, u: Words) -> [Words; 2] {
    let (simd, u) = (unit.simd(), from_words(u));
    let (mut left, mut right) = ([lanes(simd, [0; 8]); 5], [lanes(simd, [0; 8]); 5]);
    for i in 0..5 {
        let (one, u) = (u64::from(i == 0), u[i]);
        left[i] = lanes(simd, [one, 0, u, one, one, 0, u, one]);
        right[i] = lanes(simd, [one, one, one, one, u, u, u, u]);
    }
    let mut state = mul(unit, &left, &right);
    let scale = lanes(simd, [0, A24.into(), 0, 0, 0, 0, 0, 0]);
    let firsts = lanes(simd, [ALL, 0, 0, 0, ALL, 0, 0, 0]);
    let lowest_pair = lanes(simd, [ALL, ALL, 0, 0, 0, 0, 0, 0]);
    let second_order = Vector::order(simd, [0, 1, 2, 7, 0, 1, 2, 7]);

    for swap in swaps(scalar) {
        let swap = Vector::splat(simd, swap.bits());
        let left_order = swap.select(
            Vector::order(simd, [2, 3, 0, 1, 6, 7, 4, 5]),
            Vector::order(simd, [0, 1, 2, 3, 4, 5, 6, 7]),
        );
        let right_order = swap.select(
            Vector::order(simd, [2, 3, 3, 2, 2, 3, 3, 2]),
            Vector::order(simd, [0, 1, 1, 0, 0, 1, 1, 0]),
        );
        unroll!(i in [0 1 2 3 4] { state[i] = butterfly(simd, state[i], i) });
        let sums = carry(unit, state);
        unroll!(i in [0 1 2 3 4] {
            (left[i], right[i]) = (sums[i].permute(left_order), sums[i].permute(right_order));
        });
        let products = mul(unit, &left, &right);

        unroll!(i in [0 1 2 3 4] {
            let sums = butterfly(simd, products[i], i);
            left[i] = firsts.select(products[i], sums);
            let bb = products[i].permute(Vector::order(simd, [1; 8]));
            right[i] = lowest_pair.select(bb, sums);
        });
        left = carry(unit, left);
        right = mul_small_add(unit, &left, scale, &right);
        unroll!(i in [0 1 2 3 4] { right[i] = right[i].permute(second_order) });
        state = mul(unit, &left, &right);
    }

    let (state, mut x, mut z) = (carry(unit, state), [0; 5], [0; 5]);
    for i in 0..5 {
        [x[i], z[i], ..] = state[i].to_words();
    }
    [to_words(x), to_words(z)]
}

/// Limb `i` of `a + b` and `a - b`, for each pair of lanes.
#[inline(always)]
fn butterfly(simd: Avx512, limb: Vector, i: usize) -> Vector {
    // -b = !b + 1
    let negated = limb ^ Vector::splat_pair(simd, &[0, ALL]);
    limb.swap_pairs() + negated + Vector::splat_pair(simd, &[0, bias(i) + 1])
}

#[inline(always)]
fn lanes(simd: Avx512, words: [u64; 8]) -> Vector {
    Vector::from_words(simd, &words)
}

kernel! { for Ifma512: pub(super) fn ladder_ifma(scalar: &Words, u: Words) -> [Words; 2] = ladder }
