//! The pairing of Schwabe, *High-Speed Cryptography and Cryptanalysis*, 5, against its cycles on the
//! Core 2, and against the same pairing on integers.

use std::hint::black_box;

use widelane_research::bn256::{G1, G2, pairing, pairing_on_integers};

use crate::Row;
use crate::Shown::{Always, WithAll};
use crate::paper::cycles_race;
use crate::race::Race;

pub const ROWS: &[Row] =
    &[("bn256-thesis-pairing", Always, thesis), ("bn256-doubles-vs-integers", WithAll, integers)];

fn points() -> (G1, G2) {
    (G1::GENERATOR.mul(&[7; 32]), G2::GENERATOR.mul(&[9; 32]))
}

fn thesis() -> Race {
    let (p, q) = points();
    assert_eq!(pairing(&p, &q), pairing_on_integers(&p, &q));
    cycles_race(4_142_290, 1, || _ = black_box(pairing(black_box(&p), &q)))
}

fn integers() -> Race {
    let (p, q) = points();
    Race::new(384, move |out| out.copy_from_slice(&pairing(&p, &q).to_bytes()))
        .peer("itself on integers", move |out| {
            out.copy_from_slice(&pairing_on_integers(&p, &q).to_bytes());
        })
}
