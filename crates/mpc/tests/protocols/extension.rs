use std::collections::HashSet;

use widelane_mpc::Error;
use widelane_mpc::ot::extension::{MAX_BATCH, Receiver, Sender, Setup};

use crate::seed;

fn start() -> (Sender, Receiver) {
    let (setup, offer) = Setup::new(seed(1), b"test");
    let (sender, request) = Sender::new(seed(2), &offer, b"test").unwrap();
    (sender, setup.finish(&request).unwrap())
}

/// The counts lie on both sides of a tile and of a span.
#[test]
fn each_form_gives_the_choice_and_no_key_repeats() {
    let (rng, (mut sender, mut receiver)) = (&mut fastrand::Rng::with_seed(3), start());
    let (mut seen, delta) = (HashSet::new(), u128::from_le_bytes(*sender.delta()));
    for count in [0, 1, 511, 512, 513, 4096, 4097, 9000] {
        let choices = Vec::from_iter((0..count).map(|_| rng.bool()));
        let pick = |i: usize, pair: [[u8; 16]; 2]| pair[usize::from(choices[i])];
        let [mut chosen, mut zeros, mut ones] = [(); 3].map(|()| vec![[9; 16]; count]);

        let columns = receiver.random(&choices, &mut chosen).unwrap();
        sender.random(&columns, &mut zeros, &mut ones).unwrap();
        assert!((0..count).all(|i| chosen[i] == pick(i, [zeros[i], ones[i]])));
        assert!(zeros.iter().chain(&ones).all(|key| seen.insert(*key)));

        let columns = receiver.correlated(&choices, &mut chosen).unwrap();
        sender.correlated(&columns, &mut zeros).unwrap();
        let one = |zero| (u128::from_le_bytes(zero) ^ delta).to_le_bytes();
        assert!((0..count).all(|i| chosen[i] == pick(i, [zeros[i], one(zeros[i])])));
        assert!(zeros.iter().all(|key| seen.insert(*key)));

        let pairs =
            Vec::from_iter((0..count).map(|_| [(); 2].map(|()| rng.u128(..).to_le_bytes())));
        let (pending, columns) = receiver.choose(&choices).unwrap();
        let messages = pending.receive(&sender.transfer(&columns, &pairs).unwrap()).unwrap();
        assert_eq!(*messages, Vec::from_iter((0..count).map(|i| pick(i, pairs[i]))));
    }
}

#[test]
fn base_keys_may_come_from_elsewhere() {
    let pairs = std::array::from_fn(|i| [[i as u8; 32], [!i as u8; 32]]);
    let keys = std::array::from_fn(|i| pairs[i][usize::from(i % 8 == 1)]);
    let [mut chosen, mut zeros, mut ones] = [[[0; 16]; 2]; 3];
    let columns =
        Receiver::from_base_keys(&pairs, b"").random(&[true, false], &mut chosen).unwrap();
    Sender::from_base_keys(&[2; 16], &keys, b"").random(&columns, &mut zeros, &mut ones).unwrap();
    assert_eq!(chosen, [ones[0], zeros[1]]);
}

#[test]
fn a_wrong_batch_is_refused_and_changes_nothing() {
    let (mut sender, mut receiver) = start();
    let (mut chosen, mut zeros) = ([[0; 16]], [[0; 16]]);
    let [first, second] = [(); 2].map(|()| receiver.correlated(&[false], &mut chosen).unwrap());
    let is_misplaced = |result| matches!(result, Err(Error::Disagreement { .. }));
    assert!(is_misplaced(sender.correlated(&second, &mut zeros)));
    assert!(is_misplaced(sender.correlated(&first, &mut [[0; 16]; 2])));
    assert_eq!(sender.transfer(&first, &[[[0; 16]; 2]]), Err(Error::UnexpectedMessage));
    let short = sender.correlated(&first[..100], &mut zeros);
    assert!(matches!(short, Err(Error::WrongLength { expected: 8210, actual: 100, .. })));
    assert!(sender.random(&first, &mut zeros, &mut []).is_err());
    assert!(receiver.random(&[true], &mut []).is_err());
    assert!(receiver.choose(&vec![false; MAX_BATCH + 1]).is_err());

    sender.correlated(&first, &mut zeros).unwrap();
    assert!(is_misplaced(sender.correlated(&first, &mut zeros)));
    sender.correlated(&second, &mut zeros).unwrap();
    assert_eq!(chosen, zeros);
}
