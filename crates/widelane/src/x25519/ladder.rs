//! The Montgomery ladder of RFC 7748, section 5, and the choice of its back end.

use widelane_arith::montgomery25519::A24;
use widelane_arith::p25519::{self, Loose, Radix51, Tight, Words, bytes_of, words_of};
use widelane_simd::ct::{Mask, TimingGuard, wipe};
use widelane_simd::{Cpu, Portable};

use crate::secret::Secret;

#[derive(Clone, Copy)]
pub(crate) enum Backend {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Adx(widelane_simd::Adx),
    #[cfg(target_arch = "x86_64")]
    Avx2(widelane_simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    Ifma(widelane_simd::Ifma512),
    #[cfg(target_arch = "aarch64")]
    Armv8(widelane_simd::Neon),
}

impl Backend {
    pub(crate) fn choose(_cpu: Cpu) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(token) = _cpu.ifma512() {
            return Self::Ifma(token);
        }
        // Lanes beat `mulx` where two 256-bit multiplications start in a cycle. VAES stands for
        // that: it came with Zen 3 and Ice Lake.
        #[cfg(target_arch = "x86_64")]
        match (_cpu.adx(), _cpu.avx2()) {
            (Some(_), Some(avx2)) if _cpu.has(widelane_simd::Feature::Vaes) => {
                return Self::Avx2(avx2);
            }
            (Some(adx), _) => return Self::Adx(adx),
            (None, Some(avx2)) => return Self::Avx2(avx2),
            (None, None) => {}
        }
        #[cfg(target_arch = "aarch64")]
        if let Some(token) = _cpu.neon() {
            return Self::Armv8(token);
        }
        Self::Portable
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Adx(_) => "adx",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Ifma(_) => "ifma",
            #[cfg(target_arch = "aarch64")]
            Self::Armv8(_) => "armv8",
        }
    }
}

/// The function X25519, which clamps the scalar and ignores the top bit of `u`.
pub(crate) fn x25519(cpu: Cpu, scalar: &[u8; 32], u: &[u8; 32]) -> Secret<32> {
    let _timing = TimingGuard::enter();
    let mut scalar = clamped(scalar);
    let mut point = projective(cpu, &scalar, words_of(u));
    let element = |words| Radix51::from_words(Portable, words).loose();
    point[0] = element(point[0]).mul(&element(p25519::invert(point[1]))).to_words();
    let bytes = Secret(bytes_of(point[0]));
    wipe(&mut scalar);
    wipe(&mut point);
    bytes
}

pub(super) fn clamped(scalar: &[u8; 32]) -> Words {
    let [low, second, third, high] = words_of(scalar);
    [low & !7, second, third, high & u64::MAX >> 1 | 1 << 62]
}

/// The product as `(x, z)`.
pub(super) fn projective(cpu: Cpu, scalar: &Words, u: Words) -> [Words; 2] {
    match Backend::choose(cpu) {
        Backend::Portable => ladder::<Radix51>(Portable, scalar, u),
        #[cfg(target_arch = "x86_64")]
        Backend::Adx(token) => ladder::<p25519::Radix64>(token, scalar, u),
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2(token) => super::four_lanes::ladder_avx2(token, scalar, u),
        #[cfg(target_arch = "x86_64")]
        Backend::Ifma(token) => super::eight_lanes::ladder_ifma(token, scalar, u),
        #[cfg(target_arch = "aarch64")]
        Backend::Armv8(token) => ladder::<p25519::Radix64>(token, scalar, u),
    }
}

/// For each of the scalar's low 255 bits, from the top, whether it differs from the one before:
/// whether the step doubles the second point. An even scalar needs no swap after the last step.
#[inline(always)]
pub(super) fn swaps(scalar: &Words) -> impl Iterator<Item = Mask> {
    let bit = |i: usize| if i < 255 { scalar[i / 64] >> (i % 64) } else { 0 };
    (0..255).rev().map(move |i| Mask::from_bit(bit(i) ^ bit(i + 1)))
}

/// The projective result `(x, z)`.
#[inline(never)]
fn ladder<F: Tight>(token: F::Token, scalar: &Words, u: Words) -> [Words; 2] {
    let small = |value| F::from_words(token, [value, 0, 0, 0]);
    let x1 = F::from_words(token, u);
    let (mut x2, mut z2, mut x3, mut z3) = (small(1), small(0), x1, small(1));
    let x1 = x1.loose();

    // The sum of the two points does not depend on their order, so a step only selects the one to
    // double. Neighbouring products are independent, so that the CPU can overlap them.
    for swap in swaps(scalar) {
        let (a, b, c, d) = (x2 + z2, x2 - z2, x3 + z3, x3 - z3);
        let (first, second) = (Loose::select(swap, &c, &a), Loose::select(swap, &d, &b));
        let (cb, da) = (c.mul(&b), d.mul(&a));
        let (sum, bb) = (da + cb, second.square());
        let (difference, aa) = (da - cb, first.square());
        let e = aa - bb;
        x3 = sum.square();
        let difference = difference.square().loose();
        let f = e.mul_small_add(A24, bb).loose();
        x2 = aa.loose().mul(&bb.loose());
        z2 = e.mul(&f);
        z3 = difference.mul(&x1);
    }
    [x2.to_words(), z2.to_words()]
}
