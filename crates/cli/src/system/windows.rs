//! Ctrl-C, the console and files on Windows.

use std::fs::{File, Metadata, OpenOptions};
use std::os::windows::io::AsHandle;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{io, process};

use zeroize::Zeroizing;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(crate) struct Interruption;

impl Interruption {
    pub(crate) fn pending() -> Option<Self> {
        IS_INTERRUPTED.load(Ordering::SeqCst).then_some(Self)
    }

    pub(crate) fn end_process(self) -> ! {
        process::exit(130)
    }
}

/// Calls `handler` on a thread of its own once an [`Interruption`] is pending.
pub(crate) fn on_interrupt(handler: fn()) -> io::Result<()> {
    let on_ctrl_c = move || {
        IS_INTERRUPTED.store(true, Ordering::SeqCst);
        handler();
    };
    ctrlc::set_handler(on_ctrl_c).map_err(io::Error::other)
}

/// Asks on the console, with echo off.
pub(crate) fn read_hidden_line(question: &str) -> io::Result<Zeroizing<Vec<u8>>> {
    rpassword::prompt_password(question).map(|line| Zeroizing::new(line.into_bytes()))
}

/// A standard stream without the standard library's buffer and lock.
pub(crate) fn unbuffered(stream: impl AsHandle) -> io::Result<File> {
    Ok(stream.as_handle().try_clone_to_owned()?.into())
}

/// A pipe's size is fixed by whoever creates it.
pub(crate) fn widen_pipe(_file: &File) {}

/// Options for writing a new file. It takes its folder's access list, private or not.
pub(crate) fn new_file_options(_is_private: bool) -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true);
    options
}

/// A file that the shell created keeps its access list.
pub(crate) fn make_private(_file: &File) {}

/// A replacement takes its folder's access list too.
pub(crate) fn inherit_permissions(_file: &File, _old: &Metadata) {}

/// NTFS keeps names in its journal.
pub(crate) fn sync_folder(_folder: &Path) {}
