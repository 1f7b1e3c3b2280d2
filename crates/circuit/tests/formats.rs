//! Reading and writing circuits.

mod common;

use common::{assert_agree, random_circuit};
use widelane_circuit::{Builder, Circuit, Operation};

fn read(text: &str) -> Circuit {
    text.replace(';', "\n").parse().unwrap()
}

#[test]
fn written_circuits_read_back() {
    for seed in 0..30 {
        let circuit = random_circuit(seed, 6, 80);
        assert_agree(&circuit, &circuit.to_slp().unwrap().parse().unwrap());
        assert_agree(&circuit, &circuit.to_bristol().unwrap().parse().unwrap());
    }
}

#[test]
fn every_ternary_gate_takes_at_most_two_ands_in_bristol_fashion() {
    for table in 0..=255 {
        let mut builder = Builder::new();
        let inputs = builder.input(3);
        let output = builder.gate(Operation::Ternary(table), &inputs);
        builder.output(&[output]);
        let circuit: Circuit = builder.finish().unwrap().to_bristol().unwrap().parse().unwrap();
        assert_eq!(circuit.evaluate(&[0xf0u8, 0xcc, 0xaa]).unwrap(), [table]);
        assert!(circuit.count(Operation::And) <= 2);
    }
}

#[test]
fn one_function_in_many_spellings() {
    for text in [
        "begin SLP;XOR y0 x0 x1;XOR y1 y0 x2;end SLP",
        "\u{feff}# A note\r\n\r\nBEGIN  SLP\r\n\txor Y0 X0 x1 % sum\rXOR y1, y0, x2 // too\r\nEnd Slp",
        "begin SLP;XOR y1 y0 x2;XOR y0 x0 x1;end SLP",
        "begin circuit a;Inputs: U1 : U3;Outputs: S[0:1];begin SLP;XOR S0 U1 U2;XOR S[1] U1 U2 U3;\
         end SLP;end circuit",
        "Inputs: k[0][2:0];Outputs: s9:s8;begin SLP;XNOR T k[0][2] k[0][1];XOR t T 1;EQUAL s9 t;\
         XOR s8 t k[0][0];end SLP",
        "begin SLP;XOR t1[11] x0 x1;XOR t11[1] t1[11] x2;EQUAL y0 t1[11];EQUAL y1 t11[1];end SLP",
        "2 5;1 3;1 2;;2 1 0 1 3 XOR;2 1 3 2 4 XOR",
        "2 5;3 0 2;;2 1 3 2 4 xor;2 1 0 1 3 xor",
        "5 9;1 3;1 2;1 1 1 3 EQ;4 2 0 1 3 3 4 5 MAND;2 1 4 5 6 XOR;1 1 6 7 EQW;2 1 7 2 8 XOR",
        "1;2 3;1 1 0;1 1 1",
    ] {
        assert_eq!(read(text).evaluate(&[0xf0u8, 0xcc, 0xaa]).unwrap(), [0x3c, 0x96], "{text}");
    }
}

#[test]
fn faults_are_refused_with_their_line() {
    for (text, line, cause) in [
        ("begin SLP;XOR y0 x0 t1;end SLP", 2, "`t1` is undefined"),
        ("begin SLP;XOR y0 x0 a;;XOR a x0 b;XOR b a x0;end SLP", 5, "cycle: `a`"),
        ("begin SLP;XOR y0 y0 x0;end SLP", 2, "cycle"),
        ("begin SLP;NOT y0 x0;NOT y0 x1;end SLP", 3, "already set on line 2"),
        ("begin SLP;NOT x1 x0;NOT y0 x1;end SLP", 2, "is an input"),
        ("begin SLP;NOT y1 x0;end SLP", 1, "no gate sets the output `y0`"),
        ("begin SLP;MAJ y0 x0 x1 x2;end SLP", 2, "unknown gate `MAJ`"),
        ("begin SLP;XOR y0 x0;end SLP", 2, "two operands"),
        ("begin SLP;NAND y0 x0 x1 x2;end SLP", 2, "two operands"),
        ("begin SLP;XOR y0 x0 x1:x3;end SLP", 2, "not the name of a wire"),
        ("begin SLP;NOT y0 x99999999999999999999999;end SLP", 2, "over the limit"),
        ("begin SLP;NOT y0 x0", 1, "cut short"),
        ("begin SLP;NOT y0 x0;end SLP;begin SLP", 4, "just one"),
        ("Inputs: x0:x4000000000", 1, "over the limit"),
        ("Inputs: k[0:9999][0:9999]", 1, "over the limit"),
        ("Inputs: a0:b7", 1, "not a range"),
        ("Inputs: a a;Outputs: a;begin SLP;end SLP", 1, "declared twice"),
        ("Inputs: a;Inputs: b", 2, "already declared on line 1"),
        ("XOR y0 x0 x1", 1, "expected"),
        ("1 4;1 2;1 1;2 1 0 2 3 AND", 4, "wire 2 is undefined"),
        ("2 4;1 2;1 1;2 1 0 3 2 AND;2 1 0 2 3 AND", 5, "cycle"),
        ("1 3;1 2;1 1;2 1 0 3 2 AND", 4, "declared wires"),
        ("1 4;1 2;1 1;2 1 0 1 2 AND", 3, "no gate sets the output wire 3"),
        ("1 3;1 2;1 1;2 1 0 2 AND", 4, "3 wires"),
        ("1 3;1 2;1 1;1 1 2 2 EQ", 4, "0 or 1"),
        ("1 3;2 2;1 1;2 1 0 1 2 AND", 2, "2 values are declared"),
        ("1 3;1 4;1 1;2 1 0 1 2 AND", 2, "do not fit"),
        ("9999999 3;1 2;1 1;2 1 0 1 2 AND", 1, "but 1 follow"),
        ("1 99999999999;1 2;1 1;2 1 0 1 2 AND", 1, "over the limit"),
        ("2 3;1 1 0;1 1", 3, ""),
    ] {
        let error = text.replace(';', "\n").parse::<Circuit>().unwrap_err();
        assert!(error.line() == Some(line) && error.cause().contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_long_chain_listed_backwards_needs_no_deep_stack() {
    let gates: String = (0..50_000).map(|i| format!("NOT t{i} t{};", i + 1)).collect();
    let circuit = read(&format!("Inputs: t50000;Outputs: t0;begin SLP;{gates}end SLP"));
    assert_eq!(circuit.depth(), 50_000);
}

#[test]
fn a_builder_reports_its_first_mistake() {
    let mut builder = Builder::new();
    let inputs = builder.input(1);
    builder.gate(Operation::Xor, &inputs);
    builder.output(&Builder::new().input(9));
    assert_eq!(builder.finish().unwrap_err().cause(), "Xor takes 2 inputs, not 1");
    assert!(read("begin SLP;NOT y0 x0;end SLP").evaluate(&[true, true]).is_err());
}

#[test]
fn a_vast_line_is_refused_before_its_words_are_held() {
    let words = " 0".repeat(16 << 20);
    for text in [format!("begin SLP\nXOR y0{words}"), format!("1 3\n2 1{words} XOR")] {
        let error = text.parse::<Circuit>().unwrap_err();
        assert_eq!(error.to_string(), "line 2: the line is over the limit of 32 MiB");
    }
}
