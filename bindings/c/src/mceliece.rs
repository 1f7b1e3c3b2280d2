//! Classic McEliece, round 4. Its security level is in doubt: use it only to talk to systems that
//! already do. A parameter set is named by `name_len` characters, such as "mceliece348864f".

use std::ffi::{c_char, c_int};

use widelane::mceliece::{PublicKey, SecretKey, SharedSecret};

use crate::batch::{report_secrets, split};
use crate::pointers::{Each, In, Out, Owned, span};
use crate::status::*;

/// A secret key, ready to decode.
struct widelane_mceliece_secret_key(SecretKey);

/// A public key that has been checked.
struct widelane_mceliece_public_key(PublicKey);

/// A new key from the system's random source.
#[unsafe(no_mangle)]
extern "C" fn widelane_mceliece_generate(
    key: Out<Owned<widelane_mceliece_secret_key>>,
    name: In<c_char>,
    name_len: usize,
) -> c_int {
    guarded(|| {
        key.create(|| Ok(widelane_mceliece_secret_key(SecretKey::generate(name.parse(name_len)?)?)))
    })
}

/// The key that the specification derives from 32 secret random bytes.
#[unsafe(no_mangle)]
extern "C" fn widelane_mceliece_from_seed(
    key: Out<Owned<widelane_mceliece_secret_key>>,
    name: In<c_char>,
    name_len: usize,
    seed: In<[u8; 32]>,
) -> c_int {
    let make = || Ok(SecretKey::from_seed(name.parse(name_len)?, seed.get()?));
    guarded(|| key.create(|| make().map(widelane_mceliece_secret_key)))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_mceliece_secret_key_from_bytes(
    key: Out<Owned<widelane_mceliece_secret_key>>,
    name: In<c_char>,
    name_len: usize,
    data: In<u8>,
    data_len: usize,
) -> c_int {
    let make = || Ok(SecretKey::from_bytes(name.parse(name_len)?, data.slice(data_len)?)?);
    guarded(|| key.create(|| make().map(widelane_mceliece_secret_key)))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_mceliece_secret_key_to_bytes(
    key: In<widelane_mceliece_secret_key>,
    out: Out<u8>,
    out_capacity: usize,
    out_len: Out<usize>,
) -> c_int {
    out.copy(out_capacity, out_len, || Ok(key.get()?.0.as_bytes()))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_mceliece_secret_key_free(key: Owned<widelane_mceliece_secret_key>) {
    drop(key);
}

/// The matching public key. For a key that was read, this generates it again, and gives
/// WIDELANE_INVALID_ENCODING if the key is not what its seed gives.
#[unsafe(no_mangle)]
extern "C" fn widelane_mceliece_public_key_of(
    key: Out<Owned<widelane_mceliece_public_key>>,
    secret_key: In<widelane_mceliece_secret_key>,
) -> c_int {
    guarded(|| key.create(|| Ok(widelane_mceliece_public_key(secret_key.get()?.0.public_key()?))))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_mceliece_public_key_from_bytes(
    key: Out<Owned<widelane_mceliece_public_key>>,
    name: In<c_char>,
    name_len: usize,
    data: In<u8>,
    data_len: usize,
) -> c_int {
    let make = || Ok(PublicKey::from_bytes(name.parse(name_len)?, data.slice(data_len)?)?);
    guarded(|| key.create(|| make().map(widelane_mceliece_public_key)))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_mceliece_public_key_to_bytes(
    key: In<widelane_mceliece_public_key>,
    out: Out<u8>,
    out_capacity: usize,
    out_len: Out<usize>,
) -> c_int {
    out.copy(out_capacity, out_len, || Ok(key.get()?.0.as_bytes()))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_mceliece_public_key_free(key: Owned<widelane_mceliece_public_key>) {
    drop(key);
}

/// A new secret, and in `out` the ciphertext that carries it, of at most 240 bytes.
#[unsafe(no_mangle)]
extern "C" fn widelane_mceliece_encapsulate(
    key: In<widelane_mceliece_public_key>,
    shared: Out<[u8; 32]>,
    out: Out<u8>,
    out_capacity: usize,
    out_len: Out<usize>,
) -> c_int {
    let make = || Ok(key.get()?.0.encapsulate()?);
    out.encapsulated((out_capacity, out_len, shared), SharedSecret::as_bytes, make)
}

/// An altered ciphertext gives no error, but an unrelated secret.
#[unsafe(no_mangle)]
extern "C" fn widelane_mceliece_decapsulate(
    key: In<widelane_mceliece_secret_key>,
    shared: Out<[u8; 32]>,
    ciphertext: In<u8>,
    ciphertext_len: usize,
) -> c_int {
    guarded(|| shared.put(*key.get()?.0.decapsulate(ciphertext.slice(ciphertext_len)?)?.as_bytes()))
}

/// Takes `count` ciphertexts, end to end, and writes 32 bytes for each. Stores each one's status,
/// and returns that of the first that failed, whose secret is zeros.
#[unsafe(no_mangle)]
extern "C" fn widelane_mceliece_decapsulate_batch(
    key: In<widelane_mceliece_secret_key>,
    mut shared: Out<Each<32>>,
    mut statuses: Out<c_int>,
    ciphertexts: In<u8>,
    ciphertexts_len: usize,
    count: usize,
) -> c_int {
    guarded(|| {
        let (key, bytes) = (&key.get()?.0, ciphertexts.slice(ciphertexts_len)?);
        let ciphertexts = split(bytes, count, key.parameter_set().ciphertext_len())?;
        let shared = shared.apart_from(count, &[span(bytes)])?;
        let statuses = statuses.apart_from(count, &[span(bytes), span(shared)])?;
        report_secrets(
            key.decapsulate_batch(&ciphertexts),
            SharedSecret::as_bytes,
            shared,
            statuses,
        )
    })
}
