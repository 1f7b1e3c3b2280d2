//! The side that has one label for each wire.

use widelane_simd::ct::TimingGuard;

use super::gates::Machine;
use super::{Plan, decode};
use crate::cipher::Cipher;
use crate::error::{Error, Result, require};
use crate::{Block, Secrets};

/// One evaluation. It keeps no table, and only the labels that are still needed.
pub struct Evaluator {
    machine: Machine,
    /// From the first message.
    aes: Option<Cipher>,
    /// From the last: the outputs, and the report of their labels.
    result: Option<(Vec<bool>, Vec<u8>)>,
}

crate::opaque_debug!(Evaluator);

impl Evaluator {
    /// Takes a label for each input wire.
    pub fn new(plan: &Plan, labels: &[Block]) -> Result<Self> {
        require(labels.len() == plan.input_count(), "there must be a label for each input wire")?;
        let mut machine = Machine::new(plan);
        machine.labels[..labels.len()].copy_from_slice(labels);
        Ok(Self { machine, aes: None, result: None })
    }

    /// The length of the garbler's next message, or `None` after its last.
    pub fn expected_len(&self) -> Option<usize> {
        let Machine { plan, ands_done, .. } = &self.machine;
        match (&self.aes, plan.tables(*ands_done)) {
            (None, _) => Some(Plan::HASH_KEY.len()),
            (_, Some(tables)) => Some(tables.len()),
            _ => self.result.is_none().then(|| plan.decoding().len()),
        }
    }

    /// Takes the garbler's next message. An altered table that matters shows at the last one.
    pub fn receive(&mut self, message: &[u8]) -> Result<()> {
        let machine = &mut self.machine;
        let Some(aes) = &self.aes else {
            let key = Plan::HASH_KEY.read(message)?.as_chunks().0;
            self.aes = Some(Cipher::new(machine.cpu, &key[0]));
            return Ok(());
        };
        if let Some(layout) = machine.plan.tables(machine.ands_done) {
            machine.evaluate(aes, layout.read(message)?.as_chunks().0.as_chunks().0);
            return Ok(());
        } else if self.result.is_some() {
            return Err(Error::UnexpectedMessage);
        }

        let pairs = machine.plan.decoding().read(message)?.as_chunks().0.as_chunks().0;
        let _timing = TimingGuard::enter();
        machine.evaluate(aes, &[]);
        let wires = machine.plan.0.outputs.iter().map(|output| output.wire as usize);
        let labels = Secrets::collect(wires.map(|wire| [machine.labels[wire]]));
        let outputs = decode(&machine.hash_outputs(aes, &labels)[..labels.len()], pairs)?;
        let report = machine.plan.report().write(labels.as_flattened().as_flattened());
        self.result = Some((outputs, report));
        Ok(())
    }

    /// The outputs, and a report from which the garbler learns them too, if you send it.
    pub fn finish(self) -> Result<(Vec<bool>, Vec<u8>)> {
        self.result.ok_or(Error::InvalidArgument("the evaluator still has messages to receive"))
    }
}
