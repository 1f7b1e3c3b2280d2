//! A solve from start to finish, and what the folder remembers of it.

use std::ops::ControlFlow;

use super::guesses::{Guesses, Position};
use super::plan::{Choices, METHODS, Method, Plan, Planner};
use super::simplify::Simplified;
use super::system::System;
use crate::error::Result;
use crate::run::{Database, Identity, Options, Outcome, Progress, Run, decimal};
use crate::sparse::Blocks;
use crate::{Error, ErrorKind};

/// The folder's results, each of some decimal numbers.
#[derive(Clone, Copy)]
pub(super) enum Stage {
    /// The run id, the method and the guessed variables; for block Wiedemann, its blocks too.
    Design,
    /// The guess, the pass and the setbacks.
    Position,
}

pub(super) fn solve(
    system: &System,
    choices: &Choices,
    options: &Options,
    observer: &mut dyn FnMut(&Progress) -> ControlFlow<()>,
) -> Result<Outcome<Vec<u8>>> {
    let run = Run::start(options, &Identity::of_text("mq", system.to_string(), "xl 1"), observer)?;
    let finish = |solution: Vec<u8>| {
        run.lead(|database| match system.verify(&solution) {
            true => database.save_answer(&decimal(&solution)).map(|()| solution),
            false => Err(database.damaged()),
        })
    };
    if let Some(known) = run.lead(|database| database.parse_numbers(database.answer()?))? {
        return finish(known).map(Outcome::Solved);
    }
    let simple = &Simplified::new(system.clone()).ok_or_else(no_solution)?;
    if simple.system.polynomials.is_empty() {
        return finish(simple.lift(vec![0; simple.system.variables])).map(Outcome::Solved);
    }

    let launch = run.lead(|database| database.launch(0, options.seed))?;
    let design = run.lead(|database| design(database, simple, choices, options, launch.id))?;
    let plan = &read_design(&design, simple, options).expect("the leader has read it");
    run.together(plan.check_here(options))?;
    let [guess, pass, setbacks] = run.lead(|database| {
        database
            .numbers(Stage::Position as u32)?
            .map_or(Ok([0; 3]), |saved| saved.try_into().map_err(|_| database.damaged()))
    })?;
    let outcome = run.delegate(launch, |team| {
        let guesses = Guesses { system: &simple.system, plan, id: design[0], team };
        guesses.go_on(Position { guess, pass, setbacks }, options.memory)
    })?;
    outcome.try_map(|solution| finish(simple.lift(solution)))
}

pub(super) fn no_solution() -> Error {
    ErrorKind::NoSolution.because("the system has no solution")
}

/// The folder's design, or else a new one.
fn design(
    database: &Database,
    simple: &Simplified,
    choices: &Choices,
    options: &Options,
    id: u64,
) -> Result<Vec<u64>> {
    if let Some(saved) = database.numbers(Stage::Design as u32)? {
        let Plan { method, guessed, berlekamp_massey, .. } =
            read_design(&saved, simple, options).ok_or_else(|| database.damaged())?;
        let agrees = choices.method.is_none_or(|own| own == method)
            && choices.guessed.is_none_or(|own| own == guessed)
            && choices.berlekamp_massey.is_none_or(|own| Some(own) == berlekamp_massey);
        let form = berlekamp_massey
            .map_or(String::new(), |form| format!(", and the Berlekamp-Massey {}", form.name()));
        let cause =
            format_args!("this run uses the method {} with {guessed} guessed{form}", method.name());
        return agrees.then_some(saved).ok_or_else(|| database.error(ErrorKind::OtherRun, cause));
    }
    let choices = Choices { ranks: None, ..choices.clone() };
    let estimate = Planner::new(Some(simple), options).estimate(&choices, options)?;
    let plan = estimate.chosen()?.expect("there are equations");
    plan.check_here(options)?;
    let mut design = vec![id, plan.method as u64, plan.guessed as u64];
    design.extend(plan.blocks.into_iter().flat_map(Blocks::to_numbers));
    database.save_numbers(Stage::Design as u32, &design).map(|()| design)
}

fn read_design(design: &[u64], simple: &Simplified, options: &Options) -> Option<Plan> {
    let (&[_, method, guessed], blocks) = design.split_first_chunk()?;
    let method = *METHODS.get(method as usize)?;
    let blocks = if method == Method::Xl {
        Ok(Blocks::from_numbers(blocks.try_into().ok()?)?)
    } else {
        Err(None)
    };
    Planner::new(Some(simple), options).plan(method, guessed as usize, blocks)
}
