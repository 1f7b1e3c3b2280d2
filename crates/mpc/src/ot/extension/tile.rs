//! From columns to rows, and from rows to keys.
//!
//! A *tile* is 512 transfers: 64 bytes of each of the 128 columns. It is transposed as four squares
//! side by side, so transfer `4 i + q` has bit `128 q + i` of each column, at every vector width.

use widelane_simd::ct::wipe_with;
use widelane_simd::{
    Aligned, BitString, Cpu, Feature, Lanes, Level, Simd, U32Lanes, U64Lanes, kernel, unroll,
};

use crate::Block;
use crate::cipher::{BATCH, Blocks, Cipher, Unit, unit_kernel};
use crate::ot::Transcript;

pub(super) const COLUMNS: usize = 128;
pub(super) const TILE: usize = 512;
/// The transfers whose columns are generated together, and lie together in a message.
pub(super) const SPAN: usize = 8 * TILE;

/// A column has a spare cache line, lest all columns compete for a few sets of the cache.
pub(super) type Columns = [[u8; SPAN / 8 + 64]; COLUMNS];
type Rows = [Block; TILE];

struct Memory {
    columns: Columns,
    rows: Rows,
}

/// A side's matrix, and its hash.
pub(super) struct Matrix {
    pub(super) cpu: Cpu,
    level: Level,
    aes: Cipher,
    memory: Box<Aligned<Memory>>,
}

impl Drop for Matrix {
    fn drop(&mut self) {
        let Memory { columns, rows } = &mut self.memory.0;
        wipe_with(columns.as_flattened_mut(), 0);
        wipe_with(rows.as_flattened_mut(), 0);
    }
}

impl Matrix {
    /// Each run has a permutation of its own, so no work on one serves against another.
    pub(super) fn new(cpu: Cpu, transcript: &Transcript) -> Self {
        let aes = Cipher::new(cpu, &transcript.with(b"hash key").0.as_chunks().0[0]);
        let memory = Memory { columns: [[0; _]; _], rows: [[0; _]; _] };
        // On the cores without IFMA, 512 bits lower the clock, and AES loses more than the rest gains.
        let level = if cpu.has(Feature::Ifma) { cpu } else { cpu.without(Feature::Avx512) }.level();
        Self { cpu, level, aes, memory: Box::new(Aligned(memory)) }
    }

    pub(super) fn columns(&mut self) -> &mut Columns {
        &mut self.memory.0.columns
    }

    /// The rows of a tile, which stay for [`hash`](Self::hash).
    pub(super) fn transpose(&mut self, tile: usize) -> &Rows {
        let Memory { columns, rows, .. } = &mut self.memory.0;
        transpose(self.level, columns, tile, rows);
        rows
    }

    /// Fills `keys` with H(row ^ `offset`, number), where the first row has the number `first`.
    ///
    /// H(x, i) = P(P(x) ^ i) ^ P(x), for the permutation P, is the tweakable correlation-robust hash
    /// of Guo, Katz, Wang and Yu.
    pub(super) fn hash(&self, offset: &Block, first: u64, keys: &mut [Block]) {
        hash(self.cpu, &self.aes, &self.memory.0.rows, offset, first, keys);
    }
}

/// Writes a tile's choices as a column.
pub(super) fn pack(choices: &[bool], column: &mut [u8; TILE / 8]) {
    let mut bytes = [0; TILE];
    bytes.iter_mut().zip(choices).for_each(|(byte, &choice)| *byte = u8::from(choice));
    for (place, group) in bytes.as_chunks::<32>().0.iter().enumerate() {
        let pairs = group.as_chunks().0.iter().map(|pair| u64::from_le_bytes(*pair));
        let sum = pairs.enumerate().fold(0, |sum, (i, pair)| sum | pair << (2 * i));
        for (square, byte) in ((sum | sum >> 31) as u32).to_le_bytes().into_iter().enumerate() {
            column[16 * square + place] = byte;
        }
    }
    wipe_with(&mut bytes, 0);
}

kernel! { fn transpose(columns: &Columns, tile: usize, rows: &mut Rows) = transpose_lanes }

/// Transposes the bytes of lines that are 8 apart, and then the bits of neighbouring lines.
#[inline(always)]
fn transpose_lanes<S: Simd>(simd: S, columns: &Columns, tile: usize, rows: &mut Rows) {
    let (start, width) = (tile % (SPAN / TILE) * 64, S::U64::BYTES);
    let lines = rows.as_flattened_mut().as_chunks_mut::<64>().0;
    // A single lane holds half a square's line, so its squares are cut in four.
    let side = width.min(16);
    for strip in 0..64 / width {
        for part in 0..COLUMNS / side {
            let (half, low) = (part / 8, part % 8);
            let mut vectors = [S::U64::splat(simd, 0); 16];
            unroll!(i in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] {
                if i < side {
                    vectors[i] = Lanes::load(simd, &columns[64 * half + 8 * i + low][start + strip * width..]);
                }
            });
            unroll!(round in [0 1 2 3] {
                if 1 << round < side {
                    let before = vectors;
                    unroll!(i in [0 1 2 3 4 5 6 7] {
                        if i < side / 2 {
                            [vectors[2 * i], vectors[2 * i + 1]] = before[i].interleave_bytes(before[i + side / 2]);
                        }
                    });
                }
            });
            let (half, strip) = if side == 8 { (strip % 2, strip & !1 | half) } else { (0, strip) };
            unroll!(i in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] {
                if i < side {
                    vectors[i].store(&mut lines[64 * half + 8 * i + low][strip * width..]);
                }
            });
        }
    }
    for group in lines.as_chunks_mut::<8>().0 {
        for strip in 0..64 / width {
            let mut vectors = [S::U64::splat(simd, 0); 8];
            for i in 0..8 {
                vectors[i] = Lanes::load(simd, &group[i][strip * width..]);
            }
            unroll!(log in [0 1 2] {
                unroll!(i in [0 1 2 3 4 5 6] {
                    if i >> log & 1 == 0 {
                        let j = i | 1 << log;
                        [vectors[i], vectors[j]] = vectors[i].exchange_bits(vectors[j], simd, log);
                    }
                });
            });
            for i in 0..8 {
                vectors[i].store(&mut group[i][strip * width..]);
            }
        }
    }
}

unit_kernel! {
    fn hash(aes: &Cipher, rows: &Rows, offset: &Block, first: u64, keys: &mut [Block]) = hash_on
}

#[inline(always)]
fn hash_on<U: Unit>(
    unit: U,
    aes: &Cipher,
    rows: &Rows,
    offset: &Block,
    first: u64,
    keys: &mut [Block],
) {
    let (simd, quads) = (unit.simd(), Blocks::<U>::QUADS);
    let offset = Blocks::<U>::gather_quads(simd, [offset; 4]);
    // A tile starts at a multiple of its size, so its numbers differ in their lowest word alone.
    let mut numbers = Blocks::<U>::splat_quad(simd, &[first as u32, (first >> 32) as u32, 0, 0])
        + Lanes::from_words(simd, &[0, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0]);
    for (rows, keys) in rows.chunks_exact(BATCH * quads).zip(keys.chunks_mut(BATCH * quads)) {
        let mut blocks = [offset; BATCH];
        for i in 0..BATCH {
            blocks[i] = offset ^ Lanes::load(simd, rows[i * quads..].as_flattened());
        }
        let once = unit.encrypt(aes, blocks);
        for i in 0..BATCH {
            blocks[i] = once[i] ^ numbers;
            numbers = numbers + U32Lanes::splat_quad(simd, &[quads as u32, 0, 0, 0]);
        }
        let twice = unit.encrypt(aes, blocks);
        if keys.len() == BATCH * quads {
            store_sums(once, twice, keys);
        } else {
            let mut whole = [[0; 16]; 4 * BATCH];
            store_sums(once, twice, &mut whole);
            keys.copy_from_slice(&whole[..keys.len()]);
            wipe_with(whole.as_flattened_mut(), 0);
        }
    }
}

#[inline(always)]
fn store_sums<V: U32Lanes>(a: [V; BATCH], b: [V; BATCH], sums: &mut [Block]) {
    for i in 0..BATCH {
        (a[i] ^ b[i]).store(sums[i * V::QUADS..].as_flattened_mut());
    }
}

#[test]
fn every_level_transposes_and_hashes_as_defined() {
    let (rng, first) = (&mut fastrand::Rng::with_seed(2003), 7 << 32 | 0xffff_fe00);
    let offset = rng.u128(..).to_le_bytes();
    let transcript = Transcript::new(b"");
    let aes = widelane::aes::Aes::new(&transcript.with(b"hash key").0[..16]).unwrap();
    let levels = Vec::from_iter(Level::all(Cpu::get()));
    for (cpu, &level) in crate::cipher::cpus().into_iter().zip(levels.iter().cycle()) {
        let mut matrix = Matrix::new(cpu, &transcript);
        matrix.level = level;
        matrix.columns().as_flattened_mut().fill_with(|| rng.u8(..));
        let (rows, mut keys) = (*matrix.transpose(5), [[0; 16]; TILE - 1]);
        matrix.hash(&offset, first, &mut keys);
        let permute = |number: u128| {
            let mut block = number.to_le_bytes();
            aes.encrypt_block(&mut block);
            u128::from_le_bytes(block)
        };
        for (index, row) in rows.into_iter().enumerate() {
            let bit = 5 * TILE + index % 4 * 128 + index / 4;
            let bits =
                matrix.memory.0.columns.iter().map(|column| column[bit / 8] >> (bit % 8) & 1);
            let expected = bits.rfold(0, |row, bit| row << 1 | u128::from(bit));
            assert_eq!(row, expected.to_le_bytes(), "{}", level.name());
            let once = permute(expected ^ u128::from_le_bytes(offset));
            let key = permute(once ^ u128::from(first + index as u64)) ^ once;
            assert!(keys.get(index).is_none_or(|ours| *ours == key.to_le_bytes()));
        }
    }
}
