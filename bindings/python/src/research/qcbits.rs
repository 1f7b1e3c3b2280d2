use pyo3::prelude::*;
use pyo3::types::PyBytes;
use widelane_research::qcbits::{PUBLIC_KEY_LEN, PublicKey, SECRET_KEY_LEN, SecretKey};

use crate::buffer::{Private, Stable, copied};
use crate::error::OrRaise;

/// A secret key of QcBits, the forerunner of BIKE. It is broken for keys that are used again.
#[pyclass(frozen, module = "widelane.research")]
pub(super) struct QcBitsSecretKey(SecretKey);

#[pymethods]
impl QcBitsSecretKey {
    /// A new key from the system's random source.
    #[staticmethod]
    fn generate() -> PyResult<Self> {
        SecretKey::generate().map(Self).or_raise()
    }

    /// Reads the 180 bytes of the thesis's format.
    #[staticmethod]
    fn from_bytes(data: Stable) -> PyResult<Self> {
        SecretKey::from_bytes(&data).map(Self).or_raise()
    }

    /// The key itself.
    fn to_bytes(&self) -> [u8; SECRET_KEY_LEN] {
        self.0.to_bytes()
    }

    /// The matching public key.
    fn public_key(&self) -> QcBitsPublicKey {
        QcBitsPublicKey(self.0.public_key().clone())
    }

    /// The message. Raises InvalidTag if the ciphertext was altered.
    fn decrypt<'py>(&self, py: Python<'py>, data: Stable) -> PyResult<Bound<'py, PyBytes>> {
        let data = &*data;
        copied(py, &Private(py.detach(|| self.0.decrypt(data)).or_raise()?))
    }
}

/// A public key of QcBits.
#[pyclass(frozen, eq, hash, module = "widelane.research")]
#[derive(PartialEq, Hash)]
pub(super) struct QcBitsPublicKey(PublicKey);

#[pymethods]
impl QcBitsPublicKey {
    /// Reads the 601 bytes of the thesis's format.
    #[staticmethod]
    fn from_bytes(data: Stable) -> PyResult<Self> {
        PublicKey::from_bytes(&data).map(Self).or_raise()
    }

    /// The key's encoding.
    fn to_bytes(&self) -> [u8; PUBLIC_KEY_LEN] {
        self.0.to_bytes()
    }

    /// Encrypts a message of any length.
    fn encrypt<'py>(&self, py: Python<'py>, data: Stable) -> PyResult<Bound<'py, PyBytes>> {
        let data = &*data;
        copied(py, &py.detach(|| self.0.encrypt(data)).or_raise()?)
    }
}
