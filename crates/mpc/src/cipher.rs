//! AES-128 inside a kernel, so that the work around the cipher overlaps with its rounds.

#![cfg_attr(
    not(any(target_arch = "x86_64", target_arch = "aarch64")),
    allow(dead_code, unused_macros, reason = "other targets have no AES instructions")
)]

use widelane::aes::Aes;
use widelane_arith::aes::Schedule;
use widelane_simd::ct::{TimingGuard, wipe};
use widelane_simd::{AesRounds, Cpu, Lanes, MAX_BYTES, Portable, Simd};

use crate::Block;

/// The vectors that go through AES together: two units with a latency of four need eight.
pub(crate) const BATCH: usize = 8;

/// A block in each quad.
pub(crate) type Blocks<U> = <<U as Unit>::Simd as Simd>::U32;

/// A token for AES, and for lanes of the same width.
pub(crate) trait Unit: Copy {
    type Simd: Simd;

    fn simd(self) -> Self::Simd;
    fn expand(self, key: &Block, cipher: &mut Cipher);
    /// `cipher` must be for the CPU that chose this unit.
    fn encrypt(self, cipher: &Cipher, blocks: [Blocks<Self>; BATCH]) -> [Blocks<Self>; BATCH];
}

/// Defines `name(cpu, arguments)`, which calls `generic(unit, arguments)` with the widest unit.
macro_rules! unit_kernel {
    ($(#[$doc:meta])* $vis:vis fn $name:ident($($arg:ident: $type:ty),* $(,)?) = $generic:ident) => {
        $(#[$doc])*
        #[allow(unused_variables, reason = "some targets have one unit")]
        $vis fn $name(cpu: widelane_simd::Cpu, $($arg: $type),*) {
            use widelane_simd::kernel;

            #[cfg(target_arch = "x86_64")]
            {
                kernel! { for VaesClmul512: fn vaes512($($arg: $type),*) = $generic }
                kernel! { for VaesClmul256: fn vaes256($($arg: $type),*) = $generic }
                kernel! { for AesClmulVex: fn vex($($arg: $type),*) = $generic }
                if let Some(token) = cpu.vaes_clmul512() {
                    return vaes512(token, $($arg),*);
                } else if let Some(token) = cpu.vaes_clmul256() {
                    return vaes256(token, $($arg),*);
                } else if let Some(token) = cpu.aes_clmul_vex() {
                    return vex(token, $($arg),*);
                }
            }
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            if let Some(token) = cpu.aes() {
                kernel! { for Aes: fn narrow($($arg: $type),*) = $generic }
                return narrow(token, $($arg),*);
            }
            kernel! { for Portable: fn bitsliced($($arg: $type),*) = $generic }
            bitsliced(widelane_simd::Portable, $($arg),*)
        }
    };
}
pub(crate) use unit_kernel;

/// An expanded key, which is wiped on drop.
pub(crate) struct Cipher {
    schedule: Schedule,
    /// Without AES instructions.
    bitsliced: Option<Box<Aes>>,
}

impl Cipher {
    pub(crate) fn new(cpu: Cpu, key: &Block) -> Self {
        #[inline(always)]
        fn expand_on<U: Unit>(unit: U, key: &Block, cipher: &mut Cipher) {
            unit.expand(key, cipher);
        }
        unit_kernel! { fn expand(key: &Block, cipher: &mut Cipher) = expand_on }

        let _timing = TimingGuard::enter();
        let mut cipher = Self { schedule: Schedule::EMPTY, bitsliced: None };
        expand(cpu, key, &mut cipher);
        cipher
    }
}

impl Unit for Portable {
    type Simd = Self;

    #[inline(always)]
    fn simd(self) -> Self {
        self
    }

    #[inline(always)]
    fn expand(self, key: &Block, cipher: &mut Cipher) {
        cipher.bitsliced = Some(Box::new(Aes::new(key).expect("AES takes 16 bytes")));
    }

    #[inline(always)]
    fn encrypt(self, cipher: &Cipher, blocks: [Blocks<Self>; BATCH]) -> [Blocks<Self>; BATCH] {
        let mut bytes = [[0; 16]; BATCH];
        blocks.iter().zip(&mut bytes).for_each(|(block, bytes)| block.store(bytes));
        cipher.bitsliced.as_ref().expect("this unit made the key").encrypt_blocks(&mut bytes);
        let blocks = bytes.each_ref().map(|bytes| Lanes::load(self, bytes));
        wipe(&mut bytes);
        blocks
    }
}

/// A token for the CPU's own instructions.
macro_rules! hardware_units {
    ($($token:ident),+) => {$(
        impl Unit for widelane_simd::$token {
            type Simd = <Self as widelane_simd::Extension>::Simd;

            #[inline(always)]
            fn simd(self) -> <Self as Unit>::Simd {
                widelane_simd::Extension::simd(self)
            }

            #[inline(always)]
            fn expand(self, key: &Block, cipher: &mut Cipher) {
                cipher.schedule.expand(self, key);
            }

            #[inline(always)]
            fn encrypt(self, cipher: &Cipher, blocks: [Blocks<Self>; BATCH]) -> [Blocks<Self>; BATCH] {
                on_rounds(self, &cipher.schedule, blocks)
            }
        }
    )+};
}

#[cfg(target_arch = "x86_64")]
hardware_units!(VaesClmul512, VaesClmul256, AesClmulVex);
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
hardware_units!(Aes);

#[inline(always)]
fn on_rounds<E: AesRounds, V: Lanes<Simd = E::Simd>>(
    token: E,
    schedule: &Schedule,
    blocks: [V; BATCH],
) -> [V; BATCH] {
    let states = widelane_simd::afresh(schedule)
        .apply::<E, BATCH, false>(token, retyped(token.simd(), blocks));
    retyped(token.simd(), states)
}

/// The same bits, in lanes of another size.
#[inline(always)]
fn retyped<S: Simd, A: Lanes, B: Lanes<Simd = S>>(simd: S, vectors: [A; BATCH]) -> [B; BATCH] {
    let mut bytes = [0; MAX_BYTES];
    let mut retyped = [B::load(simd, &bytes); BATCH];
    for i in 0..BATCH {
        vectors[i].store(&mut bytes);
        retyped[i] = B::load(simd, &bytes);
    }
    retyped
}

/// A CPU for each unit that this one has.
#[cfg(test)]
pub(crate) fn cpus() -> [Cpu; 5] {
    use widelane_simd::Feature::{Avx2, Avx512, Vaes};

    let cpu = Cpu::get();
    [cpu, cpu.without(Avx512), cpu.without(Vaes), cpu.without(Avx2), Cpu::PORTABLE]
}
