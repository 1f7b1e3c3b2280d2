//! The scalar step in assembly, where a compiler's version wastes issue slots that the cipher
//! beside it needs.

#![allow(unsafe_code)]

use widelane_simd::Level;

use super::{Block, Point, Sum};

/// `Sum::step` with the same limbs and bounds.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn step<const PAD: u64>(
    level: Level,
    sum: Sum,
    r: &Point,
    block: &Block,
) -> Option<Sum> {
    level.avx2()?;
    let [mut h0, mut h1, mut h2] = sum.0;
    // SAFETY: the AVX2 token includes BMI2. The code reads 24 bytes at `r` and 16 at `block`.
    unsafe {
        core::arch::asm!(
            "add rdx, [{block}]",
            "adc {h1}, [{block} + 8]",
            "adc {h2}, {pad}",
            // top:h1 = h0 r1 + h1 r0 + 2^64 h2 r0. It comes first, as it has the furthest to go.
            "mov {x0}, rdx",
            "mulx {top}, {t}, [{r} + 8]",
            "mov rdx, {h1}",
            "mulx {u}, {h1}, [{r}]",
            "add {h1}, {t}",
            "adc {top}, {u}",
            "mov {t}, {h2}",
            "imul {t}, [{r}]",
            "add {top}, {t}",
            // x1:rdx = h0 r0 + (h1 + 2^64 h2) folded_r1
            "mulx {u}, {t}, [{r} + 16]",
            "mov rdx, {x0}",
            "mulx {x1}, rdx, [{r}]",
            "imul {h2}, [{r} + 16]",
            "add rdx, {t}",
            "adc {x1}, {u}",
            "add {x1}, {h2}",
            // 2^130 = 5
            "mov {h2}, {top}",
            "mov {t}, {top}",
            "and {h2:e}, 3",
            "and {top}, -4",
            "shr {t}, 2",
            "add {top}, {t}",
            "add rdx, {top}",
            "adc {h1}, {x1}",
            "adc {h2}, 0",
            inout("rdx") h0, h1 = inout(reg) h1, h2 = inout(reg) h2,
            r = in(reg) r, block = in(reg) block, pad = const PAD,
            top = out(reg) _, x0 = out(reg) _, x1 = out(reg) _, t = out(reg) _, u = out(reg) _,
            options(pure, readonly, nostack),
        );
    }
    Some(Sum([h0, h1, h2]))
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub(super) fn step<const PAD: u64>(_: Level, _: Sum, _: &Point, _: &Block) -> Option<Sum> {
    None
}
