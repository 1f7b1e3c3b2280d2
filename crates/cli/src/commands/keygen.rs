//! `widelane keygen`

use std::path::PathBuf;

use serde_json::json;
use widelane_age::Identity;

use crate::failure::{Failure, Result};
use crate::files::{Inputs, NewKey, Output, is_standard};
use crate::report::{self, Format};
use crate::{interrupt, system};

/// Make a secret key, and print its public key
#[derive(clap::Args)]
#[command(after_help = "Example:\n  widelane keygen -o key.txt")]
pub(crate) struct Keygen {
    /// The type of key
    #[arg(long = "type", value_name = "TYPE", default_value = "age")]
    key_type: KeyType,

    /// The file to create, which only you can read; `-` is standard output
    #[arg(short, long, value_name = "KEY")]
    output: PathBuf,

    #[command(flatten)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum KeyType {
    /// An X25519 key for age files
    Age,
}

impl Keygen {
    pub(crate) fn run(self) -> Result {
        interrupt::watch()?;
        let identity = match self.key_type {
            KeyType::Age => Identity::generate().map_err(Failure::new)?,
        };
        let public_key = identity.recipient().to_string();
        let json = json!({ "type": "age", "public_key": public_key });

        let is_device = self.output.metadata().is_ok_and(|metadata| !metadata.is_file());
        if !is_standard(&self.output) && !is_device {
            NewKey::stage(&self.output, &identity)?.save()?;
            return self.format.print(public_key, &json);
        }
        // The key may be going to standard output, so the report keeps out of its way.
        let output = Output::open(&self.output, &Inputs::default())?;
        system::make_private(&output.file());
        NewKey::write(&identity, output.file())
            .map_err(|error| Failure::write(output.name, error))?;
        report::note(if self.format.json { json.to_string() } else { public_key });
        Ok(())
    }
}
