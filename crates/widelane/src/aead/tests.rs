use fastrand::Rng;

use super::scheme::Scheme;
use super::*;
use crate::poly1305::Poly1305;
use crate::stream::{ChaCha20, XChaCha20, XSalsa20};
use crate::testing::{hex, hex_array, lengths, levels, random, random_array};

/// The constructions as their specifications put them together, one step after another.
fn composed<C: Scheme>(key: &[u8; 32], nonce: &[u8], plaintext: &[u8], aad: &[u8]) -> Vec<u8> {
    let mut stream = [&vec![0; C::START], plaintext].concat();
    match nonce.try_into() {
        Ok(nonce) if C::TAG_FIRST => XSalsa20::new(key, nonce).xor(&mut stream),
        Ok(nonce) => XChaCha20::new(key, nonce).xor(&mut stream),
        Err(_) => ChaCha20::new(key, nonce.try_into().unwrap()).xor(&mut stream),
    }
    .unwrap();
    let (mut mac, text) =
        (Poly1305::on(Cpu::PORTABLE.level(), &stream.as_chunks().0[0]), &stream[C::START..]);
    if C::TAG_FIRST {
        mac.update(text);
        return [&mac.finalize(), text].concat();
    }
    for part in [aad, text] {
        mac.update(part);
        mac.update(&[0; 16][..part.len().wrapping_neg() % 16]);
    }
    mac.update(&[aad.len(), text.len()].map(|len| (len as u64).to_le_bytes()).concat());
    [text, &mac.finalize()].concat()
}

fn random_aad<C: Scheme>(rng: &mut Rng) -> Vec<u8> {
    let len = if C::HAS_AAD { [0, 0, 13, 16, rng.usize(..100), 2500][rng.usize(..6)] } else { 0 };
    random(rng, len)
}

fn with_room_for_tag<C: Scheme>(plaintext: &[u8]) -> Vec<u8> {
    if C::TAG_FIRST { [&[0; TAG], plaintext].concat() } else { [plaintext, &[0; TAG]].concat() }
}

fn singles_agree<C: Scheme, const N: usize>() {
    let (levels, mut rng) = (levels(), Rng::with_seed(8439));
    for len in lengths() {
        let (bytes, nonce) = (random_array(&mut rng), random_array::<N>(&mut rng));
        let (aad, offset) = (random_aad::<C>(&mut rng), rng.usize(..64));
        let plaintext = &random(&mut rng, offset + len)[offset..];
        let sealed = composed::<C>(&bytes, &nonce, plaintext, &aad);
        let mut forged = sealed.clone();
        forged[rng.usize(..len + TAG)] ^= 1 << rng.u8(..8);

        for &level in &levels {
            let key = Key::<C, N>::new(level, &bytes);
            let buffer =
                &mut [vec![0; offset], with_room_for_tag::<C>(plaintext)].concat()[offset..];
            key.encrypt_in_place(&nonce, buffer, &aad).unwrap();
            assert_eq!(buffer, sealed, "{level:?}, {len} bytes");
            assert_eq!(key.decrypt_in_place(&nonce, buffer, &aad).unwrap(), plaintext);

            buffer.fill(7);
            key.encrypt_into(&nonce, plaintext, &aad, buffer).unwrap();
            assert_eq!(buffer, sealed, "{level:?}, {len} bytes");
            key.decrypt_into(&nonce, &sealed, &aad, &mut buffer[..len]).unwrap();
            assert_eq!(&buffer[..len], plaintext);

            assert_eq!(
                key.decrypt_into(&nonce, &forged, &aad, &mut buffer[..len]),
                Err(Error::InvalidTag)
            );
            assert!(buffer[..len].iter().all(|&byte| byte == 0));
            buffer.copy_from_slice(&forged);
            assert_eq!(key.decrypt_in_place(&nonce, buffer, &aad), Err(Error::InvalidTag));
            assert_eq!(buffer, forged, "{level:?}, {len} bytes");
        }
    }
}

#[derive(Clone)]
struct Message {
    nonce: Vec<u8>,
    aad: Vec<u8>,
    buffer: Vec<u8>,
}

impl Message {
    /// One in eight has a fault.
    fn random<C: Scheme, const N: usize>(
        rng: &mut Rng,
        key: &[u8; 32],
        direction: Direction,
        longest: usize,
    ) -> Self {
        let len = rng.usize(..=longest);
        let (nonce, aad, plaintext) = (random(rng, N), random_aad::<C>(rng), random(rng, len));
        let buffer = match direction {
            Direction::Encrypt => with_room_for_tag::<C>(&plaintext),
            Direction::Decrypt => composed::<C>(key, &nonce, &plaintext, &aad),
        };
        let mut message = Self { nonce, aad, buffer };
        match rng.u8(..32) {
            0 => message.nonce.truncate(rng.usize(..N)),
            1 => message.buffer.truncate(rng.usize(..TAG)),
            2 => message.aad.push(0),
            3 => message.buffer[rng.usize(..len + TAG)] ^= 1,
            _ => {}
        }
        message
    }

    fn singly<C: Scheme, const N: usize>(
        &mut self,
        key: &Key<C, N>,
        direction: Direction,
    ) -> Result<Vec<u8>, Error> {
        Error::check_length("nonce", N, self.nonce.len())?;
        let (nonce, buffer) = (&self.nonce.as_chunks().0[0], &mut self.buffer);
        match direction {
            Direction::Encrypt => {
                key.encrypt_in_place(nonce, buffer, &self.aad).map(|()| buffer.clone())
            }
            Direction::Decrypt => {
                key.decrypt_in_place(nonce, buffer, &self.aad).map(|text| text.to_vec())
            }
        }
    }
}

fn batches_agree<C: Scheme, const N: usize>() {
    let (levels, mut rng) = (levels(), Rng::with_seed(64));
    for count in 0..=70 {
        for direction in [Direction::Encrypt, Direction::Decrypt] {
            let (bytes, longest) = (random_array(&mut rng), [0, 100, 700, 3500][rng.usize(..4)]);
            let messages: Vec<_> = (0..count)
                .map(|_| Message::random::<C, N>(&mut rng, &bytes, direction, longest))
                .collect();
            let (mut singles, portable) =
                (messages.clone(), Key::<C, N>::new(Cpu::PORTABLE.level(), &bytes));
            let expected: Vec<_> =
                singles.iter_mut().map(|m| m.singly(&portable, direction)).collect();

            for &level in &levels {
                let mut messages = messages.clone();
                let mut packets: Vec<_> = messages
                    .iter_mut()
                    .map(|m| Packet::new(&m.nonce, &mut m.buffer).with_aad(&m.aad))
                    .collect();
                let result = Key::<C, N>::new(level, &bytes).batch(direction, &mut packets);
                let outputs: Vec<_> =
                    packets.iter().map(|packet| packet.output().map(Vec::from)).collect();
                assert_eq!(outputs, expected, "{level:?}, {count} packets");
                assert_eq!(result.err(), expected.iter().find_map(|result| result.clone().err()));
                assert!(
                    messages
                        .iter()
                        .zip(&singles)
                        .all(|(batched, single)| batched.buffer == single.buffer)
                );
            }
        }
    }
}

macro_rules! scheme_tests {
    ($($module:ident: $scheme:ty, $nonce:literal;)+) => {$(
        mod $module {
            use super::*;

            #[test]
            fn every_length_agrees_with_the_composition() {
                singles_agree::<$scheme, $nonce>();
            }

            #[test]
            fn batches_agree_with_single_calls() {
                batches_agree::<$scheme, $nonce>();
            }
        }
    )+};
}

scheme_tests! {
    chacha20poly1305: Rfc8439, 12;
    xchacha20poly1305: Rfc8439, 24;
    secretbox: Nacl, 24;
}

#[test]
fn rfc_8439() {
    let cipher = ChaCha20Poly1305::new(&core::array::from_fn(|i| 0x80 + i as u8));
    let (nonce, aad) = (hex_array("070000004041424344454647"), hex("50515253c0c1c2c3c4c5c6c7"));
    let plaintext =
        *b"Ladies and Gentlemen of the class of '99: If I could offer you only one tip for \
        the future, sunscreen would be it.";
    let mut text = plaintext;
    let tag = cipher.encrypt_detached(&nonce, &mut text, &aad).unwrap();
    assert_eq!(text[..16], hex("d31a8d34648e60db7b86afbc53ef7ec2"));
    assert_eq!(tag, hex_array("1ae10b594f09e26a7e902ecbd0600691"));
    assert_eq!(cipher.decrypt_detached(&nonce, &mut text, &aad[1..], &tag), Err(Error::InvalidTag));
    cipher.decrypt_detached(&nonce, &mut text, &aad, &tag).unwrap();
    assert_eq!(text, plaintext);
}

#[test]
fn faults_are_named() {
    let (cipher, nonce) = (ChaCha20Poly1305::new(&[1; 32]), &[2; 12]);
    let length =
        |expected, actual| Err(Error::InvalidLength { what: "output buffer", expected, actual });
    assert_eq!(cipher.encrypt_into(nonce, &[0; 4], &[], &mut [0; 4]), length(20, 4));
    assert_eq!(cipher.decrypt_into(nonce, &[0; 20], &[], &mut [0; 20]), length(4, 20));
    assert_eq!(cipher.encrypt_in_place(nonce, &mut [0; 15], &[]), Err(Error::TooShort));
    assert_eq!(cipher.decrypt_into(nonce, &[0; 15], &[], &mut []), Err(Error::TooShort));
    assert_eq!(Packet::new(nonce, &mut [0; 16]).output(), Err(Error::Unprocessed));
    assert_eq!(Nacl::check(0, &[0]), Err(Error::UnsupportedAad));
    assert_eq!(format!("{cipher:?}"), "ChaCha20Poly1305(..)");
    if let Ok(longest) = usize::try_from((1u64 << 38) - 64) {
        assert_eq!(Rfc8439::check(longest, &[]), Ok(()));
        assert_eq!(Rfc8439::check(longest + 1, &[]), Err(Error::TooLong));
    }
}

#[cfg(all(feature = "aead", feature = "alloc"))]
#[test]
fn the_traits_give_the_same_bytes() {
    use aead::{Aead, KeyInit, Payload};

    fn check<A: Aead + KeyInit, C: Scheme>(aad: &[u8]) {
        let (cipher, nonce, msg) =
            (A::new_from_slice(&[1; 32]).unwrap(), Default::default(), &[3; 100]);
        let sealed = cipher.encrypt(&nonce, Payload { msg, aad }).unwrap();
        assert_eq!(sealed, composed::<C>(&[1; 32], &nonce, msg, aad));
        assert_eq!(cipher.decrypt(&nonce, Payload { msg: &sealed, aad }).unwrap(), msg);
        assert!(cipher.decrypt(&nonce, Payload { msg: &sealed, aad: b"other" }).is_err());
    }
    check::<ChaCha20Poly1305, Rfc8439>(b"header");
    check::<XChaCha20Poly1305, Rfc8439>(b"header");
    check::<SecretBox, Nacl>(b"");
}
