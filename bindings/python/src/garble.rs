use pyo3::prelude::*;
use pyo3::types::PyTuple;
use widelane_circuit::{Builder, Wire};
use widelane_mpc::Seed;
use widelane_mpc::garble::{self, blocks};
use zeroize::Zeroizing;

use crate::buffer::Stable;
use crate::circuit::{Circuit, values};
use crate::error::{OrRaise, named, value_error};

pub(crate) const DOC: &str = r#"Two-party computation with garbled circuits.

Your inputs are safe only from a peer that follows the protocol. You must carry the messages over an
authenticated channel.

>>> from widelane import garble
>>> plan = garble.Plan(garble.block("greater", 32))
>>> alice, bob = garble.Party.garbler(plan, 4_200_000), garble.Party.evaluator(plan, 3_900_000)
>>> while alice.outputs is None:
...     for sender, receiver in (alice, bob), (bob, alice):
...         while message := sender.next_message():
...             receiver.receive(message)
>>> alice.outputs, bob.outputs
([1], [1])
"#;

crate::exports! { classes: [Plan, Party], functions: [block] }

/// A circuit that is ready to be garbled or evaluated, any number of times.
#[pyclass(frozen, module = "widelane.garble")]
struct Plan {
    plan: garble::Plan,
    input_widths: Vec<usize>,
    output_widths: Vec<usize>,
}

#[pymethods]
impl Plan {
    #[new]
    fn new(py: Python<'_>, circuit: &Circuit) -> Self {
        let (circuit, plan) = (&circuit.0, py.detach(|| garble::Plan::new(&circuit.0)));
        Self {
            plan,
            input_widths: circuit.input_widths().into(),
            output_widths: circuit.output_widths().into(),
        }
    }

    /// The number of AND gates, each of which costs 32 bytes.
    #[getter]
    fn and_gates(&self) -> usize {
        self.plan.and_count()
    }
}

/// One side of one computation. Send each next_message, then receive the peer's next, and repeat
/// until nothing is expected. An error ends the run.
#[pyclass(module = "widelane.garble")]
struct Party {
    party: Box<widelane_mpc::Party>,
    output_widths: Vec<usize>,
}

impl Party {
    fn new(garbles: bool, plan: &Plan, inputs: &Bound<'_, PyTuple>) -> PyResult<Self> {
        let (widths, count) = (&plan.input_widths, inputs.len().min(plan.input_widths.len()));
        let widths = if garbles { &widths[..count] } else { &widths[widths.len() - count..] };
        let wires = Zeroizing::new(values::wires(&Vec::from_iter(inputs), widths)?);
        let start =
            if garbles { widelane_mpc::Party::garbler } else { widelane_mpc::Party::evaluator };
        let party = start(Seed::generate().or_raise()?, &plan.plan, &wires).or_raise()?;
        Ok(Self { party: Box::new(party), output_widths: plan.output_widths.clone() })
    }
}

#[pymethods]
impl Party {
    /// The side that has the circuit's first input values.
    #[staticmethod]
    #[pyo3(signature = (plan, *values))]
    fn garbler(plan: &Plan, values: &Bound<'_, PyTuple>) -> PyResult<Self> {
        Self::new(true, plan, values)
    }

    /// The side that has its last input values.
    #[staticmethod]
    #[pyo3(signature = (plan, *values))]
    fn evaluator(plan: &Plan, values: &Bound<'_, PyTuple>) -> PyResult<Self> {
        Self::new(false, plan, values)
    }

    /// The next message to send, or None if it is the peer's turn.
    fn next_message(&mut self, py: Python<'_>) -> Option<Vec<u8>> {
        py.detach(|| self.party.next_message())
    }

    /// The exact length of the peer's next message, or None once the run has ended.
    #[getter]
    fn expected_len(&self) -> Option<usize> {
        self.party.expected_len()
    }

    /// Takes the peer's next message.
    fn receive(&mut self, py: Python<'_>, message: Stable) -> PyResult<()> {
        let message = &*message;
        py.detach(|| self.party.receive(message)).or_raise()
    }

    /// The output values, or None until they are known.
    #[getter]
    fn outputs(&self, py: Python<'_>) -> PyResult<Option<Vec<Py<PyAny>>>> {
        self.party
            .outputs()
            .map(|wires| values::integers(py, wires, &self.output_widths))
            .transpose()
    }
}

type Numbers = Vec<Vec<Wire>>;
type Build = fn(&mut Builder, &Numbers) -> Numbers;

const MAX_BITS: usize = 1 << 16;
const MAX_FACTOR_BITS: usize = 1 << 10;

/// Each with whether it takes a list of any length.
const BLOCKS: &[(&str, (Build, bool))] = &[
    ("add", (|builder, v| vec![blocks::add(builder, &v[0], &v[1])], false)),
    ("subtract", (|builder, v| vec![blocks::subtract(builder, &v[0], &v[1])], false)),
    ("greater", (|builder, v| vec![vec![blocks::greater(builder, &v[0], &v[1])]], false)),
    ("equal", (|builder, v| vec![vec![blocks::equal(builder, &v[0], &v[1])]], false)),
    ("multiply", (|builder, v| vec![blocks::multiply(builder, &v[0], &v[1])], false)),
    ("select", (select, false)),
    ("minimum", (|builder, v| <[_; 2]>::from(blocks::minimum(builder, v)).into(), true)),
    ("maximum", (|builder, v| <[_; 2]>::from(blocks::maximum(builder, v)).into(), true)),
];

fn select(builder: &mut Builder, numbers: &Numbers) -> Numbers {
    let choice = builder.input(1)[0];
    vec![blocks::select(builder, choice, &numbers[0], &numbers[1])]
}

/// A circuit of few ANDs on two numbers of `bits` bits: "add", "subtract", "greater", "equal",
/// "multiply", or "select", whose third input is the choice. "minimum" and "maximum" take `count`
/// numbers, and also give the index.
#[pyfunction]
#[pyo3(signature = (name, bits, count=2))]
fn block(py: Python<'_>, name: &str, bits: usize, count: usize) -> PyResult<Circuit> {
    let (build, takes_list) = named("block", name, BLOCKS)?;
    let limit =
        if name.eq_ignore_ascii_case("multiply") { 2 * MAX_FACTOR_BITS } else { 2 * MAX_BITS };
    if count < 2 || count > 2 && !takes_list {
        return Err(value_error(format!("{name:?} cannot take {count} numbers")));
    } else if !(1..=limit).contains(&bits.saturating_mul(count)) {
        return Err(value_error(format!("the numbers must have from 1 to {limit} bits in all")));
    }
    let circuit = py.detach(|| {
        let mut builder = Builder::new();
        let numbers = (0..count).map(|_| builder.input(bits)).collect();
        build(&mut builder, &numbers).iter().for_each(|output| builder.output(output));
        builder.finish()
    });
    circuit.map(Circuit).or_raise()
}
