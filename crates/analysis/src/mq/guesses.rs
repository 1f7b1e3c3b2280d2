//! The guesses in turn, and the retries.

use std::sync::Mutex;

use widelane_simd::Cpu;

use super::dense;
use super::plan::{Method, Plan};
use super::search::Search;
use super::solve::{Stage, no_solution};
use super::system::System;
use super::xl::{Attempt, DENSE_BYTES, Verdict};
use crate::ErrorKind;
use crate::random::Dice;
use crate::run::{Database, Flow, Team};
use crate::sparse::Blocks;
use crate::sync::lock;

/// Block Wiedemann goes through all guesses this often before it gives up.
const PASSES: u64 = 3;
/// A thread's share of a round of guesses.
const ROUND_STEPS: f64 = 1e8;

#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    /// All earlier guesses of this pass have failed.
    pub(super) guess: u64,
    pub(super) pass: u64,
    /// How often a kernel was vague. The first time brings more rows, and each later one another
    /// guessed variable.
    pub(super) setbacks: u64,
}

/// The values of the last variables. The first of those changes fastest.
pub(super) struct Guesses<'a> {
    pub(super) system: &'a System,
    pub(super) plan: &'a Plan,
    pub(super) id: u64,
    pub(super) team: &'a Team<'a>,
}

impl Guesses<'_> {
    pub(super) fn go_on(&self, position: Position, memory: u64) -> Flow<Vec<u8>> {
        match self.plan.blocks {
            Some(blocks) => self.one_by_one(position, blocks, memory as f64),
            None => self.side_by_side(position),
        }
    }

    /// How many there are for `len` variables. No run reaches the top of a word.
    fn count(&self, len: usize) -> u64 {
        u64::from(self.system.field.order()).saturating_pow(len as u32)
    }

    /// The digits of `guess`, each moved by a random amount.
    fn values(&self, mut guess: u64, len: usize) -> Vec<u8> {
        let (field, order) = (self.system.field, u64::from(self.system.field.order()));
        let value = |variable: usize| {
            let digit = (guess % order) as u8;
            guess /= order;
            field.add(digit, field.random(&mut Dice::new(&[self.id, variable as u64])))
        };
        (self.system.variables - len..self.system.variables).map(value).collect()
    }

    /// Tells the observer the work that is left, once `guess` have failed.
    fn expect(&self, guess: u64, count: u64) {
        let all_guessed = f64::from(self.system.field.order()).powi(self.plan.guessed as i32);
        let tries = if self.plan.fixed > 0 || count == u64::MAX {
            all_guessed
        } else {
            (count - guess + 1) as f64 / 2.0
        };
        self.team.expect((tries * self.plan.steps).min(1e300));
    }

    fn save(&self, Position { guess, pass, setbacks }: Position) -> Flow {
        let write = move |database: &Database| {
            database.save_numbers(Stage::Position as u32, &[guess, pass, setbacks])
        };
        self.team.lead(|| Ok(self.team.save(write)?))
    }

    /// Each thread of each rank takes guesses of its own, and a failure is a proof.
    fn side_by_side(&self, mut position: Position) -> Flow<Vec<u8>> {
        let Self { system, plan, team, .. } = *self;
        let len = plan.fixed + plan.guessed;
        let new_search = || {
            Search::new(
                Cpu::get().level(),
                system,
                system.variables - len,
                &mut Dice::new(&[self.id]),
            )
        };
        let search = (plan.method == Method::Search).then(new_search);
        let memory =
            plan.macaulay.map_or(0.0, |shape| dense::bytes(system.field, &shape)).max(DENSE_BYTES);
        let try_guess = |values: Vec<u8>| match &search {
            Some(search) => search.find(&values),
            None => dense::settle(system.fix(&values), memory, team)
                .map(|start| [start, values].concat()),
        };
        let (count, threads) =
            (self.count(len), team.meet(team.threads)?.reports.iter().sum::<usize>());
        while position.guess < count {
            self.expect(position.guess, count);
            let round = (ROUND_STEPS / plan.steps).ceil() as u64 * threads as u64;
            let end = position.guess.saturating_add(round).min(count);
            // The least guess that succeeds is the answer, however the work was shared.
            let found = Mutex::new(None::<(u64, Vec<u8>)>);

            let own = (position.guess..end).skip(team.rank).step_by(team.ranks);
            team.each(own.take_while(|_| lock(&found).is_none() && !team.is_stopping()), |guess| {
                if let Some(solution) = try_guess(self.values(guess, len)) {
                    let mut found = lock(&found);
                    *found = found.take().into_iter().chain([(guess, solution)]).min();
                }
                team.count(plan.steps);
            });
            let meeting = team.meet(lock(&found).take())?;
            if let Some((_, solution)) = meeting.reports.iter().flatten().min() {
                return Ok(solution.clone());
            }
            position.guess = if meeting.go_on().is_ok() { end } else { position.guess };
            if meeting.must_save || position.guess == count {
                self.save(position)?;
            }
            meeting.go_on()?;
        }
        Err(no_solution().into())
    }

    /// All threads and ranks work on each guess.
    fn one_by_one(&self, mut position: Position, blocks: Blocks, memory: f64) -> Flow<Vec<u8>> {
        let Self { system, plan, id, team } = *self;
        // The ranks must agree on what fits.
        let memory = team.meet(memory)?.reports.into_iter().fold(f64::MAX, f64::min);
        while position.pass < PASSES {
            let Position { guess, pass, setbacks } = position;
            let more = setbacks.saturating_sub(1).min(system.variables as u64) as usize;
            let len = (plan.fixed + plan.guessed + more).min(system.variables);
            let (count, values) = (self.count(len), self.values(guess, len));
            self.expect(guess.min(count), count);
            let seed = Dice::new(&[id, guess, pass, setbacks]).word();
            let attempt = Attempt { blocks, is_generous: setbacks > 0 || pass > 0, memory, seed };
            position = match attempt.solve(system.fix(&values), team)? {
                Verdict::Solved(start) => return Ok([start, values].concat()),
                Verdict::NoSolution if guess < count - 1 => {
                    Position { guess: guess + 1, ..position }
                }
                Verdict::NoSolution => Position { guess: 0, pass: pass + 1, setbacks },
                Verdict::Vague if setbacks == 0 => Position { setbacks: 1, ..position },
                Verdict::Vague => Position {
                    guess: guess.saturating_mul(self.count(1)),
                    pass,
                    setbacks: setbacks + 1,
                },
            };
            self.save(position)?;
        }
        let cause = format_args!(
            "{PASSES} attempts found no solution; there is probably none, but only the other methods can prove that"
        );
        Err(ErrorKind::GaveUp.because(cause).into())
    }
}
