//! Races against a count of cycles that a paper gives.
//!
//! The cycles are priced at the clock rate of scalar code. A CPU that slows down for wide vectors
//! therefore takes fewer cycles than the ratio says.

#![allow(dead_code, reason = "only some families call each")]

use std::time::Instant;

use crate::race::{Race, hertz};

/// The least of the times, in seconds, that `rounds` calls report.
pub fn least_of(cycles: u32, rounds: usize, mut measure: impl FnMut() -> f64) -> Race {
    let (mut seconds, mut fastest) = (f64::MAX, 0.0_f64);
    for round in 0..rounds {
        if round % rounds.div_ceil(8) == 0 {
            fastest = fastest.max(hertz());
        }
        seconds = seconds.min(measure());
    }
    let peer = 1e9 * f64::from(cycles) / fastest;
    Race::timed_elsewhere(1e9 * seconds, &format!("{cycles} cycles"), peer)
}

/// One step of a built-in instance's walk, on one core.
#[cfg(any(feature = "ecc2k130", feature = "ecdlp"))]
pub fn step_race(name: &str, cycles: u32) -> Race {
    use widelane_analysis::ecdlp::{Instance, Speed};

    let instance = Instance::named(name).unwrap();
    least_of(cycles, 8, || 1.0 / Speed::measure(&instance).steps_per_second)
}

/// The least time for one of the `jobs` that a call does.
pub fn cycles_race(cycles: u32, jobs: usize, mut call: impl FnMut()) -> Race {
    least_of(cycles, 64, || seconds(&mut call) / jobs as f64)
}

/// The mean time of a randomised call, which is told its number.
pub fn mean_race(cycles: u32, calls: usize, mut call: impl FnMut(usize)) -> Race {
    least_of(cycles, 1, || seconds(|| (0..calls).for_each(&mut call)) / calls as f64)
}

fn seconds(call: impl FnOnce()) -> f64 {
    let start = Instant::now();
    call();
    start.elapsed().as_secs_f64()
}
