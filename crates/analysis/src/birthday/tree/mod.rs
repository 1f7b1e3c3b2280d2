//! Wagner's tree algorithm, over any [`Problem`].
//!
//! Level 0 holds the problem's `2^depth` lists, less the entries whose lowest bits are not zero. Each
//! further level merges the lists in pairs, and keeps the sums whose next bits are zero. The last two
//! lists must meet on all the bits that are left. If they do not, the next *run* adds other
//! constants to the last four lists, and keeps what does not depend on them.

mod build;
mod join;
mod layout;
mod list;
mod plan;
mod shape;
mod shelf;
mod solve;
mod spread;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

pub(super) use plan::estimate;
pub use plan::{Choices, Plan, Pollard};
pub(super) use solve::solve;
pub use solve::{Solution, steps_per_second};

/// The most bits of an entry that can be solved for.
pub(super) const MAX_BITS: u32 = 256;
pub(super) const MAX_DEPTH: u32 = 6;

/// An entry, from its lowest word.
pub(super) type Value = [u64; 4];

/// Lists whose entries can be computed from their positions.
pub(super) trait Problem: Sync {
    /// The bits of an entry.
    fn bits(&self) -> u32;

    /// It can be put as `2^depth` lists, for each of these.
    fn depths(&self) -> RangeInclusive<u32>;

    /// The binary logarithm of a list's length.
    fn log_len(&self, depth: u32, list: usize) -> f64;

    /// Does any slow set-up that the entries need. It returns false if it was stopped first.
    fn prepare(&self, _is_stopping: &dyn Fn() -> bool) -> bool {
        true
    }

    /// Adds to each sum the entry at its position.
    fn add_values(&self, depth: u32, list: usize, positions: &[u64], sums: &mut [Value]);

    /// The answer, from a position in each list.
    fn indices(&self, depth: u32, positions: &[u64]) -> Vec<u64>;

    /// Checks an answer, without the tree.
    fn is_solved_by(&self, indices: &[u64]) -> bool;

    /// Whether it asks for two equal sums over the same lists, as the Pollard variant needs.
    fn is_collision(&self) -> bool;

    /// Whether every solution is one of these lists.
    fn is_whole(&self, depth: u32) -> bool;

    /// The memory that the problem itself takes.
    fn resident_bytes(&self) -> u64;

    /// The solver's name, the instance as text, and its digest.
    fn identity(&self) -> [String; 3];
}

#[inline(always)]
pub(super) fn xor<const W: usize>(a: [u64; W], b: [u64; W]) -> [u64; W] {
    std::array::from_fn(|i| a[i] ^ b[i])
}

/// For fewer than 64 bits.
#[inline(always)]
pub(super) fn shift_left(value: Value, bits: u32) -> Value {
    std::array::from_fn(|i| {
        value[i] << bits | if i > 0 { value[i - 1] >> 1 >> (63 - bits) } else { 0 }
    })
}

/// For fewer than 64 bits.
#[inline(always)]
fn shift_right<const W: usize>(value: [u64; W], bits: u32) -> [u64; W] {
    std::array::from_fn(|i| {
        value[i] >> bits | value.get(i + 1).map_or(0, |next| next << 1 << (63 - bits))
    })
}

/// The `W` words from a bit on.
#[inline(always)]
fn bits_from<const W: usize>(value: &Value, from: u32) -> [u64; W] {
    let word = |i: usize| value.get(i + from as usize / 64).copied().unwrap_or(0);
    std::array::from_fn(|i| word(i) >> (from % 64) | word(i + 1) << 1 << (63 - from % 64))
}

pub(super) fn low_bits<const W: usize>(value: [u64; W], bits: u32) -> [u64; W] {
    let mask = |i: usize| !u64::MAX.checked_shl(bits.saturating_sub(64 * i as u32)).unwrap_or(0);
    std::array::from_fn(|i| value[i] & mask(i))
}
