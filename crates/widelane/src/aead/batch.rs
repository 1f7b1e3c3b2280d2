use super::{Packet, TAG, key::Key, scheme::Scheme, stitched::Direction};
use crate::Error;

pub(super) fn run<C: Scheme, const N: usize>(
    key: &Key<C, N>,
    direction: Direction,
    packets: &mut [Packet<'_>],
) {
    for packet in packets {
        let Ok(nonce) = packet.nonce.try_into() else {
            packet.outcome = Err(Error::InvalidLength {
                what: "nonce",
                expected: N,
                actual: packet.nonce.len(),
            });
            continue;
        };
        let (len, start) = (packet.buffer.len(), if C::TAG_FIRST { TAG } else { 0 });
        packet.outcome = match direction {
            Direction::Encrypt => {
                key.encrypt_in_place(nonce, packet.buffer, packet.aad).map(|()| 0..len)
            }
            Direction::Decrypt => key
                .decrypt_in_place(nonce, packet.buffer, packet.aad)
                .map(|text| start..start + text.len()),
        };
    }
}
