//! Keys and signatures of Ed25519, BLS and CFS, and ristretto255: what is accepted is written back
//! the same, and only the untouched key and signature verify.

#![no_main]

use std::sync::LazyLock;

use widelane::{bls, ed25519, ristretto255};
use widelane_fuzz::{Patch, patched};
use widelane_research::cfs;

const MESSAGE: &[u8] = b"dawn";

type Patches<'a> = [Vec<Patch<'a>>; 2];

fn check_ed25519([on_key, on_signature]: &Patches<'_>) {
    let signer = ed25519::SigningKey::from_seed(&[7; 32]);
    let original = (signer.verifying_key().to_bytes(), signer.sign(MESSAGE).to_bytes());
    let bytes = (patched(original.0, on_key), patched(original.1, on_signature));
    let key = ed25519::VerifyingKey::from_bytes(&bytes.0);
    let (signature, is_intact) = (ed25519::Signature::from_bytes(&bytes.1), bytes == original);
    assert_eq!(key.verify(&signature, MESSAGE).is_ok(), is_intact);
    assert_eq!(key.prepare().and_then(|key| key.verify(&signature, MESSAGE)).is_ok(), is_intact);
    assert!(key.to_x25519().is_ok() || bytes.0 != original.0);
    let keys = [key, signer.verifying_key()];
    let signatures = [signature, ed25519::Signature::from_bytes(&original.1)];
    assert_eq!(
        ed25519::verify_batch(&keys, &signatures, &[MESSAGE; 2]).unwrap(),
        [is_intact, true]
    );
}

fn check_ristretto255([on_point, on_scalar]: &Patches<'_>) {
    use ristretto255::{Point, Scalar};
    let bytes = patched(Point::GENERATOR.to_bytes(), on_point);
    assert!(Point::from_bytes(&bytes).ok().is_none_or(|point| point.to_bytes() == bytes));
    let bytes = patched([0; 32], on_scalar);
    assert!(Scalar::from_bytes(&bytes).ok().is_none_or(|scalar| scalar.to_bytes() == bytes));
}

macro_rules! check_bls {
    ($name:ident, $($suite:ident)::+) => {
        fn $name([on_key, on_signature]: &Patches<'_>) {
            use $($suite)::+::{PublicKey, SecretKey, Signature};
            static SIGNED: LazyLock<(PublicKey, Signature)> = LazyLock::new(|| {
                let signer = SecretKey::from_bytes(&[7; 32]).unwrap();
                (signer.public_key(), signer.sign(MESSAGE))
            });
            let secret = patched([7; 32], on_key);
            assert!(SecretKey::from_bytes(&secret).ok().is_none_or(|key| key.to_bytes()[..] == secret));
            let original = (SIGNED.0.to_bytes(), SIGNED.1.to_bytes());
            let bytes = (patched(original.0, on_key), patched(original.1, on_signature));
            let (Ok(key), Ok(signature)) = (PublicKey::from_bytes(&bytes.0), Signature::from_bytes(&bytes.1)) else {
                return assert_ne!(bytes, original);
            };
            assert_eq!((key.to_bytes(), signature.to_bytes()), bytes);
            // Negating both gives the signature of another key.
            let is_valid = key.verify(&signature, MESSAGE).is_ok();
            assert!(is_valid == (bytes.1 == original.1) || bytes.0 != original.0);
        }
    };
}

check_bls!(check_min_key, bls);
check_bls!(check_min_signature, bls::min_sig);

fn check_cfs([on_key, on_signature]: &Patches<'_>) {
    static SIGNED: LazyLock<(cfs::SecretKey, Vec<u8>)> = LazyLock::new(|| {
        let key = cfs::SecretKey::from_seed(cfs::ParameterSet::Toy, &[7; 32]);
        let signature = key.sign_with_seed(MESSAGE, &[1; 32]);
        (key, signature)
    });
    let (key, signature) = (SIGNED.0.public_key(), patched(SIGNED.1.clone(), on_signature));
    assert_eq!(key.verify(&signature, MESSAGE).is_ok(), signature == SIGNED.1);
    let bytes = patched(key.to_bytes(), on_key);
    assert!(cfs::PublicKey::from_bytes(&bytes).ok().is_none_or(|key| key.to_bytes() == bytes));
}

libfuzzer_sys::fuzz_target!(|input: (u8, Patches<'_>)| {
    let checks = [check_ed25519, check_ristretto255, check_min_key, check_min_signature, check_cfs];
    checks[usize::from(input.0) % checks.len()](&input.1);
});
