//! `widelane mdpc`

use std::fmt::Write;

use serde_json::{Value, json};
use widelane_analysis::Error;
use widelane_analysis::mdpc::{Decoder, Experiment, Histogram, Interval};

use crate::failure::Result;
use crate::report::Format;
use crate::solver::{self, Display, RunArguments, units};

/// More take a day of one core. Nobody means to start that much without a folder or a time limit.
const MAX_UNSAVED_TRIALS: u64 = 1_000_000_000;

/// Study quasi-cyclic moderate-density codes, such as those of BIKE and QcBits
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  widelane mdpc simulate qcbits")]
pub(crate) enum Command {
    Simulate(Simulate),
}

/// Decode random errors under random codes, and count the iterations and the failures
#[derive(clap::Args)]
#[command(after_help = "Examples:
  widelane mdpc simulate qcbits --trials 1e6
  widelane mdpc simulate bike-l1 --block 9739 --trials 1e8 --run bike-9739
  widelane mdpc simulate --block 9857 --weight 71 --errors 134 --thresholds 44,42,40,37,36 --iterations 12")]
pub(crate) struct Simulate {
    /// What the options start from: qcbits, bike-l1, bike-l3 or bike-l5
    #[arg(value_name = "NAME", default_value = "qcbits", value_parser = named)]
    start: Experiment,

    /// The length of each of the two blocks
    #[arg(long, value_name = "R")]
    block: Option<usize>,

    /// The ones in each column, which is half of those in a row
    #[arg(long, value_name = "D")]
    weight: Option<usize>,

    /// The weight of each error
    #[arg(long, value_name = "T")]
    errors: Option<usize>,

    /// Another decoder: for each iteration, the failed checks at which a bit flips
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    thresholds: Option<Vec<u32>>,

    /// Another decoder, whose threshold is max(floor(SLOPE w + INTERCEPT), MIN) for a syndrome of weight w
    #[arg(long, value_name = "SLOPE,INTERCEPT,MIN", value_parser = parse_affine, conflicts_with = "thresholds")]
    affine: Option<(f64, f64, u32)>,

    /// Cut the decoder short, or go on with its last threshold
    #[arg(long, value_name = "N")]
    iterations: Option<usize>,

    /// Start as Black-Gray-Flip does, with bits gray up to this far below the threshold
    #[arg(long, value_name = "MARGIN")]
    gray: Option<u32>,

    /// The decodings, such as 5000 or 1e6. Those in the run's folder count
    #[arg(long, value_name = "N", default_value = "10000", value_parser = units::parse_count)]
    trials: u64,

    #[command(flatten)]
    run: RunArguments,

    #[command(flatten)]
    format: Format,
}

impl Command {
    pub(crate) fn run(self) -> Result {
        let Self::Simulate(command) = self;
        let experiment = command.experiment().map_err(solver::failure)?;
        let Simulate { trials, run, format, .. } = command;
        run.on_cluster(|options| {
            let Experiment { block_bits, column_weight, errors, .. } = experiment;
            let count = units::count(trials as f64);
            let cost =
                format!("r = {block_bits}, d = {column_weight}, t = {errors}: {count} trials");
            solver::announce(cost, trials > MAX_UNSAVED_TRIALS, options)?;
            let display = Display::start(options)?;
            let outcome = experiment.run(trials, options, |progress| display.observe(progress));
            drop(display);
            let histogram = outcome.map_err(solver::failure)?;
            if options.cluster.is_leader() {
                format.print(table(&histogram), &report(&experiment, &histogram))?;
            }
            histogram.stop().map_or(Ok(()), |stop| Err(solver::stopped(stop, options)))
        })
    }
}

impl Simulate {
    fn experiment(&self) -> std::result::Result<Experiment, Error> {
        let mut experiment = self.start.clone();
        experiment.block_bits = self.block.unwrap_or(experiment.block_bits);
        experiment.column_weight = self.weight.unwrap_or(experiment.column_weight);
        experiment.errors = self.errors.unwrap_or(experiment.errors);
        let mut decoder = match (&self.thresholds, self.affine) {
            (Some(thresholds), _) => Decoder::fixed(thresholds)?,
            (_, Some((slope, intercept, minimum))) => {
                Decoder::affine(slope, intercept, minimum, experiment.decoder.iterations())?
            }
            _ => experiment.decoder,
        };
        if let Some(iterations) = self.iterations {
            decoder = decoder.with_iterations(iterations)?;
        }
        experiment.decoder = self.gray.into_iter().fold(decoder, Decoder::with_gray_margin);
        Ok(experiment)
    }
}

fn named(name: &str) -> std::result::Result<Experiment, String> {
    let names = || Vec::from_iter(Experiment::names()).join(", ");
    Experiment::named(name)
        .ok_or_else(|| format!("no code has this name; the names are {}", names()))
}

fn parse_affine(text: &str) -> std::result::Result<(f64, f64, u32), &'static str> {
    let numbers = || {
        let [slope, intercept, minimum] = Vec::from_iter(text.split(',').map(str::trim))[..] else {
            return None;
        };
        Some((slope.parse().ok()?, intercept.parse().ok()?, minimum.parse().ok()?))
    };
    numbers().ok_or("write two numbers and a whole one, such as 0.0069722,13.53,36")
}

fn table(histogram: &Histogram) -> String {
    let successes =
        histogram.successes().iter().zip(1..).map(|(&count, i)| (format!("{i}"), count));
    let mut text = format!("{:>10} {:>14} {:>10}   95% interval", "iterations", "trials", "share");
    for (label, count) in successes.chain([("failed".into(), histogram.failures())]) {
        let Interval { value, low, high, .. } = histogram.share(count);
        let [value, low, high] = [value, low, high].map(|share| match share {
            0.0 => "0".into(),
            ..0.001 => format!("{share:.2e}"),
            _ => format!("{share:.5}"),
        });
        let _ = write!(text, "\n{label:>10} {count:>14} {value:>10}   {low} to {high}");
    }
    if let Some(Interval { value, low, high, .. }) = histogram.mean_iterations() {
        let _ = write!(
            text,
            "\n\nA success takes {value:.4} iterations on average ({low:.4} to {high:.4})."
        );
    }
    text
}

fn report(experiment: &Experiment, histogram: &Histogram) -> Value {
    let row = |count: u64| {
        let Interval { value, low, high, .. } = histogram.share(count);
        json!({ "count": count, "share": value, "low": low, "high": high })
    };
    let mean = histogram.mean_iterations();
    json!({
        "block": experiment.block_bits,
        "weight": experiment.column_weight,
        "errors": experiment.errors,
        "trials": histogram.trials(),
        "failures": row(histogram.failures()),
        "successes": Vec::from_iter(histogram.successes().iter().copied().map(row)),
        "mean_iterations": mean.map(|it| json!({ "mean": it.value, "low": it.low, "high": it.high })),
    })
}
