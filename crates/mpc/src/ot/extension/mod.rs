//! Any number of transfers of one block among two, from 128 base transfers and AES.
//!
//! This is the extension of Ishai, Kilian, Nissim and Petrank. The receiver sends 16 bytes for each
//! transfer, in batches of any size, which are padded to a multiple of 512. Batches of several
//! thousand are the fastest. Both sides must take the same batches in the same order.
//!
//! | Form | The sender | The receiver gets |
//! |---|---|---|
//! | `random` | gets two random keys | the one of its choice |
//! | `correlated` | gets a random q, and has one [`delta`](Sender::delta) for all | q, or q ^ delta |
//! | `choose`, `transfer` | gives two messages | the one of its choice |
//!
//! # Adversary
//!
//! **Semi-honest only.** A receiver that deviates can learn delta, and with it every key. Whoever
//! uses correlated transfers must keep delta secret too. The proof takes AES in counter mode as a
//! pseudorandom generator, and AES under a public key as a random permutation. The channel must be
//! authenticated.
//!
//! ```
//! use widelane_mpc::Seed;
//! use widelane_mpc::ot::extension::{Sender, Setup};
//!
//! let (setup, offer) = Setup::new(Seed::generate()?, b"session 7");
//! let (mut sender, request) = Sender::new(Seed::generate()?, &offer, b"session 7")?;
//! let mut receiver = setup.finish(&request)?;
//!
//! let [mut chosen, mut zeros, mut ones] = [[[0; 16]; 2]; 3];
//! let columns = receiver.random(&[true, false], &mut chosen)?;
//! sender.random(&columns, &mut zeros, &mut ones)?;
//! assert_eq!(chosen, [ones[0], zeros[1]]);
//! # Ok::<(), widelane_mpc::Error>(())
//! ```

mod columns;
mod receiver;
mod sender;
mod tile;

use std::ops::Range;

pub use receiver::{Pending, Receiver, Setup};
pub use sender::Sender;
use tile::{COLUMNS, Matrix, TILE};

use super::Shape;
use crate::Block;
use crate::error::{Result, require};
use crate::message::{Kind, Layout};

/// The most transfers in one batch. There may be any number of batches.
pub const MAX_BATCH: usize = 1 << 24;

const BASE: Shape = Shape { count: COLUMNS, options: 2 };
pub(crate) const OFFER_LEN: usize = BASE.offer().len();
pub(crate) const REQUEST_LEN: usize = BASE.request().len();

/// Some transfers, and the number of the first. Padding is numbered too.
#[derive(Clone, Copy)]
struct Batch {
    first: u64,
    count: usize,
}

impl Batch {
    fn new(first: u64, count: usize) -> Result<Self> {
        require(count <= MAX_BATCH, "the batch is over the limit of 2^24 transfers")?;
        Ok(Self { first, count })
    }

    fn end(self) -> u64 {
        self.first + self.count.next_multiple_of(TILE) as u64
    }

    fn layout(self, kind: Kind, body_len: usize) -> Layout<2> {
        let first = ("number of the batch's first transfer", self.first);
        Layout { kind, numbers: [first, ("size of the batch", self.count as u64)], body_len }
    }

    fn columns(self, kind: Kind) -> Layout<2> {
        self.layout(kind, 16 * self.count.next_multiple_of(TILE))
    }

    fn masked_pairs(self) -> Layout<2> {
        self.layout(Kind::MaskedPairs, 32 * self.count)
    }
}

/// The lengths of the two messages of `count` chosen transfers.
pub(crate) fn chosen_lens(count: usize) -> [usize; 2] {
    let batch = Batch { first: 0, count };
    [batch.columns(Kind::ChosenColumns).len(), batch.masked_pairs().len()]
}

fn bit(block: &Block, index: usize) -> u8 {
    block[index / 8] >> (index % 8) & 1
}

/// Takes a tile of the matrix, with the places of its transfers in the batch.
type Visit<'a> = &'a mut dyn FnMut(&mut Matrix, usize, Range<usize>);

fn visit_span(matrix: &mut Matrix, start: usize, count: usize, visit: Visit) {
    for tile in 0..count.div_ceil(TILE) {
        visit(matrix, tile, start + tile * TILE..start + count.min((tile + 1) * TILE));
    }
}
