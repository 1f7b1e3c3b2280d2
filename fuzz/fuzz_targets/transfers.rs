//! The messages of oblivious transfer: an edited one never gives a panic, and an edited header is
//! refused.

#![no_main]

use widelane_fuzz::{Edit, edited};
use widelane_mpc::ot::{Receiver, Sender, extension};
use widelane_mpc::{Error, Seed};

fn base([offer_edits, request_edits, reply_edits]: &[Vec<Edit<'_>>; 3]) -> Result<(), Error> {
    let (sender, offer) = Sender::new(Seed::from_bytes(&[1; 32]), 2, 3, b"")?;
    let theirs = edited(&offer, offer_edits);
    let (receiver, request) = Receiver::new(Seed::from_bytes(&[2; 32]), &theirs, &[2, 0], 3, b"")?;
    let reply = sender.transfer(&edited(&request, request_edits), &[b"message"; 6])?;
    receiver.receive(&edited(&reply, reply_edits), 7)?;
    // The keys match only if both sides saw the same offer and request.
    assert!(theirs == offer && edited(&request, request_edits) == request);
    Ok(())
}

fn extended(edits: &[Edit<'_>]) -> Result<(), Error> {
    let mut receiver = extension::Receiver::from_base_keys(&[[[1; 32], [2; 32]]; 128], b"");
    let mut sender = extension::Sender::from_base_keys(&[0; 16], &[[1; 32]; 128], b"");
    let original = receiver.random(&[true; 3], &mut [[0; 16]; 3])?;
    let columns = edited(&original, edits);
    sender.random(&columns, &mut [[0; 16]; 3], &mut [[0; 16]; 3])?;
    assert!(columns.len() == original.len() && columns[..18] == original[..18]);
    Ok(())
}

libfuzzer_sys::fuzz_target!(|edits: [Vec<Edit<'_>>; 3]| {
    assert!(base(&edits).is_ok() || edits.iter().any(|edits| !edits.is_empty()));
    assert!(extended(&edits[0]).is_ok() || !edits[0].is_empty());
});
