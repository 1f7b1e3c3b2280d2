//! Verification of the proofs of Groth, "On the Size of Pairing-based Non-interactive Arguments".
//!
//! [`bn254`] and [`bls12_381`] hold the same names. With the `snarkjs` feature, the module of that
//! name reads keys and proofs from JSON, on either curve.
//!
//! ```
//! use widelane::bn254::{G1, G2, Scalar};
//! use widelane::groth16::bn254::{Proof, VerifyingKey};
//!
//! // A toy, whose secrets are known: a b = alpha beta + (1 + 2 input) gamma + c delta.
//! let g1 = |n: u64| G1::GENERATOR * Scalar::from(n);
//! let g2 = |n: u64| G2::GENERATOR * Scalar::from(n);
//! let key = VerifyingKey::new(g1(2), g2(3), g2(5), g2(7), vec![g1(1), g1(2)])?;
//! let proof = Proof::new(g1(6), g2(8), g1(1));
//! key.verify(&[Scalar::from(3)], &proof)?;
//! assert!(key.verify(&[Scalar::from(4)], &proof).is_err());
//! # Ok::<(), widelane::Error>(())
//! ```
//!
//! Anybody can turn a proof into another for the same inputs, so never identify a statement by its
//! proof's bytes. Verification takes variable time.

pub mod bls12_381;
pub mod bn254;
#[cfg(feature = "snarkjs")]
pub mod snarkjs;
