//! The rows of the pairing curves, and of what is built on them.

use std::hint::black_box;

use widelane::bls::{self, Scheme, SecretKey};

use super::table::{Operation, Size};

const MESSAGE: [u8; 32] = [1; 32];
const VALID: &str = "the inputs are valid";

macro_rules! curve {
    ($curve:ident) => {
        pub(super) mod $curve {
            use widelane::groth16::$curve::{Proof, VerifyingKey};
            use widelane::$curve::{G1, G2, Scalar};

            use super::*;

            fn scalar(index: usize) -> Scalar {
                Scalar::hash(&index.to_le_bytes(), b"speed")
            }

            fn pair(index: usize) -> (G1, G2) {
                (G1::GENERATOR * scalar(index), G2::GENERATOR * scalar(index))
            }

            pub(in super::super) fn pairing(size: Size) -> Operation {
                let pairs = Vec::from_iter((0..size.items).map(pair));
                Box::new(move || match black_box(&pairs[..]) {
                    [(p, q)] => _ = black_box(widelane::$curve::pairing(p, q)),
                    pairs => _ = black_box(widelane::$curve::pairing_batch(pairs)),
                })
            }

            pub(in super::super) fn g1_mul(_: Size) -> Operation {
                let (point, scalar) = (pair(0).0, scalar(1));
                Box::new(move || _ = black_box(black_box(point) * scalar))
            }

            pub(in super::super) fn g2_mul(_: Size) -> Operation {
                let (point, scalar) = (pair(0).1, scalar(1));
                Box::new(move || _ = black_box(black_box(point) * scalar))
            }

            /// With one input, under a key whose secrets are all 1.
            pub(in super::super) fn groth16(_: Size) -> Operation {
                let ((a, b), input, p, q) = (pair(0), scalar(1), G1::GENERATOR, G2::GENERATOR);
                let key = VerifyingKey::new(p, q, q, q, vec![p, p]).expect(VALID);
                let proof = Proof::new(a, b, a * scalar(0) - p * input - p - p);
                Box::new(move || key.verify(&[input], black_box(&proof)).expect(VALID))
            }
        }
    };
}
curve!(bn254);
curve!(bls12_381);

fn signer(index: usize) -> SecretKey {
    SecretKey::derive(&[index as u8; 32], &[]).expect(VALID)
}

pub(super) fn bls_sign(_: Size) -> Operation {
    let key = signer(0);
    Box::new(move || _ = black_box(key.sign(black_box(&MESSAGE))))
}

pub(super) fn bls_verify(_: Size) -> Operation {
    let (key, signature) = (signer(0).public_key(), signer(0).sign(&MESSAGE));
    Box::new(move || key.verify(black_box(&signature), &MESSAGE).expect(VALID))
}

pub(super) fn bls_verify_batch(size: Size) -> Operation {
    let messages = Vec::from_iter((0..size.items).map(|i| [i as u8; 32]));
    let signers = (0..).map(signer).zip(&messages);
    let (keys, signatures): (Vec<_>, Vec<_>) =
        signers.map(|(key, message)| (key.public_key(), key.sign(message))).unzip();
    Box::new(move || {
        let verdicts =
            bls::verify_batch(Scheme::default(), &keys, black_box(&signatures), &messages);
        black_box(verdicts.expect(VALID));
    })
}
