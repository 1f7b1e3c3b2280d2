//! `widelane circuit xor` and `transpose`

use std::path::PathBuf;
use std::time::Duration;

use widelane_circuit::linear::{Matrix, Method, Options, optimise, transpose};

use super::emit::{Emit, Language};
use super::{MAX_FILE_LEN, read, text_error};
use crate::commands::one_of;
use crate::failure::{Failure, Result};
use crate::files::Inputs;
use crate::solver::units;

/// Find a short sequence of xors that multiplies by a bit matrix
#[derive(clap::Args)]
#[command(after_help = "Examples:
  printf '3 3\\n1 1 0\\n1 1 1\\n0 1 1\\n' | widelane circuit xor
  widelane circuit xor mixcolumns.txt --max-time 10 --emit c -o mixcolumns.c")]
pub(crate) struct Xor {
    /// A row of zeros and ones for each output, or a circuit of xors; `-` is standard input
    #[arg(default_value = "-")]
    matrix: PathBuf,

    /// Use one method alone, instead of the best result of all
    #[arg(long, ignore_case = true, value_parser = one_of(Method::ALL, Method::name))]
    method: Option<Method>,

    /// The time for the search, such as 0.5, 10 or 15m [default: 1, or no limit with --rounds]
    #[arg(long, value_name = "TIME", value_parser = units::parse_time)]
    max_time: Option<Duration>,

    /// The rounds of the search; without --max-time the result is the same on every computer
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    rounds: Option<u64>,

    #[command(flatten)]
    emit: Emit,
}

impl Xor {
    pub(super) fn run(self) -> Result {
        let mut inputs = Inputs::default();
        let matrix = inputs.parse_up_to(MAX_FILE_LEN, &self.matrix, |text| {
            // A faulty matrix gets the same error from both readers.
            let text = text.as_str();
            text.parse().or_else(|_| Matrix::of(&text.parse()?)).map_err(text_error)
        })?;
        let writer = self.emit.open(Language::Slp, &inputs)?;
        let mut options = Options::default();
        options.max_time = self.max_time.or(options.max_time.filter(|_| self.rounds.is_none()));
        (options.method, options.rounds, options.seed) = (self.method, self.rounds, self.emit.seed);
        let solution = optimise(&matrix, &options)?;
        writer.write(solution.circuit(), &[("method", solution.method().name())])
    }
}

/// Reverse a linear circuit into one for the transposed matrix
#[derive(clap::Args)]
#[command(after_help = "Example:\n  widelane circuit transpose fft.slp -o syndrome.slp")]
pub(crate) struct Transpose {
    /// A circuit of xors; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    #[command(flatten)]
    emit: Emit,
}

impl Transpose {
    pub(super) fn run(self) -> Result {
        let mut inputs = Inputs::default();
        let circuit = transpose(&read(&mut inputs, &self.file)?)
            .map_err(|error| Failure::new(error).at(self.file.display()))?;
        self.emit.open(Language::Slp, &inputs)?.write(&circuit, &[])
    }
}
