//! The input block: constants, key and nonce.

use core::marker::PhantomData;

use widelane_simd::{Level, ct::wipe};

use super::{BLOCK, Family, kernels};
use crate::secret::Secret;

/// Everything that fixes a keystream. The block counter is added to it later, lane by lane.
pub(crate) struct State<F> {
    pub(crate) rows: [[u32; 4]; 4],
    pub(crate) double_rounds: usize,
    family: PhantomData<F>,
}

impl<F: Family> State<F> {
    /// The key has 16 or 32 bytes. The nonce has 8, 12 (leaving a 32-bit counter) or 16 (none).
    #[inline(always)]
    pub(crate) fn new(key: &[u8], nonce: &[u8], rounds: usize) -> Self {
        let constants = if key.len() == 16 { b"expand 16-byte k" } else { b"expand 32-byte k" };
        let mut state = Self { rows: [[0; 4]; 4], double_rounds: rounds / 2, family: PhantomData };
        state.fill(&F::CONSTANT_WORDS, constants);
        state.fill(&F::KEY_WORDS[..4], &key[..16]);
        state.fill(&F::KEY_WORDS[4..], &key[key.len() - 16..]);
        let start = if F::COUNTER == 0 { 4 - nonce.len() / 4 } else { 0 };
        state.fill(&F::INPUT_WORDS[start..], nonce);
        state
    }

    /// Twenty rounds, with a nonce of 8 or 12 bytes, or of 24 as in XSalsa20 and XChaCha20.
    #[inline(always)]
    pub(crate) fn with_any_nonce(level: Level, key: &[u8; 32], nonce: &[u8]) -> Self {
        if nonce.len() < 24 {
            return Self::new(key, nonce, 20);
        }
        let mut block = Secret([0; BLOCK]);
        kernels::keystream(level, &Self::new(key, &nonce[..16], 20), 0, &mut block.0);
        Self::extended(&block.0, nonce)
    }

    /// The state for a 24-byte nonce, given the keystream block for its first 16 bytes.
    ///
    /// HSalsa20 and HChaCha20 are eight words of that block without the final addition, which we
    /// undo: the words that it added there are public.
    #[inline(always)]
    pub(crate) fn extended(block: &[u8; BLOCK], nonce: &[u8]) -> Self {
        let public = Self::new(&[0; 32], &nonce[..16], 20);
        let mut key = Secret([0; 32]);
        for i in 0..8 {
            let word = if i < 4 { F::CONSTANT_WORDS[i] } else { F::INPUT_WORDS[i - 4] };
            let (row, column) = F::slot(word);
            let mixed = u32::from_le_bytes(block.as_chunks().0[word])
                .wrapping_sub(public.rows[row][column]);
            key.0.as_chunks_mut().0[i] = mixed.to_le_bytes();
        }
        Self::new(&key.0, &nonce[16..24], 20)
    }

    #[inline(always)]
    fn fill(&mut self, words: &[usize], bytes: &[u8]) {
        for (&word, bytes) in words.iter().zip(bytes.as_chunks().0) {
            let (row, column) = F::slot(word);
            self.rows[row][column] = u32::from_le_bytes(*bytes);
        }
    }
}

impl<F> Drop for State<F> {
    #[inline(always)]
    fn drop(&mut self) {
        wipe(self.rows.as_flattened_mut());
    }
}
