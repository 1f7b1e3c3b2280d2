//! What an instance would take.

use std::time::{Duration, Instant};

use super::walk::Walk;
use super::{Instance, Kind, Problem};
use crate::points::RECORD_BYTES;
use crate::run::Seed;

const SAMPLE: Duration = Duration::from_millis(25);
const SAMPLES: usize = 10;

/// The expected cost of an instance, on any machine.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// Steps, each an addition on the curve. One solve in 23 takes more than twice as many.
    pub steps: f64,
    /// Distinguished points.
    pub points: f64,
    /// The bytes that those take in a run folder.
    pub storage_bytes: f64,
    /// Whether [`solve`](super::solve) takes a field of this size.
    pub is_supported: bool,
}

/// Computes the expected cost. [`Speed`] turns it into a time.
pub fn estimate(instance: &Instance) -> Estimate {
    let costs = instance.costs();
    let points: f64 = costs.iter().map(|cost| cost.points).sum();
    Estimate {
        steps: costs.iter().map(|cost| cost.steps).sum(),
        points,
        storage_bytes: points * RECORD_BYTES as f64,
        is_supported: instance.check_solvable().is_ok(),
    }
}

/// How fast one core of this machine works on an instance.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Speed {
    /// In the best of several short samples.
    pub steps_per_second: f64,
    /// The code that takes the steps.
    pub backend: String,
}

impl Speed {
    /// Walks for a quarter of a second. For a field that is too large for the walks, the 163-bit
    /// challenge of its kind stands in, so the real speed would be lower.
    pub fn measure(instance: &Instance) -> Self {
        let problem = stand_in(instance);
        if !problem.needs_walks() {
            let mut points = vec![problem.base.clone(); 128];
            let step = || {
                problem.curve.add_to_each(&mut points, &problem.target);
                points.len() as u64
            };
            return Self { steps_per_second: best_rate(step), backend: Self::backend_of(instance) };
        }
        let walk = Walk::new(&problem);
        let (mut herd, mut found, mut index) = (walk.herd(1), Vec::new(), 0);
        let mut next_seed = || {
            index += 1;
            Seed { run: 0, index }
        };
        let steps_per_second = best_rate(|| {
            found.clear();
            herd.advance(&mut next_seed, &mut found)
        });
        Self { steps_per_second, backend: herd.backend() }
    }

    /// The back end alone, without a measurement.
    pub fn backend_of(instance: &Instance) -> String {
        let problem = stand_in(instance);
        if problem.needs_walks() { Walk::new(&problem).herd(1).backend() } else { "plain".into() }
    }
}

fn stand_in(instance: &Instance) -> Problem {
    let name = match instance.kind() {
        _ if instance.check_solvable().is_ok() => return instance.hardest_problem(),
        Kind::Prime => "ECCp-163",
        Kind::Binary => "ECC2-163",
        Kind::Koblitz => "ECC2K-163",
    };
    Instance::named(name).expect("these are built in").hardest_problem()
}

fn best_rate(mut work: impl FnMut() -> u64) -> f64 {
    let sample = |_| {
        let (start, mut steps) = (Instant::now(), 0);
        while steps == 0 || start.elapsed() < SAMPLE {
            steps += work();
        }
        steps as f64 / start.elapsed().as_secs_f64()
    };
    (0..SAMPLES).map(sample).fold(0.0, f64::max)
}
