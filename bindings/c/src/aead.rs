//! Authenticated encryption. Never use a nonce twice with one key.

use std::ffi::c_int;
use std::ops::Range;

use widelane::Error;
use widelane::aead::{AesGcm, ChaCha20Poly1305, Packet, SecretBox, XChaCha20Poly1305};
use widelane::x25519::{PublicKey, SecretKey};

use crate::batch::report_each;
use crate::pointers::{In, Out, Owned, exactly, span};
use crate::status::*;

/// Keys of 16, 24 or 32 bytes. A nonce should have 12.
pub(crate) const WIDELANE_AEAD_AES_GCM: c_int = 1;
/// RFC 8439: keys of 32 bytes and nonces of 12.
pub(crate) const WIDELANE_AEAD_CHACHA20POLY1305: c_int = 2;
/// Keys of 32 bytes and nonces of 24, which may be random.
pub(crate) const WIDELANE_AEAD_XCHACHA20POLY1305: c_int = 3;
/// NaCl's: keys of 32 bytes, nonces of 24, the tag first, and no associated data.
pub(crate) const WIDELANE_AEAD_SECRETBOX: c_int = 4;
/// The bytes that encryption adds.
pub(crate) const WIDELANE_AEAD_TAG_LEN: usize = 16;

/// An expanded key.
#[allow(clippy::large_enum_variant, reason = "it is always boxed")]
enum widelane_aead {
    AesGcm(AesGcm),
    ChaCha(ChaCha20Poly1305),
    XChaCha(XChaCha20Poly1305),
    SecretBox(SecretBox),
}

/// One message of a batch. The buffer holds the text and the tag, or room for it, and is
/// transformed where it lies. If that fails, it is unchanged.
#[repr(C)]
struct widelane_packet {
    nonce: In<u8>,
    nonce_len: usize,
    aad: In<u8>,
    aad_len: usize,
    buffer: Out<u8>,
    buffer_len: usize,
}

/// Calls a method of whichever cipher it is. The arguments after the `;` follow the associated data.
macro_rules! call {
    ($aead:expr, $method:ident($nonce:expr, $data:expr, $aad:expr; $($rest:expr)?)) => {
        match $aead {
            widelane_aead::AesGcm(key) => key.$method($nonce, $data, $aad, $($rest)?),
            widelane_aead::ChaCha(key) => key.$method(exactly($nonce)?, $data, $aad, $($rest)?),
            widelane_aead::XChaCha(key) => key.$method(exactly($nonce)?, $data, $aad, $($rest)?),
            widelane_aead::SecretBox(_) if !$aad.is_empty() => Err(Error::UnsupportedAad),
            widelane_aead::SecretBox(key) => key.$method(exactly($nonce)?, $data, $($rest)?),
        }
        .map(drop)
        .map_err(Failure::from)
    };
}

/// Expands a key for one of the algorithms above.
#[unsafe(no_mangle)]
extern "C" fn widelane_aead_new(
    aead: Out<Owned<widelane_aead>>,
    algorithm: c_int,
    key: In<u8>,
    key_len: usize,
) -> c_int {
    use widelane_aead as Aead;
    let make = || {
        let key = key.slice(key_len)?;
        Ok(match algorithm {
            WIDELANE_AEAD_AES_GCM => Aead::AesGcm(AesGcm::new(key)?),
            WIDELANE_AEAD_CHACHA20POLY1305 => Aead::ChaCha(ChaCha20Poly1305::new(exactly(key)?)),
            WIDELANE_AEAD_XCHACHA20POLY1305 => Aead::XChaCha(XChaCha20Poly1305::new(exactly(key)?)),
            WIDELANE_AEAD_SECRETBOX => Aead::SecretBox(SecretBox::new(exactly(key)?)),
            _ => return Err(Failure(WIDELANE_UNSUPPORTED)),
        })
    };
    guarded(|| aead.create(make))
}

/// NaCl's box: a secretbox between two X25519 keys. Both parties get the same one, so the two
/// directions must not share a nonce.
#[unsafe(no_mangle)]
extern "C" fn widelane_aead_new_box(
    aead: Out<Owned<widelane_aead>>,
    secret_key: In<[u8; 32]>,
    public_key: In<[u8; 32]>,
) -> c_int {
    let make = || {
        let (ours, theirs) = (secret_key.get()?, public_key.get()?);
        let key = SecretBox::between(&SecretKey::from_bytes(ours), &PublicKey::from_bytes(theirs))?;
        Ok(widelane_aead::SecretBox(key))
    };
    guarded(|| aead.create(make))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_aead_free(aead: Owned<widelane_aead>) {
    drop(aead);
}

/// Writes the ciphertext with its tag. `out` may be `data`.
#[unsafe(no_mangle)]
extern "C" fn widelane_aead_encrypt(
    aead: In<widelane_aead>,
    mut out: Out<u8>,
    out_capacity: usize,
    out_len: Out<usize>,
    nonce: In<u8>,
    nonce_len: usize,
    data: In<u8>,
    data_len: usize,
    aad: In<u8>,
    aad_len: usize,
) -> c_int {
    guarded(|| {
        _ = out_len.put(0);
        let (aead, nonce, aad) = (aead.get()?, nonce.slice(nonce_len)?, aad.slice(aad_len)?);
        let lengths = (data.slice(data_len)?.len() + WIDELANE_AEAD_TAG_LEN, out_capacity, &out_len);
        if out.is_at(&data) {
            return out.fill(lengths, &[span(nonce), span(aad)], |buffer| {
                if matches!(aead, widelane_aead::SecretBox(_)) {
                    // Refuse before the text moves to make room for the tag.
                    exactly::<24>(nonce)?;
                    aad.is_empty().then_some(()).ok_or(Error::UnsupportedAad)?;
                    buffer.rotate_right(WIDELANE_AEAD_TAG_LEN);
                }
                call!(aead, encrypt_in_place(nonce, buffer, aad;))
            });
        }
        let data = data.slice(data_len)?;
        out.fill(
            lengths,
            &[span(nonce), span(aad), span(data)],
            |out| call!(aead, encrypt_into(nonce, data, aad; out)),
        )
    })
}

/// Checks a ciphertext with its tag, and writes the plaintext. If the tag is wrong, `out` holds
/// zeros. `out` may be `data`, which a failure then leaves as it was.
#[unsafe(no_mangle)]
extern "C" fn widelane_aead_decrypt(
    aead: In<widelane_aead>,
    mut out: Out<u8>,
    out_capacity: usize,
    out_len: Out<usize>,
    nonce: In<u8>,
    nonce_len: usize,
    data: In<u8>,
    data_len: usize,
    aad: In<u8>,
    aad_len: usize,
) -> c_int {
    guarded(|| {
        _ = out_len.put(0);
        let (aead, nonce, aad) = (aead.get()?, nonce.slice(nonce_len)?, aad.slice(aad_len)?);
        let len = data.slice(data_len)?.len().saturating_sub(WIDELANE_AEAD_TAG_LEN);
        if out.is_at(&data) && out_capacity >= len {
            let buffer = out.apart_from(data_len, &[span(nonce), span(aad)])?;
            call!(aead, decrypt_in_place(nonce, buffer, aad;))?;
            if matches!(aead, widelane_aead::SecretBox(_)) {
                buffer.rotate_left(WIDELANE_AEAD_TAG_LEN);
            }
            _ = out_len.put(len);
            return Ok(());
        }
        let data = data.slice(data_len)?;
        out.fill(
            (len, out_capacity, &out_len),
            &[span(nonce), span(aad), span(data)],
            |out| call!(aead, decrypt_into(nonce, data, aad; out)),
        )
    })
}

/// Encrypts each packet, and stores its status. Returns that of the first that failed; the others
/// are processed all the same. A null pointer or an overlap anywhere refuses the whole batch.
#[unsafe(no_mangle)]
extern "C" fn widelane_aead_encrypt_batch(
    aead: In<widelane_aead>,
    statuses: Out<c_int>,
    packets: In<widelane_packet>,
    count: usize,
) -> c_int {
    guarded(|| batch(aead.get()?, true, statuses, packets.slice(count)?))
}

/// The same for decryption. The plaintext is the buffer less its last 16 bytes, or for secretbox,
/// its first.
#[unsafe(no_mangle)]
extern "C" fn widelane_aead_decrypt_batch(
    aead: In<widelane_aead>,
    statuses: Out<c_int>,
    packets: In<widelane_packet>,
    count: usize,
) -> c_int {
    guarded(|| batch(aead.get()?, false, statuses, packets.slice(count)?))
}

fn batch(
    aead: &widelane_aead,
    is_encrypting: bool,
    mut statuses: Out<c_int>,
    given: &[widelane_packet],
) -> Result {
    let (mut read, mut written) = (vec![span(given)], vec![statuses.span(given.len())?]);
    for packet in given {
        read.extend(
            [packet.nonce.slice(packet.nonce_len)?, packet.aad.slice(packet.aad_len)?].map(span),
        );
        written.push(packet.buffer.span(packet.buffer_len)?);
    }
    refuse_overlap(&read, written)?;

    let mut buffers = Vec::from_iter(given.iter().map(|packet| packet.buffer.again()));
    let packets = given.iter().zip(&mut buffers).map(|(packet, buffer)| {
        let (nonce, aad) =
            (packet.nonce.slice(packet.nonce_len)?, packet.aad.slice(packet.aad_len)?);
        Ok(Packet::new(nonce, buffer.apart_from(packet.buffer_len, &[])?).with_aad(aad))
    });
    let packets = &mut packets.collect::<Result<Vec<_>>>()?;
    macro_rules! run {
        ($key:ident) => {
            if is_encrypting { $key.encrypt_batch(packets) } else { $key.decrypt_batch(packets) }
        };
    }
    // Each packet holds its own outcome.
    _ = match aead {
        widelane_aead::AesGcm(key) => run!(key),
        widelane_aead::ChaCha(key) => run!(key),
        widelane_aead::XChaCha(key) => run!(key),
        widelane_aead::SecretBox(key) => run!(key),
    };
    let results = packets.iter().map(|packet| match packet.output() {
        Err(Error::TooShort) if is_encrypting => Err(Failure(WIDELANE_SHORT_BUFFER)),
        result => result.map(drop).map_err(Failure::from),
    });
    report_each(results, statuses.apart_from(given.len(), &[])?)
}

fn refuse_overlap(read: &[Range<usize>], mut written: Vec<Range<usize>>) -> Result {
    written.retain(|span| !span.is_empty());
    written.sort_unstable_by_key(|span| span.start);
    let is_written = |span: &Range<usize>| {
        let next = written.get(written.partition_point(|other| other.end <= span.start));
        !span.is_empty() && next.is_some_and(|other| other.start < span.end)
    };
    let is_clear = written.is_sorted_by(|a, b| a.end <= b.start) && !read.iter().any(is_written);
    is_clear.then_some(()).ok_or(Failure(WIDELANE_OVERLAP))
}
