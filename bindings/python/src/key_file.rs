use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use widelane::key_file::{PublicKey, SecretKey};

use crate::buffer::Stable;
use crate::error::{OrRaise, value_error};
use crate::{ed25519, mldsa, mlkem, x25519};

pub(crate) const DOC: &str = r#"Ed25519, X25519, ML-DSA and ML-KEM keys as PKCS#8, SPKI and OpenSSH files.

>>> from widelane import ed25519, key_file
>>> key = ed25519.SigningKey.generate()
>>> key_file.parse_secret_key(key_file.to_pem(key)) == key
True
>>> key_file.to_openssh(key.verifying_key())[:11]
b'ssh-ed25519'
"#;

crate::exports! {
    classes: [],
    functions: [parse_secret_key, parse_public_key, to_pem, to_der, to_openssh],
}

enum Key {
    Secret(SecretKey),
    Public(PublicKey),
}

impl FromPyObject<'_, '_> for Key {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(if let Ok(key) = object.cast::<ed25519::SigningKey>() {
            Self::Secret(SecretKey::Ed25519(key.get().0.clone()))
        } else if let Ok(key) = object.cast::<x25519::SecretKey>() {
            Self::Secret(SecretKey::X25519(key.get().0.clone()))
        } else if let Ok(key) = object.cast::<ed25519::VerifyingKey>() {
            Self::Public(PublicKey::Ed25519(key.get().0))
        } else if let Ok(key) = object.cast::<x25519::PublicKey>() {
            Self::Public(PublicKey::X25519(key.get().0))
        } else if let Ok(key) = object.cast::<mldsa::SigningKey>() {
            Self::Secret(SecretKey::MlDsa(key.get().0.clone()))
        } else if let Ok(key) = object.cast::<mlkem::SecretKey>() {
            Self::Secret(SecretKey::MlKem(key.get().0.clone()))
        } else if let Ok(key) = object.cast::<mldsa::VerifyingKey>() {
            Self::Public(PublicKey::MlDsa(key.get().0.clone()))
        } else if let Ok(key) = object.cast::<mlkem::PublicKey>() {
            Self::Public(PublicKey::MlKem(key.get().0.clone()))
        } else {
            return Err(PyTypeError::new_err("expected a key of ed25519, x25519, mldsa or mlkem"));
        })
    }
}

fn unsupported(key: &PublicKey) -> PyErr {
    value_error(format!("{} keys are not supported here", key.type_name()))
}

/// The one secret key in a file's contents: PKCS#8, as PEM or DER, or OpenSSH with no passphrase.
#[pyfunction]
fn parse_secret_key(py: Python<'_>, data: Stable) -> PyResult<Py<PyAny>> {
    match SecretKey::parse(&data).or_raise()? {
        SecretKey::Ed25519(key) => ed25519::SigningKey(key).into_py_any(py),
        SecretKey::X25519(key) => x25519::SecretKey(key).into_py_any(py),
        SecretKey::MlDsa(key) => mldsa::SigningKey(key).into_py_any(py),
        SecretKey::MlKem(key) => mlkem::SecretKey(key).into_py_any(py),
        other => Err(unsupported(&other.public_key())),
    }
}

/// The one public key in a file's contents: SPKI, as PEM or DER, or OpenSSH.
#[pyfunction]
fn parse_public_key(py: Python<'_>, data: Stable) -> PyResult<Py<PyAny>> {
    match PublicKey::parse(&data).or_raise()? {
        PublicKey::Ed25519(key) => ed25519::VerifyingKey(key).into_py_any(py),
        PublicKey::X25519(key) => x25519::PublicKey(key).into_py_any(py),
        PublicKey::MlDsa(key) => mldsa::VerifyingKey(key).into_py_any(py),
        PublicKey::MlKem(key) => mlkem::PublicKey(key).into_py_any(py),
        other => Err(unsupported(&other)),
    }
}

/// A secret key as PKCS#8, or a public one as SPKI, in PEM.
#[pyfunction]
fn to_pem(py: Python<'_>, key: Key) -> Bound<'_, PyBytes> {
    match key {
        Key::Secret(key) => PyBytes::new(py, key.to_pem().as_bytes()),
        Key::Public(key) => PyBytes::new(py, key.to_pem().as_bytes()),
    }
}

/// The same in DER.
#[pyfunction]
fn to_der(py: Python<'_>, key: Key) -> Bound<'_, PyBytes> {
    match key {
        Key::Secret(key) => PyBytes::new(py, &key.to_der()),
        Key::Public(key) => PyBytes::new(py, &key.to_der()),
    }
}

/// A line of authorized_keys, with no comment and no ending.
#[pyfunction]
fn to_openssh(key: &ed25519::VerifyingKey) -> PyResult<Vec<u8>> {
    let key = PublicKey::Ed25519(key.0);
    key.to_openssh().map(String::into_bytes).ok_or_else(|| unsupported(&key))
}
