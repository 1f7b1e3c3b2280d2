//! Printing. The standard macros panic on a closed pipe or a full disk, so nothing uses them.

use std::fmt::Display;
use std::io::{self, Write};

use serde_json::Value;

use crate::failure::{Failure, Result};

/// The option that every report shares.
#[derive(clap::Args)]
pub(crate) struct Format {
    /// Print the report as JSON
    #[arg(long)]
    pub(crate) json: bool,
}

impl Format {
    pub(crate) fn print(&self, text: impl Display, json: &Value) -> Result {
        if self.json { print(format_args!("{json:#}")) } else { print(text) }
    }
}

/// Prints a result, and a line ending, to standard output.
pub(crate) fn print(text: impl Display) -> Result {
    writeln!(io::stdout(), "{text}").map_err(|error| Failure::write("standard output", error))
}

/// Prints a line to standard error. A failure to do so has nowhere to be reported.
pub(crate) fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}
