//! `widelane factor` and `widelane ecm`

mod batches;
mod ecm;
mod json;
mod numbers;
mod session;

use std::io::{self, IsTerminal};

use widelane_analysis::BigUint;
use widelane_analysis::factor::{Effort, Factorization};

use crate::failure::{Failure, Result};
use crate::files::Inputs;
use crate::report::{self, Format};
use crate::solver::{self, RunArguments};
pub(crate) use ecm::Ecm;
use numbers::Numbers;
use session::{Session, repeated};

/// Print the prime factors of each number. One in [brackets] is still composite
#[derive(clap::Args)]
#[command(after_help = "Examples:
  widelane factor 1001 2^128+1
  seq 100 | widelane factor
  widelane factor '(2^1061-1)' --max-time 1h --run m1061")]
pub(crate) struct Factor {
    /// Numbers or expressions [default: those on standard input]
    #[arg(value_name = "N")]
    numbers: Vec<String>,

    /// Give up on primes of more than about so many digits
    #[arg(long, value_name = "D")]
    digits: Option<u32>,

    #[command(flatten)]
    run: RunArguments,

    #[command(flatten)]
    format: Format,
}

impl Factor {
    pub(crate) fn run(self) -> Result {
        let Self { numbers, digits, run, format } = self;
        let open = || {
            if !numbers.is_empty() && numbers != ["-"] {
                return Numbers::from_arguments(&numbers);
            } else if io::stdin().is_terminal() {
                report::note("type the numbers, and end with Ctrl-D");
            }
            Inputs::default().lines("-".as_ref()).map(Numbers::by_words)
        };
        let effort = digits.map_or_else(Effort::default, Effort::digits);
        run.on_cluster(|options| {
            let tally = Session { effort: &effort, options, format: &format, line }.run(open)?;
            match (tally.stop, tally.incomplete) {
                (Some(stop), _) => Err(solver::stopped(stop, options)),
                (None, 0) => Ok(()),
                (None, _) => {
                    let cause =
                        "what stands in brackets is composite, and has withstood the curves";
                    Err(Failure::stopped(cause).remedy("allow more --digits"))
                }
            }
        })
    }
}

fn line(n: &BigUint, result: &Factorization) -> String {
    let primes = repeated(&result.primes).map(|prime| format!(" {prime}"));
    let composites = repeated(&result.composites).map(|part| format!(" [{part}]"));
    format!("{n}:{}", String::from_iter(primes.chain(composites)))
}
