//! For solvers whose threads work on one computation together.
//!
//! The solver runs in a pool of threads. The caller's thread owns the observer, the database and
//! MPI, so it stays behind, and runs the solver's errands.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use sha2::{Digest, Sha256};

use super::ledger::Launch;
use super::search::{CHECKPOINT, next_checkpoint};
use super::{Database, Flow, Halt, Message, Outcome, Run, Stop};
use crate::Error;
use crate::error::Result;
use crate::sync::lock;

const POLL: Duration = Duration::from_millis(20);

type Errand = Box<dyn FnOnce(&Run<'_>) + Send>;

/// What the threads share with the caller's. Steps are `f64`s.
#[derive(Default)]
struct Board {
    is_stopping: AtomicBool,
    steps: AtomicU64,
    expected_end: AtomicU64,
}

/// A solver's hold on its threads, its ranks and its folder.
pub(crate) struct Team<'a> {
    pub(crate) threads: usize,
    pub(crate) rank: usize,
    pub(crate) ranks: usize,
    board: &'a Board,
    errands: Sender<Errand>,
    /// With a folder.
    launch: Option<Launch>,
    start: Instant,
    next_checkpoint: Mutex<Instant>,
}

/// What the ranks have agreed on.
pub(crate) struct Meeting<T> {
    /// Of each rank.
    pub(crate) reports: Vec<T>,
    pub(crate) must_save: bool,
    stop: Option<Stop>,
}

impl<T> Meeting<T> {
    /// Ends the computation if any rank has asked for that.
    pub(crate) fn go_on(&self) -> Flow {
        self.stop.map_or(Ok(()), |stop| Err(Halt::Stopped(stop)))
    }
}

impl Run<'_> {
    /// Runs `solver` on a team, and keeps the observer informed.
    pub(crate) fn delegate<T: Send>(
        &self,
        launch: Launch,
        solver: impl FnOnce(&Team<'_>) -> Flow<T> + Send,
    ) -> Result<Outcome<T>> {
        let (cluster, threads) = (&self.options.cluster, self.options.threads());
        let pool = rayon_core::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = self.together(pool.map_err(Error::no_thread))?;
        let (earlier, is_kept) =
            self.lead(|database| Ok((database.work()?, database.is_kept())))?;
        let (board, start, (errands, inbox)) = (Board::default(), Instant::now(), mpsc::channel());
        let team = Team {
            threads,
            rank: cluster.rank(),
            ranks: cluster.ranks(),
            board: &board,
            errands,
            launch: is_kept.then_some(launch),
            start,
            next_checkpoint: Mutex::new(start + CHECKPOINT[0]),
        };
        let mut result = None;
        pool.in_place_scope(|scope| {
            // The inbox closes when the team is dropped, even by a panic.
            scope.spawn(|_| result = Some(solver(&{ team })));
            loop {
                let [done, end] = [&board.steps, &board.expected_end].map(load);
                let left = (end - done).max(done / 100.0);
                self.report(earlier + done, left, done / start.elapsed().as_secs_f64().max(1e-9));
                board.is_stopping.store(self.is_stopping(), Relaxed);
                match inbox.recv_timeout(POLL) {
                    Ok(errand) => errand(self),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
        });
        match result.expect("the scope has passed on any panic") {
            Ok(answer) => Ok(Outcome::Solved(answer)),
            Err(Halt::Stopped(stop)) => Ok(Outcome::Stopped(stop)),
            Err(Halt::Failed(error)) => Err(error),
        }
    }
}

fn load(number: &AtomicU64) -> f64 {
    f64::from_bits(number.load(Relaxed))
}

impl Team<'_> {
    /// Runs a short computation on this thread, outside any run.
    pub(crate) fn alone<T>(work: impl FnOnce(&Team<'_>) -> T) -> T {
        let (board, errands, start) = (&Board::default(), mpsc::channel().0, Instant::now());
        let (launch, next_checkpoint) = (None, start.into());
        work(&Team {
            threads: 1,
            rank: 0,
            ranks: 1,
            board,
            errands,
            launch,
            start,
            next_checkpoint,
        })
    }

    /// Shares out `parts` among the threads.
    pub(crate) fn each<T>(&self, parts: impl Iterator<Item = T> + Send, work: impl Fn(T) + Sync) {
        let threads = self.threads.min(parts.size_hint().1.unwrap_or(usize::MAX));
        let parts = Mutex::new(parts);
        let next = || lock(&parts).next();
        on_threads(threads, &|| std::iter::from_fn(next).for_each(&work));
    }

    /// Whether long work should be given up. It is cheap enough for an inner loop.
    pub(crate) fn is_stopping(&self) -> bool {
        self.board.is_stopping.load(Relaxed)
    }

    /// Adds to the work done. The other ranks are taken to do as much.
    pub(crate) fn count(&self, steps: f64) {
        let add = |bits| Some((f64::from_bits(bits) + steps * self.ranks as f64).to_bits());
        _ = self.board.steps.fetch_update(Relaxed, Relaxed, add);
    }

    pub(crate) fn steps(&self) -> f64 {
        load(&self.board.steps)
    }

    /// Sets the work that is left, over all ranks.
    pub(crate) fn expect(&self, steps: f64) {
        self.board.expected_end.store((self.steps() + steps).to_bits(), Relaxed);
    }

    /// Runs `errand` on the caller's thread.
    fn ask<T: Send + 'static>(&self, errand: impl FnOnce(&Run<'_>) -> T + Send + 'static) -> T {
        let (reply, replies) = mpsc::channel();
        _ = self.errands.send(Box::new(move |run| _ = reply.send(errand(run))));
        replies.recv().expect("the caller's thread outlives the team")
    }

    /// Brings every rank's `report` to the leader. The others get none.
    pub(crate) fn gather<T: Message + 'static>(&self, report: T) -> Result<Vec<T>> {
        if self.ranks == 1 {
            return Ok(vec![report]);
        }
        self.ask(|run| {
            let mut all = Vec::new();
            let keep = |reports| {
                all = reports;
                Ok(())
            };
            run.options.cluster.consult(report, keep).map(|()| all)
        })
    }

    /// Does `work` on the leader, and gives every rank its result.
    pub(crate) fn lead<T: Message + 'static>(&self, work: impl FnOnce() -> Flow<T>) -> Flow<T> {
        if self.ranks == 1 {
            return work();
        }
        let own = (self.rank == 0).then(work);
        self.ask(|run| run.options.cluster.consult((), |_| Ok(own.expect("it leads"))))?
    }

    /// Gives every rank all the reports, and says whether to save and whether to stop.
    pub(crate) fn meet<T: Message + 'static>(&self, report: T) -> Flow<Meeting<T>> {
        let all = self.gather((report, self.wish()))?;
        let (reports, must_save, stop) = self.lead(|| {
            let stop = all.iter().find_map(|(_, stop)| *stop);
            Ok((
                Vec::from_iter(all.into_iter().map(|(report, _)| report)),
                self.must_save(stop),
                stop,
            ))
        })?;
        Ok(Meeting { reports, must_save, stop })
    }

    /// A meeting of the leader alone, within [`lead`](Self::lead).
    pub(crate) fn pause(&self) -> Meeting<()> {
        let stop = self.wish();
        Meeting { reports: Vec::new(), must_save: self.must_save(stop), stop }
    }

    fn wish(&self) -> Option<Stop> {
        self.is_stopping().then(|| self.ask(|run| run.poll())).flatten()
    }

    fn must_save(&self, stop: Option<Stop>) -> bool {
        let next = *lock(&self.next_checkpoint);
        self.launch.is_some() && (stop.is_some() || Instant::now() >= next)
    }

    pub(crate) fn has_folder(&self) -> bool {
        self.launch.is_some()
    }

    /// Makes a checkpoint of what `write` writes. Only for the leader.
    pub(crate) fn save(&self, write: impl FnOnce(&Database) -> Result + Send + 'static) -> Result {
        let Some(launch) = self.launch else { return Ok(()) };
        let (begun, age, steps) = (Instant::now(), self.start.elapsed(), self.steps());
        let seconds = age.as_secs_f64() * (self.threads * self.ranks) as f64;
        self.ask(move |run| {
            let database = run.database();
            database.atomically(|| write(database).and(database.save_work(launch, steps, seconds)))
        })?;
        *lock(&self.next_checkpoint) = next_checkpoint(age, begun);
        Ok(())
    }

    /// Saves `state` as the unfinished work, with its digest. Only for the leader.
    pub(crate) fn save_state(&self, state: Vec<u64>) -> Result {
        self.save(move |database| {
            let mut bytes = Vec::with_capacity(8 * state.len() + 32);
            bytes.extend(state.into_iter().flat_map(u64::to_le_bytes));
            bytes.extend(Sha256::digest(&bytes));
            database.save_states(0, &[bytes])
        })
    }

    /// What was last saved, or nothing. Only for the leader.
    pub(crate) fn state(&self) -> Result<Vec<u64>> {
        let Some(_) = self.launch else { return Ok(Vec::new()) };
        let bytes = self.ask(|run| run.database().states(0))?;
        match bytes.split_last_chunk::<32>() {
            Some((state, digest)) if Sha256::digest(state) == *digest => {
                Ok(state.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect())
            }
            None if bytes.is_empty() => Ok(Vec::new()),
            _ => Err(self.damaged()),
        }
    }

    /// Only for the leader.
    pub(crate) fn damaged(&self) -> Error {
        self.ask(|run| run.database().damaged())
    }
}

fn on_threads(threads: usize, work: &(dyn Fn() + Sync)) {
    if threads <= 1 {
        return work();
    }
    rayon_core::join(|| on_threads(threads / 2, work), || on_threads(threads.div_ceil(2), work));
}
