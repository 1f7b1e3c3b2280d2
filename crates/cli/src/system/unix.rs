//! Signals, terminals and files on Unix.

use std::fs::{File, Metadata, OpenOptions, Permissions};
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::{mem, process, ptr, thread};

use rustix::termios::{self, LocalModes, OptionalActions};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;
use zeroize::Zeroizing;

use crate::interrupt;

/// The signal that asked us to stop, or zero. The signal handler itself sets it.
static STOP_SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

pub(crate) struct Interruption(i32);

impl Interruption {
    pub(crate) fn pending() -> Option<Self> {
        let signal = STOP_SIGNAL.load(Ordering::SeqCst);
        (signal != 0).then_some(Self(signal as i32))
    }

    /// Dies of the signal, so that a calling script stops too.
    pub(crate) fn end_process(self) -> ! {
        let _ = signal_hook::low_level::emulate_default_handler(self.0);
        process::exit(128 + self.0)
    }
}

/// Calls `handler` on a thread of its own once an [`Interruption`] is pending.
pub(crate) fn on_interrupt(handler: fn()) -> io::Result<()> {
    // Once this signal is caught, a write past the limit on file size fails like any other.
    signal_hook::flag::register(SIGXFSZ, Arc::default())?;

    let mut stop_signals = vec![SIGINT, SIGTERM, SIGQUIT];
    if !is_under_nohup() {
        stop_signals.push(SIGHUP);
    }
    for &signal in &stop_signals {
        signal_hook::flag::register_usize(signal, Arc::clone(&STOP_SIGNAL), signal as usize)?;
    }
    let mut signals = Signals::new(stop_signals)?;
    let watch = move || {
        // A signal that came between the two registrations is pending already.
        handler();
        signals.forever().for_each(|_| handler());
    };
    thread::Builder::new().spawn(watch).map(drop)
}

#[allow(unsafe_code, reason = "no safe crate reads a signal's disposition")]
fn is_under_nohup() -> bool {
    // SAFETY: zero bytes are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(SIGHUP, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Asks on the controlling terminal, with echo off. The standard streams may carry the data.
pub(crate) fn read_hidden_line(question: &str) -> io::Result<Zeroizing<Vec<u8>>> {
    let terminal = Arc::new(OpenOptions::new().read(true).write(true).open("/dev/tty")?);
    let original = termios::tcgetattr(&terminal)?;
    let mut hidden = original.clone();
    hidden.local_modes.remove(LocalModes::ECHO);
    hidden.local_modes.insert(LocalModes::ECHONL | LocalModes::ICANON);

    let mut cleanup = interrupt::hold();
    termios::tcsetattr(&terminal, OptionalActions::Now, &hidden)?;
    let to_restore = Arc::clone(&terminal);
    cleanup.restore_terminal = Some(Box::new(move || {
        let _ = termios::tcsetattr(to_restore, OptionalActions::Now, &original);
    }));
    drop(cleanup);

    let line = ask(&terminal, question);
    if let Some(restore_terminal) = interrupt::hold().restore_terminal.take() {
        restore_terminal();
    }
    line
}

fn ask(mut terminal: &File, question: &str) -> io::Result<Zeroizing<Vec<u8>>> {
    terminal.write_all(question.as_bytes())?;
    // A terminal hands over one whole line per read, and Linux allows none longer than this.
    let mut line = Zeroizing::new(vec![0; 4096]);
    let len = terminal.read(&mut line)?;
    line.truncate(len);
    match line.pop() {
        Some(b'\n') => Ok(line),
        _ => Err(io::Error::other("the input ended before the line did")),
    }
}

/// A standard stream without the standard library's buffer and lock.
pub(crate) fn unbuffered(stream: impl AsFd) -> io::Result<File> {
    Ok(stream.as_fd().try_clone_to_owned()?.into())
}

/// Lets a pipe hold several chunks, which saves context switches. Other files are unchanged.
pub(crate) fn widen_pipe(_file: &File) {
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(_file, 1 << 20);
}

/// Options for writing a new file, which is private or else left to the umask.
pub(crate) fn new_file_options(is_private: bool) -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true).mode(if is_private { 0o600 } else { 0o666 });
    options
}

/// Closes a file that the shell created to other users. Devices and pipes are unchanged.
pub(crate) fn make_private(file: &File) {
    if file.metadata().is_ok_and(|metadata| metadata.is_file()) {
        let _ = file.set_permissions(Permissions::from_mode(0o600));
    }
}

/// Gives `file` the owner and permissions of the one that it replaces, as far as we may.
pub(crate) fn inherit_permissions(file: &File, old: &Metadata) {
    let kept_group = fchown(file, None, Some(old.gid())).is_ok();
    // Another group gets no more than everybody had.
    let group = if kept_group { old.mode() } else { old.mode() & (old.mode() << 3) };
    let mode = (old.mode() & 0o707) | (group & 0o070);
    // Where these fail, the file stays private, or the file system has no permissions.
    let _ = file.set_permissions(Permissions::from_mode(mode));
    let _ = fchown(file, Some(old.uid()), None);
}

/// Makes the names in `folder` survive a power cut, where its file system can.
pub(crate) fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}
