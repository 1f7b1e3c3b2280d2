//! Imports point down.

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

/// Each published package, and those of ours that it may depend on.
const LAYERS: &[(&str, &[&str])] = &[
    ("widelane-simd", &[]),
    ("widelane-arith", &["widelane-simd"]),
    ("widelane", &["widelane-simd", "widelane-arith"]),
    ("widelane-age", &["widelane-simd", "widelane"]),
    ("widelane-research", &["widelane-simd", "widelane-arith", "widelane"]),
    ("widelane-circuit", &[]),
    ("widelane-mpc", &["widelane-simd", "widelane-arith", "widelane", "widelane-circuit"]),
    ("widelane-analysis", &["widelane-simd", "widelane-arith"]),
    (
        "widelane-cli",
        &[
            "widelane-simd",
            "widelane-arith",
            "widelane",
            "widelane-age",
            "widelane-circuit",
            "widelane-analysis",
            "widelane-mpc",
            "widelane-research",
        ],
    ),
];

pub(crate) fn check(sh: &Shell) -> Result<()> {
    published(sh)?.iter().try_for_each(check_package)
}

/// Cargo's description of each package that users get.
pub(crate) fn published(sh: &Shell) -> Result<Vec<Value>> {
    let metadata = cmd!(sh, "cargo metadata --no-deps --format-version 1").read()?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let packages = metadata["packages"].as_array().context("cargo listed no packages")?;
    Ok(packages.iter().filter(|package| package["publish"].is_null()).cloned().collect())
}

fn check_package(package: &Value) -> Result<()> {
    let name = &package["name"];
    let layer = LAYERS.iter().find(|(layer, _)| name == layer);
    let (_, below) = layer.with_context(|| format!("give {name} a line in {}", file!()))?;
    let dependencies = package["dependencies"].as_array().into_iter().flatten();
    for ours in dependencies.filter(|dependency| dependency["path"].is_string()) {
        let import = &ours["name"];
        ensure!(below.iter().any(|lower| import == lower), "{name} must not depend on {import}");
    }
    Ok(())
}

#[test]
fn an_upward_import_is_refused() {
    let check = |name, import| {
        let dependency = serde_json::json!({"name": import, "path": "."});
        check_package(&serde_json::json!({"name": name, "dependencies": [dependency]}))
    };
    assert!(check("widelane-age", "widelane").is_ok());
    assert!(check("widelane", "widelane-age").is_err());
    assert!(check("widelane-unlisted", "widelane").is_err());
}
