//! Cuts the input into numbered batches of whole chunks.

use std::io::{ErrorKind, Read};
use std::ops::Range;

use super::Direction;
use crate::Error;

/// Consecutive chunks, in a worker's buffer.
pub(super) struct Batch<'a> {
    /// The indices of the chunks. They also give the batch its place in the queue to write.
    pub(super) indices: Range<u64>,
    /// The chunks, or why they could not be read.
    pub(super) bytes: Result<&'a [u8], Error>,
    /// If so, the batch is one chunk, which may be short or empty.
    pub(super) ends_input: bool,
}

pub(super) struct Source<R> {
    input: R,
    /// What was read beyond the last batch.
    carry: Vec<u8>,
    next_chunk: u64,
    is_finished: bool,
}

impl<R: Read> Source<R> {
    pub(super) fn new(input: R) -> Self {
        Self { input, carry: Vec::new(), next_chunk: 0, is_finished: false }
    }

    /// Reads as many chunks as come at once and fit. It waits for input only while it has no
    /// chunk, so a slow pipe never holds back one that has arrived.
    pub(super) fn next_batch<'a, D: Direction>(
        &mut self,
        buffer: &'a mut [u8],
    ) -> Option<Batch<'a>> {
        if self.is_finished {
            return None;
        }
        let wanted = D::INPUT_LEN + D::LOOKAHEAD;
        let (chunks, bytes) = match self.fill(buffer, wanted) {
            Ok(filled) if filled.len() >= wanted => {
                let chunks = (filled.len() - D::LOOKAHEAD) / D::INPUT_LEN;
                let (bytes, rest) = filled.split_at(chunks * D::INPUT_LEN);
                self.carry.extend_from_slice(rest);
                (chunks as u64, Ok(bytes))
            }
            end => {
                self.is_finished = true;
                (1, end)
            }
        };
        let indices = self.next_chunk..self.next_chunk + chunks;
        self.next_chunk = indices.end;
        Some(Batch { indices, bytes, ends_input: self.is_finished })
    }

    /// Returns the filled part of `buffer`, which is shorter than `wanted` only at the end.
    fn fill<'a>(&mut self, buffer: &'a mut [u8], wanted: usize) -> Result<&'a [u8], Error> {
        let mut filled = self.carry.len();
        buffer[..filled].copy_from_slice(&self.carry);
        self.carry.clear();
        while filled < wanted {
            match self.input.read(&mut buffer[filled..]) {
                Ok(0) => break,
                Ok(len) => filled += len,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(Error::from_read(error)),
            }
        }
        Ok(&buffer[..filled])
    }
}
