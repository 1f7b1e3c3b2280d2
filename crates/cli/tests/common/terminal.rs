//! Runs a program on a pseudo-terminal, as a person would.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;

use rustix::fs::{Mode, OFlags};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes};

use super::wait_until;

pub(crate) struct Terminal {
    keyboard: File,
    /// The program's end, kept open so that its settings outlive the program.
    device: File,
    /// What has been shown since the last expected text.
    screen: Arc<Mutex<Vec<u8>>>,
    pub(crate) child: Child,
}

impl Terminal {
    /// The terminal controls the program, and is all three of its standard streams.
    pub(crate) fn run(command: &mut Command) -> Self {
        Self::run_with_input(command, None)
    }

    pub(crate) fn run_with_input(command: &mut Command, input: Option<Stdio>) -> Self {
        let keyboard = File::from(pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
        fcntl_setfd(&keyboard, FdFlags::CLOEXEC).unwrap();
        pty::grantpt(&keyboard).unwrap();
        pty::unlockpt(&keyboard).unwrap();
        let name = pty::ptsname(&keyboard, Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let device = File::from(rustix::fs::open(name, flags, Mode::empty()).unwrap());

        let copy = || device.try_clone().unwrap();
        command.stdin(input.unwrap_or_else(|| copy().into()));
        command.stdout(copy()).stderr(copy()).env("TERM", "xterm");
        let child = in_new_session(command, Some(copy())).spawn().unwrap();

        let screen = Arc::<Mutex<Vec<u8>>>::default();
        let (mut display, shown) = (keyboard.try_clone().unwrap(), Arc::clone(&screen));
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(len @ 1..) = display.read(&mut buffer) {
                shown.lock().unwrap().extend(&buffer[..len]);
            }
        });
        Self { keyboard, device, screen, child }
    }

    /// Waits for `text`, and returns what was shown before it.
    #[track_caller]
    pub(crate) fn expect(&self, text: &str) -> String {
        let find = |screen: &[u8]| screen.windows(text.len()).position(|at| at == text.as_bytes());
        wait_until(|| find(&self.screen.lock().unwrap()).is_some());
        let mut screen = self.screen.lock().unwrap();
        let start = find(&screen).unwrap();
        let shown: Vec<u8> = screen.drain(..start + text.len()).collect();
        String::from_utf8_lossy(&shown[..start]).into()
    }

    /// Waits for `prompt` and for echo to go off, and then types.
    #[track_caller]
    pub(crate) fn answer(&mut self, prompt: &str, keys: &str) {
        self.expect(prompt);
        wait_until(|| !self.echoes());
        self.press(keys);
    }

    pub(crate) fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    pub(crate) fn echoes(&self) -> bool {
        termios::tcgetattr(&self.device).unwrap().local_modes.contains(LocalModes::ECHO)
    }

    pub(crate) fn wait(&mut self) -> ExitStatus {
        wait_until(|| self.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap()
    }
}

/// Detaches `command` from the terminal that runs the tests, and gives it `terminal` instead.
#[allow(unsafe_code, reason = "the standard library cannot start a session")]
pub(crate) fn in_new_session(command: &mut Command, terminal: Option<File>) -> &mut Command {
    let start_session = move || {
        rustix::process::setsid()?;
        Ok(terminal.as_ref().map_or(Ok(()), rustix::process::ioctl_tiocsctty)?)
    };
    // SAFETY: between fork and exec, the closure only makes system calls, and allocates nothing.
    unsafe { command.pre_exec(start_session) }
}
