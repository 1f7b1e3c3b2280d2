//! What tells Salsa20 from ChaCha: the quarter round, and where the words lie.
//!
//! Both mix a 4 by 4 matrix of words. We store it so that the first round's four quarter rounds
//! are its columns, which for Salsa20 means turning each column until its constant is on top.

use widelane_simd::U32Lanes;

pub(crate) trait Family {
    /// Where the constants, the key and the 16 bytes of nonce and counter lie in a block.
    const CONSTANT_WORDS: [usize; 4];
    const KEY_WORDS: [usize; 8];
    const INPUT_WORDS: [usize; 4];
    /// Which of the input words is the low half of the 64-bit counter. The high half follows it.
    const COUNTER: usize;

    /// Column `j` is stored turned up by `SKEW * j` rows.
    const SKEW: usize;
    /// In the second round, argument `k` of quarter round `i` lies in row `SECOND_ROWS[k]` and
    /// column `i + k`.
    const SECOND_ROWS: [usize; 4];
    /// The row that a quarter round finishes last.
    const LAST_ROW: usize;

    fn quarter_round<V: U32Lanes>(words: [V; 4]) -> [V; 4];

    /// The row and column at which a block's word is stored.
    #[inline(always)]
    fn slot(word: usize) -> (usize, usize) {
        let (row, column) = (word / 4, word % 4);
        ((row + 4 - Self::SKEW * column) % 4, column)
    }
}

/// Bernstein, *ChaCha, a variant of Salsa20*.
pub(crate) enum ChaCha {}

impl Family for ChaCha {
    const CONSTANT_WORDS: [usize; 4] = [0, 1, 2, 3];
    const KEY_WORDS: [usize; 8] = [4, 5, 6, 7, 8, 9, 10, 11];
    const INPUT_WORDS: [usize; 4] = [12, 13, 14, 15];
    const COUNTER: usize = 0;
    const SKEW: usize = 0;
    const SECOND_ROWS: [usize; 4] = [0, 1, 2, 3];
    const LAST_ROW: usize = 1;

    #[inline(always)]
    fn quarter_round<V: U32Lanes>([mut a, mut b, mut c, mut d]: [V; 4]) -> [V; 4] {
        a = a + b;
        d = (d ^ a).rotate_left(16);
        c = c + d;
        b = (b ^ c).rotate_left(12);
        a = a + b;
        d = (d ^ a).rotate_left(8);
        c = c + d;
        b = (b ^ c).rotate_left(7);
        [a, b, c, d]
    }
}

/// Bernstein, *The Salsa20 family of stream ciphers*.
pub(crate) enum Salsa {}

impl Family for Salsa {
    const CONSTANT_WORDS: [usize; 4] = [0, 5, 10, 15];
    const KEY_WORDS: [usize; 8] = [1, 2, 3, 4, 11, 12, 13, 14];
    const INPUT_WORDS: [usize; 4] = [6, 7, 8, 9];
    const COUNTER: usize = 2;
    const SKEW: usize = 1;
    const SECOND_ROWS: [usize; 4] = [0, 3, 2, 1];
    const LAST_ROW: usize = 0;

    #[inline(always)]
    fn quarter_round<V: U32Lanes>([mut a, mut b, mut c, mut d]: [V; 4]) -> [V; 4] {
        b = b ^ (a + d).rotate_left(7);
        c = c ^ (b + a).rotate_left(9);
        d = d ^ (c + b).rotate_left(13);
        a = a ^ (d + c).rotate_left(18);
        [a, b, c, d]
    }
}
