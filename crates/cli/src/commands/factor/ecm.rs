//! `widelane ecm`

use std::path::PathBuf;

use widelane_analysis::BigUint;
use widelane_analysis::factor::{Bounds, Effort, Factorization};

use super::numbers::Numbers;
use super::session::{Session, Tally, repeated};
use crate::failure::{Failure, Result};
use crate::files::Inputs;
use crate::report::{self, Format};
use crate::solver::{self, GpuArgument, RunArguments, units};

/// Try elliptic curves with given bounds, and print each number's factors and cofactor on a line
#[derive(clap::Args)]
#[command(after_help = "Examples:
  echo 2^128+1 | widelane ecm --b1 11e3
  widelane ecm --b1 500 --b2 30000 --curves 20 cofactors.txt
  widelane ecm --b1 1e6 --b2 1e7 --curves 1e5 --gpu hard.txt")]
pub(crate) struct Ecm {
    /// A number or an expression on each line
    #[arg(default_value = "-")]
    file: PathBuf,

    /// The bound of stage 1, such as 8192 or 3e6
    #[arg(long, value_parser = units::parse_count)]
    b1: u64,

    /// The bound of stage 2, or 0 for none [default: 100 B1]
    #[arg(long, value_parser = units::parse_count)]
    b2: Option<u64>,

    /// The curves for each number [default: those that the primes which suit B1 are expected to take]
    #[arg(long, short, value_name = "C", value_parser = units::parse_count)]
    curves: Option<u64>,

    #[command(flatten)]
    run: RunArguments,

    #[command(flatten)]
    gpu: GpuArgument,

    #[command(flatten)]
    format: Format,
}

impl Ecm {
    pub(crate) fn run(self) -> Result {
        let Self { file, b1, b2, curves, run, gpu, format } = self;
        let bounds = Bounds::new(b1, b2).map_err(solver::failure)?;
        let effort = Effort::curves(bounds, curves).map_err(solver::failure)?;
        run.with_gpu(gpu.choice(), |options| {
            let line = |n: &BigUint, result: &Factorization| {
                let factors =
                    Vec::from_iter(repeated(&result.primes).chain(repeated(&result.composites)));
                if factors.is_empty() { n.to_string() } else { factors.join(" ") }
            };
            let session = Session { effort: &effort, options, format: &format, line };
            let tally = session.run(|| Inputs::default().lines(&file).map(Numbers::by_lines))?;
            if options.cluster.is_leader() {
                report::note(summary(&tally, bounds));
            }
            match (tally.stop, tally.unsplit) {
                (Some(stop), _) => Err(solver::stopped(stop, options)),
                (None, 0) => Ok(()),
                (None, count) => {
                    let cause = format!("no factor was found of {count} of the numbers");
                    Err(Failure::stopped(cause).remedy("allow more --curves, or raise --b1"))
                }
            }
        })
    }
}

fn summary(tally: &Tally, bounds: Bounds) -> String {
    let (Tally { curves, finds, incomplete, .. }, b1, b2) = (tally, bounds.b1(), bounds.b2());
    format!(
        "B1 = {b1}, B2 = {b2}, {}; curves run to their end: {curves}; finds: {finds}; lines that end in a composite: {incomplete}",
        units::time(tally.seconds),
    )
}
