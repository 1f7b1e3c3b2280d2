use core::fmt;

use super::ParameterSet;

/// Why an operation failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The ciphertext was altered, or is for another key. A failed decoding and a wrong tag look alike.
    DecryptionFailed,
    /// A key has the wrong length, or a ciphertext is too short.
    InvalidLength,
    /// Bits that only fill up an encoding's bytes are not zero.
    NonzeroPadding,
    /// The thesis has no such parameters.
    UnknownParameterSet,
    /// The first byte names no format that this version knows.
    UnknownFormat,
    /// The system's random source failed.
    Randomness,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::DecryptionFailed => "decryption failed: wrong key, or an altered ciphertext",
            Self::InvalidLength => "the key has the wrong length, or the ciphertext is too short",
            Self::NonzeroPadding => "padding bits are not zero",
            Self::UnknownParameterSet => {
                f.write_str("no such parameter set; n and t must be one of")?;
                return ParameterSet::ALL
                    .iter()
                    .try_for_each(|set| write!(f, " ({}, {})", set.0, set.1));
            }
            Self::UnknownFormat => "this is not McBits, or is a newer format",
            Self::Randomness => "the system's random source failed",
        })
    }
}

impl core::error::Error for Error {}
