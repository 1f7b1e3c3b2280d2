use std::io::{Read, Seek, SeekFrom, Write};

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use widelane::cobblestone;

use crate::buffer::{Input, Private, Stable, copied, detach_if_long};
use crate::error::{OrRaise, value_error};
use crate::file::File;

pub(crate) const DOC: &str = "What widelane.cobblestone builds on.";

crate::exports! { classes: [Sealer, Opener], functions: [encrypt, decrypt] }

#[pyfunction]
fn encrypt(
    py: Python<'_>,
    key: Stable,
    data: Input,
    context: Stable,
) -> PyResult<Bound<'_, PyBytes>> {
    let sealed = detach_if_long(py, data.len(), || cobblestone::encrypt(&key, &data, &context));
    copied(py, &sealed.or_raise()?)
}

#[pyfunction]
fn decrypt(
    py: Python<'_>,
    key: Stable,
    data: Stable,
    context: Stable,
) -> PyResult<Bound<'_, PyBytes>> {
    let opened = detach_if_long(py, data.len(), || cobblestone::decrypt(&key, &data, &context));
    copied(py, &Private(opened.or_raise()?))
}

#[pyclass(module = "widelane._cobblestone")]
struct Sealer(Option<Box<cobblestone::Encryptor<File>>>);

fn ended() -> PyErr {
    value_error("the message has ended, or an earlier write failed")
}

#[pymethods]
impl Sealer {
    #[new]
    fn new(key: Stable, file: File, context: Stable) -> PyResult<Self> {
        Ok(Self(Some(Box::new(cobblestone::Encryptor::new(&key, file, &context).or_raise()?))))
    }

    /// After a failure, nobody knows how much was taken, so the message can never be finished.
    fn write(&mut self, py: Python<'_>, data: Input) -> PyResult<usize> {
        let mut encryptor = self.0.take().ok_or_else(ended)?;
        detach_if_long(py, data.len(), || encryptor.write_all(&data)).or_raise()?;
        self.0 = Some(encryptor);
        Ok(data.len())
    }

    fn flush(&mut self) -> PyResult<()> {
        self.0.as_mut().map_or(Ok(()), |encryptor| encryptor.flush().or_raise())
    }

    fn finish(&mut self) -> PyResult<()> {
        self.0.take().ok_or_else(ended)?.finish().map(drop).or_raise()
    }

    fn abandon(&mut self) {
        self.0 = None;
    }
}

#[pyclass(module = "widelane._cobblestone")]
struct Opener(Box<cobblestone::Decryptor<File>>);

#[pymethods]
impl Opener {
    #[new]
    fn new(key: Stable, file: File, context: Stable) -> PyResult<Self> {
        Ok(Self(Box::new(cobblestone::Decryptor::new(&key, file, &context).or_raise()?)))
    }

    /// At most one chunk. It is decrypted in private memory, so no thread sees it unchecked.
    fn read<'py>(&mut self, py: Python<'py>, size: usize) -> PyResult<Bound<'py, PyBytes>> {
        let size = size.min(16 << 10);
        let mut private = Private::with_room(size)?;
        private.resize(size, 0);
        let count = self.0.read(&mut private).or_raise()?;
        copied(py, &private[..count])
    }

    fn seek(&mut self, offset: i64, whence: i32) -> PyResult<u64> {
        let to = match whence {
            0 => SeekFrom::Start(
                offset.try_into().map_err(|_| value_error("the position is negative"))?,
            ),
            1 => SeekFrom::Current(offset),
            2 => SeekFrom::End(offset),
            _ => return Err(value_error(format!("whence is {whence}, but must be 0, 1 or 2"))),
        };
        self.0.seek(to).or_raise()
    }

    fn tell(&mut self) -> PyResult<u64> {
        self.0.stream_position().or_raise()
    }
}
