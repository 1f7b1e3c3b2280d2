//! Wagner's algorithm on one list, which is merged with itself.
//!
//! In each round the entries lie in buckets by the first bits of their next digit. A bucket fits the
//! second cache, and is paired off by the digit's other bits. An entry is what is left of its sum, in
//! 32-bit words from the highest, and a *link* to the two entries that it came from.
//!
//! Two heaps take turns. Once a bucket has been read, only its links are kept, packed at its front,
//! and a later round's shorter entries go behind them.

use std::io;

use bytemuck::{cast_slice, cast_slice_mut};
use memmap2::MmapMut;
use widelane_simd::{Cpu, prefetch};

use super::blake2b::{BATCH, Prefix};
use super::{Equihash, EquihashSolutions};

/// A bucket's entries differ in this many bits of the digit, so it has 2,048 on average.
const KEY_BITS: u32 = 10;
/// The room in a bucket. A pair of slots then has a number below 2^22.
const SLOTS: usize = 2560;
const PAIR_BITS: u32 = 22;
/// The most entries of a bucket with one key. Two are expected.
const PARTNERS: usize = 16;
/// The words of the longest entry, and of a cache line.
const WINDOW: usize = 10;
const LINE: usize = 16;
/// The buckets between two looks at whether to stop.
const PATIENCE: usize = 64;

/// The sizes that follow from n and k.
#[derive(Clone, Copy)]
pub(super) struct Geometry {
    parameters: Equihash,
    key_bits: u32,
    bucket_bits: u32,
    link_words: usize,
}

impl Geometry {
    pub(super) fn new(parameters: Equihash) -> Self {
        let key_bits = parameters.digit_bits().min(KEY_BITS);
        let bucket_bits = parameters.digit_bits() - key_bits;
        Self {
            parameters,
            key_bits,
            bucket_bits,
            link_words: (bucket_bits + PAIR_BITS).div_ceil(32) as usize,
        }
    }

    /// The bits of an entry that its bucket does not tell.
    fn bits(self, round: u32) -> u32 {
        self.parameters.n - round * self.parameters.digit_bits() - self.bucket_bits
    }

    fn value_words(self, round: u32) -> usize {
        self.bits(round).div_ceil(32) as usize
    }

    fn entry_words(self, round: u32) -> usize {
        self.value_words(round) + self.link_words
    }

    /// Where a round's entries start in a bucket: behind the links of the earlier ones on its heap.
    fn start(self, round: u32) -> usize {
        round as usize / 2 * self.link_words * SLOTS
    }

    fn bucket_words(self) -> usize {
        let ends =
            (0..self.parameters.k).map(|round| self.start(round) + SLOTS * self.entry_words(round));
        ends.max().unwrap_or(0) + LINE
    }

    pub(super) fn bytes(self) -> f64 {
        2.0 * 4.0 * self.bucket_words() as f64 * f64::from(self.bucket_bits).exp2()
    }
}

/// The memory for solving, which serves any number of nonces in turn.
pub struct EquihashSolver {
    geometry: Geometry,
    heaps: [MmapMut; 2],
}

/// The buckets that a round fills.
struct Output<'a> {
    /// From the round's start in the first bucket.
    heap: &'a mut [u32],
    counts: Vec<u32>,
    bucket_words: usize,
}

impl<'a> Output<'a> {
    fn new(geometry: Geometry, round: u32, heap: &'a mut [u8]) -> Self {
        let heap = &mut cast_slice_mut(heap)[geometry.start(round)..];
        Self {
            heap,
            counts: vec![0; 1 << geometry.bucket_bits],
            bucket_words: geometry.bucket_words(),
        }
    }

    /// Takes an entry of `words` words, with anything after them. A full bucket still counts it, as
    /// one that was dropped.
    #[inline(always)]
    fn push<const LEN: usize>(&mut self, bucket: usize, words: usize, entry: [u32; LEN]) {
        let slot = self.counts[bucket] as usize;
        self.counts[bucket] += 1;
        if slot < SLOTS {
            let place = &mut self.heap[bucket * self.bucket_words + slot * words..][..=LINE];
            // The bucket's next line is wanted some thousands of entries from now.
            prefetch(&place[LINE]);
            place[..LEN].copy_from_slice(&entry);
        }
    }
}

/// Pairs off the buckets of one round.
struct Round<'a> {
    key_shift: u32,
    key_bits: u32,
    bucket_bits: u32,
    /// Two entries that agree on a last word of unrelated bits are made of the same indices.
    prunes: bool,
    pairs: Box<Pairs>,
    dropped: u64,
    /// The last round has none, and notes the links of the sums that are zero.
    output: Option<Output<'a>>,
    finals: Vec<u64>,
}

type PairOff<'a> = fn(&mut Round<'a>, usize, &mut [u32]);

impl<'a> Round<'a> {
    /// The loop for entries of `words` words, which lose `spent` of them, and links of `link` words.
    fn for_sizes(words: usize, spent: usize, link: usize) -> PairOff<'a> {
        macro_rules! sizes {
            ($($words:literal)+) => {
                match (words, spent, link) {
                    $(
                        ($words, 0, 1) => Self::pair_off::<$words, $words, 1>,
                        ($words, _, 1) => Self::pair_off::<$words, { $words - 1 }, 1>,
                        ($words, 0, _) => Self::pair_off::<$words, $words, 2>,
                        ($words, _, _) => Self::pair_off::<$words, { $words - 1 }, 2>,
                    )+
                    _ => unreachable!("n is at most 256"),
                }
            };
        }
        sizes!(2 3 4 5 6 7 8 9 10)
    }

    /// Entries have `IN` words and their sums `OUT`, of which the link takes `LINK`.
    fn pair_off<const IN: usize, const OUT: usize, const LINK: usize>(
        &mut self,
        bucket: usize,
        words: &mut [u32],
    ) {
        let (entries, last) = (words.as_chunks::<IN>().0, IN.saturating_sub(LINK + 1));
        let head = |entry: &[u32; IN]| u64::from(entry[0]) << 32 | u64::from(entry[1]);
        let (key_shift, keys) = (self.key_shift, (1 << self.key_bits) - 1);
        let (bucket_shift, buckets) = (key_shift - self.bucket_bits, (1 << self.bucket_bits) - 1);
        let pairs = self.pairs.find(
            entries.iter().map(|entry| (head(entry) >> key_shift) as usize & keys),
            &mut self.dropped,
        );
        let link = |[a, b]: [usize; 2]| (bucket as u64) << PAIR_BITS | (b * (b - 1) / 2 + a) as u64;
        if let Some(output) = &mut self.output {
            for pair in pairs {
                let ([a, b], link) = (pair.map(|slot| &entries[slot]), link(pair));
                if a[last] != b[last] || !self.prunes {
                    let sum: [u32; OUT] =
                        std::array::from_fn(|i| match (i + LINK).checked_sub(OUT) {
                            None => a[i + IN - OUT] ^ b[i + IN - OUT],
                            Some(half) => (link >> (32 * half)) as u32,
                        });
                    output.push(((head(a) ^ head(b)) >> bucket_shift) as usize & buckets, OUT, sum);
                }
            }
        } else {
            self.finals.extend(
                pairs.filter(|&[a, b]| entries[a][..=last] == entries[b][..=last]).map(link),
            );
        }
        for slot in 0..words.len() / IN {
            words.copy_within((slot + 1) * IN - LINK..(slot + 1) * IN, slot * LINK);
        }
    }
}

/// The pairs of a bucket's slots that have the same key.
struct Pairs {
    counts: [u8; 1 << KEY_BITS],
    slots: [[u16; PARTNERS]; 1 << KEY_BITS],
    earlier: [u16; SLOTS * PARTNERS],
    later: [u16; SLOTS * PARTNERS],
}

impl Pairs {
    /// Lists them with hardly a branch on their number: half a row is copied, and only its start is kept.
    #[inline(always)]
    fn find(
        &mut self,
        keys: impl Iterator<Item = usize>,
        dropped: &mut u64,
    ) -> impl Iterator<Item = [usize; 2]> {
        self.counts.fill(0);
        let mut len = 0;
        for (slot, key) in (0..).zip(keys) {
            let (count, row) =
                (&mut self.counts[key % (1 << KEY_BITS)], &mut self.slots[key % (1 << KEY_BITS)]);
            if usize::from(*count) >= PARTNERS {
                *dropped += 1;
                continue;
            }
            let (earlier, later) =
                (&mut self.earlier[len..][..PARTNERS], &mut self.later[len..][..PARTNERS]);
            earlier[..PARTNERS / 2].copy_from_slice(&row[..PARTNERS / 2]);
            later[..PARTNERS / 2].fill(slot);
            if usize::from(*count) > PARTNERS / 2 {
                earlier.copy_from_slice(row);
                later.fill(slot);
            }
            row[usize::from(*count)] = slot;
            (len, *count) = (len + usize::from(*count), *count + 1);
        }
        self.earlier[..len].iter().zip(&self.later).map(|(&a, &b)| [a.into(), b.into()])
    }
}

impl EquihashSolver {
    pub(super) fn new(geometry: Geometry) -> io::Result<Self> {
        let heap = || {
            let heap = MmapMut::map_anon((4 * geometry.bucket_words()) << geometry.bucket_bits)?;
            // Each entry goes to another page, so small ones overflow the TLB. It is only a wish.
            #[cfg(target_os = "linux")]
            let _ = heap.advise(memmap2::Advice::HugePage);
            io::Result::Ok(heap)
        };
        Ok(Self { geometry, heaps: [heap()?, heap()?] })
    }

    /// The solutions for an input and a nonce.
    pub fn solve(&mut self, input: &[u8], nonce: &[u8]) -> EquihashSolutions {
        self.solve_while(&[input, nonce].concat(), &mut |_| true).expect("nothing stops it")
    }

    /// Tells `goes_on` the share of the work that is done, and gives nothing if it says to stop.
    pub(super) fn solve_while(
        &mut self,
        prefix: &[u8],
        goes_on: &mut dyn FnMut(f64) -> bool,
    ) -> Option<EquihashSolutions> {
        let k = self.geometry.parameters.k;
        let mut counts = self.generate(prefix, &mut |share| goes_on(share / f64::from(k + 1)))?;
        let (mut dropped, mut finals) = (0, Vec::new());
        for round in 0..k {
            let goes_on = &mut |share| goes_on((f64::from(round + 1) + share) / f64::from(k + 1));
            counts = self.merge(round, &counts, (&mut finals, &mut dropped), goes_on)?;
        }
        let mut solutions =
            Vec::from_iter(finals.into_iter().filter_map(|link| self.indices(k, link)));
        solutions.sort_unstable();
        solutions.dedup();
        Some(EquihashSolutions { solutions, dropped })
    }

    /// Fills the buckets of round 0. An entry's link is its index.
    fn generate(
        &mut self,
        prefix: &[u8],
        goes_on: &mut dyn FnMut(f64) -> bool,
    ) -> Option<Vec<u32>> {
        let (geometry, level) = (self.geometry, Cpu::get().level());
        let (parameters, mut output) =
            (geometry.parameters, Output::new(geometry, 0, &mut self.heaps[0]));
        let (words, stride) = (geometry.value_words(0), geometry.entry_words(0));
        let (size, per_digest) = (parameters.n as usize / 8, parameters.per_digest());
        let mut hash =
            Prefix::new(level, size * per_digest as usize, parameters.personal(), prefix);
        let (entries, top) =
            (parameters.entries(), u32::MAX >> (32 * words as u32 - geometry.bits(0)));
        // A digest, with room for a window on either side.
        let mut bytes = [0; 96 + 4 * WINDOW];
        for batch in 0..entries.div_ceil(per_digest * BATCH as u32) {
            let digests = hash.digests(level, batch * BATCH as u32);
            for lane in 0..BATCH {
                bytes[32..96].copy_from_slice(
                    digests.each_ref().map(|word| word[lane].to_le_bytes()).as_flattened(),
                );
                let first = (batch * BATCH as u32 + lane as u32) * per_digest;
                for (piece, index) in (first..entries.min(first + per_digest)).enumerate() {
                    let word = |at: usize| {
                        u32::from_be_bytes(*bytes[at..].first_chunk().expect("there is room"))
                    };
                    let from = 32 + (piece + 1) * size - 4 * words;
                    let mut entry: [u32; WINDOW] = std::array::from_fn(|i| word(from + 4 * i));
                    (entry[0], entry[words], entry[words + 1]) = (entry[0] & top, index, 0);
                    let bucket = u64::from(word(32 + piece * size)) >> (32 - geometry.bucket_bits);
                    output.push(bucket as usize, stride, entry);
                }
            }
            if batch % 4096 == 0
                && !goes_on(f64::from(batch * BATCH as u32 * per_digest) / f64::from(entries))
            {
                return None;
            }
        }
        Some(output.counts)
    }

    /// Pairs off the entries of a round. The last one notes the links of the sums that are zero.
    fn merge(
        &mut self,
        round: u32,
        counts: &[u32],
        (finals, dropped): (&mut Vec<u64>, &mut u64),
        goes_on: &mut dyn FnMut(f64) -> bool,
    ) -> Option<Vec<u32>> {
        let (geometry, [even, odd]) = (self.geometry, &mut self.heaps);
        let (input, heap) = if round.is_multiple_of(2) { (even, odd) } else { (odd, even) };
        let (words, stride) = (geometry.value_words(round), geometry.entry_words(round));
        let (slots, lists) = ([[0; PARTNERS]; 1 << KEY_BITS], [0; SLOTS * PARTNERS]);
        let mut state = Round {
            key_shift: 64 - (32 * words as u32 - geometry.bits(round)) - geometry.key_bits,
            key_bits: geometry.key_bits,
            bucket_bits: geometry.bucket_bits,
            prunes: geometry.bits(round + 1) + geometry.bucket_bits >= 32,
            pairs: Box::new(Pairs {
                counts: [0; 1 << KEY_BITS],
                slots,
                earlier: lists,
                later: lists,
            }),
            dropped: 0,
            output: (round + 1 < geometry.parameters.k)
                .then(|| Output::new(geometry, round + 1, heap)),
            finals: Vec::new(),
        };
        let pair_off =
            Round::for_sizes(stride, words - geometry.value_words(round + 1), geometry.link_words);
        let places = cast_slice_mut(input).chunks_exact_mut(geometry.bucket_words());
        for (bucket, (&count, place)) in counts.iter().zip(places).enumerate() {
            let kept = SLOTS.min(count as usize);
            state.dropped += u64::from(count) - kept as u64;
            pair_off(&mut state, bucket, &mut place[geometry.start(round)..][..kept * stride]);
            if bucket % PATIENCE == 0 && !goes_on(bucket as f64 / counts.len() as f64) {
                return None;
            }
        }
        (*finals, *dropped) = (state.finals, *dropped + state.dropped);
        Some(state.output.map_or(Vec::new(), |output| output.counts))
    }

    /// The indices below a link of a round, in the order that a solution needs, unless one repeats.
    fn indices(&self, round: u32, link: u64) -> Option<Vec<u32>> {
        let (geometry, mut links) = (self.geometry, vec![link]);
        for round in (0..round).rev() {
            let children = |&link: &u64| {
                let pair = link as usize % (1 << PAIR_BITS);
                let later = (8 * pair + 1).isqrt().div_ceil(2);
                let start =
                    (link >> PAIR_BITS) as usize * geometry.bucket_words() + geometry.start(round);
                [pair - later * (later - 1) / 2, later].map(|slot| {
                    let heap: &[u32] = cast_slice(&self.heaps[round as usize % 2]);
                    let words = &heap[start + slot * geometry.link_words..];
                    words[..geometry.link_words]
                        .iter()
                        .rev()
                        .fold(0, |link, &word| link << 32 | u64::from(word))
                })
            };
            links = links.iter().flat_map(children).collect();
            let mut sorted = links.clone();
            sorted.sort_unstable();
            sorted.is_sorted_by(|a, b| a < b).then_some(())?;
        }
        let mut indices = Vec::from_iter(links.into_iter().map(|index| index as u32));
        for half in (0..round).map(|height| 1 << height) {
            indices
                .chunks_mut(2 * half)
                .filter(|tree| tree[0] > tree[half])
                .for_each(|tree| tree.rotate_left(half));
        }
        Some(indices)
    }
}
