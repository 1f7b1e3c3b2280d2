//! Detects and removes armour.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::ops::Range;

use base64_simd::{AsOut, STANDARD};

use super::{BEGIN, COLUMNS, END, LINE_BYTES};
use crate::Error;

/// Reads of a batch of chunks are larger than this, so in a binary file they bypass the buffer.
/// It is no multiple of a page, so that reads cannot all meet the slow case of `page_aligned`.
const BUFFER_LEN: usize = 3000 * (COLUMNS + 1);
/// The most white space that may come before the armour, and after it.
const MAX_WHITE_SPACE: usize = 1024;

/// Reads a file with or without armour.
pub(crate) struct Reader<R> {
    input: BufReader<R>,
    decoder: Option<Decoder>,
}

impl<R: Read> Reader<R> {
    pub(crate) fn detect(input: R) -> Result<Self, Error> {
        let mut input = BufReader::with_capacity(BUFFER_LEN, input);
        let decoder = match peek(&mut input).map_err(Error::Read)? {
            // The first letter of `age-encryption.org`.
            Some(b'a') => None,
            _ => Some(Decoder::begin(&mut input).map_err(Error::from_read)?),
        };
        Ok(Self { input, decoder })
    }
}

impl<R: Read> BufRead for Reader<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        let Some(decoder) = &mut self.decoder else {
            return self.input.fill_buf();
        };
        if decoder.unread.is_empty() {
            decoder.read_line(&mut self.input)?;
        }
        Ok(&decoder.line[decoder.unread.clone()])
    }

    fn consume(&mut self, len: usize) {
        match &mut self.decoder {
            Some(decoder) => decoder.unread.start += len,
            None => self.input.consume(len),
        }
    }
}

impl<R: Read> Read for Reader<R> {
    fn read(&mut self, output: &mut [u8]) -> io::Result<usize> {
        if self.decoder.is_none() {
            return self.input.read(output);
        }
        // One line by the general route, which may wait or fail; then all that can do neither.
        let mut len = self.fill_buf()?.read(output)?;
        self.consume(len);
        if let Some(decoder) = &mut self.decoder {
            len += decoder.decode_buffered_lines(&mut self.input, &mut output[len..]);
        }
        Ok(len)
    }
}

#[derive(PartialEq)]
enum Expect {
    Data,
    End,
    Nothing,
}

struct Decoder {
    expect: Expect,
    lines_read: u64,
    /// The last line that `read_line` decoded, and the part that has not been handed out.
    line: [u8; LINE_BYTES],
    unread: Range<usize>,
}

impl Decoder {
    fn begin(input: &mut BufReader<impl Read>) -> io::Result<Self> {
        let mut decoder =
            Self { expect: Expect::Data, lines_read: 0, line: [0; LINE_BYTES], unread: 0..0 };
        decoder.skip_white_space(input)?;
        let text = decoder.next_text(input)?;
        if without_line_ending(&text) == BEGIN.as_bytes() {
            return Ok(decoder);
        }
        // The file is refused in any case. What has arrived only chooses the explanation.
        let seen: Vec<u8> = text.into_iter().chain(input.buffer().iter().copied()).collect();
        let contains = |mark: &[u8]| seen.windows(mark.len()).any(|window| window == mark);
        Err(if contains(b"A\0G\0E\0 \0E\0N\0C\0") {
            decoder.invalid("the file was saved as UTF-16, and armour must be ASCII")
        } else if seen.starts_with(b"\xef\xbb\xbf-----") {
            decoder.invalid("the file was saved with a byte-order mark, and armour must be ASCII")
        } else if seen.starts_with(BEGIN.as_bytes()) {
            decoder.invalid("the BEGIN line must end in LF or CRLF, with no space before it")
        } else if contains(b"BEGIN AGE") || contains(b"BEGIN age") {
            decoder.invalid("the file must start with -----BEGIN AGE ENCRYPTED FILE-----")
        } else {
            io::Error::other(Error::NotAge)
        })
    }

    /// Decodes the next line. At the end of the armour, it leaves nothing unread.
    fn read_line(&mut self, input: &mut impl BufRead) -> io::Result<()> {
        if self.expect == Expect::Nothing {
            return Ok(());
        }
        let text = self.next_text(input)?;
        if let Some(mut rest) = text.strip_prefix(END.as_bytes()) {
            self.expect = Expect::Nothing;
            self.lines_read -= 1;
            if self.skip_white_space(&mut (&mut rest).chain(input))?.is_some() {
                self.lines_read += 1;
                return Err(self.invalid("text follows the END line"));
            }
            return Ok(());
        }
        let columns = without_line_ending(&text);
        let fault = if columns.trim_ascii() != columns {
            "the line starts or ends with white space"
        } else if columns.len() > COLUMNS {
            "the line is longer than 64 columns"
        } else if !text.ends_with(b"\n") {
            "the file is truncated before the END line"
        } else if self.expect == Expect::End {
            "expected the END line after a short line"
        } else if let Ok(bytes @ [_, ..]) = STANDARD.decode(columns, self.line[..].as_out()) {
            self.unread = 0..bytes.len();
            self.expect = if bytes.len() == LINE_BYTES { Expect::Data } else { Expect::End };
            return Ok(());
        } else {
            "the line is empty, or is not canonical base64"
        };
        Err(self.invalid(fault))
    }

    /// Decodes the full lines that are in `input`'s buffer, as far as `output` has room, and
    /// returns the bytes written. It leaves anything unusual to `read_line`.
    fn decode_buffered_lines(
        &mut self,
        input: &mut BufReader<impl Read>,
        output: &mut [u8],
    ) -> usize {
        if self.expect != Expect::Data {
            return 0;
        }
        // One line is too short for the vector code to reach its speed.
        let mut group = [[0; COLUMNS]; 64];
        let mut len = 0;
        loop {
            let (mut text, mut count) = (input.buffer(), 0);
            for slot in group.iter_mut().take((output.len() - len) / LINE_BYTES) {
                let Some((columns, [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..])) =
                    text.split_first_chunk()
                else {
                    break;
                };
                (*slot, text, count) = (*columns, rest, count + 1);
            }
            match STANDARD.decode(group[..count].as_flattened(), output[len..].as_out()) {
                Ok(bytes) if count > 0 && bytes.len() == count * LINE_BYTES => len += bytes.len(),
                _ => return len,
            }
            input.consume(input.buffer().len() - text.len());
            self.lines_read += count as u64;
        }
    }

    /// Reads a line with its ending, or enough to show that it is too long.
    fn next_text(&mut self, input: &mut impl BufRead) -> io::Result<Vec<u8>> {
        let mut text = Vec::new();
        input.take(COLUMNS as u64 + 2).read_until(b'\n', &mut text)?;
        self.lines_read += 1;
        Ok(text)
    }

    /// Returns the first byte that is not white space, without consuming it.
    fn skip_white_space(&mut self, input: &mut impl BufRead) -> io::Result<Option<u8>> {
        for _ in 0..=MAX_WHITE_SPACE {
            match peek(input)? {
                Some(byte) if byte.is_ascii_whitespace() => {
                    self.lines_read += u64::from(byte == b'\n');
                    input.consume(1);
                }
                other => return Ok(other),
            }
        }
        self.lines_read += 1;
        Err(self.invalid("there is more than 1 KiB of white space"))
    }

    fn invalid(&self, reason: &'static str) -> io::Error {
        io::Error::other(Error::InvalidArmor { line: self.lines_read, reason })
    }
}

fn without_line_ending(text: &[u8]) -> &[u8] {
    match text {
        [columns @ .., b'\r', b'\n'] | [columns @ .., b'\n'] | columns => columns,
    }
}

fn peek(input: &mut impl BufRead) -> io::Result<Option<u8>> {
    loop {
        match input.fill_buf() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result.map(|bytes| bytes.first().copied()),
        }
    }
}
