//! One shared secret, from keys that every runner has parsed beforehand.

use aws_lc_rs::agreement as aws_lc;
use graviola::key_agreement::x25519 as graviola;
use widelane::x25519::SecretKey;

use crate::Row;
use crate::Shown::Always;
use crate::race::Race;

pub const ROWS: &[Row] = &[("x25519-shared", Always, shared)];

fn shared() -> Race {
    let secret = [7; 32];
    let public = SecretKey::from_bytes(&[9; 32]).public_key();

    let our_secret = SecretKey::from_bytes(&secret);
    let aws_lc_secret = aws_lc::PrivateKey::from_private_key(&aws_lc::X25519, &secret).unwrap();
    let aws_lc_public = aws_lc::UnparsedPublicKey::new(&aws_lc::X25519, public.to_bytes());
    let aws_lc_public = aws_lc::ParsedPublicKey::try_from(aws_lc_public).unwrap();
    let graviola_secret = graviola::StaticPrivateKey::from_array(&secret);
    let graviola_public = graviola::PublicKey::from_array(&public.to_bytes());

    Race::new(32, move |out| out.copy_from_slice(our_secret.exchange(&public).unwrap().as_bytes()))
        .peer("aws-lc-rs", move |out| {
            let keep = |shared: &[u8]| {
                out.copy_from_slice(shared);
                Ok(())
            };
            aws_lc::agree(&aws_lc_secret, aws_lc_public.clone(), (), keep).unwrap();
        })
        .peer("graviola", move |out| {
            out.copy_from_slice(&graviola_secret.diffie_hellman(&graviola_public).unwrap().0);
        })
}
