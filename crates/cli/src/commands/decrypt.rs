//! `widelane decrypt`

use std::path::PathBuf;

use clap::value_parser;
use widelane_age::{LockedFile, MAX_WORK_FACTOR};

use crate::failure::{Failure, Result};
use crate::files::{Inputs, key_text};
use crate::passphrase;
use crate::transfer::TransferArguments;

/// Decrypt an age file, binary or armoured
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Decrypt {
    /// Try each secret key in this file; may be repeated
    #[arg(short, long, value_name = "KEY")]
    identity: Vec<PathBuf>,

    /// Read the passphrase from this file, instead of asking on the terminal
    #[arg(long, value_name = "FILE")]
    passphrase_file: Option<PathBuf>,

    /// Refuse a file whose passphrase takes more than 2^N KiB of memory to try
    #[arg(long, value_name = "N", default_value_t = MAX_WORK_FACTOR)]
    #[arg(value_parser = value_parser!(u8).range(1..=i64::from(MAX_WORK_FACTOR)))]
    max_work_factor: u8,

    #[command(flatten)]
    transfer: TransferArguments,
}

const EXAMPLES: &str = "\
Examples:
  widelane decrypt -i key.txt -o notes.txt notes.txt.age
  widelane decrypt -i key.txt photos.tar.age | tar x

`-` means standard input or output.";

const GIVE_KEY: &str = "give the key file with -i KEY";
const GIVE_PASSPHRASE: &str = "leave out -i to be asked for it, or give --passphrase-file FILE";

impl Decrypt {
    pub(crate) fn run(self) -> Result {
        let mut inputs = Inputs::default();
        let mut identities = Vec::new();
        for path in &self.identity {
            identities.extend(inputs.parse(path, key_text::identities)?);
        }
        let from_file = passphrase::read(&mut inputs, self.passphrase_file.as_deref())?;

        let transfer = self.transfer.open(inputs)?;
        let file = LockedFile::open(transfer.reader()?).map_err(|error| transfer.explain(error))?;
        let has_keys = !identities.is_empty();
        let mismatch =
            |failure: Failure, remedy| Err(failure.at(&transfer.input.name).remedy(remedy));
        let decryptor = match (file.needs_passphrase(), from_file) {
            (false, _) if has_keys => file.unlock(&identities),
            (false, None) => return mismatch(Failure::new("the file needs a key"), GIVE_KEY),
            (false, Some(_)) => {
                let failure = Failure::definite_no("the file needs a key, not a passphrase");
                return mismatch(failure, GIVE_KEY);
            }
            (true, None) if has_keys => {
                let failure = Failure::definite_no("the file needs a passphrase, not a key");
                return mismatch(failure, GIVE_PASSPHRASE);
            }
            (true, from_file) => {
                let passphrase = from_file.map_or_else(passphrase::ask, Ok)?;
                file.unlock_with_passphrase(&passphrase.max_work_factor(self.max_work_factor))
            }
        };
        let decryptor = decryptor.map_err(|error| transfer.explain(error))?;
        let decryptor = decryptor.threads(self.transfer.threads());
        transfer.run(|output| decryptor.decrypt_parallel(output))?;
        transfer.output.commit()
    }
}
