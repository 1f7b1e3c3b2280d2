use fastrand::Rng;
use widelane_simd::{Cpu, InOut};

use super::gcm::{Gcm, check_lengths};
use super::*;
use crate::aead::{AesGcm, Direction, Packet};
use crate::stream::AesCtr;
use crate::testing::{hex, hex_array, random, random_array};

fn cpus() -> Vec<Cpu> {
    crate::testing::cpus(Gcm::backend)
}

fn seal(key: &Gcm, nonce: &[u8], plaintext: &[u8], aad: &[u8]) -> Vec<u8> {
    let mut text = plaintext.to_vec();
    let tag = key.encrypt_detached(nonce, InOut::in_place(&mut text), aad).unwrap();
    [&text[..], &tag].concat()
}

#[test]
fn fips_197_appendix_c() {
    let key: Vec<u8> = (0..32).collect();
    let plaintext = hex_array("00112233445566778899aabbccddeeff");
    for (len, answer) in [
        (16, "69c4e0d86a7b0430d8cdb78070b4c55a"),
        (24, "dda97ca4864cdfe06eaf70a0ec0d7191"),
        (32, "8ea2b7ca516745bfeafc49904b496089"),
    ] {
        for cpu in Cpu::get().backends(Cipher::backend) {
            let (aes, mut block) = (Aes(Cipher::new(cpu, &key[..len]).unwrap()), plaintext);
            aes.encrypt_block(&mut block);
            assert_eq!(block, hex_array(answer));
            aes.decrypt_block(&mut block);
            assert_eq!(block, plaintext);
        }
    }
}

/// SP 800-38A, F.5.1.
#[test]
fn counter_mode_gives_the_standard_answer() {
    let key = hex("2b7e151628aed2a6abf7158809cf4f3c");
    let mut cipher = AesCtr::new(&key, &hex_array("f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff")).unwrap();
    let mut text = hex("6bc1bee22e409f96e93d7e117393172a ae2d8a571e03ac9c9eb76fac45af8e51");
    cipher.xor(&mut text).unwrap();
    assert_eq!(text, hex("874d6191b620e3261bef6864990db6ce 9806f66b7970fdff8617187bb9fffdff"));
}

#[test]
fn counters_carry_or_wrap_in_pieces_and_after_seeks() {
    let (rng, aes) = (&mut Rng::with_seed(1), Aes::new(&[7; 24]).unwrap());
    let wide = AesCtr::new(&[7; 24], &[0; 16]).unwrap();
    let narrow = AesCtr::with_32_bit_counter(&[7; 24], &[0; 16]).unwrap();
    for (mut cipher, counting) in [(wide, u128::MAX), (narrow, u32::MAX.into())] {
        for first in [0, (1 << 32) - 3, (1 << 64) - 35, (1 << 96) - 1, u128::MAX - 40] {
            for skipped in [0, u128::from(u32::MAX) - 80] {
                let counter = |i| first & !counting | first.wrapping_add(skipped + i) & counting;
                let mut blocks: Vec<_> = (0..80).map(|i| counter(i).to_be_bytes()).collect();
                aes.encrypt_blocks(&mut blocks);
                cipher.restart(&first.to_be_bytes());
                for longest in [3, 40, 700] {
                    let (start, mut out) = (rng.usize(..50), [1; 1280]);
                    cipher.set_position(16 * skipped as u64 + start as u64).unwrap();
                    for piece in out[start..].chunks_mut(rng.usize(1..longest)).take(30) {
                        let at = (cipher.position() - 16 * skipped as u64) as usize;
                        cipher.xor_into(&vec![0; piece.len()], piece).unwrap();
                        assert_eq!(piece, &blocks.as_flattened()[at..][..piece.len()]);
                    }
                }
            }
        }
    }
}

#[test]
fn a_restart_forgets_the_block_in_use() {
    let mut cipher = AesCtr::new(&[7; 16], &[0; 16]).unwrap();
    let second_byte = |counter| {
        let mut byte = [0; 4];
        cipher.restart(&[counter; 16]);
        cipher.set_position(1).unwrap();
        cipher.xor(&mut byte).map(|()| byte)
    };
    let [first, other, again] = [1, 2, 1].map(second_byte);
    assert!(first == again && first != other);
}

#[test]
fn a_keystream_ends_before_it_repeats() {
    let narrow = AesCtr::with_32_bit_counter(&[7; 16], &[9; 16]).unwrap();
    for (mut cipher, end) in
        [(narrow, 1 << 36), (AesCtr::new(&[7; 16], &[9; 16]).unwrap(), u64::MAX)]
    {
        let mut text = [0; 21];
        cipher.set_position(end - 20).unwrap();
        assert_eq!((cipher.xor(&mut text), text), (Err(Error::TooLong), [0; 21]));
        assert_eq!((cipher.xor(&mut text[1..]), cipher.xor(&mut [])), (Ok(()), Ok(())));
        assert_eq!((cipher.xor(&mut [0]), cipher.position()), (Err(Error::TooLong), end));
        assert!(end == u64::MAX || cipher.set_position(end + 1).is_err());
    }
}

/// Test cases 1, 4 and 5 of McGrew and Viega, "The Galois/Counter Mode of Operation".
#[test]
fn gcm_gives_the_standard_answers() {
    let plaintext = hex("d9313225f88406e5a55909c5aff5269a86a7a9531534f7da2e4c303d8a318a72
        1c3c0c95956809532fcf0e2449a6b525b16aedf5aa0de657ba637b39");
    let aad = hex("feedfacedeadbeeffeedfacedeadbeefabaddad2");
    for cpu in cpus() {
        let empty = seal(&Gcm::new(cpu, &[0; 16]).unwrap(), &[0; 12], &[], &[]);
        assert_eq!(empty, hex("58e2fccefa7e3061367f1d57a4e7455a"));
        let key = Gcm::new(cpu, &hex("feffe9928665731c6d6a8f9467308308")).unwrap();
        for (nonce, tag) in [
            ("cafebabefacedbaddecaf888", "5bc94fbc3221a5db94fae95ae7121a47"),
            ("cafebabefacedbad", "3612d2e79e3b0785561be14aaca2fccb"),
        ] {
            assert_eq!(seal(&key, &hex(nonce), &plaintext, &aad)[60..], hex(tag));
        }
    }
}

/// The nonce hashes to J0 = 2^128 - 3. The tag is from Python's `cryptography`.
#[test]
fn the_counter_of_gcm_wraps_in_32_bits() {
    let nonce = hex("e464a72c2d44cae59235109a5858639b");
    for cpu in cpus() {
        let key = Gcm::new(cpu, &[7; 16]).unwrap();
        assert_eq!(key.j0(&nonce), Ok((u128::MAX - 2).to_be_bytes()));
        let sealed = seal(&key, &nonce, &[0; 1000], &[]);
        assert_eq!(sealed[1000..], hex("f27e099be888776a5e5ffc09ce7bdbd3"));
        for len in [16, 40, 100, 300, 1000] {
            let mut buffers = vec![vec![0; len + 16]; 3];
            let mut packets: Vec<_> = buffers.iter_mut().map(|b| Packet::new(&nonce, b)).collect();
            Gcm::batch::<16>(Direction::Encrypt, packets.iter_mut().map(|p| (&key, p))).unwrap();
            assert!(buffers.iter().all(|buffer| buffer[..len] == sealed[..len]));
        }
    }
}

#[test]
fn every_backend_agrees_and_releases_nothing_on_failure() {
    let (rng, cpus) = (&mut Rng::with_seed(2), cpus());
    for len in (0..70).chain((70..1100).step_by(23)).chain([511, 512, 513, 1024, 4097]) {
        let (key, nonce) =
            (random(rng, 16 + 8 * (len % 3)), random(rng, [12, 12, 1, 17, 60][len % 5]));
        let (plaintext, aad) = (random(rng, len), random(rng, [0, 13, len, 300][len % 4]));
        let sealed = seal(&Gcm::new(Cpu::PORTABLE, &key).unwrap(), &nonce, &plaintext, &aad);
        let mut forged = sealed.clone();
        forged[rng.u32(..len as u32 + 16) as usize] ^= 1 << rng.u8(..8);
        for &cpu in &cpus {
            let key = Gcm::new(cpu, &key).unwrap();
            assert_eq!(seal(&key, &nonce, &plaintext, &aad), sealed, "{len} bytes on {cpu:?}");
            let open = |sealed: &[u8], is_in_place: bool| {
                let ((text, tag), mut out) = (sealed.split_at(len), sealed[..len].to_vec());
                let data = if is_in_place {
                    InOut::in_place(&mut out)
                } else {
                    InOut::new(text, &mut out).unwrap()
                };
                (key.decrypt_detached(&nonce, data, &aad, tag), out)
            };
            assert_eq!(open(&sealed, len % 2 == 0), (Ok(()), plaintext.clone()));
            assert_eq!(open(&forged, true), (Err(Error::InvalidTag), forged[..len].to_vec()));
            assert_eq!(open(&forged, false), (Err(Error::InvalidTag), vec![0; len]));
        }
    }
}

#[test]
fn a_batch_equals_its_packets_alone_and_confines_failures() {
    let rng = &mut Rng::with_seed(3);
    for cpu in cpus() {
        let keys = [16, 16, 24, 32].map(|len| Gcm::new(cpu, &random(rng, len)).unwrap());
        for (count, key_count) in [(0, 1), (1, 1), (32, 1), (33, 2), (70, 1), (70, 4)] {
            let message = |_| {
                let len =
                    [rng.usize(..20), 40, rng.usize(..300), 576, rng.usize(..1600)][rng.usize(..5)];
                let (nonce_len, aad_len) =
                    ([12, 12, 12, 8][rng.usize(..4)], [0, 13, 40][rng.usize(..3)]);
                (
                    &keys[rng.usize(..key_count)],
                    random(rng, nonce_len),
                    random(rng, len),
                    random(rng, aad_len),
                )
            };
            let messages: Vec<_> = (0..count).map(message).collect();
            let run = |direction, buffers: &mut [Vec<u8>]| {
                let packets = messages.iter().zip(buffers);
                let mut packets: Vec<_> = packets
                    .map(|((_, nonce, _, aad), b)| Packet::new(nonce, b).with_aad(aad))
                    .collect();
                let result =
                    Gcm::batch::<16>(direction, messages.iter().map(|m| m.0).zip(&mut packets));
                (
                    result,
                    Vec::from_iter(packets.iter().map(|packet| packet.output().map(Vec::from))),
                )
            };

            let mut buffers: Vec<_> =
                messages.iter().map(|m| [&m.2[..], &[0; 16]].concat()).collect();
            let sealed =
                messages.iter().map(|(key, nonce, text, aad)| Ok(seal(key, nonce, text, aad)));
            assert_eq!(run(Direction::Encrypt, &mut buffers), (Ok(()), sealed.collect()));

            buffers.iter_mut().skip(2).step_by(7).for_each(|buffer| buffer[0] ^= 1);
            let before = buffers.clone();
            let (result, outputs) = run(Direction::Decrypt, &mut buffers);
            assert_eq!(result.is_ok(), count < 3);
            for (i, output) in outputs.into_iter().enumerate() {
                if i % 7 == 2 {
                    assert_eq!((output, &buffers[i]), (Err(Error::InvalidTag), &before[i]));
                } else {
                    assert_eq!(output.as_ref(), Ok(&messages[i].2));
                }
            }
        }
    }
}

#[test]
fn faulty_packets_are_named_in_order_and_left_alone() {
    let cipher = AesGcm::new(&[7; 16]).unwrap();
    let (mut forged, mut short, mut no_nonce, mut good) = ([1; 20], [1; 15], [1; 20], [1; 20]);
    cipher.encrypt_in_place(&[2; 12], &mut good, &[]).unwrap();
    let mut packets = [
        Packet::new(&[2; 12], &mut forged),
        Packet::new(&[2; 12], &mut short),
        Packet::new(&[], &mut no_nonce),
        Packet::new(&[2; 12], &mut good),
    ];
    assert_eq!(cipher.decrypt_batch(&mut packets), Err(Error::InvalidTag));
    let expected =
        [Err(Error::InvalidTag), Err(Error::TooShort), Err(Error::EmptyNonce), Ok(&[1; 4][..])];
    assert_eq!(packets.each_ref().map(Packet::output), expected);
    assert_eq!(cipher.encrypt_batch(&mut packets[1..]), Err(Error::TooShort));
    assert_eq!((forged, short, no_nonce), ([1; 20], [1; 15], [1; 20]));
}

#[test]
fn a_short_tag_is_the_start_of_the_full_one_and_all_of_it_counts() {
    fn check<const TAG: usize>() {
        let (full, nonce) = (AesGcm::new(&[7; 32]).unwrap(), &[1; 12]);
        let short = full.clone().with_tag_len::<TAG>();
        let mut sealed = short.encrypt(nonce, b"text", b"aad").unwrap();
        assert_eq!(sealed, full.encrypt(nonce, b"text", b"aad").unwrap()[..4 + TAG]);
        assert_eq!(short.decrypt(nonce, &sealed, b"aad").unwrap(), b"text");
        let mut tag = short.gmac(nonce, b"aad").unwrap();
        assert_eq!(tag, full.encrypt(nonce, &[], b"aad").unwrap()[..TAG]);
        assert_eq!(short.verify_gmac(nonce, &tag, b"aad"), Ok(()));

        tag[TAG - 1] ^= 1;
        sealed[4 + TAG - 1] ^= 1;
        assert_eq!(short.verify_gmac(nonce, &tag, b"aad"), Err(Error::InvalidTag));
        let packet = Packet::new(nonce, &mut sealed).with_aad(b"aad");
        assert_eq!(short.decrypt_batch(&mut [packet]), Err(Error::InvalidTag));
    }
    check::<4>();
    check::<13>();
    check::<16>();
}

#[test]
fn bad_lengths_are_refused() {
    for len in [0, 15, 17, 20, 33, 64] {
        let (key, error) =
            (&vec![7; len], Error::InvalidKeyLength { allowed: "16, 24 or 32", actual: len });
        assert_eq!(Aes::new(key).unwrap_err(), error);
        assert_eq!(AesCtr::new(key, &[0; 16]).unwrap_err(), error);
        assert_eq!(AesGcm::new(key).unwrap_err(), error);
    }
    let (cipher, nonce) = (AesGcm::new(&[7; 16]).unwrap(), &[1; 12]);
    assert_eq!(cipher.encrypt(&[], b"text", &[]), Err(Error::EmptyNonce));
    assert_eq!(cipher.decrypt(nonce, &[0; 15], &[]), Err(Error::TooShort));
    assert_eq!(cipher.encrypt_in_place(nonce, &mut [0; 15], &[]), Err(Error::TooShort));
    assert!(cipher.encrypt_into(nonce, b"text", &[], &mut [0; 21]).is_err());
    assert!(cipher.decrypt_into(nonce, &[0; 20], &[], &mut [0; 5]).is_err());

    // The standard gives the limits in bits: 2^39 - 256, and 2^64 - 1.
    if let (Ok(text), Ok(aad)) =
        (usize::try_from(((1u64 << 39) - 256) / 8), usize::try_from(u64::MAX / 8))
    {
        assert_eq!(check_lengths(text, aad), Ok(()));
        assert_eq!(check_lengths(text + 1, 0), Err(Error::TooLong));
        assert_eq!(check_lengths(0, aad + 1), Err(Error::TooLong));
    }
}

#[test]
fn keys_never_print() {
    let key = random_array::<16>(&mut Rng::with_seed(4));
    let all =
        (Aes::new(&key).unwrap(), AesGcm::new(&key).unwrap(), AesCtr::new(&key, &key).unwrap());
    assert_eq!(format!("{all:?}"), "(Aes(..), AesGcm(..), AesCtr { position: 0, .. })");
}

#[cfg(all(feature = "aead", feature = "cipher"))]
#[test]
fn the_traits_give_the_same_bytes() {
    use ::aead::Aead;
    use cipher::{
        Array, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit, KeyIvInit, StreamCipher,
        StreamCipherSeek,
    };

    use crate::{aead, stream};

    fn check<B, C, G>(key: &[u8])
    where
        B: KeyInit + BlockCipherEncrypt<BlockSize = cipher::consts::U16> + BlockCipherDecrypt,
        C: KeyIvInit + StreamCipher + StreamCipherSeek,
        G: KeyInit + Aead,
    {
        let plain: Vec<_> = (0..70).map(|i| [i; 16]).collect();
        let (mut expected, mut blocks) = (plain.clone(), vec![Array([0; 16]); 70]);
        Aes::new(key).unwrap().encrypt_blocks(&mut expected);
        let aes = B::new_from_slice(key).unwrap();
        aes.encrypt_blocks_b2b(Array::cast_slice_from_core(&plain), &mut blocks).unwrap();
        assert_eq!(Array::cast_slice_to_core(&blocks), expected);
        aes.decrypt_blocks(&mut blocks[1..]);
        aes.decrypt_block(&mut blocks[0]);
        assert_eq!(Array::cast_slice_to_core(&blocks), plain);

        let (mut text, mut ctr) = ([0; 50], C::new_from_slices(key, &[0xff; 16]).unwrap());
        AesCtr::new(key, &[0xff; 16]).unwrap().xor(&mut text).unwrap();
        ctr.seek(5);
        ctr.apply_keystream(&mut text[5..]);
        assert_eq!((&text[5..], ctr.current_pos::<u64>()), (&[0; 45][..], 50));

        let (gcm, nonce) = (G::new_from_slice(key).unwrap(), &Default::default());
        let sealed = gcm.encrypt(nonce, &b"text"[..]).unwrap();
        assert_eq!(sealed, AesGcm::new(key).unwrap().encrypt(&[0; 12], b"text", &[]).unwrap());
        assert_eq!(gcm.decrypt(nonce, &sealed[..]).unwrap(), b"text");
        assert!(gcm.decrypt(nonce, &sealed[1..]).is_err());
    }
    check::<Aes128, stream::Aes128Ctr, aead::Aes128Gcm>(&[7; 16]);
    check::<Aes192, stream::Aes192Ctr, aead::Aes192Gcm>(&[7; 24]);
    check::<Aes256, stream::Aes256Ctr, aead::Aes256Gcm>(&[7; 32]);
}
