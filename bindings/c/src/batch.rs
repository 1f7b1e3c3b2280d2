//! Batches. Each item gets a status, and the call returns the first failure.

use std::ffi::c_int;
use std::ops::Range;

use crate::pointers::{In, span};
use crate::status::*;

/// One message of a batch.
#[repr(C)]
pub(crate) struct widelane_message {
    data: In<u8>,
    len: usize,
}

type Spans = Vec<Range<usize>>;

/// The messages, and all the memory that they take.
pub(crate) fn texts(messages: &[widelane_message]) -> Result<(Vec<&[u8]>, Spans)> {
    let texts = messages.iter().map(|message| message.data.slice(message.len));
    let texts = texts.collect::<Result<Vec<_>>>()?;
    let spans = texts.iter().map(|text| span(text)).chain([span(messages)]).collect();
    Ok((texts, spans))
}

/// Stores each item's status, and returns the first failure.
pub(crate) fn report_each(results: impl Iterator<Item = Result>, statuses: &mut [c_int]) -> Result {
    statuses.iter_mut().zip(results).for_each(|(status, result)| *status = status_of(result));
    statuses
        .iter()
        .find(|&&status| status != WIDELANE_OK)
        .map_or(Ok(()), |&status| Err(Failure(status)))
}

/// The same for signatures, each of which is valid or not.
pub(crate) fn report_verdicts(verdicts: Vec<bool>, statuses: &mut [c_int]) -> Result {
    let result = |is_valid: bool| is_valid.then_some(()).ok_or(Failure(WIDELANE_INVALID_SIGNATURE));
    report_each(verdicts.into_iter().map(result), statuses)
}

/// The same for shared secrets. That of an item that failed is zeros.
pub(crate) fn report_secrets<S>(
    results: impl IntoIterator<Item = std::result::Result<S, widelane::Error>>,
    as_bytes: fn(&S) -> &[u8; 32],
    shared: &mut [[u8; 32]],
    statuses: &mut [c_int],
) -> Result {
    let results = results.into_iter().zip(shared).map(|(result, out)| {
        *out = result.as_ref().map_or([0; 32], |secret| *as_bytes(secret));
        Ok(result.map(drop)?)
    });
    report_each(results, statuses)
}

/// The `count` items of `each` bytes that lie end to end in `bytes`.
pub(crate) fn split(bytes: &[u8], count: usize, each: usize) -> Result<Vec<&[u8]>> {
    let is_whole = count.checked_mul(each) == Some(bytes.len());
    is_whole.then(|| bytes.chunks(each).collect()).ok_or(Failure(WIDELANE_INVALID_LENGTH))
}
