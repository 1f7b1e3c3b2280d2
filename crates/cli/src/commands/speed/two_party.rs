//! The rows of two-party computation. Transfers count both sides' work.

use std::hint::black_box;

use widelane_circuit::Builder;
use widelane_mpc::Seed;
use widelane_mpc::garble::{Garbler, Plan, blocks};
use widelane_mpc::ot::{self, extension};

use super::table::{Operation, Size};

pub(super) const BASE_TRANSFERS: &[Size] = &[Size { bytes: 0, items: 128 }];
pub(super) const EXTENDED_TRANSFERS: &[Size] = &[Size { bytes: 0, items: 4096 }];
pub(super) const AND_GATES: &[Size] = &[Size { bytes: 0, items: 2 * WIDTH * WIDTH - WIDTH }];

const WIDTH: usize = 64;
const VALID: &str = "both sides follow the protocol";

fn seed(byte: u8) -> Seed {
    Seed::from_bytes(&[byte; 32])
}

pub(super) fn base_ot(size: Size) -> Operation {
    let choices = vec![1; size.items];
    Box::new(move || {
        let (sender, offer) = ot::Sender::new(seed(1), size.items, 2, b"").expect(VALID);
        let (receiver, request) =
            ot::Receiver::new(seed(2), &offer, &choices, 2, b"").expect(VALID);
        black_box((sender.keys(&request).expect(VALID), receiver.keys()));
    })
}

/// Random transfers, after the base transfers.
pub(super) fn extension(size: Size) -> Operation {
    let (setup, offer) = extension::Setup::new(seed(1), b"");
    let (mut sender, request) = extension::Sender::new(seed(2), &offer, b"").expect(VALID);
    let (mut receiver, choices) = (setup.finish(&request).expect(VALID), vec![true; size.items]);
    let [mut chosen, mut zeros, mut ones] = [(); 3].map(|()| vec![[0; 16]; size.items]);
    Box::new(move || {
        let columns = receiver.random(&choices, black_box(&mut chosen)).expect(VALID);
        sender.random(&columns, black_box(&mut zeros), black_box(&mut ones)).expect(VALID);
    })
}

/// The circuit is a product of integers.
pub(super) fn garble(_: Size) -> Operation {
    let mut builder = Builder::new();
    let (x, y) = (builder.input(WIDTH), builder.input(WIDTH));
    let product = blocks::multiply(&mut builder, &x, &y);
    builder.output(&product);
    let plan = Plan::new(&builder.finish().expect("the circuit is small"));
    Box::new(move || {
        let (mut garbler, _) = Garbler::new(seed(1), &plan);
        while black_box(garbler.next_message()).is_some() {}
    })
}
