//! A user's own lists.

use std::fmt;
use std::ops::{ControlFlow, RangeInclusive};

use num_bigint::BigUint;
use sha2::{Digest, Sha256};

use super::tree::{self, Choices, MAX_BITS, MAX_DEPTH, Plan, Problem, Solution, Value, xor};
use crate::error::{Result, ensure};
use crate::run::{Options, Outcome, Progress};
use crate::text::hex;
use crate::{ErrorKind, random};

/// Lists of numbers of up to 256 bits, and the target that one entry of each must xor to.
///
/// They stay in memory, at 36 bytes an entry; the lists that the tree builds from them need not. The
/// tree takes a power of two of the lists, up to 64. Any others give their first entry.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Lists {
    lists: Vec<List>,
    target: Value,
}

#[derive(Clone, PartialEq, Eq)]
struct List {
    values: Vec<Value>,
    /// The first index of each different value, since a repeat would only multiply the matches.
    distinct: Vec<u32>,
}

fn value(number: &BigUint) -> Result<Value> {
    ensure!(number.bits() <= MAX_BITS.into(), Limit, "a number has more than {MAX_BITS} bits");
    let mut value = [0; 4];
    value.iter_mut().zip(number.iter_u64_digits()).for_each(|(to, from)| *to = from);
    Ok(value)
}

fn check_count(lists: usize) -> Result {
    ensure!(lists < 2 << MAX_DEPTH, Limit, "there are more than 127 lists");
    Ok(())
}

fn number(value: &Value) -> BigUint {
    BigUint::from_bytes_le(value.map(u64::to_le_bytes).as_flattened())
}

impl Lists {
    /// No lists yet.
    ///
    /// # Errors
    /// [`Limit`](ErrorKind::Limit) for a target of more than 256 bits.
    pub fn new(target: &BigUint) -> Result<Self> {
        Ok(Self { lists: Vec::new(), target: value(target)? })
    }

    /// Adds a list.
    ///
    /// # Errors
    /// [`Limit`](ErrorKind::Limit) for a number of more than 256 bits, an empty list, one of 2^32
    /// entries, or more than 127 lists.
    pub fn push(&mut self, entries: impl IntoIterator<Item = BigUint>) -> Result<()> {
        check_count(self.lists.len() + 1)?;
        let mut values = Vec::new();
        for entry in entries {
            let refused = |_| ErrorKind::Limit.because("the system has no memory for the lists");
            values.try_reserve(1).map_err(refused)?;
            values.push(value(&entry)?);
        }
        ensure!(!values.is_empty(), Limit, "a list is empty");
        values.shrink_to_fit();
        let len = u32::try_from(values.len())
            .map_err(|_| ErrorKind::Limit.because("a list is too long"))?;
        let mut distinct = Vec::from_iter(0..len);
        distinct.sort_unstable_by_key(|&index| (values[index as usize], index));
        distinct.dedup_by_key(|index| values[*index as usize]);
        // In the order of their values, the first of them would share their top bits.
        distinct.sort_unstable();
        self.lists.push(List { values, distinct });
        Ok(())
    }

    /// Random lists of `len` numbers of `bits` bits, with a target of zero.
    ///
    /// # Errors
    /// As [`push`](Self::push).
    pub fn generate(count: usize, len: u32, bits: u32, seed: Option<u64>) -> Result<Self> {
        ensure!((1..=MAX_BITS).contains(&bits), Limit, "{bits} bits are not from 1 to {MAX_BITS}");
        check_count(count)?;
        let mut stream = random::Stream::new(&seed.map_or_else(random::word, Ok)?.to_le_bytes());
        let mut lists = Self::default();
        (0..count).try_for_each(|_| lists.push((0..len).map(|_| stream.bits(bits.into()))))?;
        Ok(lists)
    }

    /// The entries of each list.
    pub fn iter(&self) -> impl Iterator<Item = impl Iterator<Item = BigUint>> {
        self.lists.iter().map(|list| list.values.iter().map(number))
    }

    /// The cheapest search that fits the memory and the disk.
    ///
    /// # Errors
    /// [`Memory`](ErrorKind::Memory) or [`Limit`](ErrorKind::Limit) if none does. The latter too, if
    /// there are fewer than two lists.
    pub fn estimate(&self, choices: &Choices, options: &Options) -> Result<Plan> {
        tree::estimate(&self.as_problem()?, choices, options)
    }

    /// Finds an index into each list, counted from 0. [`run`](crate::run) describes the options and
    /// the observer.
    ///
    /// # Errors
    /// With two or four lists the search is exhaustive, and may end in
    /// [`NoSolution`](ErrorKind::NoSolution). With others it ends in [`GaveUp`](ErrorKind::GaveUp).
    pub fn solve(
        &self,
        choices: &Choices,
        options: &Options,
        mut observer: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Outcome<Solution>> {
        tree::solve(&self.as_problem()?, choices, options, &mut observer)
    }

    /// Whether there is an index for each list, and those entries xor to the target.
    pub fn verify(&self, indices: &[u64]) -> bool {
        let add = |sum, (list, &index): (&List, &u64)| {
            Some(xor(sum, *list.values.get(usize::try_from(index).ok()?)?))
        };
        let sum = self.lists.iter().zip(indices).try_fold([0; 4], add);
        indices.len() == self.lists.len() && sum == Some(self.target)
    }

    fn as_problem(&self) -> Result<Padded<'_>> {
        ensure!(self.lists.len() >= 2, Limit, "there must be at least two lists");
        let depth = self.lists.len().ilog2();
        let rest = self.lists[1 << depth..].iter().map(|list| list.values[0]);
        let all = self.lists.iter().flat_map(|list| &list.values).chain([&self.target]);
        let any = all.fold([0; 4], |any: Value, value| std::array::from_fn(|i| any[i] | value[i]));
        let bits = number(&any).bits().max(1) as u32;
        Ok(Padded { lists: self, depth, bits, target: rest.fold(self.target, xor) })
    }
}

/// The lists that the tree takes. The first one carries the target, and what the others give.
struct Padded<'a> {
    lists: &'a Lists,
    depth: u32,
    bits: u32,
    target: Value,
}

impl Problem for Padded<'_> {
    fn bits(&self) -> u32 {
        self.bits
    }

    fn depths(&self) -> RangeInclusive<u32> {
        self.depth..=self.depth
    }

    fn log_len(&self, _: u32, list: usize) -> f64 {
        (self.lists.lists[list].distinct.len() as f64).log2()
    }

    fn add_values(&self, _: u32, list: usize, positions: &[u64], sums: &mut [Value]) {
        let (List { values, distinct }, target) = (&self.lists.lists[list], self.target);
        for (sum, &position) in sums.iter_mut().zip(positions) {
            // Only a forged run folder has a position beyond the end.
            let value = values[distinct[(position as usize).min(distinct.len() - 1)] as usize];
            *sum = xor(*sum, if list == 0 { xor(value, target) } else { value });
        }
    }

    fn indices(&self, _: u32, positions: &[u64]) -> Vec<u64> {
        let positions = positions.iter().chain(std::iter::repeat(&0));
        let index = |(list, &position): (&List, &u64)| {
            list.distinct.get(position as usize).map_or(u64::MAX, |&index| index.into())
        };
        self.lists.lists.iter().zip(positions).map(index).collect()
    }

    fn is_solved_by(&self, indices: &[u64]) -> bool {
        self.lists.verify(indices)
    }

    fn is_collision(&self) -> bool {
        false
    }

    fn is_whole(&self, depth: u32) -> bool {
        self.lists.lists[1 << depth..].iter().all(|list| list.distinct.len() == 1)
    }

    fn resident_bytes(&self) -> u64 {
        self.lists.lists.iter().map(|list| 36 * list.values.len() as u64).sum()
    }

    fn identity(&self) -> [String; 3] {
        let mut digest = Sha256::new();
        let target = [self.lists.target];
        for values in self.lists.lists.iter().map(|list| &list.values[..]).chain([&target[..]]) {
            digest.update((values.len() as u64).to_le_bytes());
            values
                .iter()
                .for_each(|value| digest.update(value.map(u64::to_le_bytes).as_flattened()));
        }
        let digest = hex(&digest.finalize());
        ["birthday xor".into(), format!("{:?}", self.lists), digest]
    }
}

impl fmt::Debug for Lists {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lengths = Vec::from_iter(self.lists.iter().map(|list| list.values.len()));
        write!(f, "lists of {lengths:?} entries, with the target {:#x}", number(&self.target))
    }
}
