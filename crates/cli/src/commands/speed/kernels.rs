//! The rows of inner loops: the hashes of two searches, and a bitsliced product.

use std::hint::black_box;
use std::sync::LazyLock;

use widelane_analysis::collide::{Hash, spell};
use widelane_arith::gf20;
use widelane_simd::{Cpu, Lanes, Simd, kernel};

use super::table::{Operation, Size};

pub(super) const SLICED: &[Size] = &[Size { bytes: 0, items: GF20_PRODUCTS / 256 }];
const GF20_PRODUCTS: usize = 8192;

pub(super) fn collide(size: Size) -> Operation {
    static SHA256: LazyLock<Hash> = LazyLock::new(Hash::sha256);
    in_spells(size, spell(&SHA256))
}

pub(super) fn curve_seeds(size: Size) -> Operation {
    in_spells(size, widelane_analysis::curve::spell())
}

/// Spells have a power of two of hashes, so they add up to the size exactly.
fn in_spells(size: Size, mut spell: impl FnMut() -> u64 + 'static) -> Operation {
    Box::new(move || {
        let mut hashes = 0;
        while hashes < size.items as u64 {
            hashes += spell();
        }
    })
}

pub(super) fn gf20_product(_: Size) -> Operation {
    #[inline(always)]
    fn products<S: Simd>(simd: S) {
        let [a, b, mut product] = [[S::U64::splat(simd, 7); 20]; 3];
        for _ in 0..GF20_PRODUCTS / (8 * S::U64::BYTES) {
            gf20::product::<S>(black_box(&a), black_box(&b), black_box(&mut product));
        }
    }
    kernel! { fn run() = products }
    Box::new(|| run(Cpu::get().level()))
}
