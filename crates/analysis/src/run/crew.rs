//! The working threads of one rank.

use std::mem;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Message;
use crate::error::Result;
use crate::sync::lock;
use crate::{Error, ErrorKind};

/// A worker waits while this many of its finds are uncollected, which bounds their memory.
const MAX_WAITING_FINDS: usize = 1 << 16;
const PAUSE: Duration = Duration::from_micros(500);

/// The bits of a seed's index that count within a launch. The launch's number lies above them.
const COUNTER_BITS: u32 = 44;
pub(super) const MAX_LAUNCHES: u32 = 1 << (64 - COUNTER_BITS);

/// A search that any number of workers can share without talking to each other.
pub(crate) trait Search: Sync {
    type Find: Message;

    /// Saved states are records of this length, which a resumed run deals out anew.
    const RECORD_BYTES: usize;

    /// One of `workers`, which goes on from the records in `saved`. `None` if they are malformed.
    fn worker(&self, workers: usize, saved: &[u8]) -> Option<impl Worker<Self::Find>>;

    /// The work that the whole run still expects, after `done` on this search without a result.
    fn work_left(&self, done: f64) -> f64;
}

pub(crate) trait Worker<Find> {
    /// Works for a few milliseconds at most, and returns how much it did.
    fn work(&mut self, seeds: &mut Seeds, found: &mut Vec<Find>) -> u64;

    /// What it has begun and not finished.
    fn save(&self) -> Vec<u8>;
}

/// A worker that drives a GPU. Unlike a thread's, it can fail.
pub(crate) trait DeviceWorker<Find>: Send {
    /// Its share of the saved records, in those of a thread.
    fn weight(&self) -> usize;

    fn adopt(&mut self, saved: Vec<u8>);

    fn work(&mut self, seeds: &mut Seeds, found: &mut Vec<Find>) -> Result<u64>;

    fn save(&self) -> Result<Vec<u8>>;
}

/// Names a piece of work. Different seeds give independent pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Seed {
    pub(crate) run: u64,
    pub(crate) index: u64,
}

impl Seed {
    /// Its place among the seeds of its launch, over all workers.
    pub(crate) fn number(self) -> u64 {
        self.index % (1 << COUNTER_BITS)
    }
}

/// One worker's seeds. The workers of all ranks take turns within the launch's range.
pub(crate) struct Seeds {
    next: Seed,
    stride: u64,
}

impl Seeds {
    pub(crate) fn draw(&mut self) -> Seed {
        let seed = self.next;
        self.next.index = seed.index.wrapping_add(self.stride);
        seed
    }
}

/// A rank's part in a launch.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Assignment {
    pub(super) id: u64,
    pub(super) launch: u32,
    pub(super) first_worker: usize,
    /// Over all ranks.
    pub(super) workers: usize,
    /// The saved records of each thread, and then of the device.
    pub(super) states: Vec<Vec<u8>>,
}

/// What a worker has done since the last collection.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Delivery<F> {
    pub(super) work: u64,
    /// Each with the value of `work` when it was found.
    pub(super) finds: Vec<(F, u64)>,
    /// The worker's state just after all that, if it was asked for.
    pub(super) state: Option<Vec<u8>>,
}

impl<F> Default for Delivery<F> {
    fn default() -> Self {
        Self { work: 0, finds: Vec::new(), state: None }
    }
}

/// Where a worker and the rank's first thread meet. It has its cache lines to itself.
#[repr(align(128))]
pub(super) struct Desk<F> {
    delivery: Mutex<Delivery<F>>,
    wants_state: AtomicBool,
    is_closed: AtomicBool,
    failure: OnceLock<Error>,
}

impl<F> Desk<F> {
    pub(super) fn new() -> Self {
        Self {
            delivery: Mutex::default(),
            wants_state: false.into(),
            is_closed: false.into(),
            failure: OnceLock::new(),
        }
    }

    fn delivery(&self) -> MutexGuard<'_, Delivery<F>> {
        lock(&self.delivery)
    }

    fn serve<W: ?Sized>(
        &self,
        worker: &mut W,
        work: impl Fn(&mut W, &mut Seeds, &mut Vec<F>) -> Result<u64>,
        save: impl Fn(&W) -> Result<Vec<u8>>,
        mut seeds: Seeds,
    ) -> Result {
        let mut found = Vec::new();
        while !self.is_closed.load(Relaxed) {
            let mut delivery = self.delivery();
            if self.wants_state.load(Relaxed) {
                self.wants_state.store(false, Relaxed);
                delivery.state = Some(save(worker)?);
            }
            let must_wait = delivery.state.is_some() || delivery.finds.len() >= MAX_WAITING_FINDS;
            drop(delivery);
            if must_wait {
                thread::sleep(PAUSE);
                continue;
            }
            let work = work(worker, &mut seeds, &mut found)?;
            let mut delivery = self.delivery();
            delivery.work += work;
            let work = delivery.work;
            delivery.finds.extend(found.drain(..).map(|find| (find, work)));
        }
        Ok(())
    }
}

/// Dropping it ends the threads.
pub(super) struct Crew<'s, F> {
    desks: &'s [Desk<F>],
    threads: Result<Vec<ScopedJoinHandle<'s, ()>>>,
}

impl<'s, F: Message> Crew<'s, F> {
    pub(super) fn start(
        scope: &'s Scope<'s, '_>,
        search: &'s impl Search<Find = F>,
        mut device: Option<&'s mut (dyn DeviceWorker<F> + '_)>,
        desks: &'s [Desk<F>],
        assignment: Assignment,
    ) -> Self {
        let Assignment { id, launch, first_worker, workers, states } = assignment;
        let spawn = |((desk, saved), number): ((&'s Desk<F>, Vec<u8>), usize)| {
            let next = Seed { run: id, index: u64::from(launch) << COUNTER_BITS | number as u64 };
            let seeds = Seeds { next, stride: workers as u64 };
            let device = device.take_if(|_| number + 1 == first_worker + desks.len());
            let serve = move || {
                let result = if let Some(device) = device {
                    device.adopt(saved);
                    desk.serve(device, DeviceWorker::work, DeviceWorker::save, seeds)
                } else if let Some(mut worker) = search.worker(workers, &saved) {
                    let save = |worker: &_| Ok(Worker::save(worker));
                    desk.serve(
                        &mut worker,
                        |worker, seeds, found| Ok(worker.work(seeds, found)),
                        save,
                        seeds,
                    )
                } else {
                    Err(damaged())
                };
                _ = result.map_err(|error| desk.failure.set(error));
            };
            thread::Builder::new().spawn_scoped(scope, serve).map_err(Error::no_thread)
        };
        Self { desks, threads: desks.iter().zip(states).zip(first_worker..).map(spawn).collect() }
    }

    pub(super) fn collect(&self, with_states: bool) -> Result<Vec<Delivery<F>>> {
        let threads = self.threads.as_ref().map_err(Error::clone)?;
        self.desks.iter().for_each(|desk| desk.wants_state.store(with_states, Relaxed));
        let mut deliveries = vec![None; threads.len()];
        loop {
            // A thread that has panicked passes that on when its scope ends.
            if threads.iter().any(ScopedJoinHandle::is_finished) {
                let failure = self.desks.iter().find_map(|desk| desk.failure.get());
                return Err(failure.cloned().unwrap_or_else(damaged));
            }
            for (desk, collected) in self.desks.iter().zip(&mut deliveries) {
                let mut delivery = desk.delivery();
                if collected.is_none() && delivery.state.is_some() == with_states {
                    *collected = Some(mem::take(&mut *delivery));
                }
            }
            if deliveries.iter().all(Option::is_some) {
                return Ok(deliveries.into_iter().flatten().collect());
            }
            thread::sleep(PAUSE);
        }
    }
}

fn damaged() -> Error {
    ErrorKind::Damaged.because("the run's unfinished work is damaged")
}

impl<F> Drop for Crew<'_, F> {
    fn drop(&mut self) {
        self.desks.iter().for_each(|desk| desk.is_closed.store(true, Relaxed));
    }
}
