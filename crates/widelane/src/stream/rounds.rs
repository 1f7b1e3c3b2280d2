//! Many blocks at once, in two layouts (Schwabe's talk on vectors, "Salsa20 in NEON").
//!
//! A pass holds `N` *sets* of four vectors, and a round is one quarter round on each set.
//!
//! - In **rows**, each quad is a row of one block. The second round shuffles the quads.
//! - In **columns**, each lane is one word of its own block, and set `j` is column `j`. The second
//!   round only regroups registers, and one transposition at the end gives four sets of rows.
//!
//! Columns are cheaper, but come only in fours. So the first four sets are in columns if there are
//! that many, and any others in rows. A short message takes few sets; a long one takes as many as
//! the level needs to hide its latency.

use widelane_simd::{Lanes, Level, Simd, Spilled, U32Lanes, unroll};

use super::{Family, State};

pub(crate) type Set<S> = [<S as Simd>::U32; 4];

/// The most sets on any level.
pub(crate) const MAX_SETS: usize = 6;

#[inline(always)]
const fn in_columns<const N: usize>(set: usize) -> bool {
    N >= 4 && set < 4
}

/// Work for the scalar unit, done in small steps while the vector unit runs the rounds.
pub(crate) trait Sideline {
    fn steps_left(&self) -> usize;
    fn step(&mut self, level: Level);
}

/// No work.
impl Sideline for () {
    #[inline(always)]
    fn steps_left(&self) -> usize {
        0
    }

    #[inline(always)]
    fn step(&mut self, _: Level) {}
}

/// The keystream of `N * QUADS` blocks from number `counter` on, in the order of its bytes.
#[inline(always)]
pub(crate) fn blocks<S: Simd, F: Family, const N: usize>(
    simd: S,
    state: &State<F>,
    counter: u64,
    sideline: &mut impl Sideline,
) -> [Set<S>; N] {
    let mut sets = input::<S, F, N>(simd, state, counter);
    mix::<S, F, N>(simd, &mut sets, state.double_rounds, sideline);
    output::<S, F, N>(simd, sets, input::<S, F, N>(simd, state, counter))
}

/// Runs the rounds, with as much of the sideline between them as they can hide.
#[inline(always)]
pub(crate) fn mix<S: Simd, F: Family, const N: usize>(
    simd: S,
    sets: &mut [Set<S>; N],
    mut double_rounds: usize,
    sideline: &mut impl Sideline,
) {
    const STEPS: usize = 3;
    let mut spilled = [Spilled::new(sets[0][SLACK_ROW]); N];
    for i in 0..N {
        spilled[i] = Spilled::new(sets[i][SLACK_ROW]);
    }
    while double_rounds > 0 && sideline.steps_left() >= STEPS {
        double_round::<S, F, N>(simd, sets, &mut spilled, sideline, STEPS);
        double_rounds -= 1;
    }
    for _ in 0..double_rounds {
        double_round::<S, F, N>(simd, sets, &mut spilled, sideline, 0);
    }
    if spills::<S, N>() {
        for i in 0..N {
            sets[i][SLACK_ROW] = spilled[i].get();
        }
    }
}

/// In both families, the row that has the longest wait from one round to the next.
const SLACK_ROW: usize = 2;

/// Whether the sets fill all registers, so that `SLACK_ROW` must live in memory.
#[inline(always)]
const fn spills<S: Simd, const N: usize>() -> bool {
    N >= 4 && S::REGISTERS <= 4 * N
}

#[inline(always)]
fn double_round<S: Simd, F: Family, const N: usize>(
    simd: S,
    sets: &mut [Set<S>; N],
    spilled: &mut [Spilled<S::U32>; N],
    sideline: &mut impl Sideline,
    steps: usize,
) {
    unroll!(q in [0 1 2 3 4 5 6 7 8 9 10 11] {
        if q < 2 * N {
            share::<N>(simd.level(), sideline, steps, q);
            quarter_round::<S, F, N>(sets, spilled, q);
        }
    });
}

#[inline(always)]
fn quarter_round<S: Simd, F: Family, const N: usize>(
    sets: &mut [Set<S>; N],
    spilled: &mut [Spilled<S::U32>; N],
    q: usize,
) {
    let mut words = sets[0];
    for k in 0..4 {
        let (set, row, turn) = source::<F, N>(q, k);
        let spill = spills::<S, N>() && row == SLACK_ROW;
        words[k] = if spill { spilled[set].get() } else { sets[set][row] }.rotate_quads(turn);
    }
    words = F::quarter_round(words);
    for k in 0..4 {
        let (set, row, turn) = source::<F, N>(q, k);
        let word = words[k].rotate_quads(4 - turn);
        if spills::<S, N>() && row == SLACK_ROW {
            spilled[set].set(word);
        } else {
            sets[set][row] = word;
        }
    }
}

/// Spreads `steps` steps evenly over the `2 N` quarter rounds of a double round.
#[inline(always)]
fn share<const N: usize>(
    level: Level,
    sideline: &mut impl Sideline,
    steps: usize,
    quarter_round: usize,
) {
    for step in 0..steps {
        if step * 2 * N / steps == quarter_round {
            sideline.step(level);
        }
    }
}

/// The set and row that hold argument `k` of quarter round `q`, and how far to turn its quads.
#[inline(always)]
fn source<F: Family, const N: usize>(q: usize, k: usize) -> (usize, usize, usize) {
    if q < N {
        (q, k, 0)
    } else if in_columns::<N>(q - N) {
        ((q - N + k) % 4, F::SECOND_ROWS[k], 0)
    } else {
        // The row that is finished last stays put, which keeps shuffles off the critical path.
        (q - N, F::SECOND_ROWS[k], (k + 4 - F::LAST_ROW) % 4)
    }
}

#[inline(always)]
fn input<S: Simd, F: Family, const N: usize>(
    simd: S,
    state: &State<F>,
    counter: u64,
) -> [Set<S>; N] {
    let mut sets = [[S::U32::splat(simd, 0); 4]; N];
    for set in 0..N {
        for row in 0..4 {
            sets[set][row] = if in_columns::<N>(set) {
                S::U32::splat(simd, state.rows[row][set])
            } else {
                S::U32::splat_quad(simd, &state.rows[row])
            };
        }
    }

    // Once in rows, quad `q` of set `i` must hold block `i * QUADS + q`.
    let quad = S::U32::from_words(simd, &[0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3]);
    let quads = S::U32::QUADS as u32;
    for set in 0..N {
        let first = match in_columns::<N>(set) {
            true => [0, quads, 2 * quads, 3 * quads],
            false => [set as u32 * quads; 4],
        };
        let start = S::U32::splat(simd, counter as u32);
        let low = start + (quad + S::U32::splat_quad(simd, &first));
        // A small addend carries just if it clears the top bit.
        let high = S::U32::splat(simd, (counter >> 32) as u32) + ((start & (start ^ low)) >> 31);
        for (half, words) in [(0, low), (1, high)] {
            let (row, column) = F::slot(F::INPUT_WORDS[F::COUNTER + half]);
            if !in_columns::<N>(set) {
                sets[set][row] = sets[set][row] + (words & only(simd, column));
            } else if set == column {
                sets[set][row] = sets[set][row] + words;
            }
        }
    }
    sets
}

/// Adds the input to the mixed words, and puts them in the order of the keystream.
#[inline(always)]
pub(crate) fn output<S: Simd, F: Family, const N: usize>(
    simd: S,
    mut sets: [Set<S>; N],
    input: [Set<S>; N],
) -> [Set<S>; N] {
    for set in 0..N {
        for row in 0..4 {
            sets[set][row] = sets[set][row] + input[set][row];
        }
    }
    // Turns the columns back down to where the specification has them.
    let stored = sets;
    for set in 0..N {
        for row in 0..4 {
            for column in 0..4 {
                let word = stored[set][F::slot(4 * row + column).0];
                if !in_columns::<N>(set) {
                    sets[set][row] = only(simd, column).select(word, sets[set][row]);
                } else if set == column {
                    sets[set][row] = word;
                }
            }
        }
    }
    transpose::<S, N>(&mut sets);
    for set in &mut sets {
        *set = S::U32::interleave_quads(*set);
    }
    sets
}

/// Takes the sets that belong in columns to rows, or back.
#[inline(always)]
pub(crate) fn transpose<S: Simd, const N: usize>(sets: &mut [Set<S>; N]) {
    if let Some([a, b, c, d]) = sets.first_chunk_mut() {
        for row in 0..4 {
            [a[row], b[row], c[row], d[row]] = S::U32::transpose([a[row], b[row], c[row], d[row]]);
        }
    }
}

/// Ones in one lane of each quad.
#[inline(always)]
fn only<S: Simd>(simd: S, column: usize) -> S::U32 {
    let mut words = [0; 4];
    words[column] = u32::MAX;
    S::U32::splat_quad(simd, &words)
}
