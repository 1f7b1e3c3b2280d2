//! Equihash, by Biryukov and Khovratovich, with Zcash's conventions.

mod blake2b;
mod solver;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::time::Instant;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::ErrorKind;
use crate::error::{Result, ensure};
use crate::run::{Database, Identity, Options, Outcome, Progress, Run};
use crate::text::hex;
pub use solver::EquihashSolver;
use solver::Geometry;

/// The parameters of the proof of work: 2^k different hashes of n bits must add up to zero, and each
/// subtree of 2^j of them on its first j digits, where a digit has n / (k + 1) bits.
///
/// ```
/// use widelane_analysis::birthday::Equihash;
///
/// let equihash = Equihash::new(96, 5)?;
/// let found = equihash.solver(64 << 20)?.solve(b"block header", &[0; 32]);
/// assert_eq!(found.solutions[0][..2], [976, 126_621]);
/// assert!(equihash.verify(b"block header", &[0; 32], &found.solutions[0]));
/// # Ok::<(), widelane_analysis::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Equihash {
    n: u32,
    k: u32,
}

/// What one input and nonce gave.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EquihashSolutions {
    /// The indices of each, in sorted order. About two are expected.
    pub solutions: Vec<Vec<u32>>,
    /// The entries that found their bucket full. If there are any, solutions may have been missed.
    pub dropped: u64,
}

impl Equihash {
    /// Checks the parameters.
    ///
    /// # Errors
    /// [`Limit`](ErrorKind::Limit), unless n is a multiple of 8 and of k + 1, up to 256; k is from 1 to
    /// 15; and a digit has from k + 1 to 30 bits.
    pub fn new(n: u32, k: u32) -> Result<Self> {
        ensure!((1..=15).contains(&k), Limit, "k = {k} is not from 1 to 15");
        let is_whole = n <= 256 && n.is_multiple_of(8) && n.is_multiple_of(k + 1);
        ensure!(is_whole, Limit, "n = {n} is not a multiple of 8 and of k + 1, up to 256");
        let (bits, least) = (n / (k + 1), k + 1);
        ensure!(
            (least..=30).contains(&bits),
            Limit,
            "n / (k + 1) = {bits} is not from {least} to 30"
        );
        Ok(Self { n, k })
    }

    fn digit_bits(self) -> u32 {
        self.n / (self.k + 1)
    }

    fn entries(self) -> u32 {
        2 << self.digit_bits()
    }

    fn per_digest(self) -> u32 {
        512 / self.n
    }

    fn personal(self) -> [u64; 2] {
        [u64::from_le_bytes(*b"ZcashPoW"), u64::from(self.k) << 32 | u64::from(self.n)]
    }

    /// The bytes of memory that solving takes.
    pub fn memory(self) -> u64 {
        Geometry::new(self).bytes() as u64
    }

    /// The entries that all rounds handle, which are the steps of a run.
    pub fn steps(self) -> f64 {
        f64::from(self.entries()) * f64::from(self.k + 1)
    }

    /// The steps that one core makes in a second, measured at n = 144 and k = 7.
    pub fn steps_per_second() -> f64 {
        let parameters = Self { n: 144, k: 7 };
        let Ok(mut solver) = parameters.solver(u64::MAX) else { return 0.0 };
        let mut time = |nonce: u8| {
            let start = Instant::now();
            solver.solve(b"", &[nonce]);
            start.elapsed().as_secs_f64()
        };
        parameters.steps() / time(0).min(time(1))
    }

    /// A solver for one thread.
    ///
    /// # Errors
    /// [`Memory`](ErrorKind::Memory) if it would take more than `memory` bytes.
    pub fn solver(self, memory: u64) -> Result<EquihashSolver> {
        let needed = self.memory();
        Options { memory, ..Options::default() }.allow(needed as f64, "this size of Equihash")?;
        let refused = |error| {
            ErrorKind::System.because(format_args!("cannot get {needed} bytes of memory: {error}"))
        };
        EquihashSolver::new(Geometry::new(self)).map_err(refused)
    }

    /// The solutions for one input and nonce, each checked. [`run`](crate::run) describes the options
    /// and the observer. It takes one thread of the first rank, and a folder keeps only the answer.
    pub fn solve(
        self,
        input: &[u8],
        nonce: &[u8],
        options: &Options,
        mut observer: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Outcome<EquihashSolutions>> {
        let (prefix, start) = ([input, nonce].concat(), Instant::now());
        let digest = format!("{} {} {}", self.n, self.k, hex(&Sha256::digest(&prefix)));
        let identity = Identity {
            solver: "birthday equihash".into(),
            instance: digest.clone(),
            digest,
            parameters: "1".into(),
        };
        let run = Run::start(options, &identity, &mut observer)?;
        let goes_on = &mut |share: f64| {
            let done = share * self.steps();
            run.report(done, self.steps() - done, done / start.elapsed().as_secs_f64());
            !run.is_stopping()
        };
        run.lead(|database| {
            let found = match self.saved(database)? {
                Some(found) => Some(found),
                None => self.solver(options.memory)?.solve_while(&prefix, goes_on),
            };
            let Some(found) = found else {
                return Ok(Outcome::Stopped(run.poll().expect("it keeps to a reason to stop")));
            };
            if !found.solutions.iter().all(|indices| self.verify(input, nonce, indices)) {
                return Err(database.error(ErrorKind::Damaged, "a solution fails its check"));
            }
            let numbers = found.solutions.iter().flatten().map(|index| format!(" {index}"));
            database.save_answer(&(found.dropped.to_string() + &numbers.collect::<String>()))?;
            Ok(Outcome::Solved(found))
        })
    }

    /// An answer is the entries dropped, and then the indices of all solutions.
    fn saved(self, database: &Database) -> Result<Option<EquihashSolutions>> {
        let parse = |text: String| {
            let mut words = text.split(' ');
            let dropped = words.next()?.parse().ok()?;
            let indices: Vec<u32> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
            Some(EquihashSolutions {
                solutions: indices.chunks(1 << self.k).map(Vec::from).collect(),
                dropped,
            })
        };
        let damaged = || database.error(ErrorKind::Damaged, "the run's answer is damaged");
        database.answer()?.map(|text| parse(text).ok_or_else(damaged)).transpose()
    }

    /// Whether the indices are a solution: different, in range, and with each subtree's halves in the
    /// order of their first indices.
    pub fn verify(self, input: &[u8], nonce: &[u8], indices: &[u32]) -> bool {
        let mut sorted = indices.to_vec();
        sorted.sort_unstable();
        if indices.len() != 1 << self.k
            || !sorted.is_sorted_by(|a, b| a < b)
            || sorted[indices.len() - 1] >= self.entries()
        {
            return false;
        }
        let hashes = self.hasher(input, nonce);
        let mut trees = Vec::from_iter(indices.iter().map(|&index| (index, hashes(index))));
        for height in 1..=self.k {
            let left = if height == self.k { 0 } else { self.n - height * self.digit_bits() };
            let join = |[(first, a), (second, b)]: &[(u32, BigUint); 2]| {
                Some((*first, a ^ b)).filter(|(_, sum)| first < second && sum.bits() <= left.into())
            };
            let Some(joined) = trees.as_chunks().0.iter().map(join).collect() else { return false };
            trees = joined;
        }
        true
    }

    /// The hash of an index, by other code than the solver's.
    fn hasher(self, input: &[u8], nonce: &[u8]) -> impl Fn(u32) -> BigUint + use<> {
        let (size, per_digest) = (self.n as usize / 8, self.per_digest());
        let mut parameters = blake2b_simd::Params::new();
        parameters
            .hash_length(size * per_digest as usize)
            .personal(self.personal().map(u64::to_le_bytes).as_flattened());
        let prefix = parameters.to_state().update(input).update(nonce).clone();
        move |index| {
            let digest = prefix.clone().update(&(index / per_digest).to_le_bytes()).finalize();
            BigUint::from_bytes_be(
                &digest.as_bytes()[(index % per_digest) as usize * size..][..size],
            )
        }
    }

    /// A solution as a block of Zcash holds it: each index in n / (k + 1) + 1 bits, from the highest.
    pub fn pack(self, indices: &[u32]) -> Vec<u8> {
        let of_index =
            |&index: &u32| (0..=self.digit_bits()).rev().map(move |bit| (index >> bit) as u8 & 1);
        let bits = Vec::from_iter(indices.iter().flat_map(of_index));
        bits.chunks(8)
            .map(|bits| bits.iter().zip((0..8).rev()).map(|(bit, at)| bit << at).sum())
            .collect()
    }
}
