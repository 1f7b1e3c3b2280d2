use widelane::stream::{Salsa8, Salsa12, Salsa20, XSalsa20};
use widelane_conformance::{Case, cryptopp, paragraphs};

#[test]
fn estream_128_bit_keys() {
    paragraphs("salsa20/estream_salsa20_128.txt", 89).iter().for_each(check_estream);
}

#[test]
fn estream_256_bit_keys() {
    paragraphs("salsa20/estream_salsa20_256.txt", 103).iter().for_each(check_estream);
}

/// A case gives four excerpts of the stream, the last of which ends it, and a digest of it all.
fn check_estream(case: &Case) {
    let excerpts = case.names().filter_map(|name| {
        let (start, _) = name.strip_prefix("stream[")?.split_once("..")?;
        Some((start.parse::<usize>().unwrap(), case.bytes(name)))
    });
    let excerpts: Vec<_> = excerpts.collect();
    assert_eq!(excerpts.len(), 4, "{case}");

    let len = excerpts.iter().map(|(start, bytes)| start + bytes.len()).max().unwrap();
    let stream = encrypt(case, 0, vec![0; len]);
    assert_eq!(xor_digest(&stream), case.array("xor-digest"), "{case}");
    for (start, expected) in excerpts {
        assert_eq!(stream[start..][..64], expected, "{case}: byte {start}");
        assert_eq!(encrypt(case, start as u64, vec![0; 64]), expected, "{case}: seek to {start}");
    }
}

#[test]
fn cryptopp_salsa_and_xsalsa() {
    for case in cryptopp("salsa20/cryptopp_salsa_xsalsa.txt", "Ciphertext", 111) {
        let seek = ["seek64", "seek"].into_iter().find(|name| case.get(name).is_some());
        let position = seek.map_or(0, |name| case.number(name));
        let ciphertext = encrypt(&case, position, case.bytes("plaintext"));
        if case.get("ciphertext").is_some() {
            assert_eq!(ciphertext, case.bytes("ciphertext"), "{case}");
        } else {
            assert_eq!(xor_digest(&ciphertext), case.array("CiphertextXorDigest"), "{case}");
        }
    }
}

/// Encrypts with the variant that the case's nonce, key and rounds call for.
fn encrypt(case: &Case, position: u64, mut text: Vec<u8>) -> Vec<u8> {
    macro_rules! with {
        ($constructor:path) => {{
            let mut stream = $constructor(&case.array("key"), &case.array("iv"));
            stream.set_position(position).unwrap();
            stream.xor(&mut text).unwrap();
        }};
    }
    match (case.bytes("iv").len(), case.bytes("key").len(), case.get("rounds").unwrap_or("20")) {
        (24, 32, "20") => with!(XSalsa20::new),
        (8, 32, "20") => with!(Salsa20::new),
        (8, 16, "20") => with!(Salsa20::with_128_bit_key),
        (8, 16, "12") => with!(Salsa12::with_128_bit_key),
        (8, 16, "8") => with!(Salsa8::with_128_bit_key),
        variant => panic!("{case}: unknown variant {variant:?}"),
    }
    text
}

/// The XOR of all 64-byte blocks.
fn xor_digest(bytes: &[u8]) -> [u8; 64] {
    let mut digest = [0; 64];
    for (i, byte) in bytes.iter().enumerate() {
        digest[i % 64] ^= byte;
    }
    digest
}
