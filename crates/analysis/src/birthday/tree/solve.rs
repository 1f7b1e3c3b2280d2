//! The runs of the search, the recovery of positions, and what the folder remembers of them.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::build::{Node, Tree};
use super::layout::{Layout, Resources, part_capacity};
use super::plan::{self, Choices, Design};
use super::shape::Shape;
use super::shelf::{self, Shelf};
use super::{MAX_BITS, Problem};
use crate::ErrorKind;
use crate::error::{Result, ensure};
use crate::run::{Database, Flow, Halt, Identity, Options, Outcome, Progress, Run, decimal};

/// A solution, and what it took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The index into each list, or the columns of a collision. Both count from 0.
    pub indices: Vec<u64>,
    /// The runs, with those of earlier calls on the same folder.
    pub runs: u64,
    /// The entries that were dropped from overfull parts, over all runs. Random lists drop none.
    pub dropped: u64,
}

/// The folder's results, each of some decimal numbers.
#[derive(Clone, Copy)]
enum Stage {
    /// The run id, the depth, and the bits of a list, of the clamping and of a part.
    Design,
    /// The runs that are over, and the entries that they dropped. If the last found a sum, its four
    /// words follow, and then the positions that have been recovered.
    Search,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct State {
    runs: u64,
    dropped: u64,
    sum: Option<[u64; 4]>,
    positions: Vec<u64>,
}

impl State {
    fn load(database: &Database) -> Result<Self> {
        let saved = database.numbers(Stage::Search as u32)?.unwrap_or(vec![0, 0]);
        let (&[runs, dropped], rest) =
            saved.split_first_chunk().ok_or_else(|| database.damaged())?;
        let (sum, positions) =
            rest.split_first_chunk().map_or((None, &[][..]), |(sum, rest)| (Some(*sum), rest));
        Ok(Self { runs, dropped, sum, positions: positions.to_vec() })
    }

    fn save(&self, database: &Database) -> Result {
        let numbers =
            [&[self.runs, self.dropped], self.sum.as_slice().as_flattened(), &self.positions]
                .concat();
        database.save_numbers(Stage::Search as u32, &numbers)
    }
}

/// The folder's design, laid out for the ranks at hand, or else a new one. It comes with its run id.
fn design(
    database: &Database,
    problem: &dyn Problem,
    choices: &Choices,
    has: &Resources,
    id: u64,
) -> Result<(u64, Design)> {
    let (id, design) = match database.numbers(Stage::Design as u32)?.as_deref() {
        None => (id, plan::choose(problem, choices, has)?),
        Some(&[id, depth, list_bits, clamped, part_bits])
            if list_bits.max(clamped) < 63 && list_bits + clamped < 63 =>
        {
            let depth = u32::try_from(depth).ok().filter(|depth| problem.depths().contains(depth));
            let shape = |depth| {
                Shape::new(
                    problem.bits(),
                    &plan::log_lens(problem, depth),
                    list_bits as u32,
                    clamped as u32,
                )
            };
            let shape = depth.and_then(shape).ok_or_else(|| database.damaged())?;
            let layout = Layout::new(&shape, has, part_bits.try_into().ok());
            let cause = format_args!(
                "its lists of 2^{list_bits} entries no longer fit the memory and the disk"
            );
            (
                id,
                Design {
                    layout: layout.ok_or_else(|| database.error(ErrorKind::Limit, cause))?,
                    shape,
                },
            )
        }
        Some(_) => return Err(database.damaged()),
    };
    database.save_numbers(Stage::Design as u32, &signature(id, &design))?;
    Ok((id, design))
}

fn signature(id: u64, Design { shape, layout }: &Design) -> [u64; 5] {
    [id, shape.depth.into(), shape.list_bits.into(), shape.clamped.into(), layout.part_bits.into()]
}

/// What the least of the ranks has. Ranks on one machine are taken to share its disk.
fn resources(run: &Run<'_>, problem: &dyn Problem, choices: &Choices) -> Result<Resources> {
    let (options, cluster) = (run.options(), &run.options().cluster);
    let room = shelf::room(options, cluster.rank()) / cluster.ranks_on_machine() as f64;
    let disk = choices.disk.map_or(room, |disk| room.min(disk as f64));
    let own = plan::free_memory(problem, options).map(|memory| Resources {
        memory,
        disk,
        threads: options.threads(),
        ranks: cluster.ranks(),
    });
    cluster.consult(own, |ranks| {
        let least = |a: Resources, b: Resources| Resources {
            memory: a.memory.min(b.memory),
            disk: a.disk.min(b.disk),
            threads: a.threads.max(b.threads),
            ranks: a.ranks,
        };
        Ok(ranks
            .into_iter()
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .reduce(least)
            .expect("there is a rank"))
    })
}

pub(in crate::birthday) fn solve(
    problem: &dyn Problem,
    choices: &Choices,
    options: &Options,
    observer: &mut dyn FnMut(&Progress) -> ControlFlow<()>,
) -> Result<Outcome<Solution>> {
    let bits = problem.bits();
    ensure!(
        bits <= MAX_BITS,
        Limit,
        "entries of {bits} bits can be estimated, but only {MAX_BITS} solved"
    );
    let [solver, instance, digest] = problem.identity();
    let run = Run::start(
        options,
        &Identity { solver, instance, digest, parameters: "tree 1".into() },
        observer,
    )?;
    let is_ready = options.cluster.agree(problem.prepare(&|| run.is_stopping()))?;
    if !is_ready && let Some(stop) = run.stop()? {
        return Ok(Outcome::Stopped(stop));
    }
    let (mut state, answer) = run.lead(|database| {
        let answer = database.parse_numbers(database.answer()?)?;
        let is_right = answer.as_ref().is_none_or(|indices| problem.is_solved_by(indices));
        if is_right { Ok((State::load(database)?, answer)) } else { Err(database.damaged()) }
    })?;
    if let Some(indices) = answer {
        return Ok(Outcome::Solved(Solution { indices, runs: state.runs, dropped: state.dropped }));
    }

    let has = resources(&run, problem, choices)?;
    let (launch, earlier) =
        run.lead(|database| Ok((database.launch(0, options.seed)?, database.work()?)))?;
    let (id, design) = run.lead(|database| design(database, problem, choices, &has, launch.id))?;
    let Design { shape, layout } = &design;
    run.together(options.check_memory(layout.memory, "the tree"))?;
    let signature = [&[shelf::FORMAT, has.ranks as u64], &signature(id, &design)[..]].concat();
    let parts = (1 << layout.part_bits, part_capacity(shape, layout.part_bits));
    let shelf = run.together(Shelf::open(options, layout.is_on_disk, signature, parts))?;

    // The steps so far, and the total at which the work is expected to end.
    let (start, steps, end) = (Instant::now(), Cell::new(0.0), Cell::new(0.0));
    let observe = |more: f64| {
        steps.set(steps.get() + more);
        let (done, seconds) = (steps.get(), start.elapsed().as_secs_f64());
        run.report(earlier + done, (end.get() - done).max(done / 100.0), done / seconds);
    };
    let expect = |more: f64| end.set(steps.get() + more);
    let save = |state: &State| {
        let seconds = start.elapsed().as_secs_f64() * (has.threads * has.ranks) as f64;
        run.lead(|database| {
            database.atomically(|| {
                state.save(database).and_then(|()| database.save_work(launch, steps.get(), seconds))
            })
        })
    };

    let mut tree = Tree {
        problem,
        design: &design,
        run: &run,
        shelf,
        observe: &observe,
        constants: 0,
        is_recovering: false,
    };
    let positions = match search(&mut tree, id, &mut state, &expect, &save) {
        Ok(positions) => positions,
        Err(Halt::Stopped(stop)) => return save(&state).map(|()| Outcome::Stopped(stop)),
        Err(Halt::Failed(error)) => return Err(error),
    };
    let indices = positions.map(|positions| problem.indices(shape.depth, &positions));
    run.lead(|database| match &indices {
        Some(indices) if !problem.is_solved_by(indices) => Err(database.damaged()),
        Some(indices) => database.save_answer(&decimal(indices)),
        None => Ok(()),
    })?;
    // The answer matters more than a file that is left over.
    _ = tree.shelf.close();
    let State { runs, dropped, .. } = state;
    let solution = indices.map(|indices| Outcome::Solved(Solution { indices, runs, dropped }));
    solution.ok_or_else(|| verdict(problem, shape, &state))
}

/// With up to four lists, the runs cover every choice of the candidates.
fn verdict(
    problem: &dyn Problem,
    shape: &Shape,
    State { runs, dropped, .. }: &State,
) -> crate::Error {
    let takes_all =
        plan::log_lens(problem, shape.depth).iter().all(|&len| len <= shape.candidates[1]);
    if shape.depth <= 2 && takes_all && *dropped == 0 && problem.is_whole(shape.depth) {
        return ErrorKind::NoSolution.because("no entries of the lists add up to the target");
    }
    ErrorKind::GaveUp.because(format_args!(
        "no solution came from all {runs} runs, which dropped {dropped} entries; one may still exist"
    ))
}

/// The positions of a solution, unless the constants are used up first.
fn search(
    tree: &mut Tree<'_>,
    id: u64,
    state: &mut State,
    expect: &dyn Fn(f64),
    save: &dyn Fn(&State) -> Result,
) -> Flow<Option<Vec<u64>>> {
    let Design { shape, layout } = tree.design;
    let ([first, later, recovery], all_runs) =
        (shape.steps(layout.part_bits), 1 << shape.constant_bits().min(63));
    let (root, mut last_save) = (Node { level: shape.depth, index: 0 }, Instant::now());
    let mut is_first = true;
    loop {
        tree.is_recovering = state.sum.is_some();
        tree.constants =
            id.wrapping_add(state.runs).wrapping_sub(tree.is_recovering.into()) % all_runs;
        let found = if let Some(sum) = state.sum {
            let halves = state.positions.len() >> shape.top();
            if halves >= 2 {
                return Ok(Some(state.positions.clone()));
            }
            expect(recovery * (2 - halves) as f64 / 2.0);
            tree.tidy(root.children()[halves])?;
            let (found, _) = tree.find(root.children()[halves], sum)?;
            // Only lists that drop entries can lose a sum again. The search then goes on.
            state.sum = state.sum.filter(|_| found.is_some());
            state.positions =
                found.map_or(Vec::new(), |found| [&state.positions[..], &found.positions].concat());
            true
        } else if state.runs >= all_runs {
            return save(state).map(|()| None).map_err(Halt::from);
        } else {
            let runs = shape.log_runs().exp2().min((all_runs - state.runs) as f64);
            expect(runs * later + recovery + if is_first { first - later } else { 0.0 });
            tree.tidy(root)?;
            let (found, dropped) = tree.find(root, [0; 4])?;
            (state.runs, state.dropped) = (state.runs + 1, state.dropped.saturating_add(dropped));
            (state.sum, state.positions) =
                found.map_or((None, Vec::new()), |found| (Some(found.rest), found.positions));
            state.sum.is_some()
        };
        is_first = false;
        // Short runs share a checkpoint. The leader's clock decides for all.
        if tree.run.lead(|_| Ok(found || last_save.elapsed().as_millis() > 200))? {
            save(state)?;
            last_save = Instant::now();
        }
    }
}

/// The steps that one core makes in a second, measured on a small problem in memory.
pub fn steps_per_second() -> f64 {
    let fsb = crate::birthday::Fsb::new(12 << 10, 12, 96).expect("the parameters are allowed");
    let choices = Choices { list_bits: Some(17), ..Choices::default() };
    let options = Options { threads: Some(1), ..Options::default() };
    let mut rate = 0.0;
    _ = fsb.solve(&choices, &options, |progress| {
        rate = progress.rate;
        if progress.done < 2e7 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    rate
}
