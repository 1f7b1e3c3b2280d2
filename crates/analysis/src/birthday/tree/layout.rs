//! How a tree's lists are cut into parts, and where they lie.

use serde::{Deserialize, Serialize};

use super::MAX_DEPTH;
use super::shape::{Form, Shape};

/// What the ranks have. Memory and disk are those of each.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Resources {
    pub(super) memory: f64,
    pub(super) disk: f64,
    pub(super) threads: usize,
    pub(super) ranks: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Layout {
    /// A list is presorted into `2^part_bits` parts, by the lowest bits that it is merged on. A part
    /// belongs to the rank of its number modulo the ranks.
    pub(super) part_bits: u32,
    /// A thread gathers this much of a part before it stores or sends it.
    pub(super) block_bytes: usize,
    /// On disk, the threads' blocks are gathered again, to this size. So they can be small, and the
    /// parts as many as in memory, where each is merged within the cache.
    pub(super) disk_block_bytes: usize,
    pub(super) is_on_disk: bool,
    /// Whether a merge gives up its inputs as it goes. If it is cut short, they must be built again.
    pub(super) frees_early: bool,
    /// What a rank takes of its memory, in bytes.
    pub(super) memory: f64,
}

/// A part of this many entries is merged within the second cache.
const CACHED_BITS: u32 = 15;
/// More buffers than this would thrash the caches, unless memory demands them.
const MANY_PARTS: u32 = 12;
const BLOCK_BYTES: [f64; 2] = [512.0, 262_144.0];
/// A smaller block spends more on its two system calls than on its entries.
const DISK_BLOCK_BYTES: f64 = 8192.0;
/// A thread's block is this share of one on disk, but no smaller than the longest record.
const THREAD_SHARE: f64 = 1.0 / 16.0;
const LONGEST_RECORD: f64 = (8 << (MAX_DEPTH - 1)) as f64;
/// The memory that remembers a block.
const INDEX_BYTES: f64 = 48.0;
/// Files are freed a sixteenth at a time, and lists are not exactly as long as expected.
pub(super) const SLACK: f64 = 1.04;

impl Layout {
    /// In memory if the lists fit there, and else on disk. `part_bits` are those of lists on hand.
    pub(super) fn new(shape: &Shape, has: &Resources, part_bits: Option<u32>) -> Option<Self> {
        let most = shape.levels.iter().map(|level| level.merged).min()?.min(24);
        let least = (4 * (has.ranks - 1)).max(1).ilog2().min(most);
        [false, true].into_iter().find_map(|is_on_disk| {
            let mut wanted = shape.list_bits.saturating_sub(CACHED_BITS).min(MANY_PARTS);
            if is_on_disk {
                wanted = wanted.min((has.memory / 2.0 / DISK_BLOCK_BYTES).log2() as u32);
            }
            // Threads need parts to share.
            let wanted = wanted.max(shape.list_bits.saturating_sub(10).min(4)).clamp(least, most);
            let mut choices =
                part_bits.into_iter().filter(|&bits| bits <= most).chain(wanted..=most);
            choices.find_map(|part_bits| Self::with(shape, has, part_bits, is_on_disk))
        })
    }

    fn with(shape: &Shape, has: &Resources, part_bits: u32, is_on_disk: bool) -> Option<Self> {
        let (workers, parts) =
            (workers(has.threads, is_on_disk) as f64, f64::from(part_bits).exp2());
        let merging = workers * join_bytes(shape, part_bits);
        let of_part = f64::from(shape.list_bits).exp2() * shape.position_bytes() as f64 / parts;
        // Beside its buffers, a thread has a block that it reads, the same as values, and some to send.
        let blocks = match is_on_disk {
            true => 1.5 * (parts + workers * (THREAD_SHARE * parts + 32.0)),
            false => 2.0 * workers * (parts + 32.0),
        };
        let block = ((has.memory - merging) / blocks).min(of_part / 4.0);
        let block = block.clamp(BLOCK_BYTES[0], BLOCK_BYTES[1]);
        let (own, shared) = match is_on_disk {
            true => ((THREAD_SHARE * block).max(LONGEST_RECORD), block),
            false => (block, 0.0),
        };
        let of_rank = |frees_early| {
            SLACK * shape.storage(part_bits, frees_early) / (has.ranks as f64).min(parts)
        };
        let frees_early = !is_on_disk || of_rank(false) > has.disk;
        let stored = of_rank(frees_early);
        let buffers = parts * shared + workers * (parts * own + 32.0 * block);
        let working = merging + buffers + stored / block * INDEX_BYTES;
        let memory = if is_on_disk { working } else { working + stored };
        let fits = memory <= has.memory && (!is_on_disk || stored <= has.disk);
        let (block_bytes, disk_block_bytes) = (own as usize, shared as usize);
        fits.then_some(Self {
            part_bits,
            block_bytes,
            disk_block_bytes,
            is_on_disk,
            frees_early,
            memory,
        })
    }
}

/// On disk there is one more than threads, so that the cores stay busy while one waits for it.
pub(super) fn workers(threads: usize, is_on_disk: bool) -> usize {
    threads + usize::from(is_on_disk)
}

/// The entries that a part may have. Random lists never reach it; the excess of others is dropped.
pub(super) fn part_capacity(shape: &Shape, part_bits: u32) -> f64 {
    1.25 * (f64::from(shape.list_bits) - f64::from(part_bits)).exp2() + 2048.0
}

/// The words of an entry's value during a merge.
pub(super) fn words(shape: &Shape, level: u32, part_bits: u32) -> u32 {
    shape.stored_bits(level, part_bits).div_ceil(64).next_multiple_of(2).max(2)
}

/// A merge holds one part: its records, their values, and a table with their links.
fn join_bytes(shape: &Shape, part_bits: u32) -> f64 {
    let of_level = |level: u32| {
        let searched = shape.record_bytes(level, shape.search_form(level, part_bits), part_bits);
        let recovered = shape.record_bytes(level, Form::Positions, part_bits);
        let record = if level < shape.top() { searched.max(recovered) } else { searched };
        record + 8 * words(shape, level, part_bits) as usize + 8
    };
    part_capacity(shape, part_bits) * (0..shape.depth).map(of_level).max().unwrap_or(0) as f64
}
