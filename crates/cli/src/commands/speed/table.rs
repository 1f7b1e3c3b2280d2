//! What `widelane speed` measures. A new operation is a line in [`TABLE`].

use super::factoring::{self, CURVES, PRODUCTS};
use super::{ciphers, curve25519, kernels, lattices, pairings, research, two_party};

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
pub(super) const IMIX: Size = size(7 * 40 + 4 * 576 + 1500, 5);
const SIGNATURES: &[Size] = &[size(0, 64)];
const HASHES: &[Size] = &[size(0, 1 << 12)];
const SEEDS: &[Size] = &[size(0, 1 << 14)];
const PAIRS: &[Size] = &[size(0, 16)];
const SYNDROMES: &[Size] = &[size(0, 512)];

macro_rules! table {
    ($($name:literal, $family:literal, $sizes:expr, $prepare:expr;)*) => {
        &[$(Row { name: $name, family: $family, sizes: $sizes, prepare: $prepare }),*]
    };
}

pub(super) const TABLE: &[Row] = table! {
    "chacha20",                "chacha20",         MESSAGES, ciphers::chacha20;
    "xchacha20",               "chacha20",         MESSAGES, ciphers::xchacha20;
    "salsa20",                 "salsa20",          MESSAGES, ciphers::salsa20;
    "salsa12",                 "salsa20",          MESSAGES, ciphers::salsa12;
    "salsa8",                  "salsa20",          MESSAGES, ciphers::salsa8;
    "xsalsa20",                "salsa20",          MESSAGES, ciphers::xsalsa20;
    "poly1305",                "poly1305",         MESSAGES, ciphers::poly1305;
    "auth256",                 "",                 FILES,    ciphers::auth256;
    "chacha20poly1305",        "chacha20poly1305", MESSAGES, ciphers::chacha20poly1305;
    "chacha20poly1305-batch",  "chacha20poly1305", BATCHES,  ciphers::chacha20poly1305_batch;
    "xchacha20poly1305",       "chacha20poly1305", MESSAGES, ciphers::xchacha20poly1305;
    "xchacha20poly1305-batch", "chacha20poly1305", BATCHES,  ciphers::xchacha20poly1305_batch;
    "secretbox",               "secretbox",        MESSAGES, ciphers::secretbox;
    "secretbox-batch",         "secretbox",        BATCHES,  ciphers::secretbox_batch;
    "aes128-ctr",              "aes",              PACKETS,  ciphers::aes_ctr::<16>;
    "aes256-ctr",              "aes",              LONG,     ciphers::aes_ctr::<32>;
    "aes128-gcm",              "aes-gcm",          PACKETS,  ciphers::aes_gcm::<16>;
    "aes256-gcm",              "aes-gcm",          PACKETS,  ciphers::aes_gcm::<32>;
    "aes128-gcm-batch",        "aes-gcm",          PACKET_BATCHES, ciphers::aes_gcm_batch;
    "cobblestone128",          "aes-gcm",          LONG,     ciphers::cobblestone;
    "x25519-public",           "x25519",           FIXED,    curve25519::x25519_public;
    "x25519-shared",           "x25519",           FIXED,    curve25519::x25519_shared;
    "x25519-public-batch",     "x25519-batch",     KEYS,     curve25519::x25519_public_batch;
    "x25519-shared-batch",     "x25519-batch",     KEYS,     curve25519::x25519_shared_batch;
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
    "collide-sha256",          "",                 HASHES,   kernels::collide;
    "curve-seeds",             "",                 SEEDS,    kernels::curve_seeds;
    "ed25519-public",          "ed25519",          FIXED,    curve25519::ed25519_public;
    "ed25519-sign",            "ed25519",          FIXED,    curve25519::ed25519_sign;
    "ed25519-sign-batch",      "x25519-batch",     SIGNATURES, curve25519::ed25519_sign_batch;
    "ed25519-verify",          "ed25519",          FIXED,    curve25519::ed25519_verify;
    "ed25519-verify-prepared", "ed25519",          FIXED,    curve25519::ed25519_verify_prepared;
    "ed25519-verify-batch",    "ed25519",          SIGNATURES, curve25519::ed25519_verify_batch;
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
    "gf20-256-products",       "",                 kernels::SLICED, kernels::gf20_product;
};
