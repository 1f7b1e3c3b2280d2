//! Multiples of the base point, in constant time.
//!
//! A scalar is 52 signed digits in radix 32, and a table holds 16 multiples of the base point for
//! each digit's place. So a product is 52 additions, with no doubling. In a batch each lane has a
//! scalar of its own. A lone scalar deals its digits out to four lanes, and adds up their sums.

#[rustfmt::skip]
mod generated;
#[cfg(target_arch = "x86_64")]
mod quarters;
mod sum;
#[cfg(any(feature = "alloc", test))]
mod table;
#[cfg(test)]
mod tests;

use widelane_simd::Cpu;
use widelane_simd::ct::wipe;

use super::Point;
use crate::p25519::field::{Field, MAX_LANES, field_kernel, lanes};
use crate::p25519::{Element, INVERSION_GROUP, Words, invert_batch};
use generated::MULTIPLES;
use sum::{Multiples, PLACES, Sum, digits};
#[cfg(any(feature = "alloc", test))]
pub use table::Table;

/// `scalar` times the base point, for `scalar < 2^255`.
pub fn mul(cpu: Cpu, scalar: &Words) -> Point {
    #[cfg(target_arch = "x86_64")]
    if let Some(token) = cpu.ifma256() {
        return quarters::mul_ifma(token, scalar);
    } else if let Some(token) = cpu.avx2() {
        return quarters::mul_avx2(token, scalar);
    }
    let mut point = [Point::IDENTITY];
    lane_each(cpu, &[*scalar], &MULTIPLES, &mut point);
    point[0]
}

/// The same for many scalars.
pub fn mul_batch(cpu: Cpu, scalars: &[Words], points: &mut [Point]) {
    assert_eq!(scalars.len(), points.len());
    // A vector with idle lanes takes as long as a full one, and about as long as three lone scalars.
    let rest = scalars.len() & (lanes(cpu) - 1);
    let count = scalars.len() - if rest <= 3 { rest } else { 0 };
    lane_each(cpu, &scalars[..count], &MULTIPLES, &mut points[..count]);
    for (scalar, point) in scalars.iter().zip(points).skip(count) {
        *point = mul(cpu, scalar);
    }
}

/// The encodings of RFC 8032, 5.1.2, with shared inversions.
pub fn compress_batch(points: &[Point], encodings: &mut [[u8; 32]]) {
    assert_eq!(points.len(), encodings.len());
    let groups = points.chunks(INVERSION_GROUP).zip(encodings.chunks_mut(INVERSION_GROUP));
    for (points, encodings) in groups {
        let inverses = &mut [[0; 4]; INVERSION_GROUP][..points.len()];
        inverses.iter_mut().zip(points).for_each(|(inverse, point)| *inverse = point.z);
        invert_batch(inverses);
        for ((point, inverse), encoding) in points.iter().zip(&*inverses).zip(encodings) {
            *encoding = point.compress_with(Element::constant(*inverse));
        }
        wipe(inverses);
    }
}

/// Gives each lane its scalar's digits. Within a kernel, this would turn into slow scatters.
#[inline(never)]
fn deal(scalars: &[Words], all_digits: &mut [[u64; MAX_LANES]; PLACES]) {
    for (lane, scalar) in scalars.iter().enumerate() {
        digits(scalar, |place, digit| all_digits[place][lane] = digit);
    }
}

type AllMultiples = [Multiples; PLACES / 4];

field_kernel! {
    fn lane_each(scalars: &[Words], table: &AllMultiples, points: &mut [Point]) = lane_each_lanes
}

#[inline(always)]
fn lane_each_lanes<F: Field>(
    field: F,
    scalars: &[Words],
    table: &AllMultiples,
    points: &mut [Point],
) {
    for (scalars, points) in scalars.chunks(F::LANES).zip(points.chunks_mut(F::LANES)) {
        let mut all_digits = [[0; MAX_LANES]; PLACES];
        deal(scalars, &mut all_digits);
        let mut sum = Sum::new(field);
        if F::LANES == 1 {
            for (multiples, digits) in table.iter().zip(all_digits.as_chunks::<4>().0) {
                sum.add_four(multiples, &digits.each_ref().map(|lanes| lanes[0]));
            }
        } else {
            for (place, digits) in all_digits.iter().enumerate() {
                sum.add(&table[place / 4], Some(place % 4), digits);
            }
        }
        sum.store(points);
        wipe(&mut all_digits);
    }
}
