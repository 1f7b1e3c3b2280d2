//! From the libraries' errors to Python's exceptions.

use std::io;

use pyo3::create_exception;
use pyo3::exceptions::{PyMemoryError, PyOSError, PyValueError};
use pyo3::prelude::*;

create_exception!(
    widelane,
    InvalidTag,
    PyValueError,
    "Decryption failed: the key is wrong, or the message was altered or cut short."
);
create_exception!(
    widelane,
    InvalidSignature,
    PyValueError,
    "The signature is not valid for this key and message."
);
create_exception!(
    widelane,
    InvalidProof,
    PyValueError,
    "The proof is not valid for this key and these public inputs."
);

pub(crate) trait Failure {
    fn exception(self) -> PyErr;
}

/// Gives `result.or_raise()?`, as `?` alone cannot convert between two other crates' types.
pub(crate) trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Failure> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(E::exception)
    }
}

pub(crate) fn value_error(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// The value that `name` stands for. `what` is the argument, for the error.
pub(crate) fn named<T: Copy>(what: &str, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let found = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let names = Vec::from_iter(choices.iter().map(|&(known, _)| known)).join(", ");
        value_error(format!("the {what} is {name:?}, but must be one of {names}"))
    })
}

/// Refuses the lists of a batch unless all are as long as the first.
pub(crate) fn equal_counts(counts: &[usize]) -> PyResult<()> {
    if counts.iter().all(|&count| count == counts[0]) {
        return Ok(());
    }
    Err(value_error(format!("{}: {counts:?}", widelane::Error::UnequalCounts)))
}

impl Failure for widelane::Error {
    fn exception(self) -> PyErr {
        let text = self.to_string();
        match self {
            Self::InvalidTag | Self::TooShort | Self::WrongKey | Self::Truncated => {
                InvalidTag::new_err(text)
            }
            Self::InvalidSignature => InvalidSignature::new_err(text),
            Self::InvalidProof => InvalidProof::new_err(text),
            Self::Randomness => PyOSError::new_err(text),
            _ => PyValueError::new_err(text),
        }
    }
}

/// An exception that a Python file raised comes back as it was.
impl Failure for io::Error {
    fn exception(self) -> PyErr {
        match self.downcast::<widelane::Error>() {
            Ok(ours) => ours.exception(),
            Err(error) if error.kind() == io::ErrorKind::InvalidInput => value_error(error),
            Err(error) => error.into(),
        }
    }
}

impl Failure for widelane_age::Error {
    fn exception(self) -> PyErr {
        let text = self.to_string();
        match self {
            Self::Read(error) | Self::Write(error) => error.exception(),
            Self::NoMatch
            | Self::HeaderAltered
            | Self::Altered { .. }
            | Self::Truncated
            | Self::TruncatedOrAltered
            | Self::TrailingData => InvalidTag::new_err(text),
            Self::OutOfMemory => PyMemoryError::new_err(text),
            Self::Randomness => PyOSError::new_err(text),
            _ => PyValueError::new_err(text),
        }
    }
}

macro_rules! value_errors {
    ($($error:ty),*) => {$(
        impl Failure for $error {
            fn exception(self) -> PyErr {
                value_error(self)
            }
        }
    )*};
}

value_errors!(widelane::key_file::Error, widelane_age::KeyError, widelane_circuit::Error);
