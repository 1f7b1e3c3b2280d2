//! `widelane ecdlp new`

use std::path::PathBuf;

use widelane_analysis::ecdlp::{Instance, Kind};

use crate::commands::one_of;
use crate::failure::Result;
use crate::files::{Inputs, Output};
use crate::{interrupt, report, solver};

/// Make a random instance of prime order
#[derive(clap::Args)]
#[command(after_help = "Examples:
  widelane ecdlp new --bits 56 -o instance.txt
  widelane ecdlp new --kind koblitz --bits 64 --seed 1 | widelane ecdlp solve")]
pub(crate) struct New {
    /// The kind of curve
    #[arg(long, default_value = "prime", ignore_case = true, value_parser = one_of(Kind::ALL, Kind::name))]
    kind: Kind,

    /// The bits of the order: from 8 to 256 for a prime field, and to 163 for a binary one
    #[arg(long, value_name = "N")]
    bits: u64,

    /// Make the same instance each time; whoever knows the seed knows the answer
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Add the answer, as a line `k = ...`
    #[arg(long)]
    with_answer: bool,

    /// The file to write
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
}

impl New {
    pub(super) fn run(self) -> Result {
        interrupt::watch()?;
        let output = Output::open(&self.output, &Inputs::default())?;
        let (instance, k) =
            Instance::generate(self.kind, self.bits, self.seed).map_err(solver::failure)?;
        let bits = instance.order().bits();
        if bits != self.bits {
            report::note(format_args!("note: the nearest order of this kind has {bits} bits"));
        }
        let answer = if self.with_answer { format!("k = {k:X}\n") } else { String::new() };
        let text = format!("# A {}.\n{instance}{answer}", super::describe(&instance));
        output.write(text)?;
        output.commit()
    }
}
