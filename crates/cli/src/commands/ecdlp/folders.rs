//! `widelane ecdlp status` and `merge`

use std::path::PathBuf;

use serde_json::{Value, json};
use widelane_analysis::{BigUint, ecdlp};

use crate::failure::Result;
use crate::report::{self, Format};
use crate::solver::{self, Budget, Display, units};

/// Show how far a run has come, as of its last checkpoint
#[derive(clap::Args)]
#[command(after_help = "Example:\n  widelane ecdlp status eccp-79")]
pub(crate) struct Status {
    /// The run folder, which may be in use
    #[arg(value_name = "DIR", required_unless_present = "run")]
    folder: Option<PathBuf>,

    /// The same, as `solve` takes it
    #[arg(long, value_name = "DIR", conflicts_with = "folder")]
    run: Option<PathBuf>,

    #[command(flatten)]
    format: Format,
}

impl Status {
    pub(super) fn run(self) -> Result {
        let folder = self.folder.or(self.run).unwrap_or_default();
        let status = ecdlp::status(&folder).map_err(solver::failure)?;
        let expected = ecdlp::estimate(&status.instance).steps;
        let state = match (&status.k, status.is_running) {
            (Some(_), _) => "solved",
            (None, true) => "running",
            (None, false) => "stopped",
        };
        let ids = decimal(&status.ids);
        let text = format!(
            "instance  {}\nstate     {state}\nsteps     {}, which is {}% of the expected {}\n\
             time      {}, summed over threads\npoints    {}\nrun ids   {}{}",
            super::describe(&status.instance),
            units::count(status.steps),
            units::rounded(100.0 * status.steps / expected),
            units::count(expected),
            units::time(status.core_seconds),
            status.points,
            ids.join(", "),
            status.k.as_ref().map_or(String::new(), |k| format!("\nk         {k}")),
        );
        let json = json!({
            "state": state,
            "k": status.k.as_ref().map(BigUint::to_string),
            "iterations": status.steps,
            "expected_iterations": expected,
            "core_seconds": status.core_seconds,
            "points": status.points,
            "run_ids": ids,
            "instance": status.instance.to_string(),
        });
        self.format.print(text, &json)
    }
}

/// Join the run folders of independent machines, and look for collisions across them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  widelane ecdlp merge laptop desktop --run all")]
pub(crate) struct Merge {
    /// The folders to read; they are not changed
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,

    /// The run folder, new or not, that receives their points [default: keep nothing]
    #[arg(long, short = 'o', visible_alias = "output", value_name = "DIR")]
    run: Option<PathBuf>,

    #[command(flatten)]
    budget: Budget,

    #[command(flatten)]
    format: Format,
}

impl Merge {
    pub(super) fn run(self) -> Result {
        let options = self.budget.options(self.run);
        let display = Display::start(&options)?;
        let merged = ecdlp::merge(&self.folders, &options, |progress| display.observe(progress));
        let merged = merged.map_err(solver::failure)?;
        if let Some(stop) = merged.stop {
            return Err(solver::stopped(stop, &options));
        }
        for id in &merged.repeated_ids {
            report::note(format_args!(
                "warning: the run id {id} is repeated, so some walks were taken twice; \
                 give each machine a folder of its own, and its own --seed or none"
            ));
        }

        let (mut lines, mut sources) = (Vec::new(), Vec::<Value>::new());
        for ecdlp::Source { folder, points, checked, .. } in &merged.sources {
            let folder = folder.display().to_string();
            lines.push(format!("{folder}: {points} points, {checked} of them checked"));
            sources.push(json!({ "folder": folder, "points": points, "checked": checked }));
        }
        let steps = units::count(merged.steps);
        lines.push(format!("in all: {} different points, from {steps} steps", merged.points));
        lines.push(merged.k.as_ref().map_or("no answer yet".into(), |k| format!("k = {k}")));
        let json = json!({
            "k": merged.k.as_ref().map(BigUint::to_string),
            "points": merged.points,
            "iterations": merged.steps,
            "repeated_run_ids": decimal(&merged.repeated_ids),
            "sources": sources,
        });
        self.format.print(lines.join("\n"), &json)
    }
}

fn decimal(ids: &[u64]) -> Vec<String> {
    ids.iter().map(u64::to_string).collect()
}
