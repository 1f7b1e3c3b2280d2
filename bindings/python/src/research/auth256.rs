use pyo3::prelude::*;
use widelane_research::auth256;

use crate::buffer::{Stable, detach_if_long};
use crate::error::OrRaise;

/// The hash inside Auth256. Its key is random, and whole blocks of 64 b bytes.
#[pyclass(frozen, module = "widelane.research")]
pub(super) struct Hash256(auth256::Hash256);

#[pymethods]
impl Hash256 {
    #[new]
    #[pyo3(signature = (key, b=256))]
    fn new(key: Stable, b: usize) -> PyResult<Self> {
        auth256::Hash256::new(&key, b).map(Self).or_raise()
    }

    /// The bytes of a key for messages of up to `message_len` bytes.
    #[staticmethod]
    #[pyo3(signature = (message_len, b=256))]
    fn key_len(message_len: usize, b: usize) -> PyResult<usize> {
        auth256::Hash256::key_len(message_len, b).or_raise()
    }

    /// The hash of a message that is shorter than the key.
    fn hash(&self, py: Python<'_>, message: Stable) -> PyResult<[u8; 32]> {
        let message = &*message;
        detach_if_long(py, message.len(), || self.0.hash(message)).or_raise()
    }
}

/// A MAC from a key of Hash256, and a random pad of 32 bytes for each message.
#[pyclass(frozen, module = "widelane.research")]
pub(super) struct Auth256(auth256::Auth256);

#[pymethods]
impl Auth256 {
    #[new]
    #[pyo3(signature = (key, pads, b=256))]
    fn new(key: Stable, pads: Stable, b: usize) -> PyResult<Self> {
        auth256::Auth256::new(Hash256::new(key, b)?.0, &pads).map(Self).or_raise()
    }

    /// The tag of message number `number`, counted from 1. No two messages may share a number.
    fn authenticate(&self, py: Python<'_>, number: usize, message: Stable) -> PyResult<[u8; 32]> {
        let message = &*message;
        detach_if_long(py, message.len(), || self.0.authenticate(number, message)).or_raise()
    }

    /// Raises InvalidTag unless the tag is that of this message under this number.
    fn verify(&self, py: Python<'_>, number: usize, tag: Stable, message: Stable) -> PyResult<()> {
        let (tag, message) = (&*tag, &*message);
        detach_if_long(py, message.len(), || self.0.verify(number, tag, message)).or_raise()
    }
}
