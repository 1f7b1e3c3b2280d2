use pyo3::prelude::*;
use widelane::mceliece;

use crate::buffer::{Bytes, List, Stable};
use crate::error::OrRaise;
use crate::keys::{public_key, secret_key};

pub(crate) const DOC: &str = r#"Classic McEliece key encapsulation, round 4. Its security level is in doubt.

Use it only to talk to systems that already do. An altered ciphertext gives an unrelated secret.

>>> from widelane import mceliece
>>> key = mceliece.SecretKey.generate("mceliece348864f")
>>> shared, ciphertext = key.public_key().encapsulate()
>>> key.decapsulate(ciphertext) == shared
True
>>> key.decapsulate_batch([ciphertext, b"short"]) == [shared, None]
True
"#;

crate::exports! { classes: [SecretKey, PublicKey], functions: [parameter_sets] }

secret_key!("widelane.mceliece", mceliece::SecretKey, seed: 32, decapsulates {
    /// The matching public key. For a key that was read, each call generates it again, and raises
    /// ValueError if the key is not what its seed gives.
    fn public_key(&self, py: Python<'_>) -> PyResult<PublicKey> {
        py.detach(|| self.0.public_key()).map(PublicKey).or_raise()
    }
});

public_key!("widelane.mceliece", mceliece::PublicKey encapsulates);
