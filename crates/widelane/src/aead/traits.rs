//! The traits of the `aead` crate.

use aead::consts::{U12, U16, U24, U32};
use aead::{
    AeadCore, AeadInOut, Key, KeyInit, KeySizeUser, Nonce, Tag, TagPosition, inout::InOutBuf,
};
use widelane_simd::InOut;

use super::{ChaCha20Poly1305, SecretBox, XChaCha20Poly1305};

macro_rules! aead_traits {
    ($($name:ident: $nonce:ty, $position:ident;)+) => {$(
        impl KeySizeUser for $name {
            type KeySize = U32;
        }

        impl KeyInit for $name {
            fn new(key: &Key<Self>) -> Self {
                Self::new(&key.0)
            }
        }

        impl AeadCore for $name {
            type NonceSize = $nonce;
            type TagSize = U16;

            const TAG_POSITION: TagPosition = TagPosition::$position;
        }

        impl AeadInOut for $name {
            fn encrypt_inout_detached(
                &self, nonce: &Nonce<Self>, aad: &[u8], buffer: InOutBuf<'_, '_, u8>,
            ) -> aead::Result<Tag<Self>> {
                let data = InOut::in_place(buffer.into_out_with_copied_in());
                self.0.encrypt_detached(&nonce.0, data, aad).map(Into::into).map_err(|_| aead::Error)
            }

            fn decrypt_inout_detached(
                &self, nonce: &Nonce<Self>, aad: &[u8], buffer: InOutBuf<'_, '_, u8>, tag: &Tag<Self>,
            ) -> aead::Result<()> {
                let data = InOut::in_place(buffer.into_out_with_copied_in());
                self.0.decrypt_detached(&nonce.0, data, aad, &tag.0).map_err(|_| aead::Error)
            }
        }
    )+};
}

aead_traits! {
    ChaCha20Poly1305: U12, Postfix;
    XChaCha20Poly1305: U24, Postfix;
    SecretBox: U24, Prefix;
}
