//! Products by `mul` and `umulh`, wholly in registers.
//!
//! There is one carry flag, but cores rename it, so consecutive chains overlap.

use core::arch::asm;
use core::ops::{Add, Sub};

use widelane_simd::ct::Mask;

use super::{Loose64, Radix64};
use crate::p25519::{Loose, Words};

/// Runs code that touches only registers and flags. It is not marked pure, so that it stays in
/// order: interleaved products would not fit in the registers.
macro_rules! registers {
    ($($code:literal),+; $($operands:tt)+) => {
        // SAFETY: the code uses only base instructions, on the registers named.
        unsafe { asm!($($code),+, $($operands)+, options(nomem, nostack)) }
    };
}

/// The low and the high halves of a product.
#[inline(always)]
fn halves(a: u64, b: u64) -> (u64, u64) {
    let product = u128::from(a) * u128::from(b);
    (product as u64, (product >> 64) as u64)
}

/// The five words of `a b + sum`.
#[inline(always)]
fn row(a: u64, b: Words, [mut w0, mut w1, mut w2, mut w3]: Words) -> (Words, u64) {
    let [(l0, h0), (l1, h1), (l2, h2), (l3, mut w4)] = b.map(|b| halves(a, b));
    registers!(
        "adds {w0}, {w0}, {l0}", "adcs {w1}, {w1}, {l1}", "adcs {w2}, {w2}, {l2}",
        "adcs {w3}, {w3}, {l3}", "adc {w4}, {w4}, xzr",
        "adds {w1}, {w1}, {h0}", "adcs {w2}, {w2}, {h1}", "adcs {w3}, {w3}, {h2}",
        "adc {w4}, {w4}, xzr";
        w0 = inout(reg) w0, w1 = inout(reg) w1, w2 = inout(reg) w2, w3 = inout(reg) w3,
        w4 = inout(reg) w4, l0 = in(reg) l0, l1 = in(reg) l1, l2 = in(reg) l2, l3 = in(reg) l3,
        h0 = in(reg) h0, h1 = in(reg) h1, h2 = in(reg) h2
    );
    ([w0, w1, w2, w3], w4)
}

/// The five words of `a b`.
#[inline(always)]
fn first_row(a: u64, b: Words) -> (Words, u64) {
    let [(w0, h0), (mut w1, h1), (mut w2, h2), (mut w3, mut w4)] = b.map(|b| halves(a, b));
    registers!(
        "adds {w1}, {w1}, {h0}", "adcs {w2}, {w2}, {h1}", "adcs {w3}, {w3}, {h2}",
        "adc {w4}, {w4}, xzr";
        w1 = inout(reg) w1, w2 = inout(reg) w2, w3 = inout(reg) w3, w4 = inout(reg) w4,
        h0 = in(reg) h0, h1 = in(reg) h1, h2 = in(reg) h2
    );
    ([w0, w1, w2, w3], w4)
}

/// Folds bits 255 and up back in, since 2^255 = 19. Needs `w4 <= 2^20`.
#[inline(always)]
fn tighten(([mut w0, mut w1, mut w2, w3], w4): (Words, u64)) -> Radix64 {
    let (excess, mut w3) = (19 * (w4 << 1 | w3 >> 63), w3 & (u64::MAX >> 1));
    registers!(
        "adds {w0}, {w0}, {excess}", "adcs {w1}, {w1}, xzr", "adcs {w2}, {w2}, xzr",
        "adc {w3}, {w3}, xzr";
        w0 = inout(reg) w0, w1 = inout(reg) w1, w2 = inout(reg) w2, w3 = inout(reg) w3,
        excess = in(reg) excess
    );
    Radix64([w0, w1, w2, w3])
}

/// Reduces 512 bits, since 2^256 = 38.
#[inline(always)]
fn reduce(low: Words, high: Words) -> Radix64 {
    tighten(row(38, high, low))
}

impl Loose for Loose64 {
    type Tight = Radix64;

    #[inline(always)]
    fn mul(&self, other: &Self) -> Radix64 {
        let (a, b) = (self.0, other.0);
        let ([w0, w1, w2, w3], w4) = first_row(a[0], b);
        let ([w1, w2, w3, w4], w5) = row(a[1], b, [w1, w2, w3, w4]);
        let ([w2, w3, w4, w5], w6) = row(a[2], b, [w2, w3, w4, w5]);
        let ([w3, w4, w5, w6], w7) = row(a[3], b, [w3, w4, w5, w6]);
        reduce([w0, w1, w2, w3], [w4, w5, w6, w7])
    }

    #[inline(always)]
    fn square(&self) -> Radix64 {
        let [a0, a1, a2, a3] = self.0;
        // The six products of different words: three tile w1..w6, two x2..x5, and one y3..y4.
        let ((mut w1, mut w2), (mut w3, mut w4)) = (halves(a0, a1), halves(a0, a3));
        let (mut w5, mut w6) = halves(a2, a3);
        let ((x2, x3), (x4, x5), (y3, y4)) = (halves(a0, a2), halves(a1, a3), halves(a1, a2));
        let mut w7;
        registers!(
            "adds {w2}, {w2}, {x2}", "adcs {w3}, {w3}, {x3}", "adcs {w4}, {w4}, {x4}",
            "adcs {w5}, {w5}, {x5}", "adc {w6}, {w6}, xzr",
            "adds {w3}, {w3}, {y3}", "adcs {w4}, {w4}, {y4}", "adcs {w5}, {w5}, xzr",
            "adc {w6}, {w6}, xzr",
            // Each counts twice.
            "adds {w1}, {w1}, {w1}", "adcs {w2}, {w2}, {w2}", "adcs {w3}, {w3}, {w3}",
            "adcs {w4}, {w4}, {w4}", "adcs {w5}, {w5}, {w5}", "adcs {w6}, {w6}, {w6}",
            "adc {w7}, xzr, xzr";
            w1 = inout(reg) w1, w2 = inout(reg) w2, w3 = inout(reg) w3, w4 = inout(reg) w4,
            w5 = inout(reg) w5, w6 = inout(reg) w6, w7 = lateout(reg) w7,
            x2 = in(reg) x2, x3 = in(reg) x3, x4 = in(reg) x4, x5 = in(reg) x5,
            y3 = in(reg) y3, y4 = in(reg) y4
        );
        let [(w0, d1), (d2, d3), (d4, d5), (d6, d7)] = self.0.map(|a| halves(a, a));
        registers!(
            "adds {w1}, {w1}, {d1}", "adcs {w2}, {w2}, {d2}", "adcs {w3}, {w3}, {d3}",
            "adcs {w4}, {w4}, {d4}", "adcs {w5}, {w5}, {d5}", "adcs {w6}, {w6}, {d6}",
            "adc {w7}, {w7}, {d7}";
            w1 = inout(reg) w1, w2 = inout(reg) w2, w3 = inout(reg) w3, w4 = inout(reg) w4,
            w5 = inout(reg) w5, w6 = inout(reg) w6, w7 = inout(reg) w7,
            d1 = in(reg) d1, d2 = in(reg) d2, d3 = in(reg) d3, d4 = in(reg) d4,
            d5 = in(reg) d5, d6 = in(reg) d6, d7 = in(reg) d7
        );
        reduce([w0, w1, w2, w3], [w4, w5, w6, w7])
    }

    #[inline(always)]
    fn mul_small_add(&self, small: u32, addend: Radix64) -> Radix64 {
        tighten(row(small.into(), self.0, addend.0))
    }

    #[inline(always)]
    fn select(mask: Mask, if_true: &Self, if_false: &Self) -> Self {
        Self(combine!(
            if_false, if_true, mask.bits();
            "cmp {t}, 0",
            "csel {w0}, {a0}, {b0}, eq", "csel {w1}, {a1}, {b1}, eq",
            "csel {w2}, {a2}, {b2}, eq", "csel {w3}, {a3}, {b3}, eq"
        ))
    }
}

/// Runs code from two elements and a scratch word `t` to `w0..w3`.
macro_rules! combine {
    ($a:ident, $b:ident, $t:expr; $($code:literal),+) => {{
        let ([a0, a1, a2, a3], [b0, b1, b2, b3], t): (Words, Words, u64) = ($a.0, $b.0, $t);
        let (w0, w1, w2, w3);
        registers!(
            $($code),+;
            a0 = in(reg) a0, a1 = in(reg) a1, a2 = in(reg) a2, a3 = in(reg) a3,
            b0 = in(reg) b0, b1 = in(reg) b1, b2 = in(reg) b2, b3 = in(reg) b3, t = inout(reg) t => _,
            w0 = out(reg) w0, w1 = out(reg) w1, w2 = out(reg) w2, w3 = lateout(reg) w3
        );
        [w0, w1, w2, w3]
    }};
}
use combine;

impl Add for Radix64 {
    type Output = Loose64;

    #[inline(always)]
    fn add(self, other: Self) -> Loose64 {
        // A sum that wraps is left below 2^27, so adding 38 for the lost 2^256 carries nowhere.
        Loose64(combine!(
            self, other, 38;
            "adds {w0}, {a0}, {b0}", "adcs {w1}, {a1}, {b1}", "adcs {w2}, {a2}, {b2}",
            "adcs {w3}, {a3}, {b3}",
            "csel {t}, {t}, xzr, cs",
            "add {w0}, {w0}, {t}"
        ))
    }
}

impl Sub for Radix64 {
    type Output = Loose64;

    #[inline(always)]
    fn sub(self, other: Self) -> Loose64 {
        // A difference that wraps is left above 2^254, so taking 38 off cannot wrap again.
        Loose64(combine!(
            self, other, 38;
            "subs {w0}, {a0}, {b0}", "sbcs {w1}, {a1}, {b1}", "sbcs {w2}, {a2}, {b2}",
            "sbcs {w3}, {a3}, {b3}",
            "csel {t}, {t}, xzr, cc",
            "subs {w0}, {w0}, {t}", "sbcs {w1}, {w1}, xzr", "sbcs {w2}, {w2}, xzr",
            "sbc {w3}, {w3}, xzr"
        ))
    }
}
