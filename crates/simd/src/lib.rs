//! Widelane's lane layer: CPU detection, dispatch, lane types and constant-time helpers.
//!
//! **Internal.** Any version may change anything; use the `widelane` crate instead.
//!
//! An algorithm is written once, generic over [`Simd`], and [`kernel!`] compiles it for each
//! [`Level`]:
//!
//! ```
//! use widelane_simd::{Cpu, Lanes, Simd, U32Lanes, kernel};
//!
//! #[inline(always)]
//! fn rotate_lanes<S: Simd>(simd: S, words: &mut [u8; 64]) {
//!     for chunk in words.chunks_exact_mut(S::U32::BYTES) {
//!         S::U32::load(simd, chunk).rotate_left(8).store(chunk);
//!     }
//! }
//! kernel! { fn rotate(words: &mut [u8; 64]) = rotate_lanes }
//!
//! let mut words = [0; 64];
//! words[60] = 1;
//! rotate(Cpu::get().level(), &mut words);
//! assert_eq!(words[60..], [0, 1, 0, 0]);
//! ```

#![no_std]
#![allow(unsafe_code)]

#[cfg(feature = "std")]
extern crate std;

mod across;
mod arch;
mod bound;
mod cpu;
pub mod ct;
mod dispatch;
mod doubles;
mod extensions;
mod inout;
mod lanes;
mod limb;
mod memory;
mod portable;
mod quads;
mod signed;
mod window;

pub use across::{Across, BitString, EVEN_GROUPS};
#[cfg(target_arch = "x86_64")]
pub use arch::FusedDoubles;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub use arch::tokens::*;
pub use bound::Bound;
pub use cpu::{Cpu, Feature};
pub use dispatch::Level;
pub use doubles::{DoubleBounds, Doubles, PortableDoubles};
pub use extensions::{AesRounds, CarryLess, Extension, Mul52, Vector};
pub use inout::InOut;
pub use lanes::{Lanes, MAX_BYTES, Permute, Simd, U32Lanes, U64Lanes};
pub use limb::{Limb, Mul32, Mul64};
pub use memory::{Aligned, Spilled, afresh, align_frame, fetch, prefetch, put};
pub use portable::Portable;
pub use quads::QuadLanes;
pub use signed::{Regroup, Signed};
pub use window::Window;
