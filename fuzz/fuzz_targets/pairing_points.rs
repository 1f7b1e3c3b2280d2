//! Points, scalars and values of the pairing curves: what is accepted is written back the same.

#![no_main]

use std::sync::LazyLock;

use widelane::{bls12_381 as bls, bn254};
use widelane_fuzz::{Patch, patched};
use widelane_research::bn256;

macro_rules! round_trip {
    ($type:ty, $value:expr, $from:ident, $to:ident) => {
        |patches| {
            static ORIGINAL: LazyLock<$type> = LazyLock::new(|| $value);
            let bytes = patched(ORIGINAL.$to(), patches);
            match <$type>::$from(&bytes) {
                Ok(value) => assert_eq!(value.$to(), bytes),
                Err(_) => assert_ne!(bytes, ORIGINAL.$to()),
            }
        }
    };
}

const CHECKS: &[fn(&[Patch<'_>])] = &[
    round_trip!(bls::G1, bls::G1::GENERATOR, from_compressed, to_compressed),
    round_trip!(bls::G1, bls::G1::IDENTITY, from_compressed, to_compressed),
    round_trip!(bls::G1, bls::G1::GENERATOR, from_compressed_unchecked, to_compressed),
    round_trip!(bls::G1, bls::G1::GENERATOR, from_uncompressed, to_uncompressed),
    round_trip!(bls::G1, bls::G1::IDENTITY, from_uncompressed_unchecked, to_uncompressed),
    round_trip!(bls::G1, bls::G1::GENERATOR, from_ethereum, to_ethereum),
    round_trip!(bls::G2, bls::G2::GENERATOR, from_compressed, to_compressed),
    round_trip!(bls::G2, bls::G2::IDENTITY, from_compressed, to_compressed),
    round_trip!(bls::G2, bls::G2::GENERATOR, from_compressed_unchecked, to_compressed),
    round_trip!(bls::G2, bls::G2::GENERATOR, from_uncompressed, to_uncompressed),
    round_trip!(bls::G2, bls::G2::IDENTITY, from_uncompressed_unchecked, to_uncompressed),
    round_trip!(bls::G2, bls::G2::GENERATOR, from_ethereum, to_ethereum),
    round_trip!(
        bls::Gt,
        bls::pairing(&bls::G1::GENERATOR, &bls::G2::GENERATOR),
        from_bytes,
        to_bytes
    ),
    round_trip!(bls::Scalar, -bls::Scalar::from(1), from_be_bytes, to_be_bytes),
    round_trip!(bn254::G1, bn254::G1::GENERATOR, from_ethereum, to_ethereum),
    round_trip!(bn254::G2, bn254::G2::GENERATOR, from_ethereum, to_ethereum),
    round_trip!(bn254::G2, bn254::G2::IDENTITY, from_ethereum_unchecked, to_ethereum),
    round_trip!(
        bn254::Gt,
        bn254::pairing(&bn254::G1::IDENTITY, &bn254::G2::GENERATOR),
        from_bytes,
        to_bytes
    ),
    round_trip!(bn254::Scalar, -bn254::Scalar::from(1), from_be_bytes, to_be_bytes),
    round_trip!(bn256::G1, bn256::G1::GENERATOR, from_bytes, to_bytes),
    round_trip!(bn256::G2, bn256::G2::GENERATOR, from_bytes, to_bytes),
];

libfuzzer_sys::fuzz_target!(|input: (u8, Vec<Patch<'_>>)| {
    CHECKS[usize::from(input.0) % CHECKS.len()](&input.1);
});
