//! Integer expressions: a value reads back from its digits, and if it is short, is factored whole.

#![no_main]

use std::ops::ControlFlow;

use widelane_analysis::BigUint;
use widelane_analysis::factor::{Effort, evaluate, factor};
use widelane_analysis::run::Options;
use widelane_fuzz::{TextEdits, edited_text};

const SEEDS: &[&str] =
    &["", "(2^67-1)/193707721+0x1f*[7!2-11#3]%9", "GCD(Phi(12,2),U(1,-1,7))+primU(3,2,12);"];

libfuzzer_sys::fuzz_target!(|input: TextEdits<'_>| {
    let text = &edited_text(SEEDS, &input);
    let Ok(n) = evaluate(text) else { return };
    assert_eq!(evaluate(&n.to_string()).as_ref(), Ok(&n));
    if (1..=100).contains(&n.bits()) {
        let mut options = Options::default();
        options.threads = Some(1);
        let numbers = [n];
        let report =
            factor(&numbers, &Effort::default(), &options, |_| ControlFlow::Continue(())).unwrap();
        let powers =
            report.factorizations[0].primes.iter().map(|(prime, &exponent)| prime.pow(exponent));
        assert_eq!(powers.product::<BigUint>(), numbers[0]);
    }
});
