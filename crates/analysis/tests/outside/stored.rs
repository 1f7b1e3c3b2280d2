//! The stored runs that need PARI.

#[allow(dead_code, reason = "the other cases are in the test `stored`")]
#[path = "../stored/cases.rs"]
mod cases;

use crate::common::options;

#[test]
fn stored_runs_on_curves_go_on() {
    for case in cases::CURVE_CASES {
        let folder = tempfile::tempdir().unwrap();
        case.restore(folder.path());
        assert_eq!(
            (case.solve)(&options(2, 99, Some(folder.path()))),
            Ok(Some(true)),
            "{}",
            case.name
        );
    }
}
