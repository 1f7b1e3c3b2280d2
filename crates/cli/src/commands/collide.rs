//! `widelane collide`

use std::time::Instant;

use serde_json::json;
use widelane_analysis::collide::{self, Hash, MAX_BITS};

use crate::failure::Result;
use crate::hex;
use crate::report::{self, Format};
use crate::solver::{self, RunArguments, units};

/// More take months of one core. Nobody means to start that much without a folder or a time limit.
const MAX_UNSAVED_BITS: u32 = 96;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Function {
    Sha256,
}

/// Find two inputs whose digests share their first bits, and print them in hex
#[derive(clap::Args)]
#[command(after_help = "Examples:
  widelane collide --hash sha256 --bits 48
  widelane collide --hash sha256 --bits 72 --run sha256-72")]
pub(crate) struct Collide {
    /// The hash function
    #[arg(long, default_value = "sha256", ignore_case = true)]
    hash: Function,

    /// The number of bits that must agree
    #[arg(long, value_name = "B", value_parser = clap::value_parser!(u32).range(1..=MAX_BITS.into()))]
    bits: u32,

    #[command(flatten)]
    run: RunArguments,

    #[command(flatten)]
    format: Format,
}

impl Collide {
    pub(crate) fn run(self) -> Result {
        let Self { hash: Function::Sha256, bits, run, format } = self;
        run.on_cluster(|options| {
            let (hash, start) = (Hash::sha256(), Instant::now());
            let hashes = units::count(collide::expected_hashes(bits));
            let cost = format!("{bits} bits of {}: about {hashes} hashes", hash.name());
            solver::announce(cost, bits > MAX_UNSAVED_BITS, options)?;
            let found =
                solver::watch(options, |observer| collide::solve(&hash, bits, options, observer))?;
            let Some(found) = found else { return Ok(()) };
            let (hashes, seconds) = (found.hashes, start.elapsed().as_secs_f64());
            let [a, b] = [found.a, found.b].map(|input| hex::encode(&input));
            let (time, count) = (units::time(seconds), units::count(hashes));
            report::note(format_args!("found in {time}, after {count} hashes"));
            let json = json!({ "a": a, "b": b, "hashes": hashes, "seconds": seconds });
            format.print(format_args!("{a}\n{b}"), &json)
        })
    }
}
