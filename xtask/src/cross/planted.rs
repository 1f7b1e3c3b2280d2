//! Proof that an emulated run can fail: a copy of the lane layer with one wrong constant.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use super::target::Target;

/// A file of the lane layer, some text in it, and what to put there instead.
type Fault = [&'static str; 3];

pub(super) const AVX512: Fault = ["arch/x86/avx512.rs", "0b11_01_11_01", "0b11_01_11_00"];
pub(super) const NEON: Fault = ["arch/aarch64/neon.rs", "vextq_u32::<3>", "vextq_u32::<1>"];
pub(super) const PORTABLE: Fault = ["portable.rs", "(i + by) % 4", "(i + by) % 3"];

/// The lane tests must pass on the copy as it is, and fail once the fault is in.
pub(super) fn catch(
    sh: &Shell,
    target: &Target,
    [file, right, wrong]: Fault,
    passes: impl Fn(&Path) -> Result<bool>,
) -> Result<()> {
    let copy = crate::root().join("target/planted");
    sh.remove_path(&copy)?;
    sh.create_dir(&copy)?;
    cmd!(sh, "cp -R Cargo.toml Cargo.lock crates checks xtask {copy}").quiet().run()?;
    let _inside = sh.push_dir(&copy);
    let lanes_pass = || passes(&target.tests(sh, "--package widelane-simd --test lanes")?[0]);
    ensure!(lanes_pass()?, "the lane tests fail with no fault planted");

    let path = Path::new("crates/simd/src").join(file);
    let source = sh.read_file(&path)?;
    ensure!(source.contains(right), "{file} no longer holds `{right}`");
    sh.write_file(path, source.replacen(right, wrong, 1))?;
    ensure!(!lanes_pass()?, "the planted `{wrong}` in {file} went unnoticed");
    eprintln!("caught the planted `{wrong}` in {file}");
    Ok(())
}
