//! A text that is used while it arrives, and may never end.

use std::io::{ErrorKind, Read};

use super::text::{Encoding, Line, Text};
use crate::failure::{Failure, Result};

const MAX_LINE_LEN: usize = 64 << 20;

pub(crate) struct LineReader {
    pub(crate) name: String,
    pub(crate) source: Box<dyn Read + Send>,
}

impl LineReader {
    /// Shows `visit` the [lines](Text::lines) of a text of at most `limit` bytes, each as soon as a
    /// line feed has come after it.
    pub(crate) fn each(mut self, limit: u64, mut visit: impl FnMut(Line<'_>) -> Result) -> Result {
        let (mut buffer, mut held, mut known) = (vec![0; 64 << 10], Vec::new(), None);
        let (mut total, mut lines_before, mut searched) = (0, 0, 0);
        loop {
            let len = match self.source.read(&mut buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                result => result.map_err(|error| Failure::read(&self.name, error))?,
            };
            held.extend_from_slice(&buffer[..len]);
            total += len as u64;
            if total > limit {
                return Err(Failure::over_limit("file", limit as usize).at(&self.name));
            } else if total == 1 && len == 1 {
                // It takes two bytes to tell the encoding.
                continue;
            }
            let encoding = *known.get_or_insert_with(|| Encoding::of(&held));
            let unit = encoding.line_feed().len();
            let last =
                held[searched..].chunks_exact(unit).rposition(|it| it == encoding.line_feed());
            let end = last.map_or(0, |last| searched + (last + 1) * unit);
            let text = Text::decode_as(
                encoding,
                held.drain(..if len == 0 { held.len() } else { end }).as_slice(),
            );
            for line in text.lines() {
                visit(Line { number: lines_before + line.number, ..line })?;
            }
            lines_before += text.all_lines().count();
            searched = held.len() / unit * unit;
            if len == 0 {
                return Ok(());
            } else if held.len() > MAX_LINE_LEN {
                return Err(
                    Failure::over_limit("line", MAX_LINE_LEN).at_line(&self.name, lines_before + 1)
                );
            }
        }
    }
}
