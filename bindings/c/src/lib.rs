//! Widelane: fast constant-time cryptography on vector units. The code is unaudited.
//!
//! A function returns WIDELANE_OK, or the status that says what was wrong. These rules hold for all:
//!
//! - The caller owns every buffer. A pointer with no length beside it has the size that its
//!   declaration shows. A pointer may be null only if its length is 0.
//! - Where there is an `out_len`, it receives the bytes written, or with WIDELANE_SHORT_BUFFER the
//!   bytes needed, and otherwise 0. It may be null.
//! - An output of variable length must not overlap an input, unless its function allows that.
//!   Outputs of fixed size are written last, and only on success, so they may.
//! - No other thread may change an input, or use an output, during a call. A message that changes
//!   while it is signed can reveal the key.
//! - Threads may share a handle that is passed as const. Freeing a handle wipes it, and null may be
//!   freed.

#![allow(unsafe_code, reason = "the whole crate is a foreign boundary")]
#![allow(non_camel_case_types, reason = "the types have their names in C")]

// `cargo xtask generate` writes the header from the comment above and from these modules, in order.
mod status;

mod batch;
mod pointers;

mod aead;
mod aes;
mod bike;
mod bls;
mod bls12_381;
mod bn254;
mod cobblestone;
mod cpu;
mod ed25519;
mod groth16;
mod key_file;
mod mceliece;
mod mldsa;
mod mlkem;
mod poly1305;
mod ristretto255;
mod stream;
mod x25519;
