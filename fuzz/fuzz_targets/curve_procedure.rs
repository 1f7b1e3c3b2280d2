//! Procedures for curves: one that is read prints as text that reads the same, and one that counts no
//! points runs to an end.

#![no_main]

use std::ops::ControlFlow;

use widelane_analysis::curve::Procedure;
use widelane_analysis::run::Options;
use widelane_fuzz::{TextEdits, edited_text};

const SEEDS: &[&str] = &[
    "",
    "x9.62 p=2^127-1 a=-3 seed=000102030405060708090a0b0c0d0e0f10111213",
    "hashed p=2^127-1 hash=sha3-256 seed=abcd digits=30",
    "increment p=2^64-59 b=0xBADA55",
    "brainpool-2005 bits=160",
    "pseudorandom p=2^64-59 constant=cos1 start=bit rounding=nearest \
     hash=sha3-512 input=20 counter=before-4 endian=big first=a second=complement twist=prime",
];

libfuzzer_sys::fuzz_target!(|input: TextEdits<'_>| {
    let text = &edited_text(SEEDS, &input);
    let Ok(procedure) = text.parse::<Procedure>() else { return };
    assert_eq!(procedure.to_string().parse().as_ref(), Ok(&procedure));
    if procedure.expected_curves().is_none() {
        _ = procedure.derive(&Options::default(), |_| ControlFlow::Continue(()));
    }
});
