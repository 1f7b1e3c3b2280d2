//! Reading a file: first the header, then the file key, then the payload.

use std::fmt;
use std::io::{ErrorKind, Read, Write};

use crate::file_key::FileKey;
use crate::header::Header;
use crate::keys::PassphraseStanza;
use crate::payload::{Open, Pipeline};
use crate::{Error, Identity, Passphrase, armor};

/// A file whose header has been read, and which waits for a key or a passphrase.
pub struct LockedFile<R> {
    input: armor::Reader<R>,
    header: Header,
    passphrase_stanza: Option<PassphraseStanza>,
    nonce: [u8; 16],
}

impl<R: Read> LockedFile<R> {
    /// Reads the header of a binary or armoured file, and checks its form and the limits. `input`
    /// needs no buffer.
    pub fn open(input: R) -> Result<Self, Error> {
        let mut input = armor::Reader::detect(input)?;
        let header = Header::read(&mut input)?;
        let passphrase_stanza = PassphraseStanza::find(&header.stanzas)?;
        let mut nonce = [0; 16];
        input.read_exact(&mut nonce).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => Error::Truncated,
            _ => Error::from_read(error),
        })?;
        Ok(Self { input, header, passphrase_stanza, nonce })
    }

    /// Whether a passphrase opens the file. If so, no identity does.
    pub fn needs_passphrase(&self) -> bool {
        self.passphrase_stanza.is_some()
    }

    /// Recovers the file key with any one of `identities`, and authenticates the header.
    pub fn unlock(self, identities: &[Identity]) -> Result<Decryptor<R>, Error> {
        for identity in identities {
            for stanza in &self.header.stanzas {
                if let Some(file_key) = identity.open(stanza)? {
                    return self.unlock_with_file_key(&file_key);
                }
            }
        }
        Err(Error::NoMatch)
    }

    /// Recovers the file key with `passphrase`, and authenticates the header. It runs scrypt.
    pub fn unlock_with_passphrase(self, passphrase: &Passphrase) -> Result<Decryptor<R>, Error> {
        let stanza = self.passphrase_stanza.as_ref().ok_or(Error::NoMatch)?;
        let file_key = passphrase.open(stanza)?.ok_or(Error::NoMatch)?;
        self.unlock_with_file_key(&file_key)
    }

    fn unlock_with_file_key(self, file_key: &FileKey) -> Result<Decryptor<R>, Error> {
        self.header.verify(file_key)?;
        let open = Open(file_key.payload_cipher(&self.nonce));
        Ok(Decryptor { input: self.input, open, threads: 0 })
    }
}

impl<R> fmt::Debug for LockedFile<R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("LockedFile").finish_non_exhaustive()
    }
}

/// Decrypts the payload of a file whose header is authentic.
///
/// It writes only authenticated chunks, in order. If the file is damaged, it writes every chunk
/// before the damage and then returns the error.
pub struct Decryptor<R> {
    input: armor::Reader<R>,
    open: Open,
    threads: usize,
}

impl<R: Read> Decryptor<R> {
    /// Sets the threads that [`decrypt_parallel`](Self::decrypt_parallel) uses, up to 16. The
    /// default, 0, means one per core, up to 8.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Decrypts the file on the calling thread, and returns `output`, flushed.
    pub fn decrypt<W: Write>(self, output: W) -> Result<W, Error> {
        Pipeline::new(self.open, self.input, output).run()
    }

    /// Does what [`decrypt`](Self::decrypt) does, and starts threads once the input passes 1 MiB.
    /// The streams must be owned for the reason that
    /// [`Encryptor::encrypt_parallel`](crate::Encryptor::encrypt_parallel) gives.
    pub fn decrypt_parallel<W>(self, output: W) -> Result<W, Error>
    where
        R: Send + 'static,
        W: Write + Send + 'static,
    {
        Pipeline::new(self.open, self.input, output).run_parallel(self.threads)
    }
}

impl<R> fmt::Debug for Decryptor<R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Decryptor").finish_non_exhaustive()
    }
}
