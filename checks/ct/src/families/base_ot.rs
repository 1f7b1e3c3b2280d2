use widelane_mpc::Seed;
use widelane_mpc::ot::{Receiver, Sender};

use crate::{is_traced, key, pattern, public, secret};

/// Points are decoded in variable time, so each side takes messages that no secret of this run made.
/// The larger count takes the receiver's table, whose kernel is that of the base point.
pub(crate) fn run() {
    let mut point = [0; 32];
    point[0] = 3;
    for &count in if is_traced() { &[2][..] } else { &[2, 24] } {
        let numbers = [count as u64, 3].map(u64::to_le_bytes).concat();
        let (offer, request) =
            ([&[1, 1], &numbers[..], &point].concat(), [vec![1, 2], point.repeat(count)].concat());

        let (sender, _) = Sender::new(Seed::from_bytes(&key()), count, 3, b"").unwrap();
        let messages = secret(pattern(3 * count * 8));
        let reply = public(sender.transfer(&request, messages.as_chunks::<8>().0).unwrap());

        let choices =
            Vec::from_iter(secret(pattern(count)).iter().map(|&byte| usize::from(byte & 1)));
        let (receiver, _) =
            Receiver::new(Seed::from_bytes(&key()), &offer, &choices, 3, b"").unwrap();
        assert!(receiver.receive(&reply, 8).is_err());
    }
}
