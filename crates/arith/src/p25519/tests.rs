use core::array::from_fn;

use fastrand::Rng;
use num_bigint::BigUint;
use widelane_simd::{Bound, Limb, Portable};

use super::*;
use crate::testing::{awkward, number};

fn p() -> BigUint {
    (BigUint::from(1u8) << 255) - 19u8
}

/// A back end's limbs, laid open.
trait Limbs: Tight {
    fn awkward_tight(rng: &mut Rng) -> Self;
    fn awkward_loose(rng: &mut Rng) -> Self::Loose;
    /// The residue, after checking the bounds.
    fn tight_value(self) -> BigUint;
    fn loose_value(loose: Self::Loose) -> BigUint;
}

const TIGHT_51: u64 = (1 << 51) + (1 << 18) - 1;
const LOOSE_51: u64 = (1 << 53) - 1;

impl Limbs for Radix51 {
    fn awkward_tight(rng: &mut Rng) -> Self {
        Self([0; 5].map(|_| {
            if rng.u8(..4) == 0 { awkward(rng, TIGHT_51) } else { awkward(rng, (1 << 51) - 1) }
        }))
    }

    fn awkward_loose(rng: &mut Rng) -> Self::Loose {
        radix51::Loose51([0; 5].map(|_| awkward(rng, LOOSE_51)))
    }

    fn tight_value(self) -> BigUint {
        assert!(self.0.iter().all(|&limb| limb <= TIGHT_51));
        number(&self.0, 51) % p()
    }

    fn loose_value(loose: Self::Loose) -> BigUint {
        number(&loose.0, 51) % p()
    }
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
impl Limbs for Radix64 {
    fn awkward_tight(rng: &mut Rng) -> Self {
        if rng.u8(..4) == 0 {
            return Self([awkward(rng, (1 << 26) - 1), 0, 0, 1 << 63]);
        }
        Self([u64::MAX, u64::MAX, u64::MAX, u64::MAX >> 1].map(|max| awkward(rng, max)))
    }

    fn awkward_loose(rng: &mut Rng) -> Self::Loose {
        arch::Loose64([0; 4].map(|_| awkward(rng, u64::MAX)))
    }

    fn tight_value(self) -> BigUint {
        assert!(number(&self.0, 64) < number(&[1 << 26, 0, 0, 1 << 63], 64));
        number(&self.0, 64) % p()
    }

    fn loose_value(loose: Self::Loose) -> BigUint {
        number(&loose.0, 64) % p()
    }
}

fn agrees_with_big_integers<F: Limbs>(token: F::Token) {
    let (p, mut rng) = (p(), Rng::with_seed(25519));
    for _ in 0..20_000 {
        let (a, b) = (F::awkward_tight(&mut rng), F::awkward_tight(&mut rng));
        let (c, d) = (F::awkward_loose(&mut rng), F::awkward_loose(&mut rng));
        let (x, y, z, w) = (a.tight_value(), b.tight_value(), F::loose_value(c), F::loose_value(d));
        let small = awkward(&mut rng, (1 << 20) - 1) as u32;
        assert_eq!(number(&a.to_words(), 64), x);
        assert_eq!(F::loose_value(a + b), (&x + &y) % &p);
        assert_eq!(F::loose_value(a - b), (&x + &p - &y) % &p);
        assert_eq!(c.mul(&d).tight_value(), &z * &w % &p);
        assert_eq!(c.square().tight_value(), &z * &z % &p);
        assert_eq!(c.mul_small_add(small, a).tight_value(), (&z * small + &x) % &p);
        assert_eq!(F::loose_value(Loose::select(Mask::from_bit(1), &c, &d)), z);
        assert_eq!(F::loose_value(Loose::select(Mask::from_bit(0), &c, &d)), w);

        let words = [0; 4].map(|_| awkward(&mut rng, u64::MAX));
        assert_eq!(
            F::from_words(token, words).tight_value(),
            number(&words, 64) % (&p + 19u8) % &p
        );
    }
}

#[test]
fn radix_51_agrees_with_big_integers() {
    agrees_with_big_integers::<Radix51>(Portable);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn adx_agrees_with_big_integers() {
    match widelane_simd::Cpu::get().adx() {
        Some(token) => agrees_with_big_integers::<Radix64>(token),
        None => eprintln!("skipped: this CPU has no ADX"),
    }
}

#[test]
#[cfg(target_arch = "aarch64")]
fn armv8_agrees_with_big_integers() {
    agrees_with_big_integers::<Radix64>(widelane_simd::Cpu::detect().neon().unwrap());
}

#[test]
fn radix_51_never_overflows() {
    let (tight, loose) = ([Bound::at_most(TIGHT_51); 5], [Bound::at_most(LOOSE_51); 5]);
    for sum in [radix51::add(tight, tight), radix51::sub(tight, tight)] {
        assert!(sum.iter().all(|limb| limb.max() <= LOOSE_51));
    }
    let scaled = radix51::mul_small_add(loose, Bound::at_most(1 << 20), tight);
    for product in [radix51::mul(loose, loose), radix51::square(loose), scaled] {
        assert!(product.iter().all(|limb| limb.max() <= TIGHT_51));
    }
}

fn tight_25(i: usize) -> u64 {
    (1 << radix25::bits(i)) + (1 << 18) - 1
}

fn loose_25(i: usize) -> u64 {
    tight_25(i) + radix25::two_p(i)
}

#[test]
fn radix_25_agrees_with_big_integers() {
    let value = |limbs: [u64; 10]| {
        (0..10).map(|i| BigUint::from(limbs[i]) << (51 * i).div_ceil(2)).sum::<BigUint>() % p()
    };
    assert_eq!(value(from_fn(radix25::two_p)), BigUint::ZERO);
    let mut rng = Rng::with_seed(255);
    for _ in 0..5000 {
        let [a, b] = [(); 2].map(|()| from_fn(|i| awkward(&mut rng, loose_25(i))));
        let addend = from_fn(|_| awkward(&mut rng, (1 << 60) - 1));
        assert_eq!(value(radix25::mul(&a, &b)), value(a) * value(b) % p());
        assert_eq!(value(radix25::square_add(&a, addend)), (value(a).pow(2) + value(addend)) % p());
        let tight = from_fn(|i| awkward(&mut rng, tight_25(i)));
        let words = radix25::to_words(tight);
        assert_eq!(number(&words, 64), value(tight));
        assert_eq!(value(radix25::from_words(words)), value(tight));
    }
}

#[test]
fn radix_25_never_overflows() {
    assert!((0..10).all(|i| tight_25(i) <= radix25::two_p(i)));
    let loose = from_fn(|i| Bound::at_most(loose_25(i)));
    let square = radix25::square_add(&loose, [Bound::at_most(1 << 60); 10]);
    let scaled = radix25::mul_small_add(&loose, 1 << 20, &loose);
    for product in [radix25::mul(&loose, &loose), square, scaled] {
        assert!((0..10).all(|i| product[i].max() <= tight_25(i)));
    }
}

#[test]
fn inverses_multiply_to_one() {
    assert_eq!(invert([0; 4]), [0; 4]);
    let (p, mut rng) = (p(), Rng::with_seed(590));
    let powers_of_two = (0..255).map(|bit| from_fn(|i| u64::from(i == bit / 64) << (bit % 64)));
    let awkward = (0..20_000).map(|_| Radix51::awkward_tight(&mut rng).to_words());
    for x in powers_of_two.chain(awkward).filter(|&x| x != [0; 4]) {
        let inverse = number(&invert(x), 64);
        assert!(inverse < p);
        assert_eq!(inverse * number(&x, 64) % &p, 1u8.into(), "{x:x?}");
    }
}

#[test]
fn ifma_never_overflows() {
    let factor = [Bound::at_most((1 << 51) + (1 << 17)); 5];
    let product = [Bound::at_most((1 << 61) - (1 << 15)); 5];
    let within = |a: [Bound; 5], b: [Bound; 5]| (0..5).all(|i| a[i].max() <= b[i].max());
    assert!(within(ifma::mul(Portable, &factor, &factor), product));
    assert!(within(ifma::square(Portable, &factor), product));
    let difference = from_fn(|i| product[i] + product[i].constant(ifma::bias(i)) - product[i]);
    for sum in [difference, from_fn(|i| product[i] + product[i])] {
        assert!(within(ifma::carry(Portable, sum), factor));
        let small = Bound::at_most(1 << 20);
        assert!(within(ifma::mul_small_add(Portable, &factor, small, &sum), factor));
    }
}

#[test]
fn ifma_agrees_with_big_integers() {
    let (value, mut rng) = (|limbs: [u64; 5]| number(&limbs, 51) % p(), Rng::with_seed(52));
    assert_eq!(value(from_fn(ifma::bias)), BigUint::ZERO);
    for _ in 0..2000 {
        let [a, b] = [(); 2].map(|()| from_fn(|_| awkward(&mut rng, (1 << 51) + (1 << 17))));
        let product = ifma::mul(Portable, &a, &b);
        assert_eq!(value(ifma::carry(Portable, product)), value(a) * value(b) % p());
        assert_eq!(value(ifma::square(Portable, &a)), value(a).pow(2) % p());
        let scaled = ifma::mul_small_add(Portable, &a, 121_666, &product);
        assert_eq!(value(scaled), (value(a) * 121_666u32 + value(product)) % p());
    }
}

/// Awkward numbers below 2^255, with zero and p among them.
fn awkward_elements(count: usize) -> Vec<Words> {
    let rng = &mut Rng::with_seed(count as u64);
    let element = |_| match rng.u8(..8) {
        0 => [0; 4],
        1 => [!18, !0, !0, !0 >> 1],
        _ => [!0, !0, !0, !0 >> 1].map(|max| awkward(rng, max)),
    };
    (0..count).map(element).collect()
}

#[test]
fn a_zero_spoils_no_other_inverse() {
    for count in [0, 1, 2, 64, 150] {
        let mut elements = awkward_elements(count);
        let expected: Vec<_> = elements.iter().map(|&x| invert(canonical(x))).collect();
        invert_batch(&mut elements);
        assert_eq!(elements, expected);
    }
}

#[test]
fn powers_agree_with_big_integers_in_all_lanes() {
    let elements = awkward_elements(21);
    let power = |x: &Words| number(x, 64).modpow(&((p() - 5u8) / 8u8), &p());
    let expected: Vec<_> = elements.iter().map(power).collect();
    for cpu in field::cpus() {
        for count in [0, 1, 2, 3, 4, 7, 21] {
            let mut powers = elements[..count].to_vec();
            pow_p58_batch(cpu, &mut powers);
            assert_eq!(powers.iter().map(|x| number(x, 64)).collect::<Vec<_>>(), expected[..count]);
        }
    }
}
