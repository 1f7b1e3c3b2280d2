//! The side with the choices. For each column, it sends the sum of two generators and the choices.

use widelane_simd::Cpu;
use widelane_simd::ct::{TimingGuard, wipe_with};

use super::columns::{counters, generator, split};
use super::tile::{COLUMNS, Matrix, SPAN, TILE, pack};
use super::{Batch, Visit, visit_span};
use crate::cipher::Cipher;
use crate::error::{Result, require};
use crate::message::Kind;
use crate::ot::{self, Key, Transcript};
use crate::{Block, Secrets, Seed, select, xor};

/// The receiver during the base transfers, in which it is the sender.
pub struct Setup {
    base: ot::Sender,
    transcript: Transcript,
}

/// The receiver. A batch that fails changes nothing.
pub struct Receiver {
    generators: Vec<[Cipher; 2]>,
    matrix: Matrix,
    next: u64,
}

/// A batch of chosen transfers that waits for the sender's reply.
pub struct Pending {
    batch: Batch,
    choices: Secrets<bool>,
    keys: Secrets<Block>,
}

crate::opaque_debug!(Setup, Receiver, Pending);

impl Setup {
    /// Gives the offer to send. `context` is as for [`ot::Sender::new`].
    pub fn new(seed: Seed, context: &[u8]) -> (Self, Vec<u8>) {
        let (base, offer) =
            ot::Sender::new(seed, COLUMNS, 2, context).expect("the shape is allowed");
        (Self { base, transcript: Transcript::new(context).with(&offer) }, offer)
    }

    /// Takes the request of [`Sender::new`](super::Sender::new).
    pub fn finish(self, request: &[u8]) -> Result<Receiver> {
        let keys = self.base.keys(request)?;
        Ok(Receiver::with_keys(keys.as_chunks().0, &self.transcript.with(request)))
    }
}

impl Receiver {
    /// Starts from the sender's keys of base transfers of your own, which serve nothing else.
    pub fn from_base_keys(keys: &[[Key; 2]; 128], context: &[u8]) -> Self {
        Self::with_keys(keys, &Transcript::new(context))
    }

    fn with_keys(keys: &[[Key; 2]], transcript: &Transcript) -> Self {
        let cpu = Cpu::get();
        let generators = keys.iter().map(|[a, b]| [generator(cpu, a), generator(cpu, b)]).collect();
        Self { generators, matrix: Matrix::new(cpu, transcript), next: 0 }
    }

    /// Fills `keys` with the chosen random keys, and gives the columns to send.
    pub fn random(&mut self, choices: &[bool], keys: &mut [Block]) -> Result<Vec<u8>> {
        self.keys(Kind::RandomColumns, choices, keys)
    }

    /// Fills `keys` with the chosen correlated keys, and gives the columns to send.
    pub fn correlated(&mut self, choices: &[bool], keys: &mut [Block]) -> Result<Vec<u8>> {
        require(choices.len() == keys.len(), ROOM)?;
        self.each_tile(Kind::CorrelatedColumns, choices, &mut |matrix, tile, range| {
            keys[range.clone()].copy_from_slice(&matrix.transpose(tile)[..range.len()]);
        })
    }

    /// Starts transfers of the sender's own messages, and gives the columns to send.
    pub fn choose(&mut self, choices: &[bool]) -> Result<(Pending, Vec<u8>)> {
        let batch = Batch::new(self.next, choices.len())?;
        let mut keys = Secrets::zeros(batch.count);
        let columns = self.keys(Kind::ChosenColumns, choices, &mut keys)?;
        Ok((Pending { batch, choices: Secrets::collect(choices.iter().copied()), keys }, columns))
    }

    fn keys(&mut self, kind: Kind, choices: &[bool], keys: &mut [Block]) -> Result<Vec<u8>> {
        require(choices.len() == keys.len(), ROOM)?;
        let first = self.next;
        self.each_tile(kind, choices, &mut |matrix, tile, range| {
            matrix.transpose(tile);
            matrix.hash(&[0; 16], first + range.start as u64, &mut keys[range]);
        })
    }

    fn each_tile(&mut self, kind: Kind, choices: &[bool], visit: Visit) -> Result<Vec<u8>> {
        let batch = Batch::new(self.next, choices.len())?;
        let _timing = TimingGuard::enter();
        self.next = batch.end();
        let (mut message, mut packed) = (batch.columns(kind).start(), [[0; TILE / 8]; SPAN / TILE]);
        for (span, choices) in choices.chunks(SPAN).enumerate() {
            choices
                .chunks(TILE)
                .zip(&mut packed)
                .for_each(|(choices, column)| pack(choices, column));
            let start = message.len();
            message.resize(start + 16 * choices.len().next_multiple_of(TILE), 0);
            let (cpu, counters) = (self.matrix.cpu, counters(batch.first + (span * SPAN) as u64));
            let (columns, sent) = (self.matrix.columns(), &mut message[start..]);
            split(cpu, &self.generators, &counters, packed.as_flattened(), columns, sent);
            visit_span(&mut self.matrix, span * SPAN, choices.len(), visit);
        }
        wipe_with(packed.as_flattened_mut(), 0);
        Ok(message)
    }
}

const ROOM: &str = "there must be room for one key for each choice";

impl Pending {
    /// The chosen messages, from the reply of [`Sender::transfer`](super::Sender::transfer).
    pub fn receive(mut self, reply: &[u8]) -> Result<Secrets<Block>> {
        let pairs = self.batch.masked_pairs().read(reply)?.as_chunks().0.as_chunks().0;
        let _timing = TimingGuard::enter();
        for (key, (pair, &choice)) in self.keys.iter_mut().zip(pairs.iter().zip(&*self.choices)) {
            *key = xor(key, &select(choice, pair));
        }
        Ok(self.keys)
    }
}
