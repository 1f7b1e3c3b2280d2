//! Four 64-bit words, in assembly.
//!
//! A tight element is below 2^255 + 2^26. A loose one is any 256-bit number.

#![allow(unsafe_code)]

#[cfg(target_arch = "aarch64")]
mod aarch64;
#[cfg(target_arch = "x86_64")]
mod adx;

#[cfg(target_arch = "x86_64")]
use widelane_simd::Adx as Token;
// The code needs nothing beyond the base instructions; the token only lets it be switched off.
#[cfg(target_arch = "aarch64")]
use widelane_simd::Neon as Token;

use super::{Tight, Words, canonical};

/// A tight element. Holding one proves that the CPU has the instructions.
#[derive(Clone, Copy)]
pub struct Radix64(pub(super) Words);

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Loose64(pub(super) Words);

impl Tight for Radix64 {
    type Token = Token;
    type Loose = Loose64;

    #[inline(always)]
    fn from_words(_: Token, [w0, w1, w2, w3]: Words) -> Self {
        Self([w0, w1, w2, w3 & (u64::MAX >> 1)])
    }

    #[inline(always)]
    fn to_words(self) -> Words {
        canonical(self.0)
    }

    #[inline(always)]
    fn loose(self) -> Loose64 {
        Loose64(self.0)
    }
}
