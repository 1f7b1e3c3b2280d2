//! What key, recipient and passphrase files hold.

use std::str::FromStr;

use widelane_age::{Identity, KeyError, MAX_RECIPIENTS, Passphrase, Recipient};

use super::text::{Line, Text, TextError};

pub(crate) fn identities(text: &Text) -> Result<Vec<Identity>, TextError> {
    keys(text, "there is no secret key in the file", "make one with `widelane keygen -o KEY`")
}

pub(crate) fn recipients(text: &Text) -> Result<Vec<Recipient>, TextError> {
    keys(text, "there is no recipient in the file", "list public keys (age1...), one on each line")
}

fn keys<K>(text: &Text, if_empty: &str, remedy: &'static str) -> Result<Vec<K>, TextError>
where
    K: FromStr<Err = KeyError>,
{
    let parse = |(index, line): (usize, Line<'_>)| {
        if index == MAX_RECIPIENTS {
            let cause = format!("there are more keys than the limit of {MAX_RECIPIENTS}");
            return Err(TextError::new(cause, "remove some").on(line));
        }
        if line.text.starts_with("age-encryption.org/") || line.text.contains("BEGIN AGE") {
            let remedy = "if it holds keys, decrypt it first and pipe it in as `-`";
            return Err(TextError::new("this is an encrypted file, not a list of keys", remedy));
        }
        line.text.parse().map_err(|error| TextError::new(error, key_remedy(error)).on(line))
    };
    let keys: Vec<K> = text.entries().enumerate().map(parse).collect::<Result<_, _>>()?;
    if keys.is_empty() { Err(TextError::new(if_empty, remedy)) } else { Ok(keys) }
}

pub(crate) fn key_remedy(error: KeyError) -> &'static str {
    match error {
        KeyError::SecretKey => "keep it private; `widelane pubkey KEY` prints its recipient",
        KeyError::PublicKey => "give the key file, which has a line AGE-SECRET-KEY-1...",
        KeyError::Unsupported(_) | KeyError::LowOrder => "use a key from `widelane keygen`",
        KeyError::Unrecognized => {
            "a recipient starts with age1, a secret key with AGE-SECRET-KEY-1, a comment with #"
        }
        _ => "copy the whole key again, and nothing beside it",
    }
}

/// Whether any line is a secret key, even a damaged one, or one of a type that we cannot use.
pub(crate) fn has_secret_key(text: &Text) -> bool {
    text.entries().any(|line| {
        !matches!(line.text.parse::<Identity>(), Err(KeyError::PublicKey | KeyError::Unrecognized))
    })
}

/// The passphrase is the only line, spaces included. Since it may hold `#` anywhere, a comment
/// needs a space after its `#`, and another line beside it.
pub(crate) fn passphrase(text: &Text) -> Result<Passphrase, TextError> {
    let mut lines: Vec<_> = text.lines().collect();
    if lines.len() > 1 {
        lines.retain(|line| line.text != "#" && !line.text.starts_with("# "));
    }
    let remedy = "put the passphrase alone on one line, and save the file as UTF-8";
    match lines[..] {
        [] => Err(TextError::new("there is no passphrase in the file", remedy)),
        [line] if line.text.contains([char::REPLACEMENT_CHARACTER, '\0']) => {
            Err(TextError::new("the passphrase is neither UTF-8 nor UTF-16 text", remedy).on(line))
        }
        [line] => Ok(Passphrase::new(line.text)),
        [_, second, ..] => {
            Err(TextError::new("more than one line could be the passphrase", remedy).on(second))
        }
    }
}
