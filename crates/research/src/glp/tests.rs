use core::array::from_fn;

use widelane_simd::{Aligned, Cpu, DoubleBounds, Level, Portable};

use super::challenge::Shifts;
use super::encoding::Signature;
use super::ring::{STEP, high_part, nearest};
use super::sample::{Source, common};
use super::*;

fn schoolbook(a: &Residues, b: &Small) -> Residues {
    let term =
        |i, j: usize| i64::from(a[j]) * i64::from(b[(N + i - j) % N]) * if j > i { -1 } else { 1 };
    from_fn(|i| nearest(((0..N).map(|j| term(i, j)).sum::<i64>() % i64::from(P)) as i32))
}

#[test]
fn both_transforms_multiply_at_every_level() {
    let (random, mut one) = (Source::new(&[1; 32]).bounded().0, [0; N]);
    one[0] = 1;
    let edges = from_fn(|i| if i % 3 == 0 { P / 2 } else { -P / 2 });
    for (mut a, b) in
        [(common(), random), (edges, one), (edges, [i16::MIN; N]), ([P / 2; N], [i16::MAX; N])]
    {
        let expected = schoolbook(&a, &b);
        for cpu in Cpu::get().backends(|cpu| Level::name(cpu.level())) {
            for ntt in [Ntt::Doubles, Ntt::Integers] {
                assert_eq!(
                    Factor::of_residues(cpu, ntt, &mut a).mul(&b),
                    expected,
                    "{ntt:?} {cpu:?}"
                );
            }
        }
    }
}

#[test]
fn no_double_overflows() {
    let [mut factor, mut other] = [Aligned([[f64::from(P / 2); 4]; N / 4]); 2];
    doubles::make_factor::<DoubleBounds>(Portable, &mut factor);
    doubles::forward::<DoubleBounds>(Portable, &mut other);
    doubles::inverse_of_product::<DoubleBounds>(Portable, &mut other, &factor);
    assert!(other.0.as_flattened().iter().all(|&bound| bound < f64::from(i32::MAX)));
}

#[test]
fn every_residue_has_its_high_part() {
    for residue in -P / 2..=P / 2 {
        assert!((residue - STEP * (i32::from(high_part(residue)) - 128)).abs() <= BOUND);
    }
    assert_eq!([-P / 2, P / 2].map(high_part), [0, 256]);
}

#[test]
fn samples_have_their_ranges() {
    let (mut source, mut words) = (Source::new(&[2; 32]), vec![[0; 4]; 400 * N]);
    widelane::stream::ChaCha20::new(&[2; 32], &[0; 12]).xor(words.as_flattened_mut()).unwrap();
    for words in words.as_chunks::<N>().0 {
        let (y, is_uniform) = source.bounded();
        assert_eq!(y, words.map(|word| ((u32::from_le_bytes(word) % 32769) as i32 - K) as i16));
        assert!(is_uniform.reveal());
    }
    let s = source.ternary();
    assert!([-1, 0, 1].iter().all(|value| s.iter().filter(|&other| other == value).count() > 140));
}

#[test]
fn shifts_multiply_by_the_challenge() {
    let mut one = [0_i16; N];
    one[0] = 1;
    let c = Shifts::new(&one).mul_vartime(&[0b0011_0101; 20]);
    assert_eq!((c[5], c[16 + 9], c.iter().filter(|&&term| term != 0).count()), (-1, 1, 32));
    for challenge in [[0; 20], [0xff; 20], from_fn(|i| (i * i * 37) as u8)] {
        let expected = schoolbook(&common(), &Shifts::new(&one).mul_vartime(&challenge));
        let product = Shifts::new(&common()).mul_vartime(&challenge);
        assert_eq!(product.map(|number| nearest(number % P)), expected);
    }
}

/// The sums lie at the ends of a step, and where they wrap around p.
#[test]
fn carries_keep_the_high_parts() {
    let z2: Small = from_fn(|i| [0, 1, -1, BOUND, -BOUND][i % 5] as i16);
    let signature = Signature { challenge: [7; 20], z1: z2, z2 };
    let compressed = |at_the_edge: usize| {
        let known: Residues = from_fn(|i| match i < at_the_edge {
            true => [P / 2, -P / 2][i % 2],
            false => STEP * (i as i32 % 255 - 127) + [0, 1, -1, BOUND, -BOUND, 77, -77][i % 7],
        });
        let high =
            |z: &Small| from_fn::<_, N, _>(|i| high_part(nearest(known[i] + i32::from(z[i]))));
        let bytes = signature.compress(&from_fn(|i| nearest(known[i] + i32::from(z2[i]))))?;
        let read = Signature::read(&bytes).unwrap();
        Some(read.z1 == z2 && high(&read.z2) == high(&z2))
    };
    assert_eq!([0, 5, 6].map(compressed), [Some(true), Some(true), None]);
}

#[test]
fn signatures_verify_and_both_transforms_give_the_same() {
    let keys = [Ntt::Doubles, Ntt::Integers].map(|ntt| SecretKey::from_seed(ntt, &[3; 32]));
    let public = PublicKey::from_bytes(keys[1].public_key().as_bytes()).unwrap();
    let stranger = SecretKey::generate().unwrap();
    for len in 0..100 {
        let message = vec![5; len];
        let [signature, same] = keys.each_ref().map(|key| key.sign_with_seed(&message, &[4; 32]));
        assert_eq!(signature, same);
        assert_eq!(public.verify(&signature, &message), Ok(()));
        assert_eq!(keys[1].public_key().verify(&signature, b"other"), Err(Error::InvalidSignature));
        assert_eq!(
            stranger.public_key().verify(&signature, &message),
            Err(Error::InvalidSignature)
        );
    }
    assert_ne!(stranger.sign(b""), stranger.sign(b""));
}

#[test]
fn malformed_signatures_and_keys_are_refused() {
    let key = SecretKey::from_seed(Ntt::Doubles, &[6; 32]);
    let signature = key.sign_with_seed(b"", &[0; 32]);
    let altered = |places: core::ops::Range<usize>, byte| {
        let mut bytes = signature;
        bytes[places].fill(byte);
        bytes
    };
    // Too large a z1, too many literals, and a spare bit.
    for bytes in [altered(21..23, 0xff), altered(981..983, 0xff), altered(1118..1119, 0x80)] {
        assert!(matches!(Signature::read(&bytes), Err(Error::InvalidSignature)));
    }
    for place in (1..981).step_by(7) {
        let bytes = altered(place..place + 1, signature[place] ^ 1);
        assert_eq!(key.public_key().verify(&bytes, b""), Err(Error::InvalidSignature));
    }
    assert_eq!(key.public_key().verify(&altered(0..1, 2), b""), Err(Error::UnknownFormat));
    assert_eq!(key.public_key().verify(&signature[..1118], b""), Err(Error::InvalidLength));

    let mut public = *key.public_key().as_bytes();
    public[1..4].copy_from_slice(&P.to_le_bytes()[..3]);
    assert_eq!(PublicKey::from_bytes(&public).err(), Some(Error::InvalidKey));
    assert_eq!(PublicKey::from_bytes(&[]).err(), Some(Error::InvalidLength));
    assert_eq!(SecretKey::from_bytes(&[1; 34]).err(), Some(Error::InvalidLength));
}

#[test]
fn version_1_still_works() {
    let secret = [&[1][..], &[9; 32]].concat();
    let key = SecretKey::from_bytes(&secret).unwrap();
    assert_eq!(key.to_bytes()[..], secret);
    assert_eq!(key.public_key().as_bytes()[..], include_bytes!("stored/v1.public")[..]);
    assert_eq!(key.public_key().verify(include_bytes!("stored/v1.signature"), b"stored"), Ok(()));
}
