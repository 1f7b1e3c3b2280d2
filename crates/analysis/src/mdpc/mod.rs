//! How often a bit-flipping decoder fails, for designers of quasi-cyclic moderate-density codes.
//!
//! Every trial draws a new code and a new error, so trials are independent. The decoder is that of
//! BIKE and QcBits in this library.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use widelane_analysis::mdpc::{Decoder, Experiment};
//! use widelane_analysis::run::Options;
//!
//! let mut experiment = Experiment::named("qcbits").unwrap();
//! experiment.decoder = Decoder::fixed(&[28, 26, 24, 23, 23, 23])?;
//! let histogram = experiment.run(100, &Options::default(), |_| ControlFlow::Continue(()))?;
//! let failures = histogram.share(histogram.failures());
//! assert!(histogram.trials() == 100 && failures.high < 0.2);
//! # Ok::<(), widelane_analysis::Error>(())
//! ```

mod decoder;
mod histogram;
#[cfg(test)]
mod tests;
mod trials;

use std::ops::ControlFlow;

use widelane_arith::cyclic::Counters;
use widelane_arith::mdpc::{BIKE, Parameters, QCBITS};

use crate::error::{Result, ensure};
use crate::run::{Identity, Options, Progress, Run};
pub use decoder::Decoder;
pub use histogram::{Histogram, Interval};

const MAX_BLOCK_BITS: usize = 1 << 18;
const MAX_ERRORS: usize = 1 << 12;
const MAX_TRIALS: u64 = 10_000_000_000_000;

const NAMED: [(&str, Parameters); 4] =
    [("qcbits", QCBITS), ("bike-l1", BIKE[0]), ("bike-l3", BIKE[1]), ("bike-l5", BIKE[2])];

/// A size of code with two blocks, a number of errors, and a decoder. Start from a named one, and set
/// what you need.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Experiment {
    /// r, the length of each block: from 2 to 262,144. It need not be prime.
    pub block_bits: usize,
    /// The ones in each column, and so half of those in a row: from 1 to 255.
    pub column_weight: usize,
    /// t, the weight of each error: from 1 to 4,096.
    pub errors: usize,
    /// The thresholds.
    pub decoder: Decoder,
}

impl Experiment {
    /// That of `qcbits`, `bike-l1`, `bike-l3` or `bike-l5`, in either letter case.
    pub fn named(name: &str) -> Option<Self> {
        let &(_, Parameters { size, weight, errors, iterations }) =
            NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        let decoder = Decoder(iterations.into());
        Some(Self { block_bits: size, column_weight: weight, errors, decoder })
    }

    /// Those names.
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().map(|(name, _)| *name)
    }

    /// Decodes until there are `trials` trials, up to 10^13. [`run`](crate::run) describes the options
    /// and the observer.
    ///
    /// If it must stop early, it returns what it has. A folder keeps its trials, so a later call can ask
    /// for more. Without a stop, the result depends on the seed alone, and not on the threads.
    pub fn run(
        &self,
        trials: u64,
        options: &Options,
        mut observer: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Histogram> {
        self.run_observed(trials, options, &mut observer)
    }

    fn run_observed(
        &self,
        trials: u64,
        options: &Options,
        observer: &mut dyn FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Histogram> {
        self.check()?;
        ensure!(
            (1..=MAX_TRIALS).contains(&trials),
            Limit,
            "{trials} trials are not from 1 to 10^13"
        );
        trials::complete(&Run::start(options, &self.identity(), observer)?, self, trials)
    }

    fn check(&self) -> Result {
        let Self { block_bits, column_weight, errors, .. } = *self;
        let limits = [
            ("block length", block_bits, 2, MAX_BLOCK_BITS),
            ("column weight", column_weight, 1, Counters::MAX.min(block_bits)),
            ("number of errors", errors, 1, MAX_ERRORS.min(block_bits.saturating_mul(2))),
        ];
        for (name, value, min, max) in limits {
            ensure!(
                (min..=max).contains(&value),
                Limit,
                "the {name}, {value}, is not from {min} to {max}"
            );
        }
        Ok(())
    }

    fn identity(&self) -> Identity {
        let Self { block_bits, column_weight, errors, decoder } = self;
        let instance =
            format!("r = {block_bits}\nd = {column_weight}\nt = {errors}\n{}", decoder.text());
        Identity::of_text("mdpc", instance, "trials 1")
    }
}
