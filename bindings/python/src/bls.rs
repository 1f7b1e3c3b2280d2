//! `bls` and `bls_min_sig`, which differ only in their sizes.

use pyo3::prelude::*;
use widelane::bls::Scheme;

use crate::error::named;

pub(crate) const DOC: &str = r#"BLS signatures of 96 bytes under keys of 48, on BLS12-381.

The scheme is "pop" (proofs of possession, as in Ethereum), "basic" or "aug".

>>> from widelane import bls
>>> signers = [bls.SecretKey.generate() for _ in range(2)]
>>> keys = [signer.public_key() for signer in signers]
>>> for key, signer in zip(keys, signers):
...     key.verify_possession(signer.prove_possession())
>>> signatures = [signer.sign(b"block") for signer in signers]
>>> bls.PublicKey.aggregate(keys).verify(bls.aggregate(signatures), b"block")
>>> bls.verify_batch(keys, signatures, [b"block", b"altered"])
[True, False]
"#;

pub(crate) fn scheme_named(name: &str) -> PyResult<Scheme> {
    let schemes =
        [("pop", Scheme::ProofOfPossession), ("basic", Scheme::Basic), ("aug", Scheme::Augmented)];
    named("scheme", name, &schemes)
}

/// The module's contents, for the library's module `$size`.
macro_rules! signatures {
    ($module:literal, $size:ident) => {
        use crate::buffer::{Input, List, Stable};
        use crate::error::{InvalidSignature, OrRaise, equal_counts};

        crate::exports! {
            classes: [SecretKey, PublicKey],
            functions: [aggregate, verify_aggregate, verify_batch],
        }

        fn signature_of(bytes: &[u8]) -> PyResult<$size::Signature> {
            let wrong_length = |_| format!("a signature cannot have {} bytes", bytes.len());
            let bytes =
                bytes.try_into().map_err(wrong_length).map_err(InvalidSignature::new_err)?;
            $size::Signature::from_bytes(bytes)
                .map_err(|error| InvalidSignature::new_err(error.to_string()))
        }

        fn keys_of(keys: &[Py<PublicKey>]) -> Vec<$size::PublicKey> {
            keys.iter().map(|key| key.get().0).collect()
        }

        /// A secret key. It is wiped when it is freed, and compared in constant time.
        #[pyclass(frozen, eq, module = $module)]
        #[derive(PartialEq)]
        struct SecretKey($size::SecretKey);

        #[pymethods]
        impl SecretKey {
            /// A new key from the system's random source.
            #[staticmethod]
            fn generate() -> PyResult<Self> {
                $size::SecretKey::generate().map(Self).or_raise()
            }

            /// The key for at least 32 bytes of secret material. Each info gives another key.
            #[staticmethod]
            #[pyo3(signature = (material, *, info=None, salt=None))]
            fn derive(
                material: Stable,
                info: Option<Stable>,
                salt: Option<Stable>,
            ) -> PyResult<Self> {
                let info = info.as_deref().unwrap_or_default();
                let key = match salt {
                    Some(salt) => $size::SecretKey::derive_with_salt(&material, &salt, info),
                    None => $size::SecretKey::derive(&material, info),
                };
                key.map(Self).or_raise()
            }

            /// Reads 32 bytes, highest first. Raises ValueError for zero, or unless below the order.
            #[staticmethod]
            fn from_bytes(data: Stable) -> PyResult<Self> {
                $size::SecretKey::from_bytes(data.array("secret key")?).map(Self).or_raise()
            }

            /// The encoding, which the caller must protect.
            fn to_bytes(&self) -> [u8; 32] {
                self.0.to_bytes()
            }

            /// The matching public key.
            fn public_key(&self) -> PublicKey {
                PublicKey(self.0.public_key())
            }

            /// The signature.
            #[pyo3(signature = (message, *, scheme="pop"))]
            fn sign(&self, py: Python<'_>, message: Input, scheme: &str) -> PyResult<Vec<u8>> {
                let scheme = scheme_named(scheme)?;
                Ok(py.detach(|| self.0.sign_with(scheme, &message)).to_bytes().into())
            }

            /// A proof that the owner of the public key knows this one.
            fn prove_possession(&self, py: Python<'_>) -> Vec<u8> {
                py.detach(|| self.0.prove_possession()).to_bytes().into()
            }
        }

        /// A valid public key, or the sum of several.
        #[pyclass(frozen, eq, hash, module = $module)]
        #[derive(PartialEq, Hash)]
        struct PublicKey($size::PublicKey);

        #[pymethods]
        impl PublicKey {
            /// Raises ValueError for the identity, and for all but a point of the subgroup.
            #[staticmethod]
            fn from_bytes(data: Stable) -> PyResult<Self> {
                $size::PublicKey::from_bytes(data.array("public key")?).map(Self).or_raise()
            }

            /// The key for an aggregate of signatures on one message.
            /// Each key's proof of possession must have been verified.
            #[staticmethod]
            fn aggregate(py: Python<'_>, keys: Vec<Py<Self>>) -> PyResult<Self> {
                py.detach(|| $size::PublicKey::aggregate(&keys_of(&keys))).map(Self).or_raise()
            }

            /// The compressed encoding.
            fn to_bytes(&self) -> Vec<u8> {
                self.0.to_bytes().into()
            }

            /// Raises InvalidSignature unless the signature is valid.
            #[pyo3(signature = (signature, message, *, scheme="pop"))]
            fn verify(
                &self,
                py: Python<'_>,
                signature: Stable,
                message: Input,
                scheme: &str,
            ) -> PyResult<()> {
                let scheme = scheme_named(scheme)?;
                py.detach(|| {
                    self.0.verify_with(scheme, &signature_of(&signature)?, &message).or_raise()
                })
            }

            /// Raises InvalidSignature unless the proof of possession is valid.
            fn verify_possession(&self, py: Python<'_>, proof: Stable) -> PyResult<()> {
                py.detach(|| self.0.verify_possession(&signature_of(&proof)?).or_raise())
            }

            fn __repr__(&self) -> String {
                format!("<{}.PublicKey {}>", $module, crate::x25519::hex(&self.0.to_bytes()))
            }
        }

        /// One signature that stands for all. Raises InvalidSignature if one is malformed.
        #[pyfunction]
        fn aggregate(py: Python<'_>, signatures: List<Stable>) -> PyResult<Vec<u8>> {
            py.detach(|| {
                let signatures = signatures.slices().iter().copied().map(signature_of);
                let sum = $size::Signature::aggregate(&signatures.collect::<PyResult<Vec<_>>>()?);
                Ok(sum.or_raise()?.to_bytes().into())
            })
        }

        /// Raises InvalidSignature unless each key signed its own message.
        #[pyfunction]
        #[pyo3(signature = (keys, signature, messages, *, scheme="pop"))]
        fn verify_aggregate(
            py: Python<'_>,
            keys: Vec<Py<PublicKey>>,
            signature: Stable,
            messages: List<Stable>,
            scheme: &str,
        ) -> PyResult<()> {
            let (scheme, keys) = (scheme_named(scheme)?, keys_of(&keys));
            py.detach(|| {
                $size::verify_aggregate(
                    scheme,
                    &keys,
                    &signature_of(&signature)?,
                    messages.slices(),
                )
                .or_raise()
            })
        }

        /// Whether each signature is valid, as verify would say, in less time for each.
        #[pyfunction]
        #[pyo3(signature = (keys, signatures, messages, *, scheme="pop"))]
        fn verify_batch(
            py: Python<'_>,
            keys: Vec<Py<PublicKey>>,
            signatures: List<Stable>,
            messages: List<Stable>,
            scheme: &str,
        ) -> PyResult<Vec<bool>> {
            let (scheme, signatures, messages) =
                (scheme_named(scheme)?, signatures.slices(), messages.slices());
            equal_counts(&[keys.len(), signatures.len(), messages.len()])?;
            py.detach(|| {
                let claim = |i: usize| {
                    Some((keys[i].get().0, signature_of(signatures[i]).ok()?, messages[i]))
                };
                let claims = Vec::from_iter((0..keys.len()).map(claim));
                let (keys, signatures, messages): (Vec<_>, Vec<_>, Vec<_>) =
                    claims.iter().flatten().copied().collect();
                let verdicts = $size::verify_batch(scheme, &keys, &signatures, &messages);
                let mut verdicts = verdicts.or_raise()?.into_iter();
                Ok(claims
                    .iter()
                    .map(|claim| claim.is_some() && verdicts.next() == Some(true))
                    .collect())
            })
        }
    };
}
pub(crate) use signatures;

use widelane::bls as usual;
signatures!("widelane.bls", usual);
