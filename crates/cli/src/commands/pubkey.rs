//! `widelane pubkey`

use std::path::PathBuf;

use serde_json::json;

use crate::failure::Result;
use crate::files::{Inputs, Text, TextError, key_text, standard_keys};
use crate::report::Format;

/// Print the public key of each secret key in a file
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  widelane pubkey key.txt >> recipients.txt\n  widelane pubkey key.pem > public.pem"
)]
pub(crate) struct Pubkey {
    /// The key file: age, PKCS#8 or OpenSSH; `-` is standard input
    #[arg(default_value = "-")]
    key: PathBuf,

    /// How to write the public key [default: in the family of the key file]
    #[arg(long, value_name = "FORM", ignore_case = true)]
    form: Option<Form>,

    #[command(flatten)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    /// SPKI, as OpenSSL writes it
    Pem,
    /// A line of `authorized_keys`
    Ssh,
}

impl Pubkey {
    pub(crate) fn run(self) -> Result {
        let keys =
            Inputs::default().parse_bytes(&self.key, |bytes| public_keys(bytes, self.form))?;
        self.format.print(keys.join("\n"), &json!({ "public_keys": keys }))
    }
}

fn public_keys(file: &[u8], form: Option<Form>) -> std::result::Result<Vec<String>, TextError> {
    let text = Text::decode(file);
    let no_such_form = || TextError::new("this type of key has no such form", "leave out --form");
    let Some(key) = standard_keys::secret_key(file)? else {
        let identities = key_text::identities(&text)?;
        let keys = identities.iter().map(|key| key.recipient().to_string());
        return form.is_none().then(|| keys.collect()).ok_or_else(no_such_form);
    };
    let usual = if text.as_str().contains("BEGIN OPENSSH") { Form::Ssh } else { Form::Pem };
    Ok(vec![match form.unwrap_or(usual) {
        Form::Pem => key.public_key().to_pem().trim_end().into(),
        Form::Ssh => key.public_key().to_openssh().ok_or_else(no_such_form)?,
    }])
}
