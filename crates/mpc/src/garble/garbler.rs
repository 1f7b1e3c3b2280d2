//! The side that makes the tables.

use widelane_simd::ct::{TimingGuard, declassify};

use super::gates::Machine;
use super::lower::Signal;
use super::{Plan, decode};
use crate::cipher::Cipher;
use crate::error::{Result, require};
use crate::{Block, Secrets, Seed, xor};

/// One garbling, for one evaluation. It makes its messages as they are asked for.
pub struct Garbler {
    machine: Machine,
    aes: Cipher,
    delta: Secrets<Block>,
    /// Until it has been sent.
    hash_key: Option<Block>,
    /// The labels for false and true, once the decoding has been sent.
    outputs: Option<Secrets<[Block; 2]>>,
}

crate::opaque_debug!(Garbler);

impl Garbler {
    /// Also gives the labels for false and true of each input wire. **The evaluator must get only
    /// one of each pair.**
    pub fn new(mut seed: Seed, plan: &Plan) -> (Self, Secrets<[Block; 2]>) {
        let _timing = TimingGuard::enter();
        let (mut delta, mut hash_key) = (seed.take::<16>(1), [0; 16]);
        // A wire's two labels must differ in colour.
        delta[0][0] |= 1;
        seed.fill(&mut hash_key);
        // It is the first message.
        declassify(&mut hash_key);

        let mut machine = Machine::new(plan);
        let aes = Cipher::new(machine.cpu, &hash_key);
        let zeros = &mut machine.labels[..plan.input_count()];
        seed.fill(zeros.as_flattened_mut());
        let pairs = Secrets::collect(zeros.iter().map(|zero| [*zero, xor(zero, &delta[0])]));
        (Self { machine, aes, delta, hash_key: Some(hash_key), outputs: None }, pairs)
    }

    /// The hash's key, then the tables in pieces of up to 64 KiB, then what decodes the outputs,
    /// and then `None`.
    pub fn next_message(&mut self) -> Option<Vec<u8>> {
        let Self { machine, aes, delta, .. } = self;
        if let Some(key) = self.hash_key.take() {
            return Some(Plan::HASH_KEY.write(&key));
        } else if let Some(layout) = machine.plan.tables(machine.ands_done) {
            let mut message = layout.start();
            let start = message.len();
            message.resize(layout.len(), 0);
            machine.garble(aes, &delta[0], message[start..].as_chunks_mut().0.as_chunks_mut().0);
            return Some(message);
        } else if self.outputs.is_some() {
            return None;
        }

        let _timing = TimingGuard::enter();
        machine.garble(aes, &delta[0], &mut []);
        let pair = |&Signal { wire, is_inverted }: &Signal| {
            let label = machine.labels[wire as usize];
            let other = xor(&label, &delta[0]);
            if is_inverted { [other, label] } else { [label, other] }
        };
        let pairs = self.outputs.insert(Secrets::collect(machine.plan.0.outputs.iter().map(pair)));
        let hashes = machine.hash_outputs(aes, pairs);
        Some(machine.plan.decoding().write(hashes[..2 * pairs.len()].as_flattened()))
    }

    /// The outputs, from the report of [`Evaluator::finish`](super::Evaluator::finish). The
    /// evaluator cannot forge others.
    pub fn finish(self, report: &[u8]) -> Result<Vec<bool>> {
        require(self.outputs.is_some(), "the garbler still has messages to send")?;
        let _timing = TimingGuard::enter();
        let labels = self.machine.plan.report().read(report)?;
        decode(labels.as_chunks().0, self.outputs.as_deref().unwrap_or_default())
    }
}
