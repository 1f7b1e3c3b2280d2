//! The `widelane` program. It holds arguments, files and printing; the libraries do the rest.
//!
//! **Internal.** It is a library only so that the Python package can carry the program.

mod commands;
mod failure;
mod files;
mod hex;
mod interrupt;
mod passphrase;
mod progress;
mod report;
mod solver;
mod system;
mod transfer;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::Parser;

use commands::Command;
use failure::{Failure, Result};

/// High-speed cryptography and cryptanalysis on vector units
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
  cannot be read or written; 3 a solver stopped early

Environment:
  WIDELANE_DISABLE  CPU features to hide, such as `avx2,adx` or `all`";

/// Runs the program, whose name is the first argument, and returns its exit status. It may also end
/// the process, and it keeps the signals that it has caught.
#[doc(hidden)]
pub fn run(arguments: &[OsString]) -> u8 {
    let result = run_command(arguments);
    // Only Rust's own `main` does this by itself.
    _ = io::stdout().flush();
    // If Ctrl-C cut the input short, report the cause rather than its effect.
    let _cleanup = interrupt::hold();
    result.map_or_else(Failure::report, |()| 0)
}

fn run_command(arguments: &[OsString]) -> Result {
    refuse_secret_arguments(arguments)?;
    let arguments = Arguments::parse_from(arguments);
    widelane::cpu::check_environment()
        .map_err(|error| Failure::new(error).remedy("correct WIDELANE_DISABLE, or unset it"))?;
    arguments.command.run()
}

/// Errors quote arguments, so a secret key must be caught before anything else looks at them.
fn refuse_secret_arguments(arguments: &[OsString]) -> Result {
    let is_secret = |argument: &OsString| {
        let argument = argument.to_string_lossy().to_ascii_uppercase();
        // The length tells a key from a file name such as `age-secret-key-1.txt`.
        let is_long = |word: &str| word.len() >= 32;
        argument.contains("PRIVATE KEY-----")
            || (argument.split("AGE-SECRET-KEY-").skip(1))
                .any(|rest| rest.split(|c: char| !c.is_ascii_alphanumeric()).take(2).any(is_long))
    };
    let Some(position) = arguments.iter().position(is_secret) else {
        return Ok(());
    };
    let cause = format!("argument {position} is a secret key, not a recipient or a file");
    let remedy =
        "keep it in a file, and give that file's name; -r takes what `widelane pubkey KEY` prints";
    Err(Failure::new(cause).remedy(remedy))
}

#[test]
fn every_command_is_well_formed_and_shows_itself_in_an_example() {
    fn check(command: &clap::Command, path: &str) {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        assert!(help.contains("Example") && help.contains(path), "{path}");
        for inner in command.get_subcommands() {
            check(inner, &format!("{path} {}", inner.get_name()));
        }
    }
    let program = <Arguments as clap::CommandFactory>::command();
    check(&program, "widelane");
    program.debug_assert();
}
