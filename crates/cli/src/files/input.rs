//! The files that a command reads.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::mem;
use std::path::Path;

use same_file::Handle;
use widelane::mldsa::VerifyingKey;
use zeroize::Zeroizing;

use super::text::{Text, TextError};
use super::{LineReader, is_standard, regular_file_id};
use crate::failure::{Failure, Result};
use crate::system;

/// The limit on a file of keys: room for the most recipients of the largest type, in UTF-16.
const MAX_KEYS_LEN: usize = 4 << 20;

/// The limit on a file to sign or verify with Ed25519, which is held in memory.
const MAX_MESSAGE_LEN: u64 = 8 << 30;

pub(crate) struct Input {
    pub(crate) name: String,
    pub(crate) file: File,
}

impl Input {
    /// All of a file that is to be signed or verified.
    pub(crate) fn read_message(&self) -> Result<Vec<u8>> {
        let too_large = |cause: &str| {
            Failure::new(cause)
                .at(&self.name)
                .remedy("sign a list of checksums instead, or use an ML-DSA key")
        };
        let over_limit = format!("the file is over the limit of {} GiB", MAX_MESSAGE_LEN >> 30);
        let len = self.file.metadata().map_or(0, |metadata| metadata.len());
        if len > MAX_MESSAGE_LEN {
            return Err(too_large(&over_limit));
        }
        let mut bytes = Vec::new();
        let room = bytes.try_reserve_exact(len.try_into().unwrap_or(usize::MAX));
        let mut limited = (&self.file).take(MAX_MESSAGE_LEN + 1);
        match room.map_err(io::Error::from).and_then(|()| limited.read_to_end(&mut bytes)) {
            Ok(len) if len as u64 > MAX_MESSAGE_LEN => Err(too_large(&over_limit)),
            Ok(_) => Ok(bytes),
            Err(error) if error.kind() == io::ErrorKind::OutOfMemory => {
                Err(too_large("the file does not fit in memory"))
            }
            Err(error) => Err(Failure::read(&self.name, error)),
        }
    }

    /// ML-DSA's mu for the file, which is read once and may have any size.
    pub(crate) fn mu(&self, key: &VerifyingKey, context: &str) -> Result<[u8; 64]> {
        let mut hasher = key.hasher(context.as_bytes()).map_err(|_| {
            Failure::new("a context has at most 255 bytes").at("--context").remedy("shorten it")
        })?;
        let mut reader = BufReader::with_capacity(1 << 16, &self.file);
        io::copy(&mut reader, &mut hasher).map_err(|error| Failure::read(&self.name, error))?;
        Ok(hasher.finalize())
    }
}

/// Opens inputs and remembers them, so that no output replaces one.
#[derive(Default)]
pub(crate) struct Inputs {
    opened: Vec<(String, Handle)>,
    is_stdin_taken: bool,
}

impl Inputs {
    pub(crate) fn open(&mut self, path: &Path) -> Result<Input> {
        let (name, file) = if !is_standard(path) {
            (path.display().to_string(), File::open(path))
        } else if mem::replace(&mut self.is_stdin_taken, true) {
            return Err(Failure::new("standard input is needed for two things")
                .remedy("give a file name for one of them"));
        } else {
            ("standard input".into(), system::unbuffered(io::stdin()))
        };
        let file = file.map_err(|error| Failure::read(&name, error))?;
        if file.metadata().is_ok_and(|metadata| metadata.is_dir()) {
            return Err(Failure::read(&name, io::ErrorKind::IsADirectory.into()));
        }
        system::widen_pipe(&file);
        self.opened.extend(regular_file_id(&file).map(|id| (name.clone(), id)));
        Ok(Input { name, file })
    }

    pub(crate) fn lines(&mut self, path: &Path) -> Result<LineReader> {
        let Input { name, file } = self.open(path)?;
        Ok(LineReader { name, source: Box::new(file) })
    }

    /// Reads a file of keys with `parser`.
    pub(crate) fn parse<T>(
        &mut self,
        path: &Path,
        parser: fn(&Text) -> std::result::Result<T, TextError>,
    ) -> Result<T> {
        self.parse_up_to(MAX_KEYS_LEN, path, parser)
    }

    /// Reads a text of at most `limit` bytes with `parser`, and adds the file's name to any error.
    pub(crate) fn parse_up_to<T>(
        &mut self,
        limit: usize,
        path: &Path,
        parser: impl FnOnce(&Text) -> std::result::Result<T, TextError>,
    ) -> Result<T> {
        self.read_with(limit, path, |bytes| parser(&Text::decode(bytes)))
    }

    /// Reads a key or a signature, which may be binary, with `parser`.
    pub(crate) fn parse_bytes<T>(
        &mut self,
        path: &Path,
        parser: impl FnOnce(&[u8]) -> std::result::Result<T, TextError>,
    ) -> Result<T> {
        self.read_with(MAX_KEYS_LEN, path, parser)
    }

    fn read_with<T>(
        &mut self,
        limit: usize,
        path: &Path,
        parser: impl FnOnce(&[u8]) -> std::result::Result<T, TextError>,
    ) -> Result<T> {
        let Input { name, file } = self.open(path)?;
        if file.metadata().is_ok_and(|metadata| metadata.len() > limit as u64) {
            return Err(Failure::over_limit("file", limit).at(name));
        }
        let bytes = read_start(&file, limit + 1).map_err(|error| Failure::read(&name, error))?;
        if bytes.len() > limit {
            return Err(Failure::over_limit("file", limit).at(name));
        }
        parser(&bytes).map_err(|error| {
            let failure = Failure::new(error.cause).remedy(error.remedy);
            match error.line {
                Some(line) => failure.at_line(name, line),
                None => failure.at(name),
            }
        })
    }

    /// The name under which `file` is being read, if it is.
    pub(super) fn name_of(&self, file: &Handle) -> Option<&str> {
        self.opened.iter().find(|(_, id)| id == file).map(|(name, _)| &name[..])
    }
}

/// Reads up to `limit` bytes, which may be secret.
pub(super) fn read_start(file: &File, limit: usize) -> io::Result<Zeroizing<Vec<u8>>> {
    // Room for the file, or for a pipeful of keys, so that growing leaves no copy behind.
    let len = file.metadata().map_or(0, |metadata| metadata.len()).min(limit as u64);
    let mut bytes = Zeroizing::new(Vec::with_capacity(len as usize + (16 << 10)));
    file.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
