//! Collisions in a truncated hash, by van Oorschot and Wiener, "Parallel Collision Search with
//! Cryptanalytic Applications".
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use widelane_analysis::collide::{self, Hash};
//! use widelane_analysis::run::Options;
//!
//! let hash = Hash::sha256();
//! let outcome = collide::solve(&hash, 24, &Options::default(), |_| ControlFlow::Continue(()))?;
//! let collision = outcome.solved().unwrap();
//! assert_ne!(collision.a, collision.b);
//! assert_eq!(hash.digest(&collision.a)[..3], hash.digest(&collision.b)[..3]);
//! # Ok::<(), widelane_analysis::Error>(())
//! ```

mod hash;
mod sha256;
#[cfg(test)]
mod tests;
mod walks;

use std::f64::consts::FRAC_PI_2;
use std::ops::ControlFlow;

pub use hash::Hash;
use walks::Walks;

use crate::ErrorKind;
use crate::error::{Result, ensure};
use crate::points::Store;
use crate::run::{Identity, Options, Outcome, Progress, Run};

/// The most bits of a digest that a search takes.
pub const MAX_BITS: u32 = 128;

/// Two different inputs whose digests start alike.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collision {
    /// The lesser input.
    pub a: [u8; 16],
    /// The greater input.
    pub b: [u8; 16],
    /// The hashes of all walks, with those of earlier calls on the same folder.
    pub hashes: f64,
}

/// The hashes that a search expects.
pub fn expected_hashes(bits: u32) -> f64 {
    (FRAC_PI_2 * f64::from(bits).exp2()).sqrt()
}

/// A short spell of a search on this thread, for timing. It returns the number of its hashes.
#[doc(hidden)]
pub fn spell<'a>(hash: &'a Hash) -> impl FnMut() -> u64 + 'a {
    walks::spell(Walks { hash, bits: 64 })
}

/// Finds two inputs whose digests share their first `bits` bits. [`run`](crate::run) describes the
/// options and the observer.
pub fn solve(
    hash: &Hash,
    bits: u32,
    options: &Options,
    mut observer: impl FnMut(&Progress) -> ControlFlow<()>,
) -> Result<Outcome<Collision>> {
    solve_observed(Walks { hash, bits }, options, &mut observer)
}

fn solve_observed(
    walks: Walks,
    options: &Options,
    observer: &mut dyn FnMut(&Progress) -> ControlFlow<()>,
) -> Result<Outcome<Collision>> {
    let Walks { hash, bits } = walks;
    ensure!((1..=MAX_BITS).contains(&bits), Limit, "{bits} bits are not from 1 to {MAX_BITS}");
    let identity = Identity {
        solver: "collide".into(),
        instance: format!("hash = {}\nbits = {bits}\n", hash.name()),
        digest: hash.examine(bits)?,
        parameters: "walks 1".into(),
    };
    let run = Run::start(options, &identity, observer)?;
    let outcome = match run.lead(|database| database.result(0))? {
        Some(known) => Outcome::Solved(known),
        None => {
            let (memory, is_stopping) = (options.memory, || run.is_stopping());
            let resolve =
                |seeds| walks.resolve(seeds, &is_stopping).map(|[a, b]| format!("{a} {b}"));
            run.search(0, &walks, |db| Store::open(db, 0, memory, &resolve, &is_stopping))?
        }
    };
    outcome.try_map(|text| {
        let inputs = text.split_once(' ').and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
        let (a, b) = inputs
            .filter(|&(a, b): &(u128, u128)| a < b && walks.next(a) == walks.next(b))
            .ok_or_else(|| ErrorKind::Damaged.because("the saved inputs do not collide"))?;
        let hashes = run.lead(|database| {
            database.save_answer(&text)?;
            database.work()
        })?;
        Ok(Collision { a: a.to_be_bytes(), b: b.to_be_bytes(), hashes })
    })
}
