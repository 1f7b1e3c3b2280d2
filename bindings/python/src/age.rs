use std::io::{Read, Write};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use widelane_age::{self as age, Encryptor, LockedFile};
use zeroize::Zeroizing;

use crate::buffer::{Input, Private, Stable, copied};
use crate::error::{OrRaise, value_error};
use crate::file::File;

pub(crate) const DOC: &str = r#"The age file format: X25519, post-quantum and ssh-ed25519 keys, and passphrases.

>>> from widelane import age
>>> identity = age.Identity.generate()
>>> sealed = age.encrypt([identity.recipient()], b"attack at dawn")
>>> age.decrypt([identity], sealed)
b'attack at dawn'
>>> passphrase = age.Passphrase("seven tame zebras", work_factor=10)
>>> age.decrypt(passphrase, age.encrypt(passphrase, b"notes", armor=True))
b'notes'
"#;

crate::exports! {
    classes: [Identity, Recipient, Passphrase],
    functions: [encrypt, decrypt, encrypt_stream, decrypt_stream],
}

/// A key file's text, less its comments and blank lines.
fn key_text(file: &[u8]) -> PyResult<Zeroizing<String>> {
    let text = str::from_utf8(file).map_err(|_| value_error("the key is not UTF-8 text"))?;
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    let lines = Vec::from_iter(lines.filter(|line| !line.is_empty() && !line.starts_with('#')));
    let is_age_key = |line: &&str| line.starts_with("AGE-SECRET-KEY-") || line.starts_with("age1");
    if lines.len() > 1 && lines.iter().any(is_age_key) {
        return Err(value_error("there is more than one key here; give each line by itself"));
    }
    Ok(Zeroizing::new(lines.join("\n")))
}

/// A secret key, from its text: AGE-SECRET-KEY-..., or an Ed25519 key file. It never prints.
#[pyclass(frozen, module = "widelane.age")]
struct Identity(age::Identity);

#[pymethods]
impl Identity {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        key_text(text.as_bytes())?.parse().map(Self).or_raise()
    }

    /// A new identity from the system's random source: X25519, or its hybrid with ML-KEM-768.
    #[staticmethod]
    #[pyo3(signature = (*, post_quantum=false))]
    fn generate(post_quantum: bool) -> PyResult<Self> {
        let generate = if post_quantum {
            age::Identity::generate_post_quantum
        } else {
            age::Identity::generate
        };
        generate().map(Self).or_raise()
    }

    /// Reads the contents of a file with one key.
    #[staticmethod]
    fn from_bytes(data: Stable) -> PyResult<Self> {
        Self::new(&key_text(&data)?)
    }

    /// The key as a key file holds it, which the caller must protect.
    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, self.0.to_secret_text().as_str().as_bytes())
    }

    /// The recipient whose files this identity decrypts.
    fn recipient(&self) -> Recipient {
        Recipient(self.0.recipient())
    }
}

/// A public key, from its text: age1... or ssh-ed25519 ....
#[pyclass(frozen, eq, hash, module = "widelane.age")]
#[derive(PartialEq, Hash)]
struct Recipient(age::Recipient);

#[pymethods]
impl Recipient {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        key_text(text.as_bytes())?.parse().map(Self).or_raise()
    }

    /// Reads the contents of a file with one key.
    #[staticmethod]
    fn from_bytes(data: Stable) -> PyResult<Self> {
        Self::new(&key_text(&data)?)
    }

    /// The key's text, as str gives it.
    fn to_bytes(&self) -> Vec<u8> {
        self.__str__().into_bytes()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Recipient('{}')", self.0)
    }
}

/// A passphrase, used byte for byte. A work factor of n takes 2**n KiB of memory.
/// Lower max_work_factor where strangers choose the files.
#[pyclass(frozen, module = "widelane.age")]
struct Passphrase(age::Passphrase);

#[pymethods]
impl Passphrase {
    #[new]
    #[pyo3(signature = (passphrase, *, work_factor=18, max_work_factor=22))]
    fn new(passphrase: &Bound<'_, PyAny>, work_factor: u8, max_work_factor: u8) -> PyResult<Self> {
        let passphrase = match passphrase.cast::<PyString>() {
            Ok(text) => age::Passphrase::new(text.to_str()?),
            Err(_) => age::Passphrase::new(passphrase.extract::<Stable>()?),
        };
        Ok(Self(passphrase.work_factor(work_factor).max_work_factor(max_work_factor)))
    }
}

/// A passphrase, or one key or many.
enum Keys<K> {
    Passphrase(Py<Passphrase>),
    List(Vec<K>),
}

trait Key: Sized {
    const EXPECTED: &str;

    /// `None` if the object is of another type.
    fn of(object: &Bound<'_, PyAny>) -> Option<PyResult<Self>>;
}

impl Key for age::Recipient {
    const EXPECTED: &str = "expected a Passphrase, or one or more of Recipient or str";

    fn of(object: &Bound<'_, PyAny>) -> Option<PyResult<Self>> {
        if let Ok(recipient) = object.cast::<Recipient>() {
            return Some(Ok(recipient.get().0.clone()));
        }
        Some(Recipient::new(object.extract().ok()?).map(|recipient| recipient.0))
    }
}

impl Key for age::Identity {
    const EXPECTED: &str = "expected a Passphrase, or one or more of Identity or str";

    fn of(object: &Bound<'_, PyAny>) -> Option<PyResult<Self>> {
        if let Ok(identity) = object.cast::<Identity>() {
            // An identity has no `clone`.
            return Some(identity.get().0.to_secret_text().as_str().parse().or_raise());
        }
        Some(Identity::new(object.extract().ok()?).map(|identity| identity.0))
    }
}

impl<K: Key> FromPyObject<'_, '_> for Keys<K> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(passphrase) = object.cast::<Passphrase>() {
            return Ok(Self::Passphrase(passphrase.to_owned().unbind()));
        } else if let Some(key) = K::of(&object) {
            return Ok(Self::List(vec![key?]));
        }
        let wrong = || PyTypeError::new_err(K::EXPECTED);
        let items = object.try_iter().map_err(|_| wrong())?;
        items.map(|item| K::of(&item?).ok_or_else(wrong)?).collect::<PyResult<_>>().map(Self::List)
    }
}

fn seal(
    source: &mut dyn Read,
    sink: &mut dyn Write,
    recipients: &Keys<age::Recipient>,
    armor: bool,
) -> Result<(), age::Error> {
    let encryptor = match recipients {
        Keys::Passphrase(passphrase) => Encryptor::with_passphrase(&passphrase.get().0),
        Keys::List(recipients) => Encryptor::new(recipients),
    };
    encryptor?.armor(armor).encrypt(source, sink).map(drop)
}

fn open(
    source: &mut dyn Read,
    sink: &mut dyn Write,
    identities: &Keys<age::Identity>,
) -> Result<(), age::Error> {
    let file = LockedFile::open(source)?;
    let decryptor = match identities {
        Keys::Passphrase(passphrase) => file.unlock_with_passphrase(&passphrase.get().0),
        Keys::List(identities) => file.unlock(identities),
    };
    decryptor?.decrypt(sink).map(drop)
}

/// Returns a file that any one of the recipients, or else the Passphrase, decrypts.
#[pyfunction]
#[pyo3(signature = (recipients, data, *, armor=false))]
fn encrypt(
    py: Python<'_>,
    recipients: Keys<age::Recipient>,
    data: Input,
    armor: bool,
) -> PyResult<Bound<'_, PyBytes>> {
    let mut sealed = Vec::new();
    py.detach(|| seal(&mut &data[..], &mut sealed, &recipients, armor)).or_raise()?;
    copied(py, &sealed)
}

/// Returns the plaintext. Raises InvalidTag if no key fits, or the file was altered.
#[pyfunction]
fn decrypt(
    py: Python<'_>,
    identities: Keys<age::Identity>,
    data: Stable,
) -> PyResult<Bound<'_, PyBytes>> {
    let mut plaintext = Private::with_room(data.len())?;
    py.detach(|| open(&mut &data[..], &mut *plaintext, &identities)).or_raise()?;
    copied(py, &plaintext)
}

/// Encrypts from one binary file to another, in little memory.
#[pyfunction]
#[pyo3(signature = (recipients, source, sink, *, armor=false))]
fn encrypt_stream(
    py: Python<'_>,
    recipients: Keys<age::Recipient>,
    mut source: File,
    mut sink: File,
    armor: bool,
) -> PyResult<()> {
    py.detach(|| seal(&mut source, &mut sink, &recipients, armor)).or_raise()
}

/// Decrypts from one binary file to another. It writes only authentic chunks, but a later one can
/// still fail: the output is whole only if the call returns.
#[pyfunction]
fn decrypt_stream(
    py: Python<'_>,
    identities: Keys<age::Identity>,
    mut source: File,
    mut sink: File,
) -> PyResult<()> {
    py.detach(|| open(&mut source, &mut sink, &identities)).or_raise()
}
