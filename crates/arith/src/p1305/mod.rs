//! Horner's rule modulo p = 2^130 - 5: the polynomial inside Poly1305.
//!
//! [`Sum::absorb`] takes one block on the scalar unit, so it can run beside a cipher on the vector
//! unit. [`Sum::absorb_all`] spreads a long message over lanes.

mod arch;
mod lanes;
mod radices;
#[cfg(test)]
mod tests;

use radices::Radix26;
use widelane_simd::{Lanes, Level, Mul64, Simd, ct::Mask};

/// Sixteen bytes of message.
pub type Block = [u8; 16];

/// The secret evaluation point `r = r0 + 2^64 r1`, clamped: both words are below 2^60.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Point {
    r0: u64,
    r1: u64,
    /// `2^128 r1 mod p = 5 r1 / 4`, a whole number because clamping makes `r1` a multiple of 4.
    folded_r1: u64,
}

impl Point {
    /// Clamps the first half of a Poly1305 key.
    #[inline(always)]
    pub fn clamp(bytes: &Block) -> Self {
        let [r0, r1] =
            halves(u128::from_le_bytes(*bytes) & 0x0fff_fffc_0fff_fffc_0fff_fffc_0fff_ffff);
        Self { r0, r1, folded_r1: r1 + (r1 >> 2) }
    }
}

/// A partly reduced residue `h0 + 2^64 h1 + 2^128 h2`, with `h2 <= 4`.
#[derive(Clone, Copy, Default)]
pub struct Sum([u64; 3]);

impl Sum {
    /// `(self + block + 2^128) r`: the step for a whole block.
    #[inline(always)]
    pub fn absorb(self, level: Level, r: &Point, block: &Block) -> Self {
        self.step::<1>(level, r, block)
    }

    /// `(self + block) r`: the step for a short block that holds its own padding bit.
    #[inline(always)]
    pub fn absorb_unpadded(self, level: Level, r: &Point, block: &Block) -> Self {
        self.step::<0>(level, r, block)
    }

    /// Absorbs any number of blocks, across lanes if that repays computing powers of `r`.
    #[inline(always)]
    pub fn absorb_all<S: Simd>(mut self, simd: S, r: &Point, mut blocks: &[Block]) -> Self {
        if Self::lanes_pay::<S>(blocks.len()) {
            let (whole, rest) = blocks.split_at(blocks.len() - blocks.len() % S::U64::LANES);
            (self, blocks) = (self.absorb_groups(simd, r, whole), rest);
        }
        for block in blocks {
            self = self.absorb(simd.level(), r, block);
        }
        self
    }

    #[inline(always)]
    fn absorb_groups<S: Simd>(self, simd: S, r: &Point, blocks: &[Block]) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(token) = simd.level().ifma() {
            return absorb_ifma(token, self, r, blocks);
        }
        lanes::absorb(simd, Radix26, self, r, blocks)
    }

    /// Whether [`absorb_all`](Self::absorb_all) would use lanes for this many blocks.
    #[inline(always)]
    pub fn lanes_pay<S: Simd>(blocks: usize) -> bool {
        match S::U64::LANES {
            1 => false,
            2 => blocks >= 128,
            _ => blocks >= 24,
        }
    }

    /// The canonical residue, modulo 2^128.
    #[inline(always)]
    pub fn reduce(self) -> u128 {
        let [h0, h1, h2] = self.0;
        let (minus_p, carry) = join(h0, h1).overflowing_add(5);
        // The sum is below 2p, and it is at least p just if adding 5 reaches 2^130.
        let too_large = Mask::from_bit((h2 + u64::from(carry)) >> 2);
        let [g0, g1] = halves(minus_p);
        join(too_large.select(g0, h0), too_large.select(g1, h1))
    }

    #[inline(always)]
    fn step<const PAD: u64>(self, level: Level, r: &Point, block: &Block) -> Self {
        if let Some(sum) = arch::step::<PAD>(level, self, r, block) {
            return sum;
        }
        let [h0, h1, h2] = self.0;
        let (low, carry) = join(h0, h1).overflowing_add(u128::from_le_bytes(*block));
        let ([h0, h1], h2) = (halves(low), h2 + PAD + u64::from(carry));

        // With h2 <= 6: `low` < 9.75 * 2^124, and `top` < 2^63.
        let low = h0.mul64(r.r0) + h1.mul64(r.folded_r1) + join(0, h2 * r.folded_r1);
        let [middle, top] = halves(h0.mul64(r.r1) + h1.mul64(r.r0) + join(0, h2 * r.r0));

        // Folding `top` before the carry from below arrives shortens the chain between blocks.
        let (low, carry) = low.overflowing_add(join(5 * (top >> 2), middle));
        let [h0, h1] = halves(low);
        Self([h0, h1, (top & 3) + u64::from(carry)])
    }
}

#[cfg(target_arch = "x86_64")]
widelane_simd::kernel! {
    for Ifma512: fn absorb_ifma(sum: Sum, r: &Point, blocks: &[Block]) -> Sum = absorb_radix44
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn absorb_radix44<E>(token: E, sum: Sum, r: &Point, blocks: &[Block]) -> Sum
where
    E: widelane_simd::Extension + widelane_simd::Mul52<widelane_simd::Vector<E>>,
{
    lanes::absorb(token.simd(), radices::Radix44(token), sum, r, blocks)
}

#[inline(always)]
fn join(low: u64, high: u64) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

#[inline(always)]
fn halves(value: u128) -> [u64; 2] {
    [value as u64, (value >> 64) as u64]
}
