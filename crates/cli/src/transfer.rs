//! What `encrypt` and `decrypt` share: an input, an output, a progress bar between them, and the
//! explanation of each way in which they fail.

use std::fs::{File, Metadata};
use std::io::{Cursor, IsTerminal, Read};
use std::path::PathBuf;
use std::sync::Arc;

use widelane_age::Error;

use crate::failure::{Failure, Result};
use crate::files::{Input, Inputs, Output};
use crate::progress::Progress;
use crate::{interrupt, report};

#[derive(clap::Args)]
pub(crate) struct TransferArguments {
    /// The file to write; it appears whole or not at all
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    output: PathBuf,

    /// The threads to use, up to 16 [default: one per core, up to 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=16))]
    threads: Option<u8>,

    /// The file to read
    #[arg(value_name = "IN", default_value = "-")]
    input: PathBuf,
}

impl TransferArguments {
    /// Opens both ends. `inputs` must hold every key file by now, so that none is overwritten.
    pub(crate) fn open(&self, mut inputs: Inputs) -> Result<Transfer> {
        interrupt::watch()?;
        let input = inputs.open(&self.input)?;
        let output = Output::open(&self.output, &inputs)?;
        let len = input.file.metadata().ok().filter(Metadata::is_file).map(|file| file.len());
        Ok(Transfer { input, output, progress: Progress::new(len) })
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads.map_or(0, usize::from)
    }
}

pub(crate) struct Transfer {
    pub(crate) input: Input,
    pub(crate) output: Output,
    progress: Progress,
}

impl Transfer {
    /// The input's bytes. From a terminal they are all read now, so that what is typed or pasted
    /// mixes with neither a prompt nor the output.
    pub(crate) fn reader(&self) -> Result<Box<dyn Read + Send>> {
        let failed = |error| Failure::read(&self.input.name, error);
        let mut file = self.input.file.try_clone().map_err(failed)?;
        if !file.is_terminal() {
            return Ok(Box::new(self.progress.track(file)));
        }
        let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
        report::note(format_args!("Type or paste the input, then {end} on a new line."));
        let mut typed = Vec::new();
        file.read_to_end(&mut typed).map_err(failed)?;
        Ok(Box::new(Cursor::new(typed)))
    }

    /// Lets `work` write the output, under the progress bar. The caller then commits the output.
    pub(crate) fn run<F>(&self, work: F) -> Result
    where
        F: FnOnce(Arc<File>) -> std::result::Result<Arc<File>, Error>,
    {
        let _bar = (!self.output.file().is_terminal()).then(|| self.progress.show());
        work(self.output.file()).map(drop).map_err(|error| self.explain(error))
    }

    /// Explains a failure that came while the input or the output was in use.
    pub(crate) fn explain(&self, error: Error) -> Failure {
        let remedy = match error {
            Error::Read(error) => return Failure::read(&self.input.name, error),
            Error::Write(error) => return Failure::write(&self.output.name, error),
            Error::OutOfMemory => {
                return Failure::new(error).at(&self.input.name).remedy("free some memory");
            }
            Error::NotAge => "check that it is the encrypted file",
            Error::NoMatch => {
                "give the key it was encrypted to, or the exact passphrase, spaces and accents too"
            }
            Error::InvalidArmor { .. } => {
                "restore the text as it was written, or get an intact copy"
            }
            Error::WorkFactor { limit, .. } if limit < widelane_age::MAX_WORK_FACTOR => {
                "if you trust the file, raise --max-work-factor"
            }
            Error::WorkFactor { .. } | Error::HeaderTooLong | Error::TooManyRecipients => {
                "ask the sender to encrypt it again within the limit"
            }
            _ => "get an intact copy of the file",
        };
        Failure::definite_no(error).at(&self.input.name).remedy(remedy)
    }
}
