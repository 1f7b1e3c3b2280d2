//! A block in each lane, as five limbs in radix 2^26.
//!
//! With `n` lanes, lane `i` runs Horner's rule in `r^n` on blocks `i, i + n, ...`, and is at last
//! multiplied by `r^(n - i)`. The tests prove the bounds by running this code on `Bound`.

use widelane_simd::{Lanes, MAX_BYTES, Mul32, Simd, U64Lanes, ct::wipe};

use super::{Block, Point, Sum, halves};

const MAX_LANES: usize = MAX_BYTES / 8;

/// Absorbs whole groups of `LANES` blocks, of which there must be one, and returns the rest.
#[inline(always)]
pub(super) fn absorb<'a, S: Simd>(
    simd: S,
    sum: Sum,
    r: &Point,
    blocks: &'a [Block],
) -> (Sum, &'a [Block]) {
    let lanes = S::U64::LANES;
    let (whole, rest) = blocks.split_at(blocks.len() / lanes * lanes);
    let (first, later) = whole.split_at(lanes);

    // powers[limb][i] belongs to r^(2n - i).
    let mut powers = [[0; 2 * MAX_LANES]; 5];
    let mut power = Sum([r.r0, r.r1, 0]);
    for i in (0..2 * lanes).rev() {
        let limbs = split_words(power.0);
        for limb in 0..5 {
            powers[limb][i] = limbs[limb];
        }
        power = power.absorb_unpadded(simd.level(), r, &[0; 16]);
    }

    let mut h = load(simd, first);
    let (mut r_n, mut r_2n, mut descending) = (h, h, h);
    let (start, mut first_lane) = (split_words(sum.0), [0; MAX_LANES]);
    first_lane[0] = u64::MAX;
    for limb in 0..5 {
        h[limb] =
            h[limb] + (S::U64::splat(simd, start[limb]) & S::U64::from_words(simd, &first_lane));
        r_2n[limb] = S::U64::splat(simd, powers[limb][0]);
        r_n[limb] = S::U64::splat(simd, powers[limb][lanes]);
        descending[limb] = S::U64::from_words(simd, &powers[limb][lanes..]);
    }
    wipe(powers.as_flattened_mut());

    // Two groups share one carry chain.
    let (r_n, r_2n) = (Factor::new(r_n), Factor::new(r_2n));
    let mut pairs = later.chunks_exact(2 * lanes);
    for pair in &mut pairs {
        let fresh = r_n.multiply_add(load(simd, pair), load(simd, &pair[lanes..]));
        h = carry(r_2n.multiply_add(h, fresh));
    }
    if !pairs.remainder().is_empty() {
        h = carry(r_n.multiply_add(h, load(simd, pairs.remainder())));
    }

    let h = Factor::new(descending).multiply_add(h, [S::U64::splat(simd, 0); 5]);
    (join(carry([h[0].sum(), h[1].sum(), h[2].sum(), h[3].sum(), h[4].sum()])), rest)
}

/// One group of blocks, each with its padding bit.
#[inline(always)]
fn load<S: Simd>(simd: S, blocks: &[Block]) -> [S::U64; 5] {
    let [low, high] = S::U64::load_halves(simd, blocks.as_flattened());
    split(low, high, S::U64::splat(simd, 1))
}

#[inline(always)]
fn split_words([low, high, top]: [u64; 3]) -> [u64; 5] {
    split(low, high, top)
}

/// The limbs of `low + 2^64 high + 2^128 top`. With `top <= 4`, each is below 5 * 2^24.
#[inline(always)]
pub(super) fn split<L: Mul32>(low: L, high: L, top: L) -> [L; 5] {
    [
        low.low_bits(26),
        (low >> 26).low_bits(26),
        (low >> 52) + (high.low_bits(14) << 12),
        (high >> 14).low_bits(26),
        (high >> 40) + (top << 24),
    ]
}

/// Packs the result of [`carry`], which is below 5 * 2^128.
#[inline(always)]
fn join(h: [u64; 5]) -> Sum {
    let [h0, spill] = halves(u128::from(h[0] + (h[1] << 26)) + (u128::from(h[2]) << 52));
    let [h1, h2] = halves(u128::from(spill + (h[3] << 14)) + (u128::from(h[4]) << 40));
    Sum([h0, h1, h2])
}

/// A multiplier, with the multiples of its limbs that stand for products beyond 2^130.
pub(super) struct Factor<L> {
    limbs: [L; 5],
    folded: [L; 5],
}

impl<L: Mul32> Factor<L> {
    #[inline(always)]
    pub(super) fn new(limbs: [L; 5]) -> Self {
        let mut folded = limbs;
        for i in 0..5 {
            folded[i] = times_five(limbs[i]);
        }
        Self { limbs, folded }
    }

    /// `self * h + sum`, not carried.
    #[inline(always)]
    pub(super) fn multiply_add(&self, h: [L; 5], mut sum: [L; 5]) -> [L; 5] {
        for i in 0..5 {
            for k in 0..5 {
                let factor = if k >= i { self.limbs[k - i] } else { self.folded[k + 5 - i] };
                sum[k] = sum[k] + h[i].mul32(factor);
            }
        }
        sum
    }
}

/// Brings limbs below 2^62 down to 2^26 + 2^13, along two interleaved chains.
#[inline(always)]
pub(super) fn carry<L: Mul32>(mut h: [L; 5]) -> [L; 5] {
    for from in [0, 3, 1, 4, 2, 0, 3] {
        let (to, excess) = ((from + 1) % 5, h[from] >> 26);
        h[from] = h[from].low_bits(26);
        h[to] = h[to] + if to == 0 { times_five(excess) } else { excess };
    }
    h
}

#[inline(always)]
fn times_five<L: Mul32>(limb: L) -> L {
    limb + (limb << 2).opaque()
}
