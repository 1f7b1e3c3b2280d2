//! Boyar and Peralta's text format for matrices.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::matrix::Matrix;
use crate::error::{Error, Result};
use crate::text::{Line, lines, quote};

impl FromStr for Matrix {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut lines = lines(text).flat_map(rows_of).filter(|&line| words(line).next().is_some());
        let (size_line, rows, columns) = match header(&mut lines)? {
            Some(declared) => declared,
            None => size_of_block(lines.clone())?,
        };
        Self::check_size(rows, columns).map_err(|error| error.on_line(size_line.number))?;

        let written_rows = if columns == 0 { 0 } else { rows };
        let (mut found, mut margin) = (0, None);
        for line in lines.clone() {
            if found == written_rows {
                return Err(line.error(format!("the matrix ended after its {rows} rows")));
            }
            check_cells(line, &mut margin)?;
            check_row(line, columns)?;
            found += 1;
        }
        if found < written_rows {
            return Err(size_line.error(format!("{rows} rows are declared, but {found} follow")));
        }

        let mut matrix = Self::zero(rows, columns);
        for (row, line) in lines.enumerate() {
            for (column, digit) in words(line).flat_map(str::bytes).enumerate() {
                matrix.add(row, column, digit == b'1');
            }
        }
        Ok(matrix)
    }
}

impl fmt::Display for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "1\n{} {}", self.rows(), self.columns())?;
        for row in 0..self.rows() {
            for column in 0..self.columns() {
                f.write_char(if self.get(row, column) { '1' } else { '0' })?;
                f.write_char(if column + 1 == self.columns() { '\n' } else { ' ' })?;
            }
        }
        Ok(())
    }
}

/// The line that gives the size, and the numbers of rows and columns.
type Size<'a> = (Line<'a>, usize, usize);

/// Takes the count and the size from `lines`, unless they start with a row.
fn header<'a>(lines: &mut (impl Iterator<Item = Line<'a>> + Clone)) -> Result<Option<Size<'a>>> {
    let mut ahead = lines.clone();
    let first = ahead.next().ok_or_else(|| Error::new("the text holds no matrix"))?;
    let second = ahead.next();
    let start = |line| words(line).take(3).collect::<Vec<_>>();
    let size_line = match (&start(first)[..], &second.map(start).unwrap_or_default()[..]) {
        (&[count], [_, _]) if count != "0" => {
            if first.count(count, "matrices", usize::MAX)? != 1 {
                let count = quote(count);
                return Err(first.error(format!("{count} matrices are declared: give just one")));
            }
            lines.next();
            second.unwrap_or(first)
        }
        (&[rows, columns], next) if is_size([rows, columns], next) => first,
        _ => return Ok(None),
    };
    lines.next();
    let size = start(size_line);
    let rows = size_line.count(size[0], "rows", Matrix::MAX_SIDE)?;
    let columns = size_line.count(size[1], "columns", Matrix::MAX_SIDE)?;
    Ok(Some((size_line, rows, columns)))
}

/// Whether a first line of two words is a size. `10 10` could be a row too, but only above a line
/// of the same shape, which no matrix of that size has.
fn is_size(words: [&str; 2], next: &[&str]) -> bool {
    let lengths = words.map(str::len);
    if lengths == [1, 1] && words.into_iter().all(is_binary) {
        return words == ["1", "1"] && matches!(next, [entry] if entry.len() == 1);
    }
    !(words.into_iter().all(is_binary) && next.iter().map(|word| word.len()).eq(lengths))
}

fn size_of_block<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> Result<Size<'a>> {
    let first = lines.next().expect("the header has seen a line");
    let rows = 1 + lines.by_ref().take(Matrix::MAX_SIDE - 1).count();
    if let Some(line) = lines.next() {
        return Err(line.error(format!("the rows are over the limit of {}", Matrix::MAX_SIDE)));
    }
    Ok((first, rows, words(first).map(str::len).sum()))
}

fn check_row(line: Line, columns: usize) -> Result<()> {
    if let Some(word) = words(line).find(|word| !is_binary(word)) {
        return Err(line.error(format!("an entry is 0 or 1, not {}", quote(word))));
    }
    match words(line).map(str::len).sum::<usize>() {
        entries if entries == columns => Ok(()),
        entries => Err(line.error(format!("the row has {entries} entries, not {columns}"))),
    }
}

/// A table may leave its zeros blank, or have lost an entry. So its empty cells must be at the end
/// of a row, or form a `margin` that all rows have.
fn check_cells(line: Line, margin: &mut Option<usize>) -> Result<()> {
    // What precedes a bracket belongs to the list of rows.
    let row = line.text.rsplit(['[', '{', '(']).next().unwrap_or_default();
    let is_empty = |text: &&str| words(Line { text, ..line }).next().is_none();
    let cells = || row.split([',', ';']);
    let own = cells().take_while(is_empty).count();
    let has_gap = cells().skip(own).skip_while(|cell| !is_empty(cell)).any(|cell| !is_empty(&cell));
    if has_gap || own != *margin.get_or_insert(own) {
        return Err(line.error("a cell is empty; write 0 or 1 in each"));
    }
    Ok(())
}

const CLOSERS: [char; 3] = [']', '}', ')'];

/// A line may hold several rows: `[[1, 0], [0, 1]]` or `1 0; 0 1`, but not `1;0;0;1`.
fn rows_of(line: Line<'_>) -> impl Iterator<Item = Line<'_>> + Clone {
    let part = move |text| Line { text, ..line };
    let has_groups = line
        .text
        .split(';')
        .any(|text| words(part(text.trim_end_matches(CLOSERS))).nth(1).is_some());
    line.text.split(move |c| CLOSERS.contains(&c) || c == ';' && has_groups).map(part)
}

fn words(line: Line<'_>) -> impl Iterator<Item = &str> {
    let is_gap =
        |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '[' | '{' | '(' | '"' | '\'');
    line.text.split(is_gap).filter(|word| !word.is_empty()).map(whole)
}

/// NumPy and spreadsheets write 1 as `1.`, `1.0` or `1.000e+00`.
fn whole(word: &str) -> &str {
    match word.contains(['.', 'e', 'E']).then(|| word.parse::<f64>()) {
        Some(Ok(0.0)) => "0",
        Some(Ok(1.0)) => "1",
        _ => word,
    }
}

fn is_binary(word: &str) -> bool {
    word.bytes().all(|byte| matches!(byte, b'0' | b'1'))
}
