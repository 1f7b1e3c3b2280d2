//! Reading and writing the files that a command line names.

mod input;
pub(crate) mod key_text;
mod line_reader;
mod new_key;
mod output;
mod staged;
pub(crate) mod standard_keys;
mod text;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::failure::{Failure, Result};
pub(crate) use input::{Input, Inputs};
pub(crate) use line_reader::LineReader;
pub(crate) use new_key::NewKey;
pub(crate) use output::Output;
pub(crate) use text::{Line, Text, TextError, cell};

/// Whether `path` stands for standard input or output.
pub(crate) fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What errors call an input.
pub(crate) fn input_name(path: &Path) -> String {
    if is_standard(path) { "standard input".into() } else { path.display().to_string() }
}

/// The built-in `thing` that `path` names, or nothing if it is a file to read. A file of that name
/// comes before a built-in, but a run folder does not.
pub(crate) fn built_in<T>(
    path: &Path,
    thing: &str,
    named: fn(&str) -> Option<T>,
) -> Result<Option<T>> {
    if is_standard(path) || path.exists() && !path.is_dir() {
        return Ok(None);
    }
    path.to_str().and_then(named).map(Some).ok_or_else(|| {
        let failure = Failure::new(format_args!("no file or built-in {thing} has this name"));
        failure.at(path.display()).remedy("check the path; --help lists the built-in names")
    })
}

/// Identifies a regular file under any of its names. Devices and pipes can be shared safely, so
/// they get `None`.
fn regular_file_id(file: &File) -> Option<Handle> {
    let is_regular = file.metadata().is_ok_and(|metadata| metadata.is_file());
    is_regular.then(|| file.try_clone().and_then(Handle::from_file).ok())?
}

/// The absolute path, free of links, of the file that `path` names or would create.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let missing = match fs::canonicalize(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => error,
        result => return result,
    };
    let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), names_folder) else {
        return Err(missing);
    };
    let folder = fs::canonicalize(Path::new(".").join(folder))?;
    // A cycle of links fails above with another error, so this recursion ends.
    match fs::read_link(path) {
        Ok(target) => resolve(&folder.join(target)),
        Err(_) => Ok(folder.join(name)),
    }
}
