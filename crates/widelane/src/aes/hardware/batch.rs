//! The short messages of a batch.
//!
//! Alone, a short message waits for its rounds and then for its hash, and the units are mostly
//! idle. Here the cipher passes over all of them, and the hash does in a pass of its own. The steps
//! of a pass are short and independent, so the CPU runs several at once.

use widelane_simd::{AesRounds, CarryLess, Lanes, QuadLanes, Vector};

use super::Gcm;
use super::counter::{Counters, xor_some};
use super::ghash::{Hasher, absorb};
use crate::aead::Direction;
use crate::aes::job::Job;
use widelane_arith::aes::{first_block, splat};

/// From five blocks on, a message fills the units well enough by itself.
#[inline(always)]
pub(super) fn is_short(job: &Job<'_, Gcm>) -> bool {
    job.data.len() <= 64
}

/// Each pass XORs its part into the tag.
#[inline(always)]
pub(super) fn short_jobs_lanes<E: AesRounds + CarryLess>(
    token: E,
    direction: Direction,
    jobs: &mut [Job<'_, Gcm>],
) {
    let hashes_first = direction == Direction::Decrypt;
    for is_first in [true, false] {
        for job in jobs.iter_mut().filter(|job| is_short(job)) {
            let part = match Vector::<E>::QUADS {
                _ if is_first == hashes_first => hash(token, job),
                1 => encrypt::<E, 5>(token, job),
                2 => encrypt::<E, 3>(token, job),
                _ => encrypt::<E, 2>(token, job),
            };
            job.tag =
                first_block(if is_first { part } else { part ^ splat(token.simd(), &job.tag) });
        }
    }
}

/// Applies `N - 1` vectors of keystream, and returns the tag's mask.
#[inline(always)]
fn encrypt<E: AesRounds, const N: usize>(token: E, job: &mut Job<'_, Gcm>) -> Vector<E> {
    let counters = Counters::<Vector<E>>::new(token.simd(), &job.j0);
    let mut states = counters.plus(1).take::<N>();
    states[N - 1] = counters.blocks();
    let pads = job.key.cipher.schedule.apply::<E, N, false>(token, states);
    let mut data = job.data.reborrow();
    for &pad in &pads[..N - 1] {
        xor_some(token.simd(), pad, &mut data);
    }
    pads[N - 1]
}

/// A batch works in place, so the input is the ciphertext in both directions.
#[inline(always)]
fn hash<E: CarryLess>(token: E, job: &Job<'_, Gcm>) -> Vector<E> {
    debug_assert!(job.data.is_in_place());
    let (powers, text) = (&job.key.ghash.powers, job.data.input());
    let state = absorb(token, powers, Lanes::splat(token.simd(), 0), job.aad);
    let mut hasher = Hasher::new(token, powers, state, text.len().div_ceil(16) + 1);
    hasher.add_rest(text);
    hasher.finish_with([job.aad.len(), text.len()])
}
