//! `widelane sign`

use std::io::IsTerminal;
use std::path::PathBuf;

use crate::failure::{Failure, Result};
use crate::files::standard_keys::{self, SigningKey};
use crate::files::{Inputs, Output};
use crate::interrupt;

/// Sign a file with an Ed25519 or ML-DSA key
#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub(crate) struct Sign {
    /// The secret key: PKCS#8 or OpenSSH
    #[arg(short, long, value_name = "KEY")]
    key: PathBuf,

    /// Where the signature's bytes go; `-` is standard output
    #[arg(short, long, value_name = "SIG")]
    output: PathBuf,

    /// Up to 255 bytes that say what an ML-DSA signature is for; verifying needs the same
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    context: String,

    /// Use no randomness with ML-DSA, so that a file always has the same signature
    #[arg(long)]
    deterministic: bool,

    /// The file to sign, which Ed25519 reads into memory and ML-DSA streams; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

const EXAMPLE: &str = "\
Example:
  widelane keygen --type ed25519 -o key.pem > public.pem
  widelane sign -k key.pem -o notes.txt.sig notes.txt
  widelane verify -k public.pem -s notes.txt.sig notes.txt";

impl Sign {
    pub(crate) fn run(self) -> Result {
        interrupt::watch()?;
        let mut inputs = Inputs::default();
        let key = inputs.parse_bytes(&self.key, standard_keys::signing_key)?;
        let input = inputs.open(&self.file)?;
        let output = Output::open(&self.output, &inputs)?;
        if output.file().is_terminal() {
            return Err(
                Failure::new("binary data is not written to a terminal").remedy("give -o FILE")
            );
        }
        let signature: Vec<u8> = match key {
            SigningKey::Ed25519(key) => {
                standard_keys::refuse_context(&self.context)?;
                // Signing hashes the message twice. If it changed in between, two signatures would
                // give away the key, so both passes read one private copy.
                key.sign(&input.read_message()?).to_bytes().into()
            }
            SigningKey::MlDsa(key) => {
                let mu = input.mu(key.verifying_key(), &self.context)?;
                match self.deterministic {
                    true => key.sign_mu_with(&mu, &[0; 32]),
                    false => key.sign_mu(&mu).map_err(Failure::new)?,
                }
            }
        };
        output.write(signature)?;
        output.commit()
    }
}
