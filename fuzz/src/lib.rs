//! What the fuzz targets share.

use std::io::{self, Read};
use std::sync::LazyLock;

use widelane_age::{Error, Identity, LockedFile, Passphrase};

pub const KEY_FILE: &str = include_str!("../../crates/age/tests/stored/identity.txt");

pub static IDENTITY: LazyLock<[Identity; 1]> =
    LazyLock::new(|| [KEY_FILE.lines().last().unwrap().parse().unwrap()]);

/// Removes a range, given by its start and length, and puts bytes in its place.
pub type Edit<'a> = (u32, u8, &'a [u8]);

/// Random bytes seldom get past the first line of a format, so the targets edit valid files.
pub fn edited(original: &[u8], edits: &[Edit<'_>]) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for &(start, len, replacement) in edits {
        let start = start as usize % (bytes.len() + 1);
        let end = if len == u8::MAX { bytes.len() } else { start + usize::from(len) };
        bytes.splice(start..end.min(bytes.len()), replacement.iter().copied());
    }
    bytes
}

/// Decrypts `file`, which arrives in pieces of at most `piece_len` bytes.
pub fn decrypt(file: &[u8], piece_len: usize, output: &mut Vec<u8>) -> Result<(), Error> {
    let file = LockedFile::open(Pieces { bytes: file, piece_len })?;
    let decryptor = if file.needs_passphrase() {
        file.unlock_with_passphrase(&Passphrase::new("zebras").max_work_factor(2))?
    } else {
        file.unlock(&*IDENTITY)?
    };
    decryptor.decrypt(output).map(drop)
}

struct Pieces<'a> {
    bytes: &'a [u8],
    piece_len: usize,
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.bytes).take(self.piece_len as u64).read(buffer)
    }
}
