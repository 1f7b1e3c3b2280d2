//! Four or eight lanes in radix 2^51, on IFMA.

use widelane_simd::{Extension, Ifma256, Ifma512, unroll};

use super::{scatter, select, split};
use crate::p25519::field::{Field, Word};
use crate::p25519::{Words, ifma};

/// Limbs that have been carried, and so fit the multiplier.
#[derive(Clone, Copy)]
pub(crate) struct Factor<V>([V; 5]);

macro_rules! ifma_field {
    ($token:ident) => {
        impl Field for $token {
            type Simd = <Self as Extension>::Simd;
            type Tight = [Word<Self>; 5];
            type Loose = Factor<Word<Self>>;

            #[inline(always)]
            fn simd(self) -> <Self as Field>::Simd {
                Extension::simd(self)
            }

            #[inline(always)]
            fn element(self, words: [Word<Self>; 4]) -> Self::Tight {
                split(words)
            }

            #[inline(always)]
            fn store(self, a: &Self::Tight, numbers: &mut [Words]) {
                scatter(ifma::carry(self, *a), numbers);
            }

            #[inline(always)]
            fn loose(self, a: &Self::Tight) -> Self::Loose {
                Factor(ifma::carry(self, *a))
            }

            #[inline(always)]
            fn add(self, a: &Self::Tight, b: &Self::Tight) -> Self::Loose {
                let mut sum = *a;
                unroll!(i in [0 1 2 3 4] { sum[i] = a[i] + b[i] });
                self.loose(&sum)
            }

            #[inline(always)]
            fn sub(self, a: &Self::Tight, b: &Self::Tight) -> Self::Loose {
                let mut difference = *a;
                unroll!(i in [0 1 2 3 4] { difference[i] = a[i] + self.splat(ifma::bias(i)) - b[i] });
                self.loose(&difference)
            }

            #[inline(always)]
            fn mul(self, product: &mut Self::Tight, a: &Self::Loose, b: &Self::Loose) {
                *product = ifma::mul(self, &a.0, &b.0);
            }

            #[inline(always)]
            fn square(self, square: &mut Self::Tight, a: &Self::Loose) {
                *square = ifma::square(self, &a.0);
            }

            #[inline(always)]
            fn mul_small_add(self, a: &Self::Loose, small: u32, addend: &Self::Tight) -> Self::Loose {
                Factor(ifma::mul_small_add(self, &a.0, self.splat(small.into()), addend))
            }

            #[inline(always)]
            fn select(self, mask: Word<Self>, ones: &Self::Loose, zeros: &Self::Loose) -> Self::Loose {
                Factor(select(mask, &ones.0, &zeros.0))
            }
        }
    };
}

ifma_field!(Ifma256);
ifma_field!(Ifma512);
