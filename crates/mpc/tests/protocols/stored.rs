//! Version 1 of the messages. Two releases work together as long as these digests hold.

use sha2::{Digest, Sha256};
use widelane_mpc::ot::{self, extension};

use crate::garbling::parties;
use crate::{converse, seed};

#[test]
fn version_1_is_unchanged() {
    let mut messages = Vec::new();
    converse(parties(4).each_mut(), |_, message| messages.push(message.clone())).unwrap();

    let (sender, offer) = ot::Sender::new(seed(1), 2, 3, b"stored").unwrap();
    let (_, request) = ot::Receiver::new(seed(2), &offer, &[2, 0], 3, b"stored").unwrap();
    messages.push(sender.transfer(&request, &[b"ab", b"cd", b"ef", b"gh", b"ij", b"kl"]).unwrap());

    let keys = std::array::from_fn(|i| [[i as u8; 32], [!i as u8; 32]]);
    let mut receiver = extension::Receiver::from_base_keys(&keys, b"stored");
    let (choices, mut keys) = (Vec::from_iter((0..5000).map(|i| i % 3 == 0)), vec![[0; 16]; 5000]);
    for form in [extension::Receiver::random, extension::Receiver::correlated] {
        messages.extend([form(&mut receiver, &choices, &mut keys).unwrap(), keys.concat()]);
    }

    let line = |message: &Vec<u8>| {
        let digest =
            String::from_iter(Sha256::digest(message).iter().map(|byte| format!("{byte:02x}")));
        format!("{digest} {}\n", message.len())
    };
    let text = String::from_iter(messages.iter().map(line));
    assert!(text.lines().eq(include_str!("../stored/v1.sha256").lines()), "\n{text}");
}
