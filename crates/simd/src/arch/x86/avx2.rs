//! 256-bit lanes.

use core::arch::x86_64::*;

use super::{block, pair, quad};
use crate::arch::byte_rotation;
use crate::{Aligned, Avx2, Lanes, Level, Permute, Simd, U32Lanes, U64Lanes};

impl Simd for Avx2 {
    type U32 = U32x8;
    type U64 = U64x4;

    const REGISTERS: usize = 16;
    const CHAINS: usize = 4;

    #[inline(always)]
    fn level(self) -> Level {
        Level::Avx2(self)
    }
}

vector! {
    U32x8(__m256i) = [u32; 8] for Avx2;
    splat: _mm256_set1_epi32,
    add: _mm256_add_epi32, sub: _mm256_sub_epi32,
    and: _mm256_and_si256, or: _mm256_or_si256, xor: _mm256_xor_si256,
    shl: _mm256_sll_epi32(_mm_cvtsi32_si128), shr: _mm256_srl_epi32(_mm_cvtsi32_si128),
    {
        #[inline(always)]
        fn rotate_left(self, bits: u32) -> Self {
            if !bits.is_multiple_of(8) {
                return self << bits | self >> (32 - bits);
            }
            Self(intrinsics!(rotate_bytes(self.0, bits / 8)))
        }
    }
}

vector! {
    U64x4(__m256i) = [u64; 4] for Avx2;
    splat: _mm256_set1_epi64x,
    add: _mm256_add_epi64, sub: _mm256_sub_epi64,
    and: _mm256_and_si256, or: _mm256_or_si256, xor: _mm256_xor_si256,
    shl: _mm256_sll_epi64(_mm_cvtsi32_si128), shr: _mm256_srl_epi64(_mm_cvtsi32_si128),
    mul32: mul32,
    {}
}

mul32!(__m256i, ymm_reg, "avx2");
opaque!(__m256i, ymm_reg, "avx2");

#[inline]
#[target_feature(enable = "avx2")]
fn broadcast(words: [u32; 4]) -> __m256i {
    _mm256_broadcastsi128_si256(quad(words))
}

/// Rotates words by whole bytes. The pattern stays in memory: the ciphers have no register to spare
/// for it, and a compiler that sees it makes two shuffles of one.
#[inline]
#[target_feature(enable = "avx2")]
fn rotate_bytes(words: __m256i, bytes: u32) -> __m256i {
    const PATTERNS: &Aligned<[[[u32; 4]; 2]; 3]> =
        &Aligned([[byte_rotation(1); 2], [byte_rotation(2); 2], [byte_rotation(3); 2]]);
    let rotated;
    // SAFETY: the instruction is enabled, and reads one pattern.
    unsafe {
        core::arch::asm!(
            "vpshufb {}, {}, [{}]",
            lateout(ymm_reg) rotated, in(ymm_reg) words, in(reg) &PATTERNS.0[bytes as usize - 1],
            options(pure, readonly, nostack, preserves_flags),
        );
    }
    rotated
}

/// The low quads of `a` and `b`, and their high quads.
#[inline]
#[target_feature(enable = "avx2")]
fn pair_quads(a: __m256i, b: __m256i) -> (__m256i, __m256i) {
    (_mm256_permute2x128_si256::<0x20>(a, b), _mm256_permute2x128_si256::<0x31>(a, b))
}

impl U32Lanes for U32x8 {
    #[inline(always)]
    fn splat_quad(_: Avx2, words: &[u32; 4]) -> Self {
        Self(intrinsics!(broadcast(*words)))
    }

    #[inline(always)]
    fn gather_quads(_: Avx2, [a, b, ..]: [&[u8; 16]; 4]) -> Self {
        Self(intrinsics!(_mm256_set_m128i(block(b), block(a))))
    }

    quad_shuffles!(
        _mm256_shuffle_epi32,
        _mm256_unpacklo_epi32,
        _mm256_unpackhi_epi32,
        _mm256_unpacklo_epi64,
        _mm256_unpackhi_epi64
    );

    #[inline(always)]
    fn interleave_quads([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let ((ab0, ab1), (cd0, cd1)) = intrinsics!((pair_quads(a.0, b.0), pair_quads(c.0, d.0)));
        [Self(ab0), Self(cd0), Self(ab1), Self(cd1)]
    }

    #[inline(always)]
    fn deinterleave_quads([ab0, cd0, ab1, cd1]: [Self; 4]) -> [Self; 4] {
        let ((a, b), (c, d)) = intrinsics!((pair_quads(ab0.0, ab1.0), pair_quads(cd0.0, cd1.0)));
        [Self(a), Self(b), Self(c), Self(d)]
    }
}

impl U64Lanes for U64x4 {
    #[inline(always)]
    fn load_halves(simd: Avx2, bytes: &[u8]) -> [Self; 2] {
        intrinsics! {
            let (even, odd) = pair_quads(Self::load(simd, bytes).0, Self::load(simd, &bytes[32..]).0);
            [Self(_mm256_unpacklo_epi64(even, odd)), Self(_mm256_unpackhi_epi64(even, odd))]
        }
    }

    #[inline(always)]
    fn splat_pair(_: Avx2, words: &[u64; 2]) -> Self {
        Self(intrinsics!(_mm256_broadcastsi128_si256(pair(words))))
    }

    #[inline(always)]
    fn shuffle_bytes(self, pattern: Self) -> Self {
        Self(intrinsics!(_mm256_shuffle_epi8(self.0, pattern.0)))
    }

    #[inline(always)]
    fn interleave_bytes(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        intrinsics!([Self(_mm256_unpacklo_epi8(a, b)), Self(_mm256_unpackhi_epi8(a, b))])
    }

    #[inline(always)]
    fn sum(self) -> u64 {
        intrinsics! {
            let high = _mm256_extracti128_si256::<1>(self.0);
            let pair = _mm_add_epi64(_mm256_castsi256_si128(self.0), high);
            _mm_cvtsi128_si64(_mm_add_epi64(pair, _mm_unpackhi_epi64(pair, pair))) as u64
        }
    }
}

impl Permute<4> for U64x4 {
    #[inline(always)]
    fn order(simd: Avx2, [a, b, c, d]: [u32; 4]) -> Self {
        let halves = [2 * a, 2 * a + 1, 2 * b, 2 * b + 1, 2 * c, 2 * c + 1, 2 * d, 2 * d + 1];
        Self(U32x8::from_words(simd, &halves).0)
    }

    #[inline(always)]
    fn permute(self, order: Self) -> Self {
        Self(intrinsics!(_mm256_permutevar8x32_epi32(self.0, order.0)))
    }

    #[inline(always)]
    fn swap_pairs(self) -> Self {
        Self(intrinsics!(_mm256_shuffle_epi32::<0b01_00_11_10>(self.0)))
    }

    #[inline(always)]
    fn to_words(self) -> [u64; 4] {
        // SAFETY: the sizes agree, and all bits are valid for both types.
        unsafe { core::mem::transmute(self.0) }
    }
}
