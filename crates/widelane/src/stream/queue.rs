//! Many short keystreams, whose blocks share the lanes of each pass.

use widelane_simd::{InOut, Lanes, Simd, U32Lanes};

use super::kernels::{MAX_PASS, store, xor_bytes};
use super::rounds::{COLUMNS, Sideline, mix, output};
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

    /// Runs one pass, in the column layout. There must be work and room for it.
    #[inline(always)]
    pub(crate) fn advance<S: Simd, F: Family>(&mut self, simd: S, sideline: &mut impl Sideline) {
        // Lanes that no job fills make keystream that nobody reads.
        let mut input = [[S::U32::splat(simd, 0); 4]; COLUMNS];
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
        for row in 0..4 {
            let columns =
                S::U32::transpose([input[0][row], input[1][row], input[2][row], input[3][row]]);
            for set in 0..COLUMNS {
                input[set][row] = columns[set];
            }
        }
        let mut sets = input;
        mix::<S, F, COLUMNS>(simd, &mut sets, 10, sideline);
        let pass = &mut self.ring[self.made % RING..][..BLOCK * S::U32::LANES];
        store(&output::<S, F, COLUMNS>(simd, sets, input), pass);
        self.made += pass.len();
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
            xor_bytes(simd, &self.ring[start..], data.take(RING - start));
            start = 0;
        }
    }

    #[inline(always)]
    pub(crate) fn release(&mut self, blocks: usize) {
        self.released += BLOCK * blocks;
    }
}
