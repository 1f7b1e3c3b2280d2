//! Linear maps: the papers' counts, the text format, and every method on awkward matrices.

use std::time::Duration;

use widelane_circuit::linear::{Matrix, Method, Options, optimise, transpose};
use widelane_circuit::{Builder, Circuit, Operation};

fn options(method: Option<Method>, rounds: u64) -> Options {
    let mut options = Options::default();
    (options.method, options.max_time, options.rounds) = (method, None, Some(rounds));
    options
}

/// Checks the circuit with the evaluator, which shares no code with the optimiser's own check.
fn compile(matrix: &Matrix, options: &Options) -> Circuit {
    let circuit = optimise(matrix, options).unwrap().into_circuit();
    assert_computes(&circuit, matrix);
    circuit
}

fn assert_computes(circuit: &Circuit, matrix: &Matrix) {
    let inputs: Vec<_> = (0..matrix.columns() as u64).map(mix).collect();
    let terms = |row| (0..inputs.len()).filter(move |&column| matrix.get(row, column));
    let sums = (0..matrix.rows()).map(|row| terms(row).fold(0, |sum, column| sum ^ inputs[column]));
    assert_eq!(circuit.evaluate(&inputs).unwrap(), sums.collect::<Vec<_>>(), "{matrix}");
}

fn xors(matrix: &Matrix, method: Option<Method>, rounds: u64) -> usize {
    compile(matrix, &options(method, rounds)).count(Operation::Xor)
}

fn mix(seed: u64) -> u64 {
    (0..3).fold(!seed, |z, _| (z ^ z >> 31).wrapping_mul(0xd6e8_feb8_6659_fd93))
}

/// A matrix with `eighths` of its entries set.
fn random(rows: usize, columns: usize, eighths: u64, seed: u64) -> Matrix {
    let word = |row, column| mix(seed << 40 | (row * columns + column) as u64);
    Matrix::from_fn(rows, columns, |row, column| word(row, column) >> 61 < eighths).unwrap()
}

/// The product in GF(2)[x] / `modulus`.
fn multiply(a: u64, b: u64, modulus: u64) -> u64 {
    (0..modulus.ilog2()).rev().fold(0, |sum, bit| {
        let sum = (sum << 1) ^ (a * (b >> bit & 1));
        sum.min(sum ^ modulus)
    })
}

/// FIPS 197, 5.1.3.
fn mix_columns() -> Matrix {
    Matrix::from_fn(32, 32, |row, column| {
        let factor = [2, 3, 1, 1][(4 + column / 8 - row / 8) % 4];
        multiply(factor, 1 << (column % 8), 0x11b) >> (row % 8) & 1 == 1
    })
    .unwrap()
}

/// Row `j` holds x^j in the normal basis of x + 1, modulo x^41 + x^3 + 1.
fn basis_change() -> Matrix {
    let conjugates = std::iter::successors(Some(3), |&a| Some(multiply(a, a, 1 << 41 | 9)));
    let mut rows: Vec<(u64, u64)> = conjugates.zip((0..41).map(|i| 1 << i)).collect();
    for j in 0..41 {
        let pivot = (j..41).find(|&i| rows[i].0 >> j & 1 == 1).unwrap();
        rows.swap(j, pivot);
        for i in 0..41 {
            if i != j && rows[i].0 >> j & 1 == 1 {
                rows[i] = (rows[i].0 ^ rows[j].0, rows[i].1 ^ rows[j].1);
            }
        }
    }
    Matrix::from_fn(41, 41, |row, column| rows[row].1 >> column & 1 == 1).unwrap()
}

const FOUR: &str = "1111\n1011\n1110\n1001";
const SEVEN: &str = "1001111\n1101000\n1110100\n1111010\n1111101\n0111110\n0011111";

#[test]
fn xor_largest_gives_the_counts_of_its_paper() {
    let matrices = [FOUR.parse().unwrap(), SEVEN.parse().unwrap(), basis_change()];
    assert_eq!(matrices.map(|matrix| xors(&matrix, Some(Method::XorLargest), 1)), [5, 14, 363]);
}

#[test]
fn xor_largest_has_the_mean_and_deviation_of_its_paper() {
    let count = |seed| xors(&random(128, 64, 4, seed), Some(Method::XorLargest), 1) as f64;
    let counts: Vec<_> = (0..200).map(count).collect();
    let mean = counts.iter().sum::<f64>() / 200.0;
    let variance = counts.iter().map(|count| (count - mean).powi(2)).sum::<f64>() / 199.0;
    assert!((mean - 1575.0).abs() < 3.0, "{mean}");
    assert!((variance.sqrt() - 9.0).abs() < 2.0, "{variance}");
}

#[test]
fn xor_largest_takes_a_large_matrix() {
    // The paper's estimate, pq / (lg q - lg lg q).
    assert!(xors(&random(1024, 1024, 4, 0), Some(Method::XorLargest), 1) < 157_000);
    assert!(xors(&random(4, 5000, 4, 0), Some(Method::XorLargest), 1) < 10_000);
}

#[test]
fn the_other_methods_reach_the_published_counts() {
    assert_eq!(xors(&FOUR.parse().unwrap(), None, 4), 4);
    assert!(xors(&SEVEN.parse().unwrap(), Some(Method::Paar), 50) <= 14);
    assert!(xors(&basis_change(), Some(Method::Paar), 8) <= 309);
    assert!(xors(&mix_columns(), Some(Method::Paar), 8) <= 108);
    assert!(xors(&mix_columns(), Some(Method::BoyarPeralta), 4) <= 100);
}

#[test]
fn boyar_peralta_uses_cancellation() {
    // Their own example: five xors if no input may cancel.
    let matrix = "1100\n1110\n1111\n0111".parse().unwrap();
    assert_eq!(xors(&matrix, Some(Method::BoyarPeralta), 1), 4);
}

#[test]
fn mix_columns_takes_at_most_94_xors() {
    assert!(xors(&mix_columns(), None, 6) <= 94);
}

#[test]
fn every_method_takes_every_shape() {
    let sides = [0, 1, 2, 3, 7, 12];
    let shapes = sides.iter().flat_map(|&rows| sides.map(|columns| (rows, columns)));
    for (seed, (rows, columns)) in (0..).zip(shapes.chain([(70, 3), (3, 70), (2, 64)])) {
        for eighths in [0, 1, 4, 7, 8] {
            let matrix = random(rows, columns, eighths, seed);
            let counts: Vec<_> = Method::ALL.iter().map(|&m| xors(&matrix, Some(m), 2)).collect();
            assert!(xors(&matrix, None, 2) <= counts[0]);
            assert_eq!(matrix.to_string().parse::<Matrix>().unwrap(), matrix);

            let circuit = compile(&matrix, &options(None, 0));
            assert_eq!(Matrix::of(&circuit).unwrap(), matrix);
            assert_computes(&transpose(&circuit).unwrap(), &matrix.transpose());
        }
    }
}

#[test]
fn trivial_rows_cost_nothing() {
    let matrix = "0000\n0100\n1100\n1100\n0100".parse().unwrap();
    for method in Method::ALL.iter().copied().map(Some).chain([None]) {
        assert_eq!(xors(&matrix, method, 2), 1);
    }
}

#[test]
fn a_seed_fixes_the_result() {
    let (matrix, mut options) = (random(22, 12, 4, 1), options(None, 5));
    let digest = |circuit: Circuit| {
        let wires = circuit.gates().iter().flat_map(|gate| gate.inputs());
        wires.fold(0, |digest, wire| mix(digest ^ wire.index() as u64))
    };
    // Committed generated code relies on this, on every machine.
    assert_eq!(digest(compile(&matrix, &options)), DIGEST);
    options.seed = 1;
    assert_ne!(digest(compile(&matrix, &options)), DIGEST);
}

const DIGEST: u64 = 17_839_378_657_459_314_423;

#[test]
fn any_time_limit_gives_a_circuit() {
    let mut options = Options::default();
    for time in [Duration::ZERO, Duration::from_millis(20)] {
        for method in Method::ALL.iter().copied().map(Some).chain([None]) {
            (options.method, options.max_time) = (method, Some(time));
            compile(&random(200, 64, 4, 0), &options);
        }
    }
    (options.method, options.max_time) = (None, Some(Duration::MAX));
    compile(&FOUR.parse().unwrap(), &options);
}

#[test]
fn transposition_trades_inputs_for_outputs() {
    let circuit = compile(&random(30, 10, 4, 0), &options(Some(Method::Paar), 1));
    assert_eq!(transpose(&circuit).unwrap().gates().len(), circuit.gates().len() + 20);
}

#[test]
fn only_linear_circuits_have_a_matrix() {
    let circuit = |first, second| {
        let mut builder = Builder::new();
        let x = builder.input(3);
        let mut wire = x[2];
        for operation in [first, second] {
            let arity = Operation::arity(operation);
            wire = builder.gate(operation, &[wire, x[0], x[1]][..arity]);
        }
        builder.output(&[wire]);
        builder.finish().unwrap()
    };
    let matrix = Matrix::of(&circuit(Operation::Xnor, Operation::Ternary(0x69)));
    assert_eq!(matrix, "011".parse());
    let error = Matrix::of(&circuit(Operation::Xor, Operation::And)).unwrap_err();
    assert_eq!(error.cause(), "gate 1 (And) is not linear");
    let error = transpose(&circuit(Operation::Xor, Operation::Not)).unwrap_err();
    assert_eq!(error.cause(), "output 0 is negated, so it is not linear");
}

#[test]
fn sizes_over_the_limits_are_refused() {
    for (rows, columns) in [(usize::MAX, usize::MAX), (0, Matrix::MAX_SIDE + 1), (4097, 4096)] {
        let error = Matrix::from_fn(rows, columns, |_, _| unreachable!()).unwrap_err();
        assert!(error.cause().contains("over the limit"), "{error}");
    }
    let error = optimise(&random(65, 65, 4, 0), &options(Some(Method::BoyarPeralta), 1));
    assert!(error.unwrap_err().cause().contains("at most 64 columns"));
}

#[test]
fn matrices_are_read_in_their_usual_spellings() {
    let same = |text: &str, expected: &str| {
        assert_eq!(text.parse::<Matrix>().unwrap().to_string(), expected, "{text:?}");
    };
    for text in [
        "1\n2 3\n1 1 0\n1 1 1",
        "2 3\r\n110\r\n\r\n111\r\n",
        "# a comment\n1\t1\t0\n1\t1\t1",
        "[\n[1, 1, 0],\n[1, 1, 1]\n]",
        "11 0\n11 1",
        "[[1,1,0],[1,1,1]]",
        "[1 1 0; 1 1 1];",
        "1;1;0\n1; 1; 1",
        "\"1\",\"1\",\"0\"\n1. 1E0 1.000e+00",
    ] {
        same(text, "1\n2 3\n1 1 0\n1 1 1\n");
    }
    same("1 1\n0", "1\n1 1\n0\n");
    same("1 1\n1 0", "1\n2 2\n1 1\n1 0\n");
    same("1\n0", "1\n2 1\n1\n0\n");
    same(&format!("10 1\n{}", "1\n".repeat(10)), &format!("1\n10 1\n{}", "1\n".repeat(10)));
}

#[test]
fn faults_in_a_matrix_are_named_with_their_line() {
    for (text, message) in [
        ("", "the text holds no matrix"),
        ("1\n2 3\n1 1 0\n1 1", "line 4: the row has 2 entries, not 3"),
        ("110\n\n1101", "line 3: the row has 4 entries, not 3"),
        ("1\n3 2\n1 1\n1 0", "line 2: 3 rows are declared, but 2 follow"),
        ("1\n1 2\n1 1\n1 0", "line 4: the matrix ended after its 1 rows"),
        ("2 2\n1 1\n1 2", "line 3: an entry is 0 or 1, not `2`"),
        ("2\n1 2\n1 1\n1 2\n0 1", "line 1: `2` matrices are declared: give just one"),
        ("1 0 0.5", "line 1: an entry is 0 or 1, not `0.5`"),
        ("1\n-2 2", "line 2: expected the number of rows, not `-2`"),
        ("1\n99999999999 2", "line 2: `99999999999` rows are over the limit of 65536"),
        ("9000 9000", "line 1: a matrix of 9000 by 9000 is over the limit of 16777216 entries"),
    ] {
        assert_eq!(text.parse::<Matrix>().unwrap_err().to_string(), message);
    }
}

#[test]
fn a_table_with_a_value_missing_is_refused() {
    let full: Matrix = "10\n11".parse().unwrap();
    for text in [",1,0,\n,1,1,", "[[1, 0], [1, 1]]", "1;0 #note\n#Nothing\n1;1"] {
        assert_eq!(text.parse().as_ref(), Ok(&full), "{text}");
    }
    for (text, line) in [("1,\n,1", 2), ("1,,0\n1,,1", 1), ("1;0\n#N/A;1\n1;1", 2)] {
        assert_eq!(text.parse::<Matrix>().unwrap_err().line(), Some(line), "{text}");
    }
    let tall = "1\n".repeat(Matrix::MAX_SIDE);
    assert_eq!(tall.parse::<Matrix>().unwrap().rows(), Matrix::MAX_SIDE);
    assert_eq!((tall + "1\n1").parse::<Matrix>().unwrap_err().line(), Some(Matrix::MAX_SIDE + 1));
}
