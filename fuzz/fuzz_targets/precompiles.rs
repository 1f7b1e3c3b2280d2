//! Ethereum's precompiles: valid input is taken, and every point that comes out is a valid one.

#![no_main]

use widelane::{Error, bls12_381 as bls, bn254};
use widelane_fuzz::{Edit, Patch, edited, patched};

libfuzzer_sys::fuzz_target!(|input: (u8, Vec<Patch<'_>>, Option<Edit<'_>>)| {
    let (which, patches, edit) = input;
    let change = |parts: &[&[u8]]| edited(&patched(parts.concat(), &patches), edit.as_slice());
    let (p, q) = (bls::G1::GENERATOR.to_ethereum(), bls::G2::GENERATOR.to_ethereum());
    let (r, s) = (bn254::G1::GENERATOR.to_ethereum(), bn254::G2::GENERATOR.to_ethereum());
    let k = [0xff; 32];
    let in_g1 = |out| _ = bls::G1::from_ethereum(&out).unwrap();
    let in_g2 = |out| _ = bls::G2::from_ethereum(&out).unwrap();
    let in_bn = |out| _ = bn254::G1::from_ethereum(&out).unwrap();
    let is_bit = |out: [u8; 32]| assert!(out[..31] == [0; 31] && out[31] < 2);
    let result: Result<(), Error> = match which % 10 {
        // EIP-2537 adds points outside the subgroup too.
        0 => bls::eth_g1_add(&change(&[&p, &p]))
            .map(|out| _ = bls::G1::from_ethereum_unchecked(&out).unwrap()),
        1 => bls::eth_g2_add(&change(&[&q, &q]))
            .map(|out| _ = bls::G2::from_ethereum_unchecked(&out).unwrap()),
        2 => bls::eth_g1_msm(&change(&[&p, &k, &p, &k])).map(in_g1),
        3 => bls::eth_g2_msm(&change(&[&q, &k, &q, &k])).map(in_g2),
        4 => bls::eth_map_to_g1(&change(&[&[0; 64]])).map(in_g1),
        5 => bls::eth_map_to_g2(&change(&[&[0; 128]])).map(in_g2),
        6 => bls::eth_pairing(&change(&[&p, &q])).map(is_bit),
        7 => bn254::eth_add(&change(&[&r, &r])).map(in_bn),
        8 => bn254::eth_mul(&change(&[&r, &k])).map(in_bn),
        _ => bn254::eth_pairing(&change(&[&r, &s])).map(is_bit),
    };
    assert!(result.is_ok() || !patches.is_empty() || edit.is_some());
});
