//! Hex digits to look for in a digest.

use std::fmt;
use std::str::FromStr;

use super::words::hex_digits;
use crate::Error;
use crate::error::{Result, ensure};

/// A word holds them at either place within a byte.
const MAX_DIGITS: usize = 15;

#[derive(Clone, Copy, Debug)]
pub(super) struct Pattern {
    pub(super) value: u64,
    pub(super) digits: usize,
}

impl Pattern {
    pub(super) fn bits(self) -> u64 {
        4 * self.digits as u64
    }

    pub(super) fn starts(self, digest: &[u8]) -> bool {
        let first = digest.first_chunk().map(|&bytes| u64::from_be_bytes(bytes));
        first.is_some_and(|word| word >> (64 - self.bits()) == self.value)
    }

    /// Whether it is among the digits of a number.
    pub(super) fn is_in(self, number: &[u8], is_little_endian: bool) -> bool {
        let (mut window, mask) = (0_u64, (1 << self.bits()) - 1);
        (0..number.len()).any(|i| {
            let byte = number[if is_little_endian { number.len() - 1 - i } else { i }];
            window = window << 8 | u64::from(byte);
            let ends_before = |spare: usize| {
                window >> (4 * spare) & mask == self.value && 2 * (i + 1) >= self.digits + spare
            };
            ends_before(0) || ends_before(1)
        })
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let digits = hex_digits("the pattern", text)?;
        ensure!(digits.len() <= MAX_DIGITS, Limit, "the pattern has over {MAX_DIGITS} digits");
        let value = digits.iter().fold(0, |value, &digit| value << 4 | u64::from(digit));
        Ok(Self { value, digits: digits.len() })
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:01$x}", self.value, self.digits)
    }
}

#[test]
fn a_pattern_is_found_just_where_the_text_has_it() {
    let number = [0x0b, 0xad, 0xa5, 0x5e, 0xc0, 0x01, 0x23, 0x45, 0x67];
    let (text, reversed) = (crate::text::hex(&number), Vec::from_iter(number.into_iter().rev()));
    for digits in
        ["0", "00b", "bad", "ada5", "dab", "7", "670", "bada55ec0012345", "a55ec0012345677"]
    {
        let pattern: Pattern = digits.parse().unwrap();
        assert_eq!(pattern.to_string(), digits);
        assert_eq!(pattern.starts(&number), text.starts_with(digits), "{digits}");
        let found = [pattern.is_in(&number, false), pattern.is_in(&reversed, true)];
        assert_eq!(found, [text.contains(digits); 2], "{digits}");
    }
}
