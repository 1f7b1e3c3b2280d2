//! From blocks in registers to bytes in memory.

use widelane_simd::{Aligned, InOut, Lanes, MAX_BYTES, Simd, U32Lanes, ct::wipe, kernel};

use super::rounds::{MAX_SETS, Set, Sideline, blocks};
use super::{BLOCK, Family, State};

/// The most keystream that one pass makes on any level.
pub(crate) const MAX_PASS: usize = 16 * MAX_BYTES;

/// The keystream that a whole pass makes on this level.
#[inline(always)]
pub(crate) const fn pass_len<S: Simd>() -> usize {
    4 * S::U32::BYTES * S::CHAINS
}

/// The most keystream that a [`short_pass`] makes. With its slack row in memory, a level of 16
/// registers has just room for a fifth set, which is much cheaper than a pass of its own.
#[inline(always)]
pub(crate) const fn stretched_len<S: Simd>() -> usize {
    pass_len::<S>() + if S::REGISTERS == 16 { 4 * S::U32::BYTES } else { 0 }
}

/// Evaluates an expression with the level's number of sets as a constant.
macro_rules! with_sets {
    ($simd:ident, $sets:ident => $expression:expr) => {
        with_sets!($simd, $sets in [1 4 6] => $expression)
    };
    ($simd:ident, $sets:ident in [$($count:literal)+] => $expression:expr) => {
        $(if const { $simd::CHAINS == $count } {
            const $sets: usize = $count;
            $expression
        } else)+ {
            unreachable!("a level has a new number of chains")
        }
    };
}
pub(super) use with_sets;

/// A whole pass of keystream, in registers. Sets beyond the level's own are padding.
pub(crate) type Pass<S> = [Set<S>; MAX_SETS];

#[inline(always)]
pub(crate) fn whole_pass<S: Simd, F: Family>(
    simd: S,
    state: &State<F>,
    counter: u64,
    sideline: &mut impl Sideline,
) -> Pass<S> {
    let mut pass = [[S::U32::splat(simd, 0); 4]; MAX_SETS];
    with_sets!(S, N => pass[..N].copy_from_slice(&blocks::<S, F, N>(simd, state, counter, sideline)));
    pass
}

/// XORs a whole pass of keystream into `data`.
#[inline(always)]
pub(crate) fn xor_pass<S: Simd>(simd: S, keystream: &Pass<S>, data: &mut InOut<'_>) {
    for set in 0..S::CHAINS {
        for i in 0..4 {
            let at = (4 * set + i) * S::U32::BYTES;
            let input = S::U32::load(simd, &data.input()[at..]);
            (input ^ keystream[set][i]).store(&mut data.output()[at..]);
        }
    }
}

/// Writes `len` bytes of keystream or [`stretched_len`], whichever is less, with the fewest sets.
/// It may write more than `len`: `out` must have room for the latter.
#[inline(always)]
pub(crate) fn short_pass<S: Simd, F: Family>(
    simd: S,
    state: &State<F>,
    counter: u64,
    len: usize,
    out: &mut [u8],
    sideline: &mut impl Sideline,
) {
    let sets = len.div_ceil(4 * S::U32::BYTES);
    macro_rules! with_fewer_sets {
        ($($count:literal)+) => {$(
            if const { $count < S::CHAINS } {
                if sets <= $count {
                    return store(&blocks::<S, F, $count>(simd, state, counter, sideline), out);
                }
            }
        )+};
    }
    with_fewer_sets!(1 2 3 4);
    if const { stretched_len::<S>() > pass_len::<S>() } && sets > S::CHAINS {
        return store(&blocks::<S, F, 5>(simd, state, counter, sideline), out);
    }
    with_sets!(S, N => store(&blocks::<S, F, N>(simd, state, counter, sideline), out))
}

#[inline(always)]
pub(super) fn store<V: U32Lanes>(sets: &[[V; 4]], out: &mut [u8]) {
    for set in 0..sets.len() {
        for i in 0..4 {
            sets[set][i].store(&mut out[(4 * set + i) * V::BYTES..]);
        }
    }
}

kernel! {
    /// A [`short_pass`] with no sideline.
    pub(crate) fn keystream<F: Family>(
        state: &State<F>, counter: u64, len: usize, out: &mut [u8],
    ) = keystream_lanes
}

#[inline(always)]
fn keystream_lanes<S: Simd, F: Family>(
    simd: S,
    state: &State<F>,
    counter: u64,
    len: usize,
    out: &mut [u8],
) {
    short_pass(simd, state, counter, len, out, &mut ());
}

kernel! {
    /// XORs the keystream from block `counter` on into `data`. If that ends inside a block, `last`
    /// receives the block.
    pub(crate) fn xor<F: Family>(
        state: &State<F>, counter: u64, data: InOut<'_>, last: &mut [u8; BLOCK],
    ) = xor_lanes
}

#[inline(always)]
fn xor_lanes<S: Simd, F: Family>(
    simd: S,
    state: &State<F>,
    mut counter: u64,
    mut data: InOut<'_>,
    last: &mut [u8; BLOCK],
) {
    while data.len() > stretched_len::<S>() || data.len() == pass_len::<S>() {
        xor_pass(simd, &whole_pass(simd, state, counter, &mut ()), &mut data.take(pass_len::<S>()));
        counter += (pass_len::<S>() / BLOCK) as u64;
    }
    if !data.is_empty() {
        let pad = &mut Aligned([0; MAX_PASS]).0[..stretched_len::<S>()];
        keystream(simd.level(), state, counter, data.len(), pad);
        *last = pad.as_chunks().0[(data.len() - 1) / BLOCK];
        simd.xor_bytes(pad, data);
        wipe(pad);
    }
}

kernel! {
    /// Writes one block of keystream.
    pub(crate) fn block<F: Family>(
        state: &State<F>, counter: u64, out: &mut [u8; BLOCK]
    ) = block_lanes
}

#[inline(always)]
fn block_lanes<S: Simd, F: Family>(simd: S, state: &State<F>, counter: u64, out: &mut [u8; BLOCK]) {
    let [set] = blocks::<S, F, 1>(simd, state, counter, &mut ());
    for i in 0..BLOCK / S::U32::BYTES {
        set[i].store(&mut out[i * S::U32::BYTES..]);
    }
}
