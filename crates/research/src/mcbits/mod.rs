//! McBits: Niederreiter encryption with Salsa20 and Poly1305, from Chou, *Accelerating Pre- and
//! Post-Quantum Cryptography*, 4.5.
//!
//! **For study only.** Most of its parameter sets were meant for less than 128 bits of security, and
//! the doubts about Classic McEliece, which grew out of it, apply here too.
//!
//! ```
//! use widelane_research::mcbits::{ParameterSet, SecretKey};
//!
//! let key = SecretKey::generate(ParameterSet::new(2048, 27)?)?;
//! let ciphertext = key.public_key().encrypt(b"attack at dawn")?;
//! assert_eq!(key.decrypt(&ciphertext)?, b"attack at dawn");
//! # Ok::<(), widelane_research::mcbits::Error>(())
//! ```
//!
//! The thesis gives no formats, so these are Widelane's. Bit strings start with their lowest bit, and
//! zeros fill their last byte.
//!
//! | Thing | Bytes |
//! |---|---|
//! | Header | The version, 1; n in two bytes, little-endian; t in one |
//! | Secret key | The header, and a seed of 32 bytes |
//! | Public key | The header, and the mt rows of the matrix that follows the identity |
//! | Ciphertext | The version, the tag of 16 bytes, the syndrome, and the encrypted message |

mod error;
mod keys;
#[cfg(test)]
mod tests;

use sha2::{Digest, Sha512};
use widelane_arith::gf2m::Field;
use widelane_arith::goppa::Code;

use crate::dem::{Dem, TAG_LEN};
pub use error::Error;
pub use keys::{PublicKey, SecretKey};

const VERSION: u8 = 1;

/// A length n of the code, and a number t of errors. The field is the smallest with n elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ParameterSet(u16, u8);

impl ParameterSet {
    /// The sets of the thesis's table 4.1, by the size of their public keys.
    #[rustfmt::skip]
    pub const ALL: &[Self] = &[
        Self(2048, 27), Self(1744, 35), Self(2048, 32), Self(2048, 40), Self(4096, 21),
        Self(2480, 45), Self(2690, 56), Self(4096, 41), Self(8192, 18), Self(3408, 67),
        Self(8192, 29), Self(16384, 15), Self(4624, 95), Self(6624, 115), Self(6960, 119),
    ];

    /// One of [`ALL`](Self::ALL).
    ///
    /// # Errors
    /// [`Error::UnknownParameterSet`].
    pub fn new(length: usize, errors: usize) -> Result<Self, Error> {
        let set = Self::ALL.iter().find(|set| (set.length(), set.errors()) == (length, errors));
        set.copied().ok_or(Error::UnknownParameterSet)
    }

    /// n.
    pub fn length(self) -> usize {
        self.0.into()
    }

    /// t.
    pub fn errors(self) -> usize {
        self.1.into()
    }

    /// The bytes that encryption adds to a message.
    pub fn overhead(self) -> usize {
        1 + TAG_LEN + self.code().syndrome_len()
    }

    fn code(self) -> Code {
        let field = match self.0 {
            ..=2048 => Field::Degree11,
            2049..=4096 => Field::Degree12,
            4097..=8192 => Field::Degree13,
            _ => Field::Degree14,
        };
        Code { field, length: self.length(), errors: self.errors() }
    }

    fn header(self) -> [u8; 4] {
        let [low, high] = self.0.to_le_bytes();
        [VERSION, low, high, self.1]
    }

    /// A key's set, and the bytes after its header.
    fn read(key: &[u8]) -> Result<(Self, &[u8]), Error> {
        match *key {
            [VERSION, low, high, errors, ref rest @ ..] => {
                Ok((Self::new(u16::from_le_bytes([low, high]).into(), errors.into())?, rest))
            }
            [VERSION, ..] | [] => Err(Error::InvalidLength),
            _ => Err(Error::UnknownFormat),
        }
    }
}

/// The keys of one message come from SHA-512 of its error.
fn symmetric_keys(error: &[u8]) -> Dem {
    Dem::new(&mut Sha512::digest(error).into())
}
