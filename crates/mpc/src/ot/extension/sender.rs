//! The side with the pairs. Its row i is the receiver's, plus delta if choice i is true.

use widelane_simd::Cpu;
use widelane_simd::ct::TimingGuard;

use super::columns::{counters, generator, join};
use super::tile::{COLUMNS, Matrix, SPAN, TILE};
use super::{Batch, bit};
use crate::cipher::Cipher;
use crate::error::{Result, require};
use crate::message::Kind;
use crate::ot::{self, Key, Transcript};
use crate::{Block, Secrets, Seed, xor};

/// The sender. A batch that fails changes nothing, and none is taken twice.
pub struct Sender {
    delta: Secrets<Block>,
    generators: Vec<Cipher>,
    matrix: Matrix,
    next: u64,
}

crate::opaque_debug!(Sender);

impl Sender {
    /// Answers the offer of a [`Setup`](super::Setup), and gives the request to send.
    pub fn new(mut seed: Seed, offer: &[u8], context: &[u8]) -> Result<(Self, Vec<u8>)> {
        let delta = seed.take(1);
        let choices = Secrets::collect((0..COLUMNS).map(|column| bit(&delta[0], column).into()));
        let (base, request) = ot::Receiver::new(seed, offer, &choices, 2, context)?;
        let transcript = Transcript::new(context).with(offer).with(&request);
        Ok((Self::with_keys(&delta[0], &base.keys(), &transcript), request))
    }

    /// Starts from base transfers of your own, which serve nothing else. Key i is the one that bit i
    /// of `delta` chose, from the lowest bit of its first byte.
    pub fn from_base_keys(delta: &Block, keys: &[Key; 128], context: &[u8]) -> Self {
        Self::with_keys(delta, keys, &Transcript::new(context))
    }

    fn with_keys(delta: &Block, keys: &[Key], transcript: &Transcript) -> Self {
        let (delta, cpu) = (Secrets::collect([*delta].into_iter()), Cpu::get());
        let generators = keys.iter().map(|key| generator(cpu, key)).collect();
        Self { delta, generators, matrix: Matrix::new(cpu, transcript), next: 0 }
    }

    /// The secret difference within every correlated pair.
    pub fn delta(&self) -> &Block {
        &self.delta[0]
    }

    /// Fills `zeros` and `ones` with the keys for the choices false and true.
    pub fn random(
        &mut self,
        columns: &[u8],
        zeros: &mut [Block],
        ones: &mut [Block],
    ) -> Result<()> {
        self.keys(Kind::RandomColumns, columns, zeros, ones).map(drop)
    }

    /// Fills `zeros` with the keys for the choice false. Those for true are these plus delta.
    pub fn correlated(&mut self, columns: &[u8], zeros: &mut [Block]) -> Result<()> {
        let batch = Batch::new(self.next, zeros.len())?;
        self.each_tile(Kind::CorrelatedColumns, batch, columns, &mut |matrix, tile, range| {
            zeros[range.clone()].copy_from_slice(&matrix.transpose(tile)[..range.len()]);
        })
    }

    /// Answers [`Receiver::choose`](super::Receiver::choose) with a pair of messages for each choice.
    pub fn transfer(&mut self, columns: &[u8], pairs: &[[Block; 2]]) -> Result<Vec<u8>> {
        let count = Batch::new(self.next, pairs.len())?.count;
        let (mut zeros, mut ones) = (Secrets::zeros(count), Secrets::zeros(count));
        let batch = self.keys(Kind::ChosenColumns, columns, &mut zeros, &mut ones)?;
        let mut reply = batch.masked_pairs().start();
        for (pair, (zero, one)) in pairs.iter().zip(zeros.iter().zip(&*ones)) {
            reply.extend_from_slice([xor(&pair[0], zero), xor(&pair[1], one)].as_flattened());
        }
        Ok(reply)
    }

    fn keys(
        &mut self,
        kind: Kind,
        columns: &[u8],
        zeros: &mut [Block],
        ones: &mut [Block],
    ) -> Result<Batch> {
        require(zeros.len() == ones.len(), "there must be room for as many ones as zeros")?;
        let (batch, delta) = (Batch::new(self.next, zeros.len())?, *self.delta());
        self.each_tile(kind, batch, columns, &mut |matrix, tile, range| {
            let first = batch.first + range.start as u64;
            matrix.transpose(tile);
            matrix.hash(&[0; 16], first, &mut zeros[range.clone()]);
            matrix.hash(&delta, first, &mut ones[range]);
        })?;
        Ok(batch)
    }

    fn each_tile(
        &mut self,
        kind: Kind,
        batch: Batch,
        message: &[u8],
        visit: super::Visit,
    ) -> Result<()> {
        let mut theirs = batch.columns(kind).read(message)?;
        let _timing = TimingGuard::enter();
        self.next = batch.end();
        for start in (0..batch.count).step_by(SPAN) {
            let count = SPAN.min(batch.count - start);
            let len = 16 * count.next_multiple_of(TILE);
            let sent = theirs.split_off(..len).expect("the length was checked");
            let (cpu, counters) = (self.matrix.cpu, counters(batch.first + start as u64));
            join(cpu, &self.generators, &counters, &self.delta[0], self.matrix.columns(), sent);
            super::visit_span(&mut self.matrix, start, count, visit);
        }
        Ok(())
    }
}
