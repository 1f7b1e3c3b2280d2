//! The text at the start of a file: a version line, a stanza per recipient, and a MAC.

use std::io::{BufRead, Read};

use base64ct::{Base64Unpadded, Encoding};
use widelane_simd::ct::{self, Mask};

use crate::file_key::{FileKey, WrappedKey};
use crate::{Error, MAX_HEADER_LEN, MAX_RECIPIENTS};

const FORMAT: &str = "age-encryption.org/";
const VERSION: &str = "v1";
const STANZA_MARK: &str = "-> ";
const MAC_MARK: &str = "---";
/// The bytes in a full line of a stanza's body, which is 64 columns of base64.
const BODY_LINE_LEN: usize = 48;

/// The file key, wrapped for one recipient.
pub(crate) struct Stanza {
    /// The type and its arguments, separated by single spaces.
    words: String,
    body: Vec<u8>,
    /// Where it was read, for errors.
    line: u64,
}

impl Stanza {
    pub(crate) fn new(words: &[&str], body: &[u8]) -> Self {
        Self { words: words.join(" "), body: body.to_vec(), line: 0 }
    }

    pub(crate) fn is(&self, kind: &str) -> bool {
        self.words.split(' ').next() == Some(kind)
    }

    /// The arguments after the type, of which there must be exactly `N`.
    pub(crate) fn arguments<const N: usize>(&self) -> Result<[&str; N], Error> {
        let arguments: Vec<_> = self.words.split(' ').skip(1).take(N + 1).collect();
        arguments
            .try_into()
            .map_err(|_| self.invalid("the stanza has the wrong number of arguments"))
    }

    pub(crate) fn wrapped_key(&self) -> Result<&WrappedKey, Error> {
        self.body[..].try_into().map_err(|_| self.invalid("the stanza's body is not 32 bytes"))
    }

    pub(crate) fn invalid(&self, reason: &'static str) -> Error {
        Error::InvalidHeader { line: self.line, reason }
    }

    fn write(&self, text: &mut String) {
        text.extend([STANZA_MARK, &self.words, "\n"]);
        let (full_lines, last_line) = self.body.as_chunks::<BODY_LINE_LEN>();
        for line in full_lines.iter().map(|line| &line[..]).chain([last_line]) {
            text.extend([&encode_base64(line), "\n"]);
        }
    }
}

pub(crate) fn encode_base64(bytes: &[u8]) -> String {
    Base64Unpadded::encode_string(bytes)
}

/// Decodes the canonical, unpadded base64 of exactly `N` bytes.
pub(crate) fn decode_base64<const N: usize>(text: impl AsRef<[u8]>) -> Option<[u8; N]> {
    let mut bytes = [0; N];
    (Base64Unpadded::decode(text, &mut bytes).ok()?.len() == N).then_some(bytes)
}

pub(crate) fn write(stanzas: &[Stanza], file_key: &FileKey) -> Result<Vec<u8>, Error> {
    let mut text = format!("{FORMAT}{VERSION}\n");
    for stanza in stanzas {
        stanza.write(&mut text);
    }
    text.push_str(MAC_MARK);
    let mut mac = file_key.header_mac(text.as_bytes());
    ct::declassify(&mut mac);
    text.extend([" ", &encode_base64(&mac), "\n"]);
    if text.len() > MAX_HEADER_LEN {
        return Err(Error::HeaderTooLong);
    }
    Ok(text.into_bytes())
}

/// A header that is well formed, but not yet known to be authentic.
pub(crate) struct Header {
    pub(crate) stanzas: Vec<Stanza>,
    /// The bytes that the MAC covers.
    text: Vec<u8>,
    mac: [u8; 32],
}

impl Header {
    /// Reads up to the end of the MAC line, and no further.
    pub(crate) fn read(input: impl BufRead) -> Result<Self, Error> {
        let mut lines = Lines { input, text: Vec::new(), start: 0, number: 0 };
        lines.read_version()?;
        let mut stanzas = Vec::new();
        while !lines.advance()?.starts_with(MAC_MARK.as_bytes()) {
            if stanzas.len() == MAX_RECIPIENTS {
                return Err(Error::TooManyRecipients);
            }
            stanzas.push(lines.read_stanza()?);
        }
        if stanzas.is_empty() {
            return Err(lines.invalid("there is no recipient stanza"));
        }
        let mac = lines.current()[MAC_MARK.len()..].strip_prefix(b" ").and_then(decode_base64);
        let mac = mac.ok_or(lines.invalid("the MAC is not a space and 32 bytes of base64"))?;
        lines.text.truncate(lines.start + MAC_MARK.len());
        Ok(Self { stanzas, text: lines.text, mac })
    }

    pub(crate) fn verify(&self, file_key: &FileKey) -> Result<(), Error> {
        let is_authentic = Mask::equal(&file_key.header_mac(&self.text), &self.mac).reveal();
        if is_authentic { Ok(()) } else { Err(Error::HeaderAltered) }
    }
}

/// Reads lines, and keeps them all for the MAC.
struct Lines<R> {
    input: R,
    text: Vec<u8>,
    /// Where the current line starts in `text`.
    start: usize,
    number: u64,
}

impl<R: BufRead> Lines<R> {
    fn read_version(&mut self) -> Result<(), Error> {
        let mut format = self.input.by_ref().take(FORMAT.len() as u64);
        format.read_to_end(&mut self.text).map_err(Error::from_read)?;
        if self.text.is_empty() || !FORMAT.as_bytes().starts_with(&self.text) {
            return Err(Error::NotAge);
        }
        match self.advance()?.strip_prefix(VERSION.as_bytes()) {
            Some(b"") => Ok(()),
            Some(b"\r") => Err(self.invalid("lines end in CRLF, as after a transfer in text mode")),
            _ => Err(self.invalid("only version v1 of the format is supported")),
        }
    }

    /// Reads the stanza that starts on the current line.
    fn read_stanza(&mut self) -> Result<Stanza, Error> {
        let words = self.current().strip_prefix(STANZA_MARK.as_bytes());
        let words = words.ok_or(self.invalid("expected a stanza or the MAC"))?;
        let is_word = |word: &[u8]| !word.is_empty() && word.iter().all(u8::is_ascii_graphic);
        if !words.split(|&byte| byte == b' ').all(is_word) {
            return Err(self.invalid("an argument is empty or has an invalid character"));
        }
        let words = String::from_utf8_lossy(words).into_owned();
        let mut stanza = Stanza { words, body: Vec::new(), line: self.number };
        loop {
            let mut buffer = [0; BODY_LINE_LEN];
            let bytes = Base64Unpadded::decode(self.advance()?, &mut buffer)
                .map_err(|_| self.invalid("expected up to 64 columns of canonical base64"))?;
            stanza.body.extend_from_slice(bytes);
            if bytes.len() < BODY_LINE_LEN {
                return Ok(stanza);
            }
        }
    }

    fn advance(&mut self) -> Result<&[u8], Error> {
        self.start = self.text.len();
        self.number += 1;
        let mut allowed = self.input.by_ref().take((MAX_HEADER_LEN - self.start) as u64);
        allowed.read_until(b'\n', &mut self.text).map_err(Error::from_read)?;
        match self.text[self.start..] {
            [.., b'\n'] => Ok(self.current()),
            _ if self.text.len() == MAX_HEADER_LEN => Err(Error::HeaderTooLong),
            _ => Err(Error::Truncated),
        }
    }

    /// The current line, without its line feed.
    fn current(&self) -> &[u8] {
        &self.text[self.start..self.text.len() - 1]
    }

    fn invalid(&self, reason: &'static str) -> Error {
        Error::InvalidHeader { line: self.number, reason }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bodies_of_every_length_survive() {
        let file_key = FileKey::generate().unwrap();
        for len in 0..=3 * BODY_LINE_LEN {
            let body = vec![len as u8; len];
            let text = write(&[Stanza::new(&["test", "a"], &body)], &file_key).unwrap();
            let header = Header::read(&text[..]).unwrap();
            header.verify(&file_key).unwrap();
            assert_eq!(header.stanzas[0].arguments().unwrap(), ["a"]);
            assert_eq!(header.stanzas[0].body, body);
        }
    }

    #[test]
    fn writer_and_reader_share_one_size_limit() {
        let file_key = FileKey::generate().unwrap();
        let padded = |len| write(&[Stanza::new(&[&"x".repeat(len)], &[])], &file_key);
        let room = MAX_HEADER_LEN - padded(0).unwrap().len();
        let mut longest = padded(room).unwrap();
        Header::read(&longest[..]).unwrap().verify(&file_key).unwrap();

        assert!(matches!(padded(room + 1), Err(Error::HeaderTooLong)));
        longest.insert(100, b'x');
        assert!(matches!(Header::read(&longest[..]), Err(Error::HeaderTooLong)));
    }
}
