//! One round of jobs, on all threads and ranks.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use widelane_simd::Cpu;

use super::ecm::{self, Find, Plan, Watcher};
use super::folder;
use super::pipeline::Pipeline;
use super::queue::Job;
use crate::Error;
use crate::run::Team;
use crate::sync::lock;

/// In a round that has lasted longer, the leader's finds do not wait for its end to be saved.
const PATIENCE: Duration = Duration::from_millis(200);

/// What one rank has done.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Harvest {
    pub(super) finds: Vec<Find>,
    /// Whether all its curves ran to their end.
    pub(super) is_whole: bool,
    /// Of its GPU. The finds are good all the same.
    pub(super) failure: Option<Error>,
}

struct Round<'a> {
    team: &'a Team<'a>,
    start: Instant,
    /// With one number, the first find ends the round: the cofactor is cheaper, if it needs curves at all.
    has_one_number: bool,
    is_moot: AtomicBool,
    finds: Mutex<Vec<Find>>,
}

pub(super) fn run(
    team: &Team<'_>,
    jobs: &[Job],
    plans: &[Option<Plan>],
    pipeline: Option<&mut Pipeline>,
) -> Harvest {
    let mut numbers = jobs.iter().flat_map(|job| &job.trials).map(|trial| &trial.n);
    let has_one_number = numbers.next().is_some_and(|first| numbers.all(|n| n == first));
    let (start, is_whole) = (Instant::now(), AtomicBool::new(true));
    let round =
        Round { team, start, has_one_number, is_moot: false.into(), finds: Mutex::default() };
    let (own, mut failure) = (jobs.iter().skip(team.rank).step_by(team.ranks), None);
    if let Some(pipeline) = pipeline {
        let result = pipeline.run(team, &Vec::from_iter(own), plans, &round);
        is_whole.store(result == Ok(true), Relaxed);
        failure = result.err();
    } else {
        team.each(own, |job| {
            let plan = plans[job.level].as_ref().expect("the round's levels have plans");
            is_whole.fetch_and(ecm::run(Cpu::get(), &job.trials, plan, &round), Relaxed);
        });
    }
    let finds = std::mem::take(&mut *lock(&round.finds));
    Harvest { finds, is_whole: is_whole.into_inner(), failure }
}

impl Watcher for Round<'_> {
    fn found(&self, find: Find) {
        if self.team.rank == 0 && self.start.elapsed() > PATIENCE {
            // The end of the round saves it again, and reports any failure.
            _ = folder::save_finds(self.team, std::slice::from_ref(&find));
        }
        lock(&self.finds).push(find);
        self.is_moot.store(self.has_one_number, Relaxed);
    }

    fn count(&self, products: f64) {
        self.team.count(products);
    }

    fn go_on(&self) -> bool {
        !self.is_moot.load(Relaxed) && !self.team.is_stopping()
    }
}
