//! Timing. Noise only ever adds time, so each figure is the least of many short samples.

use std::hint::black_box;
use std::time::{Duration, Instant};

use widelane_simd::ct::opaque;

/// Long enough to dwarf the cost of reading the clock, and short enough to dodge interrupts.
const SAMPLE: Duration = Duration::from_micros(200);
const BUDGET: Duration = Duration::from_millis(60);

/// The time of one call.
pub(super) fn shortest_seconds(mut operation: impl FnMut()) -> f64 {
    let (start, mut calls, mut shortest) = (Instant::now(), 1_u32, f64::INFINITY);
    while start.elapsed() < BUDGET || shortest.is_infinite() {
        let sample_start = Instant::now();
        for _ in 0..calls {
            operation();
        }
        match sample_start.elapsed() {
            elapsed if elapsed < SAMPLE => calls *= 2,
            elapsed => shortest = shortest.min(elapsed.as_secs_f64() / f64::from(calls)),
        }
    }
    shortest
}

/// Estimates the core clock, which the time-stamp counter does not follow.
///
/// It times a chain in which each instruction needs the one before, and takes one cycle. Both
/// operands are registers, since some cores add constants while renaming, in no time at all.
pub(super) fn estimate_hertz() -> f64 {
    const ROUNDS: u32 = 1 << 12;
    const PAIRS: u32 = 16;
    let chain = || {
        let (mut value, step) = black_box((1_u64, 3));
        for _ in 0..ROUNDS {
            for _ in 0..PAIRS {
                value = opaque(opaque(value.wrapping_add(step)) ^ step);
            }
        }
        black_box(value);
    };
    f64::from(2 * PAIRS * ROUNDS) / shortest_seconds(chain)
}
