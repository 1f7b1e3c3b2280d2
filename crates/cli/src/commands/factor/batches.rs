//! Numbers as they arrive, gathered so that they share the lanes.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use widelane_analysis::BigUint;

use super::numbers::Numbers;
use crate::failure::{Failure, Result};

const MAX_LEN: usize = 1 << 16;
/// A batch ends after such a pause in the input, and an empty one at the latest after `PATIENCE`.
const PAUSE: Duration = Duration::from_millis(10);
const PATIENCE: Duration = Duration::from_millis(100);

pub(super) struct Batches {
    arrivals: Receiver<Result<BigUint>>,
    /// It comes after the numbers before it.
    failure: Option<Failure>,
}

impl Batches {
    /// A thread does the reading, so that waiting for input keeps nothing else from ending.
    pub(super) fn start(numbers: Numbers) -> Result<Self> {
        let (sender, arrivals) = mpsc::sync_channel(MAX_LEN);
        let read = move || {
            let send = |n| sender.send(Ok(n)).map_err(|_| Failure::new("the work has ended"));
            _ = numbers.each(u64::MAX, send).map_err(|failure| sender.send(Err(failure)));
        };
        let thread = thread::Builder::new().spawn(read);
        thread.map_err(|error| Failure::new(format_args!("cannot start a thread: {error}")))?;
        Ok(Self { arrivals, failure: None })
    }

    /// What has arrived, which may be nothing. `None` is the end of the input.
    pub(super) fn next(&mut self) -> Result<Option<Vec<BigUint>>> {
        let (mut batch, start) = (Vec::new(), Instant::now());
        while self.failure.is_none() && batch.len() < MAX_LEN {
            let left = PATIENCE.saturating_sub(start.elapsed());
            match self.arrivals.recv_timeout(if batch.is_empty() { left } else { left.min(PAUSE) })
            {
                Ok(Ok(n)) => batch.push(n),
                Ok(Err(failure)) => self.failure = Some(failure),
                Err(RecvTimeoutError::Disconnected) if batch.is_empty() => return Ok(None),
                Err(_) => break,
            }
        }
        self.failure.take_if(|_| batch.is_empty()).map_or(Ok(Some(batch)), Err)
    }
}
