use widelane_circuit::Circuit;

use super::Plan;
use super::gates::Machine;
use crate::cipher::{Cipher, cpus};
use crate::{Block, xor};

#[test]
fn every_unit_garbles_as_the_paper_defines() {
    let rng = &mut fastrand::Rng::with_seed(2015);
    let plan = Plan::new(&"2 4\n2 1 1\n1 2\n\n2 1 0 1 2 AND\n2 1 2 1 3 AND\n".parse().unwrap());
    let aes = widelane::aes::Aes::new(&[3; 16]).unwrap();
    let hash = |label: u128, number: u128| {
        let input = ((label >> 64 ^ label) << 64 | label >> 64) ^ number;
        let mut block = input.to_le_bytes();
        aes.encrypt_block(&mut block);
        u128::from_le_bytes(block) ^ input
    };
    for cpu in cpus().repeat(16) {
        let aes = Cipher::new(cpu, &[3; 16]);
        let (delta, first, b) = (rng.u128(..) | 1, rng.u128(..), rng.u128(..));
        let (mut a, mut expected) = (first, Vec::new());
        for number in [0, 2] {
            let garblers = hash(a, number) ^ hash(a ^ delta, number) ^ ((b & 1) * delta);
            let evaluators = hash(b, number + 1) ^ hash(b ^ delta, number + 1) ^ a;
            expected.push([garblers.to_le_bytes(), evaluators.to_le_bytes()]);
            a = hash(a, number)
                ^ ((a & 1) * garblers)
                ^ hash(b, number + 1)
                ^ ((b & 1) * (evaluators ^ a));
        }
        let start = |offset: u128| {
            let mut machine = Machine::new(&plan);
            machine.cpu = cpu;
            machine.labels[..2]
                .copy_from_slice(&[first, b].map(|label| (label ^ offset).to_le_bytes()));
            machine
        };
        let (mut garbler, mut evaluator, mut tables) = (start(0), start(delta), [[[0; 16]; 2]; 2]);
        garbler.garble(&aes, &delta.to_le_bytes(), &mut tables);
        evaluator.evaluate(&aes, &tables);
        assert_eq!(tables[..], expected);
        assert_eq!(evaluator.labels[plan.0.outputs[1].wire as usize], (a ^ delta).to_le_bytes());
    }
}

/// 37 ANDs side by side fill every quad of every vector, and leave a ragged end.
#[test]
fn every_unit_agrees_on_a_wide_step() {
    const ANDS: usize = 37;
    let rng = &mut fastrand::Rng::with_seed(37);
    let mut text = format!("{} {}\n1 8\n1 {ANDS}\n\n", 8 + ANDS, 16 + ANDS);
    text.extend((0..8).map(|wire| format!("1 1 {wire} {} INV\n", 8 + wire)));
    text.extend(
        (0..ANDS).map(|i| format!("2 1 {} {} {} AND\n", i % 16, (i + 1 + i / 8) % 16, 16 + i)),
    );
    let circuit: Circuit = text.parse().unwrap();
    let (plan, delta) = (Plan::new(&circuit), (rng.u128(..) | 1).to_le_bytes());
    let (zeros, bits) =
        ([(); 8].map(|()| rng.u128(..).to_le_bytes()), [(); 8].map(|()| rng.bool()));
    let label = |zero: &Block, bit: bool| if bit { xor(zero, &delta) } else { *zero };

    let all_tables = cpus().map(|cpu| {
        let (mut garbler, mut evaluator) = (Machine::new(&plan), Machine::new(&plan));
        (garbler.cpu, evaluator.cpu) = (cpu, cpu);
        for i in 0..8 {
            (garbler.labels[i], evaluator.labels[i]) = (zeros[i], label(&zeros[i], bits[i]));
        }
        let (aes, mut tables) = (Cipher::new(cpu, &[3; 16]), [[[0; 16]; 2]; ANDS]);
        garbler.garble(&aes, &delta, &mut tables);
        evaluator.evaluate(&aes, &tables);
        assert_eq!(evaluator.ands_done, ANDS);
        for (output, bit) in plan.0.outputs.iter().zip(circuit.evaluate(&bits).unwrap()) {
            let slot = output.wire as usize;
            assert_eq!(
                evaluator.labels[slot],
                label(&garbler.labels[slot], bit ^ output.is_inverted)
            );
        }
        tables
    });
    assert!(all_tables.iter().all(|tables| *tables == all_tables[0]));
}
