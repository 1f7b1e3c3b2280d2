//! A file that is written out of sight, and gets its name only when it is whole.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::{Builder, TempPath};

use crate::{interrupt, system};

/// Dropping it, or an interruption, leaves nothing behind.
pub(super) struct Staged {
    pub(super) file: Arc<File>,
    /// An absolute path that is free of links.
    pub(super) destination: PathBuf,
    /// `None` for a file that has no name at all, which not even `kill -9` leaves behind.
    temporary_name: Option<TempPath>,
}

impl Staged {
    pub(super) fn new(destination: PathBuf, is_private: bool) -> io::Result<Self> {
        match nameless::create(folder_of(&destination), is_private) {
            Some(file) => Ok(Self { file: Arc::new(file), destination, temporary_name: None }),
            None => Self::with_temporary_name(destination, is_private),
        }
    }

    fn with_temporary_name(destination: PathBuf, is_private: bool) -> io::Result<Self> {
        let mut cleanup = interrupt::hold();
        let create = |path: &Path| system::new_file_options(is_private).create_new(true).open(path);
        let (file, name) = make_beside(&destination, create)?;
        cleanup.temporary_files.push(name.to_path_buf());
        Ok(Self { file: Arc::new(file), destination, temporary_name: Some(name) })
    }

    /// Publishes the file in place of any other.
    pub(super) fn replace(self) -> io::Result<()> {
        let _cleanup = interrupt::hold();
        let name = match self.temporary_name {
            Some(name) => name,
            None => make_beside(&self.destination, |path| nameless::link(&self.file, path))?.1,
        };
        Ok(name.persist(&self.destination)?)
    }

    /// Publishes the file unless its name is taken, and waits until it is on the disk.
    pub(super) fn create_durably(self) -> io::Result<()> {
        self.file.sync_all()?;
        let _cleanup = interrupt::hold();
        match self.temporary_name {
            Some(name) => name.persist_noclobber(&self.destination)?,
            None => nameless::link(&self.file, &self.destination)?,
        }
        system::sync_folder(folder_of(&self.destination));
        Ok(())
    }
}

fn folder_of(destination: &Path) -> &Path {
    destination.parent().unwrap_or(destination)
}

/// Calls `make` with an unused name in the folder of `destination`.
fn make_beside<T>(
    destination: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<(T, TempPath)> {
    Ok(Builder::new().prefix(".widelane-").make_in(folder_of(destination), make)?.into_parts())
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::OpenOptionsExt;

    use rustix::fs::{AtFlags, CWD, linkat};

    use super::{File, Path, io, system};

    /// Returns `None` if the file system cannot do it, or `/proc` is missing.
    pub(super) fn create(folder: &Path, is_private: bool) -> Option<File> {
        let file = system::new_file_options(is_private).custom_flags(libc::O_TMPFILE).open(folder);
        file.ok().filter(|file| Path::new(&descriptor_path(file)).exists())
    }

    pub(super) fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(linkat(CWD, descriptor_path(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn descriptor_path(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}

/// Only Linux can name a file after writing it.
#[cfg(not(target_os = "linux"))]
mod nameless {
    use super::{File, Path, io};

    pub(super) fn create(_folder: &Path, _is_private: bool) -> Option<File> {
        None
    }

    pub(super) fn link(_file: &File, _path: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

/// On Linux, the program's own tests reach only the nameless route.
#[cfg(test)]
mod tests {
    use std::fs;
    use std::io::Write;

    use super::*;

    #[test]
    fn a_temporary_name_never_outlives_its_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        let stage = |text: &str| {
            let mut staged = Staged::with_temporary_name(path.clone(), true).unwrap();
            staged.file.write_all(text.as_bytes()).unwrap();
            let name = staged.temporary_name.as_ref().unwrap().to_path_buf();
            assert!(name.exists() && interrupt::hold().temporary_files.contains(&name));
            staged
        };
        let assert_only = |text: &str| {
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        };

        stage("first").create_durably().unwrap();
        assert_only("first");
        drop(stage("dropped"));
        assert_only("first");
        let refused = stage("second").create_durably().unwrap_err();
        assert_eq!(refused.kind(), io::ErrorKind::AlreadyExists);
        assert_only("first");
        stage("third").replace().unwrap();
        assert_only("third");
    }
}
