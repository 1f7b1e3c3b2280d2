//! The compression function of FSB, by Augot, Finiasz, Gaborit, Manuel and Sendrier.

use std::fmt;
use std::ops::{ControlFlow, RangeInclusive};
use std::str::FromStr;
use std::sync::{Arc, OnceLock, mpsc};
use std::thread;
use std::time::Duration;

use super::tree::{self, Choices, MAX_BITS, Plan, Problem, Solution, Value, xor};
use crate::error::{Result, ensure};
use crate::run::{Options, Outcome, Progress};
use crate::{Error, ErrorKind, text};

/// The n, w and r of the proposal's versions.
const NAMED: [(&str, [u32; 3]); 6] = [
    ("FSB48", [3 << 17, 24, 192]),
    ("FSB160", [5 << 18, 80, 640]),
    ("FSB224", [7 << 18, 112, 896]),
    ("FSB256", [1 << 21, 128, 1024]),
    ("FSB384", [23 << 16, 184, 1472]),
    ("FSB512", [31 << 16, 248, 1984]),
];

/// Beyond this many columns, pi would take minutes.
const MAX_COLUMNS: u32 = 1 << 21;
const POLL: Duration = Duration::from_millis(20);

/// The function that takes a column from each of w blocks of an r by n matrix, and adds them up.
///
/// The matrix comes from pi. Let p be the least prime from r on that has 2 as a primitive root. Each
/// r columns take p digits after the point, modulo 2, from the next multiple of eight. Row i of their
/// column k is the digit i - k modulo p.
///
/// It is read with [`str::parse`] from the lines `n = `, `w = ` and `r = `, and `Display` writes them.
#[derive(Clone)]
pub struct Fsb {
    n: u32,
    w: u32,
    r: u32,
    columns: Arc<OnceLock<Vec<Value>>>,
}

impl Fsb {
    /// Any parameters can be estimated. Solving and verifying need r up to 256.
    ///
    /// # Errors
    /// [`Limit`](ErrorKind::Limit), unless w divides n into blocks of at least four columns, n
    /// is at most 2^21, and r is from 8 to 4,096.
    pub fn new(n: u32, w: u32, r: u32) -> Result<Self> {
        ensure!(n <= MAX_COLUMNS, Limit, "n = {n} is above {MAX_COLUMNS}");
        let has_blocks = w > 0 && n.is_multiple_of(w) && n / w >= 4;
        ensure!(has_blocks, Limit, "w = {w} does not divide n = {n} into blocks of 4 or more");
        ensure!((8..=4096).contains(&r), Limit, "r = {r} is not from 8 to 4,096");
        Ok(Self { n, w, r, columns: Arc::default() })
    }

    /// A version of the proposal, in either letter case.
    pub fn named(name: &str) -> Option<Self> {
        let (_, [n, w, r]) = NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Self::new(*n, *w, *r).ok()
    }

    /// Their names.
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().map(|(name, _)| *name)
    }

    /// n, w and r.
    pub fn parameters(&self) -> [u32; 3] {
        [self.n, self.w, self.r]
    }

    /// The cheapest attack that fits the memory and the disk.
    ///
    /// # Errors
    /// [`Memory`](ErrorKind::Memory) or [`Limit`](ErrorKind::Limit) if none does.
    pub fn estimate(&self, choices: &Choices, options: &Options) -> Result<Plan> {
        tree::estimate(self, choices, options)
    }

    /// Finds a collision, as its columns in rising order. [`run`](crate::run) describes the options
    /// and the observer.
    pub fn solve(
        &self,
        choices: &Choices,
        options: &Options,
        mut observer: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Outcome<Solution>> {
        tree::solve(self, choices, options, &mut observer)
    }

    /// Whether the columns, counted from 0 and in any order, are a collision: they add up to zero,
    /// and each block that has any has two. Both inputs take the same column from every other block.
    /// It is false if r is above 256.
    pub fn verify(&self, columns: &[u64]) -> bool {
        let (mut sorted, block) = (columns.to_vec(), u64::from(self.n / self.w));
        sorted.sort_unstable();
        let is_pair = |pair: &[u64]| matches!(*pair, [a, b] if a < b && b < self.n.into());
        let sum = |sum, &column: &u64| xor(sum, self.columns()[column as usize]);
        self.r <= MAX_BITS
            && !sorted.is_empty()
            && sorted.chunk_by(|a, b| a / block == b / block).all(is_pair)
            && sorted.iter().fold([0; 4], sum) == [0; 4]
    }

    fn columns(&self) -> &[Value] {
        self.columns.get_or_init(|| {
            let (n, r) = (self.n as usize, self.r as usize);
            let order_of_two = |p| {
                (1..p)
                    .scan(1, |power, _| {
                        *power = *power * 2 % p;
                        Some(*power)
                    })
                    .position(|power| power == 1)
            };
            let p = (r..).find(|&p| order_of_two(p) == Some(p - 2)).expect("there is such a prime");
            let digits = super::pi::digits(n.div_ceil(r) * p.next_multiple_of(8));
            let mut columns = Vec::with_capacity(n + r);
            for digits in digits.chunks(p.next_multiple_of(8)) {
                let mut column: Value = [0; 4];
                // Each shift brings in the next digit down, and the first r only fill the column.
                for digit in (0..r).rev().chain((0..p).rev().take(r - 1)).zip(1..) {
                    column = tree::low_bits(tree::shift_left(column, 1), self.r);
                    column[0] |= u64::from(digits[digit.0] & 1);
                    columns.extend((digit.1 >= r).then_some(column));
                }
            }
            columns.truncate(n);
            columns
        })
    }

    /// The bits of a column's index in a block. Only a power of two of them is used.
    fn block_bits(&self) -> u32 {
        (self.n / self.w).ilog2()
    }

    /// A collision has two *slots* in each block, and each list fills some in a row. It takes a pair
    /// of columns from a whole block, and a column from its own half of a shared one.
    fn picks(&self, depth: u32, list: usize) -> Vec<Pick> {
        let (slots, bits) = ((2 * self.w as usize) >> depth, self.block_bits());
        let (mut slot, end, mut picks) = (list * slots, (list + 1) * slots, Vec::new());
        while slot < end {
            let (first, is_pair) =
                (slot / 2 * (self.n / self.w) as usize, slot % 2 == 0 && slot + 1 < end);
            picks.push(match is_pair {
                true => Pick { first, bits, is_pair },
                false => {
                    Pick { first: first + ((slot % 2) << (bits - 1)), bits: bits - 1, is_pair }
                }
            });
            slot += 1 + usize::from(is_pair);
        }
        picks
    }
}

/// A choice among `2^bits` columns. A pair is one of them, and the one up to half the way round from
/// it. Those exactly half the way round come twice, which does no harm.
struct Pick {
    first: usize,
    bits: u32,
    is_pair: bool,
}

/// Shows `visit` the columns of an entry.
#[inline(always)]
fn each_column(picks: &[Pick], mut position: u64, mut visit: impl FnMut(usize)) {
    for &Pick { first, bits, is_pair } in picks {
        let (mask, column) = ((1 << bits) - 1, position as usize);
        visit(first + (column & mask));
        position >>= bits;
        if is_pair {
            visit(first + (((column & mask) + 1 + (position as usize & mask >> 1)) & mask));
            position >>= bits - 1;
        }
    }
}

impl Problem for Fsb {
    fn bits(&self) -> u32 {
        self.r
    }

    fn depths(&self) -> RangeInclusive<u32> {
        1..=(2 * self.w).ilog2().min(tree::MAX_DEPTH)
    }

    fn log_len(&self, depth: u32, list: usize) -> f64 {
        let bits = |pick: &Pick| if pick.is_pair { 2 * pick.bits - 1 } else { pick.bits };
        self.picks(depth, list).iter().map(bits).sum::<u32>().into()
    }

    /// Pi may take a minute, in steps that cannot be cut short. So it gets a thread, which a stop leaves
    /// to finish. Without one, the first use of the columns makes them.
    fn prepare(&self, is_stopping: &dyn Fn() -> bool) -> bool {
        let (fsb, (done, waiting)) = (self.clone(), mpsc::channel());
        _ = thread::Builder::new().spawn(move || done.send(fsb.columns().len()));
        while waiting.recv_timeout(POLL) == Err(mpsc::RecvTimeoutError::Timeout) {
            if is_stopping() {
                return false;
            }
        }
        true
    }

    fn add_values(&self, depth: u32, list: usize, positions: &[u64], sums: &mut [Value]) {
        let (picks, columns) = (self.picks(depth, list), self.columns());
        for (sum, &position) in sums.iter_mut().zip(positions) {
            each_column(&picks, position, |column| *sum = xor(*sum, columns[column]));
        }
    }

    fn indices(&self, depth: u32, positions: &[u64]) -> Vec<u64> {
        let mut columns = Vec::new();
        for (list, &position) in positions.iter().enumerate() {
            each_column(&self.picks(depth, list), position, |column| columns.push(column as u64));
        }
        columns.sort_unstable();
        columns
    }

    fn is_solved_by(&self, indices: &[u64]) -> bool {
        self.verify(indices)
    }

    fn is_collision(&self) -> bool {
        true
    }

    fn is_whole(&self, _: u32) -> bool {
        false
    }

    fn resident_bytes(&self) -> u64 {
        u64::from(self.n) * size_of::<Value>() as u64
    }

    fn identity(&self) -> [String; 3] {
        ["birthday fsb".into(), self.to_string(), format!("{:?}", self.parameters())]
    }
}

impl FromStr for Fsb {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut values = [("n", None), ("w", None), ("r", None)];
        for (line, entry) in text::entries(text) {
            let error = |cause: &str| ErrorKind::Syntax.because(cause).on_line(line);
            let (name, number) = entry
                .split_once(['=', ':'])
                .ok_or_else(|| error("expected a line such as `r = 192`"))?;
            let known =
                values.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
            let (_, value) = known.ok_or_else(|| error("the name is not n, w or r"))?;
            let number = number
                .trim()
                .parse()
                .map_err(|_| error("the value is no decimal number below 2^32"))?;
            if value.replace(number).is_some() {
                return Err(error("the name comes twice"));
            }
        }
        let missing =
            |name| ErrorKind::Syntax.because(format_args!("the line `{name} = ...` is missing"));
        let [n, w, r] = values.map(|(name, value)| value.ok_or_else(|| missing(name)));
        Self::new(n?, w?, r?)
    }
}

impl fmt::Display for Fsb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "n = {}\nw = {}\nr = {}\n", self.n, self.w, self.r)
    }
}

impl fmt::Debug for Fsb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fsb").field("n", &self.n).field("w", &self.w).field("r", &self.r).finish()
    }
}
