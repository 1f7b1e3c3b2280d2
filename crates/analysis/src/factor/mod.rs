//! Factoring integers: trial division, roots, Pollard's rho, and then elliptic curves (ECM).
//!
//! ```
//! use std::ops::ControlFlow;
//! use widelane_analysis::factor::{Effort, evaluate, factor};
//! use widelane_analysis::run::Options;
//!
//! let numbers = [evaluate("2^67 - 1")?];
//! let report = factor(&numbers, &Effort::default(), &Options::default(), |_| ControlFlow::Continue(()))?;
//! let primes = report.factorizations[0].primes.keys();
//! assert!(primes.eq(&[193_707_721u64.into(), 761_838_257_287u64.into()]));
//! # Ok::<(), widelane_analysis::Error>(())
//! ```
//!
//! The lanes carry many curves on one number, or one curve on many. So give all numbers in one call.

mod campaign;
mod ecm;
mod effort;
mod expression;
mod folder;
mod gcd;
mod parts;
mod pipeline;
mod primality;
mod queue;
mod round;
mod sieve;
mod word;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Sender};

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::error::{Result, ensure};
use crate::gpu;
pub use crate::modular::MAX_BITS;
use crate::run::{Identity, Options, Progress, Run, Stop, Team, decimal};
use campaign::Campaign;
pub(crate) use ecm::device::check_device;
pub use ecm::{Bounds, Find};
pub use effort::Effort;
pub use expression::evaluate;
pub(crate) use expression::evaluate_signed;
use pipeline::Pipeline;
pub use primality::is_prime;

/// Primes and their exponents.
pub(crate) type Factors = BTreeMap<BigUint, u32>;

/// A number as a product of powers. Those of 0 and 1 are empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Factorization {
    /// The primes, as [`is_prime`] judges, with their exponents.
    pub primes: BTreeMap<BigUint, u32>,
    /// The composites that were not split, with their exponents.
    pub composites: BTreeMap<BigUint, u32>,
}

impl Factorization {
    /// Whether only primes are left.
    pub fn is_complete(&self) -> bool {
        self.composites.is_empty()
    }
}

/// What [`factor`] has found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// One for each number, in their order. After a stop, the last ones may be missing.
    pub factorizations: Vec<Factorization>,
    /// The curves that have split a number, with those of earlier calls on the same folder.
    pub finds: Vec<Find>,
    /// The curves that this call has finished, over all numbers.
    pub curves: u64,
    /// Why it ended before the effort was spent, if it did.
    pub stop: Option<Stop>,
}

/// Factors each of `numbers`, of up to [`MAX_BITS`] bits, as far as `effort` and the budget allow.
///
/// The observer's steps are modular products, and the work left is that at the present bounds. A
/// [GPU](Options::gpu) runs stage 1, on numbers of up to 1,024 bits.
pub fn factor(
    numbers: &[BigUint],
    effort: &Effort,
    options: &Options,
    mut observer: impl FnMut(&Progress) -> ControlFlow<()>,
) -> Result<Report> {
    factor_observed(numbers, effort, options, &mut observer, None)
}

/// The same, and it hands `ready` each number with its factorization, in their order, as soon as the
/// work on it and on those before it is over. After a stop it hands over the rest of the report.
///
/// Like the observer, `ready` runs on the caller's thread. Only the first rank calls it.
pub fn factor_each(
    numbers: &[BigUint],
    effort: &Effort,
    options: &Options,
    mut observer: impl FnMut(&Progress) -> ControlFlow<()>,
    mut ready: impl FnMut(&BigUint, &Factorization),
) -> Result<Report> {
    let ((sender, finished), mut count) = (mpsc::channel(), 0);
    let mut observer = |progress: &Progress| {
        for factorization in finished.try_iter() {
            ready(&numbers[count], &factorization);
            count += 1;
        }
        observer(progress)
    };
    let report = factor_observed(numbers, effort, options, &mut observer, Some(sender))?;
    if options.cluster.is_leader() {
        let rest = numbers.iter().zip(&report.factorizations).skip(count);
        rest.for_each(|(n, factorization)| ready(n, factorization));
    }
    Ok(report)
}

fn factor_observed(
    numbers: &[BigUint],
    effort: &Effort,
    options: &Options,
    observer: &mut dyn FnMut(&Progress) -> ControlFlow<()>,
    finished: Option<Sender<Factorization>>,
) -> Result<Report> {
    let (limit, reason) = if options.gpu.is_some() {
        (gpu::MAX_BITS, ", the limit on a GPU")
    } else {
        (MAX_BITS, "")
    };
    for (index, n) in numbers.iter().enumerate() {
        ensure!(n.bits() <= limit, Limit, "number {index} has more than {limit} bits{reason}");
    }
    let identity = Identity::of_text("factor", decimal(numbers), &effort.parameters());
    let run = Run::start(options, &identity, observer)?;
    let pipeline = run.together(run.device()?.map(Pipeline::new).transpose())?;
    let (saved, launch) =
        run.lead(|database| Ok((folder::load(database)?, database.launch(0, options.seed)?)))?;
    let memory = options.memory;
    let outcome = run.delegate(launch, |team| {
        Campaign::new(team, effort, launch.id, launch.number, finished).run(
            numbers,
            &[],
            saved,
            memory,
            pipeline,
        )
    })?;
    Ok(outcome.solved().expect("a stop is part of the report"))
}

/// Factors `n` on this thread, for setting an instance up. It always tries the same curves.
pub(crate) fn factor_within(n: &BigUint, hints: &[BigUint], effort: &Effort) -> Factorization {
    let report = Team::alone(|team| {
        let (numbers, memory) = (std::slice::from_ref(n), Options::default().memory);
        Campaign::new(team, effort, 0, 0, None).run(
            numbers,
            hints,
            folder::Saved::default(),
            memory,
            None,
        )
    });
    report.expect("nothing is saved or sent").factorizations.remove(0)
}
