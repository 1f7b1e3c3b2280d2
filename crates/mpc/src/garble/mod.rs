//! Garbled circuits, with free XOR and the half-gates of Zahur, Rosulek and Evans.
//!
//! An AND costs 32 bytes, and XOR and NOT nothing. [`Party`](crate::Party) is the whole protocol;
//! these are its parts, which leave it to you how the evaluator gets one label for each input wire.
//!
//! # Adversary
//!
//! **Semi-honest only.** The evaluator learns the outputs and nothing else, if it has one label for
//! each input. A garbler that deviates can garble another circuit, unnoticed. The hash is
//! H(x, i) = P(s(x) ^ i) ^ s(x) ^ i, where P is AES under a public key that is new for each garbling,
//! and s(a, b) = (a ^ b, a). With P as a random permutation, a circuit of C AND gates has about
//! 126 - log2(C) bits of security. The channel must be authenticated.
//!
//! ```
//! use widelane_mpc::Seed;
//! use widelane_mpc::garble::{Evaluator, Garbler, Plan};
//!
//! let plan = Plan::new(&widelane_circuit::generate::adder(1)?);
//! let (mut garbler, labels) = Garbler::new(Seed::generate()?, &plan);
//! let mut evaluator = Evaluator::new(&plan, &[labels[0][1], labels[1][1]])?;
//! while let Some(message) = garbler.next_message() {
//!     evaluator.receive(&message)?;
//! }
//! let (outputs, report) = evaluator.finish()?;
//! assert_eq!(outputs, [false, true]);
//! assert_eq!(garbler.finish(&report)?, outputs);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod blocks;
mod evaluator;
mod garbler;
mod gates;
mod lower;
mod plan;
#[cfg(test)]
mod tests;

pub use evaluator::Evaluator;
pub use garbler::Garbler;
pub use plan::Plan;
use widelane_simd::ct::Mask;

use crate::Block;
use crate::error::{Error, Result};

/// Which label of its pair each one is. One that is neither shows that something was altered.
fn decode(labels: &[Block], pairs: &[[Block; 2]]) -> Result<Vec<bool>> {
    let mut are_valid = Mask::from_bit(1);
    let decode = |(label, [zero, one]): (&Block, &[Block; 2])| {
        let is_one = Mask::equal(label, one);
        are_valid = are_valid & (is_one | Mask::equal(label, zero));
        is_one.bits() & 1 == 1
    };
    let outputs = labels.iter().zip(pairs).map(decode).collect();
    // It is true in every honest run.
    if are_valid.reveal() { Ok(outputs) } else { Err(Error::Corrupted) }
}
