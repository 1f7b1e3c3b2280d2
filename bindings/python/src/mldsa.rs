use pyo3::prelude::*;
use widelane::mldsa;

use crate::buffer::{Bytes, Input, List, Stable, detach_if_long};
use crate::error::{InvalidSignature, OrRaise, equal_counts};
use crate::keys::{public_key, secret_key};

pub(crate) const DOC: &str = r#"ML-DSA signatures (FIPS 204).

A key is prepared when it is made or read, so keep it. A context of up to 255 bytes keeps a key's uses
apart. What is signed is mu: 64 bytes that are hashed from the public key, the context and the message.

>>> from widelane import mldsa
>>> key = mldsa.SigningKey.generate("ML-DSA-65")
>>> public, signature = key.verifying_key(), key.sign(b"attack at dawn")
>>> public.verify(signature, b"attack at dawn")
>>> mldsa.verify_batch([public] * 2, [signature] * 2, [b"attack at dawn", b"retreat"])
[True, False]
>>> hasher = public.hasher()
>>> hasher.update(b"attack ")
>>> hasher.update(b"at dawn")
>>> public.verify_mu(signature, hasher.digest())
"#;

crate::exports! {
    classes: [SigningKey, VerifyingKey, MessageHasher],
    functions: [parameter_sets, verify_batch],
}

fn or_empty(context: &Option<Stable>) -> &[u8] {
    context.as_deref().unwrap_or_default()
}

secret_key!("widelane.mldsa", mldsa::SigningKey, seed: 32, {
    /// The seed, which is the better form to store, or None for a key that was read expanded.
    fn seed(&self) -> Option<&[u8]> {
        self.0.seed().map(|seed| &seed[..])
    }

    /// The matching public key.
    fn verifying_key(&self) -> VerifyingKey {
        VerifyingKey(self.0.verifying_key().clone())
    }

    /// The signature, hedged with fresh randomness unless it is to be deterministic.
    #[pyo3(signature = (message, context=None, *, deterministic=false))]
    fn sign(&self, py: Python<'_>, message: Input, context: Option<Stable>, deterministic: bool) -> PyResult<Vec<u8>> {
        let mu = || self.0.verifying_key().mu(&message, or_empty(&context));
        py.detach(|| self.signature(&mu()?, deterministic)).or_raise()
    }

    /// The signature of the message that mu stands for.
    #[pyo3(signature = (mu, *, deterministic=false))]
    fn sign_mu(&self, py: Python<'_>, mu: Stable, deterministic: bool) -> PyResult<Vec<u8>> {
        let mu = mu.array("mu")?;
        py.detach(|| self.signature(mu, deterministic)).or_raise()
    }

    /// The signature of each message, in less time for each.
    #[pyo3(signature = (messages, context=None, *, deterministic=false))]
    fn sign_batch(&self, py: Python<'_>, messages: List<Input>, context: Option<Stable>, deterministic: bool) -> PyResult<Vec<Vec<u8>>> {
        let (messages, context) = (messages.slices(), or_empty(&context));
        py.detach(|| match deterministic {
            true => self.0.sign_batch_deterministic(messages, context),
            false => self.0.sign_batch(messages, context),
        })
        .or_raise()
    }
});

impl SigningKey {
    fn signature(&self, mu: &[u8; 64], is_deterministic: bool) -> Result<Vec<u8>, widelane::Error> {
        if is_deterministic { Ok(self.0.sign_mu_with(mu, &[0; 32])) } else { self.0.sign_mu(mu) }
    }
}

public_key!("widelane.mldsa", mldsa::VerifyingKey {
    /// Raises InvalidSignature unless the signature is valid.
    #[pyo3(signature = (signature, message, context=None))]
    fn verify(&self, py: Python<'_>, signature: Stable, message: Input, context: Option<Stable>) -> PyResult<()> {
        self.check(py, &signature, &self.mu(py, message, context, None)?)
    }

    /// The same for a mu that the caller has computed with this key.
    fn verify_mu(&self, py: Python<'_>, signature: Stable, mu: Stable) -> PyResult<()> {
        self.check(py, &signature, mu.array("mu")?)
    }

    /// The 64 bytes that stand for a message. With pre_hash, such as "SHA2-512", the message is a
    /// digest by that hash, and the result is for HashML-DSA.
    #[pyo3(signature = (message, context=None, *, pre_hash=None))]
    fn mu(&self, py: Python<'_>, message: Input, context: Option<Stable>, pre_hash: Option<&str>) -> PyResult<[u8; 64]> {
        detach_if_long(py, message.len(), || match pre_hash {
            Some(name) => self.0.pre_hash_mu(name.parse()?, &message, or_empty(&context)),
            None => self.0.mu(&message, or_empty(&context)),
        })
        .or_raise()
    }

    /// Starts on mu for a message that comes in pieces.
    #[pyo3(signature = (context=None))]
    fn hasher(&self, context: Option<Stable>) -> PyResult<MessageHasher> {
        Ok(MessageHasher(Box::new(self.0.hasher(or_empty(&context)).or_raise()?)))
    }
});

impl VerifyingKey {
    fn check(&self, py: Python<'_>, signature: &[u8], mu: &[u8; 64]) -> PyResult<()> {
        let verdict = py.detach(|| self.0.verify_mu(signature, mu));
        verdict.map_err(|error| InvalidSignature::new_err(error.to_string()))
    }
}

/// Computes mu, as the objects of hashlib compute their digests. It is for one thread at a time.
#[pyclass(module = "widelane.mldsa")]
struct MessageHasher(Box<mldsa::MessageHasher>);

#[pymethods]
impl MessageHasher {
    /// Appends to the message.
    fn update(&mut self, py: Python<'_>, data: Input) {
        detach_if_long(py, data.len(), || self.0.update(&data));
    }

    /// mu for the message so far.
    fn digest(&self) -> [u8; 64] {
        self.0.clone().finalize()
    }
}

/// Whether each signature is valid, as verify would say, in less time for each.
#[pyfunction]
#[pyo3(signature = (keys, signatures, messages, context=None))]
fn verify_batch(
    py: Python<'_>,
    keys: Vec<Py<VerifyingKey>>,
    signatures: List<Stable>,
    messages: List<Input>,
    context: Option<Stable>,
) -> PyResult<Vec<bool>> {
    let (signatures, messages) = (signatures.slices(), messages.slices());
    equal_counts(&[keys.len(), signatures.len(), messages.len()])?;
    let keys = Vec::from_iter(keys.iter().map(|key| &key.get().0));
    py.detach(|| mldsa::verify_batch(&keys, signatures, messages, or_empty(&context))).or_raise()
}
