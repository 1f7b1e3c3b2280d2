//! Runs every public operation that touches a secret, for `cargo xtask ct`.
//!
//! Secrets are marked as undefined memory, so valgrind reports each branch and address that depends
//! on one. Keys, plaintexts and associated data are secret; lengths, nonces and positions are not.

mod families {
    pub(crate) mod aead;
    pub(crate) mod age;
    pub(crate) mod poly1305;
    pub(crate) mod stream;
    pub(crate) mod x25519;
}

use std::process::ExitCode;

use widelane_simd::ct::{classify, declassify};

const FAMILIES: &[(&str, fn())] = &[
    ("aead", families::aead::run),
    ("age", families::age::run),
    ("poly1305", families::poly1305::run),
    ("stream", families::stream::run),
    ("x25519", families::x25519::run),
];

fn main() -> ExitCode {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let names: Vec<_> = FAMILIES.iter().map(|&(name, _)| name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("no family `{unknown}`; the families are {}", names.join(", "));
        return ExitCode::FAILURE;
    }
    for (name, run) in FAMILIES {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            run();
            eprint!("{name} ");
        }
    }
    let backends = widelane::cpu::backends().map(|(family, name)| format!("{family:?}: {name:?}"));
    println!(r#"{{"backends": {{{}}}}}"#, backends.collect::<Vec<_>>().join(", "));
    ExitCode::SUCCESS
}

/// Every short length, then a whole and a ragged end after each count of 64-byte blocks up to
/// several of the widest groups, then a long message.
fn lengths() -> impl Iterator<Item = usize> {
    (0..128).chain((2..=40).flat_map(|blocks| [64 * blocks, 64 * blocks + 37])).chain([16_411])
}

fn pattern(len: usize) -> Vec<u8> {
    (0..len).map(|i| i as u8 ^ 0x5a).collect()
}

/// Marks bytes as secret.
fn secret<T: AsMut<[u8]>>(mut bytes: T) -> T {
    classify(bytes.as_mut());
    bytes
}

/// Marks a result as public. The compiler must then compute it, too.
fn public<T: AsMut<[u8]>>(mut bytes: T) -> T {
    declassify(bytes.as_mut());
    bytes
}
