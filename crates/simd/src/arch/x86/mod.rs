//! x86-64.

/// `rotate_quads` and `transpose`, whose instructions work within quads at every width.
macro_rules! quad_shuffles {
    ($shuffle:ident, $low32:ident, $high32:ident, $low64:ident, $high64:ident) => {
        #[inline(always)]
        fn rotate_quads(self, by: usize) -> Self {
            Self(intrinsics!(match by % 4 {
                0 => self.0,
                1 => $shuffle::<0b00_11_10_01>(self.0),
                2 => $shuffle::<0b01_00_11_10>(self.0),
                _ => $shuffle::<0b10_01_00_11>(self.0),
            }))
        }

        #[inline(always)]
        fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
            intrinsics! {
                let (ab01, ab23) = ($low32(a.0, b.0), $high32(a.0, b.0));
                let (cd01, cd23) = ($low32(c.0, d.0), $high32(c.0, d.0));
                [
                    Self($low64(ab01, cd01)),
                    Self($high64(ab01, cd01)),
                    Self($low64(ab23, cd23)),
                    Self($high64(ab23, cd23)),
                ]
            }
        }
    };
}

/// Defines `mul32`. The compiler treats the intrinsic as masks and a 64-bit product; when it moves
/// a mask out of a loop, it then emits three multiplications.
macro_rules! mul32 {
    ($register:ty, $class:ident, $feature:literal) => {
        #[inline]
        #[target_feature(enable = $feature)]
        fn mul32(a: $register, b: $register) -> $register {
            let product;
            // SAFETY: the instruction is enabled, and touches only these registers.
            unsafe {
                core::arch::asm!(
                    "vpmuludq {}, {}, {}", lateout($class) product, in($class) a, in($class) b,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            product
        }
    };
}

mod across;
mod avx2;
mod avx512;
mod cpuid;
mod doubles;
mod extensions;
mod quads;
mod regroup;
mod signed;
mod ssse3;
pub(crate) mod tokens;
mod window;

pub(crate) use cpuid::detect;
pub use doubles::FusedDoubles;

#[inline]
#[target_feature(enable = "sse2")]
fn quad([a, b, c, d]: [u32; 4]) -> core::arch::x86_64::__m128i {
    core::arch::x86_64::_mm_setr_epi32(a as _, b as _, c as _, d as _)
}

#[inline(always)]
fn block(bytes: &[u8; 16]) -> core::arch::x86_64::__m128i {
    // SAFETY: as for `pair`.
    unsafe { bytes.as_ptr().cast::<core::arch::x86_64::__m128i>().read_unaligned() }
}

#[inline(always)]
fn pair(words: &[u64; 2]) -> core::arch::x86_64::__m128i {
    // SAFETY: the array is as long as the register, for which all bits are valid.
    unsafe { words.as_ptr().cast::<core::arch::x86_64::__m128i>().read_unaligned() }
}
