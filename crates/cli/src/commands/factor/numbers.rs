//! Lists of numbers and expressions, as GNU factor and GMP-ECM read them.

use widelane_analysis::BigUint;
use widelane_analysis::factor::evaluate;

use crate::failure::{Failure, Result};
use crate::files::{Line, LineReader, cell};

/// Far more than an expression may have.
const MAX_JOINED_LEN: usize = 1 << 20;
/// Of a list that is held at once.
const MAX_HELD_LEN: u64 = 64 << 20;
const MAX_HELD_NUMBERS: usize = 1 << 20;
const MAX_HELD_BITS: u64 = 1 << 28;
const REMEDY: &str =
    "write a number or an expression such as 2^67-1; docs/factoring.md lists the forms";

pub(super) enum Numbers {
    Given(Vec<BigUint>),
    /// With the length of the first number in what is left of a line.
    Lines(LineReader, fn(&str) -> usize),
}

impl Numbers {
    pub(super) fn from_arguments(arguments: &[String]) -> Result<Self> {
        let read = |text: &String| {
            evaluate(text).map_err(|error| {
                Failure::new(error).at(format_args!("`{text:.40}`")).remedy(REMEDY)
            })
        };
        arguments.iter().map(read).collect::<Result<_>>().map(Self::Given)
    }

    /// One on each line. Spaces within it are ignored.
    pub(super) fn by_lines(reader: LineReader) -> Self {
        Self::Lines(reader, str::len)
    }

    /// Spaces separate them too, except beside an operator.
    pub(super) fn by_words(reader: LineReader) -> Self {
        Self::Lines(reader, word_len)
    }

    /// The whole list.
    pub(super) fn all(self) -> Result<Vec<BigUint>> {
        let (mut numbers, mut bits) = (Vec::new(), 0);
        self.each(MAX_HELD_LEN, |n| {
            bits += n.bits();
            numbers.push(n);
            if numbers.len() <= MAX_HELD_NUMBERS && bits <= MAX_HELD_BITS {
                return Ok(());
            }
            Err(Failure::new("the list is over the limit of 2^20 numbers, or 2^28 bits in all")
                .remedy("split it; or without --run and --json, one process takes any length"))
        })?;
        Ok(numbers)
    }

    /// Hands `take` each number as soon as it has been read, from a text of at most `limit` bytes.
    pub(super) fn each(self, limit: u64, mut take: impl FnMut(BigUint) -> Result) -> Result {
        let (reader, first_len) = match self {
            Self::Given(numbers) => return numbers.into_iter().try_for_each(take),
            Self::Lines(reader, first_len) => (reader, first_len),
        };
        let (name, mut joined, mut last) = (reader.name.clone(), String::new(), 0);
        let fail = |cause: &str, line| Failure::new(cause).at_line(&name, line).remedy(REMEDY);
        reader.each(limit, |line| {
            let entry = cell(without_comment(line));
            joined += entry;
            last = line.number;
            if entry.ends_with('\\') {
                // It goes on in the next line.
                joined.pop();
                let too_long = || fail("the joined lines are over the limit of 1 MiB", last);
                return (joined.len() <= MAX_JOINED_LEN).then_some(()).ok_or_else(too_long);
            }
            let mut rest = &joined[..];
            while !rest.is_empty() {
                let text;
                (text, rest) = rest.split_at(first_len(rest));
                take(evaluate(text).map_err(|error| fail(error.cause(), last))?)?;
            }
            joined.clear();
            Ok(())
        })?;
        if joined.is_empty() { Ok(()) } else { Err(fail("no line follows the `\\`", last)) }
    }
}

/// A `#` that directly follows a number is the primorial.
fn without_comment(line: Line<'_>) -> &str {
    let text = line.text.split("//").next().unwrap_or_default();
    Line { text, ..line }
        .without_comment(|before| before.chars().next_back().is_none_or(char::is_whitespace))
}

fn word_len(line: &str) -> usize {
    let ends_operand = |last: char| last.is_alphanumeric() || ")]}!#;".contains(last);
    let starts_operand = |next: char| next.is_alphanumeric() || "([{".contains(next);
    let (mut last, mut has_gap) = (' ', false);
    for (place, next) in line.char_indices() {
        if next.is_whitespace() {
            has_gap = true;
        } else if has_gap && ends_operand(last) && starts_operand(next) {
            return place;
        } else {
            (last, has_gap) = (next, false);
        }
    }
    line.len()
}
