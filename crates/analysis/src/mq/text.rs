//! The text of the Fukuoka MQ challenges, and of their answers.

use std::fmt;
use std::str::FromStr;

use super::system::{System, check_counts, check_size, terms};
use crate::error::{Result, ensure};
use crate::linear::Field;
use crate::text::entries;
use crate::{Error, ErrorKind};

/// In lower case, without spaces.
fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<String>().to_ascii_lowercase()
}

fn quoted(text: &str) -> String {
    let start = String::from_iter(text.chars().take(40));
    format!("`{}{}`", start.escape_debug(), if start.len() < text.len() { "…" } else { "" })
}

/// `GF(31)`, `GF(16)` for [`Field::GF16`], or a modulus as in `GF(2)[x] / x^8 + x^4 + x^3 + x + 1`.
/// `GF(256)` is refused, since two moduli are in common use.
impl FromStr for Field {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = squeezed(text);
        let unknown = || {
            let known = "GF(2), GF(16), GF(31), or GF(2)[x] / a polynomial of degree 4 or 8";
            ErrorKind::NotAField
                .because(format_args!("the field {} is not {known}", quoted(text.trim())))
        };
        if let Some(modulus) = name.strip_prefix("gf(2)[x]/") {
            let bit = |term: &str| match term {
                "1" => Some(1),
                "x" => Some(2),
                _ => 1u32.checked_shl(term.strip_prefix("x^")?.parse().ok()?),
            };
            let mut terms = modulus.trim_matches(['(', ')', '<', '>']).split('+');
            let modulus = terms.try_fold(0, |sum, term| {
                bit(term).filter(|bit| sum & bit == 0).map(|bit| sum | bit)
            });
            return Self::with_modulus(modulus.ok_or_else(unknown)?);
        }
        match name.as_str() {
            "gf(2)" => Ok(Self::GF2),
            "gf(16)" | "gf(2^4)" => Ok(Self::GF16),
            "gf(31)" => Ok(Self::GF31),
            "gf(256)" | "gf(2^8)" => Err(ErrorKind::NotAField
                .because(format_args!("GF(256) needs its modulus, as in `{}`", Self::GF256))),
            _ => Err(unknown()),
        }
    }
}

/// Hex where the field has a modulus. The challenges write some zeros of GF(31) as 31.
fn element(field: Field, token: &str) -> Result<u8> {
    let digits = token.strip_prefix("0x").or(token.strip_prefix("0X"));
    let (radix, name) =
        if field.modulus().or(digits.map(|_| 0)).is_some() { (16, "hex") } else { (10, "decimal") };
    match u32::from_str_radix(digits.unwrap_or(token), radix) {
        Ok(value) if value < field.order() => Ok(value as u8),
        Ok(31) if field == Field::GF31 => Ok(0),
        _ => Err(ErrorKind::Syntax.because(format_args!(
            "{} is no element of GF({}) in {name}",
            quoted(token),
            field.order()
        ))),
    }
}

fn elements(field: Field, text: &str, needed: usize, name: &str) -> Result<Vec<u8>> {
    let tokens =
        || text.split(|c: char| c == ',' || c.is_whitespace()).filter(|token| !token.is_empty());
    let len = tokens().count();
    ensure!(len == needed, Syntax, "there are {len} {name}, and {needed} are needed");
    tokens().map(|token| element(field, token)).collect()
}

fn write_elements(text: &mut String, field: Field, elements: &[u8], separator: &str) {
    let radix = if field.modulus().is_some() { 16 } else { 10 };
    for (i, &element) in elements.iter().enumerate() {
        text.push_str(if i > 0 { separator } else { "" });
        let digits = [element / radix, element % radix];
        let skipped = usize::from(digits[0] == 0 && field.order() < 256);
        text.extend(
            digits[skipped..]
                .iter()
                .map(|&digit| char::from_digit(digit.into(), 16).unwrap_or('?')),
        );
    }
}

#[derive(Default)]
struct Header {
    field: Option<Field>,
    variables: Option<usize>,
    equations: Option<usize>,
}

impl Header {
    fn read(&mut self, key: &str, value: &str) -> Result {
        let count = || {
            let count = value.trim().parse();
            count.map_err(|_| {
                ErrorKind::Syntax.because(format_args!("{} is no count", quoted(value.trim())))
            })
        };
        let is_repeated = match squeezed(key).trim_end_matches("(n)").trim_end_matches("(m)") {
            "galoisfield" => self.field.replace(value.parse()?).is_some(),
            "numberofvariables" => self.variables.replace(count()?).is_some(),
            "numberofpolynomials" | "numberofequations" => {
                self.equations.replace(count()?).is_some()
            }
            "order" => {
                let is_known =
                    squeezed(value).starts_with("gradedreverselex") || squeezed(value) == "grevlex";
                ensure!(is_known, Syntax, "the order is not `graded reverse lex order`");
                false
            }
            "seed" => false,
            _ => {
                return Err(ErrorKind::Syntax
                    .because(format_args!("{} is no key of the header", quoted(key.trim()))));
            }
        };
        ensure!(!is_repeated, Syntax, "{} comes twice", quoted(key.trim()));
        match (self.variables, self.equations) {
            (Some(variables), Some(equations)) => check_size(variables, equations),
            (variables, equations) => check_counts(variables.unwrap_or(1), equations.unwrap_or(1)),
        }
    }

    fn finish(self) -> Result<(Field, usize, usize)> {
        let missing =
            |key| ErrorKind::Syntax.because(format_args!("the header has no line `{key} : …`"));
        Ok((
            self.field.ok_or_else(|| missing("Galois Field"))?,
            self.variables.ok_or_else(|| missing("Number of variables (n)"))?,
            self.equations.ok_or_else(|| missing("Number of polynomials (m)"))?,
        ))
    }
}

/// An error names its line. Any line endings, blank lines, `#` comments and either case are fine.
impl FromStr for System {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut lines =
            entries(text).filter(|(_, line)| line.bytes().any(|byte| byte != b'*')).peekable();
        let mut header = Header::default();
        while let Some((number, line)) = lines.next_if(|(_, line)| line.contains(':')) {
            let (key, value) = line.split_once(':').unwrap_or_default();
            header.read(key, value).map_err(|error| error.on_line(number))?;
        }
        let (mut last, first) = lines.peek().copied().unwrap_or((text.lines().count().max(1), ""));
        let (field, variables, equations) = header.finish().map_err(|error| error.on_line(last))?;
        let mut polynomials = Vec::new();
        for (number, line) in lines {
            let read = || {
                ensure!(
                    polynomials.len() < equations,
                    Syntax,
                    "there are more than {equations} polynomials"
                );
                let polynomial =
                    elements(field, line.trim_end_matches(';'), terms(variables), "coefficients")?;
                // Otherwise a file that is cut off in its last number would pass.
                ensure!(
                    line.ends_with(';') || !first.ends_with(';'),
                    Syntax,
                    "the closing `;` is missing"
                );
                Ok(polynomial)
            };
            polynomials.push(read().map_err(|error: Error| error.on_line(number))?);
            last = number;
        }
        if polynomials.len() < equations {
            let cause = format_args!(
                "the text ends after {} of {equations} polynomials",
                polynomials.len()
            );
            return Err(ErrorKind::Syntax.because(cause).on_line(last));
        }
        Ok(Self { field, variables, polynomials })
    }
}

impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Galois Field : {}", self.field)?;
        writeln!(f, "Number of variables (n) : {}", self.variables)?;
        writeln!(f, "Number of polynomials (m) : {}", self.polynomials.len())?;
        // Other solvers expect every line. A true seed would give the solution away.
        f.write_str("Seed : 0\nOrder : graded reverse lex order\n\n*********************\n")?;
        self.polynomials.iter().try_for_each(|polynomial| {
            let mut line = String::new();
            write_elements(&mut line, self.field, polynomial, " ");
            writeln!(f, "{line} ;")
        })
    }
}

impl System {
    /// Reads an answer such as `[16, 6]`, in hex for GF(16) and GF(256). The brackets and commas may
    /// be left out. It does not [`verify`](Self::verify) it.
    pub fn parse_answer(&self, text: &str) -> Result<Vec<u8>> {
        let text = Vec::from_iter(entries(text).map(|(_, entry)| entry)).join(" ");
        let bare = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(&text);
        elements(self.field, bare, self.variables, "values")
    }

    /// Writes an answer as the challenges do.
    pub fn format_answer(&self, solution: &[u8]) -> String {
        let mut text = String::from("[");
        write_elements(&mut text, self.field, solution, ", ");
        text + "]"
    }
}
