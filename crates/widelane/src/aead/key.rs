//! Every way to pass a message, for any scheme and nonce length.

#[cfg(feature = "alloc")]
use alloc::{vec, vec::Vec};
use core::{fmt, marker::PhantomData};

use widelane_simd::ct::{TimingGuard, wipe};
use widelane_simd::{InOut, Level, Portable, Simd};

use super::{Direction, Packet, TAG, batch, scheme::Scheme, single::crypt};
use crate::error::in_out;
use crate::poly1305::check_tag;
use crate::stream::{BLOCK, State, kernels};
use crate::{Error, secret::Secret};

/// A key for scheme `C` with nonces of `N` bytes.
pub(crate) struct Key<C, const N: usize> {
    pub(super) level: Level,
    pub(super) bytes: Secret<32>,
    scheme: PhantomData<C>,
}

impl<C: Scheme, const N: usize> Key<C, N> {
    pub(crate) fn new(level: Level, key: &[u8; 32]) -> Self {
        Self { level, bytes: Secret(*key), scheme: PhantomData }
    }

    #[inline(always)]
    pub(crate) fn encrypt_detached(
        &self,
        nonce: &[u8; N],
        data: InOut<'_>,
        aad: &[u8],
    ) -> Result<[u8; TAG], Error> {
        C::check(data.len(), aad)?;
        let _timing = TimingGuard::enter();
        let state = State::with_any_nonce(self.level, &self.bytes.0, nonce);
        Ok(crypt::<C>(self.level, Direction::Encrypt, &state, aad, data).to_le_bytes())
    }

    #[inline(always)]
    pub(crate) fn decrypt_detached(
        &self,
        nonce: &[u8; N],
        mut data: InOut<'_>,
        aad: &[u8],
        tag: &[u8; TAG],
    ) -> Result<(), Error> {
        C::check(data.len(), aad)?;
        let _timing = TimingGuard::enter();
        let state = State::with_any_nonce(self.level, &self.bytes.0, nonce);
        check_tag(crypt::<C>(self.level, Direction::Decrypt, &state, aad, data.reborrow()), tag)
            .inspect_err(|_| self.take_back(&state, data))
    }

    /// Decryption ran while the tag was computed. This puts the ciphertext back where it was
    /// overwritten, and zeros anywhere else.
    #[cold]
    fn take_back(&self, state: &State<C::Family>, mut data: InOut<'_>) {
        if !data.is_in_place() {
            return wipe(data.output());
        }
        let mut block = Secret([0; BLOCK]);
        kernels::block(self.level, state, 0, &mut block.0);
        Portable.xor_bytes(&block.0[C::START..], data.take(BLOCK - C::START));
        kernels::xor(self.level, state, 1, data, &mut block.0);
    }

    pub(crate) fn encrypt_in_place(
        &self,
        nonce: &[u8; N],
        buffer: &mut [u8],
        aad: &[u8],
    ) -> Result<(), Error> {
        let (text, tag) = C::split_mut(buffer)?;
        *tag = self.encrypt_detached(nonce, InOut::in_place(text), aad)?;
        Ok(())
    }

    pub(crate) fn decrypt_in_place<'a>(
        &self,
        nonce: &[u8; N],
        buffer: &'a mut [u8],
        aad: &[u8],
    ) -> Result<&'a mut [u8], Error> {
        let (text, tag) = C::split_mut(buffer)?;
        self.decrypt_detached(nonce, InOut::in_place(text), aad, tag)?;
        Ok(text)
    }

    pub(super) fn encrypt_into(
        &self,
        nonce: &[u8; N],
        plaintext: &[u8],
        aad: &[u8],
        out: &mut [u8],
    ) -> Result<(), Error> {
        Error::check_length("output buffer", plaintext.len() + TAG, out.len())?;
        let (text, tag) = C::split_mut(out)?;
        *tag = self.encrypt_detached(nonce, in_out(plaintext, text)?, aad)?;
        Ok(())
    }

    pub(super) fn decrypt_into(
        &self,
        nonce: &[u8; N],
        sealed: &[u8],
        aad: &[u8],
        out: &mut [u8],
    ) -> Result<(), Error> {
        let (text, tag) = C::split(sealed)?;
        self.decrypt_detached(nonce, in_out(text, out)?, aad, tag)
    }

    #[cfg(feature = "alloc")]
    pub(super) fn encrypt(
        &self,
        nonce: &[u8; N],
        plaintext: &[u8],
        aad: &[u8],
    ) -> Result<Vec<u8>, Error> {
        C::check(plaintext.len(), aad)?;
        let mut out = vec![0; plaintext.len() + TAG];
        self.encrypt_into(nonce, plaintext, aad, &mut out).map(|()| out)
    }

    #[cfg(feature = "alloc")]
    pub(super) fn decrypt(
        &self,
        nonce: &[u8; N],
        sealed: &[u8],
        aad: &[u8],
    ) -> Result<Vec<u8>, Error> {
        let len = C::split(sealed)?.0.len();
        C::check(len, aad)?;
        let mut out = vec![0; len];
        self.decrypt_into(nonce, sealed, aad, &mut out).map(|()| out)
    }

    pub(crate) fn batch(
        &self,
        direction: Direction,
        packets: &mut [Packet<'_>],
    ) -> Result<(), Error> {
        let _timing = TimingGuard::enter();
        batch::run(self, direction, packets);
        packets.iter().try_for_each(|packet| packet.output().map(drop))
    }
}

impl<C, const N: usize> Clone for Key<C, N> {
    fn clone(&self) -> Self {
        Self { bytes: self.bytes.clone(), ..*self }
    }
}

impl<C, const N: usize> fmt::Debug for Key<C, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.bytes.fmt(f)
    }
}
