//! `widelane birthday equihash`

use serde_json::json;
use widelane_analysis::birthday::Equihash;

use crate::failure::{Failure, Result};
use crate::hex;
use crate::report::{self, Format};
use crate::solver::{self, RunArguments, units};

/// Solve the proof of work of Zcash, at any parameters
#[derive(clap::Subcommand)]
#[command(after_help = "Example:
  widelane birthday equihash solve $(widelane birthday equihash new --n 200 --k 9)")]
pub(crate) enum Command {
    /// Print the arguments of a random instance, with the sizes of Zcash's
    #[command(after_help = "Example:\n  widelane birthday equihash new --n 200 --k 9")]
    New(Parameters),
    /// Give the memory and time that one nonce takes
    #[command(after_help = "Example:\n  widelane birthday equihash estimate --n 144 --k 5")]
    Estimate {
        #[command(flatten)]
        parameters: Parameters,
        #[command(flatten)]
        format: Format,
    },
    /// Print the indices of each solution on a line. One nonce takes one thread
    #[command(
        after_help = "Example:\n  widelane birthday equihash solve --n 96 --k 5 --input 00ff --nonce 01"
    )]
    Solve {
        #[command(flatten)]
        instance: Instance,
        #[command(flatten)]
        run: RunArguments,
        #[command(flatten)]
        format: Format,
    },
    /// Check a solution
    #[command(
        after_help = "Example:\n  widelane birthday equihash verify --n 16 --k 1 --input 00 --nonce 01 17 340"
    )]
    Verify {
        #[command(flatten)]
        instance: Instance,
        /// The 2^k indices
        #[arg(required = true, value_parser = super::xor::indices)]
        indices: Vec<Vec<u64>>,
        #[command(flatten)]
        format: Format,
    },
}

#[derive(clap::Args)]
pub(crate) struct Parameters {
    /// The bits of a hash
    #[arg(long)]
    n: u32,
    /// A solution has 2^k indices
    #[arg(long)]
    k: u32,
}

impl Parameters {
    fn check(&self) -> Result<Equihash> {
        Equihash::new(self.n, self.k).map_err(solver::failure)
    }
}

#[derive(clap::Args)]
pub(crate) struct Instance {
    #[command(flatten)]
    parameters: Parameters,
    /// The bytes before the nonce
    #[arg(long, value_name = "HEX", value_parser = hex::bytes)]
    input: Box<[u8]>,
    /// The nonce's bytes
    #[arg(long, value_name = "HEX", value_parser = hex::bytes)]
    nonce: Box<[u8]>,
}

impl Command {
    pub(super) fn run(self) -> Result {
        match self {
            Self::New(parameters) => {
                parameters.check()?;
                let mut input = [0; 108];
                getrandom::fill(&mut input).map_err(Failure::new)?;
                let (Parameters { n, k }, input, nonce) =
                    (parameters, hex::encode(&input), hex::encode(&[0; 32]));
                report::print(format_args!("--n {n} --k {k} --input {input} --nonce {nonce}"))
            }
            Self::Estimate { parameters, format } => {
                let equihash = parameters.check()?;
                let (memory, steps) = (equihash.memory(), equihash.steps());
                let rate = Equihash::steps_per_second();
                let seconds = steps / rate;
                let text = format!(
                    "memory     {}\nsteps      {}\ntime       {} on one core\nsolutions  up to 2 on average",
                    units::size(memory as f64),
                    units::count(steps),
                    units::time(seconds),
                );
                let json = json!({
                    "memory_bytes": memory,
                    "log2_iterations": steps.log2(),
                    "iterations_per_second": rate,
                    "core_seconds": seconds,
                });
                format.print(text, &json)
            }
            Self::Solve { instance, run, format } => solve(&instance, run, &format),
            Self::Verify { instance: Instance { parameters, input, nonce }, indices, format } => {
                let indices =
                    indices.concat().into_iter().map(|index| index.try_into().unwrap_or(u32::MAX));
                let is_valid = parameters.check()?.verify(&input, &nonce, &Vec::from_iter(indices));
                solver::verdict(
                    is_valid,
                    &format,
                    ["the indices are a solution", "the indices are no solution"],
                )
            }
        }
    }
}

fn solve(
    Instance { parameters, input, nonce }: &Instance,
    run: RunArguments,
    format: &Format,
) -> Result {
    run.on_cluster(|options| {
        let equihash = parameters.check()?;
        let found =
            solver::watch(options, |observer| equihash.solve(input, nonce, options, observer))?;
        let Some(found) = found else { return Ok(()) };
        let (solutions, dropped) = (&found.solutions, found.dropped);
        report::note(format_args!("{} solutions; {dropped} entries were dropped", solutions.len()));
        let line =
            |indices: &Vec<u32>| Vec::from_iter(indices.iter().map(u32::to_string)).join(" ");
        let packed =
            Vec::from_iter(solutions.iter().map(|indices| hex::encode(&equihash.pack(indices))));
        if format.json || !solutions.is_empty() {
            let json = json!({ "solutions": solutions, "packed": packed, "dropped": dropped });
            format.print(Vec::from_iter(solutions.iter().map(line)).join("\n"), &json)?;
        }
        match (solutions.is_empty(), dropped) {
            (false, _) => Ok(()),
            (true, 0) => {
                Err(Failure::definite_no("this nonce has no solution").remedy("try another"))
            }
            (true, _) => Err(Failure::new("none was found, but one may have been dropped")
                .remedy("try another nonce")),
        }
    })
}
