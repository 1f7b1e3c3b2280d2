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

mod avx2;
mod cpuid;
mod ssse3;
pub(crate) mod tokens;

pub(crate) use cpuid::detect;

/// The `pshufb` pattern that rotates each word of a quad left by `bytes`.
#[inline(always)]
const fn byte_rotation(bytes: u32) -> [u32; 4] {
    let first = 0x0302_0100_u32.rotate_left(8 * bytes);
    [first, first + 0x0404_0404, first + 0x0808_0808, first + 0x0c0c_0c0c]
}
