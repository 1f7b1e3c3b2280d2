//! Poly1305 on whole blocks, for the public type and for the AEADs.

use widelane_arith::p1305::{Block, Point, Sum};
use widelane_simd::ct::{Mask, wipe};
use widelane_simd::{Level, Simd, kernel};

use crate::{Error, stream::rounds::Sideline};

#[derive(Default)]
pub(crate) struct Hasher {
    point: Point,
    sum: Sum,
    pad: u128,
}

impl Hasher {
    #[inline(always)]
    pub(crate) fn new(key: &[u8; 32]) -> Self {
        let halves = key.as_chunks().0;
        Self {
            point: Point::clamp(&halves[0]),
            sum: Sum::default(),
            pad: u128::from_le_bytes(halves[1]),
        }
    }

    /// Absorbs the whole blocks of `bytes`, and returns the rest.
    #[inline(always)]
    pub(crate) fn absorb<'a, S: Simd>(&mut self, simd: S, bytes: &'a [u8]) -> &'a [u8] {
        let (blocks, rest) = bytes.as_chunks();
        if Sum::lanes_pay::<S>(blocks.len()) {
            absorb_blocks(simd.level(), self, blocks);
        } else {
            let mut sum = self.sum;
            for block in blocks {
                sum = sum.absorb(simd.level(), &self.point, block);
            }
            self.sum = sum;
        }
        rest
    }

    /// Absorbs `bytes`, filled up to a whole block with zeros.
    #[inline(always)]
    pub(crate) fn absorb_zero_padded<S: Simd>(&mut self, simd: S, bytes: &[u8]) {
        let rest = self.absorb(simd, bytes);
        if !rest.is_empty() {
            self.sum = self.sum.absorb(simd.level(), &self.point, &short_block(rest, 0));
        }
    }

    /// The tag of all that was absorbed, followed by `rest`, which is less than a block.
    #[inline(always)]
    pub(crate) fn finish(&self, level: Level, rest: &[u8]) -> u128 {
        let sum = match rest {
            [] => self.sum,
            _ => self.sum.absorb_unpadded(level, &self.point, &short_block(rest, 1)),
        };
        sum.reduce().wrapping_add(self.pad)
    }

    /// Lends the hasher to a cipher's rounds, to absorb `blocks` between them.
    #[inline(always)]
    pub(crate) fn beside<'a>(&'a mut self, blocks: &'a [Block]) -> Beside<'a> {
        Beside { point: &self.point, sum: self.sum, home: &mut self.sum, blocks }
    }
}

impl Drop for Hasher {
    #[inline(always)]
    fn drop(&mut self) {
        wipe(core::slice::from_mut(&mut self.point));
        wipe(core::slice::from_mut(&mut self.sum));
        wipe(core::slice::from_mut(&mut self.pad));
    }
}

/// Hashing as a cipher's sideline. The sum is a copy, so that it can stay in registers.
pub(crate) struct Beside<'a> {
    point: &'a Point,
    sum: Sum,
    home: &'a mut Sum,
    blocks: &'a [Block],
}

impl Beside<'_> {
    /// Absorbs the blocks that the rounds left over.
    #[inline(always)]
    pub(crate) fn finish(mut self, level: Level) {
        while self.steps_left() > 0 {
            self.step(level);
        }
        self.stop();
    }

    /// Hands the sum back, and returns the number of blocks left over.
    #[inline(always)]
    pub(crate) fn stop(self) -> usize {
        *self.home = self.sum;
        self.blocks.len()
    }
}

impl Sideline for Beside<'_> {
    #[inline(always)]
    fn steps_left(&self) -> usize {
        self.blocks.len()
    }

    #[inline(always)]
    fn step(&mut self, level: Level) {
        self.sum = self.sum.absorb(level, self.point, &self.blocks[0]);
        self.blocks = &self.blocks[1..];
    }
}

/// Fewer than 16 bytes, then `marker`, then zeros.
#[inline(always)]
fn short_block(mut bytes: &[u8], marker: u8) -> Block {
    // Built in registers: a block that was stored in pieces is slow to load.
    let mut block = u128::from(marker);
    for size in [1, 2, 4, 8] {
        if bytes.len() & size != 0 {
            let (front, back) = bytes.split_at(bytes.len() - size);
            let mut word = [0; 8];
            word[..size].copy_from_slice(back);
            (block, bytes) = (block << (8 * size) | u128::from(u64::from_le_bytes(word)), front);
        }
    }
    block.to_le_bytes()
}

#[inline(always)]
fn absorb_lanes<S: Simd>(simd: S, hasher: &mut Hasher, blocks: &[Block]) {
    hasher.sum = hasher.sum.absorb_all(simd, &hasher.point, blocks);
}

kernel! { pub(super) fn absorb_blocks(hasher: &mut Hasher, blocks: &[Block]) = absorb_lanes }

/// Compares a tag with the right one, in constant time.
#[inline(always)]
pub(crate) fn check_tag(right: u128, given: &[u8; 16]) -> Result<(), Error> {
    let difference = right ^ u128::from_le_bytes(*given);
    let equal = Mask::is_zero(difference as u64 | (difference >> 64) as u64);
    // Whether a message is accepted is public.
    if equal.reveal() { Ok(()) } else { Err(Error::InvalidTag) }
}
