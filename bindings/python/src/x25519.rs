use pyo3::prelude::*;
use pyo3::types::PyBytes;
use widelane::x25519;

use crate::buffer::Stable;
use crate::error::{OrRaise, equal_counts};

pub(crate) const DOC: &str = r#"X25519 key agreement (RFC 7748).

Pass the shared secret through a key derivation function, with both public keys, before using it.

>>> from widelane import x25519
>>> alice, bob = x25519.SecretKey.generate(), x25519.SecretKey.generate()
>>> alice.exchange(bob.public_key()) == bob.exchange(alice.public_key())
True
>>> x25519.exchange_batch([alice], [x25519.PublicKey.from_bytes(bytes(32))])
[None]
"#;

crate::exports! { classes: [SecretKey, PublicKey], functions: [exchange_batch, public_key_batch] }

/// A secret key. It is wiped when it is freed, and compared in constant time.
#[pyclass(frozen, eq, module = "widelane.x25519")]
#[derive(PartialEq)]
pub(crate) struct SecretKey(pub(crate) x25519::SecretKey);

#[pymethods]
impl SecretKey {
    /// A new key from the system's random source.
    #[staticmethod]
    fn generate() -> PyResult<Self> {
        x25519::SecretKey::generate().map(Self).or_raise()
    }

    /// Any 32 bytes are a key.
    #[staticmethod]
    fn from_bytes(data: Stable) -> PyResult<Self> {
        Ok(Self(x25519::SecretKey::from_bytes(data.array("secret key")?)))
    }

    /// The key itself, which the caller must protect.
    fn to_bytes(&self) -> [u8; 32] {
        self.0.to_bytes()
    }

    /// The matching public key.
    fn public_key(&self, py: Python<'_>) -> PublicKey {
        PublicKey(py.detach(|| self.0.public_key()))
    }

    /// The shared secret. Raises ValueError if `public_key` has small order.
    fn exchange<'py>(
        &self,
        py: Python<'py>,
        public_key: &PublicKey,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let shared = py.detach(|| self.0.exchange(&public_key.0)).or_raise()?;
        Ok(PyBytes::new(py, shared.as_bytes()))
    }
}

/// A public key.
#[pyclass(frozen, eq, hash, module = "widelane.x25519")]
#[derive(PartialEq, Hash)]
pub(crate) struct PublicKey(pub(crate) x25519::PublicKey);

#[pymethods]
impl PublicKey {
    /// Any 32 bytes are accepted. The exchange refuses weak keys.
    #[staticmethod]
    fn from_bytes(data: Stable) -> PyResult<Self> {
        Ok(Self(x25519::PublicKey::from_bytes(data.array("public key")?)))
    }

    /// The key's encoding.
    fn to_bytes(&self) -> [u8; 32] {
        self.0.to_bytes()
    }

    fn __repr__(&self) -> String {
        format!("<widelane.x25519.PublicKey {}>", hex(&self.to_bytes()))
    }
}

pub(crate) fn hex(public: &[u8]) -> String {
    public.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The shared secret of each pair, or None where the public key has small order.
#[pyfunction]
fn exchange_batch<'py>(
    py: Python<'py>,
    secret_keys: Vec<Py<SecretKey>>,
    public_keys: Vec<Py<PublicKey>>,
) -> PyResult<Vec<Option<Bound<'py, PyBytes>>>> {
    equal_counts(&[secret_keys.len(), public_keys.len()])?;
    let pairs = secret_keys.iter().zip(&public_keys).map(|(a, b)| (&a.get().0, &b.get().0));
    // A vector that grew would leave secrets behind.
    let mut results = Vec::with_capacity(secret_keys.len());
    py.detach(|| results.extend(x25519::exchange_batch(pairs)));
    let secrets = results.iter().map(|result| result.as_ref().ok());
    Ok(secrets.map(|shared| shared.map(|shared| PyBytes::new(py, shared.as_bytes()))).collect())
}

/// The public key of each secret key.
#[pyfunction]
fn public_key_batch(py: Python<'_>, secret_keys: Vec<Py<SecretKey>>) -> Vec<PublicKey> {
    let keys = secret_keys.iter().map(|key| &key.get().0);
    py.detach(|| x25519::public_key_batch(keys).map(PublicKey).collect())
}
