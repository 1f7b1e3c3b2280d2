//! GHASH by carry-less products.
//!
//! With its bytes reversed, a block is an element of POLYVAL's field, where a product is followed
//! by a division by x^128, and the key is multiplied by x (RFC 8452, appendix A). Each block of a
//! run is multiplied by its own power of the key, so one reduction serves the run. By Karatsuba's
//! method a block takes three products, and the reduction takes two.

use widelane_simd::ct::{Mask, wipe};
use widelane_simd::{Aligned, CarryLess, Cpu, Lanes, QuadLanes, Simd, Vector, unroll};

use super::GROUP;
use widelane_arith::aes::{first_block, splat};

units! {
    [
        VaesClmul512 = vaes_clmul512, "vaes512", "x86_64";
        VaesClmul256 = vaes_clmul256, "vaes256", "x86_64";
        Clmul = clmul, super::unit::NARROW, "x86_64" | "aarch64";
    ]
    fn fill(powers: &mut Powers, key: u128) = fill_lanes;
    fn update(powers: &Powers, state: &mut [u8; 16], data: &[u8]) = update_lanes;
}

/// x^127 + x^126 + x^121, the middle of the modulus, over x^64.
const MODULUS: u64 = 0xc2 << 56;

#[derive(Clone)]
pub(crate) struct Ghash {
    pub(super) powers: Powers,
    unit: Unit,
}

impl Ghash {
    #[inline]
    pub(crate) fn new(cpu: Cpu, h: &[u8; 16]) -> Option<Self> {
        let mut ghash = Self::unkeyed(cpu)?;
        ghash.set_key(h);
        Some(ghash)
    }

    #[inline(always)]
    pub(super) fn unkeyed(cpu: Cpu) -> Option<Self> {
        Some(Self { unit: Unit::best(cpu)?, powers: Powers::EMPTY })
    }

    pub(super) fn set_key(&mut self, h: &[u8; 16]) {
        let h = u128::from_be_bytes(*h);
        let carry = Mask::from_bit((h >> 127) as u64).bits();
        let doubled = h << 1 ^ u128::from(carry & MODULUS) << 64 ^ u128::from(carry & 1);
        fill(self.unit, &mut self.powers, doubled);
    }

    /// Pads the last block with zeros.
    pub(crate) fn update(&self, state: &mut [u8; 16], data: &[u8]) {
        update(self.unit, &self.powers, state, data);
    }
}

/// The blocks that share a reduction: whole groups at any width.
const RUN: usize = 4 * GROUP;
/// The highest power kept. The last run may be this long, to spare a short one its reduction.
const HIGHEST: usize = RUN + 8;
/// Two vectors may start at the last power.
const TABLE: usize = 16 * HIGHEST + 128;

/// Where a power of the key lies. They fall, as a run of blocks needs them.
const fn place(power: usize) -> usize {
    16 * (HIGHEST - power)
}

/// The powers of the key, for vectors of one width.
#[derive(Clone)]
pub(super) struct Powers {
    whole: Aligned<[u8; TABLE]>,
    /// The XOR of each power's halves, and beside it that of the power a vector further on.
    folded: Aligned<[u8; TABLE]>,
}

impl Powers {
    const EMPTY: Self = Self { whole: Aligned([0; TABLE]), folded: Aligned([0; TABLE]) };
}

impl Drop for Powers {
    fn drop(&mut self) {
        wipe(&mut self.whole.0);
        wipe(&mut self.folded.0);
    }
}

#[inline(always)]
pub(super) fn reversed<V: QuadLanes>(simd: V::Simd, blocks: V) -> V {
    let pattern = V::splat_pair(simd, &[0x0809_0a0b_0c0d_0e0f, 0x0001_0203_0405_0607]);
    // Without the barrier, the compiler merges this shuffle with later ones, and makes more.
    blocks.shuffle_bytes(pattern).opaque()
}

/// In each quad, the XOR of the halves of `a`, and then that of `b`.
#[inline(always)]
fn fold<V: QuadLanes>(a: V, b: V) -> V {
    let [even, odd] = a.zip(b);
    even ^ odd
}

/// A sum of products that awaits its reduction.
#[derive(Clone, Copy)]
struct Sum<E: CarryLess> {
    token: E,
    low: Vector<E>,
    middle: Vector<E>,
    high: Vector<E>,
}

impl<E: CarryLess> Sum<E> {
    #[inline(always)]
    fn zero(token: E) -> Self {
        let zero = Lanes::splat(token.simd(), 0);
        Self { token, low: zero, middle: zero, high: zero }
    }

    #[inline(always)]
    fn product(token: E, a: Vector<E>, b: Vector<E>) -> Self {
        let middle = token.mul_even(a ^ a.swap_halves(), b ^ b.swap_halves());
        Self { token, low: token.mul_even(a, b), middle, high: token.mul_odd(a, b) }
    }

    /// Adds two vectors of elements, times the powers from `power` down.
    #[inline(always)]
    fn add(&mut self, powers: &Powers, power: usize, [a, b]: [Vector<E>; 2]) {
        let (token, simd, start) = (self.token, self.token.simd(), place(power));
        let first = Lanes::load(simd, &powers.whole.0[start..]);
        let second = Lanes::load(simd, &powers.whole.0[start + Vector::<E>::BYTES..]);
        let folded = Lanes::load(simd, &powers.folded.0[start..]);
        if E::Simd::HAS_TERNARY {
            let both = fold(a, b);
            self.low = self.low.xor3(token.mul_even(a, first), token.mul_even(b, second)).pinned();
            self.high = self.high.xor3(token.mul_odd(a, first), token.mul_odd(b, second)).pinned();
            self.middle = self
                .middle
                .xor3(token.mul_even(both, folded), token.mul_odd(both, folded))
                .pinned();
            return;
        }
        // One product at a time, as the cipher leaves few registers.
        for (elements, factors) in [(a, first), (b, second)] {
            self.low = (self.low ^ token.mul_even(elements, factors)).pinned();
            self.high = (self.high ^ token.mul_odd(elements, factors)).pinned();
        }
        let both = fold(a, b);
        self.middle = (self.middle ^ token.mul_even(both, folded)).pinned();
        self.middle = (self.middle ^ token.mul_odd(both, folded)).pinned();
    }

    /// Montgomery's reduction in each quad, 64 bits at a time.
    #[inline(always)]
    fn reduce_quads(self) -> Vector<E> {
        let Self { token, low, middle, high } = self;
        let modulus = Lanes::splat(token.simd(), MODULUS);
        let middle = middle.xor3(low, high).xor3(low.swap_halves(), token.mul_even(low, modulus));
        high.xor3(middle.swap_halves(), token.mul_even(middle, modulus))
    }
}

/// A hash of a known number of blocks. They come in whole groups, and then in pairs of vectors.
pub(super) struct Hasher<'a, E: CarryLess> {
    powers: &'a Powers,
    sum: Sum<E>,
    /// The hash before this run, in the first quad, until it joins the run's first block.
    state: Vector<E>,
    /// The blocks that are left in this run, and after it.
    power: usize,
    later: usize,
}

impl<'a, E: CarryLess> Hasher<'a, E> {
    #[inline(always)]
    pub(super) fn new(token: E, powers: &'a Powers, state: Vector<E>, blocks: usize) -> Self {
        let power = if blocks <= HIGHEST { blocks } else { RUN };
        Self { powers, sum: Sum::zero(token), state, power, later: blocks - power }
    }

    /// Adds one pair of a group's vectors, in any order. `end_group` follows the four.
    #[inline(always)]
    pub(super) fn add_from_group(&mut self, group: &[u8], pair: usize) {
        let (simd, bytes, quads) = (self.sum.token.simd(), Vector::<E>::BYTES, Vector::<E>::QUADS);
        let a: Vector<E> = reversed(simd, Lanes::load(simd, &group[2 * pair * bytes..]));
        let b = reversed(simd, Lanes::load(simd, &group[(2 * pair + 1) * bytes..]));
        // The clamp changes nothing, but spares the bounds checks.
        let power = self.power.clamp(GROUP * quads, HIGHEST) - 2 * pair * quads;
        self.sum.add(self.powers, power, [if pair == 0 { a ^ self.state } else { a }, b]);
    }

    #[inline(always)]
    pub(super) fn end_group(&mut self) {
        let token = self.sum.token;
        self.state = Lanes::splat(token.simd(), 0);
        self.power -= GROUP * Vector::<E>::QUADS;
        if self.power == 0 && self.later > 0 {
            *self = Self::new(token, self.powers, self.finish(), self.later);
        }
    }

    /// The first pair comes last, as it may wait for a reduction.
    #[inline(always)]
    pub(super) fn add_group(&mut self, group: &[u8]) {
        unroll!(pair in [1 2 3 0] { self.add_from_group(group, pair) });
        self.end_group();
    }

    /// Adds two vectors of elements. The last pair may end in zeros that are not counted.
    #[inline(always)]
    pub(super) fn add_pair(&mut self, [a, b]: [Vector<E>; 2]) {
        self.sum.add(self.powers, self.power.min(HIGHEST), [a ^ self.state, b]);
        self.state = Lanes::splat(self.sum.token.simd(), 0);
        self.power = self.power.wrapping_sub(2 * Vector::<E>::QUADS);
    }

    /// Adds less than a group, padded with zeros.
    #[inline(always)]
    pub(super) fn add_rest(&mut self, mut data: &[u8]) {
        let simd = self.sum.token.simd();
        while !data.is_empty() {
            self.add_pair([take_vector(simd, &mut data), take_vector(simd, &mut data)]);
        }
    }

    /// Ends with GCM's block of two lengths, and returns the hash in the standard's byte order.
    #[inline(always)]
    pub(super) fn finish_with(&mut self, lengths: [usize; 2]) -> Vector<E> {
        let (token, Sum { low, middle, high, .. }) = (self.sum.token, self.sum);
        let (simd, [aad, text]) = (token.simd(), lengths);
        let bits =
            Vector::<E>::from_words(simd, &[8 * text as u64, 8 * aad as u64, 0, 0, 0, 0, 0, 0]);
        let key = Lanes::load(simd, &self.powers.whole.0[place(1)..]);
        let last = Sum::product(token, bits ^ self.state, key);
        self.sum = Sum {
            token,
            low: low ^ last.low,
            middle: middle ^ last.middle,
            high: high ^ last.high,
        };
        reversed(simd, self.finish())
    }

    /// The hash, in the first quad alone.
    #[inline(always)]
    fn finish(&self) -> Vector<E> {
        self.sum.reduce_quads().fold_quads()
    }
}

/// The state after `data`, padded with zeros.
#[inline(always)]
pub(super) fn absorb<E: CarryLess>(
    token: E,
    powers: &Powers,
    state: Vector<E>,
    mut data: &[u8],
) -> Vector<E> {
    if data.is_empty() {
        return state;
    }
    let mut hasher = Hasher::new(token, powers, state, data.len().div_ceil(16));
    while let Some(group) = data.split_off(..GROUP * Vector::<E>::BYTES) {
        hasher.add_group(group);
    }
    hasher.add_rest(data);
    hasher.finish()
}

/// The elements in the next vector of `data`, which may be short or empty.
#[inline(always)]
fn take_vector<V: QuadLanes>(simd: V::Simd, data: &mut &[u8]) -> V {
    let blocks = match data.split_off(..V::BYTES) {
        Some(whole) => V::load(simd, whole),
        None => V::load_partial(simd, core::mem::take(data)),
    };
    reversed(simd, blocks)
}

/// `block` in the first quad alone.
#[inline(always)]
fn lone<V: QuadLanes>(simd: V::Simd, block: &[u8; 16]) -> V {
    if V::QUADS == 1 { V::load(simd, block) } else { V::load_partial(simd, block) }
}

#[inline(always)]
fn update_lanes<E: CarryLess>(token: E, powers: &Powers, state: &mut [u8; 16], data: &[u8]) {
    let simd = token.simd();
    let start = reversed(simd, lone(simd, state));
    *state = first_block(reversed(simd, absorb(token, powers, start, data)));
}

/// Makes the powers of `key`: one vector of them, and then twice as many each time.
#[inline(always)]
fn fill_lanes<E: CarryLess>(token: E, powers: &mut Powers, key: u128) {
    let (simd, quads, bytes) = (token.simd(), Vector::<E>::QUADS, Vector::<E>::BYTES);
    let whole = &mut powers.whole.0;
    let key: Vector<E> = splat(simd, &key.to_le_bytes());
    let (mut factor, mut first) = (key, [[0; 16]; 4]);
    for quad in (0..quads).rev() {
        first[quad] = first_block(factor);
        if quad > 0 {
            factor = Sum::product(token, factor, key).reduce_quads();
        }
    }
    Vector::<E>::load(simd, first.as_flattened()).store(&mut whole[place(quads)..]);

    let mut known = quads;
    while known < HIGHEST {
        let next_factor = Sum::product(token, factor, factor).reduce_quads();
        let mut power = quads;
        while power <= known.min(HIGHEST - known) {
            let source = Lanes::load(simd, &whole[place(power)..]);
            Sum::product(token, source, factor)
                .reduce_quads()
                .store(&mut whole[place(known + power)..]);
            power += quads;
        }
        (known, factor) = (2 * known, next_factor);
    }
    for index in 0..HIGHEST / quads {
        let [a, b] = [&whole[index * bytes..], &whole[(index + 1) * bytes..]];
        fold::<Vector<E>>(Lanes::load(simd, a), Lanes::load(simd, b))
            .store(&mut powers.folded.0[index * bytes..]);
    }
}
