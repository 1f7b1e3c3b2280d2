//! 2^22 random transfers by extension, with both sides on one core and their base transfers, against
//! the time of 12 AES blocks.

use std::hint::black_box;

use widelane_mpc::Seed;
use widelane_mpc::ot::extension::{Sender, Setup};

use crate::Row;
use crate::Shown::{Always, WithAll};
use crate::aes_blocks::race_aes;
use crate::race::Race;

pub const ROWS: &[Row] =
    &[("ot-extension", Always, || extend(BATCH)), ("ot-extension-stored", WithAll, || extend(COUNT))];

const COUNT: usize = 1 << 22;
const BATCH: usize = 1 << 12;

/// Each side has room for the keys of `kept` transfers, and then overwrites them.
fn extend(kept: usize) -> Race {
    let choices = Vec::from_iter((0..COUNT).map(|index| index.count_ones() % 2 == 1));
    let [mut chosen, mut zeros, mut ones] = [1, 2, 3].map(|byte| vec![[byte; 16]; kept]);
    let race = race_aes(12, COUNT, || {
        let (setup, offer) = Setup::new(Seed::generate().unwrap(), b"");
        let (mut sender, request) = Sender::new(Seed::generate().unwrap(), &offer, b"").unwrap();
        let mut receiver = setup.finish(&request).unwrap();
        for (index, choices) in choices.chunks(BATCH).enumerate() {
            let [chosen, zeros, ones] =
                [&mut chosen, &mut zeros, &mut ones].map(|keys| &mut keys[index * BATCH % kept..][..BATCH]);
            sender.random(&receiver.random(choices, chosen).unwrap(), zeros, ones).unwrap();
            black_box((chosen, zeros, ones));
        }
    });
    for (index, &choice) in choices[COUNT - kept..].iter().enumerate() {
        assert!((chosen[index] == ones[index]) == choice && (chosen[index] == zeros[index]) != choice);
    }
    race
}
