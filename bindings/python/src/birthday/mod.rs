mod collision;

use std::path::PathBuf;

use num_bigint::BigUint;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use widelane_analysis::birthday::{self, Choices};

use self::collision::collide;
use crate::buffer::Stable;
use crate::error::{OrRaise, value_error};
use crate::solver::{self, dict, out_of_time, watched};

pub(crate) const DOC: &str = r#"Generalised birthday problems: an entry of each list, with a xor of zero.

It is for self-made instances and sizing parameters, and takes variable time.

>>> from widelane import birthday
>>> birthday.solve(birthday.Lists([[1, 2], [4, 8], [16, 32], [3, 42]]))["indices"]
[1, 1, 1, 1]
>>> fsb = birthday.Fsb(2048, 8, 48)
>>> fsb.verify(birthday.solve(fsb)["indices"])
True
"#;

crate::exports! {
    classes: [Equihash, Fsb, Lists],
    functions: [collide, estimate, solve],
}

/// Lists of integers of up to 256 bits, and the target that one entry of each must xor to.
#[pyclass(frozen, module = "widelane.birthday")]
struct Lists(birthday::Lists);

#[pymethods]
impl Lists {
    #[new]
    #[pyo3(signature = (lists, target=None))]
    fn new(lists: Vec<Vec<BigUint>>, target: Option<BigUint>) -> PyResult<Self> {
        let mut all = birthday::Lists::new(&target.unwrap_or_default()).or_raise()?;
        lists.into_iter().try_for_each(|list| all.push(list)).or_raise()?;
        Ok(Self(all))
    }

    /// Whether there is an index for each list, and those entries xor to the target.
    fn verify(&self, indices: Vec<u64>) -> bool {
        self.0.verify(&indices)
    }
}

/// The compression function of FSB, on a matrix from pi with n columns, w blocks and r rows.
#[pyclass(frozen, module = "widelane.birthday")]
struct Fsb(birthday::Fsb);

#[pymethods]
impl Fsb {
    #[new]
    fn new(n: u32, w: u32, r: u32) -> PyResult<Self> {
        birthday::Fsb::new(n, w, r).map(Self).or_raise()
    }

    /// A version of the proposal, such as "FSB48".
    #[staticmethod]
    fn named(name: &str) -> PyResult<Self> {
        let names = Vec::from_iter(birthday::Fsb::names()).join(", ");
        let fsb = birthday::Fsb::named(name).map(Self);
        fsb.ok_or_else(|| value_error(format!("{name:?} is not one of {names}")))
    }

    /// Whether the columns, counted from 0, are a collision. It is False if r is above 256.
    fn verify(&self, py: Python<'_>, columns: Vec<u64>) -> bool {
        py.detach(|| self.0.verify(&columns))
    }
}

/// The proof of work of Zcash, with hashes of n bits and solutions of 2^k indices.
#[pyclass(frozen, module = "widelane.birthday")]
struct Equihash(birthday::Equihash);

#[pymethods]
impl Equihash {
    #[new]
    fn new(n: u32, k: u32) -> PyResult<Self> {
        birthday::Equihash::new(n, k).map(Self).or_raise()
    }

    /// The `solutions` for one nonce, and the entries `dropped`. It takes one thread, and refuses to
    /// take more than `memory` bytes, or else 512 MiB.
    #[pyo3(signature = (data, nonce, *, memory=None))]
    fn solve<'py>(
        &self,
        py: Python<'py>,
        data: Stable,
        nonce: Stable,
        memory: Option<u64>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (data, nonce, options) = (&*data, &*nonce, solver::options(None, None, memory)?);
        let outcome = watched(py, None, |observer| self.0.solve(data, nonce, &options, observer))?;
        let found = outcome.solved().ok_or_else(out_of_time)?;
        dict!(py, solutions: found.solutions, dropped: found.dropped)
    }

    /// Whether the indices are a solution.
    fn verify(&self, data: Stable, nonce: Stable, indices: Vec<u32>) -> bool {
        self.0.verify(&data, &nonce, &indices)
    }
}

#[derive(FromPyObject)]
enum Problem {
    Lists(Py<Lists>),
    Fsb(Py<Fsb>),
}

fn choices(disk: Option<u64>, list_bits: Option<u32>, ranks: Option<usize>) -> Choices {
    let mut choices = Choices::default();
    (choices.disk, choices.list_bits, choices.ranks) = (disk, list_bits, ranks);
    choices
}

/// The cheapest plan that fits. `memory` and `disk` are the bytes of each of `ranks` processes.
#[pyfunction]
#[pyo3(signature = (problem, *, memory=None, disk=None, threads=None, ranks=None, list_bits=None))]
fn estimate(
    py: Python<'_>,
    problem: Problem,
    memory: Option<u64>,
    disk: Option<u64>,
    threads: Option<usize>,
    ranks: Option<usize>,
    list_bits: Option<u32>,
) -> PyResult<Bound<'_, PyDict>> {
    let (choices, mut options) =
        (choices(disk, list_bits, ranks), solver::options(None, None, memory)?);
    options.threads = threads;
    let plan = py.detach(|| match &problem {
        Problem::Lists(lists) => lists.get().0.estimate(&choices, &options),
        Problem::Fsb(fsb) => fsb.get().0.estimate(&choices, &options),
    });
    let (plan, rate) = (plan.or_raise()?, py.detach(birthday::steps_per_second));
    dict!(py,
        lists: plan.lists,
        list_bits: plan.list_bits,
        clamped_bits: plan.clamped_bits,
        storage_bytes: plan.storage_bytes,
        on_disk: plan.is_on_disk,
        log2_runs: plan.log2_runs,
        log2_iterations: plan.log2_steps,
        chance: plan.chance,
        core_seconds: plan.log2_steps.exp2() / rate,
        pollard_log2_iterations: plan.pollard.map(|pollard| pollard.log2_steps),
    )
}

/// The `indices` of a solution, from 0, with the `runs` that it took and the entries `dropped`.
///
/// The other arguments are as for `estimate` and `widelane.ecdlp.solve`. With two or four lists it
/// may raise `widelane.NoSolution`; if it only gave up, ValueError.
#[pyfunction]
#[pyo3(signature = (
    problem, *, run=None, threads=None, seed=None, max_time=None, memory=None, disk=None,
    list_bits=None, progress=None
))]
#[allow(clippy::too_many_arguments, reason = "they are keywords")]
fn solve(
    py: Python<'_>,
    problem: Problem,
    run: Option<PathBuf>,
    threads: Option<usize>,
    seed: Option<u64>,
    max_time: Option<f64>,
    memory: Option<u64>,
    disk: Option<u64>,
    list_bits: Option<u32>,
    progress: Option<Py<PyAny>>,
) -> PyResult<Bound<'_, PyDict>> {
    let (choices, mut options) =
        (choices(disk, list_bits, None), solver::options(run, max_time, memory)?);
    (options.threads, options.seed) = (threads, seed);
    let outcome = watched(py, progress, |observer| match &problem {
        Problem::Lists(lists) => lists.get().0.solve(&choices, &options, observer),
        Problem::Fsb(fsb) => fsb.get().0.solve(&choices, &options, observer),
    });
    let solution = outcome?.solved().ok_or_else(out_of_time)?;
    dict!(py, indices: solution.indices, runs: solution.runs, dropped: solution.dropped)
}
