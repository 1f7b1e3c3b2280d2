//! Inverses and square-root powers of many elements.

use widelane_simd::ct::wipe;
use widelane_simd::{Cpu, Feature};

use super::field::{Field, field_kernel};
use super::{Element, Words};

/// The elements that share an inversion, which is then a fifth of the work.
pub const INVERSION_GROUP: usize = 64;

/// Replaces each element by its inverse, or zero by zero, with Montgomery's trick. A zero takes
/// part as one, so it spoils no other element.
pub fn invert_batch(elements: &mut [Words]) {
    for group in elements.chunks_mut(INVERSION_GROUP) {
        // For each element, the product of those before it.
        let before = &mut [[0; 4]; INVERSION_GROUP][..group.len()];
        let mut running = Element::ONE;
        for (words, before) in group.iter().zip(&mut *before) {
            let element = Element::from_words(*words);
            *before = Element::select(element.is_zero(), Element::ZERO, running).to_words();
            running = running * nonzero(element);
        }
        running = running.invert();
        for (words, before) in group.iter_mut().zip(&*before).rev() {
            let element = Element::from_words(*words);
            *words = (running * Element::constant(*before)).to_words();
            running = running * nonzero(element);
        }
        wipe(before);
    }
}

#[inline(always)]
fn nonzero(element: Element) -> Element {
    Element::select(element.is_zero(), Element::ONE, element)
}

/// Raises each element to the power (p - 5) / 8, from which square roots follow.
pub fn pow_p58_batch(cpu: Cpu, elements: &mut [Words]) {
    // On the cores without IFMA, 512-bit products lower the clock, and the narrower work that
    // follows loses more than they gain.
    let cpu = if cpu.has(Feature::Ifma) { cpu } else { cpu.without(Feature::Avx512) };
    let (most, rest) = elements.split_at_mut(elements.len() / 8 * 8);
    match rest.len() {
        0 => {}
        // However few lanes are in use, a vector takes longer than one scalar element.
        1 => powers(cpu.without(Feature::Avx2), rest),
        _ => powers(cpu, rest),
    }
    powers(cpu, most);
}

field_kernel! { fn powers(elements: &mut [Words]) = powers_lanes }

/// A chain for 2^252 - 3. Each step squares the last result so many times, and multiplies by an
/// earlier one. All but the last give 2^k - 1, for k = 2, 4, 5, 10, 20, 40, 50, 100, 200, 250.
const CHAIN: [(u32, usize); 11] =
    [(1, 0), (2, 1), (1, 0), (5, 3), (10, 4), (20, 5), (10, 4), (50, 7), (100, 8), (50, 7), (2, 0)];

#[inline(always)]
fn powers_lanes<F: Field>(field: F, elements: &mut [Words]) {
    for group in elements.chunks_mut(F::LANES) {
        let mut power = field.element(field.gather(group));
        let mut results = [field.loose(&power); CHAIN.len()];
        for (step, &(squarings, earlier)) in CHAIN.iter().enumerate() {
            results[step] = field.loose(&power);
            let mut square = power;
            for _ in 0..squarings {
                let factor = field.loose(&square);
                field.square_inline(&mut square, &factor);
            }
            field.mul(&mut power, &field.loose(&square), &results[earlier]);
        }
        field.store(&power, group);
    }
}
