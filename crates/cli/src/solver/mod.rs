//! What the solvers' commands share: their options, their progress, and how they fail.

mod display;
mod gpu;
pub(crate) mod units;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use serde_json::json;
use widelane_analysis::gpu::Choice;
use widelane_analysis::run::{Cluster, Options, Outcome, Progress, Stop};
use widelane_analysis::{Error, ErrorKind};

use crate::failure::{Failure, Result};
use crate::files::{self, Inputs};
use crate::report::{self, Format};
pub(crate) use display::Display;
pub(crate) use gpu::GpuArgument;

pub(crate) type Observer<'a> = &'a mut dyn FnMut(&Progress) -> ControlFlow<()>;

/// The limits of a run.
#[derive(clap::Args)]
pub(crate) struct Budget {
    /// Stop after this long, such as 90, 15m, 12h or 7d
    #[arg(long, value_name = "TIME", value_parser = units::parse_time)]
    max_time: Option<Duration>,

    /// The memory that each process may take, such as 64M or 8G [default: 512M]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_size)]
    memory: Option<u64>,
}

impl Budget {
    pub(crate) fn options(&self, folder: Option<PathBuf>) -> Options {
        let mut options = Options::default();
        options.memory = self.memory.unwrap_or(options.memory);
        (options.max_time, options.folder) = (self.max_time, folder);
        options
    }
}

/// What an estimate is for.
#[derive(clap::Args)]
pub(crate) struct Machine {
    /// The memory of each process, such as 8G [default: 512M]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_size)]
    memory: Option<u64>,

    /// The threads of each process [default: one per core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,

    /// The processes of the cluster
    #[arg(long, value_name = "N", default_value = "1")]
    pub(crate) ranks: usize,
}

impl Machine {
    pub(crate) fn options(&self) -> Options {
        let mut options = Options::default();
        (options.memory, options.threads) = (self.memory.unwrap_or(options.memory), self.threads);
        options
    }
}

#[derive(clap::Args)]
pub(crate) struct RunArguments {
    /// Keep the run in this folder; the same command resumes it
    #[arg(long, value_name = "DIR")]
    run: Option<PathBuf>,

    /// The threads of each process [default: one per core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,

    /// The run id, from which all random choices follow [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    budget: Budget,
}

impl RunArguments {
    /// Runs `solver` on every rank. Only the leader reports a failure.
    pub(crate) fn on_cluster(self, solver: impl FnOnce(&Options) -> Result) -> Result {
        self.with_gpu(None, solver)
    }

    /// The same, with a GPU for each rank if there is a choice.
    pub(crate) fn with_gpu(
        self,
        gpu: Option<Choice>,
        solver: impl FnOnce(&Options) -> Result,
    ) -> Result {
        let mut options = self.budget.options(self.run);
        (options.threads, options.seed, options.gpu) = (self.threads, self.seed, gpu);
        options.cluster = Cluster::join().map_err(failure)?;
        let is_leader = options.cluster.is_leader();
        solver(&options).map_err(|failure| if is_leader { failure } else { failure.silent() })
    }
}

/// The text that the leader reads. The other ranks may have no access to its file.
pub(crate) fn read_on_leader(
    cluster: &Cluster,
    read: impl FnOnce() -> Result<String>,
) -> Result<String> {
    let own = if cluster.is_leader() { read() } else { Ok(String::new()) };
    let shared = cluster.share(own.as_ref().cloned().unwrap_or_default()).map_err(failure)?;
    own?;
    if shared.is_empty() { Err(Failure::new("the leader has no instance")) } else { Ok(shared) }
}

/// Says what to expect, or refuses vast work that has neither a folder nor a time limit.
pub(crate) fn announce(cost: String, is_vast: bool, options: &Options) -> Result {
    if is_vast && options.folder.is_none() && options.max_time.is_none() {
        return Err(Failure::new(cost).remedy("to start anyway, give --run DIR or --max-time"));
    } else if options.cluster.is_leader() {
        report::note(cost);
    }
    Ok(())
}

/// Runs `solver` under a display of its progress. Only the leader gets the answer.
pub(crate) fn watch<T>(
    options: &Options,
    solver: impl FnOnce(Observer<'_>) -> std::result::Result<Outcome<T>, Error>,
) -> Result<Option<T>> {
    let display = Display::start(options)?;
    match solver(&mut |progress| display.observe(progress)).map_err(failure)? {
        Outcome::Stopped(stop) => Err(stopped(stop, options)),
        Outcome::Solved(answer) => Ok(options.cluster.is_leader().then_some(answer)),
    }
}

pub(crate) fn verdict(is_valid: bool, format: &Format, [yes, no]: [&str; 2]) -> Result {
    if is_valid || format.json {
        format.print(yes, &json!({ "valid": is_valid }))?;
    }
    if is_valid { Ok(()) } else { Err(Failure::definite_no(no)) }
}

/// Reads an instance of at most `limit` bytes, whose format the page `doc` describes.
pub(crate) fn read<T: FromStr<Err = Error>>(
    inputs: &mut Inputs,
    limit: usize,
    path: &Path,
    doc: &str,
) -> Result<T> {
    let parsed = inputs.parse_up_to(limit, path, |text| Ok(text.as_str().parse()))?;
    parsed.map_err(|error| failure_in(path, doc, error))
}

/// A failure to read the file at `path`, whose format the page `doc` describes.
pub(crate) fn failure_in(path: &Path, doc: &str, error: Error) -> Failure {
    let (name, line, kind) = (files::input_name(path), error.line(), error.kind());
    let failure = match kind {
        ErrorKind::NoSolution | ErrorKind::Limit | ErrorKind::Unfactored => failure(error),
        _ => failure(error).remedy(format_args!("correct the file; {doc} describes the format")),
    };
    match line {
        Some(line) => failure.at_line(name, line),
        None => failure.at(name),
    }
}

pub(crate) fn stopped(stop: Stop, options: &Options) -> Failure {
    let cause = if stop == Stop::OutOfTime { "the time is up" } else { "interrupted" };
    match &options.folder {
        Some(folder) => Failure::stopped(format_args!("{cause}; saved in {}", folder.display()))
            .remedy("the same command goes on from here"),
        None => Failure::stopped(format_args!("{cause}; the work is not kept"))
            .remedy("with --run DIR, the same command goes on where it stopped"),
    }
}

pub(crate) fn failure(error: Error) -> Failure {
    let remedy = match error.kind() {
        ErrorKind::NoSolution => return Failure::definite_no(error.cause()),
        ErrorKind::Memory => "allow more with --memory",
        ErrorKind::OtherRun => "name another folder",
        ErrorKind::NewerFormat => "use the release that wrote it, or a later one",
        ErrorKind::InUse => "wait for that process to end, or stop it",
        ErrorKind::Damaged => "restore the folder from a copy, or do without it",
        ErrorKind::DiskFull => "free some space; a run folder goes on from its last checkpoint",
        ErrorKind::Device => "a run folder goes on from its last checkpoint, with or without --gpu",
        _ => return Failure::new(error.cause()),
    };
    Failure::new(error.cause()).remedy(remedy)
}
