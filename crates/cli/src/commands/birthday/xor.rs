//! `widelane birthday xor`

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use widelane_analysis::BigUint;
use widelane_analysis::birthday::Lists;

use super::tree;
use crate::failure::{Failure, Result};
use crate::files::{Inputs, Output, Text, TextError, cell, input_name};
use crate::report::Format;
use crate::{hex, interrupt, solver};

const MAX_FILE_LEN: usize = 256 << 20;
/// A new file then stays within that limit.
const MAX_NEW_DIGITS: u64 = 200 << 20;
/// Of all new lists, which are held at once.
const MAX_NEW_ENTRIES: u64 = 1 << 26;
/// What an entry takes in [`Lists`].
const ENTRY_BYTES: u64 = 36;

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

/// Hands `take` a file's text, and its entries, which end early at a bad one.
fn read<T>(
    inputs: &mut Inputs,
    path: &Path,
    take: impl FnOnce(&Text, &mut dyn Iterator<Item = BigUint>) -> T,
) -> Result<T> {
    inputs.parse_up_to(MAX_FILE_LEN, path, |text| {
        let error = |cause| TextError::new(cause, "give one hexadecimal number on each line");
        let mut fault = text.entries().next().is_none().then(|| error("the list is empty"));
        let mut entries = text.entries().map_while(|line| {
            number(cell(line.text)).map_err(|cause| fault = Some(error(cause).on(line))).ok()
        });
        let taken = take(text, &mut entries);
        fault.map_or(Ok(taken), Err)
    })
}

impl Instance {
    /// Lists that would not fit in `memory` are refused before they take it.
    fn read(&self, memory: u64) -> Result<Lists> {
        let mut lists = Lists::new(&self.target).map_err(solver::failure)?;
        let (mut inputs, mut room) = (Inputs::default(), (memory / ENTRY_BYTES) as usize);
        for path in &self.files {
            read(&mut inputs, path, |text, entries| {
                let len = text.entries().take(room.saturating_add(1)).count();
                room = room.checked_sub(len).ok_or_else(|| {
                    let cause = format!(
                        "the lists need more than the {} MiB of memory that are allowed",
                        memory >> 20
                    );
                    Failure::new(cause).at(input_name(path)).remedy("allow more with --memory")
                })?;
                lists.push(entries).map_err(solver::failure)
            })??;
        }
        Ok(lists)
    }

    /// It keeps only the entries that `indices` name.
    fn verify(&self, indices: &[u64]) -> Result<bool> {
        let (mut inputs, mut sum) = (Inputs::default(), Some(self.target.clone()));
        for (path, &index) in self.files.iter().zip(indices) {
            let named = read(&mut inputs, path, |_, entries| {
                (0..).zip(entries).filter(|&(place, _)| index == place).last()
            })?;
            sum = sum.zip(named).map(|(sum, (_, entry))| sum ^ entry);
        }
        Ok(sum == Some(BigUint::ZERO))
    }
}

impl Command {
    pub(super) fn run(self) -> Result {
        match self {
            Self::New { files, entries, bits, seed } => write(&files, entries, bits, seed),
            Self::Estimate { instance, estimate } => {
                let lists = instance.read(estimate.memory())?;
                estimate.run(|choices, options| lists.estimate(choices, options))
            }
            Self::Solve { instance, solve } => solve.run(
                |options| {
                    // Every rank reads the files, and none goes on unless all could.
                    let own = instance.read(options.memory);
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
                solver::verdict(instance.verify(&indices)?, &format, verdicts)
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
    } else if u64::from(entries) * files.len() as u64 > MAX_NEW_ENTRIES {
        return Err(Failure::new("the lists would have more than 2^26 entries in all")
            .remedy("give fewer --entries"));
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
