//! The simplest OT, against the same protocol on curve25519-dalek, and against the cycles in Chou's
//! thesis, table 7.4.

use std::hint::black_box;
use std::time::Instant;

use curve25519_dalek::edwards::{CompressedEdwardsY, EdwardsBasepointTable};
use curve25519_dalek::traits::{BasepointTable, Identity};
use curve25519_dalek::{EdwardsPoint, Scalar};
use sha2::{Digest, Sha512_256};
use subtle::ConditionallySelectable;
use widelane::stream::ChaCha20;
use widelane_mpc::Seed;
use widelane_mpc::ot::{Receiver, Sender};

use crate::Row;
use crate::Shown::{Always, WithAll};
use crate::paper::least_of;
use crate::race::Race;

pub const ROWS: &[Row] = &[
    ("base-ot", Always, both_sides),
    ("base-ot-sender-128", WithAll, || least_of(257_000, 24, || seconds_each(128)[0])),
    ("base-ot-receiver-128", WithAll, || least_of(200_000, 24, || seconds_each(128)[1])),
    ("base-ot-sender-1024", WithAll, || least_of(228_000, 24, || seconds_each(1024)[0])),
    ("base-ot-receiver-1024", WithAll, || least_of(177_000, 24, || seconds_each(1024)[1])),
];

const COUNT: usize = 128;
const SEEDS: [[u8; 32]; 2] = [[1; 32], [2; 32]];

fn choices(count: usize) -> Vec<usize> {
    (0..count).map(|index| index.count_ones() as usize % 2).collect()
}

/// The answer is the sender's keys, and then the receiver's.
fn both_sides() -> Race {
    Race::new(3 * 32 * COUNT, |out| {
        let [first, second] = SEEDS.each_ref().map(Seed::from_bytes);
        let (sender, offer) = Sender::new(first, COUNT, 2, b"").unwrap();
        let (receiver, request) = Receiver::new(second, &offer, &choices(COUNT), 2, b"").unwrap();
        let keys = [&sender.keys(&request).unwrap()[..], &receiver.keys()].concat();
        out.copy_from_slice(keys.as_flattened());
    })
    .peer("curve25519-dalek", |out| out.copy_from_slice(on_dalek().as_flattened()))
}

/// The sender's and the receiver's time for one transfer.
fn seconds_each(count: usize) -> [f64; 2] {
    let ([first, second], choices) = (SEEDS.each_ref().map(Seed::from_bytes), choices(count));
    let start = Instant::now();
    let (sender, offer) = Sender::new(first, count, 2, b"").unwrap();
    let turn = Instant::now();
    let (receiver, request) = Receiver::new(second, &offer, &choices, 2, b"").unwrap();
    black_box(receiver.keys());
    let receivers = turn.elapsed();
    black_box(sender.keys(&request).unwrap());
    [start.elapsed() - receivers, receivers].map(|time| time.as_secs_f64() / count as f64)
}

/// With a table for the receiver, and shared inversions. It takes the same random bytes.
fn on_dalek() -> Vec<[u8; 32]> {
    let hash = |parts: &[&[u8]]| -> [u8; 32] {
        parts.iter().fold(Sha512_256::new(), |hash, part| hash.chain_update(part)).finalize().into()
    };
    let encode = |points: &[EdwardsPoint]| {
        Vec::from_iter(EdwardsPoint::compress_batch_alloc(points).iter().map(|point| point.0))
    };
    let decode = |bytes: &[u8; 32]| CompressedEdwardsY(*bytes).decompress().unwrap().mul_by_cofactor();
    let random = |seed, count| {
        let mut bytes = vec![[0; 32]; count];
        ChaCha20::new(seed, &[0; 12]).xor(bytes.as_flattened_mut()).unwrap();
        bytes.iter_mut().for_each(|bytes| (bytes[0], bytes[31]) = (bytes[0] & !7, bytes[31] & 127));
        bytes
    };

    let y = random(&SEEDS[0], 1)[0];
    let eighth = std::array::from_fn(|i| y[i] >> 3 | y.get(i + 1).map_or(0, |next| next << 5));
    let (y, eighth) = (Scalar::from_bytes_mod_order(y), Scalar::from_bytes_mod_order(eighth));
    let public = EdwardsPoint::mul_base(&eighth).compress().0;
    let offer = [&[1, 1][..], &(COUNT as u64).to_le_bytes(), &2_u64.to_le_bytes(), &public].concat();

    let public = decode(&public);
    let x = Vec::from_iter(random(&SEEDS[1], COUNT).into_iter().map(Scalar::from_bytes_mod_order));
    let blind = |(x, choice): (&Scalar, usize)| {
        let (nothing, choice) = (EdwardsPoint::identity(), (choice as u8).into());
        EdwardsPoint::mul_base(x) + EdwardsPoint::conditional_select(&nothing, &public, choice)
    };
    let request = encode(&Vec::from_iter(x.iter().zip(choices(COUNT)).map(blind)));
    let keys = |points: Vec<EdwardsPoint>, options: usize| {
        let transcript = hash(&[&hash(&[b"Widelane OT"]), &offer]);
        let transcript = hash(&[&transcript, &[1, 2], request.as_flattened()]);
        let key = |(i, point): (usize, &[u8; 32])| hash(&[&transcript, &((i / options) as u64).to_le_bytes(), point]);
        Vec::from_iter(encode(&points).iter().enumerate().map(key))
    };

    let t = EdwardsPoint::mul_base(&(y * y));
    let products = request.iter().map(|point| decode(point) * eighth);
    let table = EdwardsBasepointTable::create(&public);
    let senders = keys(products.flat_map(|product| [product, product - t]).collect(), 2);
    [senders, keys(x.iter().map(|x| table.mul_base(x)).collect(), 1)].concat()
}
