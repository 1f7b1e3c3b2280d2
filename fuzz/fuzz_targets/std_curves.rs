//! The JSON of std-curves: a small curve that states its order is audited, or has a wrong order.

#![no_main]

use widelane_analysis::ErrorKind;
use widelane_analysis::curve::{audit, read_std_curves};
use widelane_analysis::factor::Effort;
use widelane_fuzz::{TextEdits, edited_text};

const SEEDS: &[&str] = &[
    "",
    r#"{"form":"Weierstrass","field":{"type":"Prime","p":"23"},"order":"7","cofactor":"4",
        "params":{"a":{"raw":"1"},"b":{"raw":"0x1"}}}"#,
    r#"{"curves":[{"form":"Edwards","field":{"type":"Prime","p":"13"},"order":"2","cofactor":4,
        "params":{"c":{"raw":"1"},"d":{"raw":"2"}}}]}"#,
    r#"{"form":"Weierstrass","order":"7","cofactor":"2","params":{"a":{"raw":"1"},"b":{"raw":"1"}},
        "field":{"type":"Binary","basis":"poly","poly":[{"power":3,"coeff":1},{"power":1,"coeff":1},
        {"power":0,"coeff":1}]}}"#,
];

libfuzzer_sys::fuzz_target!(|input: TextEdits<'_>| {
    let text = &edited_text(SEEDS, &input);
    let curves = read_std_curves(text).into_iter().flatten().filter_map(|entry| entry.curve.ok());
    for curve in curves.filter(|curve| curve.order().is_some() && curve.modulus().bits() <= 32) {
        match audit(&curve, &Effort::digits(0)) {
            Ok(audit) => assert_eq!(Some(&audit.curve.order), curve.order()),
            Err(error) => assert_eq!(error.kind(), ErrorKind::WrongOrder),
        }
    }
});
