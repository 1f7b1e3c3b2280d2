//! The order of the gates, and the places of their labels.
//!
//! Both are part of the protocol: tables follow this order, and the digest covers it.

use std::fmt;
use std::sync::Arc;

use sha2::{Digest, Sha512_256};
use widelane_circuit::Circuit;

use super::lower::{Lowered, Node, Signal};
use crate::message::{Kind, Layout};

/// The most AND gates in a step.
const WIDTH: usize = 64;
/// The gates beyond the last that a kernel may read.
const PADDING: usize = 16;
/// The AND gates whose tables fill a message of 64 KiB.
const PIECE: usize = 2048;
/// Gates move only within a window of this many, which keeps a long circuit's labels in the cache.
const WINDOW: usize = 1 << 16;

/// A circuit that is ready to be garbled or evaluated, any number of times. A clone shares it.
#[derive(Clone)]
pub struct Plan(pub(super) Arc<Program>);

pub(super) struct Program {
    /// They have the first slots, and the constant false has the next.
    pub(super) inputs: usize,
    pub(super) slots: usize,
    pub(super) steps: Vec<Step>,
    pub(super) xors: Xors,
    /// They end with padding.
    pub(super) ands: Vec<And>,
    /// With slots in place of wires.
    pub(super) outputs: Vec<Signal>,
    digest: [u8; 32],
}

/// For each, two labels to read and one to write.
pub(super) enum Xors {
    /// As offsets in bytes, which need no check and no shift. That halves the work.
    Near(Vec<[u16; 3]>),
    /// As slots.
    Far(Vec<[u32; 3]>),
}

/// The slots that any offset of 16 bits stays within.
pub(super) const NEAR_SLOTS: usize = (1 << 12) + 1;

/// Some XORs, and then some ANDs, none of which reads another.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    pub(super) xors: u32,
    pub(super) ands: u32,
}

/// The slots of the inputs and of the result, and then a bit for each input that is inverted.
pub(super) type And = [u32; 4];

impl Plan {
    /// Rewrites the circuit in XOR and AND, drops what no output needs, and puts the ANDs of one
    /// depth side by side.
    pub fn new(circuit: &Circuit) -> Self {
        let lowered = Lowered::new(circuit);
        Self(Arc::new(Program::assemble(circuit, &lowered, reader_counts(&lowered))))
    }

    /// The number of input wires.
    pub fn input_count(&self) -> usize {
        self.0.inputs
    }

    /// The number of AND gates, each of which costs 32 bytes.
    pub fn and_count(&self) -> usize {
        self.0.ands.len() - PADDING
    }

    /// A hash that is equal on two sides only if they can work together.
    pub fn digest(&self) -> &[u8; 32] {
        &self.0.digest
    }

    /// The tables that follow those of the first `done` ANDs, if there are any.
    pub(super) fn tables(&self, done: usize) -> Option<Layout<1>> {
        let count = PIECE.min(self.and_count() - done);
        let numbers = [("number of the first table", done as u64)];
        (count > 0).then_some(Layout { kind: Kind::Tables, numbers, body_len: 32 * count })
    }

    pub(super) const HASH_KEY: Layout<0> = Layout::plain(Kind::HashKey, 16);

    pub(super) fn decoding(&self) -> Layout<0> {
        Layout::plain(Kind::Decoding, 32 * self.0.outputs.len())
    }

    pub(crate) fn report(&self) -> Layout<0> {
        Layout::plain(Kind::OutputLabels, 16 * self.0.outputs.len())
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan").field("and_count", &self.and_count()).finish_non_exhaustive()
    }
}

/// How often each wire is read, by the outputs and by the nodes that they need.
fn reader_counts(Lowered { zero, nodes, outputs }: &Lowered) -> Vec<u32> {
    let mut counts = vec![0; zero + 1 + nodes.len()];
    outputs.iter().for_each(|output| counts[output.wire as usize] += 1);
    for (index, node) in nodes.iter().enumerate().rev() {
        if counts[zero + 1 + index] > 0 {
            node.inputs.iter().for_each(|input| counts[input.wire as usize] += 1);
        }
    }
    counts
}

/// The wires of the needed nodes, in order, each after its stage and its depth within that.
///
/// Odd stages have ANDs and even ones XORs, and a node takes the first that it can. Sorting XORs by
/// depth keeps each away from those that it must wait for.
fn order(lowered: &Lowered, readers: &[u32]) -> Vec<[u32; 3]> {
    let mut places = vec![(0, 0); lowered.zero + 1];
    let mut order = Vec::with_capacity(lowered.nodes.len());
    let (mut floor, mut last) = (0, 0);
    for (index, Node { is_and, inputs }) in lowered.nodes.iter().enumerate() {
        if index.is_multiple_of(WINDOW) {
            floor = (last + 2) & !1;
        }
        let [a, b] = inputs.map(|input| places[input.wire as usize]);
        let (stage, depth): (u32, u32) = a.max(b).max((floor, 0));
        let place = match (is_and, stage % 2 == 1) {
            (true, _) => ((stage + 1) | 1, 0),
            (false, true) => (stage + 1, 1),
            (false, false) => (stage, depth + 1),
        };
        if readers[places.len()] > 0 {
            order.push([place.0, place.1, places.len() as u32]);
        }
        places.push(place);
        last = last.max(place.0);
    }
    order.sort_unstable();
    order
}

impl Program {
    fn assemble(circuit: &Circuit, lowered: &Lowered, mut readers: Vec<u32>) -> Self {
        let first = lowered.zero + 1;
        let (mut steps, mut xors, mut ands) = (Vec::new(), Vec::new(), Vec::new());
        let mut slot_of = Vec::from_iter(0..readers.len() as u32);
        let (mut free, mut slots) = (Vec::new(), first as u32);
        let (mut step, mut step_stage) = (Step::default(), 0);
        for [stage, _, wire] in order(lowered, &readers) {
            let is_full = step.ands as usize == WIDTH || ands.len().is_multiple_of(PIECE);
            if step.ands > 0 && (stage != step_stage || is_full) {
                steps.push(std::mem::take(&mut step));
            }
            step_stage = stage;

            let Node { is_and, inputs } = lowered.nodes[wire as usize - first];
            let [a, b] = inputs.map(|input| {
                let wire = input.wire as usize;
                readers[wire] -= 1;
                free.extend((readers[wire] == 0).then_some(slot_of[wire]));
                slot_of[wire]
            });
            let result = free.pop().unwrap_or(slots);
            (slot_of[wire as usize], slots) = (result, slots.max(result + 1));
            if is_and {
                let [first, second] = inputs.map(|input| u32::from(input.is_inverted));
                ands.push([a, b, result, first | second << 1]);
                step.ands += 1;
            } else {
                xors.push([a, b, result]);
                step.xors += 1;
            }
        }
        steps.push(step);
        let placed = |output: &Signal| Signal { wire: slot_of[output.wire as usize], ..*output };
        let outputs = Vec::from_iter(lowered.outputs.iter().map(placed));
        let digest = digest(circuit, &steps, &xors, &ands, &outputs);
        ands.extend([[0; 4]; PADDING]);
        let (slots, xors) = match slots as usize {
            ..NEAR_SLOTS => {
                let offsets = xors.iter().map(|slots| slots.map(|slot| 16 * slot as u16));
                (NEAR_SLOTS, Xors::Near(offsets.collect()))
            }
            slots => (slots, Xors::Far(xors)),
        };
        Self { inputs: lowered.zero, slots, steps, xors, ands, outputs, digest }
    }
}

fn digest(
    circuit: &Circuit,
    steps: &[Step],
    xors: &[[u32; 3]],
    ands: &[And],
    outputs: &[Signal],
) -> [u8; 32] {
    let mut hash = Sha512_256::new_with_prefix("Widelane plan");
    let mut add = |words: &[u32]| words.iter().for_each(|word| hash.update(word.to_le_bytes()));
    for widths in [circuit.input_widths(), circuit.output_widths()] {
        add(&[widths.len() as u32]);
        widths.iter().for_each(|&width| add(&[width as u32]));
    }
    add(&[steps.len() as u32]);
    steps.iter().for_each(|step| add(&[step.xors, step.ands]));
    add(xors.as_flattened());
    add(ands.as_flattened());
    outputs.iter().for_each(|output| add(&[output.wire, output.is_inverted.into()]));
    hash.finalize().into()
}
