//! Builds the benchmark with only the peers that a filter needs, and runs it.

use anyhow::Result;
use xshell::{Shell, cmd};

pub(crate) fn run(sh: &Shell, arguments: &[&str]) -> Result<()> {
    let filter = arguments.iter().find(|word| !word.starts_with('-')).unwrap_or(&"");
    let features = families_for(filter, crate::modules(sh, "bench/src/families")?).join(",");
    let cargo = cmd!(sh, "cargo run --quiet --release --manifest-path bench/Cargo.toml");
    Ok(cargo.args(["--features", &features, "--"]).args(arguments).run()?)
}

/// A row's id starts with its family's name. A filter that names no family, such as `16k`, may
/// match rows of any.
fn families_for(filter: &str, mut families: Vec<String>) -> Vec<String> {
    let word = filter.split('-').next().unwrap_or_default();
    let is_named = |family: &String| family.contains(word) || word.starts_with(family.as_str());
    if families.iter().any(is_named) {
        families.retain(is_named);
    }
    families
}

#[test]
fn a_filter_selects_its_families() {
    let all = ["aes", "chacha20poly1305", "poly1305"];
    let select = |filter| families_for(filter, all.map(String::from).to_vec());
    assert_eq!(select("aes128-gcm"), ["aes"]);
    assert_eq!(select("poly1305-16k"), ["chacha20poly1305", "poly1305"]);
    assert_eq!(select("16k"), all);
    assert_eq!(select(""), all);
}
