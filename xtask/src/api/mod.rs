//! The record of the public interfaces, in `api/`. `docs/compatibility.md` describes it.

mod header;
mod help;
mod record;
mod reports;
mod rust;

use std::path::PathBuf;

use anyhow::{Result, bail};
use xshell::{Shell, cmd};

use crate::native;
use record::Mode;

/// What an interface offers, an item to a line, in order. Its record is `api/NAME.txt`.
struct Listing {
    name: String,
    lines: Vec<String>,
}

pub(crate) fn run(sh: &Shell, arguments: &[&str]) -> Result<()> {
    let (program, flags) = match arguments {
        [flags @ .., "--program", file] => (Some(sh.current_dir().join(file)), flags),
        flags => (None, flags),
    };
    let mode = match flags {
        [] => Mode::Compare,
        ["--record"] => Mode::Record,
        ["--record", "--allow-breaks"] => Mode::RecordBreaks,
        _ => bail!("the arguments are [--record [--allow-breaks]] [--program FILE], in that order"),
    };
    record::apply(mode, &crate::root().join("api"), &listings(sh, program)?)
}

fn listings(sh: &Shell, program: Option<PathBuf>) -> Result<Vec<Listing>> {
    let sorted = |name: &str, mut lines: Vec<String>| {
        lines.sort();
        lines.dedup();
        Listing { name: name.into(), lines }
    };
    let mut listings = rust::listings(sh)?;

    let stubs = cmd!(sh, "python3 xtask/src/api/stubs.py bindings/python/widelane").read()?;
    listings.push(sorted("python", stubs.lines().map(String::from).collect()));
    let header = sh.read_file("bindings/c/include/widelane.h")?;
    listings.push(sorted("c", header::declarations(&header)));

    let program = match program {
        Some(program) => program,
        None => native::build(sh)?.join("widelane"),
    };
    let commands = help::commands(sh, &program)?;
    listings.push(sorted("reports", reports::keys(sh, &program, &commands)?));
    listings.push(sorted("program", commands));
    Ok(listings)
}
