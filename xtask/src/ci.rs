//! Every check that a change must pass.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::steps::{self, Step};
use crate::{
    api, bindings, cross, ct, emulate, generate, inlining, layers, levels, native, package,
};

/// The long steps come first, so that the workers end together. Those that need the shared build
/// come well after it, and two that share a folder of cargo's stand apart, as one would wait.
const STEPS: &[Step] = &[
    ("build", build),
    ("aarch64", cross::aarch64),
    ("test", test),
    ("clippy", clippy),
    ("traces", |sh| ct::traces(sh, &[])),
    ("avx512", cross::avx512),
    ("wasm32", cross::wasm32),
    ("features", features),
    ("valgrind", |sh| ct::under_valgrind(sh, &[])),
    ("thumb", cross::thumb),
    ("generate", |sh| generate::run(sh, &["--check"])),
    ("conformance", conformance),
    ("doc", doc),
    ("system", |sh| native::test(sh, &["system", "outside", "cobblestone"])),
    ("theory", |sh| native::test(sh, &["theory"])),
    ("gpu", gpu),
    ("mpi", mpi),
    ("python", bindings::python),
    ("c", bindings::c),
    ("api", |sh| api::run(sh, &[])),
    ("emulate", emulate::check),
    ("inlining", inlining::check),
    ("fmt", fmt),
    ("ruff", ruff),
    ("layers", layers::check),
];

/// The steps that run only with `--full`, or when named.
const FULL_STEPS: &[Step] =
    &[("package", |sh| package::run(sh, &[])), ("slow", |sh| native::test(sh, &["slow"]))];

const WORKSPACES: [&str; 4] =
    ["Cargo.toml", "bench/Cargo.toml", "checks/guest/Cargo.toml", "fuzz/Cargo.toml"];

/// It is linted where it is built, as that needs its C.
const LIBOQS: &str = "checks/oqs/library/Cargo.toml";

/// The library's features, each of which must build alone.
const FEATURES: [&str; 19] = [
    "",
    "alloc",
    "std",
    "getrandom",
    "bike",
    "cobblestone",
    "key-files",
    "mceliece",
    "mldsa",
    "mlkem",
    "pairing",
    "snarkjs",
    "aead",
    "cipher",
    "kem",
    "signature",
    "group",
    "pairing-traits",
    "zeroize",
];

pub(crate) fn run(sh: &Shell, wanted: &[&str]) -> Result<()> {
    // Nothing here is built twice or debugged, and both options slow the compiler. `.ci/run` sets
    // them too, for the build of this program.
    sh.set_var("CARGO_INCREMENTAL", "0");
    sh.set_var("CARGO_PROFILE_DEV_DEBUG", "0");
    let all = [STEPS, FULL_STEPS].concat();
    match wanted {
        [] => steps::side_by_side("ci", if crate::is_full() { &all } else { STEPS }),
        _ => steps::in_turn(sh, "ci", &all, wanted),
    }
}

fn build(sh: &Shell) -> Result<()> {
    native::build(sh)?;
    native::kernel_tests(sh).map(drop)
}

fn fmt(sh: &Shell) -> Result<()> {
    for manifest in WORKSPACES.into_iter().chain([LIBOQS]) {
        cmd!(sh, "cargo fmt --all --check --manifest-path {manifest}").run()?;
    }
    Ok(())
}

fn ruff(sh: &Shell) -> Result<()> {
    cmd!(sh, "target/python/bin/ruff check --no-cache").run()?;
    Ok(cmd!(sh, "target/python/bin/ruff format --check --no-cache").run()?)
}

fn clippy(sh: &Shell) -> Result<()> {
    for manifest in WORKSPACES {
        lint(sh, &format!("--manifest-path {manifest} --workspace --all-features --all-targets"))?;
    }
    // `--all-targets` leaves out the targets with `test = false`.
    lint(sh, "--workspace --all-features --test *")?;
    let _flags = sh.push_env("CARGO_ENCODED_RUSTFLAGS", native::FLAGS[0]);
    lint(sh, "--package widelane-simd")
}

/// For commands that link nothing: one folder for all the workspaces, and no C is compiled.
pub(crate) fn only_checking(sh: &Shell) -> impl Sized {
    let (root, push) = (crate::root(), |name, value| sh.push_env(name, value));
    let compilers = ["CC", "CXX"].map(|name| push(name, root.join(".ci/empty-cc")));
    // With one profile, the workspaces share what they have in common.
    let profile = [("CARGO_PROFILE_DEV_OPT_LEVEL", "0"), ("CARGO_PROFILE_DEV_LTO", "off")];
    let profile = profile.map(|(name, value)| sh.push_env(name, value));
    // The benchmark's mcl is built by CMake, for which this stands in.
    let cmake = sh.push_env("CMAKE", "true");
    (compilers, cmake, profile, push("CARGO_TARGET_DIR", root.join("target/lint")))
}

fn lint(sh: &Shell, selection: &str) -> Result<()> {
    let (_checking, selection) = (only_checking(sh), selection.split(' '));
    Ok(cmd!(sh, "cargo clippy --locked --keep-going {selection...} -- --deny warnings").run()?)
}

fn doc(sh: &Shell) -> Result<()> {
    // Clippy's selection of packages, so that its builds of the dependencies serve.
    let _checking = only_checking(sh);
    let doc = cmd!(sh, "cargo doc --no-deps --workspace --all-features");
    Ok(doc.env("RUSTDOCFLAGS", "--deny warnings").run()?)
}

fn test(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo test").run()?;
    Ok(cmd!(sh, "cargo test --package xtask --config profile.dev.package.xtask.opt-level=0")
        .run()?)
}

fn features(sh: &Shell) -> Result<()> {
    for feature in FEATURES {
        lint(sh, &format!("--package widelane --no-default-features --features={feature}"))?;
    }
    for program in native::kernel_tests(sh)? {
        cmd!(sh, "{program} --quiet").run()?;
    }
    if crate::is_full() {
        cmd!(sh, "cargo test --package widelane --all-features").run()?;
    }
    Ok(())
}

/// Only the library is built again with the feature. Clippy covers the program's. The selection of
/// packages is that of `cargo test`, so that its builds of the dependencies serve.
fn mpi(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "cargo test --features widelane-analysis/mpi --test ranks").run()?)
}

fn gpu(sh: &Shell) -> Result<()> {
    native::test(sh, &["gpu"])?;
    cmd!(sh, "cargo test --quiet --lib -- --ignored walk::tests::device").run()?;
    Ok(cmd!(sh, "target/python/bin/python checks/cuda.py").run()?)
}

fn conformance(sh: &Shell) -> Result<()> {
    let program = native::build(sh)?.join("widelane");
    for level in levels::native() {
        eprintln!("\n== level {}", level.name);
        let _hidden = sh.push_env("WIDELANE_DISABLE", level.disable);
        level.check_backends(&cmd!(sh, "{program} cpu --json").read()?)?;
        native::test(sh, &["vectors", "peers", "testkit"])?;
    }
    // The folder and the flag are those of `checks/oqs`, so that its build serves.
    let lint =
        cmd!(sh, "cargo clippy --locked --manifest-path {LIBOQS} --target-dir target/liboqs");
    Ok(lint.args(["--", "--deny", "warnings"]).env("CFLAGS", "-UDISABLE_VPCLMUL").run()?)
}
