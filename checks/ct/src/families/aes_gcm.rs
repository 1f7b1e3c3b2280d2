use widelane::aead::{Aes128Gcm, Aes192Gcm, Aes256Gcm, AesGcm, Packet};

use super::aead::{batches, traits};
use crate::{is_traced, key, lengths, pattern, public, secret};

/// A nonce of another length than 12 is hashed, which makes the counter a secret.
const NONCES: [&[u8]; 2] = [&[2; 12], &[2; 20]];

pub(crate) fn run() {
    let ciphers = [16, 24, 32].map(|len| AesGcm::new(&key::<32>()[..len]).unwrap());
    for (turn, len) in lengths().enumerate() {
        let aad = secret(pattern([0, 13, len, 13, 0][turn % 5]));
        for nonce in if is_traced() { &NONCES[1..] } else { &NONCES } {
            single(&ciphers[turn % 3], nonce, len, &aad);
        }
    }
    single(&ciphers[0].clone().with_tag_len::<13>(), NONCES[0], 40, &[]);

    // A trace takes the batch of mixed lengths, and the short packets.
    for (turn, buffers) in
        batches(lengths()).into_iter().enumerate().take(if is_traced() { 5 } else { usize::MAX })
    {
        batch(&ciphers[turn % 3..][..1], buffers.clone());
        if turn % 3 == 2 || !is_traced() {
            batch(&ciphers, buffers);
        }
    }

    // The traits reach no other kernel.
    if !is_traced() {
        traits::<Aes128Gcm>();
        traits::<Aes192Gcm>();
        traits::<Aes256Gcm>();
    }
}

/// Every form, with good and bad tags.
fn single<const TAG: usize>(cipher: &AesGcm<TAG>, nonce: &[u8], len: usize, aad: &[u8]) {
    let mut sealed = public(cipher.encrypt(nonce, &secret(pattern(len)), aad).unwrap());
    if !is_traced() {
        cipher.encrypt_in_place(nonce, &mut secret(pattern(len + TAG)), aad).unwrap();
    }
    let mut mac = cipher.gmac(nonce, aad).unwrap();
    for is_good in [true, false] {
        assert_eq!(cipher.decrypt_in_place(nonce, &mut sealed.clone(), aad).is_ok(), is_good);
        assert_eq!(cipher.verify_gmac(nonce, &mac, aad).is_ok(), is_good);
        // The kernels are the same out of place, so a trace takes only short messages there.
        if !is_traced() || len <= 100 {
            assert_eq!(cipher.decrypt(nonce, &sealed, aad).is_ok(), is_good);
        }
        sealed[len] ^= 1;
        mac[0] ^= 1;
    }
}

/// The packets take the ciphers in turn.
fn batch(ciphers: &[AesGcm], mut buffers: Vec<Vec<u8>>) {
    let aad = &secret(pattern(13));
    for is_encrypting in [true, false] {
        let packets = buffers.iter_mut().zip(NONCES.iter().cycle());
        let mut packets: Vec<_> =
            packets.map(|(b, nonce)| Packet::new(nonce, b).with_aad(aad)).collect();
        let pairs = ciphers.iter().cycle().zip(&mut packets);
        if is_encrypting {
            AesGcm::encrypt_keyed_batch(pairs).unwrap();
            buffers
                .iter_mut()
                .skip(1)
                .step_by(5)
                .for_each(|buffer| *buffer.last_mut().unwrap() ^= 1);
        } else {
            assert_eq!(AesGcm::decrypt_keyed_batch(pairs).is_ok(), packets.len() < 2);
            assert!(packets.iter().enumerate().all(|(i, p)| p.output().is_ok() == (i % 5 != 1)));
        }
    }
}
