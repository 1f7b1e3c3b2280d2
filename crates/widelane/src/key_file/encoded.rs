use core::fmt;
use core::ops::Deref;

use zeroize::Zeroize;

/// The contents of a secret key's file. They are wiped on drop and never print.
pub struct Encoded<T> {
    contents: T,
    /// A bound on `T` would make our version of `zeroize` a part of the interface.
    wipe: fn(&mut T),
}

impl<T> Encoded<T> {
    pub(super) fn new(contents: T) -> Self
    where
        T: Zeroize,
    {
        Self { contents, wipe: T::zeroize }
    }
}

impl<T> Drop for Encoded<T> {
    fn drop(&mut self) {
        (self.wipe)(&mut self.contents);
    }
}

impl<T: Deref> Deref for Encoded<T> {
    type Target = T::Target;

    fn deref(&self) -> &T::Target {
        &self.contents
    }
}

impl<T: AsRef<[u8]>> AsRef<[u8]> for Encoded<T> {
    fn as_ref(&self) -> &[u8] {
        self.contents.as_ref()
    }
}

impl<T> fmt::Debug for Encoded<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Encoded(..)")
    }
}
