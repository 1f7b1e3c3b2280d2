//! Builds the benchmark with only the peers that a filter needs, and runs it.

use anyhow::Result;
use xshell::{Shell, cmd};

pub(crate) fn run(sh: &Shell, arguments: &[&str]) -> Result<()> {
    let filter = arguments.iter().find(|word| !word.starts_with('-')).unwrap_or(&"");
    let files = sh.read_dir("bench/src/families")?;
    let families = files.iter().filter_map(|file| file.file_stem()?.to_str());
    let features = families_for(filter, families.collect()).join(",");
    let cargo = cmd!(sh, "cargo run --quiet --release --manifest-path bench/Cargo.toml");
    Ok(cargo.args(["--features", &features, "--"]).args(arguments).run()?)
}

/// A row's id starts with its family's name. A filter that names no family, such as `16k`, may
/// match rows of any.
fn families_for<'a>(filter: &str, mut families: Vec<&'a str>) -> Vec<&'a str> {
    let word = filter.split('-').next().unwrap_or_default();
    let is_named = |family: &&str| family.contains(word) || word.starts_with(family);
    if families.iter().any(is_named) {
        families.retain(is_named);
    }
    families
}

#[test]
fn a_filter_selects_its_families() {
    let all = ["aes", "chacha20poly1305", "poly1305"];
    let select = |filter| families_for(filter, all.to_vec());
    assert_eq!(select("aes128-gcm"), ["aes"]);
    assert_eq!(select("poly1305-16k"), ["chacha20poly1305", "poly1305"]);
    assert_eq!(select("16k"), all);
    assert_eq!(select(""), all);
}
