//! Passphrases, from a file or from the terminal.

use std::path::Path;

use widelane_age::Passphrase;
use zeroize::Zeroizing;

use crate::failure::{Failure, Result};
use crate::files::{Inputs, key_text};
use crate::system;

/// Reads the file that `--passphrase-file` names, if it was given.
pub(crate) fn read(inputs: &mut Inputs, path: Option<&Path>) -> Result<Option<Passphrase>> {
    path.map(|path| inputs.parse(path, key_text::passphrase)).transpose()
}

pub(crate) fn ask() -> Result<Passphrase> {
    prompt("Passphrase: ").map(Passphrase::new)
}

/// Asks twice, since a slip would make the file unreadable.
pub(crate) fn ask_for_new() -> Result<Passphrase> {
    let passphrase = prompt("New passphrase: ")?;
    if passphrase.is_empty() {
        return Err(Failure::new("the passphrase is empty").remedy("type one of several words"));
    }
    if prompt("Again: ")? != passphrase {
        return Err(Failure::new("the passphrases differ").remedy("run the command again"));
    }
    Ok(Passphrase::new(passphrase))
}

fn prompt(question: &str) -> Result<Zeroizing<Vec<u8>>> {
    system::read_hidden_line(question).map_err(|error| {
        Failure::new(format_args!("cannot read a passphrase from the terminal: {error}"))
            .remedy("without a terminal, use --passphrase-file FILE")
    })
}
