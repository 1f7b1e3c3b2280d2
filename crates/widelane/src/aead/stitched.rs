//! One message, with the cipher on the vector unit and Poly1305 on the scalar unit at once.
//!
//! The keystream comes in passes. The first yields the Poly1305 key, so it runs alone. Each later
//! pass hashes ciphertext between its rounds: when encrypting, that of the pass before; when
//! decrypting, its own. The one pass that is not full goes where hashing it alone costs least:
//! last when encrypting, first when decrypting.

use widelane_arith::p1305::Block;
use widelane_simd::{InOut, Simd, kernel};

use super::{Direction, scheme::Scheme};
use crate::poly1305::Hasher;
use crate::stream::kernels::{pass_len, short_pass, stretched_len, whole_pass, xor_pass};
use crate::stream::{BLOCK, Family, State};

/// Whether the level has vector units, and slow enough for scalar Poly1305 to keep up with them.
pub(super) const fn pays<S: Simd>() -> bool {
    S::CHAINS > 1 && pass_len::<S>() <= 512
}

/// As [`single::crypt`](super::single::crypt), with room for a short pass in `keystream`.
#[inline(always)]
pub(super) fn crypt<S: Simd, C: Scheme>(
    simd: S,
    direction: Direction,
    state: &State<C::Family>,
    aad: &[u8],
    mut data: InOut<'_>,
    keystream: &mut [u8],
) -> u128 {
    let (level, pass, len) = (simd.level(), pass_len::<S>(), data.len());
    let needed = (C::START + len).next_multiple_of(BLOCK);
    let first = match direction {
        Direction::Encrypt if needed <= stretched_len::<S>() => needed,
        Direction::Encrypt => pass,
        Direction::Decrypt => (needed - 1) % pass + 1,
    };
    hashing_pass(level, state, 0, first, keystream, &mut Hasher::default(), &[]);
    let hasher = &mut Hasher::new(&keystream.as_chunks().0[0]);
    hasher.absorb_zero_padded(simd, aad);

    let (mut piece, mut pad) = (data.take(first - C::START), &keystream[C::START..]);
    let mut counter = (first / BLOCK) as u64;
    if direction == Direction::Decrypt {
        let mut unhashed = hasher.absorb(simd, piece.input()).len();
        if !data.is_empty() {
            simd.xor_bytes(pad, piece);
            let bulk = data.take((data.len() - 1) / pass * pass);
            counter = whole_passes(level, direction, state, counter, bulk, hasher, &[]);
            let (blocks, rest) = data.input().as_chunks();
            hashing_pass(level, state, counter, data.len(), keystream, hasher, blocks);
            unhashed = rest.len();
            (piece, pad) = (data, keystream);
        }
        let tag = C::tag(simd, hasher, &piece.input()[piece.len() - unhashed..], aad.len(), len);
        simd.xor_bytes(pad, piece);
        return tag;
    }

    simd.xor_bytes(pad, piece.reborrow());
    let mut unhashed = &*piece.into_output();
    let mut bulk = data.take(data.len() / pass * pass);
    if !bulk.is_empty() {
        counter = whole_passes(level, direction, state, counter, bulk.reborrow(), hasher, unhashed);
        bulk.take(bulk.len() - pass);
        unhashed = bulk.into_output();
    }
    if !data.is_empty() {
        hashing_pass(level, state, counter, data.len(), keystream, hasher, unhashed.as_chunks().0);
        simd.xor_bytes(keystream, data.reborrow());
        unhashed = data.into_output();
    }
    C::tag(simd, hasher, unhashed, aad.len(), len)
}

#[inline(always)]
fn whole_passes_lanes<S: Simd, F: Family>(
    simd: S,
    direction: Direction,
    state: &State<F>,
    mut counter: u64,
    data: InOut<'_>,
    hasher: &mut Hasher,
    unhashed: &[u8],
) -> u64 {
    let (mut data, mut unhashed) = (data, unhashed);
    while data.len() >= pass_len::<S>() {
        let mut piece = data.take(pass_len::<S>());
        let ciphertext = if direction == Direction::Decrypt { piece.input() } else { unhashed };
        let mut sideline = hasher.beside(ciphertext.as_chunks().0);
        let keystream = whole_pass(simd, state, counter, &mut sideline);
        sideline.finish(simd.level());
        xor_pass(simd, &keystream, &mut piece);
        unhashed = piece.into_output();
        counter += (pass_len::<S>() / BLOCK) as u64;
    }
    counter
}

kernel! {
    /// Returns the next counter. Encrypting, it hashes `unhashed` and all passes but the last.
    fn whole_passes<F: Family>(
        direction: Direction, state: &State<F>, counter: u64, data: InOut<'_>,
        hasher: &mut Hasher, unhashed: &[u8],
    ) -> u64 = whole_passes_lanes
}

#[inline(always)]
fn hashing_pass_lanes<S: Simd, F: Family>(
    simd: S,
    state: &State<F>,
    counter: u64,
    len: usize,
    keystream: &mut [u8],
    hasher: &mut Hasher,
    blocks: &[Block],
) {
    let mut sideline = hasher.beside(blocks);
    short_pass(simd, state, counter, len, keystream, &mut sideline);
    sideline.finish(simd.level());
}

kernel! {
    /// A [`short_pass`] that hashes `blocks` meanwhile.
    fn hashing_pass<F: Family>(
        state: &State<F>, counter: u64, len: usize, keystream: &mut [u8],
        hasher: &mut Hasher, blocks: &[Block],
    ) = hashing_pass_lanes
}
