//! RFC 7748's function on bytes, which several test targets use.

use widelane::x25519::{PublicKey, SecretKey};

use crate::Case;

/// The point with u = 9.
pub const BASE_POINT: [u8; 32] = {
    let mut u = [0; 32];
    u[0] = 9;
    u
};

/// Panics on a point of small order.
pub fn x25519(scalar: &[u8; 32], u: &[u8; 32]) -> [u8; 32] {
    *SecretKey::from_bytes(scalar).exchange(&PublicKey::from_bytes(u)).unwrap().as_bytes()
}

/// The iteration of RFC 7748, section 5.2.
pub fn check_iterated(case: &Case) {
    let (mut k, mut u) = (BASE_POINT, BASE_POINT);
    for _ in 0..case.number("times") {
        (k, u) = (x25519(&k, &u), k);
    }
    assert_eq!(k, case.array("key"), "{case}");
}
