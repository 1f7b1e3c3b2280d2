//! The verifier, on either curve.

use alloc::{vec, vec::Vec};
use core::iter::once;

use sha2::{Digest, Sha256};

use super::curve::{G1, G2, Gt, PreparedG2, Scalar, multi_pairing_prepared, pairing};
use crate::Error;
use crate::pairings::combine::{coefficients, settle};

/// A proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proof {
    a: G1,
    b: G2,
    c: G1,
}

impl Proof {
    /// The proof with these points.
    pub fn new(a: G1, b: G2, c: G1) -> Self {
        Self { a, b, c }
    }
}

/// The key of one circuit, prepared for many verifications.
#[derive(Clone, Debug)]
pub struct VerifyingKey {
    alpha: G1,
    alpha_beta: Gt,
    /// Beta, gamma and delta, negated.
    lines: [PreparedG2; 3],
    bases: Vec<G1>,
    digest: [u8; 32],
}

impl VerifyingKey {
    /// `bases`, which snarkjs calls `IC`, holds a point for the constant 1 and then one for each
    /// public input.
    ///
    /// # Errors
    /// [`Error::DegenerateKey`] if there is no base, or one of the other points is the identity.
    pub fn new(alpha: G1, beta: G2, gamma: G2, delta: G2, bases: Vec<G1>) -> Result<Self, Error> {
        let fixed = [beta, gamma, delta];
        if bases.is_empty() || alpha.is_identity() || fixed.iter().any(G2::is_identity) {
            return Err(Error::DegenerateKey);
        }
        let mut hasher = Sha256::new_with_prefix(b"Widelane Groth16 batch");
        fixed.iter().for_each(|point| hasher.update(point.to_ethereum()));
        once(&alpha).chain(&bases).for_each(|point| hasher.update(point.to_ethereum()));
        let (alpha_beta, digest) = (pairing(&alpha, &beta), hasher.finalize().into());
        Ok(Self { alpha, alpha_beta, lines: fixed.map(|q| PreparedG2::new(&-q)), bases, digest })
    }

    /// The number of public inputs.
    pub fn input_count(&self) -> usize {
        self.bases.len() - 1
    }

    /// Verifies a proof.
    ///
    /// # Errors
    /// [`Error::InvalidProof`]; [`Error::WrongInputCount`].
    pub fn verify(&self, inputs: &[Scalar], proof: &Proof) -> Result<(), Error> {
        if inputs.len() != self.input_count() {
            let (expected, actual) = (self.input_count(), inputs.len());
            return Err(Error::WrongInputCount { expected, actual });
        }
        let terms = inputs.iter().copied().zip(self.bases[1..].iter().copied());
        let statement = self.bases[0] + G1::multiscalar_mul_vartime(terms);
        let [_, gamma, delta] = &self.lines;
        let sum =
            multi_pairing_prepared(&[(proof.a, proof.b)], &[(statement, gamma), (proof.c, delta)]);
        if sum == self.alpha_beta { Ok(()) } else { Err(Error::InvalidProof) }
    }

    /// Whether each proof is valid for its inputs, as [`verify`](Self::verify) would say.
    ///
    /// The equations are combined, with coefficients hashed from the whole batch, so a wrong answer
    /// has a chance of about 2^-128. If the combination fails, groups of eight are tried, and then
    /// their members.
    ///
    /// # Errors
    /// [`Error::UnequalCounts`] unless there are as many lists of inputs as proofs.
    pub fn verify_batch(
        &self,
        inputs: &[impl AsRef<[Scalar]>],
        proofs: &[Proof],
    ) -> Result<Vec<bool>, Error> {
        if proofs.len() != inputs.len() {
            return Err(Error::UnequalCounts);
        }
        Ok(self.batch(&Vec::from_iter(proofs.iter().zip(inputs.iter().map(AsRef::as_ref)))))
    }

    pub(super) fn batch(&self, claims: &[(&Proof, &[Scalar])]) -> Vec<bool> {
        let fits = |(_, inputs): &(_, &[Scalar])| inputs.len() == self.input_count();
        let mut verdicts =
            self.settle(&Vec::from_iter(claims.iter().copied().filter(fits))).into_iter();
        claims.iter().map(|claim| fits(claim) && verdicts.next() == Some(true)).collect()
    }

    fn settle(&self, claims: &[(&Proof, &[Scalar])]) -> Vec<bool> {
        if let [(proof, inputs)] = claims {
            return vec![self.verify(inputs, proof).is_ok()];
        }
        let mut transcript = Sha256::new_with_prefix(self.digest);
        for (proof, inputs) in claims {
            [proof.a, proof.c].iter().for_each(|point| transcript.update(point.to_ethereum()));
            transcript.update(proof.b.to_ethereum());
            inputs.iter().for_each(|input| transcript.update(input.to_be_bytes()));
        }
        let coefficients =
            Vec::from_iter(coefficients(transcript, claims.len()).map(Scalar::coefficient));
        let (a, b): (Vec<_>, Vec<_>) = claims.iter().map(|(proof, _)| (proof.a, proof.b)).unzip();
        let pairs = Vec::from_iter(G1::mul_each_vartime(&a, &coefficients).into_iter().zip(b));

        settle(claims.len(), &|range| {
            let weighted = range.clone().map(|i| (coefficients[i], claims[i]));
            let mut sums = vec![Scalar::ZERO; self.bases.len()];
            for (weight, (_, inputs)) in weighted.clone() {
                sums[0] += weight;
                sums[1..].iter_mut().zip(inputs).for_each(|(sum, input)| *sum += weight * input);
            }
            let alpha = self.alpha * sums[0];
            let statement =
                G1::multiscalar_mul_vartime(sums.into_iter().zip(self.bases.iter().copied()));
            let c =
                G1::multiscalar_mul_vartime(weighted.map(|(weight, (proof, _))| (weight, proof.c)));
            let [beta, gamma, delta] = &self.lines;
            let prepared = [(alpha, beta), (statement, gamma), (c, delta)];
            multi_pairing_prepared(&pairs[range], &prepared).is_identity()
        })
    }
}
