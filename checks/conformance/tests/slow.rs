//! The cases in `../shared/vectors` that need a release build and run on one back end only.

use widelane_conformance::{json, x25519};

#[test]
fn x25519_iterated_a_million_times() {
    x25519::check_iterated(&json("x25519/rfc7748_times_test.json", 3)[2]);
}
