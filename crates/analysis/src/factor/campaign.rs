//! A list of numbers from start to finish. The leader keeps the parts and the queue.

use std::sync::mpsc::Sender;

use num_bigint::BigUint;

use super::ecm::Plan;
use super::effort::MAX_CURVES;
use super::folder::{self, Saved};
use super::parts::Parts;
use super::pipeline::Pipeline;
use super::queue::{Job, Queue};
use super::round::{self, Harvest};
use super::{Effort, Factorization, Find, Report};
use crate::error::Result;
use crate::random::mix;
use crate::run::{Flow, Halt, Team};

pub(super) struct Campaign<'a> {
    team: &'a Team<'a>,
    effort: &'a Effort,
    first_curve: u64,
    queue: Queue<'a>,
    parts: Parts,
    finds: Vec<Find>,
    /// Of this launch.
    curves: u64,
    /// Takes each number's result, in order, once no curve is left to try on it.
    finished: Option<Sender<Factorization>>,
    sent: usize,
}

impl<'a> Campaign<'a> {
    /// Each launch has a range of curves to itself, so not even a kill makes one run twice.
    pub(super) fn new(
        team: &'a Team<'a>,
        effort: &'a Effort,
        id: u64,
        launch: u32,
        finished: Option<Sender<Factorization>>,
    ) -> Self {
        let first_curve = (u64::from(launch) + 1) * 2 * MAX_CURVES + mix(id) % MAX_CURVES / 16 * 16;
        let (queue, parts) = (Queue::new(effort, first_curve), Parts::default());
        Self {
            team,
            effort,
            first_curve,
            queue,
            parts,
            finds: Vec::new(),
            curves: 0,
            finished,
            sent: 0,
        }
    }

    /// Gives every rank the leader's report. Plans may take `memory`.
    pub(super) fn run(
        mut self,
        numbers: &[BigUint],
        hints: &[BigUint],
        saved: Saved,
        memory: u64,
        pipeline: Option<Pipeline>,
    ) -> Flow<Report> {
        let team = self.team;
        let rounds = team
            .lead(|| self.begin(numbers, hints, saved))
            .and_then(|()| self.rounds(memory, pipeline));
        let stop = match rounds {
            Ok(()) => None,
            Err(Halt::Stopped(stop)) => Some(stop),
            Err(failure) => return Err(failure),
        };
        team.lead(|| {
            let Self { parts, finds, curves, .. } = self;
            if curves > 0 {
                folder::save_counts(team, &parts)?;
            }
            Ok(Report { factorizations: parts.into_factorizations(), finds, curves, stop })
        })
    }

    fn begin(&mut self, numbers: &[BigUint], hints: &[BigUint], saved: Saved) -> Flow {
        self.parts.earlier_curves = saved.curves;
        let added = numbers.iter().try_for_each(|n| {
            self.parts.add_number(n);
            self.send_finished(true);
            if self.team.is_stopping() { self.team.pause().go_on() } else { Ok(()) }
        });
        hints.iter().for_each(|hint| self.parts.split_all(hint));
        self.apply(saved.finds);
        added
    }

    fn rounds(&mut self, memory: u64, mut pipeline: Option<Pipeline>) -> Flow {
        let (team, mut plans) = (self.team, Vec::new());
        let ranks =
            team.meet((team.threads, pipeline.as_ref().map_or(0, Pipeline::appetite)))?.reports;
        let (workers, curves) =
            ranks.iter().fold((0, 0), |sum, rank| (sum.0 + rank.0, sum.1 + rank.1));
        loop {
            let jobs = team.lead(|| {
                self.send_finished(false);
                Ok(self.queue.next_round(&mut self.parts, workers, curves))
            })?;
            if jobs.is_empty() {
                return Ok(());
            }
            self.prepare(&mut plans, &jobs, memory);
            let mut meeting = team.meet(round::run(team, &jobs, &plans, pipeline.as_mut()))?;
            let harvests = std::mem::take(&mut meeting.reports);
            team.lead(|| Ok(self.gather(&jobs, harvests, meeting.must_save)?))?;
            meeting.go_on()?;
        }
    }

    /// Keeps just the plans that `jobs` need, and tells the observer the work left at their level.
    fn prepare(&self, plans: &mut Vec<Option<Plan>>, jobs: &[Job], memory: u64) {
        let (first, last) = (jobs[0].level, jobs[jobs.len() - 1].level);
        plans.resize_with(last + 1, || None);
        plans[..first].fill_with(|| None);
        for (level, plan) in plans.iter_mut().enumerate().skip(first) {
            plan.get_or_insert_with(|| Plan::new(self.effort.bounds(level), memory / 2));
        }
        let place = jobs[0].trials[0].curve - self.first_curve;
        self.team.expect(self.effort.products_left(place) * self.queue.len().max(1) as f64);
    }

    fn gather(&mut self, jobs: &[Job], harvests: Vec<Harvest>, must_save: bool) -> Result {
        let is_whole = harvests.iter().all(|harvest| harvest.is_whole);
        let failure = harvests.iter().find_map(|harvest| harvest.failure.clone());
        let finds = Vec::from_iter(harvests.into_iter().flat_map(|harvest| harvest.finds));
        folder::save_finds(self.team, &finds)?;
        // A round that was cut short does not count.
        for trial in jobs.iter().flat_map(|job| &job.trials).filter(|_| is_whole) {
            *self.parts.curves(&trial.n).expect("it was open") += 1;
            self.curves += 1;
        }
        self.apply(finds);
        if must_save || failure.is_some() {
            folder::save_counts(self.team, &self.parts)?;
        }
        failure.map_or(Ok(()), Err)
    }

    /// Until the saved finds have been applied, only a number that is all primes is finished.
    fn send_finished(&mut self, needs_primes: bool) {
        let Some(finished) = &self.finished else { return };
        let is_spent = |curves| !needs_primes && self.effort.level(curves).is_none();
        while let Some(factorization) = self.parts.finished(self.sent, is_spent) {
            _ = finished.send(factorization);
            self.sent += 1;
        }
    }

    /// Keeps the finds that bring something new.
    fn apply(&mut self, finds: Vec<Find>) {
        for find in finds {
            if self.parts.split(&find.n, &find.divisor) {
                self.finds.push(find);
            }
        }
    }
}
