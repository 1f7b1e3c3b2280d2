//! The arithmetic that redundant limbs may use: just what [`Bound`](crate::Bound) can follow.
//!
//! Nothing here may wrap. Code written over these traits runs on words or lanes, and its tests
//! run it on `Bound` to prove that.

use core::ops::{Add, Shl, Shr, Sub};

/// An unsigned 64-bit limb, or a vector of them.
pub trait Limb:
    Copy + Add<Output = Self> + Sub<Output = Self> + Shl<u32, Output = Self> + Shr<u32, Output = Self>
{
    /// A constant of the same type. `self` only stands in for the token.
    fn constant(self, value: u64) -> Self;

    /// The remainder modulo `2^bits`.
    fn low_bits(self, bits: u32) -> Self;

    /// The same value, which must be below `2^bits`.
    #[inline(always)]
    fn fit(self, _bits: u32) -> Self {
        self
    }

    /// The same value, hidden from the compiler, which then cannot regroup the sum around it.
    #[inline(always)]
    fn opaque(self) -> Self {
        self
    }
}

/// A limb with a 32 by 32-bit multiplier, as vector units have.
pub trait Mul32: Limb {
    /// The 64-bit product. Both factors must be below 2^32.
    fn mul32(self, other: Self) -> Self;
}

/// A limb with a 64 by 64-bit multiplier, as scalar units have.
pub trait Mul64: Limb {
    /// An unsigned 128-bit number.
    type Wide: Copy + Add<Output = Self::Wide> + Shr<u32, Output = Self::Wide>;

    /// The 128-bit product.
    fn mul64(self, other: Self) -> Self::Wide;

    /// The same number in 128 bits.
    fn widen(self) -> Self::Wide;

    /// The same number in 64 bits, where it must fit.
    fn narrow(wide: Self::Wide) -> Self;

    /// The remainder modulo `2^bits`.
    fn wide_low_bits(wide: Self::Wide, bits: u32) -> Self;
}

impl Limb for u64 {
    #[inline(always)]
    fn constant(self, value: u64) -> Self {
        value
    }

    #[inline(always)]
    fn low_bits(self, bits: u32) -> Self {
        self & ((1 << bits) - 1)
    }
}

impl Mul32 for u64 {
    #[inline(always)]
    fn mul32(self, other: Self) -> Self {
        u64::from(self as u32) * u64::from(other as u32)
    }
}

impl Mul64 for u64 {
    type Wide = u128;

    #[inline(always)]
    fn mul64(self, other: Self) -> u128 {
        u128::from(self) * u128::from(other)
    }

    #[inline(always)]
    fn widen(self) -> u128 {
        self.into()
    }

    #[inline(always)]
    fn narrow(wide: u128) -> Self {
        wide as u64
    }

    #[inline(always)]
    fn wide_low_bits(wide: u128, bits: u32) -> Self {
        (wide as u64).low_bits(bits)
    }
}
