//! The block cipher.

use widelane_simd::{AesRounds, Cpu, InOut, Lanes, QuadLanes, Vector, afresh};

use super::GROUP;
use super::counter::ctr32_lanes;
use widelane_arith::aes::Schedule;

units! {
    [
        VaesClmul512 = vaes_clmul512, "vaes512", "x86_64";
        VaesClmul256 = vaes_clmul256, "vaes256", "x86_64";
        Aes = aes, super::unit::NARROW, "x86_64" | "aarch64";
    ]
    fn expand(schedule: &mut Schedule, key: &[u8]) = expand_lanes;
    fn encrypt(schedule: &Schedule, data: InOut<'_>) = encrypt_lanes;
    fn decrypt(schedule: &Schedule, data: InOut<'_>) = decrypt_lanes;
    fn ctr32(schedule: &Schedule, first: &[u8; 16], data: InOut<'_>) = ctr32_lanes;
}

/// The name of the back end that [`Cipher::new`] takes.
pub(crate) fn backend(cpu: Cpu) -> Option<&'static str> {
    Unit::best(cpu).map(Unit::name)
}

#[derive(Clone)]
pub(crate) struct Cipher {
    pub(super) schedule: Schedule,
    unit: Unit,
}

impl Cipher {
    /// `key` has 16, 24 or 32 bytes.
    #[inline]
    pub(crate) fn new(cpu: Cpu, key: &[u8]) -> Option<Self> {
        let mut cipher = Self::unkeyed(cpu)?;
        cipher.set_key(key);
        Some(cipher)
    }

    #[inline(always)]
    pub(super) fn unkeyed(cpu: Cpu) -> Option<Self> {
        Some(Self { unit: Unit::best(cpu)?, schedule: Schedule::EMPTY })
    }

    pub(super) fn set_key(&mut self, key: &[u8]) {
        expand(self.unit, &mut self.schedule, key);
    }

    pub(crate) fn encrypt_blocks(&self, blocks: InOut<'_>) {
        encrypt(self.unit, &self.schedule, blocks);
    }

    pub(crate) fn decrypt_blocks(&self, blocks: InOut<'_>) {
        decrypt(self.unit, &self.schedule, blocks);
    }

    /// Counter mode. The last four bytes of `counter` count big-endian, and wrap.
    pub(crate) fn ctr32(&self, counter: &[u8; 16], data: InOut<'_>) {
        ctr32(self.unit, &self.schedule, counter, data);
    }
}

#[inline(always)]
fn expand_lanes<E: AesRounds>(token: E, schedule: &mut Schedule, key: &[u8]) {
    schedule.expand(token, key);
}

#[inline(always)]
fn encrypt_lanes<E: AesRounds>(token: E, schedule: &Schedule, data: InOut<'_>) {
    each_block::<E, false>(token, schedule, data);
}

/// No mode of ours decrypts blocks, so keys do not carry the inverse schedule.
#[inline(always)]
fn decrypt_lanes<E: AesRounds>(token: E, schedule: &Schedule, data: InOut<'_>) {
    let mut inverse = Schedule::EMPTY;
    schedule.invert(token, &mut inverse);
    each_block::<E, true>(token, &inverse, data);
}

#[inline(always)]
fn each_block<E: AesRounds, const INVERSE: bool>(
    token: E,
    schedule: &Schedule,
    mut data: InOut<'_>,
) {
    let (simd, bytes) = (token.simd(), Vector::<E>::BYTES);
    while data.len() >= GROUP * bytes {
        whole_vectors::<E, GROUP, INVERSE>(token, schedule, data.take(GROUP * bytes));
    }
    while data.len() >= bytes {
        whole_vectors::<E, 1, INVERSE>(token, schedule, data.take(bytes));
    }
    if Vector::<E>::QUADS > 1 && !data.is_empty() {
        let state = Vector::<E>::load_partial(simd, data.input());
        schedule.apply::<E, 1, INVERSE>(token, [state])[0].store_partial(data.output());
    }
}

#[inline(always)]
fn whole_vectors<E: AesRounds, const N: usize, const INVERSE: bool>(
    token: E,
    schedule: &Schedule,
    mut data: InOut<'_>,
) {
    let (simd, bytes) = (token.simd(), Vector::<E>::BYTES);
    let mut states = [Lanes::splat(simd, 0); N];
    for (index, state) in states.iter_mut().enumerate() {
        *state = Lanes::load(simd, &data.input()[index * bytes..]);
    }
    for state in afresh(schedule).apply::<E, N, INVERSE>(token, states) {
        state.store(data.take(bytes).output());
    }
}
