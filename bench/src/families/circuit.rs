//! 25,600 bitsliced products in GF(2^20): the same gates with and without the scheduler's work.

#[path = "../generated/gf20.rs"]
#[rustfmt::skip]
mod generated;

use std::hint::black_box;

use widelane_arith::gf20;
use widelane_simd::{Cpu, Lanes, MAX_BYTES, Simd, kernel};

use crate::Row;
use crate::Shown::Always;
use crate::race::Race;

pub const ROWS: &[Row] = &[
    ("circuit-gf20", Always, race::<Volatile>),
    ("circuit-gf20-no-volatile", Always, race::<Scheduled>),
];

const PRODUCTS: usize = 100 * 256;

trait Code: 'static {
    fn product<S: Simd>(a: &[S::U64; 20], b: &[S::U64; 20], product: &mut [S::U64; 20]);
}

macro_rules! code {
    ($($name:ident = $function:expr;)+) => {$(
        struct $name;

        impl Code for $name {
            #[inline(always)]
            fn product<S: Simd>(a: &[S::U64; 20], b: &[S::U64; 20], product: &mut [S::U64; 20]) {
                $function(a, b, product);
            }
        }
    )+};
}

code! {
    Unscheduled = generated::unscheduled;
    Scheduled = generated::scheduled;
    Volatile = gf20::product::<S>;
}

#[inline(always)]
fn products<S: Simd, C: Code>(simd: S, buffer: &mut [u8]) {
    let [mut a, mut b, mut product] = [[S::U64::splat(simd, 0); 20]; 3];
    for i in 0..20 {
        a[i] = S::U64::load(simd, &buffer[i * MAX_BYTES..]);
        b[i] = S::U64::load(simd, &buffer[(20 + i) * MAX_BYTES..]);
    }
    for _ in 0..PRODUCTS / (8 * S::U64::BYTES) {
        C::product::<S>(black_box(&a), black_box(&b), black_box(&mut product));
    }
    for i in 0..20 {
        product[i].store(&mut buffer[i * MAX_BYTES..]);
    }
}
kernel! { fn run<C: Code>(buffer: &mut [u8]) = products }

fn race<C: Code>() -> Race {
    Race::new(40 * MAX_BYTES, |buffer| run::<C>(Cpu::get().level(), buffer))
        .peer("itself unscheduled", |buffer| run::<Unscheduled>(Cpu::get().level(), buffer))
}
