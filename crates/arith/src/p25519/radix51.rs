//! The portable back end: five limbs in radix 2^51.
//!
//! Tight limbs are below 2^51 + 2^18, and loose ones below 2^53. The tests prove it by running
//! this code on `Bound`.

use core::array::from_fn;
use core::ops::{Add, Sub};

use widelane_simd::{Limb, Mul64, Portable, ct::Mask};

use super::{Loose, Tight, Words, canonical, from_limbs, to_limbs};

/// A tight element.
#[derive(Clone, Copy)]
pub struct Radix51(pub(super) [u64; 5]);

#[derive(Clone, Copy)]
pub struct Loose51(pub(super) [u64; 5]);

impl Tight for Radix51 {
    type Token = Portable;
    type Loose = Loose51;

    #[inline(always)]
    fn from_words(_: Portable, words: Words) -> Self {
        Self(to_limbs(words, 51))
    }

    #[inline(always)]
    fn to_words(self) -> Words {
        canonical(from_limbs(self.0, 51))
    }

    #[inline(always)]
    fn loose(self) -> Loose51 {
        Loose51(self.0)
    }
}

impl Add for Radix51 {
    type Output = Loose51;

    #[inline(always)]
    fn add(self, other: Self) -> Loose51 {
        Loose51(add(self.0, other.0))
    }
}

impl Sub for Radix51 {
    type Output = Loose51;

    #[inline(always)]
    fn sub(self, other: Self) -> Loose51 {
        Loose51(sub(self.0, other.0))
    }
}

impl Loose for Loose51 {
    type Tight = Radix51;

    #[inline(always)]
    fn mul(&self, other: &Self) -> Radix51 {
        Radix51(mul(self.0, other.0))
    }

    #[inline(always)]
    fn square(&self) -> Radix51 {
        Radix51(square(self.0))
    }

    #[inline(always)]
    fn mul_small_add(&self, small: u32, addend: Radix51) -> Radix51 {
        Radix51(mul_small_add(self.0, small.into(), addend.0))
    }

    #[inline(always)]
    fn select(mask: Mask, if_true: &Self, if_false: &Self) -> Self {
        Self(from_fn(|i| mask.select(if_true.0[i], if_false.0[i])))
    }
}

#[inline(always)]
pub(super) fn add<L: Limb>(a: [L; 5], b: [L; 5]) -> [L; 5] {
    from_fn(|i| a[i] + b[i])
}

/// `a + 2p - b`, so that no limb goes negative.
#[inline(always)]
pub(super) fn sub<L: Limb>(a: [L; 5], b: [L; 5]) -> [L; 5] {
    from_fn(|i| a[i] + a[i].constant((1 << 52) - if i == 0 { 38 } else { 2 }) - b[i])
}

#[inline(always)]
pub(super) fn mul<L: Mul64>([a0, a1, a2, a3, a4]: [L; 5], [b0, b1, b2, b3, b4]: [L; 5]) -> [L; 5] {
    let [f1, f2, f3, f4] = [fold(b1), fold(b2), fold(b3), fold(b4)];
    carry([
        a0.mul64(b0) + a1.mul64(f4) + a2.mul64(f3) + a3.mul64(f2) + a4.mul64(f1),
        a0.mul64(b1) + a1.mul64(b0) + a2.mul64(f4) + a3.mul64(f3) + a4.mul64(f2),
        a0.mul64(b2) + a1.mul64(b1) + a2.mul64(b0) + a3.mul64(f4) + a4.mul64(f3),
        a0.mul64(b3) + a1.mul64(b2) + a2.mul64(b1) + a3.mul64(b0) + a4.mul64(f4),
        a0.mul64(b4) + a1.mul64(b3) + a2.mul64(b2) + a3.mul64(b1) + a4.mul64(b0),
    ])
}

#[inline(always)]
pub(super) fn square<L: Mul64>([a0, a1, a2, a3, a4]: [L; 5]) -> [L; 5] {
    let ([d0, d1, d2, d3], [f3, f4]) = ([a0 << 1, a1 << 1, a2 << 1, a3 << 1], [fold(a3), fold(a4)]);
    carry([
        a0.mul64(a0) + d1.mul64(f4) + d2.mul64(f3),
        d0.mul64(a1) + d2.mul64(f4) + a3.mul64(f3),
        d0.mul64(a2) + a1.mul64(a1) + d3.mul64(f4),
        d0.mul64(a3) + d1.mul64(a2) + a4.mul64(f4),
        d0.mul64(a4) + d1.mul64(a3) + a2.mul64(a2),
    ])
}

#[inline(always)]
pub(super) fn mul_small_add<L: Mul64>(a: [L; 5], small: L, addend: [L; 5]) -> [L; 5] {
    carry(from_fn(|i| a[i].mul64(small) + addend[i].widen()))
}

/// 2^255 = 19.
#[inline(always)]
fn fold<L: Mul64>(limb: L) -> L {
    L::narrow(limb.mul64(limb.constant(19)))
}

/// Two rounds in which all limbs carry at once, so that none waits for its neighbour.
#[inline(always)]
fn carry<L: Mul64>(wide: [L::Wide; 5]) -> [L; 5] {
    let h =
        shift_in(from_fn(|i| L::wide_low_bits(wide[i], 51)), from_fn(|i| L::narrow(wide[i] >> 51)));
    shift_in(from_fn(|i| h[i].low_bits(51)), from_fn(|i| h[i] >> 51))
}

#[inline(always)]
fn shift_in<L: Mul64>(low: [L; 5], excess: [L; 5]) -> [L; 5] {
    from_fn(|i| low[i] + if i == 0 { fold(excess[4]) } else { excess[i - 1] })
}
