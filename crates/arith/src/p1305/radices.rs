//! The limbs for each kind of vector multiplier.

use widelane_simd::{Limb, Mul32, Mul52};

use super::lanes::Radix;

/// Five limbs, for 32-bit multipliers.
#[derive(Clone, Copy)]
pub(super) struct Radix26;

impl<L: Mul32> Radix<L, 5> for Radix26 {
    const BITS: u32 = 26;
    type Product = [L; 5];

    #[inline(always)]
    fn fold(limb: L) -> L {
        times_five(limb)
    }

    #[inline(always)]
    fn product(addend: [L; 5]) -> [L; 5] {
        addend
    }

    #[inline(always)]
    fn accumulate(self, product: &mut [L; 5], k: usize, a: L, b: L) {
        product[k] = (product[k] + a.mul32(b)).opaque();
    }

    /// Along two interleaved chains.
    #[inline(always)]
    fn carry(mut h: [L; 5]) -> [L; 5] {
        for from in [0, 3, 1, 4, 2, 0, 3] {
            let (to, excess) = ((from + 1) % 5, h[from] >> 26);
            h[from] = h[from].low_bits(26);
            h[to] = h[to] + if to == 0 { times_five(excess) } else { excess };
        }
        h
    }
}

/// Limbs of 44, 44 and 42 bits, for the 52-bit multiplier that `M` proves.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "only x86 has IFMA"))]
pub(super) struct Radix44<M>(pub(super) M);

impl<L: Limb, M: Mul52<L>> Radix<L, 3> for Radix44<M> {
    const BITS: u32 = 44;
    /// The low and the high halves of each column, which are 52 bits apart.
    type Product = [[L; 3]; 2];

    /// 2^132 = 20.
    #[inline(always)]
    fn fold(limb: L) -> L {
        times_five(limb) << 2
    }

    #[inline(always)]
    fn product(addend: [L; 3]) -> Self::Product {
        [addend, [addend[0].constant(0); 3]]
    }

    #[inline(always)]
    fn accumulate(self, [low, high]: &mut Self::Product, k: usize, a: L, b: L) {
        (low[k], high[k]) = (self.0.add_low(low[k], a, b), self.0.add_high(high[k], a, b));
    }

    #[inline(always)]
    fn carry([low, high]: Self::Product) -> [L; 3] {
        let h1 = low[1] + (high[0] << 8);
        let h2 = low[2] + (high[1] << 8) + (h1 >> 44);
        let h0 = low[0] + times_five((h2 >> 42) + (high[2] << 10));
        [h0.low_bits(44), h1.low_bits(44) + (h0 >> 44), h2.low_bits(42)]
    }
}

#[inline(always)]
fn times_five<L: Limb>(limb: L) -> L {
    limb + (limb << 2).opaque()
}
