//! Instances of the discrete logarithm: one that is read prints as text that reads the same, and if
//! it is small, it has the solution that validation promises.

#![no_main]

use std::ops::ControlFlow;

use widelane_analysis::ecdlp::{self, Instance};
use widelane_analysis::run::Options;
use widelane_fuzz::{TextEdits, edited_text};

const SEEDS: &[&str] = &[
    "",
    "p=0287\na=017A\nb=0155\nh=01\nn=02A1\nP_x=0184\nP_y=9F\nQ_x=0112\nQ_y=01C4",
    "m=11\nf=x^11 + x^2 + 1\na=038C\nb=0684\nh=02\nn=03FB\nP_x=0499\nP_y=0569\nQ_x=029E\nQ_y=06CA",
    "m=11\nf=x^11 + x^2 + 1\na=01\nb=01\nh=02\nn=03DF\nP_x=0756\nP_y=01B4\nQ_x=0670\nQ_y=042A",
    "radix=10\np=23\na=1\nb=-22\nn=28\nfactors=2,7\nPx=3\nPy=10\nQx=7\nQy=12",
];

libfuzzer_sys::fuzz_target!(|input: TextEdits<'_>| {
    let text = &edited_text(SEEDS, &input);
    let Ok(instance) = text.parse::<Instance>() else { return };
    assert_eq!(instance.to_string().parse().as_ref(), Ok(&instance));
    if instance.order().bits() <= 20 {
        let outcome = ecdlp::solve(&instance, &Options::default(), |_| ControlFlow::Continue(()));
        assert!(instance.verify(&outcome.unwrap().solved().unwrap().k));
    }
});
