use pyo3::prelude::*;
use widelane_research::mcbits::{ParameterSet, PublicKey, SecretKey};

use crate::buffer::{Bytes, List, Private, Stable, copied};
use crate::error::OrRaise;

/// A secret key of McBits, the forerunner of Classic McEliece.
#[pyclass(frozen, module = "widelane.research")]
pub(super) struct McBitsSecretKey(SecretKey);

#[pymethods]
impl McBitsSecretKey {
    /// A new key for a code of length `n` that corrects `t` errors, which must be a set of the thesis.
    #[staticmethod]
    fn generate(py: Python<'_>, n: usize, t: usize) -> PyResult<Self> {
        py.detach(|| SecretKey::generate(ParameterSet::new(n, t)?)).map(Self).or_raise()
    }

    /// Reads a key, which takes as long as generating it did.
    #[staticmethod]
    fn from_bytes(py: Python<'_>, data: Stable) -> PyResult<Self> {
        let data = &*data;
        py.detach(|| SecretKey::from_bytes(data)).map(Self).or_raise()
    }

    /// The key itself.
    fn to_bytes(&self) -> [u8; 36] {
        self.0.to_bytes()
    }

    /// The matching public key.
    fn public_key(&self) -> McBitsPublicKey {
        McBitsPublicKey(self.0.public_key().clone())
    }

    /// The message. Raises InvalidTag if the ciphertext was altered.
    fn decrypt<'py>(&self, py: Python<'py>, data: Stable) -> PyResult<Bytes<'py>> {
        let data = &*data;
        copied(py, &Private(py.detach(|| self.0.decrypt(data)).or_raise()?))
    }

    /// The message of each, or None.
    fn decrypt_batch<'py>(
        &self,
        py: Python<'py>,
        ciphertexts: List<Stable>,
    ) -> PyResult<Vec<Option<Bytes<'py>>>> {
        let ciphertexts = ciphertexts.slices();
        let results = py.detach(|| self.0.decrypt_batch(ciphertexts)).into_iter();
        results
            .map(|result| result.ok().map(|text| copied(py, &Private(text))).transpose())
            .collect()
    }
}

/// A public key of McBits.
#[pyclass(frozen, eq, hash, module = "widelane.research")]
#[derive(PartialEq, Hash)]
pub(super) struct McBitsPublicKey(PublicKey);

#[pymethods]
impl McBitsPublicKey {
    /// Reads a key.
    #[staticmethod]
    fn from_bytes(data: Stable) -> PyResult<Self> {
        PublicKey::from_bytes(&data).map(Self).or_raise()
    }

    /// The key's encoding.
    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bytes<'py>> {
        copied(py, &self.0.to_bytes())
    }

    /// Encrypts a message of any length.
    fn encrypt<'py>(&self, py: Python<'py>, data: Stable) -> PyResult<Bytes<'py>> {
        let data = &*data;
        copied(py, &py.detach(|| self.0.encrypt(data)).or_raise()?)
    }
}
