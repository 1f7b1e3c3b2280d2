//! `widelane ecdlp solve`

use std::path::PathBuf;
use std::time::Instant;

use serde_json::json;
use widelane_analysis::ecdlp::{self, Instance, Speed};
use widelane_analysis::run::Options;

use crate::failure::{Failure, Result};
use crate::report::{self, Format};
use crate::solver::{self, GpuArgument, RunArguments, units};

/// Over a year of one core. Nobody means to start that much without a folder or a time limit.
const MAX_UNSAVED_STEPS: f64 = (1u64 << 52) as f64;

/// Find the logarithm, and print it in decimal
#[derive(clap::Args)]
#[command(after_help = "Examples:
  widelane ecdlp solve instance.txt
  widelane ecdlp solve ECCp-79 --run eccp-79 --max-time 1h
  widelane ecdlp solve ECC2K-130 --run ecc2k-130 --gpu
  mpirun widelane ecdlp solve ECC2K-130 --run ecc2k-130    (built with --features mpi)")]
pub(crate) struct Solve {
    #[arg(default_value = "-", help = super::instance_help())]
    instance: PathBuf,

    #[command(flatten)]
    run: RunArguments,

    #[command(flatten)]
    gpu: GpuArgument,

    #[command(flatten)]
    format: Format,
}

impl Solve {
    pub(super) fn run(self) -> Result {
        self.run.with_gpu(self.gpu.choice(), |options| {
            let start = Instant::now();
            let text = solver::read_on_leader(&options.cluster, || {
                let instance = super::read(&self.instance)?;
                announce(&instance, options)?;
                Ok(instance.to_string())
            })?;
            let instance = text.parse().map_err(solver::failure)?;
            let solution =
                solver::watch(options, |observer| ecdlp::solve(&instance, options, observer))?;
            let Some(solution) = solution else { return Ok(()) };
            let (k, seconds) = (solution.k.to_string(), start.elapsed().as_secs_f64());
            let steps = match solution.steps {
                0.0 => "without walks".into(),
                steps => format!("after {} steps", units::count(steps)),
            };
            report::note(format_args!("solved in {}, {steps}", units::time(seconds)));
            let json = json!({ "k": k, "iterations": solution.steps, "seconds": seconds });
            self.format.print(k, &json)
        })
    }
}

/// Says what to expect, and refuses what is hopeless.
fn announce(instance: &Instance, options: &Options) -> Result {
    let estimate = ecdlp::estimate(instance);
    let steps = units::count(estimate.steps);
    let mut cost = format!("{}: about {steps} steps", super::describe(instance));
    let is_vast = estimate.steps > MAX_UNSAVED_STEPS;
    if is_vast || !estimate.is_supported {
        let seconds = estimate.steps / Speed::measure(instance).steps_per_second;
        let bound = if estimate.is_supported { "" } else { "over " };
        cost += &format!(", which would take {bound}{} on one core", units::time(seconds));
    }
    if !estimate.is_supported {
        let limits = "walks need a prime field of up to 256 bits, or a binary one of up to 163";
        return Err(Failure::new(format_args!("{cost}; {limits}")));
    }
    solver::announce(cost, is_vast, options)
}
