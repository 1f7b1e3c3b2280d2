//! BLS signatures on BLS12-381. Keys have 48 bytes and signatures 96, or with WIDELANE_BLS_MIN_SIG the
//! reverse. A `suite` of 0 is Ethereum's: proofs of possession, and the short keys. Every call
//! validates its keys and signatures, and gives WIDELANE_INVALID_ENCODING for one that fails.

use std::ffi::c_int;

use widelane::Error;
use widelane::bls::{self, Scheme, min_sig};

use crate::batch::{report_each, texts, widelane_message};
use crate::pointers::{In, Out, Owned, span};
use crate::status::*;

/// The scheme in which the messages of an aggregate must differ.
pub(crate) const WIDELANE_BLS_BASIC: u32 = 1;
/// The scheme that signs the public key along with the message.
pub(crate) const WIDELANE_BLS_AUGMENTED: u32 = 2;
/// Add this to any scheme for signatures of 48 bytes, under keys of 96.
pub(crate) const WIDELANE_BLS_MIN_SIG: u32 = 16;

/// A secret key, with its suite.
struct widelane_bls_key(Key, Scheme);

enum Key {
    Usual(Box<bls::SecretKey>),
    MinSig(Box<min_sig::SecretKey>),
}

fn scheme(suite: u32) -> Result<Scheme> {
    match suite & !WIDELANE_BLS_MIN_SIG {
        0 => Ok(Scheme::ProofOfPossession),
        WIDELANE_BLS_BASIC => Ok(Scheme::Basic),
        WIDELANE_BLS_AUGMENTED => Ok(Scheme::Augmented),
        _ => Err(Failure(WIDELANE_UNSUPPORTED)),
    }
}

/// Runs `$body` with `$size` as the module of the suite's size.
macro_rules! sized {
    ($suite:ident as $size:ident, $body:expr) => {
        guarded(|| {
            if scheme($suite).map(|_| $suite & WIDELANE_BLS_MIN_SIG == 0)? {
                use bls as $size;
                $body
            } else {
                use min_sig as $size;
                $body
            }
        })
    };
}

/// Runs `$body` on a key of either size.
macro_rules! with_key {
    ($handle:ident, |$key:ident, $scheme:pat_param| $body:expr) => {
        guarded(|| match $handle.get()? {
            widelane_bls_key(Key::Usual($key), $scheme) => $body,
            widelane_bls_key(Key::MinSig($key), $scheme) => $body,
        })
    };
}

type Decode<T, const N: usize> = fn(&[u8; N]) -> std::result::Result<T, Error>;

fn items<const N: usize>(bytes: &In<u8>, count: usize) -> Result<&[[u8; N]]> {
    Ok(bytes.slice(count.saturating_mul(N))?.as_chunks().0)
}

fn all<T, const N: usize>(bytes: &In<u8>, count: usize, decode: Decode<T, N>) -> Result<Vec<T>> {
    items(bytes, count)?.iter().map(|item| Ok(decode(item)?)).collect()
}

fn one<T, const N: usize>(bytes: &In<u8>, decode: Decode<T, N>) -> Result<T> {
    Ok(decode(&items(bytes, 1)?[0])?)
}

fn write(out: &mut Out<u8>, bytes: &[u8]) -> Result {
    out.apart_from(bytes.len(), &[]).map(|out| out.copy_from_slice(bytes))
}

/// A new secret key from the system's random source. It serves every suite.
#[unsafe(no_mangle)]
extern "C" fn widelane_bls_generate(secret_key: Out<[u8; 32]>) -> c_int {
    guarded(|| secret_key.put(bls::SecretKey::generate()?.to_bytes()))
}

/// The secret key for at least 32 bytes of secret material. Each `info` gives another.
#[unsafe(no_mangle)]
extern "C" fn widelane_bls_derive(
    secret_key: Out<[u8; 32]>,
    material: In<u8>,
    material_len: usize,
    info: In<u8>,
    info_len: usize,
) -> c_int {
    guarded(|| {
        let key = bls::SecretKey::derive(material.slice(material_len)?, info.slice(info_len)?)?;
        secret_key.put(key.to_bytes())
    })
}

#[unsafe(no_mangle)]
extern "C" fn widelane_bls_new(
    key: Out<Owned<widelane_bls_key>>,
    suite: u32,
    secret_key: In<[u8; 32]>,
) -> c_int {
    guarded(|| {
        key.create(|| {
            let (scheme, bytes) = (scheme(suite)?, secret_key.get()?);
            let key = match suite & WIDELANE_BLS_MIN_SIG {
                0 => Key::Usual(Box::new(bls::SecretKey::from_bytes(bytes)?)),
                _ => Key::MinSig(Box::new(min_sig::SecretKey::from_bytes(bytes)?)),
            };
            Ok(widelane_bls_key(key, scheme))
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn widelane_bls_free(key: Owned<widelane_bls_key>) {
    drop(key);
}

#[unsafe(no_mangle)]
extern "C" fn widelane_bls_public_key(key: In<widelane_bls_key>, mut public_key: Out<u8>) -> c_int {
    with_key!(key, |key, _| write(&mut public_key, &key.public_key().to_bytes()))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_bls_sign(
    key: In<widelane_bls_key>,
    mut signature: Out<u8>,
    message: In<u8>,
    message_len: usize,
) -> c_int {
    with_key!(key, |key, scheme| {
        write(&mut signature, &key.sign_with(*scheme, message.slice(message_len)?).to_bytes())
    })
}

/// A proof is as long as a signature.
#[unsafe(no_mangle)]
extern "C" fn widelane_bls_prove_possession(
    key: In<widelane_bls_key>,
    mut proof: Out<u8>,
) -> c_int {
    with_key!(key, |key, _| write(&mut proof, &key.prove_possession().to_bytes()))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_bls_verify_possession(
    suite: u32,
    public_key: In<u8>,
    proof: In<u8>,
) -> c_int {
    sized!(suite as size, {
        let key = one(&public_key, size::PublicKey::from_bytes)?;
        Ok(key.verify_possession(&one(&proof, size::Signature::from_bytes)?)?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn widelane_bls_verify(
    suite: u32,
    public_key: In<u8>,
    signature: In<u8>,
    message: In<u8>,
    message_len: usize,
) -> c_int {
    sized!(suite as size, {
        let key = one(&public_key, size::PublicKey::from_bytes)?;
        let signature = one(&signature, size::Signature::from_bytes)?;
        Ok(key.verify_with(scheme(suite)?, &signature, message.slice(message_len)?)?)
    })
}

/// Adds up one or more signatures.
#[unsafe(no_mangle)]
extern "C" fn widelane_bls_aggregate_signatures(
    suite: u32,
    mut sum: Out<u8>,
    signatures: In<u8>,
    count: usize,
) -> c_int {
    sized!(suite as size, {
        let signatures = all(&signatures, count, size::Signature::from_bytes)?;
        write(&mut sum, &size::Signature::aggregate(&signatures)?.to_bytes())
    })
}

/// The key for an aggregate of signatures on one message. Each key's proof of possession must have
/// been verified, so the other schemes are not supported.
#[unsafe(no_mangle)]
extern "C" fn widelane_bls_aggregate_keys(
    suite: u32,
    mut sum: Out<u8>,
    public_keys: In<u8>,
    count: usize,
) -> c_int {
    sized!(suite as size, {
        if scheme(suite)? != Scheme::ProofOfPossession {
            return Err(Failure(WIDELANE_UNSUPPORTED));
        }
        let keys = all(&public_keys, count, size::PublicKey::from_bytes)?;
        write(&mut sum, &size::PublicKey::aggregate(&keys)?.to_bytes())
    })
}

/// Verifies one aggregate of `count` signatures, each by its own key on its own message.
#[unsafe(no_mangle)]
extern "C" fn widelane_bls_verify_aggregate(
    suite: u32,
    public_keys: In<u8>,
    signature: In<u8>,
    messages: In<widelane_message>,
    count: usize,
) -> c_int {
    sized!(suite as size, {
        let keys = all(&public_keys, count, size::PublicKey::from_bytes)?;
        let signature = one(&signature, size::Signature::from_bytes)?;
        let (messages, _) = texts(messages.slice(count)?)?;
        Ok(size::verify_aggregate(scheme(suite)?, &keys, &signature, &messages)?)
    })
}

/// Verifies `count` signatures under as many keys, and stores the status of each. Returns
/// WIDELANE_OK only if all are valid.
#[unsafe(no_mangle)]
extern "C" fn widelane_bls_verify_batch(
    suite: u32,
    mut statuses: Out<c_int>,
    public_keys: In<u8>,
    signatures: In<u8>,
    messages: In<widelane_message>,
    count: usize,
) -> c_int {
    sized!(suite as size, {
        let (keys, signatures) = (items(&public_keys, count)?, items(&signatures, count)?);
        let (messages, mut inputs) = texts(messages.slice(count)?)?;
        inputs.extend([span(keys), span(signatures)]);
        let statuses = statuses.apart_from(count, &inputs)?;
        let decode = |i: usize| -> Result<_> {
            let key = size::PublicKey::from_bytes(&keys[i])?;
            Ok((key, size::Signature::from_bytes(&signatures[i])?, messages[i]))
        };
        let claims = Vec::from_iter((0..count).map(decode));
        let (keys, signatures, messages): (Vec<_>, Vec<_>, Vec<_>) =
            claims.iter().flatten().copied().collect();
        let mut verdicts =
            size::verify_batch(scheme(suite)?, &keys, &signatures, &messages)?.into_iter();
        let mut next = || verdicts.next().filter(|&is_valid| is_valid).map(drop);
        let invalid = Failure(WIDELANE_INVALID_SIGNATURE);
        report_each(
            claims.into_iter().map(|claim| claim.and_then(|_| next().ok_or(invalid))),
            statuses,
        )
    })
}
