//! `widelane birthday xor`

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use widelane_analysis::BigUint;
use widelane_analysis::birthday::Lists;

use super::tree;
use crate::failure::{Failure, Result};
use crate::files::{Inputs, Output, Text, TextError};
use crate::report::Format;
use crate::{hex, interrupt, solver};

const MAX_FILE_LEN: usize = 256 << 20;
/// A new file then stays within that limit.
const MAX_NEW_DIGITS: u64 = 200 << 20;

/// Find an entry in each of your own lists, with a given xor
#[derive(clap::Subcommand)]
#[command(after_help = "Example:
  widelane birthday xor new --entries 70000 --bits 48 a.txt b.txt c.txt d.txt
  widelane birthday xor solve a.txt b.txt c.txt d.txt")]
pub(crate) enum Command {
    /// Write random lists
    #[command(
        after_help = "Example:\n  widelane birthday xor new --entries 70000 --bits 48 a.txt b.txt c.txt d.txt"
    )]
    New {
        /// The files to write, one for each list
        #[arg(required = true, num_args = 2..)]
        files: Vec<PathBuf>,
        /// The entries of each list
        #[arg(long, value_name = "N")]
        entries: u32,
        /// The bits of an entry, up to 256
        #[arg(long, value_name = "N")]
        bits: u32,
        /// Make the same lists each time
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
    /// Give the runs, storage and time that a search is expected to take
    #[command(after_help = "Example:\n  widelane birthday xor estimate a.txt b.txt c.txt d.txt")]
    Estimate {
        #[command(flatten)]
        instance: Instance,
        #[command(flatten)]
        estimate: tree::Estimate,
    },
    /// Find a solution, and print its index into each list, counted from 0
    #[command(
        after_help = "Example:\n  widelane birthday xor solve a.txt b.txt c.txt d.txt --target ff"
    )]
    Solve {
        #[command(flatten)]
        instance: Instance,
        #[command(flatten)]
        solve: tree::Solve,
    },
    /// Check a solution
    #[command(after_help = "Example:\n  widelane birthday xor verify a.txt b.txt --indices 17,4")]
    Verify {
        #[command(flatten)]
        instance: Instance,
        /// The index into each list, counted from 0, between commas or spaces
        #[arg(long, required = true, num_args = 1.., value_parser = indices)]
        indices: Vec<Vec<u64>>,
        #[command(flatten)]
        format: Format,
    },
}

#[derive(clap::Args)]
pub(crate) struct Instance {
    /// The lists: files of up to 256 MiB, with a hexadecimal number of up to 256 bits on each line
    #[arg(required = true, num_args = 2..)]
    files: Vec<PathBuf>,

    /// The xor that is sought
    #[arg(long, value_name = "HEX", default_value = "0", value_parser = number)]
    target: BigUint,
}

pub(super) fn indices(text: &str) -> std::result::Result<Vec<u64>, &'static str> {
    let words = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    words.map(|word| word.parse().map_err(|_| "expected whole numbers in decimal")).collect()
}

fn number(text: &str) -> std::result::Result<BigUint, &'static str> {
    let number = hex::number(text).ok_or("this is not a hexadecimal number")?;
    if number.bits() <= 256 { Ok(number) } else { Err("the number has more than 256 bits") }
}

fn parse(text: &Text) -> std::result::Result<Vec<BigUint>, TextError> {
    let error = |cause| TextError::new(cause, "give one hexadecimal number on each line");
    let entries =
        text.entries().map(|line| number(line.text).map_err(|cause| error(cause).on(line)));
    let entries: Vec<_> = entries.collect::<std::result::Result<_, _>>()?;
    if entries.is_empty() { Err(error("the list is empty")) } else { Ok(entries) }
}

impl Instance {
    fn read(&self) -> Result<Lists> {
        let (mut lists, mut inputs) =
            (Lists::new(&self.target).map_err(solver::failure)?, Inputs::default());
        for path in &self.files {
            lists.push(inputs.parse_up_to(MAX_FILE_LEN, path, parse)?).map_err(solver::failure)?;
        }
        Ok(lists)
    }
}

impl Command {
    pub(super) fn run(self) -> Result {
        match self {
            Self::New { files, entries, bits, seed } => write(&files, entries, bits, seed),
            Self::Estimate { instance, estimate } => {
                let lists = instance.read()?;
                estimate.run(|choices, options| lists.estimate(choices, options))
            }
            Self::Solve { instance, solve } => solve.run(
                |options| {
                    // Every rank reads the files, and none goes on unless all could.
                    let own = instance.read();
                    let all_could = options.cluster.agree(own.is_ok()).map_err(solver::failure)?;
                    own.and_then(|lists| {
                        all_could
                            .then_some(lists)
                            .ok_or_else(|| Failure::new("another rank cannot read the lists"))
                    })
                },
                Lists::estimate,
                |lists, choices, options, observer| lists.solve(choices, options, observer),
            ),
            Self::Verify { instance, indices, format } => {
                let (indices, count) = (indices.concat(), instance.files.len());
                if indices.len() != count {
                    return Err(Failure::new(format_args!(
                        "there are {} indices for {count} lists",
                        indices.len()
                    )));
                }
                let verdicts = [
                    "the entries add up to the target",
                    "the indices name no entries that add up to the target",
                ];
                solver::verdict(instance.read()?.verify(&indices), &format, verdicts)
            }
        }
    }
}

fn write(files: &[PathBuf], entries: u32, bits: u32, seed: Option<u64>) -> Result {
    let digits = bits.div_ceil(4) as usize;
    if u64::from(entries).saturating_mul(digits as u64 + 1) > MAX_NEW_DIGITS {
        return Err(
            Failure::new("a list would take more than 200 MiB").remedy("give fewer --entries")
        );
    }
    interrupt::watch()?;
    let lists = Lists::generate(files.len(), entries, bits, seed).map_err(solver::failure)?;
    files.iter().zip(lists.iter()).try_for_each(|(path, mut entries)| {
        let output = Output::open(path, &Inputs::default())?;
        let mut writer = BufWriter::new(output.file());
        let written = entries.try_for_each(|entry| writeln!(writer, "{entry:0digits$x}"));
        written
            .and_then(|()| writer.flush())
            .map_err(|error| Failure::write(&output.name, error))?;
        drop(writer);
        output.commit()
    })
}
