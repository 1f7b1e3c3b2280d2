//! Solvers for public challenges, self-made instances and sizing parameters.
//!
//! | Module | Solves |
//! |---|---|
//! | [`collide`] | Collisions in truncated hashes |
//! | [`birthday`] | Generalised birthday problems |
//! | [`curve`] | Audits of elliptic curves, and of how they were made |
//! | [`ecdlp`] | Discrete logarithms on elliptic curves |
//! | [`mdpc`] | How often bit-flipping decoders fail |
//! | [`factor`] | Factors of integers, on the products of [`modular`] |
//! | [`mq`] | Systems of quadratic equations |
//! | [`sparse`] | Kernels of sparse matrices |
//!
//! They share the loop in [`run`], and two can use a [`gpu`]. Everything here takes variable time: never hand it a secret.
//!
//! Some types implement Serde's traits, so that the ranks of one build can exchange them. Those forms
//! are not stable, and reading one checks nothing. To keep work, use a run folder.

pub mod birthday;
pub mod collide;
pub mod curve;
pub mod ecdlp;
mod error;
pub mod factor;
mod fields;
pub mod gpu;
mod linear;
pub mod mdpc;
pub mod modular;
pub mod mq;
mod points;
mod random;
pub mod run;
pub mod sparse;
mod sync;
mod text;

pub use error::{Error, ErrorKind};
pub use num_bigint::BigUint;
