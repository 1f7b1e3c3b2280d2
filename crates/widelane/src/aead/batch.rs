//! Many messages under one key.
//!
//! Alone, a short message leaves most lanes empty and waits for its Poly1305 key. Here the blocks
//! of all packets share the lanes, and each packet is hashed during the passes for later ones.

use widelane_arith::p1305::Block;
use widelane_simd::{Aligned, InOut, Simd, ct::wipe, kernel};

use super::{Direction, Packet, TAG, key::Key, scheme::Scheme};
use crate::Error;
use crate::poly1305::{Hasher, check_tag};
use crate::stream::queue::{Job, MAX_JOB, Queue, RING};
use crate::stream::{BLOCK, Family, extended_rows, rows};

/// How many packets are planned at once.
const GROUP: usize = 32;

/// With fewer hash blocks than this left, a pass is not started for their sake.
const WORTH_HIDING: usize = 12;

pub(super) fn run<C: Scheme, const N: usize>(
    key: &Key<C, N>,
    direction: Direction,
    packets: &mut [Packet<'_>],
) {
    for group in packets.chunks_mut(GROUP) {
        for packet in group.iter_mut() {
            packet.outcome = Err(Error::Unprocessed);
        }
        if group.len() > 1 {
            queued::<C>(key.level, direction, &key.bytes.0, N, group);
        }
        // The single form takes the rest: long packets, and faulty ones, whose error it names.
        for packet in group.iter_mut().filter(|packet| packet.outcome == Err(Error::Unprocessed)) {
            let result = single(key, direction, packet);
            record::<C>(direction, packet, result);
        }
    }
}

fn single<C: Scheme, const N: usize>(
    key: &Key<C, N>,
    direction: Direction,
    packet: &mut Packet<'_>,
) -> Result<(), Error> {
    let error = Error::InvalidLength { what: "nonce", expected: N, actual: packet.nonce.len() };
    let nonce = packet.nonce.try_into().map_err(|_| error)?;
    match direction {
        Direction::Encrypt => key.encrypt_in_place(nonce, packet.buffer, packet.aad),
        Direction::Decrypt => key.decrypt_in_place(nonce, packet.buffer, packet.aad).map(drop),
    }
}

#[inline(always)]
fn record<C: Scheme>(direction: Direction, packet: &mut Packet<'_>, result: Result<(), Error>) {
    let len = packet.buffer.len();
    packet.outcome = result.map(|()| match direction {
        Direction::Encrypt => 0..len,
        Direction::Decrypt if C::TAG_FIRST => TAG..len,
        Direction::Decrypt => 0..len - TAG,
    });
}

/// The blocks of keystream that a packet needs, if it is sound and short enough for the queue.
#[inline(always)]
fn blocks_needed<C: Scheme>(packet: &Packet<'_>, nonce_len: usize) -> Option<usize> {
    let len = packet.buffer.len().checked_sub(TAG)?;
    let fits = packet.nonce.len() == nonce_len
        && len <= MAX_JOB - C::START
        && C::check(len, packet.aad).is_ok();
    fits.then(|| (C::START + len).div_ceil(BLOCK))
}

#[inline(always)]
fn queued_lanes<S: Simd, C: Scheme>(
    simd: S,
    direction: Direction,
    key: &[u8; 32],
    nonce_len: usize,
    packets: &mut [Packet<'_>],
) {
    // With one block a pass, there is nothing to share.
    if const { S::CHAINS == 1 } {
        return;
    }
    let mut ring = Aligned([0; RING]);
    let (mut jobs, mut owners, mut count) = ([Job::default(); GROUP], [(0, 0); GROUP], 0);
    for (index, packet) in packets.iter().enumerate() {
        if let Some(blocks) = blocks_needed::<C>(packet, nonce_len) {
            jobs[count] = match nonce_len {
                12 => Job { rows: rows::<C::Family>(key, &packet.nonce[..12]), blocks },
                _ => Job { rows: rows::<C::Family>(key, &packet.nonce[..16]), blocks: 1 },
            };
            owners[count] = (index, blocks);
            count += 1;
        }
    }
    let (jobs, owners) = (&mut jobs[..count], &owners[..count]);

    // A long nonce takes one block to derive a key, and these share lanes too.
    if nonce_len == 24 {
        let mut queue = Queue::new(jobs, &mut ring.0);
        while queue.can_advance() {
            advance::<C::Family>(simd.level(), &mut queue, &mut Hasher::default(), &[]);
        }
        for ((job, &(index, blocks)), block) in
            jobs.iter_mut().zip(owners).zip(ring.0.as_chunks().0)
        {
            *job = Job { rows: extended_rows::<C::Family>(block, packets[index].nonce), blocks };
        }
    }

    let mut queue = Queue::new(jobs, &mut ring.0);
    for &(index, blocks) in owners {
        while queue.ready() < BLOCK * blocks {
            advance::<C::Family>(simd.level(), &mut queue, &mut Hasher::default(), &[]);
        }
        let result = crypt_front::<S, C>(simd, direction, &mut queue, &mut packets[index]);
        record::<C>(direction, &mut packets[index], result);
        queue.release(blocks);
    }
    wipe(jobs);
    wipe(&mut ring.0);
}

kernel! {
    /// Processes the packets that suit the queue, of at most `GROUP`. Nonces have 12 or 24 bytes.
    fn queued<C: Scheme>(
        direction: Direction, key: &[u8; 32], nonce_len: usize, packets: &mut [Packet<'_>]
    ) = queued_lanes
}

/// Processes the packet whose keystream is at the front of the queue.
#[inline(always)]
fn crypt_front<S: Simd, C: Scheme>(
    simd: S,
    direction: Direction,
    queue: &mut Queue<'_>,
    packet: &mut Packet<'_>,
) -> Result<(), Error> {
    let (text, tag) = C::split_mut(packet.buffer)?;
    let mut hasher = Hasher::new(&queue.front().as_chunks().0[0]);
    hasher.absorb_zero_padded(simd, packet.aad);
    if direction == Direction::Encrypt {
        queue.xor(simd, C::START, InOut::in_place(text));
    }
    let mut unhashed = &*text;
    while unhashed.len() >= 16 * WORTH_HIDING && queue.can_advance() {
        let hashed = advance::<C::Family>(simd.level(), queue, &mut hasher, unhashed.as_chunks().0);
        unhashed = &unhashed[16 * hashed..];
    }
    let right_tag = C::tag(simd, &mut hasher, unhashed, packet.aad.len(), text.len());
    match direction {
        Direction::Encrypt => *tag = right_tag.to_le_bytes(),
        Direction::Decrypt => {
            check_tag(right_tag, tag)?;
            queue.xor(simd, C::START, InOut::in_place(text));
        }
    }
    Ok(())
}

#[inline(always)]
fn advance_lanes<S: Simd, F: Family>(
    simd: S,
    queue: &mut Queue<'_>,
    hasher: &mut Hasher,
    blocks: &[Block],
) -> usize {
    let mut sideline = hasher.beside(blocks);
    queue.advance::<S, F>(simd, &mut sideline);
    blocks.len() - sideline.stop()
}

kernel! {
    /// Runs one pass of the queue, and returns how many of `blocks` it hashed meanwhile.
    fn advance<F: Family>(
        queue: &mut Queue<'_>, hasher: &mut Hasher, blocks: &[Block]
    ) -> usize = advance_lanes
}
