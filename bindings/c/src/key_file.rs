//! Keys in PKCS#8 and SPKI files, as PEM or DER, and in OpenSSH's.

use std::ffi::c_int;

use widelane::key_file::{Error, PublicKey, SecretKey};
use widelane::{ed25519, x25519};

use crate::pointers::{In, Out};
use crate::status::*;

/// An Ed25519 seed or public key.
pub(crate) const WIDELANE_KEY_ED25519: c_int = 1;
/// An X25519 key.
pub(crate) const WIDELANE_KEY_X25519: c_int = 2;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(match error {
            Error::Encrypted => WIDELANE_ENCRYPTED_KEY,
            Error::IsPublic | Error::IsSecret => WIDELANE_WRONG_KIND_OF_KEY,
            Error::UnsupportedType(_) => WIDELANE_UNSUPPORTED,
            _ => WIDELANE_INVALID_ENCODING,
        })
    }
}

/// Reads the one secret key in a file's contents, which must be of the type wanted.
#[unsafe(no_mangle)]
extern "C" fn widelane_key_file_parse_secret_key(
    key: Out<[u8; 32]>,
    key_type: c_int,
    file: In<u8>,
    file_len: usize,
) -> c_int {
    guarded(|| match (key_type, SecretKey::parse(file.slice(file_len)?)?) {
        (WIDELANE_KEY_ED25519, SecretKey::Ed25519(found)) => key.put(found.to_bytes()),
        (WIDELANE_KEY_X25519, SecretKey::X25519(found)) => key.put(found.to_bytes()),
        _ => Err(Failure(WIDELANE_UNSUPPORTED)),
    })
}

/// The same for a public key.
#[unsafe(no_mangle)]
extern "C" fn widelane_key_file_parse_public_key(
    key: Out<[u8; 32]>,
    key_type: c_int,
    file: In<u8>,
    file_len: usize,
) -> c_int {
    guarded(|| match (key_type, PublicKey::parse(file.slice(file_len)?)?) {
        (WIDELANE_KEY_ED25519, PublicKey::Ed25519(found)) => key.put(found.to_bytes()),
        (WIDELANE_KEY_X25519, PublicKey::X25519(found)) => key.put(found.to_bytes()),
        _ => Err(Failure(WIDELANE_UNSUPPORTED)),
    })
}

/// Writes a secret key as PKCS#8 in PEM, with no terminating zero.
#[unsafe(no_mangle)]
extern "C" fn widelane_key_file_secret_key_to_pem(
    out: Out<u8>,
    out_capacity: usize,
    out_len: Out<usize>,
    key_type: c_int,
    key: In<[u8; 32]>,
) -> c_int {
    out.copy(out_capacity, out_len, || {
        let key = match key_type {
            WIDELANE_KEY_ED25519 => SecretKey::Ed25519(ed25519::SigningKey::from_seed(key.get()?)),
            WIDELANE_KEY_X25519 => SecretKey::X25519(x25519::SecretKey::from_bytes(key.get()?)),
            _ => return Err(Failure(WIDELANE_UNSUPPORTED)),
        };
        Ok(key.to_pem())
    })
}

/// Writes a public key as SPKI in PEM, with no terminating zero.
#[unsafe(no_mangle)]
extern "C" fn widelane_key_file_public_key_to_pem(
    out: Out<u8>,
    out_capacity: usize,
    out_len: Out<usize>,
    key_type: c_int,
    key: In<[u8; 32]>,
) -> c_int {
    out.copy(out_capacity, out_len, || {
        let key = match key_type {
            WIDELANE_KEY_ED25519 => {
                PublicKey::Ed25519(ed25519::VerifyingKey::from_bytes(key.get()?))
            }
            WIDELANE_KEY_X25519 => PublicKey::X25519(x25519::PublicKey::from_bytes(key.get()?)),
            _ => return Err(Failure(WIDELANE_UNSUPPORTED)),
        };
        Ok(key.to_pem())
    })
}
