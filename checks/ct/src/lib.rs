//! Secrets for the programs that `cargo xtask ct` runs.
//!
//! Under valgrind they are marked as undefined memory, so that it reports each branch and address
//! that depends on one. Under a tracing emulator, `WIDELANE_CT_SECRETS` varies them from run to run.

use std::hint::black_box;
use std::sync::LazyLock;

use widelane_simd::ct::{classify, declassify};

/// The step and the start of the secret bytes, from the variable's two characters. They are only
/// computed with, so that reading them leaves no mark in a trace.
static VARIED: LazyLock<Option<(u8, u8)>> = LazyLock::new(|| {
    let text = std::env::var_os("WIDELANE_CT_SECRETS")?;
    let &[step, start] = text.as_encoded_bytes() else {
        panic!("WIDELANE_CT_SECRETS needs two characters")
    };
    Some((step.wrapping_sub(b'0'), start.wrapping_sub(b'1')))
});

/// Whether an emulator is tracing this run, which makes it thousands of times slower.
pub fn is_traced() -> bool {
    VARIED.is_some()
}

/// Bytes that differ between traced runs, not yet marked.
pub fn pattern(len: usize) -> Vec<u8> {
    let (step, start) = VARIED.unwrap_or((37, 71));
    (0..len).map(|i| (i as u8).wrapping_mul(step).wrapping_add(start)).collect()
}

/// A secret key.
pub fn key<const N: usize>() -> [u8; N] {
    secret(pattern(N).try_into().unwrap())
}

/// Marks bytes as secret.
pub fn secret<T: AsMut<[u8]>>(mut bytes: T) -> T {
    classify(black_box(bytes.as_mut()));
    bytes
}

/// Marks a result as public. The compiler must then compute it, too.
pub fn public<T: AsMut<[u8]>>(mut bytes: T) -> T {
    declassify(black_box(bytes.as_mut()));
    bytes
}
