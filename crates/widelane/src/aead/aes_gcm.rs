//! The public forms of AES-GCM.

#[cfg(feature = "alloc")]
use alloc::{vec, vec::Vec};

use widelane_simd::{Cpu, InOut};

use super::{Direction, Packet};
use crate::aes::gcm::Gcm;
use crate::{Error, error::in_out};

/// AES-GCM (NIST SP 800-38D), with a key of 16, 24 or 32 bytes. The tag follows the ciphertext. A
/// message has at most 2^36 - 32 bytes.
///
/// A nonce should have 12 bytes. Any other length but zero works too, at the cost of hashing it.
/// **One repeated nonce lets anybody forge messages.** If nonces are random, encrypt at most 2^32
/// messages under a key.
///
/// ```
/// use widelane::aead::AesGcm;
///
/// let cipher = AesGcm::new(&[7; 16])?;
/// let sealed = cipher.encrypt(&[1; 12], b"attack at dawn", b"header")?;
/// assert_eq!(cipher.decrypt(&[1; 12], &sealed, b"header")?, b"attack at dawn");
/// # Ok::<(), widelane::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct AesGcm<const TAG: usize = 16>(Gcm);

impl AesGcm {
    /// The bytes in a nonce of the usual length.
    pub const NONCE_LEN: usize = 12;
    /// The bytes that encryption adds, unless tags are shortened.
    pub const TAG_LEN: usize = 16;

    /// Expands the key. What is kept is wiped on drop.
    // Inlined, the key is not moved again to leave its `Result`.
    #[inline]
    pub fn new(key: &[u8]) -> Result<Self, Error> {
        Gcm::new_inside(Cpu::get(), key, Self)
    }

    /// Shortens the tags to `TAG` bytes, for a protocol that demands it: 12 to 16, or 8 or 4.
    ///
    /// Short tags are much easier to forge than their length suggests. SP 800-38D allows 8 and 4
    /// bytes only within the limits of its appendix C, which are the caller's to keep. Use one
    /// length with a key.
    ///
    /// ```
    /// let cipher = widelane::aead::AesGcm::new(&[7; 16])?.with_tag_len::<12>();
    /// assert_eq!(cipher.encrypt(&[1; 12], b"text", b"")?.len(), 4 + 12);
    /// # Ok::<(), widelane::Error>(())
    /// ```
    ///
    /// Other lengths do not compile:
    ///
    /// ```compile_fail,E0080
    /// widelane::aead::AesGcm::new(&[7; 16]).unwrap().with_tag_len::<11>();
    /// ```
    pub fn with_tag_len<const TAG: usize>(self) -> AesGcm<TAG> {
        const { assert!(matches!(TAG, 4 | 8 | 12..=16), "a GCM tag has 12 to 16 bytes, or 8 or 4") };
        AesGcm(self.0)
    }
}

impl<const TAG: usize> AesGcm<TAG> {
    /// Returns the ciphertext with its tag.
    #[cfg(feature = "alloc")]
    pub fn encrypt(&self, nonce: &[u8], plaintext: &[u8], aad: &[u8]) -> Result<Vec<u8>, Error> {
        crate::aes::gcm::check_lengths(plaintext.len(), aad.len())?;
        let mut out = vec![0; plaintext.len() + TAG];
        self.encrypt_into(nonce, plaintext, aad, &mut out).map(|()| out)
    }

    /// Checks a ciphertext with its tag, and returns the plaintext.
    #[cfg(feature = "alloc")]
    pub fn decrypt(&self, nonce: &[u8], sealed: &[u8], aad: &[u8]) -> Result<Vec<u8>, Error> {
        let len = sealed.len().saturating_sub(TAG);
        crate::aes::gcm::check_lengths(len, aad.len())?;
        let mut out = vec![0; len];
        self.decrypt_into(nonce, sealed, aad, &mut out).map(|()| out)
    }

    /// Writes the ciphertext with its tag to `out`, which must be just that long.
    pub fn encrypt_into(
        &self,
        nonce: &[u8],
        plaintext: &[u8],
        aad: &[u8],
        out: &mut [u8],
    ) -> Result<(), Error> {
        Error::check_length("output buffer", plaintext.len() + TAG, out.len())?;
        let (text, tag) = out.split_at_mut(plaintext.len());
        tag.copy_from_slice(&self.0.encrypt_detached(nonce, in_out(plaintext, text)?, aad)?[..TAG]);
        Ok(())
    }

    /// Checks a ciphertext with its tag, and writes the plaintext to `out`, which must be just that
    /// long. If the tag is wrong, `out` is zeroed.
    pub fn decrypt_into(
        &self,
        nonce: &[u8],
        sealed: &[u8],
        aad: &[u8],
        out: &mut [u8],
    ) -> Result<(), Error> {
        let (text, tag) = sealed.split_last_chunk::<TAG>().ok_or(Error::TooShort)?;
        self.0.decrypt_detached(nonce, in_out(text, out)?, aad, tag)
    }

    /// Encrypts `buffer`, which holds the plaintext and then room for the tag.
    #[inline]
    pub fn encrypt_in_place(
        &self,
        nonce: &[u8],
        buffer: &mut [u8],
        aad: &[u8],
    ) -> Result<(), Error> {
        let (text, tag) = buffer.split_last_chunk_mut().ok_or(Error::TooShort)?;
        *tag = self.encrypt_detached(nonce, text, aad)?;
        Ok(())
    }

    /// Checks and decrypts a ciphertext with its tag, and returns the part of `buffer` that is now
    /// plaintext. On failure, `buffer` is as it was.
    #[inline]
    pub fn decrypt_in_place<'a>(
        &self,
        nonce: &[u8],
        buffer: &'a mut [u8],
        aad: &[u8],
    ) -> Result<&'a mut [u8], Error> {
        let (text, tag) = buffer.split_last_chunk_mut().ok_or(Error::TooShort)?;
        self.decrypt_detached(nonce, text, aad, tag)?;
        Ok(text)
    }

    /// Encrypts all of `buffer`, and returns the tag.
    #[inline]
    pub fn encrypt_detached(
        &self,
        nonce: &[u8],
        buffer: &mut [u8],
        aad: &[u8],
    ) -> Result<[u8; TAG], Error> {
        let full = self.0.encrypt_detached(nonce, InOut::in_place(buffer), aad)?;
        Ok(*full.first_chunk().expect("no tag is longer than a block"))
    }

    /// Checks `tag` and decrypts all of `buffer`. On failure, `buffer` is as it was.
    #[inline]
    pub fn decrypt_detached(
        &self,
        nonce: &[u8],
        buffer: &mut [u8],
        aad: &[u8],
        tag: &[u8; TAG],
    ) -> Result<(), Error> {
        self.0.decrypt_detached(nonce, InOut::in_place(buffer), aad, tag)
    }

    /// GMAC: the tag of `data`, which is not encrypted. It uses up the nonce as encryption does.
    pub fn gmac(&self, nonce: &[u8], data: &[u8]) -> Result<[u8; TAG], Error> {
        self.encrypt_detached(nonce, &mut [], data)
    }

    /// Checks a tag from [`gmac`](Self::gmac), in constant time.
    pub fn verify_gmac(&self, nonce: &[u8], tag: &[u8; TAG], data: &[u8]) -> Result<(), Error> {
        self.decrypt_detached(nonce, &mut [], data, tag)
    }

    /// Encrypts every packet in place. [`Packet::output`] then gives each one's result.
    ///
    /// # Errors
    /// That of the first packet that failed. The others were processed all the same.
    pub fn encrypt_batch(&self, packets: &mut [Packet<'_>]) -> Result<(), Error> {
        Self::encrypt_keyed_batch(packets.iter_mut().map(|packet| (self, packet)))
    }

    /// Checks and decrypts every packet in place. [`Packet::output`] then gives each one's result.
    ///
    /// # Errors
    /// That of the first packet that failed. The others were processed all the same.
    pub fn decrypt_batch(&self, packets: &mut [Packet<'_>]) -> Result<(), Error> {
        Self::decrypt_keyed_batch(packets.iter_mut().map(|packet| (self, packet)))
    }

    /// As [`encrypt_batch`](Self::encrypt_batch), with a key for each packet. The keys may differ
    /// in size.
    ///
    /// ```
    /// use widelane::aead::{AesGcm, Packet};
    ///
    /// let keys = [AesGcm::new(&[7; 16])?, AesGcm::new(&[8; 32])?];
    /// let (mut first, mut second) = ([0; 40 + 16], [0; 576 + 16]);
    /// let mut packets = [Packet::new(&[1; 12], &mut first), Packet::new(&[1; 12], &mut second)];
    /// AesGcm::encrypt_keyed_batch(keys.iter().zip(&mut packets))?;
    /// assert_eq!(keys[1].decrypt(&[1; 12], packets[1].output()?, b"")?, [0; 576]);
    /// # Ok::<(), widelane::Error>(())
    /// ```
    pub fn encrypt_keyed_batch<'k, 'a, 'p: 'a>(
        packets: impl IntoIterator<Item = (&'k Self, &'a mut Packet<'p>)>,
    ) -> Result<(), Error> {
        Gcm::batch::<TAG>(Direction::Encrypt, packets.into_iter().map(|(key, p)| (&key.0, p)))
    }

    /// As [`decrypt_batch`](Self::decrypt_batch), with a key for each packet.
    pub fn decrypt_keyed_batch<'k, 'a, 'p: 'a>(
        packets: impl IntoIterator<Item = (&'k Self, &'a mut Packet<'p>)>,
    ) -> Result<(), Error> {
        Gcm::batch::<TAG>(Direction::Decrypt, packets.into_iter().map(|(key, p)| (&key.0, p)))
    }
}
