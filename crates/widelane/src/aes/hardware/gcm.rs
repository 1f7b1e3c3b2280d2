//! GCM (SP 800-38D), with the hash between the cipher's rounds.
//!
//! A message is whole groups of vectors and a tail. While a group goes through the rounds, a group
//! of ciphertext is hashed: when decrypting its own, and when encrypting the one before. The tail
//! is hashed from registers, and shares a reduction with the blocks around it.

use widelane_simd::ct::opaque;
use widelane_simd::{AesRounds, CarryLess, Cpu, InOut, Lanes, Vector, afresh, unroll};

use super::batch::is_short;
use super::batch::short_jobs_lanes;
use super::counter::{Counters, xor_some, xor_whole};
use super::ghash::{Hasher, absorb, reversed};
use super::{Cipher, GROUP, Ghash};
use crate::aead::Direction;
use crate::aes::job::Job;
use crate::secret::Secret;
use widelane_arith::aes::first_block;

// A `Ghash` for the same CPU has its powers laid out for the same width.
units! {
    [
        VaesClmul512 = vaes_clmul512, "vaes512", "x86_64";
        VaesClmul256 = vaes_clmul256, "vaes256", "x86_64";
        AesClmulVex = aes_clmul_vex, "aesni-avx", "x86_64";
        AesClmul = aes_clmul, super::unit::NARROW, "x86_64" | "aarch64";
    ]
    fn crypt(key: &Gcm, direction: Direction, j0: &[u8; 16], aad: &[u8], data: InOut<'_>) -> [u8; 16] = crypt_lanes;
    fn short_jobs(direction: Direction, jobs: &mut [Job<'_, Gcm>]) = short_jobs_lanes;
}

/// The name of the back end that [`Gcm::new`] takes.
pub(crate) fn gcm_backend(cpu: Cpu) -> Option<&'static str> {
    Unit::best(cpu).map(Unit::name)
}

#[derive(Clone)]
pub(crate) struct Gcm {
    pub(super) cipher: Cipher,
    pub(super) ghash: Ghash,
    unit: Unit,
}

impl Gcm {
    /// `key` has 16, 24 or 32 bytes.
    #[cfg(test)]
    pub(crate) fn new(cpu: Cpu, key: &[u8]) -> Option<Self> {
        let mut gcm = Self::unkeyed(cpu)?;
        gcm.set_key(key);
        Some(gcm)
    }

    /// Empty tables, which `set_key` fills in place.
    #[inline(always)]
    pub(crate) fn unkeyed(cpu: Cpu) -> Option<Self> {
        Some(Self {
            unit: Unit::best(cpu)?,
            cipher: Cipher::unkeyed(cpu)?,
            ghash: Ghash::unkeyed(cpu)?,
        })
    }

    pub(crate) fn set_key(&mut self, key: &[u8]) {
        let mut h = Secret([0; 16]);
        self.cipher.set_key(key);
        self.cipher.encrypt_blocks(InOut::in_place(&mut h.0));
        self.ghash.set_key(&h.0);
    }

    pub(crate) fn cipher(&self) -> &Cipher {
        &self.cipher
    }

    pub(crate) fn ghash(&self) -> &Ghash {
        &self.ghash
    }

    /// Encrypts or decrypts from the counter after `j0`, and returns the whole tag.
    #[inline]
    pub(crate) fn crypt(
        &self,
        direction: Direction,
        j0: &[u8; 16],
        aad: &[u8],
        data: InOut<'_>,
    ) -> [u8; 16] {
        crypt(self.unit, self, direction, j0, aad, data)
    }

    /// Does each job as `crypt` would. The keys must have been made for one CPU.
    pub(crate) fn crypt_batch(direction: Direction, jobs: &mut [Job<'_, Self>]) {
        let Some(unit) = jobs.first().map(|job| job.key.unit) else { return };
        for job in jobs.iter_mut().filter(|job| !is_short(job)) {
            job.tag = job.key.crypt(direction, &job.j0, job.aad, job.data.reborrow());
        }
        short_jobs(unit, direction, jobs);
    }
}

/// A message under way.
struct Message<'a, E: AesRounds + CarryLess> {
    token: E,
    key: &'a Gcm,
    direction: Direction,
    counters: Counters<Vector<E>>,
    hasher: Hasher<'a, E>,
}

#[inline(always)]
fn crypt_lanes<E: AesRounds + CarryLess>(
    token: E,
    key: &Gcm,
    direction: Direction,
    j0: &[u8; 16],
    aad: &[u8],
    mut data: InOut<'_>,
) -> [u8; 16] {
    let mut data = data.reborrow();
    let (simd, bytes, powers) = (token.simd(), Vector::<E>::BYTES, &key.ghash.powers);
    let counters = Counters::new(simd, &by_parts(j0));
    let [mask] = key.cipher.schedule.apply::<E, 1, false>(token, [counters.blocks()]);
    let lengths = [aad.len(), data.len()];
    let state = absorb(token, powers, Lanes::splat(simd, 0), aad);
    let hasher = Hasher::new(token, powers, state, data.len().div_ceil(16) + 1);
    let mut message = Message { token, key, direction, counters: counters.plus(1), hasher };

    let unhashed = message.whole_groups(&mut data);
    let mut pads = [Lanes::splat(simd, 0); GROUP];
    if data.len() > 4 * bytes {
        pads = message.keystream(unhashed);
    } else {
        let schedule = &afresh(key).cipher.schedule;
        if data.len() > 2 * bytes {
            pads[..4]
                .copy_from_slice(&schedule.apply::<E, 4, false>(token, message.counters.take()));
        } else if !data.is_empty() {
            pads[..2]
                .copy_from_slice(&schedule.apply::<E, 2, false>(token, message.counters.take()));
        }
        if let Some(group) = unhashed {
            message.hasher.add_group(group);
        }
    }
    message.tail(pads, data);
    first_block(message.hasher.finish_with(lengths) ^ mask)
}

/// The caller has just written the nonce and the count apart. One wide load would wait for both
/// stores to retire, and so for the message before.
#[inline(always)]
fn by_parts(j0: &[u8; 16]) -> [u8; 16] {
    let words = j0.as_chunks().0;
    let word = |index: usize| u128::from(opaque(u32::from_le_bytes(words[index]).into()));
    (word(0) | word(1) << 32 | word(2) << 64 | word(3) << 96).to_le_bytes()
}

impl<E: AesRounds + CarryLess> Message<'_, E> {
    /// Takes the whole groups from `data`. Returns the last, if it is still to be hashed.
    #[inline(always)]
    fn whole_groups<'a>(&mut self, data: &mut InOut<'a>) -> Option<&'a [u8]> {
        let len = GROUP * Vector::<E>::BYTES;
        let mut unhashed = None;
        while data.len() >= len {
            let mut group = data.take(len);
            let is_decrypting = self.direction == Direction::Decrypt;
            let pads = self.keystream(if is_decrypting { Some(group.input()) } else { unhashed });
            let mut rest = group.reborrow();
            for pad in pads {
                xor_whole(self.token.simd(), pad, &mut rest);
            }
            unhashed = if is_decrypting { None } else { Some(&*group.into_output()) };
        }
        unhashed
    }

    /// A group of keystream. It hashes a group of `ciphertext` meanwhile.
    #[inline(always)]
    fn keystream(&mut self, ciphertext: Option<&[u8]>) -> [Vector<E>; GROUP] {
        let (token, schedule) = (self.token, &afresh(self.key).cipher.schedule);
        let Some(ciphertext) = ciphertext else {
            return schedule.apply::<E, GROUP, false>(token, self.counters.take());
        };
        let ciphertext = &ciphertext[..GROUP * Vector::<E>::BYTES];
        let mut states = self.counters.take();
        schedule.start(token, &mut states);
        unroll!(round in [1 2 3 4 5 6 7 8 9] {
            if round % 2 == 1 && round < GROUP {
                self.hasher.add_from_group(ciphertext, round.div_ceil(2) % 4);
            }
            schedule.round::<E, GROUP, false>(token, &mut states, round);
        });
        schedule.finish::<E, GROUP, false>(token, &mut states);
        self.hasher.end_group();
        states
    }

    /// XORs `pads` into less than a group, and hashes that.
    #[inline(always)]
    fn tail(&mut self, pads: [Vector<E>; GROUP], mut data: InOut<'_>) {
        let (simd, bytes) = (self.token.simd(), Vector::<E>::BYTES);
        if data.is_empty() {
            return;
        }
        let mut last = [pads[0], pads[1]];
        unroll!(pair in [1 2 3] {
            if data.len() > 2 * bytes {
                let a = self.ciphertext(xor_whole(simd, last[0], &mut data));
                let b = self.ciphertext(xor_whole(simd, last[1], &mut data));
                self.hasher.add_pair([reversed(simd, a), reversed(simd, b)]);
                last = [pads[2 * pair], pads[2 * pair + 1]];
            }
        });
        let present = &PRESENT.as_flattened()[128 - data.len()..];
        let a = self.ciphertext(xor_some(simd, last[0], &mut data)) & Lanes::load(simd, present);
        let b = self.ciphertext(xor_some(simd, last[1], &mut data))
            & Lanes::load(simd, &present[bytes..]);
        self.hasher.add_pair([reversed(simd, a), reversed(simd, b)]);
    }

    #[inline(always)]
    fn ciphertext(&self, [input, output]: [Vector<E>; 2]) -> Vector<E> {
        if self.direction == Direction::Decrypt { input } else { output }
    }
}

/// A window on this is a mask for the first bytes of two vectors.
static PRESENT: [[u8; 128]; 2] = [[0xff; 128], [0; 128]];
