//! Why a solver could not start, or could not go on.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

pub(crate) type Result<T = (), E = Error> = std::result::Result<T, E>;

/// The cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is not an instance.
    Syntax,
    /// The modulus is not prime, or not irreducible.
    NotAField,
    /// The curve is singular.
    SingularCurve,
    /// A point is not on the curve.
    OffCurve,
    /// The stated order or cofactor is wrong.
    WrongOrder,
    /// The instance is well formed, and provably has no solution.
    NoSolution,
    /// The order could not be factored. A solution may well exist.
    Unfactored,
    /// The method has tried all that it can. A solution may still exist.
    GaveUp,
    /// A size or an option is outside its limits.
    Limit,
    /// The folder holds no run, or that of another instance, solver or method.
    OtherRun,
    /// The folder was written by a later release.
    NewerFormat,
    /// Another process is using the folder.
    InUse,
    /// The folder's contents are wrong.
    Damaged,
    /// The disk is full. The run goes on from its last checkpoint.
    DiskFull,
    /// The operating system or MPI refused something.
    System,
    /// The work needs more than [`Options::memory`](crate::run::Options::memory).
    Memory,
    /// There is no such GPU, or it has failed. The run goes on from its last checkpoint.
    Device,
}

/// A cause, and a message that gives the details.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Error {
    kind: ErrorKind,
    line: Option<usize>,
    cause: String,
}

impl ErrorKind {
    pub(crate) fn because(self, cause: impl Display) -> Error {
        Error { kind: self, line: None, cause: cause.to_string() }
    }
}

impl Error {
    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn in_folder(self, folder: &Path) -> Self {
        Self { cause: format!("{}: {}", folder.display(), self.cause), ..self }
    }

    pub(crate) fn no_thread(cause: impl Display) -> Self {
        ErrorKind::System.because(format_args!("cannot start a thread: {cause}"))
    }

    pub(crate) fn io(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => ErrorKind::DiskFull,
            _ => ErrorKind::System,
        }
        .because(error)
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line at fault, from 1, if the input was a text.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The message without its line number.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for Error {}

/// Ends the function with an error of the given kind unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $kind:ident, $($message:tt)+) => {
        if !$condition {
            return Err($crate::ErrorKind::$kind.because(format_args!($($message)+)));
        }
    };
}

pub(crate) use ensure;
