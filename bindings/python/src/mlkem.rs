use pyo3::prelude::*;
use pyo3::types::PyBytes;
use widelane::mlkem;

use crate::buffer::{Bytes, List, Stable};
use crate::error::OrRaise;
use crate::keys::{public_key, secret_key};

pub(crate) const DOC: &str = r#"ML-KEM key encapsulation (FIPS 203).

A key is prepared when it is made or read, so keep it. An altered ciphertext gives an unrelated secret.

>>> from widelane import mlkem
>>> key = mlkem.SecretKey.generate("ML-KEM-768")
>>> shared, ciphertext = key.public_key().encapsulate()
>>> key.decapsulate(ciphertext) == shared
True
>>> key.decapsulate_batch([ciphertext, b"short"]) == [shared, None]
True
"#;

crate::exports! { classes: [SecretKey, PublicKey], functions: [encapsulate_batch, parameter_sets] }

secret_key!("widelane.mlkem", mlkem::SecretKey, seed: 64, decapsulates {
    /// The seed, which is the better form to store, or None for a key that was read expanded.
    fn seed(&self) -> Option<&[u8]> {
        self.0.seed().map(|seed| &seed[..])
    }

    /// The matching public key.
    fn public_key(&self) -> PublicKey {
        PublicKey(self.0.public_key().clone())
    }
});

public_key!("widelane.mlkem", mlkem::PublicKey encapsulates);

/// What encapsulate gives for each key, in less time for each.
#[pyfunction]
fn encapsulate_batch(
    py: Python<'_>,
    keys: Vec<Py<PublicKey>>,
) -> PyResult<Vec<(Bytes<'_>, Bytes<'_>)>> {
    let keys = Vec::from_iter(keys.iter().map(|key| &key.get().0));
    let results = py.detach(|| mlkem::encapsulate_batch(&keys)).or_raise()?;
    let results = results
        .iter()
        .map(|(shared, sent)| (PyBytes::new(py, shared.as_bytes()), PyBytes::new(py, sent)));
    Ok(results.collect())
}
