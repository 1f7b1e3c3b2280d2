//! `widelane mq new`

use std::path::PathBuf;

use widelane_analysis::mq::{Field, System};

use crate::failure::{Failure, Result};
use crate::files::{Inputs, Output};
use crate::{interrupt, solver};

/// Make a random system with a planted solution
#[derive(clap::Args)]
#[command(after_help = "Examples:
  widelane mq new --field 16 -n 18 -m 36 -o system.txt --answer answer.txt
  widelane mq new --field 2 -n 32 --seed 1 | widelane mq solve")]
pub(crate) struct New {
    #[arg(long, help = super::FIELD, value_parser = super::field)]
    field: Field,

    /// The variables, up to 1,024
    #[arg(short = 'n', long, alias = "n", value_name = "N")]
    variables: usize,

    /// The equations, up to 1,024 [default: twice the variables]
    #[arg(short = 'm', long, alias = "m", value_name = "M")]
    equations: Option<usize>,

    /// Make the same system each time; whoever knows the seed knows the answer
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Write the planted solution to this file
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,

    /// The file to write
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
}

impl New {
    pub(super) fn run(self) -> Result {
        interrupt::watch()?;
        let equations = self.equations.unwrap_or(self.variables.saturating_mul(2));
        let made = System::generate(self.field, self.variables, equations, self.seed);
        let (system, solution) = made.map_err(solver::failure)?;
        let output = Output::open(&self.output, &Inputs::default())?;
        let answer = self.answer.map(|path| Output::open(&path, &Inputs::default())).transpose()?;
        if answer.as_ref().is_some_and(|answer| answer.destination() == output.destination()) {
            return Err(Failure::new("the system and its answer need a file each"));
        }
        let texts = [system.to_string(), system.format_answer(&solution) + "\n"];
        let outputs = Vec::from_iter([output].into_iter().chain(answer));
        for (output, text) in outputs.iter().zip(texts) {
            output.write(text)?;
        }
        outputs.into_iter().try_for_each(Output::commit)
    }
}
