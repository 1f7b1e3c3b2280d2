//! BIKE key encapsulation, round 4 (version 5.1). A secret key is for one ciphertext. A parameter set is
//! named by `name_len` characters: "BIKE-L1", "BIKE-L3" or "BIKE-L5".

use std::ffi::{c_char, c_int};

use widelane::bike::{PublicKey, SecretKey, SharedSecret};

use crate::pointers::{In, Out, Owned};
use crate::status::*;

/// A secret key. Once it has decapsulated, it gives WIDELANE_KEY_USED, and must still be freed.
struct widelane_bike_secret_key(Option<SecretKey>);

/// A public key that has been checked.
struct widelane_bike_public_key(PublicKey);

impl widelane_bike_secret_key {
    fn unused(&self) -> Result<&SecretKey> {
        self.0.as_ref().ok_or(Failure(WIDELANE_KEY_USED))
    }
}

/// A new key from the system's random source.
#[unsafe(no_mangle)]
extern "C" fn widelane_bike_generate(
    key: Out<Owned<widelane_bike_secret_key>>,
    name: In<c_char>,
    name_len: usize,
) -> c_int {
    let make = || Ok(Some(SecretKey::generate(name.parse(name_len)?)?));
    guarded(|| key.create(|| make().map(widelane_bike_secret_key)))
}

/// The key that the specification derives from 64 secret random bytes.
#[unsafe(no_mangle)]
extern "C" fn widelane_bike_from_seed(
    key: Out<Owned<widelane_bike_secret_key>>,
    name: In<c_char>,
    name_len: usize,
    seed: In<[u8; 64]>,
) -> c_int {
    let make = || Ok(Some(SecretKey::from_seed(name.parse(name_len)?, seed.get()?)));
    guarded(|| key.create(|| make().map(widelane_bike_secret_key)))
}

/// Reads and checks liboqs's encoding, or the short one that has only h0, h1 and sigma.
#[unsafe(no_mangle)]
extern "C" fn widelane_bike_secret_key_from_bytes(
    key: Out<Owned<widelane_bike_secret_key>>,
    name: In<c_char>,
    name_len: usize,
    data: In<u8>,
    data_len: usize,
) -> c_int {
    let make = || Ok(Some(SecretKey::from_bytes(name.parse(name_len)?, data.slice(data_len)?)?));
    guarded(|| key.create(|| make().map(widelane_bike_secret_key)))
}

/// Writes liboqs's encoding, of at most 16494 bytes.
#[unsafe(no_mangle)]
extern "C" fn widelane_bike_secret_key_to_bytes(
    key: In<widelane_bike_secret_key>,
    out: Out<u8>,
    out_capacity: usize,
    out_len: Out<usize>,
) -> c_int {
    out.copy(out_capacity, out_len, || Ok(key.get()?.unused()?.as_bytes()))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_bike_secret_key_free(key: Owned<widelane_bike_secret_key>) {
    drop(key);
}

#[unsafe(no_mangle)]
extern "C" fn widelane_bike_public_key_of(
    key: Out<Owned<widelane_bike_public_key>>,
    secret_key: In<widelane_bike_secret_key>,
) -> c_int {
    let make = || Ok(secret_key.get()?.unused()?.public_key().clone());
    guarded(|| key.create(|| make().map(widelane_bike_public_key)))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_bike_public_key_from_bytes(
    key: Out<Owned<widelane_bike_public_key>>,
    name: In<c_char>,
    name_len: usize,
    data: In<u8>,
    data_len: usize,
) -> c_int {
    let make = || Ok(PublicKey::from_bytes(name.parse(name_len)?, data.slice(data_len)?)?);
    guarded(|| key.create(|| make().map(widelane_bike_public_key)))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_bike_public_key_to_bytes(
    key: In<widelane_bike_public_key>,
    out: Out<u8>,
    out_capacity: usize,
    out_len: Out<usize>,
) -> c_int {
    out.copy(out_capacity, out_len, || Ok(key.get()?.0.as_bytes()))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_bike_public_key_free(key: Owned<widelane_bike_public_key>) {
    drop(key);
}

/// A new secret, and in `out` the ciphertext that carries it, of at most 5154 bytes.
#[unsafe(no_mangle)]
extern "C" fn widelane_bike_encapsulate(
    key: In<widelane_bike_public_key>,
    shared: Out<[u8; 32]>,
    out: Out<u8>,
    out_capacity: usize,
    out_len: Out<usize>,
) -> c_int {
    let make = || Ok(key.get()?.0.encapsulate()?);
    out.encapsulated((out_capacity, out_len, shared), SharedSecret::as_bytes, make)
}

/// Uses the key up and wipes it, unless the call fails. An altered ciphertext gives no error, but an
/// unrelated secret.
#[unsafe(no_mangle)]
extern "C" fn widelane_bike_decapsulate(
    mut key: Out<widelane_bike_secret_key>,
    shared: Out<[u8; 32]>,
    ciphertext: In<u8>,
    ciphertext_len: usize,
) -> c_int {
    guarded(|| {
        let (key, ciphertext) = (key.get_mut()?, ciphertext.slice(ciphertext_len)?);
        key.unused()?.check_ciphertext(ciphertext)?;
        shared.span(1)?;
        let key = key.0.take().ok_or(Failure(WIDELANE_KEY_USED))?;
        shared.put(*key.decapsulate(ciphertext)?.as_bytes())
    })
}
