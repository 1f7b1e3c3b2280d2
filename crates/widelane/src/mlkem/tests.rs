use sha2::{Digest, Sha256};

use super::ParameterSet::*;
use super::*;
use crate::Error;
use crate::testing::{hex, levels};

fn seed() -> [u8; 64] {
    core::array::from_fn(|i| i as u8)
}

/// The SHA-256 of both keys, a secret, its ciphertext and a rejection, from kyber-py 1.2.0.
#[test]
fn known_answers() {
    let answers = [
        "f29cd767731c951ccdc73c100951f4310c6719f74348d4ac5e4580bfd6c989e9",
        "92fb1642f8bf9fc5f07609dba419c615ef45c941d1505c8c37a5140c4fd85bcc",
        "ef97323c7a9594c7270303d82022722a8fbec2c64c8dae4020030eb92cdea7ca",
    ];
    for level in levels() {
        for (&set, answer) in ParameterSet::ALL.iter().zip(answers) {
            let key = SecretKey::from_seed_on(level, set, &seed());
            let (shared, good) = key.public_key().encapsulate_with(&[9; 32]);
            assert_eq!(key.decapsulate(&good).as_ref(), Ok(&shared));
            let rejection = key.decapsulate(&[&[good[0] ^ 1], &good[1..]].concat()).unwrap();
            let public = key.public_key().as_bytes();
            let all = [public, key.as_bytes(), shared.as_bytes(), &good, rejection.as_bytes()];
            assert_eq!(Sha256::digest(all.concat())[..], hex(answer), "{set} on {level:?}");
        }
    }
}

#[test]
fn keys_come_back_and_damaged_ones_are_refused() {
    for &set in ParameterSet::ALL {
        let key = SecretKey::from_seed(set, &seed());
        let read = SecretKey::from_bytes(set, key.as_bytes()).unwrap();
        assert_eq!((&read, read.seed(), key.seed()), (&key, None, Some(&seed())));
        let (shared, ciphertext) = key.public_key().encapsulate_with(&[1; 32]);
        assert_eq!(read.decapsulate(&ciphertext), Ok(shared));

        // The first coefficient, or the last.
        let with = |bytes: &[u8], is_last: bool, value: u16| {
            let (mut bytes, at) = (bytes.to_vec(), if is_last { set.vector_len() - 2 } else { 0 });
            let field = if is_last { value << 4 } else { value };
            bytes[at..at + 2].copy_from_slice(&field.to_le_bytes());
            bytes
        };
        for (is_last, value) in
            [(false, 3328), (true, 3328), (false, 3329), (true, 3329), (true, 4095)]
        {
            let error = |what| (value >= 3329).then_some(Error::CoefficientOutOfRange { what });
            let public = with(key.public_key().as_bytes(), is_last, value);
            assert_eq!(PublicKey::from_bytes(set, &public).err(), error("public key"));
            let secret = with(key.as_bytes(), is_last, value);
            assert_eq!(SecretKey::from_bytes(set, &secret).err(), error("secret key"));
        }
        for from_end in [33, 65] {
            let mut bytes = key.as_bytes().to_vec();
            bytes[set.secret_key_len() - from_end] ^= 1;
            assert_eq!(SecretKey::from_bytes(set, &bytes), Err(Error::InconsistentKey));
        }
        assert!(SecretKey::from_bytes(set, &key.as_bytes()[1..]).is_err());
        assert!(PublicKey::from_bytes(set, &[]).is_err() && key.decapsulate(&[]).is_err());
    }
}

#[test]
fn batches_agree_with_single_operations() {
    let keys = [MlKem1024, MlKem512].map(|set| SecretKey::from_seed(set, &seed()));
    let public = Vec::from_iter((0..12).map(|i| keys[usize::from(i == 8)].public_key()));
    let randomness = Vec::from_iter((0..12).map(|i| [i; 32]));
    let mut sent = public_key::encapsulate(&public, &randomness);
    assert!((0..12).all(|i| sent[i] == public[i].encapsulate_with(&randomness[i])));

    sent[3].1[1567] ^= 0x80;
    let ciphertexts = Vec::from_iter(sent.iter().map(|(_, ciphertext)| &ciphertext[..]));
    let received = keys[0].decapsulate_batch(&ciphertexts);
    for i in 0..12 {
        assert_eq!(received[i], keys[0].decapsulate(ciphertexts[i]));
        assert_eq!(received[i].as_ref() == Ok(&sent[i].0), i != 3 && i != 8);
    }
    assert!(received[8].is_err() && keys[0].decapsulate_batch(&[[]; 0]).is_empty());
}
