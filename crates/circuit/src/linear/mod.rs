//! Short programs for linear maps modulo 2.
//!
//! ```
//! use widelane_circuit::linear::{Matrix, Options, optimise};
//!
//! # fn main() -> Result<(), widelane_circuit::Error> {
//! let matrix: Matrix = "1111\n1011\n1110\n1001".parse()?;
//! let circuit = optimise(&matrix, &Options::default())?.into_circuit();
//! assert_eq!(Matrix::of(&circuit)?, matrix);
//! # Ok(()) }
//! ```

mod anneal;
mod boyar_peralta;
mod budget;
mod graph;
mod matrix;
mod paar;
mod program;
mod search;
mod text;
mod xor_largest;

use std::time::Duration;

pub use matrix::Matrix;
use program::Program;

use crate::circuit::Circuit;
use crate::error::{Error, Result};

/// A way to find a circuit for a matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Bernstein's xor-largest, run once as in the paper. It is the quickest, and its circuits
    /// read each input once and need no more registers than there are outputs.
    XorLargest,
    /// Paar's greedy method: share the pair of terms that the most rows hold.
    Paar,
    /// Boyar and Peralta's method, randomised: add the xor that brings the rows nearest. It is for
    /// small or sparse matrices, and takes at most 64 columns and 256 rows, or the reverse.
    BoyarPeralta,
}

impl Method {
    /// Every method.
    pub const ALL: &[Self] = &[Self::XorLargest, Self::Paar, Self::BoyarPeralta];

    /// The name, such as `xor-largest`.
    pub fn name(self) -> &'static str {
        match self {
            Self::XorLargest => "xor-largest",
            Self::Paar => "paar",
            Self::BoyarPeralta => "boyar-peralta",
        }
    }
}

/// How [`optimise`] searches. It stops at the first limit that it meets.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// One method alone. By default all are tried, and a local search improves their results.
    pub method: Option<Method>,
    /// The time to spend: one second by default. Without it, the result is the same on every
    /// machine.
    pub max_time: Option<Duration>,
    /// The most rounds to run; with neither limit, there is one. A round makes a circuit and
    /// improves it, and later rounds work longer. Rounds share the cores, which changes no result.
    pub rounds: Option<u64>,
    /// The seed of the random choices.
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { method: None, max_time: Some(Duration::from_secs(1)), rounds: None, seed: 0 }
    }
}

/// A circuit that was checked against its matrix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    circuit: Circuit,
    method: Method,
}

impl Solution {
    /// The circuit, with one input value and one output value. Its gates are xors, and a constant
    /// if a row is zero.
    pub fn circuit(&self) -> &Circuit {
        &self.circuit
    }

    /// The same, to keep.
    pub fn into_circuit(self) -> Circuit {
        self.circuit
    }

    /// The method that found the circuit, or from whose result the local search set out.
    pub fn method(&self) -> Method {
        self.method
    }
}

/// Searches for a circuit with few xors that multiplies by `matrix`.
///
/// By default the result is never longer than that of [`Method::XorLargest`], which is run to its
/// end whatever the time limit. A tiny matrix, or a circuit that is plainly the shortest, ends the
/// search early.
pub fn optimise(matrix: &Matrix, options: &Options) -> Result<Solution> {
    let (program, method) = search::run(matrix, options)?;
    let circuit = program.circuit(&[matrix.columns()], &[matrix.rows()]);
    if Matrix::of(&circuit)? != *matrix {
        return Err(Error::new(format!("a bug: {} computed another matrix", method.name())));
    }
    Ok(Solution { circuit, method })
}

/// Turns a linear circuit into one for the transposed matrix, by reversing its wires.
///
/// If every input and output is in use, the result has at most `outputs - inputs` more xors.
pub fn transpose(circuit: &Circuit) -> Result<Circuit> {
    let transpose = Program::of(circuit)?.transpose();
    if transpose.xors.len() >= Circuit::MAX_GATES {
        let limit = Circuit::MAX_GATES;
        return Err(Error::new(format!("the transpose is over the limit of {limit} gates")));
    }
    Ok(transpose.circuit(circuit.output_widths(), circuit.input_widths()))
}
