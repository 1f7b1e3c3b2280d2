//! The rows of the schemes for study that share no kernel's row.

use std::hint::black_box;
use std::sync::LazyLock;

use widelane_research::table_aes::TableAes;
use widelane_research::{bn256, cfs, glp};

use super::ciphers::on_buffer;
use super::table::{Operation, Size};

/// The attempts at a signature vary, so a call makes many, always the same ones.
pub(super) const GLP_SIGNATURES: &[Size] = &[Size { bytes: 0, items: 64 }];
pub(super) const CFS_SIGNATURES: &[Size] = &[Size { bytes: 0, items: 8 }];
const VALID: &str = "the inputs are valid";

/// It takes longer to make than to measure, so both rows share it.
static CFS_KEY: LazyLock<cfs::SecretKey> =
    LazyLock::new(|| cfs::SecretKey::from_seed(cfs::ParameterSet::Thesis, &[7; 32]));

fn glp_key() -> glp::SecretKey {
    glp::SecretKey::from_seed(glp::Ntt::default(), &[7; 32])
}

fn each_message<T>(size: Size, sign: impl Fn(&[u8; 32]) -> T + 'static) -> Operation {
    Box::new(move || (0..size.items).for_each(|i| _ = black_box(sign(&[i as u8; 32]))))
}

pub(super) fn glp_sign(size: Size) -> Operation {
    let key = glp_key();
    each_message(size, move |message| key.sign_with_seed(message, message))
}

pub(super) fn glp_verify(_: Size) -> Operation {
    let key = glp_key();
    let signature = key.sign_with_seed(b"", &[0; 32]);
    Box::new(move || key.public_key().verify(black_box(&signature), b"").expect(VALID))
}

pub(super) fn cfs_sign(size: Size) -> Operation {
    let key = &*CFS_KEY;
    each_message(size, move |message| key.sign_with_seed(message, message))
}

pub(super) fn cfs_verify(_: Size) -> Operation {
    let signature = CFS_KEY.sign_with_seed(b"", &[0; 32]);
    Box::new(move || CFS_KEY.public_key().verify(black_box(&signature), b"").expect(VALID))
}

pub(super) fn bn256_pairing(_: Size) -> Operation {
    Box::new(|| {
        _ = black_box(bn256::pairing(black_box(&bn256::G1::GENERATOR), &bn256::G2::GENERATOR))
    })
}

pub(super) fn table_aes(size: Size) -> Operation {
    let cipher = TableAes::new(&[7; 16]).expect(VALID);
    on_buffer(size.bytes, move |buffer| cipher.ctr(&[0; 16], buffer))
}
