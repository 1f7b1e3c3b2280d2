//! The fields of the vector units: radix 2^25.5 on AVX2, AVX-512 and NEON, and radix 2^51 with IFMA.

#[cfg(target_arch = "x86_64")]
mod ifma;

#[cfg(target_arch = "aarch64")]
use widelane_simd::Neon;
#[cfg(target_arch = "x86_64")]
use widelane_simd::{Avx2, Avx512};
use widelane_simd::{Limb, MAX_BYTES, Simd, U64Lanes, kernel};

use super::field::{Field, Word};
use super::{Words, canonical, from_limbs, radix25};

/// Five limbs of 51 bits.
#[inline(always)]
fn split<V: U64Lanes>([a, b, c, d]: [V; 4]) -> [V; 5] {
    let mut limbs = [a, a >> 51 | b << 13, b >> 38 | c << 26, c >> 25 | d << 39, d >> 12];
    for limb in &mut limbs {
        *limb = limb.low_bits(51);
    }
    limbs
}

/// The canonical residue of each lane, which must be below 2p.
#[inline(always)]
fn scatter<V: U64Lanes>(limbs: [V; 5], numbers: &mut [Words]) {
    let mut bytes = [[0; MAX_BYTES]; 5];
    for i in 0..5 {
        limbs[i].store(&mut bytes[i]);
    }
    join(&bytes, numbers);
}

#[inline(never)]
fn join(limbs: &[[u8; MAX_BYTES]; 5], numbers: &mut [Words]) {
    for (lane, number) in numbers.iter_mut().enumerate() {
        let limbs = limbs.each_ref().map(|limb| u64::from_le_bytes(limb.as_chunks().0[lane]));
        *number = canonical(from_limbs(limbs, 51));
    }
}

#[inline(always)]
fn select<V: U64Lanes, const N: usize>(mask: V, ones: &[V; N], zeros: &[V; N]) -> [V; N] {
    let mut result = *zeros;
    for i in 0..N {
        result[i] = mask.select(ones[i], zeros[i]);
    }
    result
}

#[inline(always)]
fn mul_lanes<S: Simd>(_: S, product: &mut Limbs<S>, a: &Limbs<S>, b: &Limbs<S>) {
    *product = radix25::mul(a, b);
}

#[inline(always)]
fn square_lanes<S: Simd>(_: S, square: &mut Limbs<S>, a: &Limbs<S>) {
    *square = radix25::square_add(a, [a[0].constant(0); 10]);
}

type Limbs<S> = [<S as Simd>::U64; 10];

macro_rules! radix25_field {
    ($token:ident, $mul:ident, $square:ident) => {
        // Inlined, the products of one step would overflow the cache of decoded instructions.
        kernel! {
            for $token: fn $mul(product: &mut Limbs<$token>, a: &Limbs<$token>, b: &Limbs<$token>) = mul_lanes
        }
        kernel! { for $token: fn $square(square: &mut Limbs<$token>, a: &Limbs<$token>) = square_lanes }

        impl Field for $token {
            type Simd = Self;
            type Tight = [Word<Self>; 10];
            type Loose = [Word<Self>; 10];

            #[inline(always)]
            fn simd(self) -> Self {
                self
            }

            #[inline(always)]
            fn element(self, words: [Word<Self>; 4]) -> Self::Tight {
                let (pairs, mut limbs) = (split(words), [words[0]; 10]);
                for i in 0..5 {
                    (limbs[2 * i], limbs[2 * i + 1]) = (pairs[i].low_bits(26), pairs[i] >> 26);
                }
                limbs
            }

            #[inline(always)]
            fn store(self, a: &Self::Tight, numbers: &mut [Words]) {
                let mut pairs = [a[0]; 5];
                for i in 0..5 {
                    pairs[i] = a[2 * i] + (a[2 * i + 1] << 26);
                }
                scatter(pairs, numbers);
            }

            #[inline(always)]
            fn loose(self, a: &Self::Tight) -> Self::Loose {
                *a
            }

            #[inline(always)]
            fn add(self, a: &Self::Tight, b: &Self::Tight) -> Self::Loose {
                let mut sum = *a;
                for i in 0..10 {
                    sum[i] = a[i] + b[i];
                }
                sum
            }

            #[inline(always)]
            fn sub(self, a: &Self::Tight, b: &Self::Tight) -> Self::Loose {
                let mut difference = *a;
                for i in 0..10 {
                    difference[i] = a[i] + self.splat(radix25::two_p(i)) - b[i];
                }
                difference
            }

            #[inline(always)]
            fn mul(self, product: &mut Self::Tight, a: &Self::Loose, b: &Self::Loose) {
                $mul(self, product, a, b);
            }

            #[inline(always)]
            fn square(self, square: &mut Self::Tight, a: &Self::Loose) {
                $square(self, square, a);
            }

            #[inline(always)]
            fn square_inline(self, square: &mut Self::Tight, a: &Self::Loose) {
                square_lanes(self, square, a);
            }

            #[inline(always)]
            fn mul_small_add(self, a: &Self::Loose, small: u32, addend: &Self::Tight) -> Self::Loose {
                radix25::mul_small_add(a, small, addend)
            }

            #[inline(always)]
            fn select(self, mask: Word<Self>, ones: &Self::Loose, zeros: &Self::Loose) -> Self::Loose {
                select(mask, ones, zeros)
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
radix25_field!(Avx2, mul_avx2, square_avx2);
#[cfg(target_arch = "x86_64")]
radix25_field!(Avx512, mul_avx512, square_avx512);
#[cfg(target_arch = "aarch64")]
radix25_field!(Neon, mul_neon, square_neon);
