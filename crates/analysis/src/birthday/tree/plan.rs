//! Chooses the depth, the size of the lists and the clamping.

use serde::{Deserialize, Serialize};

use super::Problem;
use super::layout::{Layout, Resources, SLACK};
use super::shape::Shape;
use crate::ErrorKind;
use crate::error::{Result, ensure};
use crate::run::Options;

/// No machine has more entries, and a position must fit a word.
const MAX_CANDIDATE_BITS: u32 = 62;
const MAX_RANKS: usize = 1 << 20;
/// With this many solutions among all its runs, a plan fails one time in twenty.
const ENOUGH: f64 = 3.0;

/// What the planner is told, beside the memory and the threads. Start from the default.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Choices {
    /// The bytes of disk that each rank may take. The default is what is free, in the run folder or
    /// else in `TMPDIR` or `/var/tmp`.
    pub disk: Option<u64>,
    /// For an estimate alone: the ranks of the cluster that would solve it. The default is one.
    pub ranks: Option<usize>,
    /// Lists have at most 2 to this power entries. The default is the cheapest that fits. A run
    /// folder keeps the size that it began with.
    pub list_bits: Option<u32>,
}

/// How a problem is to be solved, and what that is expected to take.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// The lists at the bottom of the tree.
    pub lists: u32,
    /// Each list has up to 2 to this power entries.
    pub list_bits: u32,
    /// The bits that are clamped while those lists are made.
    pub clamped_bits: u32,
    /// The binary logarithm of the expected runs.
    pub log2_runs: f64,
    /// The binary logarithm of the expected steps, of which [`steps_per_second`] gives the rate.
    ///
    /// [`steps_per_second`]: super::steps_per_second
    pub log2_steps: f64,
    /// The chance that any run succeeds, before the constants that tell runs apart are used up.
    pub chance: f64,
    /// The most bytes that the lists take at once, over all ranks.
    pub storage_bytes: f64,
    /// Whether those lie on the disk.
    pub is_on_disk: bool,
    /// The variant with Pollard's iteration, where it would take fewer steps. It is only estimated.
    pub pollard: Option<Pollard>,
}

/// Half a tree, run as a function of its constants until two of its results collide.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pollard {
    /// The lists at the bottom of that half.
    pub lists: u32,
    /// Each has up to 2 to this power entries.
    pub list_bits: u32,
    /// The binary logarithm of the expected runs.
    pub log2_runs: f64,
    /// The binary logarithm of the expected steps.
    pub log2_steps: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Design {
    pub(super) shape: Shape,
    pub(super) layout: Layout,
}

impl Design {
    fn log_steps(&self) -> f64 {
        let ([first, later, recovery], runs) =
            (self.shape.steps(self.layout.part_bits), self.shape.log_runs());
        runs + (later + (first - later + recovery) / runs.exp2()).log2()
    }

    fn solutions(&self) -> f64 {
        (self.shape.log_solutions() + f64::from(self.shape.constant_bits())).exp2()
    }

    /// The thesis's formula 7.3, in steps.
    fn pollard(&self) -> Pollard {
        let Shape { bits, depth, list_bits, clamped, .. } = self.shape;
        let log2_runs = (f64::from(bits - clamped) - f64::from(depth * list_bits)).max(0.0) / 2.0;
        let log2_steps = log2_runs + (self.shape.steps(self.layout.part_bits)[0] / 2.0).log2();
        Pollard { lists: 1 << (depth - 1), list_bits, log2_runs, log2_steps }
    }
}

pub(super) fn log_lens(problem: &dyn Problem, depth: u32) -> Vec<f64> {
    (0..1 << depth).map(|list| problem.log_len(depth, list)).collect()
}

/// Every shape that can be laid out.
fn designs(problem: &dyn Problem, list_bits: Option<u32>, has: &Resources) -> Vec<Design> {
    let mut designs = Vec::new();
    for depth in problem.depths() {
        let log_lens = log_lens(problem, depth);
        let longest = log_lens
            .iter()
            .fold(0, |most, len| most.max(len.ceil() as u32))
            .min(MAX_CANDIDATE_BITS);
        for list_bits in list_bits.map_or(0..=longest, |bits| bits.min(longest)..=bits.min(longest))
        {
            // A search that can be exhaustive looks at every entry.
            let least = if depth <= 2 && problem.is_whole(depth) { longest - list_bits } else { 0 };
            let shapes = (least..=longest - list_bits)
                .filter_map(|clamped| Shape::new(problem.bits(), &log_lens, list_bits, clamped));
            designs.extend(shapes.filter_map(|shape| {
                Some(Design { layout: Layout::new(&shape, has, None)?, shape })
            }));
        }
    }
    designs
}

/// The cheapest of those that are likely to succeed, or else of all.
fn best(designs: &[Design]) -> Option<&Design> {
    let key = |design: &Design| (design.solutions() < ENOUGH, design.log_steps());
    designs.iter().min_by(|a, b| key(a).partial_cmp(&key(b)).expect("steps are numbers"))
}

/// The memory that the problem leaves, and the program itself, which takes about 10 MiB.
pub(super) fn free_memory(problem: &dyn Problem, options: &Options) -> Result<f64> {
    let (memory, taken) = (options.memory, problem.resident_bytes());
    let cause = format!("the instance alone takes {taken} of the {memory} bytes of memory");
    ensure!(taken + (1 << 19) <= memory, Memory, "{cause}");
    Ok((memory - taken - ((memory - taken) / 4).min(16 << 20)) as f64)
}

/// The design for a run. It refuses if only a lack of room would make the run hopeless.
pub(super) fn choose(problem: &dyn Problem, choices: &Choices, has: &Resources) -> Result<Design> {
    let chosen = best(&designs(problem, choices.list_bits, has)).cloned();
    if let Some(design) = chosen.clone().filter(|design| design.solutions() >= ENOUGH) {
        return Ok(design);
    }
    let with =
        |memory, disk| designs(problem, choices.list_bits, &Resources { memory, disk, ..*has });
    let least = |designs: Vec<Design>| {
        let hopeful = designs.into_iter().filter(|d| chosen.is_none() || d.solutions() >= ENOUGH);
        hopeful.map(|d| SLACK * d.shape.storage(d.layout.part_bits, true)).reduce(f64::min)
    };
    if let Some(bytes) = least(with(has.memory, f64::INFINITY)) {
        let (needed, disk) = (bytes / has.ranks as f64, has.disk);
        let cause = format!(
            "the lists need {needed:.0} bytes of disk on each rank, and there are {disk:.0}"
        );
        Err(ErrorKind::Limit.because(cause))
    } else if let Some(bytes) = least(with(f64::MAX, f64::INFINITY)) {
        let cause = format!("lists of {bytes:.0} bytes cannot be merged in so little memory");
        Err(ErrorKind::Memory.because(cause))
    } else {
        chosen.ok_or_else(|| {
            ErrorKind::Limit.because("the entries have too few bits for lists of this size")
        })
    }
}

pub(in crate::birthday) fn estimate(
    problem: &dyn Problem,
    choices: &Choices,
    options: &Options,
) -> Result<Plan> {
    options.check()?;
    let ranks = choices.ranks.unwrap_or(1);
    ensure!((1..=MAX_RANKS).contains(&ranks), Limit, "{ranks} ranks are not from 1 to {MAX_RANKS}");
    let disk = choices.disk.map_or_else(|| super::shelf::room(options, 0), |disk| disk as f64);
    let has = Resources {
        memory: free_memory(problem, options)?,
        disk,
        threads: options.threads(),
        ranks,
    };
    let designs = designs(problem, choices.list_bits, &has);
    let design = choose(problem, choices, &has)?;

    let pollards = designs.iter().filter(|_| problem.is_collision()).map(Design::pollard);
    let pollard = pollards.min_by(|a, b| a.log2_steps.total_cmp(&b.log2_steps));
    let Design { shape, layout } = &design;
    Ok(Plan {
        lists: 1 << shape.depth,
        list_bits: shape.list_bits,
        clamped_bits: shape.clamped,
        log2_runs: shape.log_runs(),
        log2_steps: design.log_steps(),
        chance: -(-design.solutions()).exp_m1(),
        storage_bytes: shape.storage(layout.part_bits, layout.frees_early),
        is_on_disk: layout.is_on_disk,
        pollard: pollard.filter(|pollard| pollard.log2_steps < design.log_steps() - 1.0),
    })
}
