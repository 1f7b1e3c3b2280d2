//! Groth16 proofs on BN254 or BLS12-381, in the JSON of snarkjs. The texts are UTF-8, of up to 16 MiB.
//! One that is malformed gives WIDELANE_INVALID_ENCODING, and a false proof WIDELANE_INVALID_PROOF.

use std::ffi::c_int;

use widelane::groth16::snarkjs::{Error, VerifyingKey};

use crate::batch::{report_each, texts, widelane_message};
use crate::pointers::{In, Out, Owned};
use crate::status::*;

/// The key of one circuit.
struct widelane_groth16_key(VerifyingKey);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error.document().map_or(WIDELANE_INVALID_PROOF, |_| WIDELANE_INVALID_ENCODING))
    }
}

/// Bytes that are not UTF-8 become an empty text, which is no JSON either.
fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or_default()
}

#[unsafe(no_mangle)]
extern "C" fn widelane_groth16_new(
    key: Out<Owned<widelane_groth16_key>>,
    json: In<u8>,
    json_len: usize,
) -> c_int {
    guarded(|| {
        key.create(|| Ok(widelane_groth16_key(VerifyingKey::parse(text(json.slice(json_len)?))?)))
    })
}

#[unsafe(no_mangle)]
extern "C" fn widelane_groth16_free(key: Owned<widelane_groth16_key>) {
    drop(key);
}

#[unsafe(no_mangle)]
extern "C" fn widelane_groth16_verify(
    key: In<widelane_groth16_key>,
    inputs: In<u8>,
    inputs_len: usize,
    proof: In<u8>,
    proof_len: usize,
) -> c_int {
    guarded(|| {
        Ok(key.get()?.0.verify(text(inputs.slice(inputs_len)?), text(proof.slice(proof_len)?))?)
    })
}

/// Verifies `count` proofs for as many lists of inputs, and stores the status of each. Returns
/// WIDELANE_OK only if all are valid.
#[unsafe(no_mangle)]
extern "C" fn widelane_groth16_verify_batch(
    key: In<widelane_groth16_key>,
    mut statuses: Out<c_int>,
    inputs: In<widelane_message>,
    proofs: In<widelane_message>,
    count: usize,
) -> c_int {
    guarded(|| {
        let (inputs, proofs) = (texts(inputs.slice(count)?)?, texts(proofs.slice(count)?)?);
        let documents = inputs.0.into_iter().map(text).zip(proofs.0.into_iter().map(text));
        let results = key.get()?.0.verify_batch(&Vec::from_iter(documents));
        let statuses = statuses.apart_from(count, &[inputs.1, proofs.1].concat())?;
        report_each(results.into_iter().map(|result| Ok(result?)), statuses)
    })
}
