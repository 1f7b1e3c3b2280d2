use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use widelane::bike;

use crate::buffer::{Bytes, Private, Stable, copied};
use crate::error::{OrRaise, value_error};
use crate::keys::public_key;

pub(crate) const DOC: &str = r#"BIKE key encapsulation, round 4 (version 5.1). A key is for one ciphertext.

Use it only to talk to systems that already do. An altered ciphertext gives an unrelated secret.

>>> from widelane import bike
>>> key = bike.SecretKey.generate("BIKE-L1")
>>> shared, ciphertext = key.public_key().encapsulate()
>>> key.decapsulate(ciphertext) == shared
True
>>> key.decapsulate(ciphertext)
Traceback (most recent call last):
ValueError: the key is used up: BIKE needs a new one for each ciphertext
"#;

crate::exports! { classes: [SecretKey, PublicKey], functions: [parameter_sets] }

public_key!("widelane.bike", bike::PublicKey encapsulates);

/// A secret key, for one ciphertext. It is wiped when it is used or freed.
#[pyclass(frozen, module = "widelane.bike")]
struct SecretKey {
    unused: Mutex<Option<bike::SecretKey>>,
    public_key: bike::PublicKey,
}

impl SecretKey {
    fn new(key: bike::SecretKey) -> Self {
        Self { public_key: key.public_key().clone(), unused: Mutex::new(Some(key)) }
    }

    /// Nothing that may run Python code is called while this is held.
    fn lock(&self) -> MutexGuard<'_, Option<bike::SecretKey>> {
        self.unused.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn used_up() -> PyErr {
    value_error("the key is used up: BIKE needs a new one for each ciphertext")
}

#[pymethods]
impl SecretKey {
    /// A new key from the system's random source.
    #[staticmethod]
    fn generate(py: Python<'_>, name: &str) -> PyResult<Self> {
        py.detach(|| bike::SecretKey::generate(name.parse()?)).map(Self::new).or_raise()
    }

    /// The key that the specification derives from 64 secret random bytes.
    #[staticmethod]
    fn from_seed(py: Python<'_>, name: &str, seed: Stable) -> PyResult<Self> {
        let (set, seed) = (name.parse().or_raise()?, seed.array("seed")?);
        Ok(Self::new(py.detach(|| bike::SecretKey::from_seed(set, seed))))
    }

    /// Reads and checks liboqs's encoding, or the short one that has only h0, h1 and sigma.
    #[staticmethod]
    fn from_bytes(py: Python<'_>, name: &str, data: Stable) -> PyResult<Self> {
        let data = &*data;
        py.detach(|| bike::SecretKey::from_bytes(name.parse()?, data)).map(Self::new).or_raise()
    }

    /// The key in liboqs's encoding, which the caller must protect, and use only once.
    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bytes<'py>> {
        let bytes = self.lock().as_ref().map(|key| Private(key.as_bytes().to_vec()));
        copied(py, &bytes.ok_or_else(used_up)?)
    }

    /// The name of the parameter set.
    #[getter]
    fn name(&self) -> &'static str {
        self.public_key.parameter_set().name()
    }

    /// The matching public key.
    fn public_key(&self) -> PublicKey {
        PublicKey(self.public_key.clone())
    }

    /// The shared secret. This uses the key up, unless it raises ValueError for a wrong length or padding.
    fn decapsulate<'py>(&self, py: Python<'py>, ciphertext: Stable) -> PyResult<Bytes<'py>> {
        let ciphertext = &*ciphertext;
        let check = self.lock().as_ref().map(|key| key.check_ciphertext(ciphertext));
        check.transpose().or_raise()?;
        let key = self.lock().take();
        let key = key.ok_or_else(used_up)?;
        Ok(PyBytes::new(py, py.detach(|| key.decapsulate(ciphertext)).or_raise()?.as_bytes()))
    }
}
