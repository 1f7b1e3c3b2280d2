//! The Montgomery ladder of RFC 7748, section 5.

use core::array::from_fn;

use widelane_arith::p25519::{self, Loose, Radix51, Tight, Words};
use widelane_simd::ct::{Mask, wipe};
use widelane_simd::{Cpu, Portable};

use crate::secret::Secret;

/// (A + 2) / 4 for the curve y^2 = x^3 + A x^2 + x.
const A24: u32 = 121_666;

pub(crate) fn backend(cpu: Cpu) -> &'static str {
    if cpu.has(widelane_simd::Feature::Adx) { "adx" } else { "portable" }
}

/// The function X25519, which clamps the scalar and ignores the top bit of `u`.
pub(crate) fn x25519(cpu: Cpu, scalar: &[u8; 32], u: &[u8; 32]) -> Secret<32> {
    let (mut scalar, u) = (words(scalar), words(u));
    scalar[3] |= 1 << 254 % 64;
    let mut x = dispatch(cpu, &scalar, u);
    let bytes = Secret(from_fn(|i| x[i / 8].to_le_bytes()[i % 8]));
    wipe(&mut scalar);
    wipe(&mut x);
    bytes
}

fn words(bytes: &[u8; 32]) -> Words {
    from_fn(|i| u64::from_le_bytes(bytes.as_chunks().0[i]))
}

fn dispatch(_cpu: Cpu, scalar: &Words, u: Words) -> Words {
    #[cfg(target_arch = "x86_64")]
    if let Some(token) = _cpu.adx() {
        return ladder::<p25519::Radix64>(token, scalar, u);
    }
    ladder::<Radix51>(Portable, scalar, u)
}

/// Multiplies by the scalar, taking its bits 255, 2, 1 and 0 as zero.
#[inline(never)]
fn ladder<F: Tight>(token: F::Token, scalar: &Words, u: Words) -> Words {
    let small = |value| F::from_words(token, [value, 0, 0, 0]);
    let x1 = F::from_words(token, u);
    let (mut x2, mut z2, mut x3, mut z3) = (small(1), small(0), x1, small(1));
    let x1 = x1.loose();

    // The two points are never swapped. Their sum does not depend on their order, so a step only
    // selects the one to double. It leaves the double in (x2, z2) and the sum in (x3, z3).
    let mut previous = 0;
    for i in (0..255).rev() {
        let bit = if i < 3 { 0 } else { scalar[i / 64] >> (i % 64) };
        let double_third = Mask::from_bit(bit ^ previous);
        previous = bit;

        let (a, b, c, d) = (x2 + z2, x2 - z2, x3 + z3, x3 - z3);
        let (da, cb) = (d.mul(&a), c.mul(&b));
        let aa = Loose::select(double_third, &c, &a).square();
        let bb = Loose::select(double_third, &d, &b).square();
        let difference = (da - cb).square().loose();
        let e = aa - bb;
        let f = e.mul_small_add(A24, bb).loose();
        x3 = (da + cb).square();
        z3 = difference.mul(&x1);
        x2 = aa.loose().mul(&bb.loose());
        z2 = e.mul(&f);
    }
    let inverse = F::from_words(token, p25519::invert(z2.to_words()));
    x2.loose().mul(&inverse.loose()).to_words()
}
