//! A circuit's values as Python's integers, whose lowest bit is the first wire.

use pyo3::prelude::*;
use pyo3::types::PyInt;

use crate::error::value_error;

pub(crate) fn wires(values: &[Bound<'_, PyAny>], widths: &[usize]) -> PyResult<Vec<bool>> {
    let (count, given) = (widths.len(), values.len());
    if count != given {
        return Err(value_error(format!("the number of input values is {count}, not {given}")));
    }
    let mut wires = Vec::new();
    for (index, (value, &width)) in values.iter().zip(widths).enumerate() {
        let value = value.py().import("operator")?.call_method1("index", (value,))?;
        if value.rshift(width)?.is_truthy()? {
            return Err(value_error(format!(
                "value {index} is negative, or has over {width} bits"
            )));
        }
        let bytes: Vec<u8> =
            value.call_method1("to_bytes", (width.div_ceil(8), "little"))?.extract()?;
        wires.extend((0..width).map(|bit| bytes[bit / 8] >> (bit % 8) & 1 == 1));
    }
    Ok(wires)
}

pub(crate) fn integers(
    py: Python<'_>,
    mut wires: &[bool],
    widths: &[usize],
) -> PyResult<Vec<Py<PyAny>>> {
    let byte = |bits: &[bool]| bits.iter().rev().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
    let integer = |&width: &usize| {
        let value = wires.split_off(..width).unwrap_or_default();
        let bytes = Vec::from_iter(value.chunks(8).map(byte));
        Ok(py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))?.unbind())
    };
    widths.iter().map(integer).collect()
}
