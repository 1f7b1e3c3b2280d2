//! Products by `mulx`, with two carry chains, `adcx` and `adox`.

use core::arch::asm;
use core::ops::{Add, Sub};

use widelane_simd::ct::Mask;

use super::{Loose64, Radix64};
use crate::p25519::Loose;

/// `next:this += rdx * factor`: the low half on the carry chain, the high on the overflow chain.
macro_rules! mul_add {
    ($factor:expr => $this:literal, $next:literal) => {
        concat!(
            "mulx {hi}, {lo}, ",
            $factor,
            "\n adcx ",
            $this,
            ", {lo} \n adox ",
            $next,
            ", {hi} \n"
        )
    };
}

/// `w4:w3:w2:w1:w0 = w3:w2:w1:w0 + multiplier * f3:f2:f1:f0`. It clears the register `spare`.
macro_rules! row {
    (
        $multiplier:literal * [$f0:literal, $f1:literal, $f2:literal, $f3:literal]
        => $w0:literal, $w1:literal, $w2:literal, $w3:literal, $w4:literal; spare $zero:literal
    ) => {
        concat!(
            concat!("mov rdx, ", $multiplier, "\n xor ", $zero, ", ", $zero, "\n"),
            mul_add!($f0 => $w0, $w1),
            mul_add!($f1 => $w1, $w2),
            mul_add!($f2 => $w2, $w3),
            concat!("mulx ", $w4, ", {lo}, ", $f3, "\n adcx ", $w3, ", {lo} \n"),
            concat!("adox ", $w4, ", ", $zero, "\n adcx ", $w4, ", ", $zero),
        )
    };
    ($multiplier:literal * b => $($rest:tt)+) => {
        row!($multiplier * ["[{b}]", "[{b} + 8]", "[{b} + 16]", "[{b} + 24]"] => $($rest)+)
    };
}

/// Folds bits 255 and up of `w4:w3:w2:w1:w0` back in, since 2^255 = 19. Needs `w4 <= 2^20`.
macro_rules! tighten {
    () => {
        "add {w3}, {w3}
         adc {w4}, {w4}
         shr {w3}, 1
         imul {w4}, {w4}, 19
         add {w0}, {w4}
         adc {w1}, 0
         adc {w2}, 0
         adc {w3}, 0"
    };
}

/// Runs code that leaves 512 bits in `w0..w7`, and reduces them, since 2^256 = 38.
macro_rules! reduced {
    ([$($code:expr),+ $(,)?], $($operands:tt)+) => {{
        let (w0, w1, w2, w3);
        asm!(
            $($code,)+
            row!("38" * ["{w4}", "{w5}", "{w6}", "{w7}"]
                => "{w0}", "{w1}", "{w2}", "{w3}", "{w4}"; spare "{a}"),
            tighten!(),
            $($operands)+,
            w0 = out(reg) w0, w1 = out(reg) w1, w2 = out(reg) w2, w3 = out(reg) w3,
            w4 = out(reg) _, w5 = out(reg) _, w6 = out(reg) _, w7 = out(reg) _,
            lo = out(reg) _, hi = out(reg) _, out("rdx") _,
            options(pure, readonly, nostack),
        );
        Radix64([w0, w1, w2, w3])
    }};
}

impl Loose for Loose64 {
    type Tight = Radix64;

    #[inline(always)]
    fn mul(&self, other: &Self) -> Radix64 {
        // SAFETY: an element proves the instructions. The code reads 32 bytes at `a` and at `b`.
        unsafe {
            reduced!(
                [
                    "mov rdx, [{a}]",
                    "mulx {w1}, {w0}, [{b}]",
                    "mulx {w2}, {lo}, [{b} + 8]",
                    "add {w1}, {lo}",
                    "mulx {w3}, {lo}, [{b} + 16]",
                    "adc {w2}, {lo}",
                    "mulx {w4}, {lo}, [{b} + 24]",
                    "adc {w3}, {lo}",
                    "adc {w4}, 0",
                    row!("[{a} + 8]" * b => "{w1}", "{w2}", "{w3}", "{w4}", "{w5}"; spare "{w7}"),
                    row!("[{a} + 16]" * b => "{w2}", "{w3}", "{w4}", "{w5}", "{w6}"; spare "{w7}"),
                    row!("[{a} + 24]" * b => "{w3}", "{w4}", "{w5}", "{w6}", "{w7}"; spare "{a}"),
                ],
                a = inout(reg) self => _, b = in(reg) other
            )
        }
    }

    #[inline(always)]
    fn square(&self) -> Radix64 {
        /// Doubles `high:low` on the carry chain, and adds a word's square on the overflow chain.
        macro_rules! diagonal {
            ($word:literal => $low:literal, $high:literal) => {
                concat!(
                    concat!("mov rdx, ", $word, "\n mulx {hi}, {lo}, rdx \n"),
                    concat!("adcx ", $low, ", ", $low, "\n adox ", $low, ", {lo} \n"),
                    concat!("adcx ", $high, ", ", $high, "\n adox ", $high, ", {hi} \n"),
                )
            };
        }
        // SAFETY: an element proves the instructions. The code reads 32 bytes at `a`.
        unsafe {
            reduced!(
                [
                    // w6..w1 = the six products of different words; w7 = 0.
                    "xor {w7:e}, {w7:e}",
                    "mov rdx, [{a}]",
                    "mulx {w2}, {w1}, [{a} + 8]",
                    "mulx {w3}, {lo}, [{a} + 16]",
                    "adcx {w2}, {lo}",
                    "mulx {w4}, {lo}, [{a} + 24]",
                    "adcx {w3}, {lo}",
                    "mov rdx, [{a} + 8]",
                    "mulx {hi}, {lo}, [{a} + 16]",
                    "adox {w3}, {lo}",
                    "adox {w4}, {hi}",
                    "mov rdx, [{a} + 24]",
                    "mulx {w5}, {lo}, [{a} + 8]",
                    "adcx {w4}, {lo}",
                    "mulx {w6}, {lo}, [{a} + 16]",
                    "adox {w5}, {w7}",
                    "adc {w5}, {lo}",
                    "adc {w6}, 0",
                    // Twice that, plus the squares.
                    "xor {lo:e}, {lo:e}",
                    "mov rdx, [{a}]",
                    "mulx {hi}, {w0}, rdx",
                    "adcx {w1}, {w1}",
                    "adox {w1}, {hi}",
                    diagonal!("[{a} + 8]" => "{w2}", "{w3}"),
                    diagonal!("[{a} + 16]" => "{w4}", "{w5}"),
                    diagonal!("[{a} + 24]" => "{w6}", "{w7}"),
                ],
                a = inout(reg) self => _
            )
        }
    }

    #[inline(always)]
    fn mul_small_add(&self, small: u32, addend: Radix64) -> Radix64 {
        let [mut w0, mut w1, mut w2, mut w3] = addend.0;
        // SAFETY: an element proves the instructions. The code reads 32 bytes at `b`.
        unsafe {
            asm!(
                row!("{w4}" * b => "{w0}", "{w1}", "{w2}", "{w3}", "{w4}"; spare "{zero}"),
                tighten!(),
                b = in(reg) self, w4 = inout(reg) u64::from(small) => _,
                w0 = inout(reg) w0, w1 = inout(reg) w1, w2 = inout(reg) w2, w3 = inout(reg) w3,
                lo = out(reg) _, hi = out(reg) _, out("rdx") _, zero = out(reg) _,
                options(pure, readonly, nostack),
            );
        }
        Radix64([w0, w1, w2, w3])
    }

    #[inline(always)]
    fn select(mask: Mask, if_true: &Self, if_false: &Self) -> Self {
        Self(combine!(
            if_false, if_true, t = mask.bits();
            "test {t}, {t}",
            "cmovnz {a0}, {b0}", "cmovnz {a1}, {b1}", "cmovnz {a2}, {b2}", "cmovnz {a3}, {b3}"
        ))
    }
}

/// Runs code on two elements in registers and a scratch word `t`, and returns the first element.
macro_rules! combine {
    ($a:ident, $b:ident $(, t = $t:expr)?; $($code:literal),+) => {{
        let ([mut a0, mut a1, mut a2, mut a3], [b0, b1, b2, b3]) = ($a.0, $b.0);
        // SAFETY: the code uses only base instructions, on the registers named here.
        unsafe {
            asm!(
                $($code,)+
                a0 = inout(reg) a0, a1 = inout(reg) a1, a2 = inout(reg) a2, a3 = inout(reg) a3,
                b0 = in(reg) b0, b1 = in(reg) b1, b2 = in(reg) b2, b3 = in(reg) b3,
                t = inout(reg) 0u64 $(| $t)? => _,
                options(pure, nomem, nostack),
            );
        }
        [a0, a1, a2, a3]
    }};
}
use combine;

impl Add for Radix64 {
    type Output = Loose64;

    #[inline(always)]
    fn add(self, other: Self) -> Loose64 {
        // A sum that wraps is left below 2^27, so adding 38 for the lost 2^256 carries nowhere.
        Loose64(combine!(
            self, other;
            "add {a0}, {b0}", "adc {a1}, {b1}", "adc {a2}, {b2}", "adc {a3}, {b3}",
            "sbb {t:e}, {t:e}", "and {t:e}, 38",
            "add {a0}, {t}"
        ))
    }
}

impl Sub for Radix64 {
    type Output = Loose64;

    #[inline(always)]
    fn sub(self, other: Self) -> Loose64 {
        // A difference that wraps is left above 2^254, so taking 38 off cannot wrap again.
        Loose64(combine!(
            self, other;
            "sub {a0}, {b0}", "sbb {a1}, {b1}", "sbb {a2}, {b2}", "sbb {a3}, {b3}",
            "sbb {t:e}, {t:e}", "and {t:e}, 38",
            "sub {a0}, {t}", "sbb {a1}, 0", "sbb {a2}, 0", "sbb {a3}, 0"
        ))
    }
}
