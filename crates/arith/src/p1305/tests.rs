use fastrand::Rng;
use num_bigint::BigUint;
use widelane_simd::{Bound, Cpu, Limb, MAX_BYTES, Portable, kernel};

use super::lanes::{Radix, split};
use super::{radices::Radix44, *};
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
    for case in 0..3000 {
        let r = Point::clamp(&awkward_block(&mut rng));
        let start = Sum([u64::MAX, u64::MAX, 4].map(|max| awkward(&mut rng, max)));
        let count = if case % 2 == 0 { rng.usize(..3) } else { rng.usize(..160) };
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

fn never_overflows<R: Radix<Bound, K>, const K: usize>(radix: R) {
    let word = Bound::at_most(u64::MAX);
    let block = split(R::BITS, [word, word, word.constant(1)]);
    let residue: [Bound; K] = split(R::BITS, [word, word, Bound::at_most(4)]);

    // `state` covers the first value of the lanes and every power, and each step leads back into it.
    let state: [Bound; K] = core::array::from_fn(|i| block[i] + residue[i]);
    let state = state.map(|limb| Bound::at_most(limb.max()));
    let r = R::factor(state);
    let next =
        R::carry(radix.multiply_add(state, &r, radix.multiply_add(block, &r, R::product(block))));
    assert!((0..K).all(|i| next[i].max() <= state[i].max()));

    let lanes = BigUint::from(MAX_BYTES / 8);
    assert!((number(&next.map(Bound::max), R::BITS as usize) * lanes).bits() <= 134);
}

#[test]
fn radix_26_never_overflows() {
    never_overflows(Radix26);
}

#[test]
fn radix_44_never_overflows() {
    never_overflows(Radix44(Portable));
}
