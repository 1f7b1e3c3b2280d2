//! AES, carry-less and 52-bit instructions at each width.

use core::arch::x86_64::*;

use super::tokens::*;
use super::{avx2::U64x4, avx512::U64x8, ssse3::U64x2};
use crate::{AesRounds, CarryLess, Mul52};

/// Implements a trait whose methods are one instruction each.
macro_rules! instructions {
    (
        $trait:path, $token:ident, $vector:ident:
        $($method:ident($($arg:ident),+) = $intrinsic:expr),+
    ) => {
        impl $trait for $token {$(
            #[inline(always)]
            fn $method(self, $($arg: $vector),+) -> $vector {
                $vector(intrinsics!($intrinsic($($arg.0),+)))
            }
        )+}
    };
}

instructions!(AesRounds, Aes, U64x2:
    round(state, key) = _mm_aesenc_si128,
    last_round(state, key) = _mm_aesenclast_si128);
instructions!(AesRounds, Vaes256, U64x4:
    round(state, key) = _mm256_aesenc_epi128,
    last_round(state, key) = _mm256_aesenclast_epi128);
instructions!(AesRounds, Vaes512, U64x8:
    round(state, key) = _mm512_aesenc_epi128,
    last_round(state, key) = _mm512_aesenclast_epi128);

instructions!(CarryLess, Clmul, U64x2:
    mul_even(a, b) = _mm_clmulepi64_si128::<0>,
    mul_odd(a, b) = _mm_clmulepi64_si128::<0x11>);
instructions!(CarryLess, Vpclmul256, U64x4:
    mul_even(a, b) = _mm256_clmulepi64_epi128::<0>,
    mul_odd(a, b) = _mm256_clmulepi64_epi128::<0x11>);
instructions!(CarryLess, Vpclmul512, U64x8:
    mul_even(a, b) = _mm512_clmulepi64_epi128::<0>,
    mul_odd(a, b) = _mm512_clmulepi64_epi128::<0x11>);

instructions!(Mul52<U64x4>, Ifma256, U64x4:
    add_low(sum, a, b) = _mm256_madd52lo_epu64,
    add_high(sum, a, b) = _mm256_madd52hi_epu64);
instructions!(Mul52<U64x8>, Ifma512, U64x8:
    add_low(sum, a, b) = _mm512_madd52lo_epu64,
    add_high(sum, a, b) = _mm512_madd52hi_epu64);
