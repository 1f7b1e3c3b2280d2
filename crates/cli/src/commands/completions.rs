//! `widelane completions`

use clap::CommandFactory;
use clap_complete::Shell;

use crate::failure::Result;
use crate::{Arguments, report};

/// Print a script that completes commands in a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Completions {
    /// The shell to write the script for
    shell: Shell,
}

const EXAMPLES: &str = "\
Examples:
  source <(widelane completions bash)
  widelane completions fish > ~/.config/fish/completions/widelane.fish";

impl Completions {
    pub(crate) fn run(self) -> Result {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "widelane", &mut script);
        report::print(String::from_utf8_lossy(&script).trim_end())
    }
}
