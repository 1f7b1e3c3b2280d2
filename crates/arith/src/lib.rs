//! Constant-time field arithmetic for Widelane, on words and on lanes.
//!
//! **Internal.** Any version may change anything; use the `widelane` crate instead.
//!
//! Nearly everything is `#[inline(always)]`, so that it takes on the instruction set of the kernel
//! that calls it.

#![cfg_attr(not(test), no_std)]

#[cfg(any(feature = "alloc", test))]
extern crate alloc;

pub mod aes;
#[cfg(feature = "goppa")]
pub mod benes;
#[cfg(feature = "goppa")]
pub mod bit_matrix;
pub mod carryless;
#[cfg(feature = "mdpc")]
pub mod cyclic;
mod division_steps;
pub mod edwards25519;
#[cfg(feature = "goppa")]
pub mod fft;
pub mod gf20;
#[cfg(feature = "goppa")]
pub mod gf2m;
#[cfg(feature = "goppa")]
pub mod goppa;
#[cfg(feature = "keccak")]
pub mod keccak;
#[cfg(feature = "lattice")]
pub mod lattice;
#[cfg(feature = "mdpc")]
pub mod mdpc;
#[cfg(any(feature = "alloc", test))]
pub mod montgomery;
pub mod montgomery25519;
pub mod p1305;
pub mod p25519;
#[cfg(any(feature = "alloc", test))]
pub mod pairing;
#[cfg(feature = "alloc")]
mod scratch;
#[cfg(feature = "goppa")]
pub mod sort;
#[cfg(test)]
mod testing;
#[cfg(feature = "tower")]
pub mod tower;
#[cfg(any(feature = "goppa", feature = "keccak", feature = "mdpc"))]
mod transpose;

#[cfg(feature = "alloc")]
pub use scratch::Scratch;
