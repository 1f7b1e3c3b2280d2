//! `widelane.birthday.collide`

use std::path::PathBuf;

use pyo3::prelude::*;
use widelane_analysis::collide::{self as search, Hash};

use crate::error::named;
use crate::solver::{self, out_of_time, watched};

/// Two inputs of 16 bytes whose digests share their first bits, from 1 to 128.
///
/// The other arguments are those of widelane.ecdlp.solve.
#[pyfunction]
#[pyo3(signature = (
    bits, *, hash="sha256", run=None, threads=None, seed=None, max_time=None, memory=None, progress=None
))]
#[allow(clippy::too_many_arguments, reason = "they are keywords in Python")]
pub(crate) fn collide(
    py: Python<'_>,
    bits: u32,
    hash: &str,
    run: Option<PathBuf>,
    threads: Option<usize>,
    seed: Option<u64>,
    max_time: Option<f64>,
    memory: Option<u64>,
    progress: Option<Py<PyAny>>,
) -> PyResult<([u8; 16], [u8; 16])> {
    let hash = named("hash", hash, &[("sha256", Hash::sha256)])?();
    let mut options = solver::options(run, max_time, memory)?;
    (options.threads, options.seed) = (threads, seed);
    let outcome = watched(py, progress, |observer| search::solve(&hash, bits, &options, observer))?;
    outcome.solved().map(|found| (found.a, found.b)).ok_or_else(out_of_time)
}
