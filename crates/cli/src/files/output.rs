//! Where a command's data goes. A file appears whole or not at all; a device or a pipe is written
//! directly.

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::Arc;

use super::input::{Inputs, read_start};
use super::staged::Staged;
use super::{is_standard, regular_file_id, resolve, standard_keys};
use crate::failure::{Failure, Result};
use crate::system;

/// How much of a file is searched for a secret key before it is replaced.
const KEY_SEARCH_LEN: usize = 64 << 10;

pub(crate) struct Output {
    pub(crate) name: String,
    target: Target,
}

enum Target {
    Direct(Arc<File>),
    Staged(Staged),
}

impl Output {
    /// Opens the output, unless it is one of `inputs` or a key file.
    pub(crate) fn open(path: &Path, inputs: &Inputs) -> Result<Self> {
        let name =
            if is_standard(path) { "standard output".into() } else { path.display().to_string() };
        let failed = |error| Failure::write(&name, error);
        let existing = open_existing(path).map_err(failed)?;
        let id = existing.as_ref().and_then(regular_file_id);
        if let Some(input) = id.as_ref().and_then(|id| inputs.name_of(id)) {
            return Err(Failure::new(format_args!(
                "the output is the same file as an input, {input}"
            ))
            .at(name)
            .remedy("choose another name for the output"));
        }

        // The shell may have opened standard output for appending, so it is never replaced, even
        // under a name such as /dev/stdout.
        let stdout = system::unbuffered(io::stdout()).map_err(failed)?;
        let target = match existing {
            Some(device) if id.is_none() => {
                system::widen_pipe(&device);
                Target::Direct(Arc::new(device))
            }
            Some(_) if id == regular_file_id(&stdout) => Target::Direct(Arc::new(stdout)),
            old => Target::Staged(stage(path, old).map_err(failed)?),
        };
        let output = Self { name, target };
        output.refuse_key_file()?;
        Ok(output)
    }

    pub(crate) fn file(&self) -> Arc<File> {
        match &self.target {
            Target::Direct(file) | Target::Staged(Staged { file, .. }) => Arc::clone(file),
        }
    }

    pub(crate) fn write(&self, bytes: impl AsRef<[u8]>) -> Result {
        self.file().write_all(bytes.as_ref()).map_err(|error| Failure::write(&self.name, error))
    }

    /// The file that [`commit`](Self::commit) will publish. Without one, each write is final.
    pub(crate) fn destination(&self) -> Option<&Path> {
        match &self.target {
            Target::Direct(_) => None,
            Target::Staged(staged) => Some(&staged.destination),
        }
    }

    pub(crate) fn commit(self) -> Result {
        // A key may have taken the name since it was opened.
        self.refuse_key_file()?;
        let Target::Staged(staged) = self.target else {
            return Ok(());
        };
        let failed = |error| Failure::write(&self.name, error);
        // A power cut must not take the old file before the new one has reached the disk.
        if staged.destination.exists() {
            staged.file.sync_data().map_err(failed)?;
        }
        staged.replace().map_err(failed)
    }

    fn refuse_key_file(&self) -> Result {
        let old = self.destination().and_then(|path| File::open(path).ok());
        let start = old.and_then(|file| read_start(&file, KEY_SEARCH_LEN).ok());
        if start.is_some_and(|start| standard_keys::holds_secret_key(&start)) {
            return Err(Failure::new(
                "the file holds a secret key, and key files are never overwritten",
            )
            .at(&self.name)
            .remedy("choose another name for the output"));
        }
        Ok(())
    }
}

/// Opens without truncating. For a file that will be replaced, this checks that we may write to it.
fn open_existing(path: &Path) -> io::Result<Option<File>> {
    if is_standard(path) {
        return system::unbuffered(io::stdout()).map(Some);
    }
    match OpenOptions::new().write(true).open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

fn stage(path: &Path, old: Option<File>) -> io::Result<Staged> {
    let staged = Staged::new(resolve(path)?, old.is_some())?;
    if let Some(old) = old {
        system::inherit_permissions(&staged.file, &old.metadata()?);
    }
    Ok(staged)
}
