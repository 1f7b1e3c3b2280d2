//! Many short keystreams, whose blocks share the lanes of each pass.

use widelane_simd::{InOut, Lanes, Simd, U32Lanes};

use super::kernels::{MAX_PASS, store, with_sets};
use super::rounds::{Sideline, mix, output, transpose};
use super::{BLOCK, Family, Rows};

/// The bytes of memory that a [`Queue`] needs.
pub(crate) const RING: usize = 4 * MAX_PASS;

/// The most keystream that one job may ask for. A pass always fits beside it in the ring.
pub(crate) const MAX_JOB: usize = RING - MAX_PASS;

/// The first `blocks` blocks, at least one, of a keystream with twenty rounds.
#[derive(Clone, Copy, Default)]
pub(crate) struct Job {
    pub(crate) rows: Rows,
    pub(crate) blocks: usize,
}

/// Makes the jobs' keystreams back to back in a ring, some way ahead of their reader.
pub(crate) struct Queue<'a> {
    jobs: &'a [Job],
    /// The next block of the first job.
    counter: usize,
    ring: &'a mut [u8; RING],
    /// Bytes made and bytes released, since the start.
    made: usize,
    released: usize,
}

impl<'a> Queue<'a> {
    #[inline(always)]
    pub(crate) fn new(jobs: &'a [Job], ring: &'a mut [u8; RING]) -> Self {
        Self { jobs, counter: 0, ring, made: 0, released: 0 }
    }

    /// The bytes that are made and not released.
    #[inline(always)]
    pub(crate) fn ready(&self) -> usize {
        self.made - self.released
    }

    /// Whether there is work for another pass, and room for it.
    #[inline(always)]
    pub(crate) fn can_advance(&self) -> bool {
        !self.jobs.is_empty() && self.ready() <= MAX_JOB
    }

    /// Runs one pass. There must be work and room for it.
    #[inline(always)]
    pub(crate) fn advance<S: Simd, F: Family>(&mut self, simd: S, sideline: &mut impl Sideline) {
        with_sets!(S, N => self.pass::<S, F, N>(simd, sideline))
    }

    #[inline(always)]
    fn pass<S: Simd, F: Family, const N: usize>(&mut self, simd: S, sideline: &mut impl Sideline) {
        // Lanes that no job fills make keystream that nobody reads.
        let mut input = [[S::U32::splat(simd, 0); 4]; N];
        let (vectors, mut job) = (16 / S::U32::LANES, &self.jobs[0]);
        let (row, column) = F::slot(F::INPUT_WORDS[F::COUNTER]);
        let mut counter_word = [0; 16];
        counter_word[4 * row + column] = u32::MAX;
        let (mut jobs, mut counter) = (self.jobs, self.counter);
        for block in input.as_flattened_mut().chunks_exact_mut(vectors) {
            job = jobs.first().unwrap_or(job);
            for i in 0..vectors {
                let at = i * S::U32::LANES;
                let count = S::U32::splat(simd, counter as u32)
                    & S::U32::from_words(simd, &counter_word[at..]);
                block[i] = S::U32::from_words(simd, &job.rows.as_flattened()[at..]) + count;
            }
            counter += 1;
            if counter == job.blocks {
                (jobs, counter) = (jobs.get(1..).unwrap_or_default(), 0);
            }
        }
        (self.jobs, self.counter) = (jobs, counter);

        for set in &mut input {
            *set = S::U32::deinterleave_quads(*set);
        }
        transpose::<S, N>(&mut input);
        let mut sets = input;
        mix::<S, F, N>(simd, &mut sets, 10, sideline);
        // A pass may wrap around the ring, but a set never does.
        for set in output::<S, F, N>(simd, sets, input) {
            store(&[set], &mut self.ring[self.made % RING..][..4 * S::U32::BYTES]);
            self.made += 4 * S::U32::BYTES;
        }
    }

    /// The first block that is not released.
    #[inline(always)]
    pub(crate) fn front(&self) -> &[u8; BLOCK] {
        &self.ring.as_chunks().0[self.released % RING / BLOCK]
    }

    /// XORs the ready keystream, less its first `skip` bytes, into `data`.
    #[inline(always)]
    pub(crate) fn xor<S: Simd>(&self, simd: S, skip: usize, mut data: InOut<'_>) {
        let mut start = (self.released + skip) % RING;
        while !data.is_empty() {
            simd.xor_bytes(&self.ring[start..], data.take(RING - start));
            start = 0;
        }
    }

    #[inline(always)]
    pub(crate) fn release(&mut self, blocks: usize) {
        self.released += BLOCK * blocks;
    }
}
