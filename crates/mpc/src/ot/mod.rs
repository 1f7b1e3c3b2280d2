//! Oblivious transfer: the receiver learns one of the sender's keys or messages, and the sender does
//! not learn which.
//!
//! This is the simplest OT of Chou and Orlandi, from Chou, *Accelerating Pre- and Post-Quantum
//! Cryptography*, 7. For more than a few hundred transfers, use the [`extension`].
//!
//! # Adversary
//!
//! The request hides the choices from any sender, whatever its power. A receiver, even one that
//! deviates, cannot compute two keys of one transfer, if the hash is a random oracle and
//! Diffie-Hellman on Curve25519 is hard. That is privacy alone: the paper's claim of universal
//! composability was withdrawn. A sender can spoil one ciphertext, so it learns about the choices if
//! it learns whether [`Receiver::receive`] failed. The channel must be authenticated.
//!
//! ```
//! use widelane_mpc::Seed;
//! use widelane_mpc::ot::{Receiver, Sender};
//!
//! // One transfer, of one message among three.
//! let (sender, offer) = Sender::new(Seed::generate()?, 1, 3, b"session 7")?;
//! let (receiver, request) = Receiver::new(Seed::generate()?, &offer, &[2], 3, b"session 7")?;
//! let reply = sender.transfer(&request, &[b"north", b"south", b"below"])?;
//! assert_eq!(*receiver.receive(&reply, 5)?, *b"below");
//! # Ok::<(), widelane_mpc::Error>(())
//! ```

pub mod extension;
mod receiver;
mod robust;
mod sender;

pub use receiver::Receiver;
pub use sender::Sender;
use sha2::{Digest, Sha512_256};
use widelane_arith::edwards25519::{Point, decompress_strictly};
use widelane_arith::p25519::{Words, words_of};
use widelane_simd::Cpu;

use crate::error::{Error, Result, require};
use crate::message::{Kind, Layout};
use crate::{Secrets, Seed};

/// The most keys in a run: its transfers times the options of each.
pub const MAX_KEYS: usize = 1 << 22;
/// The most bytes in all the messages of a run.
pub const MAX_BYTES: usize = 1 << 30;

/// A random key, which is bound to its run and its place there.
pub type Key = [u8; 32];

/// The points that are multiplied, and then encoded, together.
const GROUP: usize = 64;

#[derive(Clone, Copy)]
struct Shape {
    count: usize,
    options: usize,
}

impl Shape {
    fn new(count: usize, options: usize) -> Result<Self> {
        require(options >= 2, "a transfer needs at least two options")?;
        let is_small = count.max(1).saturating_mul(options) <= MAX_KEYS;
        require(is_small, "the transfers times their options are over the limit of 2^22")?;
        Ok(Self { count, options })
    }

    const fn offer(self) -> Layout<2> {
        let numbers = [
            ("number of transfers", self.count as u64),
            ("number of options", self.options as u64),
        ];
        Layout { kind: Kind::Offer, numbers, body_len: 32 }
    }

    const fn request(self) -> Layout<0> {
        Layout::plain(Kind::Request, 32 * self.count)
    }
}

/// The hash of everything that was said, from which the keys are derived.
#[derive(Clone)]
struct Transcript([u8; 32]);

impl Transcript {
    fn new(context: &[u8]) -> Self {
        Self(Sha512_256::new_with_prefix("Widelane OT").chain_update(context).finalize().into())
    }

    fn with(&self, message: &[u8]) -> Self {
        Self(Sha512_256::new_with_prefix(self.0).chain_update(message).finalize().into())
    }

    /// The index tells apart two transfers for which the receiver sent the same point.
    fn key(&self, index: usize, point: &[u8; 32]) -> Key {
        let hash = Sha512_256::new_with_prefix(self.0).chain_update((index as u64).to_le_bytes());
        hash.chain_update(point).finalize().into()
    }
}

/// Multiples of 8 below 2^255. Modulo the group's order, they are within 2^-127 of uniform.
fn random_scalars(seed: &mut Seed, count: usize) -> Secrets<Words> {
    Secrets::collect(seed.take::<32>(count).iter().map(|bytes| {
        let [a, b, c, d] = words_of(bytes);
        [a & !7, b, c, d & u64::MAX >> 1]
    }))
}

fn decode(cpu: Cpu, encodings: &[u8]) -> Result<Vec<Point>> {
    let encodings = encodings.as_chunks().0;
    let mut points = vec![None; encodings.len()];
    decompress_strictly(cpu, encodings, &mut points);
    points
        .iter()
        .enumerate()
        .map(|(index, point)| point.ok_or(Error::InvalidPoint(index)))
        .collect()
}
