//! One message.

use widelane_simd::{Aligned, InOut, Simd, ct::wipe, kernel};

use super::{Direction, scheme::Scheme, stitched};
use crate::poly1305::Hasher;
use crate::secret::Secret;
use crate::stream::kernels::{self, MAX_PASS, stretched_len};
use crate::stream::{BLOCK, State};

kernel! {
    /// XORs the keystream into `data`, and returns the tag of the ciphertext side.
    pub(crate) fn crypt<C: Scheme>(
        direction: Direction, state: &State<C::Family>, aad: &[u8], data: InOut<'_>,
    ) -> u128 = crypt_lanes
}

#[inline(always)]
fn crypt_lanes<S: Simd, C: Scheme>(
    simd: S,
    direction: Direction,
    state: &State<C::Family>,
    aad: &[u8],
    data: InOut<'_>,
) -> u128 {
    let keystream = &mut Aligned([0; MAX_PASS]).0[..stretched_len::<S>()];
    let tag = if const { stitched::pays::<S>() } {
        stitched::crypt::<S, C>(simd, direction, state, aad, data, keystream)
    } else {
        in_turns::<S, C>(simd, direction, state, aad, data, keystream)
    };
    wipe(keystream);
    tag
}

/// The cipher and the hash take turns, on spans that stay in the cache.
#[inline(always)]
fn in_turns<S: Simd, C: Scheme>(
    simd: S,
    direction: Direction,
    state: &State<C::Family>,
    aad: &[u8],
    mut data: InOut<'_>,
    keystream: &mut [u8],
) -> u128 {
    const SPAN: usize = 16 * MAX_PASS;
    let (level, lengths) = (simd.level(), (aad.len(), data.len()));
    kernels::keystream(level, state, 0, C::START + data.len(), keystream);
    let mut hasher = Hasher::new(&keystream.as_chunks().0[0]);
    hasher.absorb_zero_padded(simd, aad);

    // The first span also uses up the keystream that came with the hash's key.
    let (mut left_over, mut counter) = (&keystream[C::START..], (keystream.len() / BLOCK) as u64);
    let mut spare = Secret([0; BLOCK]);
    loop {
        let mut span = data.take(left_over.len() + SPAN);
        let mut tag = None;
        if direction == Direction::Decrypt {
            tag = hash::<S, C>(simd, &mut hasher, span.input(), data.is_empty().then_some(lengths));
        }
        let mut rest = span.reborrow();
        simd.xor_bytes(left_over, rest.take(left_over.len()));
        kernels::xor(level, state, counter, rest, &mut spare.0);
        if direction == Direction::Encrypt {
            tag =
                hash::<S, C>(simd, &mut hasher, span.output(), data.is_empty().then_some(lengths));
        }
        if let Some(tag) = tag {
            return tag;
        }
        (left_over, counter) = (&[], counter + (SPAN / BLOCK) as u64);
    }
}

/// Hashes a span. The last one comes with the two lengths, and gives the tag.
#[inline(always)]
fn hash<S: Simd, C: Scheme>(
    simd: S,
    hasher: &mut Hasher,
    ciphertext: &[u8],
    lengths: Option<(usize, usize)>,
) -> Option<u128> {
    let rest = hasher.absorb(simd, ciphertext);
    let (aad_len, len) = lengths?;
    Some(C::tag(simd, hasher, rest, aad_len, len))
}
