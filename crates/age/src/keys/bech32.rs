//! Bech32 (BIP 173) with no branch or address that depends on the data, which may be a secret key.
//!
//! A string is a label, `1`, the data in symbols of five bits, and six symbols of checksum. It is
//! all in upper case or all in lower case. Labels and lengths are public.

use widelane_simd::ct::{Mask, TimingGuard};

use crate::KeyError;

const ALPHABET: [u8; 32] = *b"qpzry9x8gf2tvdw0s3jn54khce6mua7l";
const CHECKSUM_SYMBOLS: usize = 6;

/// Encodes `data` in the case of `label`.
pub(super) fn encode(label: &str, data: &[u8]) -> String {
    let _timing = TimingGuard::enter();
    let alphabet = alphabet_for(label.as_bytes());
    // The exact capacity, so that growing leaves no copy of a secret behind.
    let mut text = String::with_capacity(encoded_len(label, data));
    text.extend([label, "1"]);
    let mut push = |symbol: u64| {
        let character = (0..).zip(alphabet).fold(0, |found, (index, character)| {
            found | (Mask::is_zero(index ^ symbol).bits() as u8 & character)
        });
        // The mask shows the compiler that the character takes one byte of UTF-8.
        text.push(char::from(character & 0x7f));
    };

    let mut checksum = Checksum::new(label);
    for bit in (0..8 * data.len()).step_by(5) {
        let pair = [data[bit / 8], data.get(bit / 8 + 1).copied().unwrap_or(0)];
        let symbol = u64::from(u16::from_be_bytes(pair)) >> (11 - bit % 8) & 31;
        checksum.absorb(symbol);
        push(symbol);
    }
    for _ in 0..CHECKSUM_SYMBOLS {
        checksum.absorb(0);
    }
    for index in (0..CHECKSUM_SYMBOLS).rev() {
        push(checksum.error() >> (5 * index) & 31);
    }
    text
}

/// Fills `data` from `text`, which must carry `label`, in either case.
pub(super) fn decode(label: &str, text: &str, data: &mut [u8]) -> Result<(), KeyError> {
    if text.len() != encoded_len(label, data) {
        return Err(KeyError::Length);
    }
    let (start, characters) = text.as_bytes().split_at(label.len() + 1);
    let expected = format!("{label}1");
    if start != expected.to_lowercase().as_bytes() && start != expected.to_uppercase().as_bytes() {
        return Err(KeyError::Character);
    }
    let _timing = TimingGuard::enter();
    let alphabet = alphabet_for(start);

    let mut checksum = Checksum::new(label);
    let mut all_known = Mask::from_bit(1);
    let mut bytes = data.iter_mut();
    let (mut bits, mut unused) = (0, 0);
    for (position, &character) in characters.iter().enumerate() {
        let (mut symbol, mut known) = (0, Mask::from_bit(0));
        for (index, candidate) in (0..).zip(alphabet) {
            let is_match = Mask::is_zero(u64::from(character ^ candidate));
            symbol |= is_match.bits() & index;
            known = known | is_match;
        }
        all_known = all_known & known;
        checksum.absorb(symbol);

        if position < characters.len() - CHECKSUM_SYMBOLS {
            (bits, unused) = (bits << 5 | symbol, unused + 5);
            if unused >= 8 {
                unused -= 8;
                *bytes.next().expect("the length was checked") = (bits >> unused) as u8;
            }
        }
    }

    let padding = bits & ((1 << unused) - 1);
    if !all_known.reveal() {
        Err(KeyError::Character)
    } else if !Mask::is_zero(checksum.error() | padding).reveal() {
        Err(KeyError::Checksum)
    } else {
        Ok(())
    }
}

fn encoded_len(label: &str, data: &[u8]) -> usize {
    label.len() + 1 + (8 * data.len()).div_ceil(5) + CHECKSUM_SYMBOLS
}

fn alphabet_for(label: &[u8]) -> [u8; 32] {
    let is_upper = label.iter().any(u8::is_ascii_uppercase);
    if is_upper { ALPHABET.map(|character| character.to_ascii_uppercase()) } else { ALPHABET }
}

/// The remainder of the symbols so far, as a polynomial over GF(32), by the code's generator.
struct Checksum(u64);

impl Checksum {
    /// x^6 modulo the generator, times each of the five basis elements of GF(32).
    const REDUCTIONS: [u64; 5] = [0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd, 0x2a1462b3];

    fn new(label: &str) -> Self {
        let label = label.to_ascii_lowercase();
        let high_bits = label.bytes().map(|byte| byte >> 5);
        let low_bits = label.bytes().map(|byte| byte & 31);
        let mut checksum = Self(1);
        for symbol in high_bits.chain([0]).chain(low_bits) {
            checksum.absorb(symbol.into());
        }
        checksum
    }

    fn absorb(&mut self, symbol: u64) {
        let overflow = self.0 >> 25;
        self.0 = (self.0 & 0x1ff_ffff) << 5 ^ symbol;
        for (bit, reduction) in Self::REDUCTIONS.into_iter().enumerate() {
            self.0 ^= Mask::from_bit(overflow >> bit & 1).bits() & reduction;
        }
    }

    /// Zero at the end of a valid string.
    fn error(&self) -> u64 {
        self.0 ^ 1
    }
}

#[cfg(test)]
mod tests {
    use bech32::{Bech32, ByteIterExt, Fe32, Fe32IterExt, Hrp};

    use super::*;

    #[test]
    fn agrees_with_the_bech32_crate() {
        let label = Hrp::parse("age-secret-key-").unwrap();
        for len in 0..=100 {
            let data: Vec<u8> = (0..len).map(|i| (i * i * 31 + len * 97 + i) as u8).collect();
            let lower = bech32::encode_lower::<Bech32>(label, &data).unwrap();
            let upper = bech32::encode_upper::<Bech32>(label, &data).unwrap();
            assert_eq!(encode("age-secret-key-", &data), lower);
            assert_eq!(encode("AGE-SECRET-KEY-", &data), upper);
            for text in [lower, upper] {
                let mut decoded = vec![0; len];
                decode("AGE-SECRET-KEY-", &text, &mut decoded).unwrap();
                assert_eq!(decoded, data);
            }
        }
    }

    #[test]
    fn refuses_every_change_of_one_character() {
        let text = encode("age", &[0x5a; 32]);
        for position in 0..text.len() {
            for character in (0..128).filter(|&byte| byte != text.as_bytes()[position]) {
                let mut changed = text.clone().into_bytes();
                changed[position] = character;
                let is_symbol = position > 3 && ALPHABET.contains(&character);
                let expected = if is_symbol { KeyError::Checksum } else { KeyError::Character };
                let result = decode("age", str::from_utf8(&changed).unwrap(), &mut [0; 32]);
                assert_eq!(result, Err(expected));
            }
        }
    }

    #[test]
    fn refuses_padding_that_is_not_zero() {
        let mut symbols: Vec<Fe32> = [0; 32].into_iter().bytes_to_fes().collect();
        symbols[51] = Fe32::P;
        let label = Hrp::parse("age").unwrap();
        let text: String = symbols.into_iter().with_checksum::<Bech32>(&label).chars().collect();
        assert_eq!(decode("age", &text, &mut [0; 32]), Err(KeyError::Checksum));
    }
}
