//! What the problems for Wagner's tree share: their options and their reports.

use std::time::Instant;

use serde_json::json;
use widelane_analysis::Error;
use widelane_analysis::birthday::{self, Choices, Plan, Solution};
use widelane_analysis::run::{Options, Outcome};

use crate::failure::Result;
use crate::report::{self, Format};
use crate::solver::{self, Observer, RunArguments, units};

/// Over a year of one core. Nobody means to start that much without a folder or a time limit.
const MAX_UNSAVED_LOG_STEPS: f64 = 52.0;

type Planned = std::result::Result<Plan, Error>;
type Solved = std::result::Result<Outcome<Solution>, Error>;

#[derive(clap::Args)]
struct Room {
    /// The disk that each process may take, such as 700G [default: what is free]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_size)]
    disk: Option<u64>,

    /// Keep lists to 2^N entries [default: the cheapest size that fits]
    #[arg(long, value_name = "N")]
    list_bits: Option<u32>,
}

impl Room {
    fn choices(&self, ranks: usize) -> Choices {
        let mut choices = Choices::default();
        (choices.disk, choices.list_bits, choices.ranks) = (self.disk, self.list_bits, Some(ranks));
        choices
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Estimate {
    #[command(flatten)]
    machine: solver::Machine,

    #[command(flatten)]
    room: Room,

    #[command(flatten)]
    format: Format,
}

/// A number that may be beyond any float, from its binary logarithm.
fn large(log: f64) -> String {
    if log < 20.0 { units::rounded(log.exp2()) } else { format!("2^{log:.1}") }
}

fn describe(plan: &Plan) -> String {
    let Plan { lists, list_bits, clamped_bits, .. } = plan;
    format!("{lists} of up to 2^{list_bits} entries, with {clamped_bits} bits clamped")
}

fn storage(plan: &Plan) -> String {
    let place = if plan.is_on_disk { "on disk" } else { "in memory" };
    format!("{} {place}", units::size(plan.storage_bytes))
}

impl Estimate {
    pub(super) fn memory(&self) -> u64 {
        self.machine.options().memory
    }

    pub(super) fn run(self, estimate: impl FnOnce(&Choices, &Options) -> Planned) -> Result {
        let choices = self.room.choices(self.machine.ranks);
        let plan = estimate(&choices, &self.machine.options()).map_err(solver::failure)?;
        let rate = birthday::steps_per_second();
        let time = |log_steps: f64| units::long_time(log_steps - rate.log2());
        let mut text = format!(
            "lists    {}\nstorage  {}\nruns     {}\nsteps    {}\nspeed    {} on one core, in memory\n\
             time     {} on one core, if the disk and the network keep up",
            describe(&plan),
            storage(&plan),
            large(plan.log2_runs),
            large(plan.log2_steps),
            units::rate(rate),
            time(plan.log2_steps),
        );
        if plan.chance < 0.95 {
            text += &format!("\nchance   {:.2e}, as the runs are limited", plan.chance);
        }
        if let Some(pollard) = &plan.pollard {
            let (runs, time) = (large(pollard.log2_runs), time(pollard.log2_steps));
            let (lists, bits) = (pollard.lists, pollard.list_bits);
            text +=
                &format!("\nPollard  {runs} runs on {lists} lists of 2^{bits} would take {time}");
        }
        let json = json!({
            "lists": plan.lists,
            "list_bits": plan.list_bits,
            "clamped_bits": plan.clamped_bits,
            "storage_bytes": plan.storage_bytes,
            "on_disk": plan.is_on_disk,
            "expected_runs": plan.log2_runs.exp2(),
            "log2_runs": plan.log2_runs,
            "log2_iterations": plan.log2_steps,
            "chance": plan.chance,
            "iterations_per_second": rate,
            "core_seconds": plan.log2_steps.exp2() / rate,
            "pollard": plan.pollard.map(|pollard| json!({
                "lists": pollard.lists,
                "list_bits": pollard.list_bits,
                "log2_runs": pollard.log2_runs,
                "log2_iterations": pollard.log2_steps,
            })),
        });
        self.format.print(text, &json)
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Solve {
    #[command(flatten)]
    run: RunArguments,

    #[command(flatten)]
    room: Room,

    #[command(flatten)]
    format: Format,
}

impl Solve {
    pub(super) fn run<P>(
        self,
        read: impl FnOnce(&Options) -> Result<P>,
        estimate: fn(&P, &Choices, &Options) -> Planned,
        solve: fn(&P, &Choices, &Options, Observer<'_>) -> Solved,
    ) -> Result {
        self.run.on_cluster(|options| {
            let (start, problem) = (Instant::now(), read(options)?);
            let choices = self.room.choices(options.cluster.ranks());
            solver::read_on_leader(&options.cluster, || {
                // What cannot be planned is for the solver to refuse, or is a run under way.
                let plan = estimate(&problem, &choices, options).ok();
                plan.map_or(Ok(()), |plan| announce(&plan, options)).map(|()| "planned".into())
            })?;
            let solution =
                solver::watch(options, |observer| solve(&problem, &choices, options, observer))?;
            let Some(Solution { indices, runs, dropped, .. }) = solution else { return Ok(()) };
            let seconds = start.elapsed().as_secs_f64();
            let time = units::time(seconds);
            report::note(format_args!(
                "solved in {time}, by run {runs}; {dropped} entries were dropped"
            ));
            let json =
                json!({ "indices": indices, "runs": runs, "dropped": dropped, "seconds": seconds });
            self.format.print(Vec::from_iter(indices.iter().map(u64::to_string)).join(" "), &json)
        })
    }
}

/// Says what to expect, and refuses what is hopeless.
fn announce(plan: &Plan, options: &Options) -> Result {
    let (runs, steps) = (large(plan.log2_runs), large(plan.log2_steps));
    let cost = format!(
        "lists: {}; {}; about {runs} runs and {steps} steps",
        describe(plan),
        storage(plan)
    );
    // If the runs are used up early, they take only that share of the steps.
    let is_vast =
        plan.log2_steps + plan.chance.max(f64::MIN_POSITIVE).log2() > MAX_UNSAVED_LOG_STEPS;
    solver::announce(cost, is_vast, options)
}
