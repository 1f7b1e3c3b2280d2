use widelane::Error;
use widelane::aead::{ChaCha20Poly1305, Packet};
use widelane::poly1305::Poly1305;
use widelane::stream::ChaCha20;
use widelane_conformance::{Case, paragraphs};

#[test]
fn rfc7539_chacha20() {
    for case in paragraphs("chacha20poly1305/chacha20_rfc7539.txt", 3) {
        let mut stream = ChaCha20::new(&case.array("key"), &case.array("nonce"));
        stream.set_position(64 * case.number("initial_block_counter")).unwrap();
        let mut text = case.bytes("plaintext");
        stream.xor(&mut text).unwrap();
        assert_eq!(text, case.bytes("ciphertext"), "{case}");
    }
}

#[test]
fn rfc7539_poly1305() {
    for case in paragraphs("chacha20poly1305/poly1305_rfc7539.txt", 11) {
        let absorbed = |piece_len| {
            let mut mac = Poly1305::new(&case.array("key"));
            case.bytes("msg").chunks(piece_len).for_each(|piece| mac.update(piece));
            mac
        };
        assert_eq!(absorbed(usize::MAX).finalize(), case.array("tag"), "{case}");
        assert_eq!(absorbed(7).verify(&case.array("tag")), Ok(()), "{case}");
    }
}

#[test]
fn boringssl_aead() {
    for case in paragraphs("chacha20poly1305/aead_boringssl.txt", 66) {
        check_every_form(&case, ["nonce", "in", "ad", "ct"]);
    }
}

#[test]
fn openssl_aead() {
    let cases = paragraphs("chacha20poly1305/aead_openssl.txt", 5);
    let (forged, good): (Vec<_>, Vec<_>) = cases.iter().partition(|c| c.get("result").is_some());
    for case in good {
        check_every_form(case, ["iv", "plaintext", "aad", "ciphertext"]);
    }

    let [case] = forged[..] else { panic!("exactly one case is a forgery") };
    let sealed = [case.bytes("ciphertext"), case.bytes("tag")].concat();
    let cipher = ChaCha20Poly1305::new(&case.array("key"));
    let opened = cipher.decrypt(&case.array("iv"), &sealed, &case.bytes("aad"));
    assert_eq!(opened, Err(Error::InvalidTag), "{case}");
}

fn check_every_form(case: &Case, [nonce, plaintext, aad, ciphertext]: [&str; 4]) {
    let cipher = ChaCha20Poly1305::new(&case.array("key"));
    let (nonce, plaintext, aad) = (&case.array(nonce), case.bytes(plaintext), &case.bytes(aad));
    let (ciphertext, tag) = (case.bytes(ciphertext), case.array("tag"));
    let sealed = [&ciphertext[..], &tag].concat();

    assert_eq!(cipher.encrypt(nonce, &plaintext, aad).unwrap(), sealed, "{case}");
    assert_eq!(cipher.decrypt(nonce, &sealed, aad).unwrap(), plaintext, "{case}");

    let mut buffer = plaintext.clone();
    assert_eq!(cipher.encrypt_detached(nonce, &mut buffer, aad), Ok(tag), "{case}");
    assert_eq!(buffer, ciphertext, "{case}");
    cipher.decrypt_detached(nonce, &mut buffer, aad, &tag).unwrap();
    assert_eq!(buffer, plaintext, "{case}");

    buffer.extend([0; 16]);
    cipher.encrypt_in_place(nonce, &mut buffer, aad).unwrap();
    assert_eq!(buffer, sealed, "{case}");
    assert_eq!(cipher.decrypt_in_place(nonce, &mut buffer, aad).unwrap(), plaintext, "{case}");

    // Nine packets fill the widest vector and leave one over.
    let mut buffers = vec![buffer; 9];
    let packets = buffers.iter_mut().map(|buffer| Packet::new(nonce, buffer).with_aad(aad));
    let mut packets: Vec<_> = packets.collect();
    cipher.encrypt_batch(&mut packets).unwrap();
    assert!(packets.iter().all(|packet| packet.output().unwrap() == sealed), "{case}");
    cipher.decrypt_batch(&mut packets).unwrap();
    assert!(packets.iter().all(|packet| packet.output().unwrap() == plaintext), "{case}");
}
