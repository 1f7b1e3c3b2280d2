//! A progress bar on standard error, for work that turns out to be long.

use std::io::{self, IsTerminal, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

const DELAY: Duration = Duration::from_millis(500);
const REFRESH: Duration = Duration::from_millis(100);
const BAR: &str = "{wide_bar} {bytes} of {total_bytes}, {bytes_per_sec}, {eta} left";
const COUNTER: &str = "{spinner} {bytes}, {bytes_per_sec}";

/// How much of an input has been read.
pub(crate) struct Progress {
    done: Arc<AtomicU64>,
    total: Option<u64>,
}

struct CountingReader<R> {
    input: R,
    done: Arc<AtomicU64>,
}

impl<R: Read> Read for CountingReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.input.read(buffer)?;
        self.done.fetch_add(len as u64, Ordering::Relaxed);
        Ok(len)
    }
}

impl Progress {
    pub(crate) fn new(total: Option<u64>) -> Self {
        Self { done: Arc::default(), total }
    }

    pub(crate) fn track<R: Read>(&self, input: R) -> impl Read + use<R> {
        CountingReader { input, done: Arc::clone(&self.done) }
    }

    /// Shows the bar until the guard is dropped, if standard error is a terminal.
    pub(crate) fn show(&self) -> Option<Shown> {
        if !io::stderr().is_terminal() {
            return None;
        }
        let (stop, stopped) = mpsc::channel();
        let (done, total) = (Arc::clone(&self.done), self.total);
        let draw = move || {
            let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new);
            let template = if total.is_some() { BAR } else { COUNTER };
            bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
            let mut pause = DELAY;
            while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                // A pipe that is still empty may have a prompt of its own on the terminal.
                if let done @ 1.. = done.load(Ordering::Relaxed) {
                    bar.set_position(done);
                }
                pause = REFRESH;
            }
            bar.finish_and_clear();
        };
        Some(Shown { stop, thread: thread::Builder::new().spawn(draw).ok() })
    }
}

pub(crate) struct Shown {
    stop: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Drop for Shown {
    fn drop(&mut self) {
        let _ = self.stop.send(());
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
