//! AES's key schedule and rounds (FIPS 197), on the CPU's own instructions.

use widelane_simd::ct::wipe;
use widelane_simd::{AesRounds, Lanes, QuadLanes, U64Lanes, Vector, unroll};

/// The round keys. The last slot is room for the expansion's final store.
#[derive(Clone)]
#[repr(align(16))]
pub struct Schedule {
    keys: [[u8; 16]; 16],
    rounds: usize,
}

impl Drop for Schedule {
    fn drop(&mut self) {
        wipe(self.keys.as_flattened_mut());
    }
}

/// `block` in every quad.
#[inline(always)]
pub fn splat<V: QuadLanes>(simd: V::Simd, block: &[u8; 16]) -> V {
    let halves = block.as_chunks().0;
    V::splat_pair(simd, &[u64::from_le_bytes(halves[0]), u64::from_le_bytes(halves[1])])
}

/// The first quad.
#[inline(always)]
pub fn first_block<V: QuadLanes>(vector: V) -> [u8; 16] {
    let mut bytes = [[0; 16]; 4];
    vector.store(bytes.as_flattened_mut());
    bytes[0]
}

impl Schedule {
    /// A schedule that awaits [`expand`](Self::expand).
    pub const EMPTY: Self = Self { keys: [[0; 16]; 16], rounds: 0 };

    /// Section 5.2, four words at a time. A longer key has two or four more in `back`.
    #[inline(always)]
    pub fn expand<E: AesRounds>(&mut self, token: E, key: &[u8]) {
        let (simd, len) = (token.simd(), key.len());
        self.rounds = len / 4 + 6;
        let bytes = self.keys.as_flattened_mut();
        let mut front: Vector<E> = splat(simd, key.first_chunk().expect("a key has 16 bytes"));
        let mut back: Vector<E> = splat(simd, key.last_chunk().expect("a key has 16 bytes"));
        if len == 24 {
            back = back.swap_halves();
        }
        let mut constant = 1u64;
        let mut start = 0;
        while start < 16 * (self.rounds + 1) {
            bytes[start..][..16].copy_from_slice(&first_block(front));
            bytes[start + 16..][..16].copy_from_slice(&first_block(back));
            let rotated_last = if len == 24 { 0x0407_0605 } else { 0x0c0f_0e0d };
            front = prefix_sums(token, front)
                ^ substitute(token, spread(token, back, rotated_last), constant);
            let last = spread(token, front, 0x0f0e_0d0c);
            back = match len {
                16 => front,
                24 => prefix_sums(token, back) ^ last,
                _ => prefix_sums(token, back) ^ substitute(token, last, 0),
            };
            constant = (constant << 1) ^ ((constant >> 7) * 0x11b);
            start += len;
        }
    }

    /// The keys of the equivalent inverse cipher, section 5.3.5.
    #[inline(always)]
    pub fn invert<E: AesRounds>(&self, token: E, inverse: &mut Self) {
        inverse.rounds = self.rounds;
        for round in 1..self.rounds {
            inverse.keys[round] = first_block(token.unmix(self.key(token, self.rounds - round)));
        }
        (inverse.keys[0], inverse.keys[self.rounds]) = (self.keys[self.rounds], self.keys[0]);
    }

    #[inline(always)]
    fn key<E: AesRounds>(&self, token: E, round: usize) -> Vector<E> {
        splat(token.simd(), &self.keys[round % 16])
    }

    /// The step before the first round.
    #[inline(always)]
    pub fn start<E: AesRounds, const N: usize>(&self, token: E, states: &mut [Vector<E>; N]) {
        let key = self.key(token, 0);
        for state in states {
            *state = token.start(*state, key);
        }
    }

    /// Any round but the last. They count from 1.
    #[inline(always)]
    pub fn round<E: AesRounds, const N: usize, const INVERSE: bool>(
        &self,
        token: E,
        states: &mut [Vector<E>; N],
        round: usize,
    ) {
        let keys = [self.key(token, round - 1), self.key(token, round)];
        for state in states {
            *state = token.round::<INVERSE>(*state, keys).pinned();
        }
    }

    /// The rounds after the ninth, which are all that depends on the key's length.
    #[inline(always)]
    pub fn finish<E: AesRounds, const N: usize, const INVERSE: bool>(
        &self,
        token: E,
        states: &mut [Vector<E>; N],
    ) {
        if self.rounds > 10 {
            unroll!(round in [10 11] { self.round::<E, N, INVERSE>(token, states, round) });
            if self.rounds > 12 {
                unroll!(round in [12 13] { self.round::<E, N, INVERSE>(token, states, round) });
            }
        }
        let keys = [self.key(token, self.rounds.wrapping_sub(1)), self.key(token, self.rounds)];
        for state in states {
            *state = token.last_round::<INVERSE>(*state, keys);
        }
    }

    /// The whole cipher, or with the inverted schedule its inverse.
    #[inline(always)]
    pub fn apply<E: AesRounds, const N: usize, const INVERSE: bool>(
        &self,
        token: E,
        mut states: [Vector<E>; N],
    ) -> [Vector<E>; N] {
        self.start(token, &mut states);
        unroll!(round in [1 2 3 4 5 6 7 8 9] { self.round::<E, N, INVERSE>(token, &mut states, round) });
        self.finish::<E, N, INVERSE>(token, &mut states);
        states
    }
}

const BOTH_WORDS: u64 = 1 << 32 | 1;

/// The four bytes that `places` names, in every word.
#[inline(always)]
fn spread<E: AesRounds>(token: E, words: Vector<E>, places: u64) -> Vector<E> {
    words.shuffle_bytes(Lanes::splat(token.simd(), places * BOTH_WORDS))
}

/// SubWord and a constant. The columns are equal, so ShiftRows does nothing.
#[inline(always)]
fn substitute<E: AesRounds>(token: E, word: Vector<E>, constant: u64) -> Vector<E> {
    let simd = token.simd();
    token.last_round::<false>(
        word,
        [Lanes::splat(simd, 0), Lanes::splat(simd, constant * BOTH_WORDS)],
    )
}

/// Each 32-bit word of a quad becomes the XOR of those up to it.
#[inline(always)]
fn prefix_sums<E: AesRounds>(token: E, words: Vector<E>) -> Vector<E> {
    let pairs = words ^ (words << 32);
    pairs ^ Vector::<E>::splat(token.simd(), 0).zip(spread(token, pairs, 0x0706_0504))[0]
}
