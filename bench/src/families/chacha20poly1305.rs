//! In place, with the key prepared, the tag included and no associated data.

use widelane::aead::{ChaCha20Poly1305, Packet};

use crate::Row;
use crate::Shown::{Always, WithAll};
use crate::race::Race;

pub const ROWS: &[Row] = &[
    ("chacha20poly1305-16k", Always, || encrypt(16384)),
    ("chacha20poly1305-1500", WithAll, || encrypt(1500)),
    ("chacha20poly1305-576", Always, || encrypt(576)),
    ("chacha20poly1305-64", WithAll, || encrypt(64)),
    ("chacha20poly1305-decrypt-16k", WithAll, || decrypt(16384)),
    ("chacha20poly1305-decrypt-576", WithAll, || decrypt(576)),
    ("chacha20poly1305-batch-64x64", WithAll, batch),
];

const KEY: [u8; 32] = [7; 32];
const NONCE: [u8; 12] = [9; 12];
const TAG: usize = 16;

/// ring and aws-lc-rs have the same interface.
macro_rules! peer {
    ($module:ident, $peer:ident) => {
        mod $module {
            use $peer::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey};

            fn key() -> LessSafeKey {
                LessSafeKey::new(UnboundKey::new(&CHACHA20_POLY1305, &super::KEY).unwrap())
            }

            pub fn encrypt() -> impl Fn(&[u8; 12], &mut [u8]) {
                let key = key();
                move |nonce, buffer| {
                    let (text, room) = buffer.split_last_chunk_mut::<{ super::TAG }>().unwrap();
                    let nonce = Nonce::assume_unique_for_key(*nonce);
                    let tag = key.seal_in_place_separate_tag(nonce, Aad::empty(), text).unwrap();
                    room.copy_from_slice(tag.as_ref());
                }
            }

            pub fn decrypt() -> impl Fn(&mut [u8]) {
                let key = key();
                move |buffer| {
                    let nonce = Nonce::assume_unique_for_key(super::NONCE);
                    key.open_in_place(nonce, Aad::empty(), buffer).unwrap();
                }
            }
        }
    };
}

peer!(with_ring, ring);
peer!(with_aws_lc, aws_lc_rs);

fn encrypt(len: usize) -> Race {
    let ours = ChaCha20Poly1305::new(&KEY);
    let (ring, aws_lc) = (with_ring::encrypt(), with_aws_lc::encrypt());
    Race::new(len + TAG, move |buffer| ours.encrypt_in_place(&NONCE, buffer, &[]).unwrap())
        .peer("ring", move |buffer| ring(&NONCE, buffer))
        .peer("aws-lc-rs", move |buffer| aws_lc(&NONCE, buffer))
}

fn decrypt(len: usize) -> Race {
    /// Decryption uses its input up, so every runner's time includes one copy.
    fn on_copy(sealed: Vec<u8>, open: impl Fn(&mut [u8])) -> impl FnMut(&mut [u8]) {
        move |buffer| {
            buffer.copy_from_slice(&sealed);
            open(buffer);
        }
    }

    let cipher = ChaCha20Poly1305::new(&KEY);
    let sealed = cipher.encrypt(&NONCE, &vec![1; len], &[]).unwrap();
    let ours = move |buffer: &mut [u8]| _ = cipher.decrypt_in_place(&NONCE, buffer, &[]).unwrap();
    Race::new(sealed.len(), on_copy(sealed.clone(), ours))
        .peer("ring", on_copy(sealed.clone(), with_ring::decrypt()))
        .peer("aws-lc-rs", on_copy(sealed, with_aws_lc::decrypt()))
}

/// One batch of 64 packets, with the making of its list, against one call a packet.
fn batch() -> Race {
    const SIZE: usize = 64 + TAG;

    fn one_call_each(
        nonces: [[u8; 12]; 64],
        encrypt: impl Fn(&[u8; 12], &mut [u8]),
    ) -> impl FnMut(&mut [u8]) {
        move |buffer| {
            for (nonce, packet) in nonces.iter().zip(buffer.chunks_mut(SIZE)) {
                encrypt(nonce, packet);
            }
        }
    }

    let nonces = std::array::from_fn(|i| [i as u8; 12]);
    let cipher = ChaCha20Poly1305::new(&KEY);
    let singly = cipher.clone();
    let singly = one_call_each(nonces, move |nonce, packet| {
        singly.encrypt_in_place(nonce, packet, &[]).unwrap();
    });
    Race::new(nonces.len() * SIZE, move |buffer| {
        let packets = nonces.iter().zip(buffer.chunks_mut(SIZE));
        let mut packets: Vec<_> = packets.map(|(nonce, data)| Packet::new(nonce, data)).collect();
        cipher.encrypt_batch(&mut packets).unwrap();
    })
    .peer("ring", one_call_each(nonces, with_ring::encrypt()))
    .peer("aws-lc-rs", one_call_each(nonces, with_aws_lc::encrypt()))
    .peer("itself, singly", singly)
}
