//! The bound-tracking lane, after Schwabe, *High-Speed Cryptography and Cryptanalysis*, 5.5.1.

use core::ops::{Add, Shl, Shr, Sub};

use crate::{Limb, Mul32, Mul64};

/// Every value that a `BITS`-bit limb can hold at one point of a computation, as an interval.
///
/// An operation panics if any values of its operands could overflow it. Constant-time code takes
/// one path, so a single run on `Bound` is a proof for all inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound<const BITS: u32 = 64> {
    min: u128,
    max: u128,
}

impl Bound {
    /// Any value from zero to `max`.
    pub fn at_most(max: u64) -> Self {
        Self { min: 0, max: max.into() }
    }

    /// The largest value.
    pub fn max(self) -> u64 {
        self.max as u64
    }
}

impl<const BITS: u32> Bound<BITS> {
    #[track_caller]
    fn checked(operation: &str, min: Option<u128>, max: Option<u128>) -> Self {
        match (min, max) {
            (Some(min), Some(max)) if max <= u128::MAX >> (128 - BITS) => Self { min, max },
            _ => panic!("{operation} can overflow {BITS} bits"),
        }
    }

    fn remainder(self, bits: u32) -> Bound {
        let mask = (1 << bits) - 1;
        if self.min >> bits == self.max >> bits {
            Bound { min: self.min & mask, max: self.max & mask }
        } else {
            Bound { min: 0, max: mask }
        }
    }
}

impl<const BITS: u32> Add for Bound<BITS> {
    type Output = Self;

    #[track_caller]
    fn add(self, other: Self) -> Self {
        Self::checked("a sum", self.min.checked_add(other.min), self.max.checked_add(other.max))
    }
}

impl<const BITS: u32> Sub for Bound<BITS> {
    type Output = Self;

    #[track_caller]
    fn sub(self, other: Self) -> Self {
        Self::checked(
            "a difference",
            self.min.checked_sub(other.max),
            self.max.checked_sub(other.min),
        )
    }
}

impl<const BITS: u32> Shl<u32> for Bound<BITS> {
    type Output = Self;

    #[track_caller]
    fn shl(self, bits: u32) -> Self {
        Self::checked("a shift", self.min.checked_mul(1 << bits), self.max.checked_mul(1 << bits))
    }
}

impl<const BITS: u32> Shr<u32> for Bound<BITS> {
    type Output = Self;

    fn shr(self, bits: u32) -> Self {
        Self { min: self.min >> bits, max: self.max >> bits }
    }
}

impl Limb for Bound {
    fn constant(self, value: u64) -> Self {
        Self { min: value.into(), max: value.into() }
    }

    fn low_bits(self, bits: u32) -> Self {
        self.remainder(bits)
    }

    #[track_caller]
    fn fit(self, bits: u32) -> Self {
        assert!(self.max >> bits == 0, "a factor can overflow {bits} bits");
        self
    }
}

impl Mul32 for Bound {
    #[track_caller]
    fn mul32(self, other: Self) -> Self {
        Self::narrow(self.fit(32).mul64(other.fit(32)))
    }
}

impl Mul64 for Bound {
    type Wide = Bound<128>;

    fn mul64(self, other: Self) -> Bound<128> {
        Bound { min: self.min * other.min, max: self.max * other.max }
    }

    fn widen(self) -> Bound<128> {
        Bound { min: self.min, max: self.max }
    }

    #[track_caller]
    fn narrow(wide: Bound<128>) -> Self {
        Self::checked("a narrowing", Some(wide.min), Some(wide.max))
    }

    fn wide_low_bits(wide: Bound<128>, bits: u32) -> Self {
        wide.remainder(bits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bits(count: u32) -> Bound {
        Bound::at_most(u64::MAX >> (64 - count))
    }

    #[test]
    fn bounds_are_tight() {
        assert_eq!((bits(63) + bits(63)).max(), u64::MAX - 1);
        assert_eq!(bits(32).mul32(bits(32)).max(), 0xffff_fffe_0000_0001);
        assert_eq!((bits(8).constant(255) - bits(8)).max(), 255);
        assert_eq!((bits(40) >> 26, bits(40).low_bits(26)), (bits(14), bits(26)));
        assert_eq!(Bound::at_most(256).low_bits(8), bits(8));
        assert_eq!(Bound::at_most(5).low_bits(8).max(), 5);
    }

    macro_rules! overflows {
        ($($name:ident: $operation:expr;)*) => {$(
            #[test]
            #[should_panic = "can overflow"]
            fn $name() {
                let _ = $operation;
            }
        )*};
    }

    overflows! {
        sum_overflows: bits(64) + bits(1);
        difference_overflows: bits(8).constant(254) - bits(8);
        shift_overflows: bits(60) << 5;
        factor_overflows: bits(33).mul32(bits(1));
        wide_sum_overflows: bits(64).mul64(bits(64)) + bits(64).mul64(bits(2));
        narrowing_overflows: Bound::narrow(bits(64).mul64(bits(2)));
    }
}
