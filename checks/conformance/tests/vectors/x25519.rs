use widelane::x25519::SecretKey;
use widelane_conformance::x25519::{BASE_POINT, check_iterated, x25519};
use widelane_conformance::{json, paragraphs};

#[test]
fn rfc7748_single() {
    for case in paragraphs("x25519/rfc7748.txt", 3) {
        let output = x25519(&case.array("input_scalar"), &case.array("input_u"));
        assert_eq!(output, case.array("output_u"), "{case}");
    }
}

#[test]
fn rfc7748_diffie_hellman() {
    let mut public_keys = 0;
    for case in json("x25519/rfc7748_kat_test.json", 6) {
        let (scalar, output) = (case.array("scalar"), case.array("output"));
        assert_eq!(x25519(&scalar, &case.array("input")), output, "{case}");
        if case.array("input") == BASE_POINT {
            assert_eq!(SecretKey::from_bytes(&scalar).public_key().to_bytes(), output, "{case}");
            public_keys += 1;
        }
    }
    assert_eq!(public_keys, 2);
}

#[test]
fn rfc7748_iterated() {
    // The third case, of a million iterations, is in the `slow` target.
    json("x25519/rfc7748_times_test.json", 3)[..2].iter().for_each(check_iterated);
}
