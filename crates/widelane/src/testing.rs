//! Helpers for tests.

use fastrand::Rng;
use widelane_simd::{Cpu, Level};

/// Every level that this CPU can run, and says which they are.
pub(crate) fn levels() -> Vec<Level> {
    let levels: Vec<_> = Level::all(Cpu::get()).collect();
    println!("levels: {levels:?}");
    levels
}

pub(crate) fn hex(text: &str) -> Vec<u8> {
    let digits: String = text.split_whitespace().collect();
    (0..digits.len())
        .step_by(2)
        .map(|i| u8::from_str_radix(&digits[i..i + 2], 16).unwrap())
        .collect()
}

pub(crate) fn hex_array<const N: usize>(text: &str) -> [u8; N] {
    hex(text).try_into().unwrap()
}

pub(crate) fn random(rng: &mut Rng, len: usize) -> Vec<u8> {
    (0..len).map(|_| rng.u8(..)).collect()
}

pub(crate) fn random_array<const N: usize>(rng: &mut Rng) -> [u8; N] {
    core::array::from_fn(|_| rng.u8(..))
}

/// Every length up to 1,100, and those around the later boundaries between passes.
pub(crate) fn lengths() -> impl Iterator<Item = usize> {
    let near =
        |pass: usize| [-65, -64, -33, -32, -1, 0, 1, 31, 64].map(|by| pass.wrapping_add_signed(by));
    (0..=1100).chain([1536, 2048, 3072, 4096, 8192, 17_408, 33_792].into_iter().flat_map(near))
}
