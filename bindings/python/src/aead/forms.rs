//! The forms of encryption and decryption, for any cipher.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use widelane::Error;
use widelane::aead::{AesGcm, ChaCha20Poly1305, Packet, SecretBox, XChaCha20Poly1305};

use crate::buffer::{
    Input, List, NewBytes, Output, Private, Stable, copied, detach_if_long, filled,
};
use crate::error::{OrRaise, equal_counts, value_error};

const TAG: usize = 16;

/// A packet takes about as long as this many more bytes.
const PACKET_EFFORT: usize = 256;

pub(super) trait Cipher: Sync {
    /// Where the text starts in a sealed message.
    const TEXT_AT: usize;

    fn seal(&self, nonce: &Stable, data: &[u8], aad: &[u8], out: &mut [u8]) -> PyResult<()>;
    fn open(&self, nonce: &Stable, data: &[u8], aad: &[u8], out: &mut [u8]) -> PyResult<()>;
    fn seal_all(&self, packets: &mut [Packet<'_>]) -> Result<(), Error>;
    fn open_all(&self, packets: &mut [Packet<'_>]) -> Result<(), Error>;
}

macro_rules! cipher {
    ($type:ty, text at $at:literal, |$nonce:ident, $aad:ident| $checked:expr $(, $passed:ident)?) => {
        impl Cipher for $type {
            const TEXT_AT: usize = $at;

            #[inline]
            fn seal(&self, $nonce: &Stable, data: &[u8], $aad: &[u8], out: &mut [u8]) -> PyResult<()> {
                self.encrypt_into($checked, data, $($passed,)? out).or_raise()
            }

            #[inline]
            fn open(&self, $nonce: &Stable, data: &[u8], $aad: &[u8], out: &mut [u8]) -> PyResult<()> {
                self.decrypt_into($checked, data, $($passed,)? out).or_raise()
            }

            fn seal_all(&self, packets: &mut [Packet<'_>]) -> Result<(), Error> {
                self.encrypt_batch(packets)
            }

            fn open_all(&self, packets: &mut [Packet<'_>]) -> Result<(), Error> {
                self.decrypt_batch(packets)
            }
        }
    };
}

cipher!(AesGcm, text at 0, |nonce, aad| nonce, aad);
cipher!(ChaCha20Poly1305, text at 0, |nonce, aad| nonce.array("nonce")?, aad);
cipher!(XChaCha20Poly1305, text at 0, |nonce, aad| nonce.array("nonce")?, aad);
cipher!(SecretBox, text at 16, |nonce, _aad| nonce.array("nonce")?);

pub(super) type Results<'py> = Vec<Option<Bound<'py, PyBytes>>>;

#[inline]
pub(super) fn encrypt<'py>(
    py: Python<'py>,
    cipher: &impl Cipher,
    (nonce, data, aad): (Stable, Input, Option<Input>),
) -> PyResult<Bound<'py, PyBytes>> {
    let (data, aad) = (&*data, aad.as_deref().unwrap_or_default());
    filled(py, data.len() + TAG, data.len() + aad.len(), |out| cipher.seal(&nonce, data, aad, out))
}

#[inline]
pub(super) fn decrypt<'py>(
    py: Python<'py>,
    cipher: &impl Cipher,
    (nonce, data, aad): (Stable, Stable, Option<Stable>),
) -> PyResult<Bound<'py, PyBytes>> {
    let (data, aad) = (&*data, aad.as_deref().unwrap_or_default());
    let len = data.len().saturating_sub(TAG);
    filled(py, len, len + aad.len(), |out| cipher.open(&nonce, data, aad, out))
}

pub(super) fn encrypt_into(
    py: Python<'_>,
    cipher: &impl Cipher,
    (nonce, data, aad): (Stable, Input, Option<Input>),
    mut out: Output,
) -> PyResult<usize> {
    let (data, aad) = (&*data, aad.as_deref().unwrap_or_default());
    let out = start_of(out.apart_from(&[data, aad])?, data.len() + TAG)?;
    detach_if_long(py, data.len() + aad.len(), || cipher.seal(&nonce, data, aad, out))?;
    Ok(out.len())
}

/// The library decrypts while it checks, and another thread can watch `out`. So the plaintext waits
/// in private memory until the tag has matched.
pub(super) fn decrypt_into(
    py: Python<'_>,
    cipher: &impl Cipher,
    (nonce, data, aad): (Stable, Input, Option<Stable>),
    mut out: Output,
) -> PyResult<usize> {
    let (len, aad) = (data.len().saturating_sub(TAG), aad.as_deref().unwrap_or_default());
    let out = start_of(out.apart_from(&[&data])?, len)?;
    let mut private = Private::with_room(data.len() + len)?;
    detach_if_long(py, len + aad.len(), || {
        private.extend_from_slice(&data);
        private.resize(data.len() + len, 0);
        let (sealed, plaintext) = private.split_at_mut(data.len());
        cipher.open(&nonce, sealed, aad, plaintext).map(|()| out.copy_from_slice(plaintext))
    })?;
    Ok(len)
}

fn start_of(out: &mut [u8], len: usize) -> PyResult<&mut [u8]> {
    let room = out.len();
    let short = || value_error(format!("the output buffer has {room} bytes, but needs {len}"));
    out.get_mut(..len).ok_or_else(short)
}

/// The nonces, the messages and the associated data.
type Batch = (List<Stable>, List<Input>, Option<Vec<Option<Stable>>>);

/// Checks the counts, and returns the work in bytes.
fn effort((nonces, messages, aads): &Batch) -> PyResult<usize> {
    let (nonces, messages) = (nonces.slices(), messages.slices());
    let counts = [nonces.len(), messages.len()].into_iter().chain(aads.as_ref().map(Vec::len));
    equal_counts(&Vec::from_iter(counts))?;
    let aads = aads.iter().flatten().flatten().map(|aad| aad.len());
    Ok(messages.iter().map(|message| message.len() + PACKET_EFFORT).chain(aads).sum())
}

fn packets<'a>(
    (nonces, _, aads): &'a Batch,
    buffers: impl Iterator<Item = &'a mut [u8]>,
) -> Vec<Packet<'a>> {
    let aad = |index: usize| aads.as_ref().and_then(|aads| aads[index].as_deref());
    let packet = |(index, buffer): (usize, _)| {
        Packet::new(nonces.slices()[index], buffer).with_aad(aad(index).unwrap_or_default())
    };
    buffers.enumerate().map(packet).collect()
}

pub(super) fn encrypt_batch<'py, C: Cipher>(
    py: Python<'py>,
    cipher: &C,
    batch: Batch,
) -> PyResult<Results<'py>> {
    let (effort, messages) = (effort(&batch)?, batch.1.slices());
    let outputs = messages.iter().map(|message| NewBytes::new(py, message.len() + TAG));
    let mut outputs = try_collect(outputs)?;
    let memories = Vec::from_iter(outputs.iter_mut().map(NewBytes::memory));
    let verdicts = detach_if_long(py, effort, || {
        let pairs = memories.into_iter().zip(messages);
        let mut packets = packets(&batch, pairs.map(|(out, text)| out.holding(C::TEXT_AT, text)));
        // Each packet holds its own outcome.
        _ = cipher.seal_all(&mut packets);
        Vec::from_iter(packets.iter().map(|packet| packet.output().is_ok()))
    });
    Ok(outputs.into_iter().zip(verdicts).map(|(out, is_ok)| is_ok.then(|| out.finish())).collect())
}

pub(super) fn decrypt_batch<'py>(
    py: Python<'py>,
    cipher: &impl Cipher,
    batch: Batch,
) -> PyResult<Results<'py>> {
    let (effort, messages) = (effort(&batch)?, batch.1.slices());
    let mut private = Private::with_room(messages.iter().map(|message| message.len()).sum())?;
    let private = &mut *private;
    let packets = detach_if_long(py, effort, || {
        messages.iter().for_each(|message| private.extend_from_slice(message));
        let mut rest = &mut private[..];
        let buffers = messages.iter().map_while(|message| rest.split_off_mut(..message.len()));
        let mut packets = packets(&batch, buffers);
        _ = cipher.open_all(&mut packets);
        packets
    });
    let outputs = packets.iter().map(|packet| packet.output().ok());
    try_collect(outputs.map(|output| output.map(|plaintext| copied(py, plaintext)).transpose()))
}

/// `collect` would forget the length, and grow the vector step by step.
fn try_collect<T>(items: impl ExactSizeIterator<Item = PyResult<T>>) -> PyResult<Vec<T>> {
    let mut all = Vec::with_capacity(items.len());
    for item in items {
        all.push(item?);
    }
    Ok(all)
}
