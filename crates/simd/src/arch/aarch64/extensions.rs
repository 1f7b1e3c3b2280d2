//! The Armv8 cryptographic instructions.

use core::arch::aarch64::*;

use super::neon::U64x2;
use crate::{Aes, AesRounds, CarryLess, Clmul};

/// Arm adds the key before a round, not after. We add zero there, and the compiler moves the
/// previous round's key into its place.
#[inline]
#[target_feature(enable = "aes")]
fn keyless_round(state: uint64x2_t, is_last: bool) -> uint64x2_t {
    let state = vaeseq_u8(vreinterpretq_u8_u64(state), vdupq_n_u8(0));
    vreinterpretq_u64_u8(if is_last { state } else { vaesmcq_u8(state) })
}

impl AesRounds for Aes {
    #[inline(always)]
    fn round(self, state: U64x2, key: U64x2) -> U64x2 {
        U64x2(intrinsics!(keyless_round(state.0, false))) ^ key
    }

    #[inline(always)]
    fn last_round(self, state: U64x2, key: U64x2) -> U64x2 {
        U64x2(intrinsics!(keyless_round(state.0, true))) ^ key
    }
}

#[inline]
#[target_feature(enable = "aes")]
fn product<const LANE: i32>(a: uint64x2_t, b: uint64x2_t) -> uint64x2_t {
    vreinterpretq_u64_p128(vmull_p64(vgetq_lane_u64::<LANE>(a), vgetq_lane_u64::<LANE>(b)))
}

impl CarryLess for Clmul {
    #[inline(always)]
    fn mul_even(self, a: U64x2, b: U64x2) -> U64x2 {
        U64x2(intrinsics!(product::<0>(a.0, b.0)))
    }

    #[inline(always)]
    fn mul_odd(self, a: U64x2, b: U64x2) -> U64x2 {
        U64x2(intrinsics!(product::<1>(a.0, b.0)))
    }
}
