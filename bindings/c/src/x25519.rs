//! X25519 (RFC 7748). Pass a shared secret through a key derivation function before using it.

use std::ffi::c_int;

use widelane::x25519::{self, PublicKey, SecretKey, SharedSecret};

use crate::batch::report_secrets;
use crate::pointers::{Each, In, Out, span};
use crate::status::guarded;

/// A new secret key from the system's random source.
#[unsafe(no_mangle)]
extern "C" fn widelane_x25519_generate(secret_key: Out<[u8; 32]>) -> c_int {
    guarded(|| secret_key.put(SecretKey::generate()?.to_bytes()))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_x25519_public_key(
    public_key: Out<[u8; 32]>,
    secret_key: In<[u8; 32]>,
) -> c_int {
    guarded(|| public_key.put(SecretKey::from_bytes(secret_key.get()?).public_key().to_bytes()))
}

/// Refuses a public key of small order, with WIDELANE_WEAK_KEY.
#[unsafe(no_mangle)]
extern "C" fn widelane_x25519_exchange(
    shared: Out<[u8; 32]>,
    secret_key: In<[u8; 32]>,
    public_key: In<[u8; 32]>,
) -> c_int {
    guarded(|| {
        let (ours, theirs) = (secret_key.get()?, PublicKey::from_bytes(public_key.get()?));
        shared.put(*SecretKey::from_bytes(ours).exchange(&theirs)?.as_bytes())
    })
}

/// Each array holds `count` keys of 32 bytes.
#[unsafe(no_mangle)]
extern "C" fn widelane_x25519_public_key_batch(
    mut public_keys: Out<Each<32>>,
    secret_keys: In<Each<32>>,
    count: usize,
) -> c_int {
    guarded(|| {
        let secret_keys = secret_keys.slice(count)?;
        let public_keys = public_keys.apart_from(count, &[span(secret_keys)])?;
        let keys = Vec::from_iter(secret_keys.iter().map(SecretKey::from_bytes));
        for (out, key) in public_keys.iter_mut().zip(x25519::public_key_batch(&keys)) {
            *out = key.to_bytes();
        }
        Ok(())
    })
}

/// Stores each exchange's status, and returns that of the first that failed, whose secret is zeros.
/// The other arrays hold `count` items of 32 bytes.
#[unsafe(no_mangle)]
extern "C" fn widelane_x25519_exchange_batch(
    mut shared: Out<Each<32>>,
    mut statuses: Out<c_int>,
    secret_keys: In<Each<32>>,
    public_keys: In<Each<32>>,
    count: usize,
) -> c_int {
    guarded(|| {
        let (ours, theirs) = (secret_keys.slice(count)?, public_keys.slice(count)?);
        let shared = shared.apart_from(count, &[span(ours), span(theirs)])?;
        let statuses = statuses.apart_from(count, &[span(ours), span(theirs), span(shared)])?;
        let ours = Vec::from_iter(ours.iter().map(SecretKey::from_bytes));
        let theirs = Vec::from_iter(theirs.iter().map(PublicKey::from_bytes));
        let results = x25519::exchange_batch(ours.iter().zip(&theirs));
        report_secrets(results, SharedSecret::as_bytes, shared, statuses)
    })
}
