//! The group law, one point at a time.
//!
//! The formulas are those of Hisil, Wong, Carter and Dawson, *Twisted Edwards curves revisited*.
//! They are complete, and take constant time.

#[cfg(target_arch = "x86_64")]
mod four_lanes;
#[cfg(target_arch = "x86_64")]
mod radix;
mod words;

use widelane_simd::ct::Mask;
use widelane_simd::{Cpu, Portable};

use super::Point;
use crate::p25519::{Radix51, Words};
use words::OnWords;

/// `(y + x) / 2`, `(y - x) / 2` and `d x y`: a point ready to be added, at its smallest.
pub(super) type Affine = [Words; 3];

/// A back end.
pub(super) trait Curve: Copy {
    /// A point that is being worked on.
    type Sum: Copy;
    /// A point ready to be added.
    type Addend: Copy;

    fn import(self, point: &Point) -> Self::Sum;

    fn export(self, sum: &Self::Sum) -> Point;

    fn prepare(self, sum: &Self::Sum, addend: &mut Self::Addend);

    /// The identity.
    fn nothing(self) -> Self::Addend;

    /// One addition on its own.
    fn sum_of(self, a: &Point, b: &Point) -> Point {
        let mut sum = self.import(a);
        self.add(&mut sum, &addend_of(self, b), false);
        self.export(&sum)
    }

    /// Doubles `times` times.
    fn double(self, sum: &mut Self::Sum, times: usize);

    /// Adds or subtracts. `is_negated` is public.
    fn add(self, sum: &mut Self::Sum, addend: &Self::Addend, is_negated: bool);

    fn add_affine(self, sum: &mut Self::Sum, addend: &Affine, is_negated: bool);

    /// Adds a secret `digit` from -8 to 8 times a point, given its multiples from 1 to 8.
    fn add_multiple(self, sum: &mut Self::Sum, multiples: &[Self::Addend; 8], digit: i8);
}

/// A digit's magnitude, and whether it is negative.
#[inline(always)]
fn magnitude_and_sign(digit: i8) -> (u64, Mask) {
    let sign = Mask::from_sign(digit.into());
    ((digit as u64 ^ sign.bits()).wrapping_sub(sign.bits()), sign)
}

#[derive(Clone, Copy)]
pub(super) enum Backend {
    Portable(OnWords<Radix51>),
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    Assembly(OnWords<crate::p25519::Radix64>),
    #[cfg(target_arch = "x86_64")]
    Avx2(widelane_simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    Ifma(widelane_simd::Ifma256),
}

impl Backend {
    pub(super) fn choose(cpu: Cpu) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(ifma) = cpu.ifma256() {
            return Self::Ifma(ifma);
        } else if let Some(avx2) = cpu.avx2() {
            return Self::Avx2(avx2);
        }
        Self::on_words(cpu)
    }

    /// The best for a single step, which would not repay the move into lanes.
    fn on_words(_cpu: Cpu) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(token) = _cpu.adx() {
            return Self::Assembly(OnWords(token));
        }
        #[cfg(target_arch = "aarch64")]
        if let Some(token) = _cpu.neon() {
            return Self::Assembly(OnWords(token));
        }
        Self::Portable(OnWords(Portable))
    }
}

/// Calls a generic function with a back end's [`Curve`] as its first argument. The caller
/// imports [`Backend`].
macro_rules! on_curve {
    ($backend:expr, $($function:ident)::+ ($($argument:expr),*)) => {
        match $backend {
            Backend::Portable(curve) => $($function)::+(curve $(, $argument)*),
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            Backend::Assembly(curve) => $($function)::+(curve $(, $argument)*),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(curve) => $($function)::+(curve $(, $argument)*),
            #[cfg(target_arch = "x86_64")]
            Backend::Ifma(curve) => $($function)::+(curve $(, $argument)*),
        }
    };
}
pub(super) use on_curve;

/// The name of the back end for verification and for products with any point.
pub fn backend(cpu: Cpu) -> &'static str {
    match Backend::choose(cpu) {
        Backend::Portable(_) => "portable",
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        Backend::Assembly(_) => {
            if cfg!(target_arch = "x86_64") {
                "adx"
            } else {
                "armv8"
            }
        }
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2(_) => "avx2",
        #[cfg(target_arch = "x86_64")]
        Backend::Ifma(_) => "ifma",
    }
}

/// The addend for `point`.
pub(super) fn addend_of<C: Curve>(curve: C, point: &Point) -> C::Addend {
    let mut addend = curve.nothing();
    curve.prepare(&curve.import(point), &mut addend);
    addend
}

impl Point {
    /// The sum.
    pub fn add(&self, cpu: Cpu, other: &Self) -> Self {
        on_curve!(Backend::on_words(cpu), Curve::sum_of(self, other))
    }

    /// The point times `2^times`.
    pub fn double(&self, cpu: Cpu, times: usize) -> Self {
        fn doubled<C: Curve>(curve: C, point: &Point, times: usize) -> Point {
            let mut sum = curve.import(point);
            curve.double(&mut sum, times);
            curve.export(&sum)
        }
        on_curve!(Backend::on_words(cpu), doubled(self, times))
    }
}
