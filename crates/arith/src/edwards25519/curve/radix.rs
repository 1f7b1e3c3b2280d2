//! Four elements side by side, in radix 2^25.5 or with IFMA in radix 2^51.

use core::ops::IndexMut;

use widelane_simd::{Avx2, Extension, Ifma256, Lanes, Limb, Mul32, Permute, Simd, unroll};

use crate::p25519::{Words, ifma, radix25};

pub(super) type Vector = <Avx2 as Simd>::U64;

macro_rules! each_limb {
    ($index:ident < $count:expr, $body:block) => {
        widelane_simd::unroll!($index in [0 1 2 3 4 5 6 7 8 9] { if $index < $count $body })
    };
}
pub(super) use each_limb;

#[inline(always)]
pub(super) fn lanes(simd: Avx2, words: [u64; 4]) -> Vector {
    Vector::from_words(simd, &words)
}

/// Sums and differences are taken limb by limb, between products.
pub(in crate::edwards25519) trait Radix: Copy {
    type Limbs: Copy + IndexMut<usize, Output = Vector>;
    const LIMBS: usize;

    fn simd(self) -> Avx2;
    /// Limb `i` of a multiple of p that exceeds any product.
    fn bias(i: usize) -> u64;
    /// The result serves as a factor and as a product.
    fn load(self, numbers: [&Words; 4]) -> Self::Limbs;
    /// The canonical residues of products.
    fn store(self, products: &Self::Limbs) -> [Words; 4];
    /// Makes a factor of a product, or of the sum or difference of two.
    fn factor(self, sum: Self::Limbs) -> Self::Limbs;
    /// The same for two products and twice the bias.
    fn tightened(self, sum: Self::Limbs) -> Self::Limbs;
    fn mul(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs;
    fn square(self, a: &Self::Limbs) -> Self::Limbs;
}

/// Cuts numbers into `N` limbs, each rounded up from 255 / `N` bits.
#[inline(always)]
fn cut<const N: usize>(simd: Avx2, [a, b, c, d]: [&Words; 4]) -> [Vector; N] {
    let (mut words, mut limbs) = ([Vector::splat(simd, 0); 4], [Vector::splat(simd, 0); N]);
    unroll!(i in [0 1 2 3] { words[i] = lanes(simd, [a[i], b[i], c[i], d[i]]) });
    each_limb!(i < N, {
        let (start, end) = ((255 * i).div_ceil(N), (255 * (i + 1)).div_ceil(N));
        let (word, shift) = (start / 64, start as u32 % 64);
        limbs[i] = words[word] >> shift;
        if end > 64 * (word + 1) {
            limbs[i] = limbs[i] | words[(word + 1) % 4] << (64 - shift);
        }
        limbs[i] = limbs[i].low_bits((end - start) as u32);
    });
    limbs
}

/// The limbs of each lane.
#[inline(always)]
fn by_lane<const N: usize>(vectors: &[Vector; N]) -> [[u64; N]; 4] {
    let mut limbs = [[0; N]; 4];
    for i in 0..N {
        [limbs[0][i], limbs[1][i], limbs[2][i], limbs[3][i]] = vectors[i].to_words();
    }
    limbs
}

/// Carries all limbs at once.
#[inline(always)]
fn tightened_25<L: Mul32>(limbs: [L; 10]) -> [L; 10] {
    let mut tight = limbs;
    each_limb!(i < 10, {
        let excess = limbs[(i + 9) % 10] >> radix25::bits(i + 9);
        let excess = if i == 0 { excess.mul32(excess.constant(19)) } else { excess };
        tight[i] = limbs[i].low_bits(radix25::bits(i)) + excess;
    });
    tight
}

impl Radix for Avx2 {
    type Limbs = [Vector; 10];
    const LIMBS: usize = 10;

    #[inline(always)]
    fn simd(self) -> Avx2 {
        self
    }

    #[inline(always)]
    fn bias(i: usize) -> u64 {
        radix25::two_p(i)
    }

    #[inline(always)]
    fn load(self, numbers: [&Words; 4]) -> Self::Limbs {
        cut(self, numbers)
    }

    #[inline(always)]
    fn store(self, products: &Self::Limbs) -> [Words; 4] {
        by_lane(products).map(radix25::to_words)
    }

    #[inline(always)]
    fn factor(self, sum: Self::Limbs) -> Self::Limbs {
        sum
    }

    #[inline(always)]
    fn tightened(self, sum: Self::Limbs) -> Self::Limbs {
        tightened_25(sum)
    }

    #[inline(always)]
    fn mul(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        radix25::mul(a, b)
    }

    #[inline(always)]
    fn square(self, a: &Self::Limbs) -> Self::Limbs {
        radix25::square_add(a, [Vector::splat(self, 0); 10])
    }
}

impl Radix for Ifma256 {
    type Limbs = [Vector; 5];
    const LIMBS: usize = 5;

    #[inline(always)]
    fn simd(self) -> Avx2 {
        Extension::simd(self)
    }

    #[inline(always)]
    fn bias(i: usize) -> u64 {
        ifma::bias(i)
    }

    #[inline(always)]
    fn load(self, numbers: [&Words; 4]) -> Self::Limbs {
        cut(Extension::simd(self), numbers)
    }

    #[inline(always)]
    fn store(self, products: &Self::Limbs) -> [Words; 4] {
        by_lane(&self.factor(*products)).map(ifma::to_words)
    }

    #[inline(always)]
    fn factor(self, sum: Self::Limbs) -> Self::Limbs {
        ifma::carry(self, sum)
    }

    #[inline(always)]
    fn tightened(self, sum: Self::Limbs) -> Self::Limbs {
        ifma::carry(self, sum)
    }

    #[inline(always)]
    fn mul(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        ifma::mul(self, a, b)
    }

    #[inline(always)]
    fn square(self, a: &Self::Limbs) -> Self::Limbs {
        ifma::square(self, a)
    }
}

/// The additions, and all products, are those of each radix's own proof.
#[test]
fn a_doubling_leaves_factors() {
    use core::array::from_fn;

    use radix25::{bits, two_p};
    use widelane_simd::{Bound, Portable};

    let limit = |i: usize| (1 << bits(i)) + (1 << 18) - 1;
    // A sum of two products or a difference, plus twice the bias, less another such.
    let widest = from_fn(|i| Bound::at_most(2 * limit(i) + 2 * two_p(i)));
    for (i, limb) in tightened_25(widest).into_iter().enumerate() {
        assert!(limit(i) + two_p(i) <= 2 * two_p(i) && limb.max() <= limit(i));
    }
    let widest = from_fn(|i| Bound::at_most(4 * ifma::bias(i)));
    assert!(ifma::carry(Portable, widest).iter().all(|limb| limb.max() <= (1 << 51) + (1 << 17)));
}
