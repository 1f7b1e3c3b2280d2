//! Keys, public inputs and proofs in the JSON of snarkjs, on either curve.
//!
//! ```no_run
//! use std::fs::read_to_string;
//!
//! use widelane::groth16::snarkjs::VerifyingKey;
//!
//! let key = VerifyingKey::parse(&read_to_string("verification_key.json")?)?;
//! key.verify(&read_to_string("public.json")?, &read_to_string("proof.json")?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Numbers are strings, in decimal or after `0x`, or JSON integers below 2^53. None is reduced: one
//! that reaches its modulus is an error. Every point must lie in its subgroup. The key's
//! `vk_alphabeta_12` is computed anew, and not read.

mod error;
pub(super) mod json;
#[cfg(test)]
mod tests;

use alloc::{boxed::Box, format, vec::Vec};
use core::fmt;
use core::panic::{RefUnwindSafe, UnwindSafe};

pub use error::{Document, Error};
use json::Node;

/// The most bytes in a document. A key of this size has about 60,000 inputs.
pub const MAX_LEN: usize = 16 << 20;

/// A key on one of the curves.
pub(super) trait Verifier: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn input_count(&self) -> usize;
    fn verify_all(&self, documents: &[(&str, &str)]) -> Vec<Result<(), Error>>;
}

/// The key of one circuit, prepared for many verifications.
pub struct VerifyingKey {
    curve: &'static str,
    is_forgeable: bool,
    verifier: Box<dyn Verifier>,
}

impl VerifyingKey {
    /// Reads `verification_key.json`.
    ///
    /// # Errors
    /// An error of [`Document::Key`], which names the member at fault.
    pub fn parse(json: &str) -> Result<Self, Error> {
        let value = json::parse(Document::Key, json)?;
        let key = Node::root(Document::Key, &value);
        check_protocol(&key)?;
        let curve = curve_of(&key.member("curve")?)?;
        let (verifier, is_forgeable) = match curve {
            super::bn254::NAME => super::bn254::from_json::key(&key),
            _ => super::bls12_381::from_json::key(&key),
        }?;
        Ok(Self { curve, is_forgeable, verifier })
    }

    /// `bn254` or `bls12-381`.
    pub fn curve(&self) -> &'static str {
        self.curve
    }

    /// The number of public inputs.
    pub fn input_count(&self) -> usize {
        self.verifier.input_count()
    }

    /// Whether gamma equals delta, as it does until somebody has contributed to the circuit's
    /// set-up. Anybody can then prove anything. `false` does not show that the set-up was sound.
    pub fn is_forgeable(&self) -> bool {
        self.is_forgeable
    }

    /// Verifies `proof.json` for the inputs in `public.json`.
    ///
    /// # Errors
    /// One that names the [`document`](Error::document) at fault, or none if the proof is false.
    pub fn verify(&self, inputs: &str, proof: &str) -> Result<(), Error> {
        self.verify_batch(&[(inputs, proof)]).remove(0)
    }

    /// The result of [`verify`](Self::verify) for each pair of inputs and proof, in less time.
    pub fn verify_batch(&self, documents: &[(&str, &str)]) -> Vec<Result<(), Error>> {
        self.verifier.verify_all(documents)
    }
}

impl fmt::Debug for VerifyingKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "VerifyingKey({}, {} inputs)", self.curve, self.input_count())
    }
}

/// Other provers leave out a proof's protocol and curve.
pub(super) fn check_proof_header(proof: &Node, curve: &str) -> Result<(), Error> {
    check_protocol(proof)?;
    let Ok(name) = proof.member("curve") else { return Ok(()) };
    match curve_of(&name)? {
        found if found == curve => Ok(()),
        found => Err(name.error(format!("the proof is on {found}, but the key is on {curve}"))),
    }
}

fn check_protocol(document: &Node) -> Result<(), Error> {
    match document.member("protocol") {
        Ok(name) if name.name()? != "groth16" => Err(name.error("only groth16 is supported")),
        _ => Ok(()),
    }
}

fn curve_of(name: &Node) -> Result<&'static str, Error> {
    match name.name()?.as_str() {
        "bn128" | "bn254" | "altbn128" => Ok(super::bn254::NAME),
        "bls12381" => Ok(super::bls12_381::NAME),
        _ => Err(name.error("only bn128 and bls12381 are supported")),
    }
}
