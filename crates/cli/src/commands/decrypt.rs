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

impl Decrypt {
    pub(crate) fn run(self) -> Result {
        let mut inputs = Inputs::default();
        let mut identities = Vec::new();
        for path in &self.identity {
            identities.extend(inputs.parse(path, key_text::identities)?);
        }
        let from_file =
            self.passphrase_file.as_ref().map(|path| passphrase::read(&mut inputs, path));
        let from_file = from_file.transpose()?;

        let transfer = self.transfer.open(inputs)?;
        let file = LockedFile::open(transfer.reader()?).map_err(|error| transfer.explain(error))?;
        let decryptor = match (file.needs_passphrase(), from_file, &identities[..]) {
            (false, _, [_, ..]) => file.unlock(&identities),
            (true, from_file @ Some(_), _) | (true, from_file @ None, []) => {
                let passphrase = from_file.map_or_else(passphrase::ask, Ok)?;
                file.unlock_with_passphrase(&passphrase.max_work_factor(self.max_work_factor))
            }
            (true, None, _) => {
                return Err(Failure::definite_no("the file needs a passphrase, not a key")
                    .at(transfer.input.name)
                    .remedy("leave out -i to be asked for it, or give --passphrase-file FILE"));
            }
            (false, from_file, []) => {
                let failure = match from_file {
                    Some(_) => Failure::definite_no("the file needs a key, not a passphrase"),
                    None => Failure::new("the file needs a key, and none was given"),
                };
                return Err(failure
                    .at(transfer.input.name)
                    .remedy("give the key file with -i KEY"));
            }
        };
        let decryptor = decryptor.map_err(|error| transfer.explain(error))?;
        transfer
            .run(|output| decryptor.threads(self.transfer.threads()).decrypt_parallel(output))?;
        transfer.output.commit()
    }
}
