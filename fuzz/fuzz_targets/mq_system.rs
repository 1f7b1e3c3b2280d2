//! Quadratic systems and their answers: what is read prints as text that reads the same, and if it is tiny, a solve
//! gives a solution or proves that there is none.

#![no_main]

use std::ops::ControlFlow;

use widelane_analysis::ErrorKind;
use widelane_analysis::mq::{Choices, Method, System};
use widelane_analysis::run::Options;
use widelane_fuzz::{TextEdits, edited_text};

const SEEDS: &[&str] = &[
    "",
    "Galois Field:GF(31)\nNumber of variables (n):2\nNumber of polynomials (m):2\n\
     ***\n1 0 0 0 0 27;\n0 1 0 0 0 25;",
    "Galois Field:GF(2)[x]/x^4+x+1\nNumber of variables:1\nNumber of equations:1\n1 a f",
    "Galois Field:GF(2)\nNumber of variables:2\nNumber of equations:1\n1,1,0,1,0,1",
];

libfuzzer_sys::fuzz_target!(|input: [TextEdits<'_>; 2]| {
    let [edits, answer_edits] = input;
    let text = &edited_text(SEEDS, &edits);
    let Ok(system) = text.parse::<System>() else { return };
    assert_eq!(system.to_string().parse().as_ref(), Ok(&system));
    if let Ok(answer) = system.parse_answer(&edited_text(&["", "[1]", "[1, 0]"], &answer_edits)) {
        assert_eq!(system.parse_answer(&system.format_answer(&answer)), Ok(answer));
    }
    if system.variables() <= 2 {
        let mut choices = Choices::default();
        choices.method = Some(Method::Dense);
        match system.solve(&choices, &Options::default(), |_| ControlFlow::Continue(())) {
            Ok(outcome) => assert!(system.verify(&outcome.solved().unwrap())),
            Err(error) => assert_eq!(error.kind(), ErrorKind::NoSolution),
        }
    }
});
