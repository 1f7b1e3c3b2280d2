//! Proofs that the CPU has a group of instructions.

use crate::Level;

tokens! {
    /// 128-bit vectors.
    Ssse3 = ssse3(Ssse3);
    /// 256-bit vectors, BMI1 and BMI2.
    Avx2 = avx2(Avx2);
    /// `mulx`, `adcx` and `adox`.
    Adx = adx(Adx);
}

impl Level {
    /// The AVX2 token of this level or of a wider one.
    #[inline(always)]
    pub fn avx2(self) -> Option<Avx2> {
        match self {
            Self::Portable(_) | Self::Ssse3(_) => None,
            Self::Avx2(token) => Some(token),
        }
    }
}
