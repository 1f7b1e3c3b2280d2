use super::*;

/// The bytes of each public key in table 4.1, where the rows are not padded.
const KEY_BYTES: [usize; 15] = [
    65_006, 65_402, 74_624, 88_440, 121_086, 130_950, 169_512, 221_646, 232_772, 261_702, 368_282,
    424_568, 523_177, 958_482, 1_046_739,
];

#[test]
fn every_set_has_the_thesis_size_and_works_on_a_small_stack() {
    let work = || {
        for (&set, bytes) in ParameterSet::ALL.iter().zip(KEY_BYTES) {
            let checks = set.code().checks();
            assert_eq!((checks * (set.length() - checks)).div_ceil(8), bytes);
            let key = SecretKey::from_seed(set, &[set.1; 32]);
            let public = PublicKey::from_bytes(&key.public_key().to_bytes()).unwrap();
            for message in [&b""[..], &[7; 100]] {
                let ciphertext = public.encrypt(message).unwrap();
                assert_eq!(ciphertext.len(), set.overhead() + message.len());
                assert_eq!(key.decrypt(&ciphertext).unwrap(), message);
            }
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn version_1_still_reads_and_writes() {
    let (secret, ciphertext) =
        (include_bytes!("stored/v1.key"), include_bytes!("stored/v1.mcbits"));
    let key = SecretKey::from_bytes(secret).unwrap();
    assert_eq!(&key.to_bytes(), secret);
    assert_eq!(key.decrypt(ciphertext).unwrap(), b"attack at dawn");
    assert_eq!(key.public_key().encrypt_with_seed(b"attack at dawn", &[2; 32]), ciphertext);
    assert_eq!(
        Sha512::digest(key.public_key().to_bytes())[..],
        include_bytes!("stored/v1.public.sha512")[..]
    );
}

#[test]
fn every_altered_bit_is_refused_singly_and_in_a_batch() {
    let set = ParameterSet::new(2048, 27).unwrap();
    let key = SecretKey::from_seed(set, &[1; 32]);
    let good = key.public_key().encrypt_with_seed(b"dawn", &[3; 32]);
    let mut all = vec![good.clone(); 8 * good.len() + 1];
    (0..8 * good.len()).for_each(|bit| all[bit][bit / 8] ^= 1 << (bit % 8));
    all.extend([vec![], good[..set.overhead() - 1].into(), good[..good.len() - 1].into()]);

    let results = key.decrypt_batch(&Vec::from_iter(all.iter().map(Vec::as_slice)));
    assert_eq!(results.len(), 8 * 59 + 4);
    for (index, result) in results.into_iter().enumerate() {
        assert_eq!(result, key.decrypt(&all[index]));
        // The syndrome's 297 bits start at bit 136.
        let expected = match index {
            ..8 => Err(Error::UnknownFormat),
            433..440 => Err(Error::NonzeroPadding),
            472 => Ok(b"dawn".to_vec()),
            473 | 474 => Err(Error::InvalidLength),
            _ => Err(Error::DecryptionFailed),
        };
        assert_eq!(result, expected, "{index}");
    }
    let other = SecretKey::from_seed(set, &[2; 32]);
    assert_eq!(other.decrypt(&good), Err(Error::DecryptionFailed));
}

#[test]
fn malformed_keys_are_refused() {
    let public = SecretKey::from_seed(ParameterSet::ALL[0], &[1; 32]).public_key().to_bytes();
    let refusal = |place: usize, change: u8| {
        let mut bytes = public.clone();
        bytes[place] ^= change;
        PublicKey::from_bytes(&bytes).unwrap_err()
    };
    assert_eq!(refusal(0, 2), Error::UnknownFormat);
    assert!(refusal(3, 1).to_string().contains("(4096, 41)"));
    assert_eq!(refusal(public.len() - 1, 0x80), Error::NonzeroPadding);
    for len in [0, 3, 4, 35, 37, public.len() - 1] {
        assert_eq!(PublicKey::from_bytes(&public[..len]).unwrap_err(), Error::InvalidLength);
        assert_eq!(SecretKey::from_bytes(&public[..len]).unwrap_err(), Error::InvalidLength);
    }
}
