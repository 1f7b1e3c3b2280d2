//! `widelane keygen`

use std::path::PathBuf;

use clap::ValueEnum;
use serde_json::json;
use widelane::key_file::SecretKey;
use widelane::{ed25519, mldsa, x25519};
use widelane_age::Identity;
use zeroize::Zeroizing;

use crate::failure::{Failure, Result};
use crate::files::{Inputs, NewKey, Output, is_standard};
use crate::report::{self, Format};
use crate::{interrupt, system};

/// Make a secret key, and print its public key
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  widelane keygen -o key.txt\n  widelane keygen --type age-pq -o key.txt > recipient.txt\n  widelane keygen --type ed25519 -o key.pem > public.pem"
)]
pub(crate) struct Keygen {
    /// The type of key
    #[arg(long = "type", value_name = "TYPE", default_value = "age", ignore_case = true)]
    key_type: KeyType,

    /// The file to create, which only you can read; `-` is standard output
    #[arg(short, long, value_name = "KEY")]
    output: PathBuf,

    #[command(flatten)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum KeyType {
    /// An X25519 key for age files
    Age,
    /// A post-quantum key for age files: ML-KEM-768 with X25519
    AgePq,
    /// A key for signatures, in PKCS#8
    Ed25519,
    /// A key for key exchange, in PKCS#8
    X25519,
    /// The smallest post-quantum key for signatures, in PKCS#8
    #[value(name = "ml-dsa-44")]
    MlDsa44,
    /// The usual one
    #[value(name = "ml-dsa-65")]
    MlDsa65,
    /// The largest one
    #[value(name = "ml-dsa-87")]
    MlDsa87,
}

impl KeyType {
    /// A new key's file, and its public key.
    fn generate(self) -> Result<(Zeroizing<String>, String)> {
        let for_age = |identity: std::result::Result<Identity, _>| {
            let identity = identity.map_err(Failure::new)?;
            Ok((NewKey::age_text(&identity), identity.recipient().to_string()))
        };
        let ml_dsa = |set| mldsa::SigningKey::generate(set).map(SecretKey::MlDsa);
        let key = match self {
            Self::Age => return for_age(Identity::generate()),
            Self::AgePq => return for_age(Identity::generate_post_quantum()),
            Self::Ed25519 => ed25519::SigningKey::generate().map(SecretKey::Ed25519),
            Self::X25519 => x25519::SecretKey::generate().map(SecretKey::X25519),
            Self::MlDsa44 => ml_dsa(mldsa::ParameterSet::MlDsa44),
            Self::MlDsa65 => ml_dsa(mldsa::ParameterSet::MlDsa65),
            Self::MlDsa87 => ml_dsa(mldsa::ParameterSet::MlDsa87),
        };
        let key = key.map_err(Failure::new)?;
        Ok((Zeroizing::new(key.to_pem().to_string()), key.public_key().to_pem().trim_end().into()))
    }
}

impl Keygen {
    pub(crate) fn run(self) -> Result {
        interrupt::watch()?;
        let (text, public_key) = self.key_type.generate()?;
        let name = self.key_type.to_possible_value().map(|value| value.get_name().to_owned());
        let json = json!({ "type": name, "public_key": public_key });

        let is_device = self.output.metadata().is_ok_and(|metadata| !metadata.is_file());
        if !is_standard(&self.output) && !is_device {
            NewKey::stage(&self.output, &text)?.save()?;
            return self.format.print(public_key, &json);
        }
        // The key may be going to standard output, so the report keeps out of its way.
        let output = Output::open(&self.output, &Inputs::default())?;
        system::make_private(&output.file());
        output.write(text.as_bytes())?;
        report::note(if self.format.json { json.to_string() } else { public_key });
        Ok(())
    }
}
