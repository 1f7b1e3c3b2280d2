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

/// Which of some valid texts, and how to edit it.
pub type TextEdits<'a> = (u8, Vec<Edit<'a>>);

pub fn edited_text(texts: &[&str], (choice, edits): &TextEdits<'_>) -> String {
    let text = texts[usize::from(*choice) % texts.len()];
    String::from_utf8_lossy(&edited(text.as_bytes(), edits)).into()
}

/// Overwrites bytes from a place on, for encodings that have only one length.
pub type Patch<'a> = (u16, &'a [u8]);

pub fn patched<B: AsMut<[u8]>>(mut original: B, patches: &[Patch<'_>]) -> B {
    let bytes = original.as_mut();
    for &(start, patch) in patches {
        let start = usize::from(start) % bytes.len().max(1);
        bytes[start..].iter_mut().zip(patch).for_each(|(byte, new)| *byte = *new);
    }
    original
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

/// Bytes that arrive a few at a time.
pub struct Pieces<R> {
    pub bytes: R,
    pub piece_len: usize,
}

impl<R: Read> Read for Pieces<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.bytes).take(self.piece_len as u64).read(buffer)
    }
}
