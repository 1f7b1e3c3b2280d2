//! Shares out the tasks that make one list, among threads and ranks, and brings each entry to the
//! rank that owns its part.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::join::{Find, SPARE};
use super::list::List;
use crate::error::Result;
use crate::run::{Halt, Run};
use crate::{Error, ErrorKind};

/// Ranks exchange entries, and say how far they are, at least this often.
const ROUND: Duration = Duration::from_millis(50);

/// Tasks, of which a rank takes those whose number is its own modulo the ranks.
pub(super) struct Job<'a> {
    pub(super) tasks: u64,
    pub(super) task: &'a (dyn Fn(&mut Worker<'_>, u64) -> Result + Sync),
    /// Where their entries go, if they make any.
    pub(super) output: Option<&'a List>,
    pub(super) workers: usize,
    pub(super) parts: usize,
    pub(super) block_bytes: usize,
}

#[derive(Default)]
struct Shared {
    next_task: AtomicU64,
    steps: AtomicU64,
    is_halted: AtomicBool,
}

/// A full block, and its part.
type Parcel = (usize, Vec<u8>);

/// What a thread has for its tasks.
pub(super) struct Worker<'a> {
    output: Option<&'a List>,
    shared: &'a Shared,
    outbox: SyncSender<Parcel>,
    rank: usize,
    ranks: usize,
    /// For each part, a block that is being filled, and room for a store that runs over.
    buffers: Vec<u8>,
    filled: Vec<usize>,
    block_bytes: usize,
    record_bytes: usize,
    /// The least of its finds, so that the result does not depend on who did what.
    pub(super) found: Option<Find>,
}

impl Worker<'_> {
    /// Adds a record to a part. `write` may use [`SPARE`] bytes beyond it.
    #[inline(always)]
    pub(super) fn emit(&mut self, part: usize, write: impl FnOnce(&mut [u8])) -> Result {
        write(&mut self.buffers[part * (self.block_bytes + SPARE) + self.filled[part]..]);
        self.filled[part] += self.record_bytes;
        if self.filled[part] == self.block_bytes { self.flush(part) } else { Ok(()) }
    }

    #[cold]
    fn flush(&mut self, part: usize) -> Result {
        let len = std::mem::take(&mut self.filled[part]);
        let block = &self.buffers[part * (self.block_bytes + SPARE)..][..len];
        match self.output {
            Some(list) if part % self.ranks == self.rank => list.append(part, block),
            // Nobody receives any more only if the job has been halted.
            _ if len > 0 => Ok(_ = self.outbox.send((part, block.to_vec()))),
            _ => Ok(()),
        }
    }

    /// Counts work that is done, and says whether to go on.
    pub(super) fn goes_on_after(&self, steps: f64) -> bool {
        self.shared.steps.fetch_add(steps as u64, Relaxed);
        !self.shared.is_halted.load(Relaxed)
    }
}

impl Job<'_> {
    /// Does the job on all ranks, and tells `observe` their steps as they are made.
    pub(super) fn run(
        &self,
        run: &Run<'_>,
        observe: &dyn Fn(f64),
    ) -> std::result::Result<Option<Find>, Halt> {
        let (cluster, shared) = (&run.options().cluster, Shared::default());
        let (outbox, inbox) = mpsc::sync_channel(4 * self.workers);
        let place = (cluster.rank(), cluster.ranks());
        thread::scope(|scope| {
            let spawn = |outbox| {
                let (shared, builder) = (&shared, thread::Builder::new());
                builder
                    .spawn_scoped(scope, move || self.work(shared, outbox, place))
                    .map_err(Error::no_thread)
            };
            let threads = Vec::from_iter(std::iter::repeat_n(outbox, self.workers).map(spawn));
            let rounds = self.rounds(run, &shared, inbox, observe);
            shared.is_halted.store(true, Relaxed);
            let join = |thread: Result<thread::ScopedJoinHandle<'_, _>>| {
                thread?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            let finds: Result<Vec<Option<Find>>> =
                Vec::from_iter(threads.into_iter().map(join)).into_iter().collect();
            let least = |ranks: Vec<Result<Vec<Option<Find>>>>| {
                let finds = ranks.into_iter().collect::<Result<Vec<_>>>()?;
                Ok(finds.into_iter().flatten().flatten().min())
            };
            let found = cluster.consult(finds, least)?;
            rounds.map(|()| found)
        })
    }

    fn work(
        &self,
        shared: &Shared,
        outbox: SyncSender<Parcel>,
        (rank, ranks): (usize, usize),
    ) -> Result<Option<Find>> {
        let record_bytes = self.output.map_or(1, |list| list.record_bytes);
        let block_bytes = (self.block_bytes / record_bytes).max(1) * record_bytes;
        let filled = vec![0; if self.output.is_some() { self.parts } else { 0 }];
        let buffers = vec![0; filled.len() * (block_bytes + SPARE)];
        let mut worker = Worker {
            output: self.output,
            shared,
            outbox,
            rank,
            ranks,
            buffers,
            filled,
            block_bytes,
            record_bytes,
            found: None,
        };
        let next = || shared.next_task.fetch_add(1, Relaxed) * ranks as u64 + rank as u64;
        let mut tasks = std::iter::repeat_with(next)
            .take_while(|&task| task < self.tasks && !shared.is_halted.load(Relaxed));
        let done = tasks.try_for_each(|task| (self.task)(&mut worker, task));
        let done =
            done.and_then(|()| (0..worker.filled.len()).try_for_each(|part| worker.flush(part)));
        done.inspect_err(|_| shared.is_halted.store(true, Relaxed)).map(|()| worker.found)
    }

    /// Goes on until the threads of all ranks have ended, or one has failed.
    fn rounds(
        &self,
        run: &Run<'_>,
        shared: &Shared,
        inbox: Receiver<Parcel>,
        observe: &dyn Fn(f64),
    ) -> std::result::Result<(), Halt> {
        let cluster = &run.options().cluster;
        loop {
            let (mut messages, end) = (vec![Vec::new(); cluster.ranks()], Instant::now() + ROUND);
            let (mut is_done, mut bytes) = (false, 0);
            while !is_done && bytes < self.block_bytes * self.parts.max(16) / 4 {
                match inbox.recv_timeout(end.saturating_duration_since(Instant::now())) {
                    Ok((part, block)) => {
                        let head = [part as u32, block.len() as u32].map(u32::to_le_bytes);
                        messages[part % cluster.ranks()]
                            .extend(head.as_flattened().iter().chain(&block));
                        bytes += block.len();
                    }
                    Err(RecvTimeoutError::Disconnected) => is_done = true,
                    Err(RecvTimeoutError::Timeout) => break,
                }
            }
            let stored = cluster
                .exchange(messages)
                .and_then(|all| all.iter().try_for_each(|message| self.store(message)));
            let state = (
                is_done,
                shared.is_halted.load(Relaxed),
                shared.steps.swap(0, Relaxed),
                run.poll(),
            );
            let (is_over, steps, stop) = cluster.consult(stored.map(|()| state), |ranks| {
                let ranks = ranks.into_iter().collect::<Result<Vec<_>>>()?;
                let is_over = ranks.iter().all(|rank| rank.0) || ranks.iter().any(|rank| rank.1);
                Ok((
                    is_over,
                    ranks.iter().map(|rank| rank.2).sum::<u64>(),
                    ranks.iter().find_map(|rank| rank.3),
                ))
            })?;
            observe(steps as f64);
            match stop {
                // A list that is finished is worth keeping.
                _ if is_over => return Ok(()),
                Some(stop) => return Err(Halt::Stopped(stop)),
                None => {}
            }
        }
    }

    fn store(&self, mut message: &[u8]) -> Result {
        while let Some((head, rest)) = message.split_first_chunk::<8>() {
            let [part, len] = [0, 1].map(|i| u32::from_le_bytes(head.as_chunks().0[i]) as usize);
            let pieces = self.output.filter(|_| part < self.parts).zip(rest.split_at_checked(len));
            let (list, (block, rest)) =
                pieces.ok_or_else(|| ErrorKind::System.because("a rank runs another release"))?;
            list.append(part, block)?;
            message = rest;
        }
        Ok(())
    }
}
