//! The rows of ciphers and authenticators.

use std::hint::black_box;
use std::io::{self, Write};

use widelane::aead::{AesGcm, ChaCha20Poly1305, Packet, SecretBox, XChaCha20Poly1305};
use widelane::cobblestone::Encryptor;
use widelane::poly1305::Poly1305;
use widelane::stream::{AesCtr, ChaCha20, Salsa8, Salsa12, Salsa20, XChaCha20, XSalsa20};
use widelane_arith::tower::{Blocks, pseudo_dot_product};
use widelane_simd::Cpu;

use super::table::{IMIX, Operation, Size};

const IMIX_LENGTHS: [usize; 12] = [40, 576, 40, 40, 576, 40, 1500, 40, 576, 40, 576, 40];
const KEY: [u8; 32] = [7; 32];
const TAG_LEN: usize = 16;
const VALID: &str = "the lengths are valid";

/// Sets the key and the nonce, and encrypts in place.
macro_rules! stream {
    ($name:ident, $cipher:ty) => {
        pub(super) fn $name(size: Size) -> Operation {
            on_buffer(size.bytes, |buffer| {
                <$cipher>::new(black_box(&KEY), black_box(&[0; _])).xor(buffer).expect(VALID);
            })
        }
    };
}

/// Encrypts in place, with empty associated data where the cipher takes any.
macro_rules! seal {
    ($name:ident, $cipher:ty $(, $aad:expr)?) => {
        pub(super) fn $name(size: Size) -> Operation {
            let cipher = <$cipher>::new(&KEY);
            on_buffer(size.bytes + TAG_LEN, move |buffer| {
                cipher.encrypt_in_place(black_box(&[0; _]), buffer $(, $aad)?).expect(VALID);
            })
        }
    };
}

/// Gathers the packets, and encrypts them in place.
macro_rules! seal_batch {
    ($name:ident, $cipher:ty, $nonce_len:literal) => {
        pub(super) fn $name(size: Size) -> Operation {
            let (cipher, packet_len) = (<$cipher>::new(&KEY), size.bytes + TAG_LEN);
            on_buffer(size.items * packet_len, move |buffer| {
                let packet = |bytes| Packet::new(&[0; $nonce_len], bytes);
                let mut packets: Vec<_> = buffer.chunks_exact_mut(packet_len).map(packet).collect();
                cipher.encrypt_batch(&mut packets).expect(VALID);
            })
        }
    };
}

stream!(chacha20, ChaCha20);
stream!(xchacha20, XChaCha20);
stream!(salsa20, Salsa20);
stream!(salsa12, Salsa12);
stream!(salsa8, Salsa8);
stream!(xsalsa20, XSalsa20);
seal!(chacha20poly1305, ChaCha20Poly1305, &[]);
seal_batch!(chacha20poly1305_batch, ChaCha20Poly1305, 12);
seal!(xchacha20poly1305, XChaCha20Poly1305, &[]);
seal_batch!(xchacha20poly1305_batch, XChaCha20Poly1305, 24);
seal!(secretbox, SecretBox);
seal_batch!(secretbox_batch, SecretBox, 24);

pub(super) fn on_buffer(len: usize, operation: impl Fn(&mut [u8]) + 'static) -> Operation {
    let mut buffer = vec![0; len];
    Box::new(move || operation(black_box(&mut buffer)))
}

pub(super) fn poly1305(size: Size) -> Operation {
    on_buffer(size.bytes, |message| {
        let mut mac = Poly1305::new(black_box(&KEY));
        mac.update(message);
        black_box(mac.finalize());
    })
}

/// Auth256's hash with b = 256, on a message that has this size when it is padded.
pub(super) fn auth256(size: Size) -> Operation {
    let [message, key] = [1, 7].map(|byte| vec![byte; size.bytes]);
    Box::new(move || {
        let (last, body) = black_box(&message).split_at(64 << 8);
        let blocks = Blocks { log_rows: 8, body, last, key: &key };
        black_box(pseudo_dot_product(Cpu::get().level(), &blocks));
    })
}

fn packets(size: Size, room: usize) -> Vec<Vec<u8>> {
    let lengths = if size == IMIX { &IMIX_LENGTHS[..] } else { &[size.bytes] };
    lengths.repeat(size.items).into_iter().map(|len| vec![0; len + room]).collect()
}

/// As in the thesis, each packet sets its nonce, but the key is expanded once.
pub(super) fn aes_ctr<const KEY_LEN: usize>(size: Size) -> Operation {
    let (mut cipher, mut packets) =
        (AesCtr::new(&KEY[..KEY_LEN], &[0; 16]).expect(VALID), packets(size, 0));
    Box::new(move || {
        for packet in &mut packets {
            cipher.restart(black_box(&[0; 16]));
            cipher.xor(black_box(packet)).expect(VALID);
        }
    })
}

pub(super) fn aes_gcm<const KEY_LEN: usize>(size: Size) -> Operation {
    let (cipher, mut packets) =
        (AesGcm::new(&KEY[..KEY_LEN]).expect(VALID), packets(size, TAG_LEN));
    Box::new(move || {
        for packet in &mut packets {
            cipher.encrypt_in_place(black_box(&[0; 12]), black_box(packet), &[]).expect(VALID);
        }
    })
}

pub(super) fn aes_gcm_batch(size: Size) -> Operation {
    let (cipher, mut buffers) = (AesGcm::new(&KEY[..16]).expect(VALID), packets(size, TAG_LEN));
    Box::new(move || {
        let packets = black_box(&mut buffers).iter_mut().map(|bytes| Packet::new(&[0; 12], bytes));
        cipher.encrypt_batch(&mut packets.collect::<Vec<_>>()).expect(VALID);
    })
}

/// One more chunk of a long message.
pub(super) fn cobblestone(size: Size) -> Operation {
    let encryptor = Encryptor::new(&KEY[..16], io::sink(), &[]);
    let (mut encryptor, chunk) =
        (encryptor.expect("the system has a random source"), vec![0; size.bytes]);
    Box::new(move || encryptor.write_all(black_box(&chunk)).expect(VALID))
}
