use core::fmt;

use widelane_simd::ct::{Mask, TimingGuard, wipe};

/// Secret bytes: wiped on drop, compared in constant time and never printed.
#[derive(Clone)]
pub(crate) struct Secret<const N: usize>(pub(crate) [u8; N]);

impl<const N: usize> Secret<N> {
    #[cfg(feature = "getrandom")]
    pub(crate) fn generate() -> Result<Self, crate::Error> {
        let mut secret = Self([0; N]);
        getrandom::fill(&mut secret.0).map_err(|_| crate::Error::Randomness)?;
        widelane_simd::ct::classify(&mut secret.0);
        Ok(secret)
    }
}

impl<const N: usize> Drop for Secret<N> {
    fn drop(&mut self) {
        wipe(&mut self.0);
    }
}

impl<const N: usize> PartialEq for Secret<N> {
    fn eq(&self, other: &Self) -> bool {
        let _timing = TimingGuard::enter();
        // The caller asked for this one bit.
        Mask::equal(&self.0, &other.0).reveal()
    }
}

impl<const N: usize> Eq for Secret<N> {}

impl<const N: usize> fmt::Debug for Secret<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
