use pyo3::prelude::*;
use widelane_research::glp::{PublicKey, SecretKey};

use crate::buffer::Stable;
use crate::error::OrRaise;

/// A secret key of GLP, the lattice signatures that came before ML-DSA.
#[pyclass(frozen, module = "widelane.research")]
pub(super) struct GlpSecretKey(SecretKey);

#[pymethods]
impl GlpSecretKey {
    /// A new key.
    #[staticmethod]
    fn generate() -> PyResult<Self> {
        SecretKey::generate().map(Self).or_raise()
    }

    /// Reads a key.
    #[staticmethod]
    fn from_bytes(data: Stable) -> PyResult<Self> {
        SecretKey::from_bytes(&data).map(Self).or_raise()
    }

    /// The key itself.
    fn to_bytes(&self) -> [u8; 33] {
        self.0.to_bytes()
    }

    /// The matching public key.
    fn public_key(&self) -> GlpPublicKey {
        GlpPublicKey(self.0.public_key().clone())
    }

    /// A signature of a message.
    fn sign(&self, py: Python<'_>, message: Stable) -> PyResult<Vec<u8>> {
        let message = &*message;
        py.detach(|| self.0.sign(message)).map(Vec::from).or_raise()
    }
}

/// A public key of GLP.
#[pyclass(frozen, module = "widelane.research")]
pub(super) struct GlpPublicKey(PublicKey);

#[pymethods]
impl GlpPublicKey {
    /// Reads a key.
    #[staticmethod]
    fn from_bytes(data: Stable) -> PyResult<Self> {
        PublicKey::from_bytes(&data).map(Self).or_raise()
    }

    /// The key's encoding.
    fn to_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }

    /// Raises InvalidSignature unless the signature is one of the message.
    fn verify(&self, signature: Stable, message: Stable) -> PyResult<()> {
        self.0.verify(&signature, &message).or_raise()
    }
}
