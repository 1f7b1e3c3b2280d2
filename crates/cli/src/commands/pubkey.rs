//! `widelane pubkey`

use std::path::PathBuf;

use serde_json::json;

use crate::failure::Result;
use crate::files::{Inputs, key_text};
use crate::report::Format;

/// Print the public key of each secret key in a file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  widelane pubkey key.txt >> recipients.txt")]
pub(crate) struct Pubkey {
    /// The key file; `-` is standard input
    #[arg(default_value = "-")]
    key: PathBuf,

    #[command(flatten)]
    format: Format,
}

impl Pubkey {
    pub(crate) fn run(self) -> Result {
        let identities = Inputs::default().parse(&self.key, key_text::identities)?;
        let keys: Vec<_> = identities.iter().map(|key| key.recipient().to_string()).collect();
        self.format.print(keys.join("\n"), &json!({ "public_keys": keys }))
    }
}
