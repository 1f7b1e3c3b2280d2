use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use widelane_analysis::BigUint;
use widelane_analysis::factor::{self, Bounds, Effort, Factorization, MAX_BITS};
use widelane_analysis::modular::Residues;

use crate::error::{OrRaise, value_error};
use crate::solver::{self, dict, watched};

pub(crate) const DOC: &str = r#"Factoring integers, by trial division, Pollard's rho and elliptic curves.

A number is an `int` of up to 6,144 bits, or an expression as GMP-ECM reads it. It takes variable time.

>>> from widelane import factor
>>> factor.factor("2^67 - 1")
{'primes': {193707721: 1, 761838257287: 1}, 'composites': {}}
>>> [result["primes"] for result in factor.factor_batch([12, 13])]
[{2: 2, 3: 1}, {13: 1}]
"#;

crate::exports! {
    classes: [],
    functions: [chance, evaluate, factor_batch, factor_one, is_prime, multiply_batch],
}

fn number(value: &Bound<'_, PyAny>) -> PyResult<BigUint> {
    if let Ok(text) = value.extract::<String>() {
        return value.py().detach(|| factor::evaluate(&text)).or_raise();
    }
    let n: BigUint = match value.extract() {
        Err(_) if value.lt(0).unwrap_or(false) => {
            return Err(value_error("the number is negative"));
        }
        n => n?,
    };
    if n.bits() > MAX_BITS {
        Err(value_error(format!("the number has more than {MAX_BITS} bits")))
    } else {
        Ok(n)
    }
}

fn numbers(values: &[Bound<'_, PyAny>]) -> PyResult<Vec<BigUint>> {
    values.iter().map(number).collect()
}

/// The value of an expression such as "(2^1061 - 1) / 3" or "100! + 1".
#[pyfunction]
fn evaluate(py: Python<'_>, text: &str) -> PyResult<BigUint> {
    py.detach(|| factor::evaluate(text)).or_raise()
}

/// Below 2^64 the answer is proved. Above, it is that of the Baillie-PSW test.
#[pyfunction]
fn is_prime(n: &Bound<'_, PyAny>) -> PyResult<bool> {
    number(n).map(|value| n.py().detach(|| factor::is_prime(&value)))
}

/// The predicted chance that one curve with these bounds finds a prime near 2^bits.
#[pyfunction]
#[pyo3(signature = (bits, b1, b2=None))]
fn chance(bits: f64, b1: u64, b2: Option<u64>) -> PyResult<f64> {
    Ok(Bounds::new(b1, b2).or_raise()?.chance(bits))
}

/// Each a[i] * b[i] % moduli[i], for odd moduli above 1.
#[pyfunction]
fn multiply_batch(
    a: Vec<Bound<'_, PyAny>>,
    b: Vec<Bound<'_, PyAny>>,
    moduli: Vec<Bound<'_, PyAny>>,
) -> PyResult<Vec<BigUint>> {
    let moduli = numbers(&moduli)?;
    let mut products = Residues::new(&numbers(&a)?, &moduli).or_raise()?;
    products.multiply(&Residues::new(&numbers(&b)?, &moduli).or_raise()?).or_raise()?;
    Ok(products.values())
}

fn effort(
    digits: Option<u32>,
    b1: Option<u64>,
    b2: Option<u64>,
    curves: Option<u64>,
) -> PyResult<Effort> {
    match (digits, b1, b2.or(curves)) {
        (_, None, None) => Ok(digits.map_or_else(Effort::default, Effort::digits)),
        (None, Some(b1), _) => Effort::curves(Bounds::new(b1, b2).or_raise()?, curves).or_raise(),
        _ => Err(value_error("give either `digits`, or `b1` with any of `b2` and `curves`")),
    }
}

/// The `primes` of n, and the `composites` that were not split, each with its exponent.
///
/// The bounds of the curves rise until all is prime, or until they suit primes of `digits` digits. With
/// `b1` they are fixed instead, as for `widelane ecm`. After `max_time` it returns what it has found.
/// The other arguments are as for `widelane.ecdlp.solve`.
#[pyfunction(name = "factor")]
#[pyo3(signature = (
    n, *, digits=None, b1=None, b2=None, curves=None, run=None, threads=None, seed=None, max_time=None,
    memory=None, progress=None, gpu=None
))]
#[allow(clippy::too_many_arguments, reason = "they are keywords")]
fn factor_one<'py>(
    py: Python<'py>,
    n: Bound<'py, PyAny>,
    digits: Option<u32>,
    b1: Option<u64>,
    b2: Option<u64>,
    curves: Option<u64>,
    run: Option<PathBuf>,
    threads: Option<usize>,
    seed: Option<u64>,
    max_time: Option<f64>,
    memory: Option<u64>,
    progress: Option<Py<PyAny>>,
    gpu: Option<Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyDict>> {
    let results = factor_batch(
        py,
        vec![n],
        digits,
        b1,
        b2,
        curves,
        run,
        threads,
        seed,
        max_time,
        memory,
        progress,
        gpu,
    )?;
    results.into_iter().flatten().next().ok_or_else(solver::out_of_time)
}

/// `factor` for many numbers, which share the lanes. One that `max_time` left untouched gives None.
#[pyfunction]
#[pyo3(signature = (
    numbers, *, digits=None, b1=None, b2=None, curves=None, run=None, threads=None, seed=None,
    max_time=None, memory=None, progress=None, gpu=None
))]
#[allow(clippy::too_many_arguments, reason = "they are keywords")]
fn factor_batch<'py>(
    py: Python<'py>,
    numbers: Vec<Bound<'py, PyAny>>,
    digits: Option<u32>,
    b1: Option<u64>,
    b2: Option<u64>,
    curves: Option<u64>,
    run: Option<PathBuf>,
    threads: Option<usize>,
    seed: Option<u64>,
    max_time: Option<f64>,
    memory: Option<u64>,
    progress: Option<Py<PyAny>>,
    gpu: Option<Bound<'py, PyAny>>,
) -> PyResult<Vec<Option<Bound<'py, PyDict>>>> {
    let (numbers, effort) = (self::numbers(&numbers)?, effort(digits, b1, b2, curves)?);
    let mut options = solver::options(run, max_time, memory)?;
    (options.threads, options.seed, options.gpu) = (threads, seed, crate::gpu::choice(gpu)?);
    let report =
        watched(py, progress, |observer| factor::factor(&numbers, &effort, &options, observer))?;
    let describe =
        |result: &Factorization| dict!(py, primes: &result.primes, composites: &result.composites);
    (0..numbers.len())
        .map(|index| report.factorizations.get(index).map(describe).transpose())
        .collect()
}
