use pyo3::prelude::*;
use widelane::ed25519::{self, Rule, Signature, Variant};

use crate::buffer::{Input, List, Stable};
use crate::error::{InvalidSignature, OrRaise, equal_counts, named};
use crate::x25519::{self, hex};

pub(crate) const DOC: &str = r#"Ed25519 signatures (RFC 8032).

A context selects Ed25519ctx. With prehashed=True the message is a SHA-512 digest: Ed25519ph.

>>> from widelane import ed25519
>>> key = ed25519.SigningKey.generate()
>>> public, signature = key.verifying_key(), key.sign(b"attack at dawn")
>>> public.verify(signature, b"attack at dawn")
>>> ed25519.verify_batch([public] * 2, [signature] * 2, [b"attack at dawn", b"retreat"])
[True, False]
"#;

crate::exports! { classes: [SigningKey, VerifyingKey, PreparedKey], functions: [verify_batch] }

/// `None` is plain Ed25519.
fn variant(context: Option<&[u8]>, prehashed: bool) -> PyResult<Option<Variant<'_>>> {
    match (context.unwrap_or_default(), prehashed) {
        ([], false) => Ok(None),
        (context, false) => Variant::context(context).map(Some).or_raise(),
        (context, true) => Variant::prehashed(context).map(Some).or_raise(),
    }
}

fn signature_of(bytes: &[u8]) -> PyResult<Signature> {
    bytes.try_into().map(Signature::from_bytes).map_err(|_| {
        InvalidSignature::new_err(format!(
            "the signature has {} bytes, but must have 64",
            bytes.len()
        ))
    })
}

/// A secret key. It is wiped when it is freed, and compared in constant time.
#[pyclass(frozen, eq, module = "widelane.ed25519")]
#[derive(PartialEq)]
pub(crate) struct SigningKey(pub(crate) ed25519::SigningKey);

#[pymethods]
impl SigningKey {
    /// A new key from the system's random source.
    #[staticmethod]
    fn generate() -> PyResult<Self> {
        ed25519::SigningKey::generate().map(Self).or_raise()
    }

    /// The key for a seed of 32 bytes, which RFC 8032 calls the private key.
    #[staticmethod]
    fn from_seed(seed: Stable) -> PyResult<Self> {
        Ok(Self(ed25519::SigningKey::from_seed(seed.array("seed")?)))
    }

    /// The same as from_seed.
    #[staticmethod]
    fn from_bytes(data: Stable) -> PyResult<Self> {
        Self::from_seed(data)
    }

    /// The seed, which the caller must protect.
    fn to_bytes(&self) -> [u8; 32] {
        self.0.to_bytes()
    }

    /// The matching public key.
    fn verifying_key(&self) -> VerifyingKey {
        VerifyingKey(self.0.verifying_key())
    }

    /// The X25519 key with the same scalar, as libsodium and age derive it.
    fn to_x25519(&self) -> x25519::SecretKey {
        x25519::SecretKey(self.0.to_x25519())
    }

    /// The signature, of 64 bytes. The message is hashed twice, so anything but bytes is copied first.
    #[pyo3(signature = (message, *, context=None, prehashed=false))]
    fn sign(
        &self,
        py: Python<'_>,
        message: Stable,
        context: Option<Stable>,
        prehashed: bool,
    ) -> PyResult<[u8; 64]> {
        let variant = variant(context.as_deref(), prehashed)?;
        let signature = py.detach(|| match &variant {
            Some(variant) => self.0.sign_with(variant, &message),
            None => Ok(self.0.sign(&message)),
        });
        Ok(signature.or_raise()?.to_bytes())
    }

    /// The signature of each message, in less time for each.
    fn sign_batch(&self, py: Python<'_>, messages: List<Stable>) -> Vec<[u8; 64]> {
        py.detach(|| self.0.sign_batch(messages.slices()).iter().map(Signature::to_bytes).collect())
    }
}

/// A class for a key that verifies.
macro_rules! verifier {
    ($name:ident { $($more:tt)* }) => {
        #[pymethods]
        impl $name {
            /// Raises InvalidSignature unless the signature is valid.
            #[pyo3(signature = (signature, message, *, context=None, prehashed=false))]
            fn verify(
                &self,
                py: Python<'_>,
                signature: Stable,
                message: Input,
                context: Option<Stable>,
                prehashed: bool,
            ) -> PyResult<()> {
                let variant = variant(context.as_deref(), prehashed)?;
                let signature = signature_of(&signature)?;
                py.detach(|| match &variant {
                    Some(variant) => self.0.verify_with(variant, &signature, &message),
                    None => self.0.verify(&signature, &message),
                })
                .or_raise()
            }

            $($more)*
        }
    };
}

/// A public key.
#[pyclass(frozen, eq, hash, module = "widelane.ed25519")]
#[derive(PartialEq, Hash)]
pub(crate) struct VerifyingKey(pub(crate) ed25519::VerifyingKey);

verifier!(VerifyingKey {
    /// Any 32 bytes are accepted. If they are no valid key, every verification fails.
    /// The rule "zip215" also takes non-canonical points, and keys of small order.
    #[staticmethod]
    #[pyo3(signature = (data, *, rule="strict"))]
    fn from_bytes(data: Stable, rule: &str) -> PyResult<Self> {
        let rule = named("rule", rule, &[("strict", Rule::Strict), ("zip215", Rule::Zip215)])?;
        Ok(Self(ed25519::VerifyingKey::from_bytes(data.array("public key")?).with_rule(rule)))
    }

    /// The key's encoding.
    fn to_bytes(&self) -> [u8; 32] {
        self.0.to_bytes()
    }

    /// Raises ValueError unless the key is a point that its rule allows.
    fn validate(&self) -> PyResult<()> {
        self.0.validate().or_raise()
    }

    /// The key with tables, which repay their cost after two or three verifications.
    fn prepare(&self) -> PyResult<PreparedKey> {
        Ok(PreparedKey(Box::new(self.0.prepare().or_raise()?)))
    }

    /// The public key that matches SigningKey.to_x25519.
    fn to_x25519(&self) -> PyResult<x25519::PublicKey> {
        self.0.to_x25519().map(x25519::PublicKey).or_raise()
    }

    fn __repr__(&self) -> String {
        format!("<widelane.ed25519.VerifyingKey {}>", hex(&self.to_bytes()))
    }
});

/// A public key with tables, for verifying many signatures one at a time.
#[pyclass(frozen, module = "widelane.ed25519")]
struct PreparedKey(Box<ed25519::PreparedKey>);

verifier!(PreparedKey {
    /// The key itself.
    fn verifying_key(&self) -> VerifyingKey {
        VerifyingKey(self.0.verifying_key())
    }
});

/// Whether each signature is valid, as verify would say, in less time for each.
#[pyfunction]
fn verify_batch(
    py: Python<'_>,
    keys: Vec<Py<VerifyingKey>>,
    signatures: List<Stable>,
    messages: List<Input>,
) -> PyResult<Vec<bool>> {
    let (signatures, messages) = (signatures.slices(), messages.slices());
    equal_counts(&[keys.len(), signatures.len(), messages.len()])?;
    // No rule allows this one's S, so it stands for a signature of the wrong length.
    let signature =
        |bytes: &&[u8]| Signature::from_bytes(bytes[..].try_into().unwrap_or(&[!0; 64]));
    let keys = Vec::from_iter(keys.iter().map(|key| key.get().0));
    let signatures = Vec::from_iter(signatures.iter().map(signature));
    py.detach(|| ed25519::verify_batch(&keys, &signatures, messages)).or_raise()
}
