//! `widelane birthday fsb`

use std::path::{Path, PathBuf};

use widelane_analysis::birthday::Fsb;

use super::tree;
use crate::failure::{Failure, Result};
use crate::files::{self, Inputs, Output};
use crate::report::Format;
use crate::{interrupt, solver};

const MAX_FILE_LEN: usize = 1 << 20;

fn instance_help() -> String {
    let names = Vec::from_iter(Fsb::names()).join(", ");
    format!(
        "A file with the lines `n = `, `w = ` and `r = `, `-` for standard input, or one of: {names}"
    )
}

/// Find collisions in the compression function of FSB
#[derive(clap::Subcommand)]
#[command(after_help = "Example:
  widelane birthday fsb new --n 12288 --w 12 --r 96 | widelane birthday fsb solve")]
pub(crate) enum Command {
    /// Write an instance
    #[command(
        after_help = "Example:\n  widelane birthday fsb new --n 12288 --w 12 --r 96 -o fsb.txt"
    )]
    New {
        /// The columns of the matrix, up to 2^21
        #[arg(long)]
        n: u32,
        /// Its blocks
        #[arg(long)]
        w: u32,
        /// Its rows: up to 256 to solve, and 4,096 to estimate
        #[arg(long)]
        r: u32,
        /// The file to write
        #[arg(short, long, value_name = "FILE", default_value = "-")]
        output: PathBuf,
    },
    /// Choose the lists, and give the runs, storage and time that they are expected to take
    #[command(
        after_help = "Example:\n  widelane birthday fsb estimate FSB48 --ranks 8 --memory 8G --disk 700G"
    )]
    Estimate {
        #[arg(default_value = "-", help = instance_help())]
        instance: PathBuf,
        #[command(flatten)]
        estimate: tree::Estimate,
    },
    /// Find a collision, and print its columns, counted from 0
    #[command(
        after_help = "Example:\n  widelane birthday fsb solve fsb.txt --memory 64M --run fsb"
    )]
    Solve {
        #[arg(default_value = "-", help = instance_help())]
        instance: PathBuf,
        #[command(flatten)]
        solve: tree::Solve,
    },
    /// Check a collision
    #[command(
        after_help = "Example:\n  widelane birthday fsb verify fsb.txt $(widelane birthday fsb solve fsb.txt)"
    )]
    Verify {
        #[arg(help = instance_help())]
        instance: PathBuf,
        /// The columns, counted from 0
        #[arg(required = true, value_parser = super::xor::indices)]
        columns: Vec<Vec<u64>>,
        #[command(flatten)]
        format: Format,
    },
}

impl Command {
    pub(super) fn run(self) -> Result {
        match self {
            Self::New { n, w, r, output } => {
                interrupt::watch()?;
                let text = Fsb::new(n, w, r).map_err(solver::failure)?.to_string();
                let output = Output::open(&output, &Inputs::default())?;
                output.write(text)?;
                output.commit()
            }
            Self::Estimate { instance, estimate } => {
                let fsb = read(&instance)?;
                estimate.run(|choices, options| fsb.estimate(choices, options))
            }
            Self::Solve { instance, solve } => solve.run(
                |options| {
                    let text = solver::read_on_leader(&options.cluster, || {
                        Ok(read(&instance)?.to_string())
                    })?;
                    text.parse().map_err(solver::failure)
                },
                Fsb::estimate,
                |fsb, choices, options, observer| fsb.solve(choices, options, observer),
            ),
            Self::Verify { instance, columns, format } => {
                let fsb = read(&instance)?;
                if fsb.parameters()[2] > 256 {
                    return Err(Failure::new("only a matrix of up to 256 rows can be computed"));
                }
                let no = "these are not two columns from each of some blocks, with a sum of zero";
                solver::verdict(
                    fsb.verify(&columns.concat()),
                    &format,
                    ["the columns are a collision", no],
                )
            }
        }
    }
}

fn read(path: &Path) -> Result<Fsb> {
    let from_file =
        || solver::read(&mut Inputs::default(), MAX_FILE_LEN, path, "docs/birthdays.md");
    files::built_in(path, "instance", Fsb::named)?.map_or_else(from_file, Ok)
}
