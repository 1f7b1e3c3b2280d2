use std::path::PathBuf;

use pyo3::prelude::*;
use widelane_analysis::mdpc::{self, Decoder, Experiment, Interval};

use crate::error::{OrRaise, value_error};
use crate::solver::{self, watched};

pub(crate) const DOC: &str = r#"How often a bit-flipping decoder fails, for designers of codes like those of BIKE.

>>> from widelane import mdpc
>>> histogram = mdpc.simulate(100, "qcbits", errors=60, thresholds=[29, 27, 25, 24], seed=1)
>>> histogram.trials, histogram.failures
(100, 0)
>>> [round(chance, 3) for chance in histogram.share(histogram.failures)]
[0.0, 0.0, 0.037]
"#;

crate::exports! { classes: [Histogram], functions: [simulate] }

/// How many trials took each number of iterations. An estimate is a value, and the two ends of its 95%
/// confidence interval.
#[pyclass(frozen, module = "widelane.mdpc")]
struct Histogram(mdpc::Histogram);

fn triple(estimate: Interval) -> (f64, f64, f64) {
    (estimate.value, estimate.low, estimate.high)
}

#[pymethods]
impl Histogram {
    /// All trials.
    #[getter]
    fn trials(&self) -> u64 {
        self.0.trials()
    }

    /// Those that ended with a syndrome, or with another error than was drawn.
    #[getter]
    fn failures(&self) -> u64 {
        self.0.failures()
    }

    /// Those that succeeded after one iteration, after two, and so on.
    #[getter]
    fn successes(&self) -> Vec<u64> {
        self.0.successes().into()
    }

    /// An estimate of the chance of an outcome that came `count` times.
    fn share(&self, count: u64) -> (f64, f64, f64) {
        triple(self.0.share(count))
    }

    /// An estimate of the mean iterations of a success, or None with fewer than two successes.
    fn mean_iterations(&self) -> Option<(f64, f64, f64)> {
        self.0.mean_iterations().map(triple)
    }

    fn __repr__(&self) -> String {
        format!("Histogram(failures={}, successes={:?})", self.failures(), self.successes())
    }
}

/// Decodes random errors under random codes, with a new code for each trial.
///
/// It starts from qcbits, bike-l1, bike-l3 or bike-l5. `block`, `weight` and `errors` replace the length
/// of a block and the weights of a column and of an error. `thresholds`, one for each iteration, or
/// `affine`, a slope, an intercept and a minimum, replace the decoder. `iterations` cuts it short or
/// repeats its last threshold, and a margin in `gray` makes it Black-Gray-Flip.
///
/// The other arguments are those of widelane.ecdlp.solve. When the time is up, it returns fewer trials.
#[pyfunction]
#[pyo3(signature = (
    trials, name="qcbits", *, block=None, weight=None, errors=None, thresholds=None, affine=None,
    iterations=None, gray=None, run=None, threads=None, seed=None, max_time=None, progress=None
))]
#[allow(clippy::too_many_arguments, reason = "they are keywords in Python")]
fn simulate(
    py: Python<'_>,
    trials: u64,
    name: &str,
    block: Option<usize>,
    weight: Option<usize>,
    errors: Option<usize>,
    thresholds: Option<Vec<u32>>,
    affine: Option<(f64, f64, u32)>,
    iterations: Option<usize>,
    gray: Option<u32>,
    run: Option<PathBuf>,
    threads: Option<usize>,
    seed: Option<u64>,
    max_time: Option<f64>,
    progress: Option<Py<PyAny>>,
) -> PyResult<Histogram> {
    let mut experiment = Experiment::named(name).ok_or_else(|| {
        let names = Vec::from_iter(Experiment::names()).join(", ");
        pyo3::exceptions::PyValueError::new_err(format!(
            "no code is named {name}; the names are {names}"
        ))
    })?;
    experiment.block_bits = block.unwrap_or(experiment.block_bits);
    experiment.column_weight = weight.unwrap_or(experiment.column_weight);
    experiment.errors = errors.unwrap_or(experiment.errors);
    let len = experiment.decoder.iterations();
    let mut decoder = match (thresholds, affine) {
        (Some(_), Some(_)) => return Err(value_error("give thresholds or affine, not both")),
        (Some(thresholds), _) => Decoder::fixed(&thresholds).or_raise()?,
        (_, Some((slope, intercept, min))) => {
            Decoder::affine(slope, intercept, min, len).or_raise()?
        }
        _ => experiment.decoder,
    };
    if let Some(iterations) = iterations {
        decoder = decoder.with_iterations(iterations).or_raise()?;
    }
    experiment.decoder = gray.into_iter().fold(decoder, Decoder::with_gray_margin);

    let mut options = solver::options(run, max_time, None)?;
    (options.threads, options.seed) = (threads, seed);
    watched(py, progress, |observer| experiment.run(trials, &options, observer)).map(Histogram)
}
