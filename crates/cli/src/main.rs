//! The `widelane` program. It holds arguments, files and printing; the libraries do the rest.

mod commands;
mod failure;
mod files;
mod interrupt;
mod passphrase;
mod progress;
mod report;
mod system;
mod transfer;

use std::process::ExitCode;

use clap::Parser;

use commands::Command;
use failure::{Failure, Result};

/// High-speed cryptography on vector units
#[derive(Parser)]
#[command(name = "widelane", version, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Example:
  widelane encrypt --new-key key.txt -o notes.txt.age notes.txt
  widelane decrypt -i key.txt notes.txt.age

Exit status:
  0 done; 1 a definite no, such as a failed decryption; 2 bad usage, or a file that
  cannot be read or written

Environment:
  WIDELANE_DISABLE  CPU features to hide, such as `avx2,adx` or `all`";

fn main() -> ExitCode {
    let result = run(Arguments::parse());
    // If Ctrl-C cut the input short, report the cause rather than its effect.
    let _cleanup = interrupt::hold();
    result.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(arguments: Arguments) -> Result {
    widelane::cpu::check_environment()
        .map_err(|error| Failure::new(error).remedy("correct WIDELANE_DISABLE, or unset it"))?;
    arguments.command.run()
}
