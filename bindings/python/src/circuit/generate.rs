//! The functions that make a circuit.

use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::PyString;
use widelane_circuit::generate::{self, Modulus, Splits};
use widelane_circuit::linear::{self, Matrix, Method};

use super::Circuit;
use crate::error::{OrRaise, named, value_error};

type Made = Result<widelane_circuit::Circuit, widelane_circuit::Error>;

fn make(py: Python<'_>, generator: impl FnOnce() -> Made + Send) -> PyResult<Circuit> {
    py.detach(generator).map(Circuit).or_raise()
}

fn splits_named(name: &str) -> PyResult<Splits> {
    let choices = [
        ("all", Splits::All),
        ("karatsuba", Splits::Karatsuba),
        ("schoolbook", Splits::Schoolbook),
    ];
    named("choice of splits", name, &choices)
}

fn modulus_of(object: &Bound<'_, PyAny>, ring: bool) -> PyResult<Modulus> {
    match object.cast::<PyString>() {
        Ok(text) if ring => Modulus::for_ring(text.to_str()?),
        Ok(text) => text.to_str()?.parse(),
        Err(_) => Modulus::for_degree(object.extract()?),
    }
    .or_raise()
}

fn matrix_of(object: &Bound<'_, PyAny>) -> PyResult<Matrix> {
    if let Ok(text) = object.cast::<PyString>() {
        return text.to_str()?.parse().or_raise();
    } else if let Ok(circuit) = object.cast::<Circuit>() {
        return Matrix::of(&circuit.get().0).or_raise();
    }
    let rows: Vec<Vec<i64>> = object.extract()?;
    let columns = rows.first().map_or(0, Vec::len);
    for (index, row) in rows.iter().enumerate() {
        if row.len() != columns || row.iter().any(|entry| !(0..=1).contains(entry)) {
            return Err(value_error(format!(
                "row {index} must have {columns} entries, each 0 or 1"
            )));
        }
    }
    Matrix::from_fn(rows.len(), columns, |row, column| rows[row][column] == 1).or_raise()
}

/// A circuit with few xors for a matrix: its text, its rows, or a linear Circuit.
///
/// The search takes max_time seconds: one by default, or no limit if rounds is given, and then the
/// result is the same on every computer. Ctrl-C takes effect when it ends.
#[pyfunction]
#[pyo3(signature = (matrix, *, method=None, max_time=None, rounds=None, seed=0))]
pub(super) fn xor(
    matrix: &Bound<'_, PyAny>,
    method: Option<&str>,
    max_time: Option<f64>,
    rounds: Option<u64>,
    seed: u64,
) -> PyResult<Circuit> {
    let (py, matrix, mut options) = (matrix.py(), matrix_of(matrix)?, linear::Options::default());
    let methods = Vec::from_iter(Method::ALL.iter().map(|&method| (method.name(), method)));
    let time = max_time.map(Duration::try_from_secs_f64).transpose().map_err(value_error)?;
    options.method = method.map(|name| named("method", name, &methods)).transpose()?;
    options.max_time = time.or(options.max_time.filter(|_| rounds.is_none()));
    (options.rounds, options.seed) = (rounds, seed);
    make(py, || Ok(linear::optimise(&matrix, &options)?.into_circuit()))
}

/// The product of two binary polynomials of n coefficients.
#[pyfunction]
#[pyo3(signature = (n, *, splits="all"))]
pub(super) fn polymul(py: Python<'_>, n: usize, splits: &str) -> PyResult<Circuit> {
    let splits = splits_named(splits)?;
    make(py, || generate::polynomial_product(n, splits))
}

/// The product in GF(2**m). The modulus is a text such as "x^8+x^4+x^3+x+1" or "0x11b", or else m,
/// for the sparsest one. With ring=True it may be reducible.
#[pyfunction]
#[pyo3(signature = (modulus, *, splits="all", ring=false))]
pub(super) fn field_product(
    modulus: &Bound<'_, PyAny>,
    splits: &str,
    ring: bool,
) -> PyResult<Circuit> {
    let (py, modulus, splits) = (modulus.py(), modulus_of(modulus, ring)?, splits_named(splits)?);
    make(py, || generate::field_product(&modulus, splits))
}

/// The square in GF(2**m), with a modulus as for field_product.
#[pyfunction]
#[pyo3(signature = (modulus, *, ring=false))]
pub(super) fn field_square(modulus: &Bound<'_, PyAny>, ring: bool) -> PyResult<Circuit> {
    let (py, modulus) = (modulus.py(), modulus_of(modulus, ring)?);
    make(py, || generate::field_square(&modulus))
}

/// The sum of two numbers of n bits, with one AND a bit.
#[pyfunction]
pub(super) fn adder(py: Python<'_>, n: usize) -> PyResult<Circuit> {
    make(py, || generate::adder(n))
}

/// The number of ones among n inputs.
#[pyfunction]
pub(super) fn weight(py: Python<'_>, n: usize) -> PyResult<Circuit> {
    make(py, || generate::hamming_weight(n))
}
