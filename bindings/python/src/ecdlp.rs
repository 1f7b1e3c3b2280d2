use std::path::PathBuf;

use num_bigint::{BigInt, BigUint};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use widelane_analysis::ecdlp::{self, Kind, Speed};

use crate::error::{OrRaise, named, value_error};
use crate::solver::{self, dict, out_of_time, watched};

pub(crate) const DOC: &str = r#"Discrete logarithms on elliptic curves: given P and Q, find k with Q = kP.

It is for public challenges, self-made instances and sizing parameters, and takes variable time.

>>> from widelane import ecdlp
>>> instance = ecdlp.Instance.prime(
...     1048573, 783169, 950216, order=1046993, base=(40181, 996863), target=(268748, 810283))
>>> ecdlp.solve(instance)
137562
>>> round(ecdlp.estimate(ecdlp.Instance.named("ECC2K-130"))["log2_iterations"], 1)
60.9
"#;

crate::exports! {
    classes: [Instance],
    functions: [estimate, solve, status, merge],
}

type Point = [BigInt; 2];

/// A curve and two points on it, from Certicom's `name = value` text, which `str` gives back.
///
/// A flaw raises ValueError, and a target outside the base's subgroup `widelane.NoSolution`.
#[pyclass(frozen, eq, module = "widelane.ecdlp")]
#[derive(PartialEq)]
struct Instance(ecdlp::Instance);

#[pymethods]
impl Instance {
    #[new]
    fn new(py: Python<'_>, text: &str) -> PyResult<Self> {
        py.detach(|| text.parse()).map(Self).or_raise()
    }

    /// The names of the built-in instances.
    #[staticmethod]
    fn names() -> Vec<&'static str> {
        ecdlp::Instance::names().collect()
    }

    /// A built-in instance. `names()` lists them.
    #[staticmethod]
    fn named(name: &str) -> PyResult<Self> {
        let unknown =
            || value_error(format!("{name:?} is not one of {}", Self::names().join(", ")));
        ecdlp::Instance::named(name).map(Self).ok_or_else(unknown)
    }

    /// An instance on y^2 = x^3 + ax + b modulo p. `order` is that of `base`; points are (x, y).
    #[staticmethod]
    fn prime(
        py: Python<'_>,
        p: BigInt,
        a: BigInt,
        b: BigInt,
        order: BigInt,
        base: Point,
        target: Point,
    ) -> PyResult<Self> {
        let [p, order] = naturals([p, order])?;
        let coefficients = [a, b].map(|coefficient| residue(coefficient, &p));
        let (base, target) = (naturals(base)?, naturals(target)?);
        py.detach(|| ecdlp::Instance::prime(p, coefficients, order, base, target))
            .map(Self)
            .or_raise()
    }

    /// An instance on y^2 + xy = x^3 + ax^2 + b over GF(2)[z] / modulus. Bit i of a value is the
    /// coefficient of z^i.
    #[staticmethod]
    fn binary(
        py: Python<'_>,
        modulus: BigInt,
        a: BigInt,
        b: BigInt,
        order: BigInt,
        base: Point,
        target: Point,
    ) -> PyResult<Self> {
        let [modulus, a, b, order] = naturals([modulus, a, b, order])?;
        let (base, target) = (naturals(base)?, naturals(target)?);
        py.detach(|| ecdlp::Instance::binary(modulus, [a, b], order, base, target))
            .map(Self)
            .or_raise()
    }

    /// A random "prime", "binary" or "koblitz" instance whose order is a prime of `bits` bits, or
    /// for Koblitz curves of the nearest size, and its logarithm.
    #[staticmethod]
    #[pyo3(signature = (kind, bits, *, seed=None))]
    fn generate(
        py: Python<'_>,
        kind: &str,
        bits: u64,
        seed: Option<u64>,
    ) -> PyResult<(Self, BigUint)> {
        let kinds = Vec::from_iter(Kind::ALL.iter().map(|&kind| (kind.name(), kind)));
        let kind = named("kind", kind, &kinds)?;
        let (instance, k) = py.detach(|| ecdlp::Instance::generate(kind, bits, seed)).or_raise()?;
        Ok((Self(instance), k))
    }

    /// "prime", "binary" or "koblitz".
    #[getter]
    fn kind(&self) -> &'static str {
        self.0.kind().name()
    }

    /// The order of the base.
    #[getter]
    fn order(&self) -> BigUint {
        self.0.order().clone()
    }

    /// The bits of the field's prime, or the degree of a binary field.
    #[getter]
    fn field_bits(&self) -> u64 {
        self.0.field_bits()
    }

    /// Whether the target is k times the base.
    fn verify(&self, py: Python<'_>, k: BigInt) -> bool {
        py.detach(|| self.0.verify(&residue(k, self.0.order())))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        let (kind, bits) = (self.kind(), self.0.order().bits());
        format!("<widelane.ecdlp.Instance: {kind}, with an order of {bits} bits>")
    }
}

fn naturals<const N: usize>(values: [BigInt; N]) -> PyResult<[BigUint; N]> {
    if values.iter().any(|value| *value < BigInt::ZERO) {
        return Err(value_error("only the coefficients of a prime curve may be negative"));
    }
    Ok(values.map(|value| value.into_parts().1))
}

/// A natural number in the class of `value`. A modulus of zero is left for validation to refuse.
fn residue(value: BigInt, modulus: &BigUint) -> BigUint {
    let is_negative = value < BigInt::ZERO && *modulus != BigUint::ZERO;
    let size = value.into_parts().1;
    if is_negative { modulus - size % modulus } else { size }
}

/// The expected work and storage, and the time on one core at a rate that it measures.
#[pyfunction]
fn estimate<'py>(py: Python<'py>, instance: &Instance) -> PyResult<Bound<'py, PyDict>> {
    let (cost, speed) = py.detach(|| (ecdlp::estimate(&instance.0), Speed::measure(&instance.0)));
    dict!(py,
        log2_iterations: cost.steps.log2(),
        storage_bytes: cost.storage_bytes,
        backend: speed.backend,
        iterations_per_second: speed.steps_per_second,
        core_seconds: cost.steps / speed.steps_per_second,
        supported: cost.is_supported,
    )
}

/// The logarithm. `run` is a folder, from which the same call resumes; `max_time` is in seconds, and
/// `memory` in bytes. `progress` is called with a `widelane.Progress` about ten times a second.
/// `gpu` is True, or the number of a device in `widelane.gpu.devices()`.
///
/// Ctrl-C, an exception from `progress`, or TimeoutError is raised once the run has been saved.
#[pyfunction]
#[pyo3(signature = (
    instance, *, run=None, threads=None, seed=None, max_time=None, memory=None, progress=None, gpu=None
))]
#[allow(clippy::too_many_arguments, reason = "they are keywords")]
fn solve(
    instance: &Bound<'_, Instance>,
    run: Option<PathBuf>,
    threads: Option<usize>,
    seed: Option<u64>,
    max_time: Option<f64>,
    memory: Option<u64>,
    progress: Option<Py<PyAny>>,
    gpu: Option<Bound<'_, PyAny>>,
) -> PyResult<BigUint> {
    let mut options = solver::options(run, max_time, memory)?;
    (options.threads, options.seed, options.gpu) = (threads, seed, crate::gpu::choice(gpu)?);
    let (py, instance) = (instance.py(), &instance.get().0);
    let outcome = watched(py, progress, |observer| ecdlp::solve(instance, &options, observer))?;
    outcome.solved().map(|solution| solution.k).ok_or_else(out_of_time)
}

/// A run folder, which may be in use, as of its last checkpoint.
#[pyfunction]
fn status(py: Python<'_>, run: PathBuf) -> PyResult<Bound<'_, PyDict>> {
    let status = py.detach(|| ecdlp::status(&run)).or_raise()?;
    dict!(py,
        instance: Instance(status.instance),
        k: status.k,
        running: status.is_running,
        iterations: status.steps,
        core_seconds: status.core_seconds,
        points: status.points,
        run_ids: status.ids,
    )
}

/// Checks a sample of each folder's points, adds them all to the folder `run`, and looks for
/// collisions across them.
#[pyfunction]
#[pyo3(signature = (folders, *, run=None, max_time=None, memory=None))]
fn merge(
    py: Python<'_>,
    folders: Vec<PathBuf>,
    run: Option<PathBuf>,
    max_time: Option<f64>,
    memory: Option<u64>,
) -> PyResult<Bound<'_, PyDict>> {
    let options = solver::options(run, max_time, memory)?;
    let merged = watched(py, None, |observer| ecdlp::merge(&folders, &options, observer))?;
    if merged.stop.is_some() {
        return Err(out_of_time());
    }
    dict!(py,
        k: merged.k,
        points: merged.points,
        checked: merged.sources.iter().map(|source| source.checked).sum::<u64>(),
        iterations: merged.steps,
        repeated_run_ids: merged.repeated_ids,
    )
}
