//! Two-party computation: oblivious transfer and garbled circuits. **The code is unaudited.**
//!
//! | To | Use | Against |
//! |---|---|---|
//! | compute a circuit on two private inputs | [`Party`] | a semi-honest peer |
//! | make a few oblivious transfers | [`ot`] | any peer, for privacy alone |
//! | make millions | [`ot::extension`] | a semi-honest peer |
//! | garble within another protocol | [`garble`] | a semi-honest peer |
//!
//! A *semi-honest* peer follows the protocol, and then studies what it saw. Nothing here does I/O:
//! each step takes bytes and gives bytes. **You must carry them over an authenticated channel.**
//!
//! ```
//! use widelane_circuit::Builder;
//! use widelane_mpc::garble::{Plan, blocks};
//! use widelane_mpc::{Party, Seed};
//!
//! let mut builder = Builder::new();
//! let (x, y) = (builder.input(2), builder.input(2));
//! let is_greater = blocks::greater(&mut builder, &x, &y);
//! builder.output(&[is_greater]);
//! let plan = Plan::new(&builder.finish()?);
//!
//! let mut alice = Party::garbler(Seed::generate()?, &plan, &[true, true])?;
//! let mut bob = Party::evaluator(Seed::generate()?, &plan, &[false, true])?;
//! while alice.outputs().is_none() {
//!     while let Some(message) = alice.next_message() {
//!         bob.receive(&message)?;
//!     }
//!     while let Some(message) = bob.next_message() {
//!         alice.receive(&message)?;
//!     }
//! }
//! assert_eq!(bob.outputs(), Some(&[true][..]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cipher;
mod error;
pub mod garble;
mod message;
pub mod ot;
mod party;
mod secret;

pub use error::Error;
pub use party::Party;
pub use secret::{Secrets, Seed};

/// A wire's label, or a key or message of the extension.
pub type Block = [u8; 16];

#[inline(always)]
fn xor(a: &Block, b: &Block) -> Block {
    (u128::from_ne_bytes(*a) ^ u128::from_ne_bytes(*b)).to_ne_bytes()
}

/// One of two blocks, in constant time.
#[inline(always)]
fn select(bit: bool, [zero, one]: &[Block; 2]) -> Block {
    let mask = u128::from(widelane_simd::ct::Mask::from_bit(bit.into()).bits());
    xor(zero, &(u128::from_ne_bytes(xor(zero, one)) & (mask << 64 | mask)).to_ne_bytes())
}

/// Gives types that hold secrets a `Debug` that shows none.
macro_rules! opaque_debug {
    ($($type:ident),+) => {$(
        impl std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(concat!(stringify!($type), "(..)"))
            }
        }
    )+};
}
use opaque_debug;
