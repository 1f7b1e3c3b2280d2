//! Runs the targets in `fuzz/` with cargo-fuzz.

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

pub(crate) fn run(sh: &Shell, arguments: &[&str]) -> Result<()> {
    let (target, seconds) = match *arguments {
        [] => (None, "60"),
        ["--seconds", seconds] => (None, seconds),
        [target] if !target.starts_with('-') => (Some(target), "60"),
        [target, "--seconds", seconds] | ["--seconds", seconds, target] => (Some(target), seconds),
        _ => bail!("usage: cargo xtask fuzz [TARGET] [--seconds N]"),
    };
    seconds.parse::<u32>().with_context(|| format!("--seconds {seconds}"))?;
    let all = cmd!(sh, "cargo fuzz list").read();
    let all = all.context("this needs cargo-fuzz: cargo install cargo-fuzz")?;
    for target in target.unwrap_or(&all).lines() {
        // The sanitizers need a nightly compiler. cargo-fuzz passes its own flags in RUSTFLAGS.
        cmd!(sh, "cargo fuzz run -s none {target} -- -max_total_time={seconds}")
            .env_remove("CARGO_ENCODED_RUSTFLAGS")
            .run()?;
    }
    Ok(())
}
