//! Ed25519, X25519, ML-DSA and ML-KEM keys in the files that other programs use.
//!
//! | Form | Read | Written |
//! |---|---|---|
//! | PKCS#8 secret keys (RFC 5958, RFC 8410), PEM or DER | Versions 1 and 2, and ring's variant | Version 1 |
//! | SPKI public keys (RFC 8410), PEM or DER | Yes | Yes |
//! | The same two for ML-DSA and ML-KEM (RFC 9881, RFC 9935) | A seed, an expanded key, or both | The seed, if the key has one |
//! | OpenSSH secret keys | Without a passphrase | No |
//! | OpenSSH public keys | Yes | Yes |
//!
//! The form is detected. Text may be indented, have any line endings, and stand among other text.
//! A public key inside a secret key's file must be its own, and an expanded key that of its seed.
//!
//! ```
//! use widelane::{ed25519::SigningKey, key_file::SecretKey};
//!
//! let pem = SecretKey::Ed25519(SigningKey::from_seed(&[7; 32])).to_pem();
//! let SecretKey::Ed25519(key) = SecretKey::parse(pem.as_bytes())? else {
//!     return Err("this key cannot sign".into());
//! };
//! key.sign(b"attack at dawn");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod der;
mod encoded;
mod error;
mod lattices;
mod openssh;
#[cfg(test)]
mod tests;
mod text;

use alloc::{string::String, vec::Vec};

pub use encoded::Encoded;
pub use error::Error;
use text::{Entry, Role};

use crate::{ed25519, mldsa, mlkem, x25519};

/// A secret key of any type.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum SecretKey {
    /// For signing.
    Ed25519(ed25519::SigningKey),
    /// For key exchange.
    X25519(x25519::SecretKey),
    /// For signing.
    MlDsa(mldsa::SigningKey),
    /// For key encapsulation.
    MlKem(mlkem::SecretKey),
}

/// A public key of any type. Reading one does not check that it is a usable point.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PublicKey {
    /// For verifying.
    Ed25519(ed25519::VerifyingKey),
    /// For key exchange.
    X25519(x25519::PublicKey),
    /// For verifying.
    MlDsa(mldsa::VerifyingKey),
    /// For key encapsulation.
    MlKem(mlkem::PublicKey),
}

impl SecretKey {
    /// Reads the one secret key in a file.
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        match only(file, Role::Secret)? {
            Entry::Der(bytes) => der::secret_key(bytes),
            Entry::Pem(block) if block.is_openssh() => openssh::secret_key(&block.decode()?),
            Entry::Pem(block) => der::secret_key(&block.decode()?),
            Entry::Line(..) => Err(Error::UnsupportedType("PuTTY")),
        }
    }

    /// Its public key.
    pub fn public_key(&self) -> PublicKey {
        match self {
            Self::Ed25519(key) => PublicKey::Ed25519(key.verifying_key()),
            Self::X25519(key) => PublicKey::X25519(key.public_key()),
            Self::MlDsa(key) => PublicKey::MlDsa(key.verifying_key().clone()),
            Self::MlKem(key) => PublicKey::MlKem(key.public_key().clone()),
        }
    }

    /// PKCS#8, version 1, in binary.
    pub fn to_der(&self) -> Encoded<Vec<u8>> {
        Encoded::new(core::mem::take(&mut *der::write_secret_key(self)))
    }

    /// PKCS#8, version 1, as text.
    pub fn to_pem(&self) -> Encoded<String> {
        Encoded::new(text::pem("PRIVATE KEY", &self.to_der()))
    }

    /// Refuses a public key that came with this key, unless it is its own.
    fn matching(self, public: &[u8]) -> Result<Self, Error> {
        if self.public_key().to_bytes() == public { Ok(self) } else { Err(Error::Mismatch) }
    }
}

impl PublicKey {
    /// Reads the one public key in a file.
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        match only(file, Role::Public)? {
            Entry::Der(bytes) => der::public_key(bytes),
            Entry::Pem(block) => der::public_key(&block.decode()?),
            Entry::Line(_, line) => openssh::public_key(line),
        }
    }

    /// The name of the key's type, such as `Ed25519`.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Ed25519(_) => "Ed25519",
            Self::X25519(_) => "X25519",
            Self::MlDsa(key) => key.parameter_set().name(),
            Self::MlKem(key) => key.parameter_set().name(),
        }
    }

    /// SPKI, in binary.
    pub fn to_der(&self) -> Vec<u8> {
        der::write_public_key(self)
    }

    /// SPKI, as text.
    pub fn to_pem(&self) -> String {
        text::pem("PUBLIC KEY", &self.to_der())
    }

    /// A line of `authorized_keys` with no comment and no ending, if OpenSSH has this type of key.
    pub fn to_openssh(&self) -> Option<String> {
        let Self::Ed25519(key) = self else { return None };
        Some(openssh::write_public_key(&key.to_bytes()))
    }

    fn to_bytes(&self) -> Vec<u8> {
        match self {
            Self::Ed25519(key) => key.to_bytes().into(),
            Self::X25519(key) => key.to_bytes().into(),
            Self::MlDsa(key) => key.as_bytes().into(),
            Self::MlKem(key) => key.as_bytes().into(),
        }
    }
}

/// Whether a file seems to hold a secret key, even one that is encrypted, of another type, or
/// damaged after its first line. It is for programs that must never overwrite one.
pub fn holds_secret_key(file: &[u8]) -> bool {
    text::entries(file).any(|entry| entry.role() == Role::Secret)
}

fn only(file: &[u8], wanted: Role) -> Result<Entry<'_>, Error> {
    let with_role = |role| text::entries(file).filter(move |entry| entry.role() == role);
    let mut found = with_role(wanted);
    match (found.next(), found.next()) {
        (Some(entry), None) => Ok(entry),
        (Some(_), Some(_)) => Err(Error::SeveralKeys),
        _ if with_role(Role::Secret).next().is_some() => Err(Error::IsSecret),
        _ if with_role(Role::Public).next().is_some() => Err(Error::IsPublic),
        _ if with_role(Role::Certificate).next().is_some() => Err(Error::IsCertificate),
        _ => Err(Error::Unrecognized),
    }
}
