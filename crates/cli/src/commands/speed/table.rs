//! What `widelane speed` measures. A new operation is a line in [`TABLE`].

use std::hint::black_box;
use std::io::{self, Write};
use std::sync::LazyLock;

use widelane::aead::{AesGcm, ChaCha20Poly1305, Packet, SecretBox, XChaCha20Poly1305};
use widelane::cobblestone::Encryptor;
use widelane::ed25519::{SigningKey, verify_batch};
use widelane::poly1305::Poly1305;
use widelane::stream::{AesCtr, ChaCha20, Salsa8, Salsa12, Salsa20, XChaCha20, XSalsa20};
use widelane::x25519::{self, SecretKey};
use widelane_analysis::collide::{Hash, spell};
use widelane_arith::gf20;
use widelane_arith::tower::{Blocks, pseudo_dot_product};
use widelane_simd::{Cpu, Lanes, Simd, kernel};

use super::factoring::{self, CURVES, PRODUCTS};
use super::{lattices, pairings, research, two_party};

/// The work in one call: `items` messages of `bytes` each. Zero bytes means a fixed-size operation.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Size {
    pub(super) bytes: usize,
    pub(super) items: usize,
}

pub(super) type Operation = Box<dyn FnMut()>;

pub(super) struct Row {
    pub(super) name: &'static str,
    /// The key in `cpu::backends()`, or else the only back end. A row without one runs on the widest lanes.
    pub(super) family: &'static str,
    pub(super) sizes: &'static [Size],
    /// Does the set-up, and returns what is timed.
    pub(super) prepare: fn(Size) -> Operation,
}

impl Row {
    pub(super) fn name_at(&self, size: Size) -> String {
        match size.bytes {
            _ if size == IMIX => format!("{}-imix", self.name),
            0 => self.name.into(),
            bytes if bytes % 1024 == 0 => format!("{}-{}k", self.name, bytes / 1024),
            bytes => format!("{}-{bytes}", self.name),
        }
    }
}

const fn size(bytes: usize, items: usize) -> Size {
    Size { bytes, items }
}

const KEYS: &[Size] = &[size(0, 64)];
const FIXED: &[Size] = &[size(0, 1)];
const MESSAGES: &[Size] = &[size(64, 1), size(576, 1), size(16 << 10, 1)];
const BATCHES: &[Size] = &[size(64, 64), size(576, 64)];

/// The sizes in Schwabe, *High-Speed Cryptography and Cryptanalysis*, 3.6, and a long message.
const PACKETS: &[Size] =
    &[size(40, 1), size(576, 1), size(1500, 1), size(4096, 1), size(16 << 10, 1), IMIX];
const PACKET_BATCHES: &[Size] = &[size(40, 64), size(576, 64), size(1500, 64), IMIX];
const FILES: &[Size] = &[size(32 << 10, 1), size(1 << 20, 1)];
const LONG: &[Size] = &[size(16 << 10, 1)];

/// Five rounds of the simple Internet mix, which count as five messages of 4,084 bytes.
const IMIX: Size = size(7 * 40 + 4 * 576 + 1500, 5);
const IMIX_LENGTHS: [usize; 12] = [40, 576, 40, 40, 576, 40, 1500, 40, 576, 40, 576, 40];

const SIGNATURES: &[Size] = &[size(0, 64)];
const HASHES: &[Size] = &[size(0, 1 << 12)];
const SEEDS: &[Size] = &[size(0, 1 << 14)];
const PAIRS: &[Size] = &[size(0, 16)];
const SYNDROMES: &[Size] = &[size(0, 512)];
const SLICED: &[Size] = &[size(0, GF20_PRODUCTS / 256)];

const GF20_PRODUCTS: usize = 8192;
const KEY: [u8; 32] = [7; 32];
const SIGNED: [u8; 64] = [1; 64];
const TAG_LEN: usize = 16;
const VALID: &str = "the lengths are valid";

/// Sets the key and the nonce, and encrypts in place.
macro_rules! stream {
    ($cipher:ty) => {
        |size| {
            on_buffer(size.bytes, |buffer| {
                <$cipher>::new(black_box(&KEY), black_box(&[0; _])).xor(buffer).expect(VALID);
            })
        }
    };
}

/// Encrypts in place, with empty associated data where the cipher takes any.
macro_rules! seal {
    ($cipher:ty $(, $aad:expr)?) => {
        |size| {
            let cipher = <$cipher>::new(&KEY);
            on_buffer(size.bytes + TAG_LEN, move |buffer| {
                cipher.encrypt_in_place(black_box(&[0; _]), buffer $(, $aad)?).expect(VALID);
            })
        }
    };
}

/// Gathers the packets, and encrypts them in place.
macro_rules! seal_batch {
    ($cipher:ty, $nonce_len:literal) => {
        |size| {
            let (cipher, packet_len) = (<$cipher>::new(&KEY), size.bytes + TAG_LEN);
            on_buffer(size.items * packet_len, move |buffer| {
                let packet = |bytes| Packet::new(&[0; $nonce_len], bytes);
                let mut packets: Vec<_> = buffer.chunks_exact_mut(packet_len).map(packet).collect();
                cipher.encrypt_batch(&mut packets).expect(VALID);
            })
        }
    };
}

macro_rules! table {
    ($($name:literal, $family:literal, $sizes:expr, $prepare:expr;)*) => {
        &[$(Row { name: $name, family: $family, sizes: $sizes, prepare: $prepare }),*]
    };
}

pub(super) const TABLE: &[Row] = table! {
    "chacha20",                "chacha20",         MESSAGES, stream!(ChaCha20);
    "xchacha20",               "chacha20",         MESSAGES, stream!(XChaCha20);
    "salsa20",                 "salsa20",          MESSAGES, stream!(Salsa20);
    "salsa12",                 "salsa20",          MESSAGES, stream!(Salsa12);
    "salsa8",                  "salsa20",          MESSAGES, stream!(Salsa8);
    "xsalsa20",                "salsa20",          MESSAGES, stream!(XSalsa20);
    "poly1305",                "poly1305",         MESSAGES, poly1305;
    "auth256",                 "",                 FILES,    auth256;
    "chacha20poly1305",        "chacha20poly1305", MESSAGES, seal!(ChaCha20Poly1305, &[]);
    "chacha20poly1305-batch",  "chacha20poly1305", BATCHES,  seal_batch!(ChaCha20Poly1305, 12);
    "xchacha20poly1305",       "chacha20poly1305", MESSAGES, seal!(XChaCha20Poly1305, &[]);
    "xchacha20poly1305-batch", "chacha20poly1305", BATCHES,  seal_batch!(XChaCha20Poly1305, 24);
    "secretbox",               "secretbox",        MESSAGES, seal!(SecretBox);
    "secretbox-batch",         "secretbox",        BATCHES,  seal_batch!(SecretBox, 24);
    "aes128-ctr",              "aes",              PACKETS,  aes_ctr::<16>;
    "aes256-ctr",              "aes",              LONG,     aes_ctr::<32>;
    "aes128-gcm",              "aes-gcm",          PACKETS,  aes_gcm::<16>;
    "aes256-gcm",              "aes-gcm",          PACKETS,  aes_gcm::<32>;
    "aes128-gcm-batch",        "aes-gcm",          PACKET_BATCHES, aes_gcm_batch;
    "cobblestone128",          "aes-gcm",          LONG,     cobblestone;
    "x25519-public",           "x25519",           FIXED,    x25519_public;
    "x25519-shared",           "x25519",           FIXED,    x25519_shared;
    "x25519-public-batch",     "x25519-batch",     KEYS,     x25519_public_batch;
    "x25519-shared-batch",     "x25519-batch",     KEYS,     x25519_shared_batch;
    "ristretto255-mul",        "ed25519",          FIXED,    super::ristretto255::mul;
    "ristretto255-multiscalar", "ed25519",         KEYS,     super::ristretto255::multiscalar;
    "bn254-pairing",           "pairing",          FIXED,    pairings::bn254::pairing;
    "bn254-pairing-batch",     "pairing-batch",    PAIRS,    pairings::bn254::pairing;
    "bn254-g1-mul",            "pairing",          FIXED,    pairings::bn254::g1_mul;
    "bn254-g2-mul",            "pairing",          FIXED,    pairings::bn254::g2_mul;
    "bn254-groth16",           "pairing",          FIXED,    pairings::bn254::groth16;
    "bls12-381-pairing",       "pairing",          FIXED,    pairings::bls12_381::pairing;
    "bls12-381-pairing-batch", "pairing-batch",    PAIRS,    pairings::bls12_381::pairing;
    "bls12-381-g1-mul",        "pairing",          FIXED,    pairings::bls12_381::g1_mul;
    "bls12-381-g2-mul",        "pairing",          FIXED,    pairings::bls12_381::g2_mul;
    "bls12-381-groth16",       "pairing",          FIXED,    pairings::bls12_381::groth16;
    "bls-sign",                "pairing",          FIXED,    pairings::bls_sign;
    "bls-verify",              "pairing",          FIXED,    pairings::bls_verify;
    "bls-verify-batch",        "pairing-batch",    PAIRS,    pairings::bls_verify_batch;
    "collide-sha256",          "",                 HASHES,   collide;
    "curve-seeds",             "",                 SEEDS,    curve_seeds;
    "ed25519-public",          "ed25519",          FIXED,    ed25519_public;
    "ed25519-sign",            "ed25519",          FIXED,    ed25519_sign;
    "ed25519-sign-batch",      "x25519-batch",     SIGNATURES, ed25519_sign_batch;
    "ed25519-verify",          "ed25519",          FIXED,    ed25519_verify;
    "ed25519-verify-prepared", "ed25519",          FIXED,    ed25519_verify_prepared;
    "ed25519-verify-batch",    "ed25519",          SIGNATURES, ed25519_verify_batch;
    "mceliece348864f-keygen",  "mceliece",         FIXED,    super::mceliece::generate;
    "mceliece348864-encaps",   "mceliece",         KEYS,     super::mceliece::encapsulate;
    "mceliece348864-decaps",   "mceliece",         FIXED,    super::mceliece::decapsulate;
    "mceliece348864-decaps-batch", "mceliece",     SYNDROMES, super::mceliece::decapsulate;
    "mcbits-decode",           "mceliece",         SYNDROMES, super::mceliece::decode;
    "bike-l1-keygen",          "bike",             FIXED,    super::mdpc::generate;
    "bike-l1-encaps",          "bike",             FIXED,    super::mdpc::encapsulate;
    "bike-l1-decaps",          "bike",             FIXED,    super::mdpc::decapsulate;
    "qcbits-decode",           "bike",             FIXED,    super::mdpc::decode;
    "mldsa65-keygen",          "mldsa",            FIXED,    lattices::signature_keygen;
    "mldsa65-sign",            "mldsa",            SIGNATURES, lattices::sign;
    "mldsa65-sign-batch",      "mldsa",            SIGNATURES, lattices::sign_batch;
    "mldsa65-verify",          "mldsa",            FIXED,    lattices::verify;
    "mldsa65-verify-batch",    "mldsa",            SIGNATURES, lattices::verify;
    "mlkem768-keygen",         "mlkem",            FIXED,    lattices::kem_keygen;
    "mlkem768-encaps",         "mlkem",            FIXED,    lattices::encapsulate;
    "mlkem768-encaps-batch",   "mlkem",            KEYS,     lattices::encapsulate;
    "mlkem768-decaps",         "mlkem",            FIXED,    lattices::decapsulate;
    "mlkem768-decaps-batch",   "mlkem",            KEYS,     lattices::decapsulate;
    "glp-sign",                "",                 research::GLP_SIGNATURES, research::glp_sign;
    "glp-verify",              "",                 FIXED,    research::glp_verify;
    "cfs-sign",                "",                 research::CFS_SIGNATURES, research::cfs_sign;
    "cfs-verify",              "",                 FIXED,    research::cfs_verify;
    "bn256-pairing",           "",                 FIXED,    research::bn256_pairing;
    "table-aes128-ctr",        "portable",         LONG,     research::table_aes;
    "base-ot",                 "x25519-batch",     two_party::BASE_TRANSFERS, two_party::base_ot;
    "ot-extension",            "aes",              two_party::EXTENDED_TRANSFERS, two_party::extension;
    "garble-and",              "aes",              two_party::AND_GATES, two_party::garble;
    "equihash-96-5",           "",                 FIXED,    super::birthday::equihash;
    "wagner-fsb-48-bits",      "",                 FIXED,    super::birthday::fsb;
    "mq-xl-gf16-12",           "",                 FIXED,    super::mq::xl_gf16;
    "mq-xl-gf31-12",           "",                 FIXED,    super::mq::xl_gf31;
    "mq-search-gf2-28",        "",                 FIXED,    super::mq::search;
    "modmul-64",               "modular",          PRODUCTS, |size| factoring::products(size, "2^64 - 59");
    "modmul-128",              "modular",          PRODUCTS, |size| factoring::products(size, "2^128 - 159");
    "modmul-192",              "modular",          PRODUCTS, |size| factoring::products(size, "2^192 - 237");
    "modmul-256",              "modular",          PRODUCTS, |size| factoring::products(size, "2^256 - 189");
    "modmul-384",              "modular",          PRODUCTS, |size| factoring::products(size, "2^384 - 317");
    "modmul-512",              "modular",          PRODUCTS, |size| factoring::products(size, "2^512 - 569");
    "modmul-1024",             "modular",          PRODUCTS, |size| factoring::products(size, "2^1024 - 105");
    "modmul-p192",             "modular",          PRODUCTS, |size| factoring::products(size, "2^192 - 2^64 - 1");
    "modmul-p224",             "modular",          PRODUCTS, |size| factoring::products(size, "2^224 - 2^96 + 1");
    "modmul-p256",             "modular",          PRODUCTS, |size| factoring::products(size, "2^256 - 2^224 + 2^192 + 2^96 - 1");
    "modmul-p384",             "modular",          PRODUCTS, |size| factoring::products(size, "2^384 - 2^128 - 2^96 + 2^32 - 1");
    "modmul-p521",             "modular",          PRODUCTS, |size| factoring::products(size, "2^521 - 1");
    "ecm-stage1-192",          "modular",          CURVES,   |size| factoring::curves(size, Some(0));
    "ecm-curve-192",           "modular",          CURVES,   |size| factoring::curves(size, None);
    "gf20-256-products",       "",                 SLICED,   gf20_product;
};

pub(super) fn on_buffer(len: usize, operation: impl Fn(&mut [u8]) + 'static) -> Operation {
    let mut buffer = vec![0; len];
    Box::new(move || operation(black_box(&mut buffer)))
}

fn poly1305(size: Size) -> Operation {
    on_buffer(size.bytes, |message| {
        let mut mac = Poly1305::new(black_box(&KEY));
        mac.update(message);
        black_box(mac.finalize());
    })
}

/// Auth256's hash with b = 256, on a message that has this size when it is padded.
fn auth256(size: Size) -> Operation {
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
fn aes_ctr<const KEY_LEN: usize>(size: Size) -> Operation {
    let (mut cipher, mut packets) =
        (AesCtr::new(&KEY[..KEY_LEN], &[0; 16]).expect(VALID), packets(size, 0));
    Box::new(move || {
        for packet in &mut packets {
            cipher.restart(black_box(&[0; 16]));
            cipher.xor(black_box(packet)).expect(VALID);
        }
    })
}

fn aes_gcm<const KEY_LEN: usize>(size: Size) -> Operation {
    let (cipher, mut packets) =
        (AesGcm::new(&KEY[..KEY_LEN]).expect(VALID), packets(size, TAG_LEN));
    Box::new(move || {
        for packet in &mut packets {
            cipher.encrypt_in_place(black_box(&[0; 12]), black_box(packet), &[]).expect(VALID);
        }
    })
}

fn aes_gcm_batch(size: Size) -> Operation {
    let (cipher, mut buffers) = (AesGcm::new(&KEY[..16]).expect(VALID), packets(size, TAG_LEN));
    Box::new(move || {
        let packets = black_box(&mut buffers).iter_mut().map(|bytes| Packet::new(&[0; 12], bytes));
        cipher.encrypt_batch(&mut packets.collect::<Vec<_>>()).expect(VALID);
    })
}

/// One more chunk of a long message.
fn cobblestone(size: Size) -> Operation {
    let encryptor = Encryptor::new(&KEY[..16], io::sink(), &[]);
    let (mut encryptor, chunk) =
        (encryptor.expect("the system has a random source"), vec![0; size.bytes]);
    Box::new(move || encryptor.write_all(black_box(&chunk)).expect(VALID))
}

fn x25519_public(_: Size) -> Operation {
    Box::new(|| {
        black_box(SecretKey::from_bytes(black_box(&KEY)).public_key());
    })
}

fn x25519_keys(size: Size) -> Vec<SecretKey> {
    (0..size.items).map(|i| SecretKey::from_bytes(&[i as u8; 32])).collect()
}

fn x25519_public_batch(size: Size) -> Operation {
    let keys = x25519_keys(size);
    Box::new(move || x25519::public_key_batch(black_box(&keys)).for_each(|key| _ = black_box(key)))
}

fn x25519_shared_batch(size: Size) -> Operation {
    let keys = x25519_keys(size);
    let peers: Vec<_> = x25519::public_key_batch(keys.iter().rev()).collect();
    Box::new(move || {
        for shared in x25519::exchange_batch(keys.iter().zip(black_box(&peers))) {
            black_box(shared.expect("the peers' keys have full order"));
        }
    })
}

fn x25519_shared(_: Size) -> Operation {
    let (secret, peer) =
        (SecretKey::from_bytes(&KEY), SecretKey::from_bytes(&[9; 32]).public_key());
    Box::new(move || {
        black_box(secret.exchange(black_box(&peer)).expect("the peer's key has full order"));
    })
}

fn ed25519_public(_: Size) -> Operation {
    Box::new(|| _ = black_box(SigningKey::from_seed(black_box(&KEY)).verifying_key()))
}

fn ed25519_sign(_: Size) -> Operation {
    let key = SigningKey::from_seed(&KEY);
    Box::new(move || _ = black_box(key.sign(black_box(&SIGNED))))
}

fn ed25519_sign_batch(size: Size) -> Operation {
    let (key, messages) = (SigningKey::from_seed(&KEY), vec![SIGNED; size.items]);
    Box::new(move || _ = black_box(key.sign_batch(black_box(&messages))))
}

fn ed25519_verify(_: Size) -> Operation {
    let key = SigningKey::from_seed(&KEY);
    let (key, signature) = (key.verifying_key(), key.sign(&SIGNED));
    Box::new(move || black_box(&key).verify(&signature, &SIGNED).expect(VALID))
}

fn ed25519_verify_prepared(_: Size) -> Operation {
    let key = SigningKey::from_seed(&KEY);
    let (key, signature) = (key.verifying_key().prepare().expect(VALID), key.sign(&SIGNED));
    Box::new(move || black_box(&key).verify(&signature, &SIGNED).expect(VALID))
}

/// Each signature is under a key of its own.
fn ed25519_verify_batch(size: Size) -> Operation {
    let signers = (0..size.items).map(|i| SigningKey::from_seed(&[i as u8; 32]));
    let (keys, signatures): (Vec<_>, Vec<_>) =
        signers.map(|key| (key.verifying_key(), key.sign(&SIGNED))).unzip();
    let messages = vec![SIGNED; size.items];
    Box::new(move || {
        _ = black_box(verify_batch(black_box(&keys), &signatures, &messages).expect(VALID))
    })
}

fn collide(size: Size) -> Operation {
    static SHA256: LazyLock<Hash> = LazyLock::new(Hash::sha256);
    in_spells(size, spell(&SHA256))
}

fn curve_seeds(size: Size) -> Operation {
    in_spells(size, widelane_analysis::curve::spell())
}

/// Spells have a power of two of hashes, so they add up to the size exactly.
fn in_spells(size: Size, mut spell: impl FnMut() -> u64 + 'static) -> Operation {
    Box::new(move || {
        let mut hashes = 0;
        while hashes < size.items as u64 {
            hashes += spell();
        }
    })
}

fn gf20_product(_: Size) -> Operation {
    #[inline(always)]
    fn products<S: Simd>(simd: S) {
        let [a, b, mut product] = [[S::U64::splat(simd, 7); 20]; 3];
        for _ in 0..GF20_PRODUCTS / (8 * S::U64::BYTES) {
            gf20::product::<S>(black_box(&a), black_box(&b), black_box(&mut product));
        }
    }
    kernel! { fn run() = products }
    Box::new(|| run(Cpu::get().level()))
}
