//! New key files: private, whole, on the disk, and never in place of another file.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use widelane_age::Identity;

use super::resolve;
use super::staged::Staged;
use crate::failure::{Failure, Result};

/// A key file that is written, but has no name until it is saved.
pub(crate) struct NewKey {
    pub(crate) name: String,
    staged: Staged,
}

impl NewKey {
    pub(crate) fn stage(path: &Path, identity: &Identity) -> Result<Self> {
        let name = path.display().to_string();
        let stage = || {
            if path.exists() {
                return Err(ErrorKind::AlreadyExists.into());
            }
            let staged = Staged::new(resolve(path)?, true)?;
            Self::write(identity, &*staged.file)?;
            Ok(staged)
        };
        Ok(Self { staged: stage().map_err(|error| failure(&name, error))?, name })
    }

    /// Writes a key file's text, in the layout that `age-keygen` uses.
    pub(crate) fn write(identity: &Identity, mut output: impl Write) -> io::Result<()> {
        writeln!(output, "# public key: {}", identity.recipient())?;
        writeln!(output, "{}", identity.to_secret_text().as_str())
    }

    pub(crate) fn destination(&self) -> &Path {
        &self.staged.destination
    }

    pub(crate) fn save(self) -> Result {
        self.staged.create_durably().map_err(|error| failure(&self.name, error))
    }
}

fn failure(name: &str, error: io::Error) -> Failure {
    if error.kind() != ErrorKind::AlreadyExists {
        return Failure::write(name, error);
    }
    Failure::new("the file exists, and a new key never overwrites one")
        .at(name)
        .remedy("choose another name, or use the key that is there with `widelane encrypt -i KEY`")
}
