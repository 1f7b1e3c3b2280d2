//! The field of Curve25519, modulo p = 2^255 - 19.
//!
//! Each back end keeps its own redundant form, in two types. Products are *tight*; sums and
//! differences are *loose*, and must go through a product before they are added again. The types
//! thus enforce the bounds that each back end states.

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod arch;
mod batch;
mod element;
pub(crate) mod field;
#[cfg(any(target_arch = "x86_64", test))]
pub mod ifma;
mod invert;
pub mod radix25;
mod radix51;
#[cfg(test)]
mod tests;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod vectors;

use core::ops::{Add, Sub};

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub use arch::Radix64;
pub use batch::{INVERSION_GROUP, invert_batch, pow_p58_batch};
pub use element::{Element, bytes_of, words_of};
pub(crate) use element::{add_words, sub_words};
pub use field::{backend, lanes};
pub use invert::invert;
pub use radix51::Radix51;
use widelane_simd::ct::Mask;

/// A number below 2^255, in 64-bit words from the lowest.
pub type Words = [u64; 4];

/// An element with small limbs, as a product leaves it.
pub trait Tight: Copy + Add<Output = Self::Loose> + Sub<Output = Self::Loose> {
    /// The proof that the CPU can run this back end.
    type Token: Copy;
    /// The same back end's sums and differences.
    type Loose: Loose<Tight = Self>;

    /// Reads a number, ignoring bit 255.
    fn from_words(token: Self::Token, words: Words) -> Self;

    /// The canonical residue.
    fn to_words(self) -> Words;

    /// The same element, as a factor.
    fn loose(self) -> Self::Loose;
}

/// An element that is fit only for multiplication.
pub trait Loose: Copy {
    /// The same back end's products.
    type Tight: Tight<Loose = Self>;

    /// The product.
    fn mul(&self, other: &Self) -> Self::Tight;

    /// The square.
    fn square(&self) -> Self::Tight;

    /// `self * small + addend`, for `small < 2^20`.
    fn mul_small_add(&self, small: u32, addend: Self::Tight) -> Self::Tight;

    /// One of two elements.
    fn select(mask: Mask, if_true: &Self, if_false: &Self) -> Self;
}

/// The canonical residue of a number below 2p.
#[inline(always)]
fn canonical(words: Words) -> Words {
    let (mut minus_p, mut carry) = (words, 19);
    for word in &mut minus_p {
        let sum = u128::from(*word) + carry;
        (*word, carry) = (sum as u64, sum >> 64);
    }
    // Adding 19 reaches 2^255 just if the number is at least p.
    let too_large = Mask::from_sign(minus_p[3] as i64);
    minus_p[3] &= u64::MAX >> 1;
    core::array::from_fn(|i| too_large.select(minus_p[i], words[i]))
}

/// Cuts a number into five limbs of `bits` bits.
#[inline(always)]
fn to_limbs(words: Words, bits: usize) -> [u64; 5] {
    let words = [words[0], words[1], words[2], words[3], 0];
    core::array::from_fn(|i| {
        let (word, shift) = (i * bits / 64, i * bits % 64);
        let window = u128::from(words[word + 1]) << 64 | u128::from(words[word]);
        (window >> shift) as u64 & ((1 << bits) - 1)
    })
}

/// Adds up five limbs in radix `2^bits`, where `bits` is from 48 to 63. The sum must fit 256 bits.
#[inline(always)]
fn from_limbs(limbs: [u64; 5], bits: usize) -> Words {
    let mut sum = u128::from(limbs[0]);
    core::array::from_fn(|i| {
        sum += u128::from(limbs[i + 1]) << ((i + 1) * bits - 64 * i);
        let word = sum as u64;
        sum >>= 64;
        word
    })
}
