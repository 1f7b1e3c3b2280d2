use std::collections::HashSet;

use widelane_mpc::Error;
use widelane_mpc::ot::{MAX_KEYS, Receiver, Sender};

use crate::seed;

fn start(choices: &[usize], options: usize) -> (Sender, Receiver, Vec<u8>) {
    let (sender, offer) = Sender::new(seed(1), choices.len(), options, b"test").unwrap();
    let (receiver, request) = Receiver::new(seed(2), &offer, choices, options, b"test").unwrap();
    (sender, receiver, request)
}

/// The counts lie on both sides of a vector, of the table's threshold and of a group.
#[test]
fn the_receiver_gets_the_chosen_key_and_all_keys_differ() {
    let rng = &mut fastrand::Rng::with_seed(7);
    for (count, options) in [(0, 2), (1, 2), (9, 7), (23, 2), (24, 3), (67, 2), (2, 300)] {
        let choices = Vec::from_iter((0..count).map(|_| rng.usize(..options)));
        let (sender, receiver, request) = start(&choices, options);
        assert_eq!(request.len(), 2 + 32 * count);
        let (all, chosen) = (sender.keys(&request).unwrap(), receiver.keys());
        assert_eq!(HashSet::<_>::from_iter(all.iter()).len(), count * options);
        let expected = all.chunks(options).zip(choices).map(|(keys, choice)| keys[choice]);
        assert_eq!(*chosen, Vec::from_iter(expected));
    }
}

#[test]
fn chosen_messages_arrive_and_only_an_altered_choice_fails() {
    for len in [0, 1, 100] {
        let messages = Vec::from_iter((0..6).map(|byte| vec![byte; len]));
        let (sender, receiver, request) = start(&[2, 0], 3);
        let reply = sender.transfer(&request, &messages).unwrap();
        assert_eq!(*receiver.receive(&reply, len).unwrap(), messages[2..4].concat());
        for place in 0..6 {
            let mut reply = reply.clone();
            reply[9 + (place + 1) * (len + 16)] ^= 1;
            let error = start(&[2, 0], 3).1.receive(&reply, len).err();
            assert_eq!(error, [2, 3].contains(&place).then_some(Error::Corrupted));
        }
    }
}

#[test]
fn a_repeated_point_gives_different_keys() {
    let (sender, _, mut request) = start(&[0, 0], 2);
    request.copy_within(2..34, 34);
    assert_eq!(HashSet::<_>::from_iter(sender.keys(&request).unwrap().iter()).len(), 4);
}

#[test]
fn keys_depend_on_the_context_and_on_the_other_transfers() {
    let first_key = |context: &[u8], last_choice| {
        let (sender, _) = Sender::new(seed(1), 2, 2, context).unwrap();
        sender.keys(&start(&[0, last_choice], 2).2).unwrap()[0]
    };
    assert_ne!(first_key(b"test", 0), first_key(b"text", 0));
    assert_ne!(first_key(b"test", 0), first_key(b"test", 1));
}

#[test]
fn invalid_points_are_refused_on_both_sides() {
    let y = |first, fill, last| {
        let mut bytes = [fill; 32];
        (bytes[0], bytes[31]) = (first, last);
        bytes
    };
    // Off the curve; of order 1, 4 and 2; and p + 3, which stands for a good point.
    for point in [y(2, 0, 0), y(1, 0, 0), y(0, 0, 0), y(0xec, 0xff, 0x7f), y(0xf0, 0xff, 0x7f)] {
        let (sender, _, mut request) = start(&[0, 1], 2);
        request[34..].copy_from_slice(&point);
        assert_eq!(sender.keys(&request).err(), Some(Error::InvalidPoint(1)));
        let (_, mut offer) = Sender::new(seed(1), 1, 2, b"").unwrap();
        offer[18..].copy_from_slice(&point);
        assert_eq!(
            Receiver::new(seed(2), &offer, &[0], 2, b"").err(),
            Some(Error::InvalidPoint(0))
        );
    }
}

/// Otherwise the request would have such a part just if the choice is odd.
#[test]
fn a_part_of_small_order_in_the_offer_does_not_reach_the_request() {
    let (_, offer) = Sender::new(seed(1), 1, 2, b"").unwrap();
    // To add the point of order 2 is to negate both coordinates.
    let (mut shifted, mut borrow) = (offer.clone(), 0);
    for (i, byte) in shifted[18..].iter_mut().enumerate() {
        let (p, y) =
            if i == 31 { (0x7f, *byte & 0x7f) } else { (if i == 0 { 0xed } else { 0xff }, *byte) };
        let difference = p - i32::from(y) - borrow;
        (*byte, borrow) = (difference as u8, i32::from(difference < 0));
    }
    shifted[49] |= !offer[49] & 0x80;
    let request = |offer| Receiver::new(seed(2), offer, &[1], 2, b"").unwrap().1;
    assert_eq!(request(&offer), request(&shifted));
}

#[test]
fn mistakes_are_named() {
    let (_, offer) = Sender::new(seed(1), 2, 3, b"").unwrap();
    let receiver = |choices, options| Receiver::new(seed(2), &offer, choices, options, b"").err();
    let transfer = |messages: &[&[u8]]| {
        let (sender, _, request) = start(&[0], 2);
        sender.transfer(&request, messages).err()
    };
    for (error, words) in [
        (receiver(&[0, 3], 3), "below the number of options"),
        (receiver(&[0], 3), "the number of transfers is 1 here, but 2 for the peer"),
        (receiver(&[0, 0], 2), "the number of options is 2 here, but 3"),
        (Sender::new(seed(1), 1, 1, b"").err(), "at least two"),
        (Sender::new(seed(1), MAX_KEYS, 2, b"").err(), "over the limit"),
        (Sender::new(seed(1), usize::MAX, usize::MAX, b"").err(), "over the limit"),
        (transfer(&[b"a"]), "a message for each option"),
        (transfer(&[b"a", b"bc"]), "one length"),
        (start(&[0], 2).1.receive(&[], usize::MAX).err(), "over the limit"),
    ] {
        assert!(error.unwrap().to_string().contains(words), "{error:?}");
    }
}
