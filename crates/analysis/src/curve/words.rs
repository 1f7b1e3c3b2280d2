//! Texts of the form `name=value name=value`, and the numbers in them.

use std::cell::RefCell;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use crate::error::{Result, ensure};
use crate::factor::evaluate_signed;
use crate::{Error, ErrorKind};

const MAX_LEN: usize = 1 << 14;

/// The words of a text. Each may be taken once, and [`finish`](Self::finish) refuses the rest.
pub(super) struct Words {
    /// What stands before the first name.
    pub(super) title: String,
    values: RefCell<Vec<(String, String)>>,
}

impl Words {
    /// A value runs up to the next name, without its spaces. A word that starts with `#` starts a comment.
    pub(super) fn read(text: &str) -> Result<Self> {
        ensure!(text.len() <= MAX_LEN, Limit, "the text is over the limit of {MAX_LEN} bytes");
        let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']);
        let words = lines
            .flat_map(|line| line.split_whitespace().take_while(|word| !word.starts_with('#')));
        let text = Vec::from_iter(words).join(" ").to_lowercase();

        let mut pieces = text.split('=').map(|piece| Vec::from_iter(piece.split_whitespace()));
        let (mut before, mut names) = (vec![pieces.next().unwrap_or_default()], Vec::new());
        for piece in pieces {
            let name = before.last_mut().and_then(Vec::pop);
            let name = name.ok_or_else(|| ErrorKind::Syntax.because("a `=` has no name"))?;
            ensure!(!names.contains(&name), Syntax, "`{name}` is given twice");
            names.push(name);
            before.push(piece);
        }
        let values = names.iter().zip(&before[1..]);
        let values = values.map(|(&name, value)| (name.into(), value.concat())).collect();
        Ok(Self { title: before[0].join(" "), values: RefCell::new(values) })
    }

    pub(super) fn optional(&self, name: &str) -> Option<String> {
        let mut values = self.values.borrow_mut();
        let place = values.iter().position(|(known, _)| known == name)?;
        Some(values.remove(place).1)
    }

    fn text(&self, name: &str) -> Result<String> {
        let missing = || ErrorKind::Syntax.because(format_args!("`{name}=` is missing"));
        self.optional(name).ok_or_else(missing)
    }

    pub(super) fn natural(&self, name: &str) -> Result<BigUint> {
        natural(name, &self.text(name)?)
    }

    pub(super) fn residue(&self, name: &str, p: &BigUint) -> Result<BigUint> {
        Ok(residue(&integer(name, &self.text(name)?)?, p))
    }

    /// Hex digits, two to a byte.
    pub(super) fn bytes(&self, name: &str) -> Result<Vec<u8>> {
        let text = self.text(name)?;
        let digits = hex_digits(name, &text)?;
        ensure!(digits.len() % 2 == 0, Syntax, "{name} has an odd number of hex digits");
        Ok(digits.chunks(2).map(|pair| pair[0] << 4 | pair[1]).collect())
    }

    /// One of the `choices`, by its name.
    pub(super) fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<T> {
        let text = self.text(name)?;
        let found = choices.iter().find(|(known, _)| *known == text);
        found.map(|&(_, value)| value).ok_or_else(|| {
            let names = Vec::from_iter(choices.iter().map(|&(known, _)| known)).join(", ");
            ErrorKind::Syntax
                .because(format_args!("{name} is `{text}`, but must be one of {names}"))
        })
    }

    pub(super) fn finish(self) -> Result {
        match self.values.into_inner().first() {
            Some((name, _)) => Err(ErrorKind::Syntax.because(format_args!("`{name}` is unknown"))),
            None => Ok(()),
        }
    }
}

/// The name under which [`Words::choice`] reads `value`.
pub(super) fn name_of<T: PartialEq>(choices: &[(&'static str, T)], value: T) -> &'static str {
    choices.iter().find(|(_, known)| *known == value).expect("every choice is listed").0
}

pub(super) fn integer(name: &str, text: &str) -> Result<BigInt> {
    let named = |error: Error| error.kind().because(format_args!("{name}: {}", error.cause()));
    evaluate_signed(text).map_err(named)
}

pub(super) fn natural(name: &str, text: &str) -> Result<BigUint> {
    let negative = |_| ErrorKind::Syntax.because(format_args!("{name} is negative"));
    integer(name, text)?.try_into().map_err(negative)
}

/// A modulus of zero is left for the curve's checks to refuse.
pub(super) fn residue(value: &BigInt, p: &BigUint) -> BigUint {
    value.mod_floor(&p.clone().max(1u8.into()).into()).into_parts().1
}

/// The value of each digit, after any `0x`.
pub(super) fn hex_digits(name: &str, text: &str) -> Result<Vec<u8>> {
    let digits = text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(text).chars();
    let digits: Option<Vec<_>> = digits.map(|digit| Some(digit.to_digit(16)? as u8)).collect();
    let not_hex = || ErrorKind::Syntax.because(format_args!("{name} must be hex digits"));
    digits.filter(|digits| !digits.is_empty()).ok_or_else(not_hex)
}
