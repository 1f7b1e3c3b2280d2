//! ML-DSA signatures (FIPS 204). A parameter set is named by `name_len` characters, such as
//! "ML-DSA-65". A context has up to 255 bytes. What is signed is mu: 64 bytes that are hashed from the
//! verifying key, the context and the message.

use std::ffi::{c_char, c_int};

use widelane::key_file::{PublicKey, SecretKey};
use widelane::mldsa::{self, MessageHasher, SigningKey, VerifyingKey};

use crate::batch::{report_verdicts, texts, widelane_message};
use crate::pointers::{In, Out, Owned, span};
use crate::status::*;

/// The longest signature, that of ML-DSA-87.
#[allow(dead_code, reason = "it is for the header")]
pub(crate) const WIDELANE_MLDSA_MAX_SIGNATURE_LEN: usize = 4627;

/// A flag: sign without randomness. Otherwise signatures are hedged.
pub(crate) const WIDELANE_MLDSA_DETERMINISTIC: u32 = 1;

/// A secret key, ready to sign.
struct widelane_mldsa_signing_key(SigningKey);

/// A public key, ready to verify.
struct widelane_mldsa_verifying_key(VerifyingKey);

/// Computes mu for a message that comes in pieces.
struct widelane_mldsa_hasher(MessageHasher);

fn is_deterministic(flags: u32) -> Result<bool> {
    match flags {
        0 | WIDELANE_MLDSA_DETERMINISTIC => Ok(flags != 0),
        _ => Err(Failure(WIDELANE_UNSUPPORTED)),
    }
}

fn sign(key: &SigningKey, mu: &[u8; 64], flags: u32) -> Result<Vec<u8>> {
    Ok(if is_deterministic(flags)? { key.sign_mu_with(mu, &[0; 32]) } else { key.sign_mu(mu)? })
}

/// A new key from the system's random source.
#[unsafe(no_mangle)]
extern "C" fn widelane_mldsa_generate(
    key: Out<Owned<widelane_mldsa_signing_key>>,
    name: In<c_char>,
    name_len: usize,
) -> c_int {
    let make = || Ok(SigningKey::generate(name.parse(name_len)?)?);
    guarded(|| key.create(|| make().map(widelane_mldsa_signing_key)))
}

/// The key that the standard derives from 32 secret random bytes.
#[unsafe(no_mangle)]
extern "C" fn widelane_mldsa_from_seed(
    key: Out<Owned<widelane_mldsa_signing_key>>,
    name: In<c_char>,
    name_len: usize,
    seed: In<[u8; 32]>,
) -> c_int {
    let make = || Ok(SigningKey::from_seed(name.parse(name_len)?, seed.get()?));
    guarded(|| key.create(|| make().map(widelane_mldsa_signing_key)))
}

/// Reads the standard's expanded encoding, and checks that its parts belong together.
#[unsafe(no_mangle)]
extern "C" fn widelane_mldsa_signing_key_from_bytes(
    key: Out<Owned<widelane_mldsa_signing_key>>,
    name: In<c_char>,
    name_len: usize,
    data: In<u8>,
    data_len: usize,
) -> c_int {
    let make = || Ok(SigningKey::from_bytes(name.parse(name_len)?, data.slice(data_len)?)?);
    guarded(|| key.create(|| make().map(widelane_mldsa_signing_key)))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_mldsa_signing_key_to_bytes(
    key: In<widelane_mldsa_signing_key>,
    out: Out<u8>,
    out_capacity: usize,
    out_len: Out<usize>,
) -> c_int {
    out.copy(out_capacity, out_len, || Ok(key.get()?.0.as_bytes()))
}

/// Reads the contents of a PKCS#8 file, with a seed, an expanded key or both.
#[unsafe(no_mangle)]
extern "C" fn widelane_mldsa_signing_key_parse(
    key: Out<Owned<widelane_mldsa_signing_key>>,
    file: In<u8>,
    file_len: usize,
) -> c_int {
    guarded(|| {
        key.create(|| match SecretKey::parse(file.slice(file_len)?)? {
            SecretKey::MlDsa(found) => Ok(widelane_mldsa_signing_key(found)),
            _ => Err(Failure(WIDELANE_UNSUPPORTED)),
        })
    })
}

/// Writes PKCS#8 in PEM, with the seed if the key has one, and no terminating zero.
#[unsafe(no_mangle)]
extern "C" fn widelane_mldsa_signing_key_to_pem(
    key: In<widelane_mldsa_signing_key>,
    out: Out<u8>,
    out_capacity: usize,
    out_len: Out<usize>,
) -> c_int {
    out.copy(out_capacity, out_len, || Ok(SecretKey::MlDsa(key.get()?.0.clone()).to_pem()))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_mldsa_signing_key_free(key: Owned<widelane_mldsa_signing_key>) {
    drop(key);
}

#[unsafe(no_mangle)]
extern "C" fn widelane_mldsa_verifying_key_of(
    key: Out<Owned<widelane_mldsa_verifying_key>>,
    signing_key: In<widelane_mldsa_signing_key>,
) -> c_int {
    let make = || Ok(signing_key.get()?.0.verifying_key().clone());
    guarded(|| key.create(|| make().map(widelane_mldsa_verifying_key)))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_mldsa_verifying_key_from_bytes(
    key: Out<Owned<widelane_mldsa_verifying_key>>,
    name: In<c_char>,
    name_len: usize,
    data: In<u8>,
    data_len: usize,
) -> c_int {
    let make = || Ok(VerifyingKey::from_bytes(name.parse(name_len)?, data.slice(data_len)?)?);
    guarded(|| key.create(|| make().map(widelane_mldsa_verifying_key)))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_mldsa_verifying_key_to_bytes(
    key: In<widelane_mldsa_verifying_key>,
    out: Out<u8>,
    out_capacity: usize,
    out_len: Out<usize>,
) -> c_int {
    out.copy(out_capacity, out_len, || Ok(key.get()?.0.as_bytes()))
}

/// Reads the contents of an SPKI file.
#[unsafe(no_mangle)]
extern "C" fn widelane_mldsa_verifying_key_parse(
    key: Out<Owned<widelane_mldsa_verifying_key>>,
    file: In<u8>,
    file_len: usize,
) -> c_int {
    guarded(|| {
        key.create(|| match PublicKey::parse(file.slice(file_len)?)? {
            PublicKey::MlDsa(found) => Ok(widelane_mldsa_verifying_key(found)),
            _ => Err(Failure(WIDELANE_UNSUPPORTED)),
        })
    })
}

/// Writes SPKI in PEM, with no terminating zero.
#[unsafe(no_mangle)]
extern "C" fn widelane_mldsa_verifying_key_to_pem(
    key: In<widelane_mldsa_verifying_key>,
    out: Out<u8>,
    out_capacity: usize,
    out_len: Out<usize>,
) -> c_int {
    out.copy(out_capacity, out_len, || Ok(PublicKey::MlDsa(key.get()?.0.clone()).to_pem()))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_mldsa_verifying_key_free(key: Owned<widelane_mldsa_verifying_key>) {
    drop(key);
}

#[unsafe(no_mangle)]
extern "C" fn widelane_mldsa_sign(
    key: In<widelane_mldsa_signing_key>,
    out: Out<u8>,
    out_capacity: usize,
    out_len: Out<usize>,
    message: In<u8>,
    message_len: usize,
    context: In<u8>,
    context_len: usize,
    flags: u32,
) -> c_int {
    out.copy(out_capacity, out_len, || {
        let key = &key.get()?.0;
        let mu =
            key.verifying_key().mu(message.slice(message_len)?, context.slice(context_len)?)?;
        sign(key, &mu, flags)
    })
}

#[unsafe(no_mangle)]
extern "C" fn widelane_mldsa_sign_mu(
    key: In<widelane_mldsa_signing_key>,
    out: Out<u8>,
    out_capacity: usize,
    out_len: Out<usize>,
    mu: In<[u8; 64]>,
    flags: u32,
) -> c_int {
    out.copy(out_capacity, out_len, || sign(&key.get()?.0, mu.get()?, flags))
}

/// Writes `count` signatures, end to end.
#[unsafe(no_mangle)]
extern "C" fn widelane_mldsa_sign_batch(
    key: In<widelane_mldsa_signing_key>,
    mut out: Out<u8>,
    out_capacity: usize,
    out_len: Out<usize>,
    messages: In<widelane_message>,
    count: usize,
    context: In<u8>,
    context_len: usize,
    flags: u32,
) -> c_int {
    _ = out_len.put(0);
    guarded(|| {
        let (key, context) = (&key.get()?.0, context.slice(context_len)?);
        let (messages, mut inputs) = texts(messages.slice(count)?)?;
        inputs.push(span(context));
        let len = count.saturating_mul(key.parameter_set().signature_len());
        out.fill((len, out_capacity, &out_len), &inputs, |out| {
            let signatures = match is_deterministic(flags)? {
                true => key.sign_batch_deterministic(&messages, context),
                false => key.sign_batch(&messages, context),
            };
            out.copy_from_slice(&signatures?.concat());
            Ok(())
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn widelane_mldsa_verify(
    key: In<widelane_mldsa_verifying_key>,
    signature: In<u8>,
    signature_len: usize,
    message: In<u8>,
    message_len: usize,
    context: In<u8>,
    context_len: usize,
) -> c_int {
    guarded(|| {
        let (message, context) = (message.slice(message_len)?, context.slice(context_len)?);
        Ok(key.get()?.0.verify(signature.slice(signature_len)?, message, context)?)
    })
}

/// The caller must have computed mu with this key: a stranger's shows nothing about any message.
#[unsafe(no_mangle)]
extern "C" fn widelane_mldsa_verify_mu(
    key: In<widelane_mldsa_verifying_key>,
    signature: In<u8>,
    signature_len: usize,
    mu: In<[u8; 64]>,
) -> c_int {
    guarded(|| Ok(key.get()?.0.verify_mu(signature.slice(signature_len)?, mu.get()?)?))
}

/// Takes `count` signatures under as many keys. Stores each one's status, and returns the first failure.
#[unsafe(no_mangle)]
extern "C" fn widelane_mldsa_verify_batch(
    mut statuses: Out<c_int>,
    keys: In<In<widelane_mldsa_verifying_key>>,
    signatures: In<widelane_message>,
    messages: In<widelane_message>,
    count: usize,
    context: In<u8>,
    context_len: usize,
) -> c_int {
    guarded(|| {
        let (handles, context) = (keys.handles(count)?, context.slice(context_len)?);
        let (signatures, mut inputs) = texts(signatures.slice(count)?)?;
        let (messages, more_inputs) = texts(messages.slice(count)?)?;
        inputs.extend(more_inputs.into_iter().chain([span(context), span(keys.slice(count)?)]));
        let statuses = statuses.apart_from(count, &inputs)?;
        let keys = Vec::from_iter(handles.iter().map(|key| &key.0));
        report_verdicts(mldsa::verify_batch(&keys, &signatures, &messages, context)?, statuses)
    })
}

/// mu for HashML-DSA, from a message's digest by the named hash, such as "SHA2-512".
#[unsafe(no_mangle)]
extern "C" fn widelane_mldsa_pre_hash_mu(
    key: In<widelane_mldsa_verifying_key>,
    mu: Out<[u8; 64]>,
    hash: In<c_char>,
    hash_len: usize,
    digest: In<u8>,
    digest_len: usize,
    context: In<u8>,
    context_len: usize,
) -> c_int {
    guarded(|| {
        let (digest, context) = (digest.slice(digest_len)?, context.slice(context_len)?);
        mu.put(key.get()?.0.pre_hash_mu(hash.parse(hash_len)?, digest, context)?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn widelane_mldsa_hasher_new(
    hasher: Out<Owned<widelane_mldsa_hasher>>,
    key: In<widelane_mldsa_verifying_key>,
    context: In<u8>,
    context_len: usize,
) -> c_int {
    let make = || Ok(key.get()?.0.hasher(context.slice(context_len)?)?);
    guarded(|| hasher.create(|| make().map(widelane_mldsa_hasher)))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_mldsa_hasher_update(
    mut hasher: Out<widelane_mldsa_hasher>,
    data: In<u8>,
    data_len: usize,
) -> c_int {
    guarded(|| {
        hasher.get_mut()?.0.update(data.slice(data_len)?);
        Ok(())
    })
}

/// mu for the message so far.
#[unsafe(no_mangle)]
extern "C" fn widelane_mldsa_hasher_mu(
    hasher: In<widelane_mldsa_hasher>,
    mu: Out<[u8; 64]>,
) -> c_int {
    guarded(|| mu.put(hasher.get()?.0.clone().finalize()))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_mldsa_hasher_free(hasher: Owned<widelane_mldsa_hasher>) {
    drop(hasher);
}
