mod generate;
pub(crate) mod values;

use std::collections::BTreeMap;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use widelane_circuit::compile::{self, Machine};
use widelane_circuit::{Operation, check as checking, linear};

use crate::error::{OrRaise, named};
use generate::{adder, field_product, field_square, polymul, weight, xor};

pub(crate) const DOC: &str = r#"A compiler from bit matrices and Boolean circuits to bitsliced Rust and C.

>>> from widelane import circuit
>>> product = circuit.field_product("x^8+x^4+x^3+x+1")
>>> [hex(value) for value in product.evaluate(0x57, 0x83)]
['0xc1']
>>> "void multiply(" in product.compile("avx512").to_c("multiply")
True
>>> circuit.xor([[1, 1, 0], [1, 1, 1]]).gates
2
"#;

crate::exports! {
    classes: [Circuit, Program, Verdict],
    functions: [xor, polymul, field_product, field_square, adder, weight, check],
}

/// A circuit, from the text of a NIST straight-line program, a Bristol circuit or a matrix.
#[pyclass(frozen, module = "widelane.circuit")]
pub(crate) struct Circuit(pub(crate) widelane_circuit::Circuit);

#[pymethods]
impl Circuit {
    #[new]
    fn new(py: Python<'_>, text: &str) -> PyResult<Self> {
        py.detach(|| text.parse()).map(Self).or_raise()
    }

    /// The number of wires in each input value.
    #[getter]
    fn input_widths(&self) -> &[usize] {
        self.0.input_widths()
    }

    /// The number of wires in each output value.
    #[getter]
    fn output_widths(&self) -> &[usize] {
        self.0.output_widths()
    }

    /// The number of gates.
    #[getter]
    fn gates(&self) -> usize {
        self.0.gates().len()
    }

    /// The number of AND gates.
    #[getter]
    fn and_gates(&self) -> usize {
        self.0.count(Operation::And)
    }

    /// The most gates on a path from an input to an output.
    #[getter]
    fn depth(&self) -> usize {
        self.0.depth()
    }

    /// The output values. A value is an integer whose lowest bit is its first wire.
    #[pyo3(signature = (*values))]
    fn evaluate(&self, values: &Bound<'_, PyTuple>) -> PyResult<Vec<Py<PyAny>>> {
        let inputs = values::wires(&Vec::from_iter(values), self.0.input_widths())?;
        let outputs = self.0.evaluate(&inputs).or_raise()?;
        values::integers(values.py(), &outputs, self.0.output_widths())
    }

    /// For a linear circuit, one for the transposed matrix.
    fn transpose(&self, py: Python<'_>) -> PyResult<Self> {
        py.detach(|| linear::transpose(&self.0)).map(Self).or_raise()
    }

    /// The circuit as a NIST straight-line program.
    fn to_slp(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| self.0.to_slp()).or_raise()
    }

    /// The circuit in Bristol Fashion.
    fn to_bristol(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| self.0.to_bristol()).or_raise()
    }

    /// Schedules the gates for "sse2", "avx2", "avx512", "neon" or "gpu". The options are those of
    /// `widelane circuit compile`.
    #[pyo3(signature = (
        machine="avx2", *, registers=None, rounds=None, seed=0, in_registers=false, volatile=true
    ))]
    fn compile(
        this: &Bound<'_, Self>,
        machine: &str,
        registers: Option<usize>,
        rounds: Option<u64>,
        seed: u64,
        in_registers: bool,
        volatile: bool,
    ) -> PyResult<Program> {
        let (mut machine, mut options) =
            (named("machine", machine, MACHINES)?, compile::Options::default());
        machine.registers = registers.unwrap_or(machine.registers);
        (options.rounds, options.seed) = (rounds, seed);
        (options.in_registers, options.volatile) = (in_registers, volatile);
        let circuit = &this.get().0;
        this.py().detach(|| compile::compile(circuit, &machine, &options)).map(Program).or_raise()
    }

    fn __repr__(&self) -> String {
        let (inputs, outputs, gates) = (self.input_widths(), self.output_widths(), self.gates());
        format!("<widelane.circuit.Circuit from {inputs:?} to {outputs:?} wires, in {gates} gates>")
    }
}

const MACHINES: &[(&str, Machine)] = &[
    ("sse2", Machine::SSE2),
    ("avx2", Machine::AVX2),
    ("avx512", Machine::AVX512),
    ("neon", Machine::NEON),
    ("gpu", Machine::GPU),
];

/// Straight-line code for a machine, which has been checked against its circuit.
#[pyclass(frozen, module = "widelane.circuit")]
struct Program(compile::Program);

#[pymethods]
impl Program {
    /// Its costs: gates, depth, live_values, spills, loads and stores.
    #[getter]
    fn report(&self) -> BTreeMap<&'static str, usize> {
        let compile::Report { gates, depth, live_values, spills, loads, stores, .. } =
            *self.0.report();
        BTreeMap::from([
            ("gates", gates),
            ("depth", depth),
            ("live_values", live_values),
            ("spills", spills),
            ("loads", loads),
            ("stores", stores),
        ])
    }

    /// A Rust function, generic over the bitwise operators.
    #[pyo3(signature = (name="circuit"))]
    fn to_rust(&self, name: &str) -> PyResult<String> {
        self.0.to_rust(name).or_raise()
    }

    /// A C function, which OpenCL and CUDA compilers take too.
    #[pyo3(signature = (name="circuit"))]
    fn to_c(&self, name: &str) -> PyResult<String> {
        self.0.to_c(name).or_raise()
    }
}

/// The outcome of a comparison. It is true if no difference was found.
#[pyclass(frozen, module = "widelane.circuit")]
struct Verdict {
    /// Whether the outcome is certain, and does not rest on random tests.
    #[pyo3(get)]
    exact: bool,
    /// Input values on which the circuits differ, or None.
    #[pyo3(get)]
    counterexample: Option<Vec<Py<PyAny>>>,
    text: String,
}

#[pymethods]
impl Verdict {
    fn __bool__(&self) -> bool {
        self.counterexample.is_none()
    }

    fn __repr__(&self) -> String {
        format!("<widelane.circuit.Verdict: {}>", self.text)
    }
}

/// Compares two circuits: exactly where that is feasible, and otherwise on random inputs.
#[pyfunction]
#[pyo3(signature = (a, b, *, tests=1048576, seed=0))]
fn check(py: Python<'_>, a: &Circuit, b: &Circuit, tests: u64, seed: u64) -> PyResult<Verdict> {
    let mut options = checking::Options::default();
    (options.tests, options.seed) = (tests, seed);
    let verdict = py.detach(|| checking::equivalence_with(&a.0, &b.0, &options)).or_raise()?;
    let counterexample = match &verdict {
        checking::Verdict::Different { input, .. } => {
            Some(values::integers(py, input, a.input_widths())?)
        }
        _ => None,
    };
    let exact = !matches!(verdict, checking::Verdict::PassedRandomTests(_));
    Ok(Verdict { exact, counterexample, text: verdict.to_string() })
}
