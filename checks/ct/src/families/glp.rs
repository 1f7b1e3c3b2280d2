use widelane_research::glp::{Ntt, SecretKey};

use crate::key;

pub(crate) fn run() {
    for ntt in [Ntt::Doubles, Ntt::Integers] {
        let secret = SecretKey::from_seed(ntt, &key());
        secret.public_key().verify(&secret.sign(b"dawn").unwrap(), b"dawn").unwrap();
    }
}
