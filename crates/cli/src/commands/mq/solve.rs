//! `widelane mq solve`

use std::path::PathBuf;
use std::time::Instant;

use serde_json::json;
use widelane_analysis::mq::{Plan, System};

use super::Wishes;
use crate::failure::Result;
use crate::files::Inputs;
use crate::report::{self, Format};
use crate::solver::{self, RunArguments, units};

/// Months of one core. Nobody means to start that much without a folder or a time limit.
const MAX_UNSAVED_LOG_STEPS: f64 = 53.0;

/// Find a solution, and print it as the challenges do
#[derive(clap::Args)]
#[command(after_help = "Examples:
  widelane mq solve system.txt
  widelane mq solve system.txt --method xl --memory 16G --run system")]
pub(crate) struct Solve {
    #[arg(default_value = "-", help = super::SYSTEM)]
    system: PathBuf,

    #[command(flatten)]
    wishes: Wishes,

    #[command(flatten)]
    run: RunArguments,

    #[command(flatten)]
    format: Format,
}

impl Solve {
    pub(super) fn run(self) -> Result {
        let Self { system: path, wishes, run, format } = self;
        run.on_cluster(|options| {
            let (start, choices) = (Instant::now(), wishes.choices());
            let text = solver::read_on_leader(&options.cluster, || {
                let system = super::read(&mut Inputs::default(), &path)?;
                // What cannot be planned is for the solver to refuse, or is a run under way.
                if let Ok(estimate) = system.estimate(&choices, options)
                    && let Ok(Some(plan)) = estimate.chosen()
                {
                    solver::announce(
                        describe(plan),
                        plan.log2_steps > MAX_UNSAVED_LOG_STEPS,
                        options,
                    )?;
                }
                Ok(system.to_string())
            })?;
            let system: System = text.parse().map_err(solver::failure)?;
            let solution =
                solver::watch(options, |observer| system.solve(&choices, options, observer))?;
            let Some(solution) = solution else { return Ok(()) };
            let seconds = start.elapsed().as_secs_f64();
            report::note(format_args!("solved in {}", units::time(seconds)));
            let json = json!({ "solution": solution, "seconds": seconds });
            format.print(system.format_answer(&solution), &json)
        })
    }
}

fn describe(plan: &Plan) -> String {
    let Plan { fixed, guessed, log2_steps, .. } = plan;
    let degree =
        plan.macaulay.map_or(String::new(), |shape| format!(" at degree {}", shape.degree));
    let (method, memory) = (plan.method.name(), units::size(plan.memory_bytes));
    format!(
        "{method}{degree}, with {fixed} variables fixed and {guessed} guessed: about 2^{log2_steps:.1} steps in {memory}"
    )
}
