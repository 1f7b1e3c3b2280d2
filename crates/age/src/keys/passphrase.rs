//! The scrypt recipient type.

use std::fmt;
use std::hint::black_box;

use widelane_simd::ct::TimingGuard;
use zeroize::Zeroizing;

use crate::file_key::{FileKey, WrappedKey, random};
use crate::header::{Stanza, decode_base64, encode_base64};
use crate::{Error, MAX_WORK_FACTOR};

const STANZA_TYPE: &str = "scrypt";
const SALT_LABEL: &[u8] = b"age-encryption.org/v1/scrypt";

/// A passphrase, and the work to spend on it. It is wiped on drop and never prints.
///
/// A work factor of *n* costs 2^*n* KiB of memory, and time in proportion. The addresses that
/// scrypt reads depend on the passphrase, by design.
///
/// ```
/// use widelane_age::{Encryptor, LockedFile, Passphrase};
///
/// let passphrase = Passphrase::new("seven tame zebras").work_factor(10);
/// let file = Encryptor::with_passphrase(&passphrase)?.encrypt(&b"notes"[..], Vec::new())?;
///
/// let locked = LockedFile::open(&file[..])?;
/// assert!(locked.needs_passphrase());
/// assert_eq!(locked.unlock_with_passphrase(&passphrase)?.decrypt(Vec::new())?, b"notes");
/// # Ok::<(), widelane_age::Error>(())
/// ```
pub struct Passphrase {
    bytes: Zeroizing<Vec<u8>>,
    work_factor: u8,
    max_work_factor: u8,
}

impl Passphrase {
    /// The work factor that encryption uses unless it is told another: 256 MiB.
    pub const DEFAULT_WORK_FACTOR: u8 = 18;

    /// Copies a passphrase. It is used byte for byte, with no trimming or normalisation.
    pub fn new(passphrase: impl AsRef<[u8]>) -> Self {
        Self {
            bytes: Zeroizing::new(passphrase.as_ref().to_vec()),
            work_factor: Self::DEFAULT_WORK_FACTOR,
            max_work_factor: MAX_WORK_FACTOR,
        }
    }

    /// Sets the work factor to encrypt with, from 1 to [`MAX_WORK_FACTOR`].
    #[must_use]
    pub fn work_factor(self, work_factor: u8) -> Self {
        Self { work_factor, ..self }
    }

    /// Lowers the highest work factor that is accepted, from [`MAX_WORK_FACTOR`]. Set it where
    /// strangers choose the files.
    #[must_use]
    pub fn max_work_factor(self, limit: u8) -> Self {
        Self { max_work_factor: limit.min(MAX_WORK_FACTOR), ..self }
    }

    pub(crate) fn wrap(&self, file_key: &FileKey) -> Result<Stanza, Error> {
        if self.bytes.is_empty() {
            return Err(Error::EmptyPassphrase);
        }
        let salt = random()?;
        let body = file_key.wrap(&*self.wrapping_key(&salt, self.work_factor)?);
        Ok(Stanza::new(&[STANZA_TYPE, &encode_base64(&salt), &self.work_factor.to_string()], &body))
    }

    pub(crate) fn open(&self, stanza: &PassphraseStanza) -> Result<Option<FileKey>, Error> {
        let wrapping_key = self.wrapping_key(&stanza.salt, stanza.work_factor)?;
        Ok(FileKey::from_wrapped(&stanza.wrapped, &wrapping_key))
    }

    fn wrapping_key(&self, salt: &[u8; 16], work_factor: u8) -> Result<Zeroizing<[u8; 32]>, Error> {
        check_work_factor(work_factor, self.max_work_factor)?;
        let parameters = scrypt::Params::new(work_factor, 8, 1).map_err(|_| Error::OutOfMemory)?;
        // The scrypt crate aborts if its allocation fails, so try one of the same size first.
        let mut trial = Vec::<[u8; 1024]>::new();
        trial.try_reserve_exact(1 << work_factor).map_err(|_| Error::OutOfMemory)?;
        drop(black_box(trial));

        let _timing = TimingGuard::enter();
        let mut key = Zeroizing::new([0; 32]);
        scrypt::scrypt(&self.bytes, &[SALT_LABEL, salt].concat(), &parameters, &mut *key)
            .expect("32 bytes is a valid output length");
        Ok(key)
    }
}

impl fmt::Debug for Passphrase {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Passphrase").finish_non_exhaustive()
    }
}

/// An scrypt stanza. It is checked with the header, before anybody is asked for a passphrase.
pub(crate) struct PassphraseStanza {
    salt: [u8; 16],
    work_factor: u8,
    wrapped: WrappedKey,
}

impl PassphraseStanza {
    pub(crate) fn find(stanzas: &[Stanza]) -> Result<Option<Self>, Error> {
        let Some(stanza) = stanzas.iter().find(|stanza| stanza.is(STANZA_TYPE)) else {
            return Ok(None);
        };
        if stanzas.len() > 1 {
            return Err(stanza.invalid("an scrypt stanza must be the only one"));
        }
        let [salt, digits] = stanza.arguments()?;
        let salt = decode_base64(salt)
            .ok_or(stanza.invalid("the scrypt salt is not 16 bytes of canonical base64"))?;
        // Printing the number again exposes a sign or a leading zero.
        let work_factor = (digits.parse().ok())
            .filter(|number: &u8| number.to_string() == digits)
            .ok_or(stanza.invalid("the scrypt work factor is not a small decimal number"))?;
        check_work_factor(work_factor, MAX_WORK_FACTOR)?;
        Ok(Some(Self { salt, work_factor, wrapped: *stanza.wrapped_key()? }))
    }
}

fn check_work_factor(found: u8, limit: u8) -> Result<(), Error> {
    if (1..=limit).contains(&found) { Ok(()) } else { Err(Error::WorkFactor { found, limit }) }
}
