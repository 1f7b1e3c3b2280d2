//! Hexadecimal, as people write it: in either case, after an optional `0x`, with spaces or `_` within.

use widelane_analysis::BigUint;

/// The value of each digit, the highest first.
pub(crate) fn digits(text: &str) -> Option<Vec<u8>> {
    let text = text.trim_start();
    let text = text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(text);
    let digits = text.chars().filter(|&digit| !digit.is_whitespace() && digit != '_');
    digits.map(|digit| Some(digit.to_digit(16)? as u8)).collect()
}

pub(crate) fn bytes(text: &str) -> Result<Box<[u8]>, &'static str> {
    match digits(text).ok_or("this is not hexadecimal")?.as_chunks() {
        (pairs, []) => Ok(pairs.iter().map(|[high, low]| high << 4 | low).collect()),
        _ => Err("a byte needs two digits"),
    }
}

pub(crate) fn number(text: &str) -> Option<BigUint> {
    BigUint::from_radix_be(&digits(text).filter(|digits| !digits.is_empty())?, 16)
}

pub(crate) fn encode(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
