//! The rounds of a search, and how they share the cores.
//!
//! A round depends only on the seed and its own number, and the earliest of the best results
//! wins. So the number of threads has no effect on the result.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use super::budget::Deadline;
use super::matrix::Matrix;
use super::program::Program;
use super::{Method, Options, anneal, boyar_peralta, paar, xor_largest};
use crate::error::{Error, Result};
use crate::random::Random;

type Found = (Program, Method);

/// Up to here Boyar-Peralta takes less time than the local search that follows it.
const QUICK_COLUMNS: usize = 20;

pub(super) fn run(matrix: &Matrix, options: &Options) -> Result<Found> {
    let deadline = Deadline::after(options.max_time);
    let plain = xor_largest::compile(matrix, Deadline::after(None)).expect("it has no deadline");
    let (size, floor) = (plain.xors.len(), floor(matrix));
    let plain = (plain, Method::XorLargest);
    let is_settled = size == floor || options.rounds == Some(0) || deadline.has_passed();
    if options.method.map_or(is_settled, |method| method == Method::XorLargest) {
        return Ok(plain);
    }

    let sides = [matrix, &matrix.transpose()];
    if options.method == Some(Method::BoyarPeralta) && !sides.into_iter().any(boyar_peralta::fits) {
        return Err(Error::new(format!(
            "boyar-peralta takes at most {} columns and {} rows, or the reverse, not {} and {}",
            boyar_peralta::MAX_COLUMNS,
            boyar_peralta::MAX_ROWS,
            matrix.columns(),
            matrix.rows(),
        )));
    }
    // A short program has few rivals, and a few rounds see them all.
    let enough = 2 << (size / 2).min(48);
    let rounds = options.rounds.unwrap_or(if options.max_time.is_some() { enough } else { 1 });
    let end = AtomicU64::new(rounds.clamp(1, enough));
    let found = Search { sides, options, deadline, floor, next: AtomicU64::new(0), end }.run();
    Ok(if options.method.is_none() && size < found.0.xors.len() { plain } else { found })
}

/// Each distinct row with several ones needs an xor of its own, and a row of `n` ones `n - 1`.
fn floor(matrix: &Matrix) -> usize {
    let weight = |row: &[u64]| row.iter().map(|word| word.count_ones() as usize).sum::<usize>();
    let rows: BTreeSet<_> = (0..matrix.rows()).map(|row| matrix.row(row)).collect();
    let mut costs: Vec<_> = rows.into_iter().map(|row| weight(row).saturating_sub(1)).collect();
    costs.sort_unstable();
    costs.into_iter().filter(|&cost| cost > 0).fold(0, |floor, cost| cost.max(floor + 1))
}

struct Search<'a> {
    /// The matrix and its transpose.
    sides: [&'a Matrix; 2],
    options: &'a Options,
    deadline: Deadline,
    /// No program is shorter.
    floor: usize,
    /// The rounds that are left.
    next: AtomicU64,
    end: AtomicU64,
}

impl Search<'_> {
    fn run(&self) -> Found {
        let threads = match self.end.load(Relaxed) {
            1 => 1,
            rounds => thread::available_parallelism().map_or(1, |n| rounds.min(n.get() as u64)),
        };
        let results = thread::scope(|scope| {
            // If a thread cannot start, the others take its rounds.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, || self.work()).ok();
            let others: Vec<_> = (1..threads).filter_map(spawn).collect();
            let mut results = vec![self.work()];
            results.extend(others.into_iter().map(|other| other.join().expect("no round panics")));
            results
        });
        let best = results.into_iter().flatten().min_by_key(|result| self.rank(result));
        best.expect("round 0 always runs").1
    }

    /// Takes rounds while there are any, and returns the best with its number.
    fn work(&self) -> Option<(u64, Found)> {
        std::iter::repeat_with(|| self.next.fetch_add(1, Relaxed))
            .take_while(|&round| {
                round == 0 || round < self.end.load(Relaxed) && !self.deadline.has_passed()
            })
            .map(|round| {
                let found = self.round(round);
                if found.0.xors.len() == self.floor {
                    self.end.fetch_min(round + 1, Relaxed);
                }
                (round, found)
            })
            .min_by_key(|result| self.rank(result))
    }

    /// Depth breaks ties, except at the floor: there, which later rounds ran is a matter of timing.
    fn rank(&self, (round, (program, _)): &(u64, Found)) -> (usize, usize, u64) {
        let size = program.xors.len();
        (size, if size == self.floor { 0 } else { program.depth() }, *round)
    }

    fn round(&self, round: u64) -> Found {
        let random = &mut Random::new(Random::new(self.options.seed).word() ^ round);
        let methods = self.options.method.as_ref().map_or(Method::ALL, std::slice::from_ref);
        let starts = methods.iter().filter_map(|&method| self.start(method, round, random));
        let (program, method) =
            starts.min_by_key(|(program, _)| program.xors.len()).expect("some method applies");
        let size = program.xors.len();
        let steps = steps(size as u64, round);
        if self.options.method.is_some() || size == self.floor || steps == 0 {
            return (program, method);
        }
        (anneal::improve(program, steps, random, self.deadline), method)
    }

    /// Runs `method` on the matrix or on its transpose, in turn, the narrower first.
    fn start(&self, method: Method, round: u64, random: &mut Random) -> Option<Found> {
        let narrower = usize::from(self.sides[1].columns() < self.sides[0].columns());
        let mut side = narrower ^ (round % 2) as usize;
        let program = match method {
            Method::XorLargest => xor_largest::shuffled(self.sides[side], random, self.deadline)?,
            Method::Paar => paar::compile(self.sides[side], random, self.deadline),
            Method::BoyarPeralta => {
                let columns = self.sides.map(Matrix::columns);
                if columns[0] != columns[1] {
                    side = narrower;
                }
                let is_wanted = self.options.method.is_some() || columns[side] <= QUICK_COLUMNS;
                if !is_wanted || !boyar_peralta::fits(self.sides[side]) {
                    return None;
                }
                boyar_peralta::compile(self.sides[side], random, self.deadline)
            }
        };
        Some((if side == 1 { program.transpose() } else { program }, method))
    }
}

/// The steps of local search for a program of `size` xors. They double every other round, up to
/// where a fresh start pays better.
fn steps(size: u64, round: u64) -> u64 {
    // On a large program, the first few dozen fresh starts gain more in the same time.
    let Some(round) = round.checked_sub(if size > 2000 { size / 128 } else { 0 }) else { return 0 };
    let sweeps = (8 * size).min(1000) << (round / 2).min(24);
    size * sweeps.min(4 * size * size)
}
