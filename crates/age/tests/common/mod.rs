#![allow(dead_code, reason = "each test program uses a part")]

use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use widelane_age::{Encryptor, Error, Identity, LockedFile};

pub(crate) const CHUNK: usize = 64 << 10;
pub(crate) const SEALED_CHUNK: usize = CHUNK + 16;
/// The header for one X25519 recipient, and the nonce.
pub(crate) const PREAMBLE: usize = 168 + 16;

/// The example key of the specification.
pub(crate) const SECRET_KEY: &str =
    "AGE-SECRET-KEY-1GFPYYSJZGFPYYSJZGFPYYSJZGFPYYSJZGFPYYSJZGFPYYSJZGFPQ4EGAEX";
pub(crate) const PUBLIC_KEY: &str =
    "age1zvkyg2lqzraa2lnjvqej32nkuu0ues2s82hzrye869xeexvn73equnujwj";

pub(crate) fn identities() -> [Identity; 1] {
    [SECRET_KEY.parse().unwrap()]
}

pub(crate) fn encryptor() -> Encryptor {
    Encryptor::new(&[PUBLIC_KEY.parse().unwrap()]).unwrap()
}

pub(crate) fn encrypt(plaintext: &[u8], armor: bool) -> Vec<u8> {
    encryptor().armor(armor).encrypt(plaintext, Vec::new()).unwrap()
}

pub(crate) fn decrypt(file: impl io::Read) -> Result<Vec<u8>, Error> {
    LockedFile::open(file)?.unlock(&identities())?.decrypt(Vec::new())
}

/// Bytes in which no two chunks are alike.
pub(crate) fn sample(len: usize) -> Vec<u8> {
    (0..len as u64).map(|index| (index.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as u8).collect()
}

/// An output that can be inspected after a failure, or while it is being written.
#[derive(Clone, Debug, Default)]
pub(crate) struct SharedOutput(Arc<Mutex<Vec<u8>>>);

impl SharedOutput {
    pub(crate) fn bytes(&self) -> Vec<u8> {
        self.0.lock().unwrap().clone()
    }
}

impl Write for SharedOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
