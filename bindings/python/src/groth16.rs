use pyo3::prelude::*;
use pyo3::types::PyString;
use widelane::groth16::snarkjs;

use crate::buffer::Stable;
use crate::error::{Failure, InvalidProof, OrRaise, equal_counts, value_error};

pub(crate) const DOC: &str = r#"Verification of Groth16 proofs on BN254 or BLS12-381, in the JSON of snarkjs.

Each document is its text, as a str or a buffer, or what json.load made of it.

>>> from widelane import bn254, groth16
>>> x1, x0, y1, y0 = ("0x" + part for part in bn254.G2.GENERATOR.to_bytes().hex(" ", 32).split())
>>> p, q, zero = [1, 2, 1], [[x0, x1], [y0, y1], [1, 0]], [0, 1, 0]
>>> toy = {"vk_alpha_1": p, "vk_beta_2": q, "vk_gamma_2": q, "vk_delta_2": q, "IC": [zero, p]}
>>> key, proof = groth16.VerifyingKey({"curve": "bn128", **toy}), {"pi_a": p, "pi_b": q, "pi_c": zero}
>>> key.verify('["0"]', proof)
>>> key.verify_batch([["0"], ["1"]], [proof, proof])
[True, False]
"#;

crate::exports! { classes: [VerifyingKey], functions: [] }

impl Failure for snarkjs::Error {
    fn exception(self) -> PyErr {
        match self.document() {
            Some(document) => {
                value_error(format!("{}: {self}", format!("{document:?}").to_lowercase()))
            }
            None => InvalidProof::new_err(self.to_string()),
        }
    }
}

/// The text of a document.
struct Json(String);

impl FromPyObject<'_, '_> for Json {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if object.is_instance_of::<PyString>() {
            object.extract().map(Self)
        } else if let Ok(bytes) = object.extract::<Stable>() {
            Ok(Self(String::from_utf8_lossy(&bytes).into()))
        } else {
            object.py().import("json")?.call_method1("dumps", (object,))?.extract().map(Self)
        }
    }
}

/// The key of one circuit, from verification_key.json.
#[pyclass(frozen, module = "widelane.groth16")]
struct VerifyingKey(snarkjs::VerifyingKey);

#[pymethods]
impl VerifyingKey {
    #[new]
    fn new(py: Python<'_>, key: Json) -> PyResult<Self> {
        py.detach(|| snarkjs::VerifyingKey::parse(&key.0)).map(Self).or_raise()
    }

    /// "bn254" or "bls12-381".
    #[getter]
    fn curve(&self) -> &'static str {
        self.0.curve()
    }

    /// The number of public inputs.
    #[getter]
    fn input_count(&self) -> usize {
        self.0.input_count()
    }

    /// Whether gamma equals delta, which lets anybody prove anything.
    #[getter]
    fn is_forgeable(&self) -> bool {
        self.0.is_forgeable()
    }

    /// Raises InvalidProof for a false proof, and ValueError for a malformed document.
    fn verify(&self, py: Python<'_>, inputs: Json, proof: Json) -> PyResult<()> {
        py.detach(|| self.0.verify(&inputs.0, &proof.0)).or_raise()
    }

    /// Whether each proof is valid, as verify would say, in less time for each.
    fn verify_batch(
        &self,
        py: Python<'_>,
        inputs: Vec<Json>,
        proofs: Vec<Json>,
    ) -> PyResult<Vec<bool>> {
        equal_counts(&[inputs.len(), proofs.len()])?;
        let documents = Vec::from_iter(inputs.iter().zip(&proofs).map(|(a, b)| (&*a.0, &*b.0)));
        Ok(py.detach(|| self.0.verify_batch(&documents)).iter().map(Result::is_ok).collect())
    }
}
