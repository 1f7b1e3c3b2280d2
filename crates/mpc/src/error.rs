//! Why a step failed.

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why a step failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The caller's own arguments are wrong or over a limit. Nothing has changed.
    #[error("{0}")]
    InvalidArgument(&'static str),
    /// A message is short or oversized.
    #[error("the peer's message has {actual} bytes, but should have {expected}")]
    #[non_exhaustive]
    WrongLength {
        /// The only length that this step takes.
        expected: usize,
        /// The message's length.
        actual: usize,
    },
    /// The first byte of a message is no version that is known here.
    #[error("the peer speaks another protocol, or version {0} of this one, and not version 1")]
    UnknownVersion(u8),
    /// A message belongs to another step: it is repeated, early or of another protocol.
    #[error("the peer's message is not the one that comes next")]
    UnexpectedMessage,
    /// The sides disagree on a number.
    #[error("the {what} is {ours} here, but {theirs} for the peer")]
    #[non_exhaustive]
    Disagreement {
        /// What the number counts.
        what: &'static str,
        /// This side's number.
        ours: u64,
        /// The peer's number.
        theirs: u64,
    },
    /// A point is off the curve, has small order, or is not encoded canonically.
    #[error("point {0} of the peer's message is off the curve, of small order or not canonical")]
    InvalidPoint(usize),
    /// The two parties' plans differ.
    #[error("the peer has a different circuit")]
    DifferentCircuit,
    /// Both parties garble, or both evaluate.
    #[error("the peer has the same role: one side must garble, and the other evaluate")]
    SameRole,
    /// A ciphertext, a table or a label was altered, or the two sides' contexts differ.
    #[error("the peer's data does not decrypt: it was altered, or belongs to another run")]
    Corrupted,
    /// The system's random source failed.
    #[error("the system's random source failed")]
    Randomness,
}

pub(crate) fn require(condition: bool, otherwise: &'static str) -> Result<()> {
    if condition { Ok(()) } else { Err(Error::InvalidArgument(otherwise)) }
}
