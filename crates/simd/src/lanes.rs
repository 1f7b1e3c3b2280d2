//! What every level's vectors can do.
//!
//! A vector can be made only from a token, so holding one proves that its instructions exist.
//! Shift and rotation counts are public constants, which inlining folds into the instruction.

use core::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use crate::{Across, InOut, Level, Mul32, Regroup, Signed, Window};

/// The size of the widest vector of any level, for buffers that must fit them all.
pub const MAX_BYTES: usize = 64;

/// A token for one level, and the level's vector types.
pub trait Simd: Copy {
    /// 32-bit lanes.
    type U32: U32Lanes<Simd = Self> + Across + Signed + Regroup;
    /// 64-bit lanes.
    type U64: U64Lanes<Simd = Self> + Window;

    /// How many vectors fit in registers at once.
    const REGISTERS: usize;
    /// How many independent chains of simple operations to run side by side.
    const CHAINS: usize;
    /// Whether [`Lanes::ternary`] is one instruction.
    const HAS_TERNARY: bool = false;

    /// This token as a level, to call another kernel.
    fn level(self) -> Level;

    /// XORs the start of `pad` into `data`. Panics if `pad` is shorter.
    #[inline(always)]
    fn xor_bytes(self, mut pad: &[u8], mut data: InOut<'_>) {
        while data.len() >= Self::U32::BYTES {
            let mut piece = data.take(Self::U32::BYTES);
            (Self::U32::load(self, piece.input()) ^ Self::U32::load(self, pad))
                .store(piece.output());
            pad = &pad[Self::U32::BYTES..];
        }
        self.xor_short(pad, data);
    }

    /// The same for less than a vector, which a level with masks does in one step.
    #[inline(always)]
    fn xor_short(self, mut pad: &[u8], mut data: InOut<'_>) {
        crate::unroll!(size in [16 8 4 2 1] {
            if size < Self::U32::BYTES && data.len() >= size {
                let (mut piece, mut a, mut b) = (data.take(size), [0; 16], [0; 16]);
                a[..size].copy_from_slice(piece.input());
                b[..size].copy_from_slice(pad.split_off(..size).expect("the pad is long enough"));
                let sum = u128::from_le_bytes(a) ^ u128::from_le_bytes(b);
                piece.output().copy_from_slice(&sum.to_le_bytes()[..size]);
            }
        });
    }
}

/// A vector of unsigned words. Arithmetic wraps, and lanes lie in memory in little-endian order.
pub trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The token that makes these vectors.
    type Simd: Simd;
    /// One lane.
    type Word: Copy;

    /// The number of lanes.
    const LANES: usize;
    /// The vector's size.
    const BYTES: usize = Self::LANES * size_of::<Self::Word>();

    /// `word` in every lane.
    fn splat(simd: Self::Simd, word: Self::Word) -> Self;

    /// The first `LANES` words. Panics if there are fewer.
    fn from_words(simd: Self::Simd, words: &[Self::Word]) -> Self;

    /// The first `BYTES` bytes, at any alignment. Panics if there are fewer.
    fn load(simd: Self::Simd, bytes: &[u8]) -> Self;

    /// Overwrites the first `BYTES` bytes. Panics if there are fewer.
    fn store(self, bytes: &mut [u8]);

    /// Rotates each lane, by at least one bit and less than its width.
    #[inline(always)]
    fn rotate_left(self, bits: u32) -> Self {
        self << bits | self >> (8 * size_of::<Self::Word>() as u32 - bits)
    }

    /// The XOR of three vectors.
    #[inline(always)]
    fn xor3(self, b: Self, c: Self) -> Self {
        self ^ b ^ c
    }

    /// The bits of `ones` where `self` has ones, and of `zeros` elsewhere.
    #[inline(always)]
    fn select(self, ones: Self, zeros: Self) -> Self {
        zeros ^ (self & (ones ^ zeros))
    }

    /// Each bit of the result is bit `4a + 2b + c` of `TABLE`.
    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        let (a, b, c) = ([!a, a], [!b, b], [!c, c]);
        let mut result = a[0] & a[1];
        crate::unroll!(i in [0 1 2 3 4 5 6 7] {
            if TABLE >> i & 1 == 1 {
                result = result | a[i / 4] & b[i / 2 % 2] & c[i % 2];
            }
        });
        result
    }
}

/// 32-bit lanes, in *quads* of four: the 128-bit groups within which shuffles are cheap.
pub trait U32Lanes: Lanes<Word = u32> {
    /// The number of quads: 1, 2 or 4.
    const QUADS: usize = Self::LANES / 4;

    /// `words` in every quad.
    fn splat_quad(simd: Self::Simd, words: &[u32; 4]) -> Self;

    /// A block in each quad. Those beyond `QUADS` are ignored.
    #[inline(always)]
    fn gather_quads(simd: Self::Simd, blocks: [&[u8; 16]; 4]) -> Self {
        const { assert!(Self::QUADS == 1) };
        Self::load(simd, blocks[0])
    }

    /// Overwrites `block` with one quad, whose index is a constant.
    #[inline(always)]
    fn store_quad(self, index: usize, block: &mut [u8; 16]) {
        let mut blocks = [[0; 16]; 4];
        self.store(blocks.as_flattened_mut());
        *block = blocks[index];
    }

    /// Lane `i` of each quad takes the word of lane `(i + by) % 4`.
    fn rotate_quads(self, by: usize) -> Self;

    /// Transposes each 4 by 4 matrix whose rows are the same quad of the four vectors.
    fn transpose(rows: [Self; 4]) -> [Self; 4];

    /// Reorders quads: the first of each vector, then the second of each, and so on.
    #[inline(always)]
    fn interleave_quads(vectors: [Self; 4]) -> [Self; 4] {
        const { assert!(Self::QUADS == 1) };
        vectors
    }

    /// Undoes [`interleave_quads`](Self::interleave_quads).
    #[inline(always)]
    fn deinterleave_quads(vectors: [Self; 4]) -> [Self; 4] {
        const { assert!(Self::QUADS == 1) };
        vectors
    }
}

/// 64-bit lanes, which hold the limbs of big numbers.
pub trait U64Lanes: Lanes<Word = u64> + Mul32 {
    /// Reads `LANES` 128-bit numbers, as their low halves and their high halves.
    fn load_halves(simd: Self::Simd, bytes: &[u8]) -> [Self; 2];

    /// `words` in every quad. A vector of one lane takes the first.
    fn splat_pair(simd: Self::Simd, words: &[u64; 2]) -> Self;

    /// Each byte takes the byte of its quad, or of its only lane, that `pattern` names there.
    /// With one lane that is a lookup in memory, so there the pattern must be public.
    fn shuffle_bytes(self, pattern: Self) -> Self;

    /// Alternates the bytes of two vectors within each quad, or within the only lane: those of its
    /// low half, and those of its high half.
    fn interleave_bytes(self, other: Self) -> [Self; 2];

    /// The wrapping sum of the lanes.
    fn sum(self) -> u64;
}

/// Exactly `N` 64-bit lanes, for formulas that are regrouped to do `N` things at a time.
pub trait Permute<const N: usize>: U64Lanes {
    /// The argument of [`permute`](Self::permute) that gives lane `i` the word of `lanes[i]`.
    fn order(simd: Self::Simd, lanes: [u32; N]) -> Self;

    /// Rearranges the lanes. The order may be secret.
    fn permute(self, order: Self) -> Self;

    /// Lanes 1, 0, 3, 2 and so on.
    fn swap_pairs(self) -> Self;

    /// The lanes.
    fn to_words(self) -> [u64; N];
}
