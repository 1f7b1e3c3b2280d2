//! ML-KEM key encapsulation (FIPS 203). A parameter set is named by `name_len` characters, such as
//! "ML-KEM-768". Keys are read with the standard's checks, and a secret one in its expanded encoding.

use std::ffi::{c_char, c_int};

use widelane::key_file;
use widelane::mlkem::{self, PublicKey, SecretKey, SharedSecret};

use crate::batch::{report_secrets, split};
use crate::pointers::{Each, In, Out, Owned, span};
use crate::status::*;

/// A secret key, ready to decapsulate.
struct widelane_mlkem_secret_key(SecretKey);

/// A public key that has been checked.
struct widelane_mlkem_public_key(PublicKey);

/// A new key from the system's random source.
#[unsafe(no_mangle)]
extern "C" fn widelane_mlkem_generate(
    key: Out<Owned<widelane_mlkem_secret_key>>,
    name: In<c_char>,
    name_len: usize,
) -> c_int {
    guarded(|| {
        key.create(|| Ok(widelane_mlkem_secret_key(SecretKey::generate(name.parse(name_len)?)?)))
    })
}

/// The key that the standard derives from 64 secret random bytes.
#[unsafe(no_mangle)]
extern "C" fn widelane_mlkem_from_seed(
    key: Out<Owned<widelane_mlkem_secret_key>>,
    name: In<c_char>,
    name_len: usize,
    seed: In<[u8; 64]>,
) -> c_int {
    let make = || Ok(SecretKey::from_seed(name.parse(name_len)?, seed.get()?));
    guarded(|| key.create(|| make().map(widelane_mlkem_secret_key)))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_mlkem_secret_key_from_bytes(
    key: Out<Owned<widelane_mlkem_secret_key>>,
    name: In<c_char>,
    name_len: usize,
    data: In<u8>,
    data_len: usize,
) -> c_int {
    let make = || Ok(SecretKey::from_bytes(name.parse(name_len)?, data.slice(data_len)?)?);
    guarded(|| key.create(|| make().map(widelane_mlkem_secret_key)))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_mlkem_secret_key_to_bytes(
    key: In<widelane_mlkem_secret_key>,
    out: Out<u8>,
    out_capacity: usize,
    out_len: Out<usize>,
) -> c_int {
    out.copy(out_capacity, out_len, || Ok(key.get()?.0.as_bytes()))
}

/// Reads the contents of a PKCS#8 file, with a seed, an expanded key or both.
#[unsafe(no_mangle)]
extern "C" fn widelane_mlkem_secret_key_parse(
    key: Out<Owned<widelane_mlkem_secret_key>>,
    file: In<u8>,
    file_len: usize,
) -> c_int {
    guarded(|| {
        key.create(|| match key_file::SecretKey::parse(file.slice(file_len)?)? {
            key_file::SecretKey::MlKem(found) => Ok(widelane_mlkem_secret_key(found)),
            _ => Err(Failure(WIDELANE_UNSUPPORTED)),
        })
    })
}

/// Writes PKCS#8 in PEM, with the seed if the key has one, and no terminating zero.
#[unsafe(no_mangle)]
extern "C" fn widelane_mlkem_secret_key_to_pem(
    key: In<widelane_mlkem_secret_key>,
    out: Out<u8>,
    out_capacity: usize,
    out_len: Out<usize>,
) -> c_int {
    out.copy(
        out_capacity,
        out_len,
        || Ok(key_file::SecretKey::MlKem(key.get()?.0.clone()).to_pem()),
    )
}

#[unsafe(no_mangle)]
extern "C" fn widelane_mlkem_secret_key_free(key: Owned<widelane_mlkem_secret_key>) {
    drop(key);
}

#[unsafe(no_mangle)]
extern "C" fn widelane_mlkem_public_key_of(
    key: Out<Owned<widelane_mlkem_public_key>>,
    secret_key: In<widelane_mlkem_secret_key>,
) -> c_int {
    guarded(|| {
        key.create(|| Ok(widelane_mlkem_public_key(secret_key.get()?.0.public_key().clone())))
    })
}

#[unsafe(no_mangle)]
extern "C" fn widelane_mlkem_public_key_from_bytes(
    key: Out<Owned<widelane_mlkem_public_key>>,
    name: In<c_char>,
    name_len: usize,
    data: In<u8>,
    data_len: usize,
) -> c_int {
    let make = || Ok(PublicKey::from_bytes(name.parse(name_len)?, data.slice(data_len)?)?);
    guarded(|| key.create(|| make().map(widelane_mlkem_public_key)))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_mlkem_public_key_to_bytes(
    key: In<widelane_mlkem_public_key>,
    out: Out<u8>,
    out_capacity: usize,
    out_len: Out<usize>,
) -> c_int {
    out.copy(out_capacity, out_len, || Ok(key.get()?.0.as_bytes()))
}

/// Reads the contents of an SPKI file.
#[unsafe(no_mangle)]
extern "C" fn widelane_mlkem_public_key_parse(
    key: Out<Owned<widelane_mlkem_public_key>>,
    file: In<u8>,
    file_len: usize,
) -> c_int {
    guarded(|| {
        key.create(|| match key_file::PublicKey::parse(file.slice(file_len)?)? {
            key_file::PublicKey::MlKem(found) => Ok(widelane_mlkem_public_key(found)),
            _ => Err(Failure(WIDELANE_UNSUPPORTED)),
        })
    })
}

/// Writes SPKI in PEM, with no terminating zero.
#[unsafe(no_mangle)]
extern "C" fn widelane_mlkem_public_key_to_pem(
    key: In<widelane_mlkem_public_key>,
    out: Out<u8>,
    out_capacity: usize,
    out_len: Out<usize>,
) -> c_int {
    out.copy(
        out_capacity,
        out_len,
        || Ok(key_file::PublicKey::MlKem(key.get()?.0.clone()).to_pem()),
    )
}

#[unsafe(no_mangle)]
extern "C" fn widelane_mlkem_public_key_free(key: Owned<widelane_mlkem_public_key>) {
    drop(key);
}

/// A new secret, and in `out` the ciphertext that carries it, of at most 1568 bytes.
#[unsafe(no_mangle)]
extern "C" fn widelane_mlkem_encapsulate(
    key: In<widelane_mlkem_public_key>,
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
extern "C" fn widelane_mlkem_decapsulate(
    key: In<widelane_mlkem_secret_key>,
    shared: Out<[u8; 32]>,
    ciphertext: In<u8>,
    ciphertext_len: usize,
) -> c_int {
    guarded(|| shared.put(*key.get()?.0.decapsulate(ciphertext.slice(ciphertext_len)?)?.as_bytes()))
}

/// Takes `count` ciphertexts, end to end, and writes 32 bytes for each, and its status.
#[unsafe(no_mangle)]
extern "C" fn widelane_mlkem_decapsulate_batch(
    key: In<widelane_mlkem_secret_key>,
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

/// Makes a secret of 32 bytes for each of `count` keys, and writes their ciphertexts end to end.
#[unsafe(no_mangle)]
extern "C" fn widelane_mlkem_encapsulate_batch(
    mut shared: Out<Each<32>>,
    mut out: Out<u8>,
    out_capacity: usize,
    out_len: Out<usize>,
    keys: In<In<widelane_mlkem_public_key>>,
    count: usize,
) -> c_int {
    _ = out_len.put(0);
    guarded(|| {
        let (pointers, handles) = (span(keys.slice(count)?), keys.handles(count)?);
        let keys = Vec::from_iter(handles.iter().map(|key| &key.0));
        let len = keys.iter().map(|key| key.parameter_set().ciphertext_len()).sum();
        let shared = shared.apart_from(count, std::slice::from_ref(&pointers))?;
        out.fill((len, out_capacity, &out_len), &[span(shared), pointers], |mut out| {
            for ((secret, ciphertext), shared) in
                mlkem::encapsulate_batch(&keys)?.iter().zip(shared)
            {
                *shared = *secret.as_bytes();
                let (this, rest) = out.split_at_mut(ciphertext.len());
                this.copy_from_slice(ciphertext);
                out = rest;
            }
            Ok(())
        })
    })
}
