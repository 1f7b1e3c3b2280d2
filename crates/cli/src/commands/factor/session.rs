//! What both commands do with their numbers.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::time::Instant;

use widelane_analysis::BigUint;
use widelane_analysis::factor::{self, Effort, Factorization};
use widelane_analysis::run::{Options, Progress, Stop};

use super::batches::Batches;
use super::json;
use super::numbers::Numbers;
use crate::failure::Result;
use crate::interrupt;
use crate::report::{self, Format};
use crate::solver::{self, Display};

pub(super) struct Session<'a> {
    pub(super) effort: &'a Effort,
    pub(super) options: &'a Options,
    pub(super) format: &'a Format,
    pub(super) line: fn(&BigUint, &Factorization) -> String,
}

#[derive(Default)]
pub(super) struct Tally {
    pub(super) curves: u64,
    pub(super) finds: usize,
    /// The numbers with a composite left, and of those the ones that gave no factor at all.
    pub(super) incomplete: usize,
    pub(super) unsplit: usize,
    pub(super) seconds: f64,
    pub(super) stop: Option<Stop>,
}

impl Session<'_> {
    /// Prints each line as soon as it is ready, and after a stop all that is known. Only the leader
    /// calls `open`.
    pub(super) fn run(&self, open: impl FnOnce() -> Result<Numbers>) -> Result<Tally> {
        // A folder belongs to one list, a report has one, and ranks must have the same.
        if self.options.folder.is_some() || self.format.json || self.options.cluster.ranks() > 1 {
            return self.run_whole(&self.share(|| open()?.all())?);
        }
        match open()? {
            Numbers::Given(numbers) => self.run_whole(&numbers),
            lines => self.run_batches(Batches::start(lines)?),
        }
    }

    fn share(&self, read: impl FnOnce() -> Result<Vec<BigUint>>) -> Result<Vec<BigUint>> {
        let text = solver::read_on_leader(&self.options.cluster, || {
            Ok(String::from_iter(read()?.iter().map(|n| format!("{n:x} "))) + " ")
        })?;
        let parse =
            |hex: &str| BigUint::parse_bytes(hex.as_bytes(), 16).expect("the leader wrote it");
        Ok(Vec::from_iter(text.split_whitespace().map(parse)))
    }

    fn run_whole(&self, numbers: &[BigUint]) -> Result<Tally> {
        let mut tally = Tally::default();
        self.work(numbers, self.options, &Display::start(self.options)?, &mut tally).map(|()| tally)
    }

    fn run_batches(&self, mut batches: Batches) -> Result<Tally> {
        let (display, start) = (Display::start(self.options)?, Instant::now());
        let (mut options, mut tally) = (self.options.clone(), Tally::default());
        while tally.stop.is_none()
            && let Some(batch) = batches.next()?
        {
            options.max_time =
                self.options.max_time.map(|time| time.saturating_sub(start.elapsed()));
            if !batch.is_empty() {
                self.work(&batch, &options, &display, &mut tally)?;
            }
            let is_late = options.max_time.is_some_and(|left| left.is_zero());
            if is_late || interrupt::is_requested() {
                tally.stop.get_or_insert(if is_late { Stop::OutOfTime } else { Stop::Cancelled });
            }
        }
        // Ctrl-C also stops the program that feeds ours, which looks like the end of the input.
        Ok(Tally {
            stop: tally.stop.or(interrupt::is_requested().then_some(Stop::Cancelled)),
            ..tally
        })
    }

    fn work(
        &self,
        numbers: &[BigUint],
        options: &Options,
        display: &Display,
        tally: &mut Tally,
    ) -> Result {
        let (lines, mut printed, start) = (RefCell::new(Vec::new()), Ok(()), Instant::now());
        let print = || match lines.take() {
            lines if lines.is_empty() => Ok(()),
            lines => {
                display.hide();
                report::print(lines.join("\n"))
            }
        };
        let observer = |progress: &Progress| {
            printed = print();
            if printed.is_ok() { display.observe(progress) } else { ControlFlow::Break(()) }
        };
        let ready = |n: &BigUint, result: &Factorization| {
            let is_whole = result.primes.is_empty() && result.composites.values().sum::<u32>() == 1;
            tally.incomplete += usize::from(!result.is_complete());
            tally.unsplit += usize::from(is_whole);
            lines.borrow_mut().extend((!self.format.json).then(|| (self.line)(n, result)));
        };
        let report = factor::factor_each(numbers, self.effort, options, observer, ready);
        display.hide();
        printed.and_then(|()| print())?;
        let report = report.map_err(solver::failure)?;
        tally.curves += report.curves;
        tally.finds += report.finds.len();
        tally.seconds += start.elapsed().as_secs_f64();
        tally.stop = report.stop;
        if self.format.json && options.cluster.is_leader() {
            json::print(numbers, &report, tally.seconds)?;
        }
        Ok(())
    }
}

/// Each as often as its exponent says.
pub(super) fn repeated(powers: &BTreeMap<BigUint, u32>) -> impl Iterator<Item = String> {
    powers
        .iter()
        .flat_map(|(base, &exponent)| std::iter::repeat_n(base.to_string(), exponent as usize))
}
