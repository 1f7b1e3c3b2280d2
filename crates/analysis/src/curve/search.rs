//! Searches for an acceptable curve with a hex pattern, which stands for a secret weakness.
//!
//! The pattern is tested first, on many lanes of Keccak. Only then are points counted, and most counts
//! end at a small prime that divides the order.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::freedom::Catalogue;
use super::hash::Hash;
use super::pattern::Pattern;
use super::procedure::pseudorandom::Pseudorandom;
use super::procedure::seeded::Hashed;
use super::procedure::{Kind, identity, prime};
use super::sieve::{Candidate, Demand, Sequence, Sieve};
use super::{Curve, Procedure};
use crate::ErrorKind;
use crate::error::{Result, ensure};
use crate::run::{Options, Outcome, Progress, Run, Seed};

const SEED_LEN: usize = 32;
/// The seeds of a piece take about a millisecond.
const LOG_PIECE: usize = 14;

/// The freedom that a search uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lever {
    /// The choice of a seed, as in the thesis's section 9.3. Then b starts with the pattern.
    Seeds,
    /// The choice among the pseudorandom procedures of section 9.4. The pattern is then somewhere in
    /// the digest that gives a, before it is reduced.
    Procedures,
}

/// A search for a curve of prime order and large embedding degree that has a pattern.
#[derive(Clone, Debug)]
pub struct Search {
    lever: Lever,
    p: BigUint,
    pattern: Pattern,
    demand: Demand,
}

/// A curve with the pattern, and its innocent story.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// With its order.
    pub curve: Curve,
    /// What [derives](Procedure::derive) it.
    pub procedure: Procedure,
}

impl Search {
    /// `pattern` has 1 to 15 hex digits. With `prime_twist`, the twist must be as good as the curve.
    pub fn new(lever: Lever, p: BigUint, pattern: &str, prime_twist: bool) -> Result<Self> {
        let (p, pattern) = (prime(p)?, pattern.parse::<Pattern>()?);
        ensure!(2 * pattern.bits() <= p.bits(), Limit, "the pattern is over half as long as p");
        let room = &p >> (p.bits() / 4 * 4 - pattern.bits());
        let fits = lever != Lever::Seeds || room > pattern.value.into();
        ensure!(fits, Limit, "the pattern must be below the first digits of p, {room:x}");
        Ok(Self {
            lever,
            p,
            pattern,
            demand: if prime_twist { Demand::Twist } else { Demand::Nothing },
        })
    }

    /// The curves with the pattern whose points it expects to count.
    pub fn expected_curves(&self) -> f64 {
        self.demand.expected_curves(&self.p)
    }

    /// The hashes that it expects, which are the observer's steps.
    pub fn expected_hashes(&self) -> f64 {
        // The first procedures have digests of 56 digits.
        let places = if self.lever == Lever::Seeds { 1 } else { 57 - self.pattern.digits };
        self.expected_curves() * ((self.pattern.bits() as f64).exp2() / places as f64).max(1.0)
    }

    /// Searches. [`run`](crate::run) describes the options and the observer. The answer depends on
    /// the run id at most, and not on the threads.
    pub fn solve(
        &self,
        options: &Options,
        mut observer: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Outcome<Found>> {
        let Self { lever, p, pattern, demand } = self;
        let instance = format!("{lever:?} p={p:#x} pattern={pattern} demand={demand:?}");
        let run = Run::start(options, &identity("curve search", instance), &mut observer)?;
        let outcome = match lever {
            Lever::Seeds => self.among_seeds(&run),
            Lever::Procedures => self.among_procedures(&run),
        }?;
        if let Outcome::Solved(found) = &outcome {
            run.lead(|database| database.save_answer(&found.procedure.to_string()))?;
        }
        Ok(outcome)
    }

    fn sieve<'a>(&self, sequence: &'a dyn Sequence, pieces: std::ops::Range<u64>) -> Sieve<'a> {
        Sieve { sequence, demand: self.demand, pieces, work: self.expected_hashes() }
    }

    fn among_seeds(&self, run: &Run<'_>) -> Result<Outcome<Found>> {
        let seeds = Seeds::new(&self.p, self.pattern);
        self.sieve(&seeds, 0..u64::MAX).run(run, 0)?.try_map(|hit| {
            let hit = hit.ok_or_else(|| ErrorKind::GaveUp.because("the seeds are used up"))?;
            let seed = Seeds::seed(hit.piece, hit.number).into();
            let procedure = Procedure(Kind::Hashed(Hashed { seed, ..seeds.procedure.clone() }));
            Ok(Found { curve: hit.curve, procedure })
        })
    }

    /// Even stages find an acceptable curve with the pattern, and odd ones whether its procedure would
    /// have stopped before it (section 9.4.10).
    fn among_procedures(&self, run: &Run<'_>) -> Result<Outcome<Found>> {
        let catalogue = run.together(Catalogue::new())?;
        // With a quarter of the expected curves, 88% of the finds come first. It is the thesis's 8,000.
        let counters = (self.expected_curves() as usize / 4).min(1 << 16);
        let procedures = Procedures { search: self, catalogue: &catalogue, counters };
        let (mut next, mut stage) = (0, 0);
        loop {
            let hit = match self.sieve(&procedures, next..catalogue.len()).run(run, stage)? {
                Outcome::Solved(Some(hit)) => hit,
                Outcome::Solved(None) => {
                    let cause =
                        format!("no procedure gives the pattern within {counters} counters");
                    return Err(ErrorKind::GaveUp.because(cause));
                }
                Outcome::Stopped(stop) => return Ok(Outcome::Stopped(stop)),
            };
            let (style, source, _) = catalogue.get(hit.piece.index);
            let (p, demand) = (self.p.clone(), self.demand);
            let procedure =
                Procedure(Kind::Pseudorandom(Pseudorandom { p, source, style, demand }));
            match procedure.derive_within(run, stage + 1)? {
                Outcome::Solved(first) if first.curve == hit.curve => {
                    return Ok(Outcome::Solved(Found { curve: hit.curve, procedure }));
                }
                Outcome::Solved(_) => (next, stage) = (hit.piece.index + 1, stage + 2),
                Outcome::Stopped(stop) => return Ok(Outcome::Stopped(stop)),
            }
        }
    }
}

/// A short spell of a search for seeds on this thread, for timing. It returns the number of its hashes.
#[doc(hidden)]
pub fn spell() -> impl FnMut() -> u64 {
    let seeds = Seeds::new(&(BigUint::from(1u8) << 255), Pattern { value: 0xbada_55ec, digits: 8 });
    move || seeds.piece(Seed { run: 0, index: 0 }).1
}

struct Seeds {
    /// Without its seed.
    procedure: Hashed,
    pattern: Pattern,
}

impl Seeds {
    /// The digest is cut to the digits that p has room for, so that b shows the pattern as it stands.
    fn new(p: &BigUint, pattern: Pattern) -> Self {
        let (hash, digits) = (Hash::covering(p.bits()), p.bits() as usize / 4);
        Self { procedure: Hashed { p: p.clone(), hash, digits, seed: Vec::new() }, pattern }
    }

    fn seed(piece: Seed, number: u64) -> [u8; SEED_LEN] {
        let words = [0, piece.run, piece.index, number].map(u64::to_be_bytes);
        words.as_flattened().try_into().expect("it has four words")
    }
}

impl Sequence for Seeds {
    fn piece(&self, piece: Seed) -> (Vec<Candidate>, u64) {
        let (count, mut candidates) = (1 << self.pattern.bits().min(LOG_PIECE as u64), Vec::new());
        let seeds = Vec::from_iter((0..count).map(|number| Self::seed(piece, number)));
        self.procedure.hash.each(seeds.as_flattened(), SEED_LEN, |number, digest| {
            if self.pattern.starts(digest) {
                let equation = self.procedure.equation(digest);
                candidates.push(Candidate { number: number as u64, equation });
            }
        });
        candidates.sort_by_key(|candidate| candidate.number);
        (candidates, count)
    }
}

/// A piece is the first `counters` curves of a procedure.
struct Procedures<'a> {
    search: &'a Search,
    catalogue: &'a Catalogue,
    counters: usize,
}

impl Sequence for Procedures<'_> {
    fn piece(&self, piece: Seed) -> (Vec<Candidate>, u64) {
        let Search { p, pattern, .. } = self.search;
        let (style, _, fixed) = self.catalogue.get(piece.index);
        let (mut seeds, mut numbers) = (vec![0; self.counters * style.seed_len()], Vec::new());
        for (counter, seed) in (0..).zip(seeds.chunks_mut(style.seed_len())) {
            style.write_seed(fixed, counter, true, seed);
        }
        style.hash.each(&seeds, style.seed_len(), |counter, digest| {
            if pattern.is_in(digest, style.is_little_endian) {
                numbers.push(counter as u64);
            }
        });
        numbers.sort_unstable();
        let candidate = |number| Candidate { number, equation: style.equation(p, fixed, number) };
        (numbers.into_iter().map(candidate).collect(), self.counters as u64)
    }
}
