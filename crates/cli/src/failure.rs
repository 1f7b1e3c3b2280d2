//! The one way in which the program fails: a place, a cause, a remedy and an exit status.

use std::fmt::Display;
use std::io::{self, ErrorKind};

use crate::report;

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Status {
    DefiniteNo = 1,
    Unusable = 2,
    StoppedEarly = 3,
    /// What a shell reports for SIGPIPE. The reader has what it wanted, so nothing is printed.
    ClosedPipe = 141,
}

#[derive(Debug)]
pub(crate) struct Failure {
    status: Status,
    message: String,
    remedy: Option<String>,
}

impl Failure {
    /// Bad usage, or input that cannot be used.
    pub(crate) fn new(cause: impl Display) -> Self {
        Self { status: Status::Unusable, message: cause.to_string(), remedy: None }
    }

    /// The question was understood, and the answer is no.
    pub(crate) fn definite_no(cause: impl Display) -> Self {
        Self { status: Status::DefiniteNo, ..Self::new(cause) }
    }

    /// A solver gave up, and can go on if it has a run folder.
    pub(crate) fn stopped(cause: impl Display) -> Self {
        Self { status: Status::StoppedEarly, ..Self::new(cause) }
    }

    /// Keeps only the exit status, for a failure that another process reports.
    pub(crate) fn silent(self) -> Self {
        Self { message: String::new(), ..self }
    }

    pub(crate) fn read(name: impl Display, error: io::Error) -> Self {
        Self::io("read", error).at(name)
    }

    pub(crate) fn write(name: impl Display, error: io::Error) -> Self {
        Self::io("write", error).at(name)
    }

    pub(crate) fn over_limit(thing: &str, bytes: usize) -> Self {
        Self::new(format_args!("the {thing} is over the limit of {} MiB", bytes >> 20))
            .remedy("check that it is the right file")
    }

    fn io(action: &str, error: io::Error) -> Self {
        let failure = Self::new(format_args!("cannot {action}: {error}"));
        match error.kind() {
            ErrorKind::BrokenPipe => Self { status: Status::ClosedPipe, ..failure },
            ErrorKind::NotFound | ErrorKind::NotADirectory => failure.remedy("check the path"),
            ErrorKind::IsADirectory => failure.remedy("name a file, not a folder"),
            ErrorKind::PermissionDenied => {
                failure.remedy("check the permissions of the file and of its folder")
            }
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
                failure.remedy("free some space, or write to another disk")
            }
            ErrorKind::FileTooLarge => {
                failure.remedy("raise the limit on file size, or write to another disk")
            }
            _ => failure,
        }
    }

    /// Names the file or the option that is at fault.
    pub(crate) fn at(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    pub(crate) fn at_line(self, name: impl Display, line: usize) -> Self {
        self.at(format_args!("{name}, line {line}"))
    }

    pub(crate) fn remedy(self, remedy: impl Display) -> Self {
        Self { remedy: Some(remedy.to_string()), ..self }
    }

    pub(crate) fn report(self) -> u8 {
        if self.status != Status::ClosedPipe && !self.message.is_empty() {
            let label = if self.status == Status::StoppedEarly { "stopped" } else { "error" };
            report::note(format_args!("{label}: {}", self.message));
            if let Some(remedy) = self.remedy {
                report::note(format_args!("  help: {remedy}"));
            }
        }
        self.status as u8
    }
}
