use pyo3::prelude::*;
use pyo3::types::PyBytes;
use widelane_research::cfs::{ParameterSet, PublicKey, SecretKey};

use crate::buffer::{Stable, copied};
use crate::error::{OrRaise, named};

/// A secret key of Parallel-CFS, a signature scheme on Goppa codes.
#[pyclass(frozen, module = "widelane.research")]
pub(super) struct CfsSecretKey(Box<SecretKey>);

#[pymethods]
impl CfsSecretKey {
    /// A new key of the set "thesis", whose public key has 20 MiB, or "toy".
    #[staticmethod]
    fn generate(py: Python<'_>, name: &str) -> PyResult<Self> {
        let sets = [("thesis", ParameterSet::Thesis), ("toy", ParameterSet::Toy)];
        let set = named("parameter set", name, &sets)?;
        py.detach(|| SecretKey::generate(set)).map(Box::new).map(Self).or_raise()
    }

    /// Reads a key, which takes as long as generating it did.
    #[staticmethod]
    fn from_bytes(py: Python<'_>, data: Stable) -> PyResult<Self> {
        let data = &*data;
        py.detach(|| SecretKey::from_bytes(data)).map(Box::new).map(Self).or_raise()
    }

    /// The key itself.
    fn to_bytes(&self) -> [u8; 35] {
        self.0.to_bytes()
    }

    /// The matching public key.
    fn public_key(&self) -> CfsPublicKey {
        CfsPublicKey(self.0.public_key().clone())
    }

    /// The signature of a message.
    fn sign<'py>(&self, py: Python<'py>, message: Stable) -> PyResult<Bound<'py, PyBytes>> {
        let message = &*message;
        copied(py, &py.detach(|| self.0.sign(message)).or_raise()?)
    }
}

/// A public key of Parallel-CFS.
#[pyclass(frozen, eq, hash, module = "widelane.research")]
#[derive(PartialEq, Hash)]
pub(super) struct CfsPublicKey(PublicKey);

#[pymethods]
impl CfsPublicKey {
    /// Reads a key.
    #[staticmethod]
    fn from_bytes(data: Stable) -> PyResult<Self> {
        PublicKey::from_bytes(&data).map(Self).or_raise()
    }

    /// The key's encoding.
    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        copied(py, &self.0.to_bytes())
    }

    /// Raises InvalidSignature unless the signature is that of the message.
    fn verify(&self, signature: Stable, message: Stable) -> PyResult<()> {
        self.0.verify(&signature, &message).or_raise()
    }
}
