//! Generalised birthday problems: choose an entry from each of several lists, so that their xor is
//! zero.
//!
//! | Problem | Type |
//! |---|---|
//! | Any lists | [`Lists`] |
//! | Collisions in the compression function of FSB | [`Fsb`] |
//! | Zcash's proof of work | [`Equihash`] |
//!
//! The first two run on Wagner's tree, in memory, on disk or on a cluster, as in Schwabe, *High-Speed
//! Cryptography and Cryptanalysis*, chapter 7.
//!
//! ```
//! use std::ops::ControlFlow::Continue;
//! use widelane_analysis::birthday::{Choices, Fsb};
//! use widelane_analysis::run::Options;
//!
//! let fsb = Fsb::new(8 * 256, 8, 48)?;
//! let outcome = fsb.solve(&Choices::default(), &Options::default(), |_| Continue(()))?;
//! assert!(fsb.verify(&outcome.solved().unwrap().indices));
//! # Ok::<(), widelane_analysis::Error>(())
//! ```

mod equihash;
mod fsb;
mod lists;
mod pi;
mod tree;

pub use equihash::{Equihash, EquihashSolutions, EquihashSolver};
pub use fsb::Fsb;
pub use lists::Lists;
pub use tree::{Choices, Plan, Pollard, Solution, steps_per_second};
