//! The columns of a span of transfers, each from AES in counter mode under a key of its own.

use widelane_simd::ct::Mask;
use widelane_simd::{Cpu, Lanes, unroll};

use super::tile::{Columns, SPAN};
use crate::Block;
use crate::cipher::{BATCH, Blocks, Cipher, Unit, unit_kernel};
use crate::ot::Key;

/// A bit for each transfer of a span.
type Bits = [u8; SPAN / 8];

pub(super) fn generator(cpu: Cpu, key: &Key) -> Cipher {
    Cipher::new(cpu, &key.as_chunks().0[0])
}

/// The counter blocks from transfer `first` on, which all columns share.
pub(super) fn counters(first: u64) -> Bits {
    let mut bits = [0; _];
    for (number, block) in (first / 128..).zip(bits.as_chunks_mut().0) {
        *block = u128::from(number).to_be_bytes();
    }
    bits
}

unit_kernel! {
    /// The receiver keeps its first generators' output, and sends that plus the second's and the
    /// choices. `message` has the same number of whole tiles of each column.
    pub(super) fn split(
        generators: &[[Cipher; 2]], counters: &Bits, choices: &[u8], columns: &mut Columns, message: &mut [u8],
    ) = split_on
}

unit_kernel! {
    /// The sender adds to its generators' output the columns of `message` that `delta` selects.
    pub(super) fn join(
        generators: &[Cipher], counters: &Bits, delta: &Block, columns: &mut Columns, message: &[u8],
    ) = join_on
}

#[inline(always)]
fn keystream<U: Unit>(unit: U, generator: &Cipher, counters: &[u8]) -> [Blocks<U>; BATCH] {
    let mut blocks = [Lanes::splat(unit.simd(), 0); BATCH];
    for i in 0..BATCH {
        blocks[i] = Lanes::load(unit.simd(), &counters[i * Blocks::<U>::BYTES..]);
    }
    unit.encrypt(generator, blocks)
}

#[inline(always)]
fn split_on<U: Unit>(
    unit: U,
    generators: &[[Cipher; 2]],
    counters: &Bits,
    choices: &[u8],
    columns: &mut Columns,
    message: &mut [u8],
) {
    let (simd, width, len) = (unit.simd(), Blocks::<U>::BYTES, message.len() / columns.len());
    for (index, ([first, second], column)) in generators.iter().zip(columns).enumerate() {
        let sent = &mut message[index * len..][..len];
        for start in (0..len.min(SPAN / 8)).step_by(BATCH * width) {
            let ours = keystream(unit, first, &counters[start..]);
            let others = keystream(unit, second, &counters[start..]);
            unroll!(i in [0 1 2 3 4 5 6 7] {
                let at = start + i * width;
                if let Some(sent) = sent.get_mut(at..at + width) {
                    ours[i].store(&mut column[at..]);
                    (ours[i] ^ others[i] ^ Lanes::load(simd, &choices[at..])).store(sent);
                }
            });
        }
    }
}

#[inline(always)]
fn join_on<U: Unit>(
    unit: U,
    generators: &[Cipher],
    counters: &Bits,
    delta: &Block,
    columns: &mut Columns,
    message: &[u8],
) {
    let (simd, width, len) = (unit.simd(), Blocks::<U>::BYTES, message.len() / columns.len());
    for (index, (generator, column)) in generators.iter().zip(columns).enumerate() {
        let sent = &message[index * len..][..len];
        let mask = Mask::from_bit(super::bit(delta, index).into());
        let mask = Blocks::<U>::splat(simd, mask.bits() as u32);
        for start in (0..len.min(SPAN / 8)).step_by(BATCH * width) {
            let ours = keystream(unit, generator, &counters[start..]);
            unroll!(i in [0 1 2 3 4 5 6 7] {
                let at = start + i * width;
                if let Some(sent) = sent.get(at..at + width) {
                    (ours[i] ^ (mask & Lanes::load(simd, sent))).store(&mut column[at..]);
                }
            });
        }
    }
}

#[test]
fn every_unit_gives_the_keystreams_of_counter_mode() {
    use super::tile::{COLUMNS, TILE};

    let rng = &mut fastrand::Rng::with_seed(128);
    let mut random = || -> Key { std::array::from_fn(|_| rng.u8(..)) };
    let (keys, delta) = ([(); COLUMNS].map(|()| [random(), random()]), random().as_chunks().0[0]);
    let (first, choices) = (0xffff_fe00 << 7, [random(); SPAN / 256].concat());
    for (cpu, tiles) in crate::cipher::cpus().into_iter().flat_map(|cpu| [(cpu, 3), (cpu, 8)]) {
        let pairs = keys.each_ref().map(|pair| pair.each_ref().map(|key| generator(cpu, key)));
        let chosen = |i: usize| generator(cpu, &keys[i][usize::from(super::bit(&delta, i))]);
        let (len, counters) = (tiles * TILE / 8, counters(first));
        let (mut ours, mut theirs, mut message) =
            ([[0; _]; _], [[0; _]; _], vec![0; COLUMNS * len]);
        split(cpu, &pairs, &counters, &choices, &mut ours, &mut message);
        join(
            cpu,
            &Vec::from_iter((0..COLUMNS).map(chosen)),
            &counters,
            &delta,
            &mut theirs,
            &message,
        );
        for (i, [key, _]) in keys.iter().enumerate() {
            let (start, mut expected) = (u128::from(first / 128).to_be_bytes(), vec![0; len]);
            widelane::stream::AesCtr::new(&key[..16], &start).unwrap().xor(&mut expected).unwrap();
            assert_eq!(ours[i][..len], expected);
            assert!(
                (0..len).all(|j| ours[i][j] ^ theirs[i][j] == choices[j] * super::bit(&delta, i))
            );
        }
    }
}
