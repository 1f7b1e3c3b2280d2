//! A solver's progress on standard error: a bar on a terminal, and lines elsewhere.

use std::cell::{Cell, RefCell};
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use widelane_analysis::run::{Options, Progress};

use super::units;
use crate::failure::Result;
use crate::{interrupt, report};

const DELAY: Duration = Duration::from_millis(500);
/// Lines come ever more rarely, up to this.
const LINE_INTERVAL: Duration = Duration::from_secs(60);
const BAR_LEN: f64 = 1000.0;

pub(crate) struct Display {
    next: Cell<Duration>,
    bar: RefCell<Option<ProgressBar>>,
}

impl Display {
    /// From here on, Ctrl-C asks the solver to stop.
    pub(crate) fn start(options: &Options) -> Result<Self> {
        interrupt::watch_for_request()?;
        let next = if options.cluster.is_leader() { DELAY } else { Duration::MAX };
        Ok(Self { next: next.into(), bar: RefCell::default() })
    }

    /// Takes the bar off the terminal, until there is progress again.
    pub(crate) fn hide(&self) {
        self.bar.take().iter().for_each(ProgressBar::finish_and_clear);
    }

    pub(crate) fn observe(&self, progress: &Progress) -> ControlFlow<()> {
        if let Some(seconds_left) =
            progress.seconds_left().filter(|_| progress.elapsed >= self.next.get())
        {
            let line = format!(
                "{} steps, {}, about {} left",
                units::count(progress.done),
                units::rate(progress.rate),
                units::time(seconds_left),
            );
            if io::stderr().is_terminal() {
                let mut bar = self.bar.borrow_mut();
                let bar = bar.get_or_insert_with(new_bar);
                bar.set_position(
                    (BAR_LEN * progress.done / (progress.done + progress.left)) as u64,
                );
                bar.set_message(line);
            } else {
                report::note(format_args!(
                    "{}: {line}",
                    units::time(progress.elapsed.as_secs_f64())
                ));
                self.next.set(progress.elapsed + (progress.elapsed * 3).min(LINE_INTERVAL));
            }
        }
        if interrupt::is_requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {msg}").expect("the template is valid");
    ProgressBar::new(BAR_LEN as u64).with_style(style)
}

impl Drop for Display {
    fn drop(&mut self) {
        self.hide();
    }
}
