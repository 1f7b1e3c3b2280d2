//! Bytes in and out.
//!
//! Only `bytes` cannot change: another thread or process may write to any other buffer at any time,
//! even through a read-only view. So an argument's type says whether the work can bear that.

#![allow(unsafe_code, reason = "this is the foreign boundary")]

mod arguments;
mod results;

use std::ops::{Deref, DerefMut};

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use widelane_simd::ct::wipe;

pub(crate) use arguments::{Input, List, Output, Stable};
pub(crate) use results::{NewBytes, copied, filled, transformed};

pub(crate) type Bytes<'py> = Bound<'py, pyo3::types::PyBytes>;

/// From this many bytes on, a cipher's work is worth the wait for the GIL afterwards.
const LONG: usize = 16 << 10;

/// Does work on `len` bytes, and lets other threads run meanwhile if they are many.
#[inline]
pub(crate) fn detach_if_long<T: Send>(
    py: Python<'_>,
    len: usize,
    work: impl FnOnce() -> T + Send,
) -> T {
    if len < LONG { work() } else { py.detach(work) }
}

/// Bytes that Python cannot reach. They are wiped on drop, many times faster than `zeroize` would.
pub(crate) struct Private(pub(crate) Vec<u8>);

impl Private {
    /// No bytes yet, and room for `len`. More than that would leave a copy behind.
    pub(crate) fn with_room(len: usize) -> PyResult<Self> {
        let mut room = Vec::new();
        room.try_reserve_exact(len).map_err(|_| no_memory(len))?;
        Ok(Self(room))
    }
}

impl Deref for Private {
    type Target = Vec<u8>;

    fn deref(&self) -> &Vec<u8> {
        &self.0
    }
}

impl DerefMut for Private {
    fn deref_mut(&mut self) -> &mut Vec<u8> {
        &mut self.0
    }
}

impl Drop for Private {
    fn drop(&mut self) {
        wipe(&mut self.0);
    }
}

fn no_memory(len: usize) -> PyErr {
    PyMemoryError::new_err(format!("there is not enough memory for {len} bytes"))
}
