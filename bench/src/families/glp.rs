//! GLP on messages of 59 bytes, against the cycles in Schwabe's talk, and its transform on doubles
//! against the one on integers.

use std::hint::black_box;

use widelane_research::glp::{Factor, Ntt, SecretKey};

use crate::Row;
use crate::Shown::{Always, WithAll};
use crate::paper::{cycles_race, mean_race};
use crate::race::Race;

pub const ROWS: &[Row] = &[
    ("glp-sign", Always, || sign(Ntt::Doubles)),
    ("glp-sign-integers", WithAll, || sign(Ntt::Integers)),
    ("glp-verify", WithAll, verify),
    ("glp-ntt", WithAll, || transform(Ntt::Doubles)),
    ("glp-ntt-integers", WithAll, || transform(Ntt::Integers)),
    ("glp-product-vs-integers", WithAll, product),
];

fn polynomial() -> [i16; 512] {
    std::array::from_fn(|i| (i * i * 7919) as i16)
}

/// One signature varies by about 90%, so the mean of 10,000 by 1%.
fn sign(ntt: Ntt) -> Race {
    let key = SecretKey::from_seed(ntt, &[7; 32]);
    key.public_key().verify(&key.sign(&[1; 59]).unwrap(), &[1; 59]).unwrap();
    mean_race(634_988, 10_000, |index| _ = black_box(key.sign(&[index as u8; 59])))
}

fn verify() -> Race {
    let key = SecretKey::generate().unwrap();
    let signature = key.sign(&[1; 59]).unwrap();
    let verify = |_| key.public_key().verify(&signature, &[1; 59]).unwrap();
    cycles_race(45_036, 20, || (0..20).for_each(verify))
}

/// With the conversion from integers, a final reduction, and the result's memory.
fn transform(ntt: Ntt) -> Race {
    let polynomial = polynomial();
    cycles_race(4484, 200, || (0..200).for_each(|_| _ = black_box(Factor::new(ntt, &polynomial))))
}

/// One transform each way.
fn product() -> Race {
    let runner = |ntt| {
        let (factor, polynomial) = (Factor::new(ntt, &polynomial()), polynomial());
        move |out: &mut [u8]| {
            out.copy_from_slice(factor.mul(&polynomial).map(i32::to_le_bytes).as_flattened());
        }
    };
    Race::new(2048, runner(Ntt::Doubles)).peer("itself on integers", runner(Ntt::Integers))
}
