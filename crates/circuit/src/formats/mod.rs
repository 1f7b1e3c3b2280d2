//! Circuits as text.

mod bristol;
mod names;
mod netlist;
mod slp;

use std::str::FromStr;

use crate::builder::Builder;
use crate::check;
use crate::circuit::Circuit;
use crate::error::{Error, Result};
use crate::linear::Matrix;
use crate::text::{Line, lines};

/// The readers hold all the words of a line at once. The most values take 17 MiB to declare.
const MAX_LINE_LEN: usize = 32 << 20;
/// A Bristol circuit has a gate among them, even if its first few are faulty.
const OPENING_LINES: usize = 64;

impl Circuit {
    /// The circuit as a NIST straight-line program. The text is read back and checked first.
    pub fn to_slp(&self) -> Result<String> {
        self.written(slp::write, slp::read)
    }

    /// The circuit in Bristol Fashion. The text is read back and checked first.
    pub fn to_bristol(&self) -> Result<String> {
        self.written(bristol::write, bristol::read)
    }

    fn written(
        &self,
        write: fn(&Self) -> Result<String>,
        read: fn(&str) -> Result<Self>,
    ) -> Result<String> {
        self.refuse_empty()?;
        let text = write(self)?;
        check::confirm(self, &read(&text)?)?;
        Ok(text)
    }

    pub(crate) fn refuse_empty(&self) -> Result<()> {
        match (self.input_count(), self.outputs().len()) {
            (0, _) => Err(Error::new("the circuit has no inputs")),
            (_, 0) => Err(Error::new("the circuit has no outputs")),
            _ => Ok(()),
        }
    }
}

/// Reads a NIST straight-line program or a Bristol circuit, gate for gate. It also reads a
/// [`Matrix`], as the sum of each row.
impl FromStr for Circuit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_bristol_gate = |line: Line<'_>| {
            let mut words = line.text.split_whitespace();
            let name = words.nth(2).and(words.next_back());
            name.is_some_and(|name| name.len() > 1 && name.chars().all(char::is_alphabetic))
        };
        match lines(text).next() {
            None => Err(Error::new("there is no circuit: every line is blank or a comment")),
            Some(line) if line.text.starts_with(char::is_alphabetic) => {
                slp::read(with_short_lines(text)?)
            }
            Some(_) if lines(text).take(OPENING_LINES).any(is_bristol_gate) => {
                bristol::read(with_short_lines(text)?)
            }
            Some(_) => row_sums(&text.parse()?),
        }
    }
}

fn with_short_lines(text: &str) -> Result<&str> {
    let long = lines(text)
        .take_while(|_| text.len() > MAX_LINE_LEN)
        .find(|line| line.text.len() > MAX_LINE_LEN);
    long.map_or(Ok(text), |line| Err(line.error("the line is over the limit of 32 MiB")))
}

fn row_sums(matrix: &Matrix) -> Result<Circuit> {
    let mut builder = Builder::new();
    let (inputs, zero) = (builder.input(matrix.columns()), builder.constant(false));
    let sum = |row| {
        let terms = (0..matrix.columns()).filter(|&column| matrix.get(row, column));
        terms.fold(zero, |sum, column| builder.xor(sum, inputs[column]))
    };
    let outputs: Vec<_> = (0..matrix.rows()).map(sum).collect();
    builder.output(&outputs);
    builder.finish()
}
