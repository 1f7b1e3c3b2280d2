use std::collections::BTreeMap;
use std::path::PathBuf;

use num_bigint::{BigInt, BigUint};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use widelane_analysis::curve::{self, Group, Lever, Procedure, Search};
use widelane_analysis::factor::Effort;

use crate::error::{OrRaise, named, value_error};
use crate::solver::{self, dict, out_of_time, watched};

pub(crate) const DOC: &str = r#"Audits of elliptic curves, and of the procedures that made them.

Counting points needs the program PARI/GP. A curve that states its order is audited without it.

>>> from widelane import curve
>>> p224 = curve.Curve.named("P-224")
>>> round(curve.audit(p224, digits=15)["twist"]["log2_rho"])
58
>>> curve.derive("P-224")["other_b"] == p224.b
True
"#;

crate::exports! {
    classes: [Curve],
    functions: [audit, derive, read_std_curves, search, variants],
}

/// y^2 = x^3 + ax + b modulo p. An order is the number of all points, which an audit checks.
#[pyclass(frozen, eq, module = "widelane.curve")]
#[derive(PartialEq)]
struct Curve(curve::Curve);

#[pymethods]
impl Curve {
    #[new]
    #[pyo3(signature = (p, a, b, order=None))]
    fn new(p: BigUint, a: BigInt, b: BigInt, order: Option<BigUint>) -> PyResult<Self> {
        let curve = curve::Curve::new(p, &a, &b).or_raise()?;
        Ok(Self(order.into_iter().fold(curve, curve::Curve::with_order)))
    }

    /// The names of the built-in curves.
    #[staticmethod]
    fn names() -> Vec<&'static str> {
        curve::Curve::names().collect()
    }

    /// A built-in curve.
    #[staticmethod]
    fn named(name: &str) -> PyResult<Self> {
        let unknown = || value_error(format!("no built-in curve is named {name:?}"));
        curve::Curve::named(name).map(Self).ok_or_else(unknown)
    }

    /// The prime, or the bits of the polynomial that defines a binary field.
    #[getter]
    fn modulus(&self) -> &BigUint {
        self.0.modulus()
    }

    /// Whether it is y^2 + xy = x^3 + ax^2 + b over a binary field.
    #[getter]
    fn is_binary(&self) -> bool {
        self.0.is_binary()
    }

    /// The coefficient a.
    #[getter]
    fn a(&self) -> &BigUint {
        self.0.a()
    }

    /// The coefficient b.
    #[getter]
    fn b(&self) -> &BigUint {
        self.0.b()
    }

    /// The number of points, if it has been stated.
    #[getter]
    fn order(&self) -> Option<&BigUint> {
        self.0.order()
    }
}

/// The name of each curve in a JSON text of std-curves, and the curve, or None if it cannot be used.
#[pyfunction]
fn read_std_curves(py: Python<'_>, text: &str) -> PyResult<Vec<(String, Option<Curve>)>> {
    let entries = py.detach(|| curve::read_std_curves(text)).or_raise()?;
    Ok(entries.into_iter().map(|entry| (entry.name, entry.curve.ok().map(Curve))).collect())
}

/// Checks a curve and its twist, with factors of up to about `digits` digits. None is unknown.
#[pyfunction]
#[pyo3(signature = (curve, *, digits=20))]
fn audit<'py>(py: Python<'py>, curve: &Curve, digits: u32) -> PyResult<Bound<'py, PyDict>> {
    let audit = py.detach(|| curve::audit(&curve.0, &Effort::digits(digits))).or_raise()?;
    let group = |group: &Group| {
        dict!(py,
            order: &group.order,
            primes: &group.factors.primes,
            composites: &group.factors.composites,
            cofactor: group.cofactor(),
            log2_rho: group.log2_rho(),
            embedding_degree: &group.embedding_degree,
        )
    };
    let criteria = audit.criteria().into_iter().map(|(name, verdict)| (name, verdict.to_string()));
    dict!(py,
        curve: group(&audit.curve)?,
        twist: group(&audit.twist)?,
        trace: &audit.trace,
        cm_discriminant: &audit.cm_discriminant,
        anomalous: audit.is_anomalous,
        supersingular: audit.is_supersingular,
        criteria: BTreeMap::from_iter(criteria),
        verdict: audit.verdict().to_string(),
    )
}

/// Runs a procedure, given as text or by the name of a built-in curve.
///
/// The other arguments are those of widelane.ecdlp.solve.
#[pyfunction]
#[pyo3(signature = (procedure, *, run=None, threads=None, max_time=None, progress=None))]
fn derive<'py>(
    py: Python<'py>,
    procedure: &str,
    run: Option<PathBuf>,
    threads: Option<usize>,
    max_time: Option<f64>,
    progress: Option<Py<PyAny>>,
) -> PyResult<Bound<'py, PyDict>> {
    let procedure = Procedure::named(procedure).map_or_else(|| procedure.parse(), Ok).or_raise()?;
    let mut options = solver::options(run, max_time, None)?;
    options.threads = threads;
    let outcome = watched(py, progress, |observer| procedure.derive(&options, observer))?;
    let made = outcome.solved().ok_or_else(out_of_time)?;
    dict!(py, curve: Curve(made.curve), other_b: made.other_b, counters: made.counters)
}

/// A curve of prime order with a hex pattern, and the procedure that derives it.
///
/// It tries "seeds" or "procedures". The last arguments are those of widelane.ecdlp.solve.
#[pyfunction]
#[pyo3(signature = (
    p, pattern, *, among="seeds", prime_twist=true, run=None, threads=None, seed=None, max_time=None, progress=None
))]
#[allow(clippy::too_many_arguments, reason = "they are keywords in Python")]
fn search(
    py: Python<'_>,
    p: BigUint,
    pattern: &str,
    among: &str,
    prime_twist: bool,
    run: Option<PathBuf>,
    threads: Option<usize>,
    seed: Option<u64>,
    max_time: Option<f64>,
    progress: Option<Py<PyAny>>,
) -> PyResult<(Curve, String)> {
    let lever =
        named("choice", among, &[("seeds", Lever::Seeds), ("procedures", Lever::Procedures)])?;
    let search = Search::new(lever, p, pattern, prime_twist).or_raise()?;
    let mut options = solver::options(run, max_time, None)?;
    (options.threads, options.seed) = (threads, seed);
    let outcome = watched(py, progress, |observer| search.solve(&options, observer))?;
    let found = outcome.solved().ok_or_else(out_of_time)?;
    Ok((Curve(found.curve), found.procedure.to_string()))
}

/// Counts the "pseudorandom" or the "minimal" procedures that an author could defend.
#[pyfunction]
fn variants<'py>(py: Python<'py>, kind: &str) -> PyResult<Bound<'py, PyDict>> {
    let variants = match named("kind", kind, &[("pseudorandom", true), ("minimal", false)])? {
        true => py.detach(curve::pseudorandom_variants).or_raise()?,
        false => curve::minimal_variants(),
    };
    let choices = variants.choices.into_iter().map(|choice| (choice.name, choice.options));
    dict!(py, choices: BTreeMap::from_iter(choices), combinations: variants.combinations, distinct: variants.distinct)
}
