//! Tests on either curve, with a key whose secrets are known.

use super::curve::{G1, G2, Scalar};
use super::*;
use crate::Error;

fn g1(n: u64) -> G1 {
    G1::GENERATOR * Scalar::from(n)
}

fn g2(n: u64) -> G2 {
    G2::GENERATOR * Scalar::from(n)
}

/// A proof holds if a b = 2 * 3 + (1 + 2 x + 3 y) * 5 + c.
fn key() -> VerifyingKey {
    VerifyingKey::new(g1(2), g2(3), g2(5), g2(1), vec![g1(1), g1(2), g1(3)]).unwrap()
}

/// A proof that is off by `error`, and its inputs.
fn claim(x: u64, y: u64, error: i64) -> (Proof, Vec<Scalar>) {
    let c = (20 * (30 + x) - 11 - 10 * x - 15 * y).wrapping_add_signed(error);
    (Proof::new(g1(20), g2(30 + x), g1(c)), vec![x.into(), y.into()])
}

#[test]
fn a_proof_is_bound_to_its_inputs_and_their_count() {
    let (key, (proof, inputs)) = (key(), claim(4, 0, 0));
    assert_eq!(key.verify(&inputs, &proof), Ok(()));
    assert_eq!(key.verify(&[inputs[1], inputs[0]], &proof), Err(Error::InvalidProof));
    // A missing input does not count as zero.
    let count = |actual| Err(Error::WrongInputCount { expected: 2, actual });
    assert_eq!(key.verify(&inputs[..1], &proof), count(1));
    assert_eq!(key.verify(&[inputs[0], inputs[1], Scalar::ZERO], &proof), count(3));
    let nothing = Proof::new(G1::IDENTITY, G2::IDENTITY, G1::IDENTITY);
    assert_eq!(key.verify(&inputs, &nothing), Err(Error::InvalidProof));
}

#[test]
fn degenerate_keys_are_refused() {
    let (p, q) = (G1::GENERATOR, G2::GENERATOR);
    for key in [
        VerifyingKey::new(p, q, q, q, vec![]),
        VerifyingKey::new(G1::IDENTITY, q, q, q, vec![p]),
        VerifyingKey::new(p, q, G2::IDENTITY, q, vec![p]),
    ] {
        assert_eq!(key.err(), Some(Error::DegenerateKey));
    }
}

#[test]
fn a_batch_finds_errors_that_cancel_in_a_sum() {
    let key = key();
    let verify = |claims: &[(Proof, Vec<Scalar>)]| {
        let (proofs, inputs): (Vec<_>, Vec<_>) = claims.iter().cloned().unzip();
        key.verify_batch(&inputs, &proofs).unwrap()
    };
    let short = (claim(1, 0, 0).0, vec![Scalar::ONE]);
    assert_eq!(verify(&[]), [false; 0]);
    assert_eq!(verify(&[claim(1, 2, 0), short, claim(3, 4, 0)]), [true, false, true]);
    assert_eq!(verify(&[claim(1, 2, 1), claim(3, 4, 0), claim(5, 6, -1)]), [false, true, false]);
    assert_eq!(key.verify_batch(&[[Scalar::ONE]], &[]), Err(Error::UnequalCounts));
}
