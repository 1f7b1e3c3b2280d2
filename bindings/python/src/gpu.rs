use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict};
use widelane_analysis::gpu::{self, Choice, Device};

use crate::error::OrRaise;
use crate::solver::dict;

pub(crate) const DOC: &str = r#"GPUs, through OpenCL.

`ecdlp.solve` and `factor.factor` take `gpu=True` for the first GPU, or `gpu=N` for a device's number. A
device that is missing, or that fails, raises OSError.

>>> from widelane import gpu
>>> names = [device["name"] for device in gpu.devices()]
"#;

crate::exports! { classes: [], functions: [check, devices] }

/// What the argument `gpu` asks for. `True` is no number here.
pub(crate) fn choice(gpu: Option<Bound<'_, PyAny>>) -> PyResult<Option<Choice>> {
    match gpu {
        None => Ok(None),
        Some(gpu) if gpu.is_instance_of::<PyBool>() => {
            Ok(gpu.is_truthy()?.then_some(Choice::Automatic))
        }
        Some(number) => Ok(Some(Choice::Number(number.extract()?))),
    }
}

fn describe(py: Python<'_>, device: Device) -> PyResult<Bound<'_, PyDict>> {
    let Device { number, name, driver, is_gpu, compute_units, memory_bytes, .. } = device;
    dict!(py, number: number, name: name, driver: driver, is_gpu: is_gpu, compute_units: compute_units, memory_bytes: memory_bytes)
}

/// The devices of all drivers, if any.
#[pyfunction]
fn devices(py: Python<'_>) -> PyResult<Vec<Bound<'_, PyDict>>> {
    let devices = py.detach(gpu::devices).unwrap_or_default();
    devices.into_iter().map(|device| describe(py, device)).collect()
}

/// Compares both kernels with the CPU, and times them, on the device `number` or on the first GPU.
#[pyfunction]
#[pyo3(signature = (number=None))]
fn check(py: Python<'_>, number: Option<usize>) -> PyResult<Bound<'_, PyDict>> {
    let speed =
        py.detach(|| gpu::check(number.map_or(Choice::Automatic, Choice::Number))).or_raise()?;
    dict!(py,
        device: describe(py, speed.device)?,
        iterations_per_second: speed.steps_per_second,
        walks: speed.walks,
        products_per_second: speed.products_per_second,
        curves: speed.curves,
    )
}
