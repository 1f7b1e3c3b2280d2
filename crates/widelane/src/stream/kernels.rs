//! From blocks in registers to bytes in memory.

use widelane_simd::{Aligned, InOut, Lanes, MAX_BYTES, Simd, U32Lanes, ct::wipe, kernel};

use super::rounds::{COLUMNS, Set, Sideline, blocks};
use super::{BLOCK, Family, State};

/// The most keystream that one pass makes on any level.
pub(crate) const MAX_PASS: usize = 16 * MAX_BYTES;

/// Whether the level has the registers for the column layout.
#[inline(always)]
pub(crate) const fn has_columns<S: Simd>() -> bool {
    S::REGISTERS >= 16
}

/// The most keystream that one pass makes on this level.
#[inline(always)]
pub(crate) const fn pass_len<S: Simd>() -> usize {
    BLOCK * if has_columns::<S>() { S::U32::LANES } else { S::U32::QUADS }
}

/// XORs one whole pass of keystream into `data`.
#[inline(always)]
pub(crate) fn xor_pass<S: Simd>(simd: S, keystream: &Pass<S>, data: &mut InOut<'_>) {
    for i in 0..pass_len::<S>() / S::U32::BYTES {
        let at = i * S::U32::BYTES;
        (S::U32::load(simd, &data.input()[at..]) ^ keystream[i / 4][i % 4])
            .store(&mut data.output()[at..]);
    }
}

/// One whole pass of keystream, in registers.
pub(crate) type Pass<S> = [Set<S>; COLUMNS];

#[inline(always)]
pub(crate) fn whole_pass<S: Simd, F: Family>(
    simd: S,
    state: &State<F>,
    counter: u64,
    sideline: &mut impl Sideline,
) -> Pass<S> {
    if has_columns::<S>() {
        blocks::<S, F, COLUMNS>(simd, state, counter, sideline)
    } else {
        [blocks::<S, F, 1>(simd, state, counter, sideline)[0]; COLUMNS]
    }
}

/// Writes at least `len` bytes of keystream, and at most a pass, with the cheapest layout.
#[inline(always)]
pub(crate) fn short_pass<S: Simd, F: Family>(
    simd: S,
    state: &State<F>,
    counter: u64,
    len: usize,
    out: &mut [u8],
    sideline: &mut impl Sideline,
) {
    match if has_columns::<S>() { len.div_ceil(4 * S::U32::BYTES) } else { 1 } {
        ..=1 => store(&blocks::<S, F, 1>(simd, state, counter, sideline), out),
        2 => store(&blocks::<S, F, 2>(simd, state, counter, sideline), out),
        3 => store(&blocks::<S, F, 3>(simd, state, counter, sideline), out),
        _ => store(&blocks::<S, F, COLUMNS>(simd, state, counter, sideline), out),
    }
}

#[inline(always)]
pub(crate) fn store<V: U32Lanes, const N: usize>(sets: &[[V; 4]; N], out: &mut [u8]) {
    for i in 0..4 * N {
        sets[i / 4][i % 4].store(&mut out[i * V::BYTES..]);
    }
}

/// XORs the start of `keystream` into `data`.
#[inline(always)]
pub(crate) fn xor_bytes<S: Simd>(simd: S, mut keystream: &[u8], mut data: InOut<'_>) {
    while data.len() >= S::U32::BYTES {
        let mut piece = data.take(S::U32::BYTES);
        (S::U32::load(simd, piece.input()) ^ S::U32::load(simd, keystream)).store(piece.output());
        keystream = &keystream[S::U32::BYTES..];
    }
    for size in [32, 16, 8, 4, 2, 1] {
        if size < S::U32::BYTES && data.len() >= size {
            let (mut piece, mut bytes) = (data.take(size), [0; 32]);
            let (now, later) = keystream.split_at(size);
            for i in 0..size {
                bytes[i] = piece.input()[i] ^ now[i];
            }
            piece.output().copy_from_slice(&bytes[..size]);
            keystream = later;
        }
    }
}

#[inline(always)]
fn xor_lanes<S: Simd, F: Family>(
    simd: S,
    state: &State<F>,
    mut counter: u64,
    mut data: InOut<'_>,
    last: &mut [u8; BLOCK],
) {
    while data.len() >= pass_len::<S>() {
        xor_pass(simd, &whole_pass(simd, state, counter, &mut ()), &mut data.take(pass_len::<S>()));
        counter += (pass_len::<S>() / BLOCK) as u64;
    }
    if !data.is_empty() {
        let keystream = &mut Aligned([0; MAX_PASS]).0[..pass_len::<S>()];
        short_pass(simd, state, counter, data.len(), keystream, &mut ());
        *last = keystream.as_chunks().0[data.len() / BLOCK];
        xor_bytes(simd, keystream, data);
        wipe(keystream);
    }
}

kernel! {
    /// XORs the keystream from block `counter` on into `data`. If that ends inside a block, `last`
    /// receives the block.
    pub(crate) fn xor<F: Family>(state: &State<F>, counter: u64, data: InOut<'_>, last: &mut [u8; BLOCK]) = xor_lanes
}

#[inline(always)]
fn keystream_lanes<S: Simd, F: Family>(
    simd: S,
    state: &State<F>,
    counter: u64,
    out: &mut [u8; BLOCK],
) {
    let [set] = blocks::<S, F, 1>(simd, state, counter, &mut ());
    for i in 0..BLOCK / S::U32::BYTES {
        set[i].store(&mut out[i * S::U32::BYTES..]);
    }
}

kernel! {
    /// Writes one block of keystream.
    pub(crate) fn keystream<F: Family>(state: &State<F>, counter: u64, out: &mut [u8; BLOCK]) = keystream_lanes
}
