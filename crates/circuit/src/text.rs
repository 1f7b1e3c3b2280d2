//! Lines and numbers, as all three text formats write them.

use crate::error::{Error, Result};

/// A line without its comment and the space around it.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// From 1.
    pub(crate) number: usize,
    pub(crate) text: &'a str,
}

/// The lines that hold something. They end in LF, CRLF or CR; comments start at `#`, `%` or `//`.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines).filter_map(|(number, line)| {
        let text = without_comment(line).trim_start_matches('\u{feff}').trim();
        (!text.is_empty()).then_some(Line { number, text })
    })
}

/// What a spreadsheet saves in place of a value is no comment, or its row would go missing.
fn without_comment(line: &str) -> &str {
    const ERRORS: [&str; 7] = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];
    let is_comment = |rest: &&str| match rest.as_bytes() {
        [b'#', ..] => !ERRORS.iter().any(|error| rest.starts_with(error)),
        bytes => matches!(bytes, [b'%', ..] | [b'/', b'/', ..]),
    };
    let mut rests = line.match_indices(['#', '%', '/']).map(|(place, _)| &line[place..]);
    &line[..line.len() - rests.find(is_comment).map_or(0, str::len)]
}

impl Line<'_> {
    pub(crate) fn error(self, cause: impl Into<String>) -> Error {
        Error::new(cause).on_line(self.number)
    }

    /// Reads `word` as the decimal number of `things`, which is at most `limit`.
    pub(crate) fn count(self, word: &str, things: &str, limit: usize) -> Result<usize> {
        if word.is_empty() || !word.bytes().all(|byte| byte.is_ascii_digit()) {
            let word = quote(word);
            return Err(self.error(format!("expected the number of {things}, not {word}")));
        }
        word.parse().ok().filter(|&count| count <= limit).ok_or_else(|| {
            self.error(format!("{} {things} are over the limit of {limit}", quote(word)))
        })
    }
}

/// A word of the input, made short and printable.
pub(crate) fn quote(word: &str) -> String {
    let start: String = word.chars().take(32).flat_map(char::escape_debug).collect();
    format!("`{start}{}`", if word.chars().nth(32).is_some() { "..." } else { "" })
}
