//! Counter blocks and counter mode.
//!
//! GCM makes its first counter from the hash key if the nonce is not 12 bytes long. So no branch
//! or address here depends on a counter.

use widelane_simd::{AesRounds, InOut, Lanes, Limb, QuadLanes, Vector, afresh, unroll};

use super::GROUP;
use widelane_arith::aes::{Schedule, first_block, splat};

/// Reverses the last four bytes of a block. The count is then the top of a lane, where it wraps.
const SWAP_COUNT: [u64; 2] = [0x0706_0504_0302_0100, 0x0c0d_0e0f_0b0a_0908];

/// A vector of consecutive counter blocks.
#[derive(Clone, Copy)]
pub(super) struct Counters<V: QuadLanes> {
    simd: V::Simd,
    swapped: V,
}

impl<V: QuadLanes> Counters<V> {
    #[inline(always)]
    pub(super) fn new(simd: V::Simd, first: &[u8; 16]) -> Self {
        let first = splat::<V>(simd, first).shuffle_bytes(V::splat_pair(simd, &SWAP_COUNT));
        let steps = V::from_words(simd, &[0, 0, 0, 1 << 32, 0, 2 << 32, 0, 3 << 32]);
        Self { simd, swapped: first + steps }
    }

    #[inline(always)]
    pub(super) fn plus(self, blocks: usize) -> Self {
        Self {
            swapped: self.swapped + V::splat_pair(self.simd, &[0, (blocks as u64) << 32]),
            ..self
        }
    }

    #[inline(always)]
    pub(super) fn blocks(self) -> V {
        self.swapped.shuffle_bytes(V::splat_pair(self.simd, &SWAP_COUNT))
    }

    /// The next `N` vectors of blocks.
    #[inline(always)]
    pub(super) fn take<const N: usize>(&mut self) -> [V; N] {
        let mut vectors = [self.swapped; N];
        for vector in &mut vectors {
            *vector = self.blocks();
            *self = self.plus(V::QUADS);
        }
        // The compiler would otherwise keep a running counter for each vector.
        self.swapped = self.swapped.opaque();
        vectors
    }
}

/// XORs `pad` into the next vector of `data`, which must be whole. Returns the input and output.
#[inline(always)]
pub(super) fn xor_whole<V: QuadLanes>(simd: V::Simd, pad: V, data: &mut InOut<'_>) -> [V; 2] {
    let mut piece = data.take(V::BYTES);
    let input = V::load(simd, piece.input());
    (input ^ pad).store(piece.output());
    [input, input ^ pad]
}

/// The same for a vector that may be short or empty. The output returned runs on into `pad`.
#[inline(always)]
pub(super) fn xor_some<V: QuadLanes>(simd: V::Simd, pad: V, data: &mut InOut<'_>) -> [V; 2] {
    if data.len() >= V::BYTES {
        return xor_whole(simd, pad, data);
    }
    let mut piece = data.take(V::BYTES);
    let input = V::load_partial(simd, piece.input());
    (input ^ pad).store_partial(piece.output());
    [input, input ^ pad]
}

#[inline(always)]
pub(super) fn ctr32_lanes<E: AesRounds>(
    token: E,
    schedule: &Schedule,
    first: &[u8; 16],
    mut data: InOut<'_>,
) {
    let (simd, bytes) = (token.simd(), Vector::<E>::BYTES);
    let mut counters = Counters::new(simd, first);
    while data.len() >= ROWS * ROW {
        let low_byte = u64::from(first[15]);
        xor_rows(token, schedule, counters, low_byte, data.take(ROWS * ROW));
        counters = counters.plus(ROWS * ROW / 16);
    }
    while data.len() >= GROUP * bytes {
        let mut group = data.take(GROUP * bytes);
        for pad in afresh(schedule).apply::<E, GROUP, false>(token, counters.take()) {
            xor_whole(simd, pad, &mut group);
        }
    }
    while !data.is_empty() {
        let [first, second] = afresh(schedule).apply::<E, 2, false>(token, counters.take());
        xor_some(simd, first, &mut data);
        xor_some(simd, second, &mut data);
    }
}

/// The bytes after which the counter's lowest byte repeats.
const ROW: usize = 256 * 16;
const ROWS: usize = 4;

/// Counter-mode caching (Schwabe, *High-Speed Cryptography and Cryptanalysis*, 3.3), in registers.
///
/// In the first round the counter's lowest byte reaches one column, and its other bytes reach the
/// other three. So the state after two rounds is a function of the lowest byte, plus a function of
/// the rest, and blocks that are a row apart differ there by a constant. Only the first row goes
/// through those rounds: 8.5 rounds a block instead of 10. The constants change once along a row,
/// where the lowest byte carries.
#[inline(always)]
fn xor_rows<E: AesRounds>(
    token: E,
    schedule: &Schedule,
    mut counters: Counters<Vector<E>>,
    low_byte: u64,
    mut data: InOut<'_>,
) {
    let (simd, bytes) = (token.simd(), Vector::<E>::BYTES);
    let mut heads = [counters.swapped; ROWS + 1];
    for row in 0..=ROWS {
        heads[row] = splat(simd, &first_block(counters.plus(256 * row).blocks()));
    }
    two_rounds(token, schedule, &mut heads);
    // For each row, its difference from the first, and what the carry adds to that.
    let mut offsets = [[counters.swapped; 2]; ROWS];
    for row in 1..ROWS {
        let before = heads[row] ^ heads[0];
        offsets[row] = [before, before ^ heads[row + 1] ^ heads[1]];
    }

    let zero = Vector::<E>::splat(simd, 0);
    let mut low =
        Vector::<E>::from_words(simd, &[0, 0, 1, 1, 2, 2, 3, 3]) + Lanes::splat(simd, low_byte);
    let mut rows = [data.take(ROW), data.take(ROW), data.take(ROW), data.take(ROW)];
    let mut next = counters.take::<2>();
    two_rounds(token, schedule, &mut next);
    for _ in 0..ROW / (2 * bytes) {
        let (schedule, offsets) = (afresh(schedule), afresh(&offsets));
        let mut states = [zero; 2 * ROWS];
        for column in 0..2 {
            let has_carried = (zero - (low >> 8)).opaque();
            low = low + Lanes::splat(simd, Vector::<E>::QUADS as u64);
            states[column] = next[column];
            for row in 1..ROWS {
                let [before, change] = offsets[row];
                states[2 * row + column] = next[column] ^ before ^ (has_carried & change);
            }
        }
        next = counters.take();
        two_rounds(token, schedule, &mut next);
        unroll!(round in [3 4 5 6 7 8 9] { schedule.round::<E, _, false>(token, &mut states, round) });
        schedule.finish::<E, _, false>(token, &mut states);

        // All loads come first: a load waits for any store that is a multiple of 4 KiB away.
        for (index, state) in states.iter_mut().enumerate() {
            *state = *state ^ Lanes::load(simd, &rows[index / 2].input()[index % 2 * bytes..]);
        }
        for (index, state) in states.into_iter().enumerate() {
            state.store(rows[index / 2].take(bytes).output());
        }
    }
}

#[inline(always)]
fn two_rounds<E: AesRounds, const N: usize>(
    token: E,
    schedule: &Schedule,
    states: &mut [Vector<E>; N],
) {
    schedule.start(token, states);
    unroll!(round in [1 2] { schedule.round::<E, N, false>(token, states, round) });
}
