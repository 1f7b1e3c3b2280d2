use widelane::poly1305::Poly1305;

use crate::{key, lengths, pattern, public, secret};

pub(crate) fn run() {
    for len in lengths() {
        let message = secret(pattern(len));
        let absorbed = |cut: usize| {
            let mut mac = Poly1305::new(&key());
            mac.update(&message[..cut]);
            mac.update(&message[cut..]);
            mac
        };
        let mut tag = public(absorbed(len).finalize());
        assert!(absorbed(len / 3).verify(&secret(tag)).is_ok());
        tag[len % 16] ^= 1;
        assert!(absorbed(len / 2).verify(&secret(tag)).is_err());
    }
}
