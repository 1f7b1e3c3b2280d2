//! Programs, Bristol circuits and matrices: what is read can be written and compiled, and each of
//! those checks its own result.

#![no_main]

use widelane_circuit::Circuit;
use widelane_circuit::compile::{Machine, Options, compile};
use widelane_fuzz::{Edit, edited};

const SEEDS: [&str; 5] = [
    "Inputs: a0:a1 k[0:1][0:1]\nOutputs: y0:y2\nbegin SLP\nXNOR t a0 k[1][0]\nAND y0 t a1 1\n\
     EQUAL y1 a0\nNOR y2 y0 t\nend SLP\n",
    "begin SLP\nXOR y0 t x1\nNOT t x0\nend SLP\n",
    "4 8\n2 2 1\n1 2\n\n4 2 0 1 1 2 3 4 MAND\n1 1 1 5 EQ\n2 1 3 5 6 XOR\n1 1 4 7 INV\n",
    "1\n2 3\n1 1 0\n1 1 1\n",
    "[[1, 0.0], [1, 1]] # two rows",
];

libfuzzer_sys::fuzz_target!(|input: (u8, Vec<Edit<'_>>)| {
    let text = edited(SEEDS[usize::from(input.0) % SEEDS.len()].as_bytes(), &input.1);
    let Ok(circuit) = String::from_utf8_lossy(&text).parse::<Circuit>() else { return };
    // The writers and the compiler refuse a circuit without inputs or outputs.
    if [circuit.input_count(), circuit.outputs().len()].iter().all(|n| (1..50).contains(n)) {
        circuit.to_slp().unwrap();
        circuit.to_bristol().unwrap();
        let mut options = Options::default();
        options.rounds = Some(10);
        compile(&circuit, &Machine::AVX512, &options).unwrap();
    }
});
