use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use widelane_analysis::mq::{self, BerlekampMassey, Choices, Field, Method, Plan};
use widelane_analysis::sparse;

use crate::error::{OrRaise, value_error};
use crate::solver::{self, dict, out_of_time, watched};

pub(crate) const DOC: &str = r#"Systems of quadratic equations, and kernels of sparse matrices.

A field is 2, 16, 31 or 256, or a text such as "GF(2)[x] / x^8 + x^4 + x^3 + x + 1". It is for public
challenges, self-made instances and sizing parameters, and takes variable time.

>>> from widelane import mq
>>> system, planted = mq.System.generate(31, 10, 20)
>>> mq.solve(system) == planted
True
>>> mq.kernel(31, 3, [{0: 1, 1: 2}, {1: 5, 2: 1}])
[[1, 15, 18]]
"#;

crate::exports! {
    classes: [System],
    functions: [estimate, kernel, solve],
}

#[derive(FromPyObject)]
enum FieldName {
    Order(u32),
    Text(String),
}

impl FieldName {
    fn field(&self) -> PyResult<Field> {
        match self {
            Self::Order(order) => Field::new(*order),
            Self::Text(text) => text.parse(),
        }
        .or_raise()
    }
}

/// A `Vec<u8>` would become `bytes`.
fn numbers(elements: &[u8]) -> Vec<u16> {
    elements.iter().copied().map(u16::from).collect()
}

/// A value that is no byte is in no field.
fn elements(numbers: &[i64]) -> PyResult<Vec<u8>> {
    let element = |&number| {
        u8::try_from(number).map_err(|_| value_error(format!("{number} is not in the field")))
    };
    numbers.iter().map(element).collect()
}

/// A system, from the text of a Fukuoka MQ challenge. `str` gives that text.
#[pyclass(frozen, eq, module = "widelane.mq")]
#[derive(PartialEq)]
struct System(mq::System);

#[pymethods]
impl System {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        text.parse().map(Self).or_raise()
    }

    /// Each polynomial has the coefficients of x1^2, x1 x2, x2^2, x1 x3, ..., xn^2, of x1, ..., xn,
    /// and then its constant.
    #[staticmethod]
    fn from_polynomials(
        field: FieldName,
        variables: usize,
        polynomials: Vec<Vec<i64>>,
    ) -> PyResult<Self> {
        let polynomials =
            polynomials.iter().map(|numbers| elements(numbers)).collect::<PyResult<_>>()?;
        mq::System::new(field.field()?, variables, polynomials).map(Self).or_raise()
    }

    /// A random system, and the solution that was planted in it.
    #[staticmethod]
    #[pyo3(signature = (field, variables, equations, *, seed=None))]
    fn generate(
        field: FieldName,
        variables: usize,
        equations: usize,
        seed: Option<u64>,
    ) -> PyResult<(Self, Vec<u16>)> {
        let (system, planted) =
            mq::System::generate(field.field()?, variables, equations, seed).or_raise()?;
        Ok((Self(system), numbers(&planted)))
    }

    /// The field, as the text writes it.
    #[getter]
    fn field(&self) -> String {
        self.0.field().to_string()
    }

    /// The number of variables.
    #[getter]
    fn variables(&self) -> usize {
        self.0.variables()
    }

    /// The coefficients, as `from_polynomials` takes them.
    #[getter]
    fn polynomials(&self) -> Vec<Vec<u16>> {
        self.0.polynomials().iter().map(|polynomial| numbers(polynomial)).collect()
    }

    /// Whether these values of x1, ..., xn make every polynomial zero.
    fn verify(&self, solution: Vec<i64>) -> bool {
        elements(&solution).is_ok_and(|solution| self.0.verify(&solution))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }
}

fn named<T: Copy>(
    name: Option<&str>,
    all: &[T],
    name_of: fn(T) -> &'static str,
) -> PyResult<Option<T>> {
    let Some(name) = name else { return Ok(None) };
    let names = Vec::from_iter(all.iter().copied().map(name_of));
    let found = names.iter().position(|known| *known == name).map(|index| Some(all[index]));
    found.ok_or_else(|| value_error(format!("{name:?} is not one of {}", names.join(", "))))
}

fn choices(method: Option<&str>, guess: Option<usize>, form: Option<&str>) -> PyResult<Choices> {
    let (mut choices, forms) =
        (Choices::default(), [BerlekampMassey::Coppersmith, BerlekampMassey::Thome]);
    choices.method = named(method, &[Method::Xl, Method::Dense, Method::Search], Method::name)?;
    (choices.guessed, choices.berlekamp_massey) =
        (guess, named(form, &forms, BerlekampMassey::name)?);
    Ok(choices)
}

#[derive(FromPyObject)]
enum Problem {
    System(Py<System>),
    Size(FieldName, usize, usize),
}

/// The plans for a system, or for a random one of (field, variables, equations), the cheapest first.
///
/// `memory` is the bytes of each of `ranks` processes. If none is `chosen`, `solve` would refuse.
#[pyfunction]
#[pyo3(signature = (
    system, *, method=None, guess=None, berlekamp_massey=None, memory=None, threads=None, ranks=None
))]
#[allow(clippy::too_many_arguments, reason = "they are keywords")]
fn estimate<'py>(
    py: Python<'py>,
    system: Problem,
    method: Option<&str>,
    guess: Option<usize>,
    berlekamp_massey: Option<&str>,
    memory: Option<u64>,
    threads: Option<usize>,
    ranks: Option<usize>,
) -> PyResult<Vec<Bound<'py, PyDict>>> {
    let (mut choices, mut options) =
        (choices(method, guess, berlekamp_massey)?, solver::options(None, None, memory)?);
    (choices.ranks, options.threads) = (ranks, threads);
    let field = match &system {
        Problem::System(system) => system.get().0.field(),
        Problem::Size(name, ..) => name.field()?,
    };
    let estimate = py.detach(|| match &system {
        Problem::System(system) => system.get().0.estimate(&choices, &options),
        Problem::Size(_, n, m) => mq::estimate(field, *n, *m, &choices, &options),
    });
    let estimate = estimate.or_raise()?;
    let describe = |plan: &Plan| {
        dict!(py,
            method: plan.method.name(),
            berlekamp_massey: plan.berlekamp_massey.map(BerlekampMassey::name),
            fixed: plan.fixed,
            guessed: plan.guessed,
            degree: plan.macaulay.map(|shape| shape.degree),
            dimension: plan.macaulay.map(|shape| shape.dimension),
            reduced_dimension: plan.macaulay.map(|shape| shape.reduced_dimension),
            row_weight: plan.macaulay.map(|shape| shape.row_weight),
            memory_bytes: plan.memory_bytes,
            log2_iterations: plan.log2_steps,
            core_seconds: plan.log2_steps.exp2() / py.detach(|| mq::steps_per_second(field, plan.method)),
            chosen: estimate.chosen() == Ok(Some(plan)),
        )
    };
    estimate.plans.iter().map(describe).collect()
}

/// The values of x1, ..., xn in one solution.
///
/// The other arguments are as for `estimate` and `widelane.ecdlp.solve`. It raises
/// `widelane.NoSolution` if that is proved; if it only gave up, ValueError.
#[pyfunction]
#[pyo3(signature = (
    system, *, method=None, guess=None, berlekamp_massey=None, run=None, threads=None, seed=None,
    max_time=None, memory=None, progress=None
))]
#[allow(clippy::too_many_arguments, reason = "they are keywords")]
fn solve(
    py: Python<'_>,
    system: &System,
    method: Option<&str>,
    guess: Option<usize>,
    berlekamp_massey: Option<&str>,
    run: Option<PathBuf>,
    threads: Option<usize>,
    seed: Option<u64>,
    max_time: Option<f64>,
    memory: Option<u64>,
    progress: Option<Py<PyAny>>,
) -> PyResult<Vec<u16>> {
    let (choices, mut options) =
        (choices(method, guess, berlekamp_massey)?, solver::options(run, max_time, memory)?);
    (options.threads, options.seed) = (threads, seed);
    let outcome = watched(py, progress, |observer| system.0.solve(&choices, &options, observer))?;
    Ok(numbers(&outcome.solved().ok_or_else(out_of_time)?))
}

/// From 1 to 64 independent vectors that a sparse matrix takes to zero, by block Wiedemann.
///
/// A row is a dict from columns, counted from 0, to their elements. The other arguments are as for
/// `solve`. If three attempts find no vector, it raises ValueError.
#[pyfunction]
#[pyo3(signature = (
    field, columns, rows, *, run=None, threads=None, seed=None, max_time=None, memory=None, progress=None
))]
#[allow(clippy::too_many_arguments, reason = "they are keywords")]
fn kernel(
    py: Python<'_>,
    field: FieldName,
    columns: usize,
    rows: Vec<Bound<'_, PyDict>>,
    run: Option<PathBuf>,
    threads: Option<usize>,
    seed: Option<u64>,
    max_time: Option<f64>,
    memory: Option<u64>,
    progress: Option<Py<PyAny>>,
) -> PyResult<Vec<Vec<u16>>> {
    let (mut matrix, mut options) = (
        sparse::Matrix::new(field.field()?, columns).or_raise()?,
        solver::options(run, max_time, memory)?,
    );
    (options.threads, options.seed) = (threads, seed);
    for row in rows {
        let (columns, values): (Vec<usize>, Vec<i64>) =
            (row.keys().extract()?, row.values().extract()?);
        matrix.push_row(columns.into_iter().zip(elements(&values)?)).or_raise()?;
    }
    let outcome = watched(py, progress, |observer| matrix.kernel(&options, observer))?;
    Ok(outcome.solved().ok_or_else(out_of_time)?.iter().map(|vector| numbers(vector)).collect())
}
