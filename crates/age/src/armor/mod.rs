//! ASCII armour: the strict PEM of RFC 7468, section 3.
//!
//! Only ciphertext passes through here, so the base64 is chosen for speed, not for constant time.

mod reader;
mod writer;

pub(crate) use reader::Reader;
pub(crate) use writer::Writer;

const BEGIN: &str = "-----BEGIN AGE ENCRYPTED FILE-----";
const END: &str = "-----END AGE ENCRYPTED FILE-----";
/// The characters in a full line, and the bytes that they encode.
const COLUMNS: usize = 64;
const LINE_BYTES: usize = 48;
