//! A search, in rounds: each rank reports what its threads have found, and the leader files that,
//! makes checkpoints and says whether to go on. The threads keep working meanwhile.

use std::thread;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::crew::{Assignment, Crew, Delivery, Desk, DeviceWorker};
use super::ledger::Launch;
use super::{Database, Outcome, Progress, Run, Search, Stop};
use crate::ErrorKind;
use crate::error::Result;

/// Rounds and checkpoints start close together, for short searches and short lives, and spread out.
const ROUND: [Duration; 2] = [Duration::from_micros(500), Duration::from_millis(100)];
pub(super) const CHECKPOINT: [Duration; 2] = [Duration::from_millis(100), Duration::from_secs(30)];
/// A GPU has millions of walks in flight, and stands still while they are read. Disks wear, too.
const STATE_BYTES_A_SECOND: usize = 4 << 20;
const RATE_SPAN: Duration = Duration::from_secs(60);

/// The leader's part of a search: it turns finds into a result.
pub(crate) trait Collector<Find> {
    /// Takes a find, and returns the result if that completes it.
    fn accept(&mut self, find: Find) -> Result<Option<String>>;

    /// Does a short spell of any other work. It is called once a round.
    fn tend(&mut self) -> Result<Option<String>>;

    /// Writes what it has accepted to the database, as part of a checkpoint.
    fn save(&mut self) -> Result;
}

#[derive(Clone, Serialize, Deserialize)]
enum Order {
    Continue { progress: Progress, with_states: bool },
    End(Outcome<String>),
}

type Report<F> = (Result<Vec<Delivery<F>>>, Option<Stop>);

impl Run<'_> {
    /// Runs the search of `stage` until it has a result, which is saved, or until it must stop.
    pub(crate) fn search<'r, S: Search, C: Collector<S::Find>>(
        &'r self,
        stage: u32,
        search: &S,
        collector: impl FnOnce(&'r Database) -> Result<C>,
    ) -> Result<Outcome<String>> {
        self.search_with_device(stage, search, None, collector)
    }

    /// The same, with one more worker if there is a `device`.
    pub(crate) fn search_with_device<'r, S: Search, C: Collector<S::Find>>(
        &'r self,
        stage: u32,
        search: &S,
        device: Option<&mut (dyn DeviceWorker<S::Find> + '_)>,
        collector: impl FnOnce(&'r Database) -> Result<C>,
    ) -> Result<Outcome<String>> {
        let cluster = &self.options.cluster;
        let mut weights = vec![1; self.options.threads()];
        weights.extend(device.as_ref().map(|device| device.weight()));
        let desks: Vec<_> = weights.iter().map(|_| Desk::new()).collect();
        let mut leader = None;
        let assignment = cluster.deal(weights, |weights| {
            let (database, workers) = (self.database(), weights.iter().map(Vec::len).sum());
            let collector = collector(database)?;
            let launch = database.launch(stage, self.options.seed)?;
            leader = Some(Leader::new(database, collector, stage, launch, workers)?);
            assign(database, stage, launch, &weights, S::RECORD_BYTES)
        })?;

        thread::scope(|scope| {
            let crew = Crew::start(scope, search, device, &desks, assignment);
            let (start, mut wants_states) = (Instant::now(), false);
            loop {
                if !wants_states {
                    thread::sleep((start.elapsed() / 64).clamp(ROUND[0], ROUND[1]));
                }
                let report = (crew.collect(wants_states), self.monitor.poll());
                let decide = |reports| leader.as_mut().expect("it leads").decide(search, reports);
                match cluster.consult(report, decide)? {
                    Order::Continue { progress, with_states } => {
                        self.monitor.progress.set(progress);
                        wants_states = with_states;
                    }
                    Order::End(outcome) => return Ok(outcome),
                }
            }
        })
    }
}

/// Numbers the workers of all ranks, and deals the saved records out by their weights.
fn assign(
    database: &Database,
    stage: u32,
    launch: Launch,
    weights: &[Vec<usize>],
    record_bytes: usize,
) -> Result<Vec<Assignment>> {
    let saved = database.states(stage)?;
    if saved.len() % record_bytes != 0 {
        return Err(database.error(ErrorKind::Damaged, "the run's unfinished work is damaged"));
    }
    let (workers, total) = (weights.concat().len(), weights.concat().iter().sum::<usize>());
    let boundary = |weight| saved.len() / record_bytes * weight / total * record_bytes;
    let (mut next_worker, mut dealt) = (0, 0);
    let mut share = |weight: &usize| {
        dealt += weight;
        saved[boundary(dealt - weight)..boundary(dealt)].to_vec()
    };
    let assignments = weights.iter().map(|weights| {
        let first_worker = next_worker;
        next_worker += weights.len();
        let states = weights.iter().map(&mut share).collect();
        Assignment { id: launch.id, launch: launch.number, first_worker, workers, states }
    });
    Ok(assignments.collect())
}

struct Leader<'r, C> {
    database: &'r Database,
    collector: C,
    stage: u32,
    launch: Launch,
    workers: usize,
    start: Instant,
    /// Of this launch.
    work: f64,
    earlier_work: f64,
    earlier_work_on_stage: f64,
    /// Two earlier ages, each with the work by then. The rate is that since the first.
    marks: [(Duration, f64); 2],
    next_checkpoint: Instant,
    stop: Option<Stop>,
}

impl<'r, C> Leader<'r, C> {
    fn new(
        database: &'r Database,
        collector: C,
        stage: u32,
        launch: Launch,
        workers: usize,
    ) -> Result<Self> {
        Ok(Self {
            database,
            collector,
            stage,
            launch,
            workers,
            start: Instant::now(),
            work: 0.0,
            earlier_work: database.work()?,
            earlier_work_on_stage: database.work_on(stage)?,
            marks: Default::default(),
            next_checkpoint: Instant::now() + CHECKPOINT[0],
            stop: None,
        })
    }

    fn decide<S: Search>(&mut self, search: &S, reports: Vec<Report<S::Find>>) -> Result<Order>
    where
        C: Collector<S::Find>,
    {
        let elapsed = self.start.elapsed();
        let mut states = Vec::new();
        for (deliveries, stop) in reports {
            self.stop = self.stop.or(stop);
            for Delivery { work, finds, state } in deliveries? {
                for (find, work_until_then) in finds {
                    if let Some(result) = self.collector.accept(find)? {
                        self.work += work_until_then as f64;
                        return self.finish(result);
                    }
                }
                self.work += work as f64;
                states.extend(state);
            }
        }
        if let Some(result) = self.collector.tend()? {
            return self.finish(result);
        }

        let is_kept = self.database.is_kept();
        if !states.is_empty() {
            self.checkpoint(&states)?;
        }
        if let Some(stop) = self.stop.filter(|_| !is_kept || !states.is_empty()) {
            return Ok(Order::End(Outcome::Stopped(stop)));
        }
        let progress = Progress {
            elapsed,
            done: self.earlier_work + self.work,
            left: search.work_left(self.earlier_work_on_stage + self.work),
            rate: self.rate(elapsed),
        };
        let is_due = self.stop.is_some() || Instant::now() >= self.next_checkpoint;
        Ok(Order::Continue { progress, with_states: is_kept && is_due })
    }

    /// It leaves out the start, when the threads were still setting up.
    fn rate(&mut self, age: Duration) -> f64 {
        let [_, (last, _)] = self.marks;
        if age > last + (last / 2).min(RATE_SPAN) {
            self.marks = [self.marks[1], (age, self.work)];
        }
        let [(since, work), _] = self.marks;
        (self.work - work) / (age - since).as_secs_f64()
    }

    fn finish<F>(&mut self, result: String) -> Result<Order>
    where
        C: Collector<F>,
    {
        self.database.save_result(self.stage, &result)?;
        // Only the statistics are still to be written, and a result is worth more than they are.
        let _ = self.checkpoint(&[]);
        Ok(Order::End(Outcome::Solved(result)))
    }

    fn checkpoint<F>(&mut self, states: &[Vec<u8>]) -> Result
    where
        C: Collector<F>,
    {
        let (database, begun, age) = (self.database, Instant::now(), self.start.elapsed());
        database.atomically(|| {
            if database.is_kept() {
                self.collector.save()?;
            }
            database.save_states(self.stage, states)?;
            database.save_work(self.launch, self.work, age.as_secs_f64() * self.workers as f64)
        })?;
        let bytes: usize = states.iter().map(Vec::len).sum();
        let rest = Duration::from_secs((bytes / STATE_BYTES_A_SECOND) as u64);
        self.next_checkpoint = next_checkpoint(age, begun).max(begun + rest);
        Ok(())
    }
}

/// A slow disk or a large cluster gets fewer checkpoints. The last was `begun` at that `age`.
pub(super) fn next_checkpoint(age: Duration, begun: Instant) -> Instant {
    Instant::now() + (age / 4).clamp(CHECKPOINT[0], CHECKPOINT[1]).max(begun.elapsed() * 10)
}
