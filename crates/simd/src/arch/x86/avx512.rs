//! 512-bit lanes, with rotations, three-input logic and byte masks.

use core::arch::x86_64::*;

use super::{block, pair, quad};
use crate::{Avx512, InOut, Lanes, Level, Permute, Simd, U32Lanes, U64Lanes};

impl Simd for Avx512 {
    type U32 = U32x16;
    type U64 = U64x8;

    const REGISTERS: usize = 32;
    const CHAINS: usize = 4;
    const HAS_TERNARY: bool = true;

    #[inline(always)]
    fn level(self) -> Level {
        Level::Avx512(self)
    }

    #[inline(always)]
    fn xor_short(self, pad: &[u8], mut data: InOut<'_>) {
        let (pad, mask) = (&pad[..data.len()], (1 << (data.len() % 64)) - 1);
        // SAFETY: the token proves the instructions. They touch only the bytes that the mask names,
        // which lie in the slices.
        unsafe {
            let input = _mm512_maskz_loadu_epi8(mask, data.input().as_ptr().cast());
            let sum = _mm512_xor_si512(input, _mm512_maskz_loadu_epi8(mask, pad.as_ptr().cast()));
            _mm512_mask_storeu_epi8(data.output().as_mut_ptr().cast(), mask, sum);
        }
    }
}

/// The operations that take one instruction here, and several on narrower levels.
macro_rules! single_instructions {
    ($rotate:ident($splat:ident)) => {
        #[inline(always)]
        fn rotate_left(self, bits: u32) -> Self {
            Self(intrinsics!($rotate(self.0, $splat(bits as _))))
        }

        #[inline(always)]
        fn select(self, ones: Self, zeros: Self) -> Self {
            Self::ternary::<0xca>(self, ones, zeros)
        }

        #[inline(always)]
        fn xor3(self, b: Self, c: Self) -> Self {
            Self::ternary::<0x96>(self, b, c)
        }

        #[inline(always)]
        fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
            Self(intrinsics!(_mm512_ternarylogic_epi32::<TABLE>(a.0, b.0, c.0)))
        }
    };
}

vector! {
    U32x16(__m512i) = [u32; 16] for Avx512;
    splat: _mm512_set1_epi32,
    add: _mm512_add_epi32, sub: _mm512_sub_epi32,
    and: _mm512_and_si512, or: _mm512_or_si512, xor: _mm512_xor_si512,
    shl: _mm512_sll_epi32(_mm_cvtsi32_si128), shr: _mm512_srl_epi32(_mm_cvtsi32_si128),
    { single_instructions!(_mm512_rolv_epi32(_mm512_set1_epi32)); }
}

vector! {
    U64x8(__m512i) = [u64; 8] for Avx512;
    splat: _mm512_set1_epi64,
    add: _mm512_add_epi64, sub: _mm512_sub_epi64,
    and: _mm512_and_si512, or: _mm512_or_si512, xor: _mm512_xor_si512,
    shl: _mm512_sll_epi64(_mm_cvtsi32_si128), shr: _mm512_srl_epi64(_mm_cvtsi32_si128),
    mul32: mul32,
    { single_instructions!(_mm512_rolv_epi64(_mm512_set1_epi64)); }
}

mul32!(__m512i, zmm_reg, "avx512f");
opaque!(__m512i, zmm_reg, "avx512f");

/// The even quads of `a` and then of `b`, and their odd quads.
#[inline]
#[target_feature(enable = "avx512f")]
fn unzip_quads(a: __m512i, b: __m512i) -> (__m512i, __m512i) {
    (_mm512_shuffle_i32x4::<0b10_00_10_00>(a, b), _mm512_shuffle_i32x4::<0b11_01_11_01>(a, b))
}

impl U32Lanes for U32x16 {
    #[inline(always)]
    fn splat_quad(_: Avx512, words: &[u32; 4]) -> Self {
        Self(intrinsics!(_mm512_broadcast_i32x4(quad(*words))))
    }

    #[inline(always)]
    fn gather_quads(_: Avx512, [a, b, c, d]: [&[u8; 16]; 4]) -> Self {
        intrinsics! {
            let vector = _mm512_inserti32x4::<1>(_mm512_castsi128_si512(block(a)), block(b));
            Self(_mm512_inserti32x4::<3>(_mm512_inserti32x4::<2>(vector, block(c)), block(d)))
        }
    }

    quad_shuffles!(
        _mm512_shuffle_epi32,
        _mm512_unpacklo_epi32,
        _mm512_unpackhi_epi32,
        _mm512_unpacklo_epi64,
        _mm512_unpackhi_epi64
    );

    #[inline(always)]
    fn interleave_quads([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        intrinsics! {
            let ((ab02, ab13), (cd02, cd13)) = (unzip_quads(a.0, b.0), unzip_quads(c.0, d.0));
            let ((all0, all2), (all1, all3)) = (unzip_quads(ab02, cd02), unzip_quads(ab13, cd13));
            [Self(all0), Self(all1), Self(all2), Self(all3)]
        }
    }

    #[inline(always)]
    fn deinterleave_quads(vectors: [Self; 4]) -> [Self; 4] {
        // With four quads a vector, interleaving is a transposition.
        Self::interleave_quads(vectors)
    }
}

impl U64Lanes for U64x8 {
    #[inline(always)]
    fn load_halves(simd: Avx512, bytes: &[u8]) -> [Self; 2] {
        let (a, b) = (Self::load(simd, bytes).0, Self::load(simd, &bytes[64..]).0);
        intrinsics!([
            Self(_mm512_permutex2var_epi64(a, _mm512_setr_epi64(0, 2, 4, 6, 8, 10, 12, 14), b)),
            Self(_mm512_permutex2var_epi64(a, _mm512_setr_epi64(1, 3, 5, 7, 9, 11, 13, 15), b)),
        ])
    }

    #[inline(always)]
    fn splat_pair(_: Avx512, words: &[u64; 2]) -> Self {
        Self(intrinsics!(_mm512_broadcast_i32x4(pair(words))))
    }

    #[inline(always)]
    fn shuffle_bytes(self, pattern: Self) -> Self {
        Self(intrinsics!(_mm512_shuffle_epi8(self.0, pattern.0)))
    }

    #[inline(always)]
    fn interleave_bytes(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        intrinsics!([Self(_mm512_unpacklo_epi8(a, b)), Self(_mm512_unpackhi_epi8(a, b))])
    }

    #[inline(always)]
    fn sum(self) -> u64 {
        intrinsics!(_mm512_reduce_add_epi64(self.0)) as u64
    }
}

impl Permute<8> for U64x8 {
    #[inline(always)]
    fn order(simd: Avx512, [a, b, c, d, e, f, g, h]: [u32; 8]) -> Self {
        let lanes =
            [a as u64, b as u64, c as u64, d as u64, e as u64, f as u64, g as u64, h as u64];
        Self::from_words(simd, &lanes)
    }

    #[inline(always)]
    fn permute(self, order: Self) -> Self {
        Self(intrinsics!(_mm512_permutexvar_epi64(order.0, self.0)))
    }

    #[inline(always)]
    fn swap_pairs(self) -> Self {
        Self(intrinsics!(_mm512_shuffle_epi32::<0b01_00_11_10>(self.0)))
    }

    #[inline(always)]
    fn to_words(self) -> [u64; 8] {
        // SAFETY: the sizes agree, and all bits are valid for both types.
        unsafe { core::mem::transmute(self.0) }
    }
}
