//! Widelane and its peers, side by side. `cargo xtask bench` builds and runs this.

#[cfg(any(feature = "garble", feature = "ot"))]
mod aes_blocks;
#[path = "../../crates/cli/src/commands/speed/clock.rs"]
mod clock;
mod paper;
mod race;
mod report;

use std::path::Path;
use std::process::ExitCode;

use race::{Outcome, Race};

/// A family is a file in `families/` with a `ROWS` table, and a cargo feature of the same name.
macro_rules! families {
    ($($module:ident: $feature:literal,)*) => {
        mod families {
            $(#[cfg(feature = $feature)] pub mod $module;)*
        }
        const FAMILIES: &[&[Row]] = &[$(#[cfg(feature = $feature)] families::$module::ROWS,)*];
    };
}

families! {
    aes: "aes",
    age: "age",
    auth256: "auth256",
    base_ot: "base_ot",
    bike: "bike",
    bls: "bls",
    bn254: "bn254",
    bn256: "bn256",
    cfs: "cfs",
    chacha20poly1305: "chacha20poly1305",
    circuit: "circuit",
    collide: "collide",
    curve: "curve",
    ecc2k130: "ecc2k130",
    ecdlp: "ecdlp",
    ecm: "ecm",
    ed25519: "ed25519",
    equihash: "equihash",
    garble: "garble",
    glp: "glp",
    mcbits: "mcbits",
    mceliece: "mceliece",
    mldsa: "mldsa",
    mlkem: "mlkem",
    mq: "mq",
    ot: "ot",
    poly1305: "poly1305",
    python: "python",
    qcbits: "qcbits",
    salsa20: "salsa20",
    secretbox: "secretbox",
    wagner: "wagner",
    x25519: "x25519",
    xl: "xl",
}

/// A row's id, when it is shown, and its set-up, which is not timed.
type Row = (&'static str, Shown, fn() -> Race);

#[derive(Clone, Copy, PartialEq)]
pub enum Shown {
    Always,
    WithAll,
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn main() -> ExitCode {
    let (mut filter, mut json, mut all, mut docs) = (None, false, false, false);
    for argument in std::env::args().skip(1) {
        match argument.as_str() {
            "--json" => json = true,
            "--all" => all = true,
            "--docs" => (all, docs) = (true, true),
            word if filter.is_none() && !word.starts_with('-') => filter = Some(argument),
            _ => return refuse("usage: cargo xtask bench [FILTER] [--all] [--json] [--docs]"),
        }
    }
    if let Err(error) = widelane::cpu::check_environment() {
        return refuse(&error.to_string());
    } else if docs && (json || filter.is_some()) {
        return refuse("--docs takes the whole run, so give no filter and no --json");
    }
    let filter = filter.unwrap_or_default();
    let mut rows = FAMILIES.concat();
    if let Some((id, ..)) = rows.iter().find(|(id, ..)| !report::is_described(id)) {
        return refuse(&format!("bench/rows.tsv has no line for `{id}`"));
    }
    rows.retain(|&(id, shown, _)| {
        id == filter || id.contains(&filter) && (all || shown == Shown::Always)
    });
    if rows.is_empty() {
        return refuse(&format!("no row matches `{filter}`; --all adds the rows without a target"));
    }

    let outcomes = rows.iter().map(|&(id, _, set_up)| set_up().run(id));
    if json {
        report::json(outcomes);
        return ExitCode::SUCCESS;
    }
    let outcomes = report::table(outcomes);
    let is_main =
        |outcome: &&Outcome| rows.iter().any(|row| (row.0, row.1) == (outcome.id, Shown::Always));
    let (main, more): (Vec<_>, Vec<_>) = outcomes.iter().partition(is_main);
    let written =
        if docs { report::write_docs(&main, &more) } else { report::draw(&[main, more].concat()) };
    written.map_or_else(|error| refuse(&error.to_string()), |()| ExitCode::SUCCESS)
}

fn refuse(reason: &str) -> ExitCode {
    eprintln!("error: {reason}");
    ExitCode::from(2)
}
