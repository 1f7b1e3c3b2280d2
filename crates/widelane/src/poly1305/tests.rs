use fastrand::Rng;

use super::*;
use crate::testing::{hex_array, lengths, levels, random, random_array};

#[test]
fn rfc_8439() {
    let key = hex_array("85d6be7857556d337f4452fe42d506a8 0103808afb0db2fd4abff6af4149f51b");
    let tag: [u8; 16] = hex_array("a8061dc1305136c6c22b8baf0c0127a9");
    let verify = |tag: &[u8; 16]| {
        let mut mac = Poly1305::new(&key);
        mac.update(b"Cryptographic Forum Research Group");
        mac.verify(tag)
    };
    assert_eq!(verify(&tag), Ok(()));
    for bit in 0..128 {
        let wrong = u128::from_le_bytes(tag) ^ 1 << bit;
        assert_eq!(verify(&wrong.to_le_bytes()), Err(Error::InvalidTag));
    }
}

#[test]
fn levels_and_pieces_agree_with_single_bytes() {
    let (levels, mut rng) = (levels(), Rng::with_seed(1305));
    for len in lengths() {
        let (key, offset) = (random_array(&mut rng), rng.usize(..64));
        let message = &random(&mut rng, offset + len)[offset..];
        let tag = |level, piece: usize| {
            let mut mac = Poly1305::on(level, &key);
            message.chunks(piece).for_each(|piece| mac.update(piece));
            mac.finalize()
        };
        let expected = tag(Cpu::PORTABLE.level(), 1);
        for &level in &levels {
            assert_eq!(tag(level, len + 1), expected, "{level:?}, {len} bytes");
            assert_eq!(tag(level, rng.usize(1..len + 2)), expected, "{level:?}, {len} bytes");
        }
    }
}
