//! One scalar on four lanes.

use widelane_simd::ct::wipe;
use widelane_simd::{Avx2, Permute, kernel};

use super::generated::MULTIPLES;
use super::sum::{PLACES, Sum, digits};
use crate::edwards25519::{D, Point};
use crate::p25519::Words;
use crate::p25519::field::{Field, Word};

kernel! { for Avx2: pub(super) fn mul_avx2(scalar: &Words) -> Point = mul_lanes }
kernel! { for Ifma256: pub(super) fn mul_ifma(scalar: &Words) -> Point = mul_lanes }

#[inline(always)]
fn mul_lanes<F: Field<Simd = Avx2>>(field: F, scalar: &Words) -> Point
where
    F::Tight: AsMut<[Word<Avx2>]>,
{
    let mut all_digits = [[0; 4]; PLACES / 4];
    digits(scalar, |place, digit| all_digits[place / 4][place % 4] = digit);
    let mut sum = Sum::new(field);
    for (multiples, digits) in MULTIPLES.iter().zip(&all_digits) {
        sum.add(multiples, None, digits);
    }
    wipe(&mut all_digits);

    // Each lane adds its neighbour, and then the other pair.
    let d = field.element(field.gather(&[D.to_words(); 4]));
    for lanes in [[1, 0, 3, 2], [2, 3, 0, 1]] {
        let order = Word::<Avx2>::order(field.simd(), lanes);
        let mut other = [sum.x, sum.y, sum.z, sum.t];
        for coordinate in &mut other {
            for limb in coordinate.as_mut() {
                *limb = limb.permute(order);
            }
        }
        let [x, y, z, t] = &mut other;
        let (difference, total) = (field.sub(&sum.y, &sum.x), field.add(&sum.y, &sum.x));
        let mut scaled = d;
        field.mul(&mut scaled, &field.loose(&sum.t), &field.add(&d, &d));
        field.mul(&mut sum.x, &difference, &field.sub(y, x));
        field.mul(&mut sum.y, &total, &field.add(y, x));
        let doubled = field.add(z, z);
        field.mul(z, &field.loose(&sum.z), &doubled);
        field.mul(&mut sum.t, &field.loose(&scaled), &field.loose(t));
        sum.finish_addition(&field.sub(z, &sum.t), &field.add(z, &sum.t));
    }
    let mut point = [Point::IDENTITY];
    sum.store(&mut point);
    point[0]
}
