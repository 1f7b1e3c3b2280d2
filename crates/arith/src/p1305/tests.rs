use fastrand::Rng;
use num_bigint::BigUint;
use widelane_simd::{Bound, Cpu, Limb, MAX_BYTES, kernel};

use super::{radix26::*, *};
use crate::testing::{awkward, number};

#[inline(always)]
fn absorb_all<S: Simd>(simd: S, sum: Sum, r: &Point, blocks: &[Block]) -> Sum {
    sum.absorb_all(simd, r, blocks)
}
kernel! { fn absorb_at(sum: Sum, r: &Point, blocks: &[Block]) -> Sum = absorb_all }

fn awkward_block(rng: &mut Rng) -> Block {
    join(awkward(rng, u64::MAX), awkward(rng, u64::MAX)).to_le_bytes()
}

#[test]
fn horner_agrees_with_big_integers() {
    let (one, mut rng) = (BigUint::from(1u8), Rng::with_seed(1305));
    let p = (&one << 130) - 5u8;
    let levels: Vec<_> = Level::all(Cpu::get()).collect();
    for case in 0..6000 {
        let r = Point::clamp(&awkward_block(&mut rng));
        let start = Sum([u64::MAX, u64::MAX, 4].map(|max| awkward(&mut rng, max)));
        let count = if case % 2 == 0 { rng.usize(..3) } else { rng.usize(..120) };
        let blocks: Vec<_> = (0..count).map(|_| awkward_block(&mut rng)).collect();

        let expected = blocks.iter().fold(number(&start.0, 64) % &p, |h, block| {
            (h + BigUint::from_bytes_le(block) + (&one << 128)) * number(&[r.r0, r.r1], 64) % &p
        });
        for &level in &levels {
            let sum = absorb_at(level, start, &r, &blocks);
            assert!(sum.0[2] <= 4);
            assert_eq!(number(&sum.0, 64) % &p, expected, "{level:?}, case {case}");
            assert_eq!(BigUint::from(sum.reduce()), &expected % (&one << 128));
        }
    }
}

#[test]
fn radix_26_never_overflows() {
    let word = Bound::at_most(u64::MAX);
    let (block, residue) =
        (split(word, word, word.constant(1)), split(word, word, Bound::at_most(4)));
    let r = Factor::new(residue);

    // `state` covers the first value of the lanes, and every step leads back into it.
    let state: [Bound; 5] = core::array::from_fn(|i| block[i] + residue[i]);
    let next = carry(r.multiply_add(state, r.multiply_add(block, block)));
    assert!((0..5).all(|i| next[i].max() <= state[i].max()));

    let last = r.multiply_add(state, [word.constant(0); 5]);
    let total = carry(last.map(|lane| lane << (MAX_BYTES / 8).ilog2()));
    assert!(total.iter().all(|limb| limb.max() <= (1 << 26) + (1 << 13)));
}
