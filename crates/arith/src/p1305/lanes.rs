//! A block in each lane.
//!
//! With `n` lanes, lane `i` runs Horner's rule in `r^n` on blocks `i, i + n, ...`, and is at last
//! multiplied by `r^(n - i)`. The tests prove the bounds by running each radix on `Bound`.

use widelane_simd::{Lanes, Limb, MAX_BYTES, Simd, U64Lanes, ct::wipe};

use super::{Block, Point, Sum, halves};

const MAX_LANES: usize = MAX_BYTES / 8;

/// Arithmetic on `K` limbs of `BITS` bits.
pub(super) trait Radix<L, const K: usize>: Copy {
    const BITS: u32;
    /// A sum of products, not carried.
    type Product;

    /// What a limb of a factor stands for in a product that reaches `2^(K BITS)`.
    fn fold(limb: L) -> L;

    fn product(addend: [L; K]) -> Self::Product;

    /// Adds `a b` to the product's column `k`.
    fn accumulate(self, product: &mut Self::Product, k: usize, a: L, b: L);

    /// Leaves a number just above 2^130 at most.
    fn carry(product: Self::Product) -> [L; K];

    /// `h factor + sum`.
    #[inline(always)]
    fn multiply_add(self, h: [L; K], factor: &Factor<L, K>, mut sum: Self::Product) -> Self::Product
    where
        L: Copy,
    {
        for i in 0..K {
            for k in 0..K {
                let limb = if k >= i { factor.limbs[k - i] } else { factor.folded[k + K - i] };
                self.accumulate(&mut sum, k, h[i], limb);
            }
        }
        sum
    }

    #[inline(always)]
    fn factor(limbs: [L; K]) -> Factor<L, K>
    where
        L: Copy,
    {
        let mut folded = limbs;
        for i in 1..K {
            folded[i] = Self::fold(limbs[i]);
        }
        Factor { limbs, folded }
    }
}

pub(super) struct Factor<L, const K: usize> {
    limbs: [L; K],
    folded: [L; K],
}

/// Absorbs one or more whole groups of `LANES` blocks.
#[inline(always)]
pub(super) fn absorb<S: Simd, R: Radix<S::U64, K>, const K: usize>(
    simd: S,
    radix: R,
    sum: Sum,
    r: &Point,
    blocks: &[Block],
) -> Sum {
    let lanes = S::U64::LANES;
    let (first, later) = blocks.split_at(lanes);

    // powers[word][i] belongs to r^(n - i).
    let mut powers = [[0; MAX_LANES]; 3];
    let mut power = Sum([r.r0, r.r1, 0]);
    for i in (0..lanes).rev() {
        [powers[0][i], powers[1][i], powers[2][i]] = power.0;
        if i > 0 {
            power = power.absorb_unpadded(simd.level(), r, &[0; 16]);
        }
    }

    let zero = [S::U64::splat(simd, 0); K];
    let r_n = R::factor(splat::<S, K>(simd, R::BITS, power));
    let r_2n = R::factor(R::carry(radix.multiply_add(r_n.limbs, &r_n, R::product(zero))));

    let (mut h, start) = (load(simd, R::BITS, first), splat::<S, K>(simd, R::BITS, sum));
    // Opaque, or it becomes a form of `vmovq` that valgrind cannot run.
    let first_lane = S::U64::from_words(simd, &[u64::MAX, 0, 0, 0, 0, 0, 0, 0]).opaque();
    for i in 0..K {
        h[i] = h[i] + (start[i] & first_lane);
    }

    // Two groups share one carry chain.
    let mut pairs = later.chunks_exact(2 * lanes);
    for pair in &mut pairs {
        let (older, newer) = (load(simd, R::BITS, pair), load(simd, R::BITS, &pair[lanes..]));
        let fresh = radix.multiply_add(older, &r_n, R::product(newer));
        h = R::carry(radix.multiply_add(h, &r_2n, fresh));
    }
    if !pairs.remainder().is_empty() {
        let last = R::product(load(simd, R::BITS, pairs.remainder()));
        h = R::carry(radix.multiply_add(h, &r_n, last));
    }

    let mut words = [zero[0]; 3];
    for i in 0..3 {
        words[i] = S::U64::from_words(simd, &powers[i]);
    }
    wipe(powers.as_flattened_mut());
    let h = R::carry(radix.multiply_add(h, &R::factor(split(R::BITS, words)), R::product(zero)));
    let mut total = [0; K];
    for i in 0..K {
        total[i] = h[i].sum();
    }
    join(R::BITS, total)
}

/// One group of blocks, each with its padding bit.
#[inline(always)]
fn load<S: Simd, const K: usize>(simd: S, bits: u32, blocks: &[Block]) -> [S::U64; K] {
    let [low, high] = S::U64::load_halves(simd, blocks.as_flattened());
    split(bits, [low, high, S::U64::splat(simd, 1)])
}

#[inline(always)]
fn splat<S: Simd, const K: usize>(simd: S, bits: u32, Sum([h0, h1, h2]): Sum) -> [S::U64; K] {
    split(bits, [S::U64::splat(simd, h0), S::U64::splat(simd, h1), S::U64::splat(simd, h2)])
}

/// The limbs of a number in three words. The last limb takes all the bits that are left.
#[inline(always)]
pub(super) fn split<L: Limb, const K: usize>(bits: u32, words: [L; 3]) -> [L; K] {
    let mut limbs = [words[0]; K];
    for i in 0..K {
        let (word, shift) = (i * bits as usize / 64, i as u32 * bits % 64);
        let (low, taken) = (words[word] >> shift, 64 - shift);
        limbs[i] = if i == K - 1 {
            low + (words[2] << taken)
        } else if taken >= bits {
            low.low_bits(bits)
        } else {
            low + (words[word + 1].low_bits(bits - taken) << taken)
        };
    }
    limbs
}

/// Packs limbs whose value is below 2^134.
#[inline(always)]
fn join<const K: usize>(bits: u32, limbs: [u64; K]) -> Sum {
    let mut words = [0u128; 2];
    for i in 0..K {
        let at = i as u32 * bits;
        words[at as usize / 64] += u128::from(limbs[i]) << (at % 64);
    }
    let [h1, top] = halves(words[1] + (words[0] >> 64));
    let (low, carry) = super::join(words[0] as u64, h1).overflowing_add((5 * (top >> 2)).into());
    let [h0, h1] = halves(low);
    Sum([h0, h1, (top & 3) + u64::from(carry)])
}
