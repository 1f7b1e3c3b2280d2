//! Statuses

use std::ffi::{CStr, c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};

use widelane::Error;

/// Success.
pub(crate) const WIDELANE_OK: c_int = 0;
/// Decryption failed: the key is wrong, or the message was altered or cut short.
pub(crate) const WIDELANE_INVALID_TAG: c_int = -1;
/// The signature is not valid for this key and message.
pub(crate) const WIDELANE_INVALID_SIGNATURE: c_int = -2;
/// A pointer is null, and its length is not 0.
pub(crate) const WIDELANE_NULL_POINTER: c_int = -3;
/// The output buffer is too short.
pub(crate) const WIDELANE_SHORT_BUFFER: c_int = -4;
/// A key, nonce, context or message has a length that the algorithm does not take.
pub(crate) const WIDELANE_INVALID_LENGTH: c_int = -5;
/// An output overlaps an input or another output.
pub(crate) const WIDELANE_OVERLAP: c_int = -6;
/// The algorithm, flag or key type is unknown, or the algorithm takes no associated data.
pub(crate) const WIDELANE_UNSUPPORTED: c_int = -7;
/// The bytes do not encode an allowed point, scalar or key.
pub(crate) const WIDELANE_INVALID_ENCODING: c_int = -8;
/// The other party's public key has small order.
pub(crate) const WIDELANE_WEAK_KEY: c_int = -9;
/// The system's random source failed.
pub(crate) const WIDELANE_NO_RANDOMNESS: c_int = -10;
/// The key is encrypted with a passphrase.
pub(crate) const WIDELANE_ENCRYPTED_KEY: c_int = -11;
/// The key is public where a secret one was wanted, or the reverse.
pub(crate) const WIDELANE_WRONG_KIND_OF_KEY: c_int = -12;
/// Widelane has a bug, or a back end failed its self-test.
pub(crate) const WIDELANE_INTERNAL_ERROR: c_int = -13;
/// The proof is not valid for this key and these public inputs.
pub(crate) const WIDELANE_INVALID_PROOF: c_int = -14;
/// The key was for one use, and has been used.
pub(crate) const WIDELANE_KEY_USED: c_int = -15;

/// What a status means. The text is static.
#[unsafe(no_mangle)]
extern "C" fn widelane_status_text(status: c_int) -> *const c_char {
    let text: &CStr = match status {
        WIDELANE_OK => c"success",
        WIDELANE_INVALID_TAG => c"the key is wrong, or the message was altered or cut short",
        WIDELANE_INVALID_SIGNATURE => c"the signature is not valid for this key and message",
        WIDELANE_NULL_POINTER => c"a pointer is null",
        WIDELANE_SHORT_BUFFER => c"the output buffer is too short",
        WIDELANE_INVALID_LENGTH => c"a key, nonce, context or message has the wrong length",
        WIDELANE_OVERLAP => c"an output overlaps another buffer",
        WIDELANE_UNSUPPORTED => {
            c"the algorithm, flag, key type or associated data is not supported"
        }
        WIDELANE_INVALID_ENCODING => c"the bytes do not encode an allowed point, scalar or key",
        WIDELANE_WEAK_KEY => c"the public key has small order",
        WIDELANE_NO_RANDOMNESS => c"the system's random source failed",
        WIDELANE_ENCRYPTED_KEY => c"the key is encrypted with a passphrase",
        WIDELANE_WRONG_KIND_OF_KEY => c"a public key was given for a secret one, or the reverse",
        WIDELANE_INTERNAL_ERROR => c"an internal error",
        WIDELANE_INVALID_PROOF => c"the proof is not valid for this key and these public inputs",
        WIDELANE_KEY_USED => c"the key was for one use, and has been used",
        _ => c"an unknown status",
    };
    text.as_ptr()
}

/// A status other than success.
#[derive(Clone, Copy)]
pub(crate) struct Failure(pub(crate) c_int);

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        use Error::*;
        Self(match error {
            InvalidTag | TooShort | WrongKey | Truncated => WIDELANE_INVALID_TAG,
            InvalidSignature => WIDELANE_INVALID_SIGNATURE,
            InvalidLength { .. } | InvalidKeyLength { .. } => WIDELANE_INVALID_LENGTH,
            EmptyNonce | TooLong | InvalidContext => WIDELANE_INVALID_LENGTH,
            InvalidListLength { .. } | EmptyAggregate => WIDELANE_INVALID_LENGTH,
            OutputTooLong { .. } | WrongInputCount { .. } | UnequalCounts => {
                WIDELANE_INVALID_LENGTH
            }
            InvalidProof => WIDELANE_INVALID_PROOF,
            UnsupportedAad => WIDELANE_UNSUPPORTED,
            InvalidPoint | InvalidScalar => WIDELANE_INVALID_ENCODING,
            UnreducedCoordinate | NotOnCurve | NotInSubgroup | ZeroKey => WIDELANE_INVALID_ENCODING,
            CoefficientOutOfRange { .. } | DegenerateKey => WIDELANE_INVALID_ENCODING,
            NonzeroPadding { .. } | InconsistentKey => WIDELANE_INVALID_ENCODING,
            UnknownParameterSet { .. } | UnknownHash => WIDELANE_UNSUPPORTED,
            ZeroSharedSecret => WIDELANE_WEAK_KEY,
            Randomness => WIDELANE_NO_RANDOMNESS,
            _ => WIDELANE_INTERNAL_ERROR,
        })
    }
}

pub(crate) fn status_of<T>(result: Result<T>) -> c_int {
    result.map_or_else(|Failure(status)| status, |_| WIDELANE_OK)
}

/// Runs a function's body, so that no panic crosses into C.
pub(crate) fn guarded(body: impl FnOnce() -> Result) -> c_int {
    catch_unwind(AssertUnwindSafe(body)).map_or(WIDELANE_INTERNAL_ERROR, status_of)
}
