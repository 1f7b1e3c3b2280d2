//! The gates on labels. A vector has an AND in each quad.
//!
//! The garbler keeps each wire's label for false, and the other is that plus `delta`. A label's
//! lowest bit, its *colour*, tells the evaluator whether to use a row.

use std::ops::Range;

use widelane_simd::ct::TimingGuard;
use widelane_simd::{Cpu, Lanes, U32Lanes, unroll};

use super::Plan;
use super::plan::{And, NEAR_SLOTS, Xors};
use crate::cipher::{BATCH, Blocks, Cipher, Unit, unit_kernel};
use crate::{Block, Secrets};

/// One side's way through a plan.
pub(super) struct Machine {
    pub(super) plan: Plan,
    pub(super) labels: Secrets<Block>,
    pub(super) cpu: Cpu,
    steps_done: usize,
    xors_done: usize,
    pub(super) ands_done: usize,
}

unit_kernel! {
    fn garble(machine: &mut Machine, aes: &Cipher, delta: &Block, tables: &mut [[Block; 2]]) = garble_on
}
unit_kernel! { fn evaluate(machine: &mut Machine, aes: &Cipher, tables: &[[Block; 2]]) = evaluate_on }
unit_kernel! { fn hash(aes: &Cipher, blocks: &mut [Block]) = hash_on }

impl Machine {
    /// Its labels are zeros.
    pub(super) fn new(plan: &Plan) -> Self {
        let (labels, cpu) = (Secrets::zeros(plan.0.slots), Cpu::get());
        Self { plan: plan.clone(), labels, cpu, steps_done: 0, xors_done: 0, ands_done: 0 }
    }

    /// Runs steps until one needs more tables than are left.
    pub(super) fn garble(&mut self, aes: &Cipher, delta: &Block, tables: &mut [[Block; 2]]) {
        let _timing = TimingGuard::enter();
        garble(self.cpu, self, aes, delta, tables);
    }

    pub(super) fn evaluate(&mut self, aes: &Cipher, tables: &[[Block; 2]]) {
        let _timing = TimingGuard::enter();
        evaluate(self.cpu, self, aes, tables);
    }

    /// Hashes `N` labels for each output, with the numbers that follow those of the ANDs. Padding
    /// follows the hashes.
    pub(super) fn hash_outputs<const N: usize>(
        &self,
        aes: &Cipher,
        labels: &[[Block; N]],
    ) -> Secrets<Block> {
        let mut blocks = Secrets::<Block>::zeros((N * labels.len()).next_multiple_of(4 * BATCH));
        for (index, (block, label)) in blocks.iter_mut().zip(labels.as_flattened()).enumerate() {
            let (label, number) = (u128::from_le_bytes(*label), 2 * self.ands_done + index / N);
            *block = ((label.rotate_left(64) ^ label >> 64 << 64) ^ number as u128).to_le_bytes();
        }
        hash(self.cpu, aes, &mut blocks);
        blocks
    }
}

#[inline(always)]
fn hash_on<U: Unit>(unit: U, aes: &Cipher, blocks: &mut [Block]) {
    let (simd, width) = (unit.simd(), Blocks::<U>::BYTES);
    for bytes in blocks.as_flattened_mut().chunks_exact_mut(BATCH * width) {
        let mut inputs = [Blocks::<U>::splat(simd, 0); BATCH];
        for i in 0..BATCH {
            inputs[i] = Lanes::load(simd, &bytes[i * width..]);
        }
        let outputs = unit.encrypt(aes, inputs);
        for i in 0..BATCH {
            (inputs[i] ^ outputs[i]).store(&mut bytes[i * width..]);
        }
    }
}

/// From halves (a, b) to (a ^ b, a), where a is the high one.
#[inline(always)]
fn sigma<V: U32Lanes>(simd: V::Simd, label: V) -> V {
    label.rotate_quads(2) ^ (label & V::splat_quad(simd, &[0, 0, !0, !0]))
}

/// Bit `bit` of word `word` of each quad, as a mask for the quad.
#[inline(always)]
fn mask<V: U32Lanes>(simd: V::Simd, vector: V, word: usize, bit: u32) -> V {
    V::splat(simd, 0) - (V::transpose([vector; 4])[word] >> bit & V::splat(simd, 1))
}

#[inline(always)]
fn colour<V: U32Lanes>(simd: V::Simd, label: V) -> V {
    mask(simd, label, 0, 0)
}

/// The numbers of the first hashes of a vector of ANDs.
#[inline(always)]
fn numbers<V: U32Lanes>(simd: V::Simd, first_and: usize) -> V {
    V::splat_quad(simd, &[2 * first_and as u32, 0, 0, 0])
        + V::from_words(simd, &[0, 0, 0, 0, 2, 0, 0, 0, 4, 0, 0, 0, 6, 0, 0, 0])
}

/// The labels of one input of a vector of ANDs.
#[inline(always)]
fn gather<V: U32Lanes>(simd: V::Simd, labels: &[Block], ands: &[And], input: usize) -> V {
    let label = |quad: usize| &labels[ands[quad % V::QUADS][input] as usize];
    V::gather_quads(simd, [label(0), label(1), label(2), label(3)])
}

#[inline(always)]
fn run_xors<V: U32Lanes>(simd: V::Simd, xors: &Xors, range: Range<usize>, labels: &mut [Block]) {
    match xors {
        Xors::Near(xors) => {
            let bytes = labels[..NEAR_SLOTS].as_flattened_mut();
            for &[a, b, sum] in &xors[range] {
                let at = |offset: u16| &bytes[offset.into()..].as_chunks().0[0];
                (V::gather_quads(simd, [at(a); 4]) ^ V::gather_quads(simd, [at(b); 4]))
                    .store_quad(0, &mut bytes[sum.into()..].as_chunks_mut().0[0]);
            }
        }
        Xors::Far(xors) => {
            for &[a, b, sum] in &xors[range] {
                let at = |slot: u32| &labels[slot as usize];
                (V::gather_quads(simd, [at(a); 4]) ^ V::gather_quads(simd, [at(b); 4]))
                    .store_quad(0, &mut labels[sum as usize]);
            }
        }
    }
}

#[inline(always)]
fn garble_on<U: Unit>(
    unit: U,
    machine: &mut Machine,
    aes: &Cipher,
    delta: &Block,
    mut tables: &mut [[Block; 2]],
) {
    let (program, labels) = (&*machine.plan.0, &mut *machine.labels);
    let (simd, quads) = (unit.simd(), Blocks::<U>::QUADS);
    let one = Blocks::<U>::splat_quad(simd, &[1, 0, 0, 0]);
    let delta = Blocks::<U>::gather_quads(simd, [delta; 4]);
    let sigma_delta = sigma(simd, delta);

    while let Some(step) = program.steps.get(machine.steps_done) {
        let Some(rows) = tables.split_off_mut(..step.ands as usize) else { break };
        run_xors::<Blocks<U>>(
            simd,
            &program.xors,
            machine.xors_done..machine.xors_done + step.xors as usize,
            labels,
        );
        for rows in rows.chunks_mut(2 * quads) {
            let ands = &program.ands[machine.ands_done..][..2 * quads];
            let (mut inputs, mut kept) = ([one; BATCH], [[one; 3]; 2]);
            unroll!(i in [0 1] {
                let ands = &ands[i * quads..];
                let gates = Blocks::<U>::from_words(simd, ands.as_flattened());
                let a = (delta & mask(simd, gates, 3, 0)) ^ gather(simd, labels, ands, 0);
                let b = (delta & mask(simd, gates, 3, 1)) ^ gather(simd, labels, ands, 1);
                let number: Blocks<U> = numbers(simd, machine.ands_done + i * quads);
                let (x, y) = (sigma(simd, a) ^ number, sigma(simd, b) ^ number ^ one);
                inputs[4 * i..][..4].copy_from_slice(&[x, x ^ sigma_delta, y, y ^ sigma_delta]);
                kept[i] = [a, b, x ^ y];
            });
            let hashes = unit.encrypt(aes, inputs);
            unroll!(i in [0 1] {
                let ([a, b, inputs], [a0, a1, b0, b1]) = (kept[i], hashes.as_chunks().0[i]);
                let (a_colour, b_colour) = (colour(simd, a), colour(simd, b));
                // The garbler's half is a AND b's colour, and the evaluator's is a AND the rest of b.
                let garblers = a0 ^ a1 ^ sigma_delta ^ (b_colour & delta);
                let difference = b0 ^ b1 ^ sigma_delta;
                let label = a0 ^ b0 ^ inputs ^ (a_colour & garblers) ^ (b_colour & difference);
                unroll!(quad in [0 1 2 3] {
                    if quad < quads && let Some([first, second]) = rows.get_mut(i * quads + quad) {
                        label.store_quad(quad, &mut labels[ands[i * quads + quad][2] as usize]);
                        garblers.store_quad(quad, first);
                        (difference ^ a).store_quad(quad, second);
                    }
                });
            });
            machine.ands_done += rows.len();
        }
        machine.steps_done += 1;
        machine.xors_done += step.xors as usize;
    }
}

#[inline(always)]
fn evaluate_on<U: Unit>(unit: U, machine: &mut Machine, aes: &Cipher, mut tables: &[[Block; 2]]) {
    let (program, labels) = (&*machine.plan.0, &mut *machine.labels);
    let (simd, quads) = (unit.simd(), Blocks::<U>::QUADS);
    let one = Blocks::<U>::splat_quad(simd, &[1, 0, 0, 0]);

    while let Some(step) = program.steps.get(machine.steps_done) {
        let Some(rows) = tables.split_off(..step.ands as usize) else { break };
        run_xors::<Blocks<U>>(
            simd,
            &program.xors,
            machine.xors_done..machine.xors_done + step.xors as usize,
            labels,
        );
        for rows in rows.chunks(4 * quads) {
            let ands = &program.ands[machine.ands_done..][..4 * quads];
            let (mut inputs, mut kept) = ([one; BATCH], [one; 4]);
            unroll!(i in [0 1 2 3] {
                if i * quads < rows.len() {
                    let ands = &ands[i * quads..];
                    let a: Blocks<U> = gather(simd, labels, ands, 0);
                    let b: Blocks<U> = gather(simd, labels, ands, 1);
                    let number: Blocks<U> = numbers(simd, machine.ands_done + i * quads);
                    let (x, y) = (sigma(simd, a) ^ number, sigma(simd, b) ^ number ^ one);
                    let row = |half: usize| [0, 1, 2, 3].map(|quad| &rows[(i * quads + quad).min(rows.len() - 1)][half]);
                    let garblers = colour(simd, a) & U32Lanes::gather_quads(simd, row(0));
                    let evaluators = colour(simd, b) & (a ^ U32Lanes::gather_quads(simd, row(1)));
                    (inputs[2 * i], inputs[2 * i + 1], kept[i]) = (x, y, x ^ y ^ garblers ^ evaluators);
                }
            });
            let hashes = unit.encrypt(aes, inputs);
            unroll!(i in [0 1 2 3] {
                let label = hashes[2 * i] ^ hashes[2 * i + 1] ^ kept[i];
                unroll!(quad in [0 1 2 3] {
                    if quad < quads && i * quads + quad < rows.len() {
                        label.store_quad(quad, &mut labels[ands[i * quads + quad][2] as usize]);
                    }
                });
            });
            machine.ands_done += rows.len();
        }
        machine.steps_done += 1;
        machine.xors_done += step.xors as usize;
    }
}
