//! Ed25519 signatures (RFC 8032).

use std::ffi::c_int;

use widelane::ed25519::{self, Rule, Signature, SigningKey, Variant, VerifyingKey};

use crate::batch::{report_verdicts, texts, widelane_message};
use crate::pointers::{Each, In, Out, Owned, span};
use crate::status::*;

/// A flag for Ed25519ph: the message is a SHA-512 digest.
pub(crate) const WIDELANE_ED25519_PREHASHED: u32 = 1;
/// A flag to verify by ZIP 215, which also takes non-canonical points and keys of small order.
pub(crate) const WIDELANE_ED25519_ZIP215: u32 = 2;

/// A secret key, with the public key that it derived.
struct widelane_ed25519_key(SigningKey);

/// A new seed from the system's random source. RFC 8032 calls it the private key.
#[unsafe(no_mangle)]
extern "C" fn widelane_ed25519_generate(seed: Out<[u8; 32]>) -> c_int {
    guarded(|| seed.put(SigningKey::generate()?.to_bytes()))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_ed25519_new(
    key: Out<Owned<widelane_ed25519_key>>,
    seed: In<[u8; 32]>,
) -> c_int {
    guarded(|| key.create(|| Ok(widelane_ed25519_key(SigningKey::from_seed(seed.get()?)))))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_ed25519_free(key: Owned<widelane_ed25519_key>) {
    drop(key);
}

#[unsafe(no_mangle)]
extern "C" fn widelane_ed25519_public_key(
    key: In<widelane_ed25519_key>,
    public_key: Out<[u8; 32]>,
) -> c_int {
    guarded(|| public_key.put(key.get()?.0.verifying_key().to_bytes()))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_ed25519_sign(
    key: In<widelane_ed25519_key>,
    signature: Out<[u8; 64]>,
    message: In<u8>,
    message_len: usize,
) -> c_int {
    guarded(|| signature.put(key.get()?.0.sign(message.slice(message_len)?).to_bytes()))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_ed25519_verify(
    public_key: In<[u8; 32]>,
    signature: In<[u8; 64]>,
    message: In<u8>,
    message_len: usize,
) -> c_int {
    guarded(|| {
        let (key, signature) = (VerifyingKey::from_bytes(public_key.get()?), signature.get()?);
        Ok(key.verify(&Signature::from_bytes(signature), message.slice(message_len)?)?)
    })
}

/// Signs with flags and a context of up to 255 bytes. A context alone selects Ed25519ctx.
#[unsafe(no_mangle)]
extern "C" fn widelane_ed25519_sign_with(
    key: In<widelane_ed25519_key>,
    signature: Out<[u8; 64]>,
    message: In<u8>,
    message_len: usize,
    context: In<u8>,
    context_len: usize,
    flags: u32,
) -> c_int {
    guarded(|| {
        let (key, message) = (&key.get()?.0, message.slice(message_len)?);
        let made = match variant(context.slice(context_len)?, flags)? {
            Some(variant) => key.sign_with(&variant, message)?,
            None => key.sign(message),
        };
        signature.put(made.to_bytes())
    })
}

#[unsafe(no_mangle)]
extern "C" fn widelane_ed25519_verify_with(
    public_key: In<[u8; 32]>,
    signature: In<[u8; 64]>,
    message: In<u8>,
    message_len: usize,
    context: In<u8>,
    context_len: usize,
    flags: u32,
) -> c_int {
    guarded(|| {
        let key = VerifyingKey::from_bytes(public_key.get()?).with_rule(rule(flags));
        let (signature, message) =
            (Signature::from_bytes(signature.get()?), message.slice(message_len)?);
        Ok(match variant(context.slice(context_len)?, flags)? {
            Some(variant) => key.verify_with(&variant, &signature, message),
            None => key.verify(&signature, message),
        }?)
    })
}

/// Writes `count` signatures of 64 bytes.
#[unsafe(no_mangle)]
extern "C" fn widelane_ed25519_sign_batch(
    key: In<widelane_ed25519_key>,
    mut signatures: Out<Each<64>>,
    messages: In<widelane_message>,
    count: usize,
) -> c_int {
    guarded(|| {
        let (messages, mut inputs) = texts(messages.slice(count)?)?;
        inputs.push(span(key.slice(1)?));
        let signatures = signatures.apart_from(count, &inputs)?;
        for (out, signature) in signatures.iter_mut().zip(key.get()?.0.sign_batch(&messages)) {
            *out = signature.to_bytes();
        }
        Ok(())
    })
}

/// Verifies `count` signatures of 64 bytes under as many keys of 32, and stores the status of each.
/// Returns WIDELANE_OK only if all are valid. The one flag allowed is WIDELANE_ED25519_ZIP215.
#[unsafe(no_mangle)]
extern "C" fn widelane_ed25519_verify_batch(
    mut statuses: Out<c_int>,
    public_keys: In<Each<32>>,
    signatures: In<Each<64>>,
    messages: In<widelane_message>,
    count: usize,
    flags: u32,
) -> c_int {
    guarded(|| {
        if variant(&[], flags)?.is_some() {
            return Err(Failure(WIDELANE_UNSUPPORTED));
        }
        let (keys, signatures) = (public_keys.slice(count)?, signatures.slice(count)?);
        let (messages, mut inputs) = texts(messages.slice(count)?)?;
        inputs.extend([span(keys), span(signatures)]);
        let statuses = statuses.apart_from(count, &inputs)?;
        let keys = keys.iter().map(|key| VerifyingKey::from_bytes(key).with_rule(rule(flags)));
        let signatures = Vec::from_iter(signatures.iter().map(Signature::from_bytes));
        let verdicts = ed25519::verify_batch(&Vec::from_iter(keys), &signatures, &messages)?;
        report_verdicts(verdicts, statuses)
    })
}

/// `None` is plain Ed25519.
fn variant(context: &[u8], flags: u32) -> Result<Option<Variant<'_>>> {
    match flags & !WIDELANE_ED25519_ZIP215 {
        0 if context.is_empty() => Ok(None),
        0 => Ok(Some(Variant::context(context)?)),
        WIDELANE_ED25519_PREHASHED => Ok(Some(Variant::prehashed(context)?)),
        _ => Err(Failure(WIDELANE_UNSUPPORTED)),
    }
}

fn rule(flags: u32) -> Rule {
    if flags & WIDELANE_ED25519_ZIP215 == 0 { Rule::Strict } else { Rule::Zip215 }
}
