//! Audits of elliptic curves, and of how they were made, after chapter 9 of Chou, *Accelerating Pre-
//! and Post-Quantum Cryptography*.
//!
//! | To | Call |
//! |---|---|
//! | Check a curve against the public attacks | [`audit`] |
//! | Run the procedure that made a curve again | [`Procedure::derive`] |
//! | Count the procedures that its author might have chosen | [`pseudorandom_variants`], [`minimal_variants`] |
//! | Use that freedom to plant a pattern, which stands for a weakness | [`Search`] |
//!
//! ```
//! use widelane_analysis::curve::{self, Curve, Verdict};
//! use widelane_analysis::factor::Effort;
//!
//! let audit = curve::audit(&Curve::named("P-224").unwrap(), &Effort::digits(15))?;
//! assert_eq!(audit.curve.rho_verdict(), Verdict::Pass);
//! assert_eq!(audit.twist.log2_rho().map(f64::floor), Some(58.0));
//! # Ok::<(), widelane_analysis::Error>(())
//! ```
//!
//! Points are counted by PARI/GP, run as the program `gp`, and each count that is reported is checked
//! here. An audit of a curve that states its order needs no PARI.

mod audit;
mod freedom;
mod hash;
mod model;
mod order;
mod pari;
mod pattern;
mod procedure;
mod search;
mod sieve;
mod std_curves;
#[cfg(test)]
mod tests;
mod words;

pub use audit::{Audit, Group, Verdict, audit};
pub use freedom::{Choice, Variants, minimal_variants, pseudorandom_variants};
pub use model::Curve;
pub use procedure::{Derivation, Procedure};
#[doc(hidden)]
pub use search::spell;
pub use search::{Found, Lever, Search};
pub use std_curves::{Entry, read_std_curves};

/// The most bits of a field.
pub const MAX_FIELD_BITS: u64 = 768;
