//! The public items of the Rust crates, from rustdoc's JSON, and their cargo features.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use public_api::tokens::Token;
use public_api::{Builder, PublicItem};
use serde_json::Value;
use xshell::{Shell, cmd};

use super::Listing;
use crate::{ci, layers};

/// The version of rustdoc's JSON that our version of `public-api` reads. Rust 1.95 writes it.
const FORMAT: u64 = 57;

/// They promise nothing, so no other crate may show their types.
const INTERNAL: [&str; 2] = ["widelane_simd", "widelane_arith"];

/// These follow from private fields, and no program names them. `Send` and `Sync` are kept.
const INCIDENTAL: [&str; 7] = [
    "Drop",
    "Freeze",
    "RefUnwindSafe",
    "StructuralPartialEq",
    "Unpin",
    "UnsafeUnpin",
    "UnwindSafe",
];

pub(super) fn listings(sh: &Shell) -> Result<Vec<Listing>> {
    let mut packages = layers::published(sh)?;
    packages.retain(|package| !INTERNAL.contains(&crate_name(package).as_str()));
    let names = Vec::from_iter(packages.iter().map(crate_name));

    // The selection of packages is that of the step `doc`, so that its builds serve.
    let _checking = ci::only_checking(sh);
    cmd!(sh, "cargo doc --quiet --no-deps --workspace --all-features")
        .env("RUSTDOC", crate::root().join(".ci/rustdoc-json"))
        .env("RUSTDOCFLAGS", "-Z unstable-options --output-format json")
        .env("RECORDED_CRATES", names.join(" "))
        .run()?;

    let listing = |(package, name): (&Value, &String)| {
        let features = package["features"].as_object().context("cargo listed no features")?;
        let defaults = features.get("default").and_then(Value::as_array).into_iter().flatten();
        let defaults = defaults.filter_map(|name| Some(format!("default {}", name.as_str()?)));
        let features = features.keys().filter(|&name| name != "default").cloned().chain(defaults);
        let mut lines = Vec::from_iter(features.map(|name| format!("feature {name}")));
        lines.sort();
        lines.extend(items(name, &crate::root().join(format!("target/lint/doc/{name}.json")))?);
        Ok(Listing { name: name.replace('_', "-"), lines })
    };
    packages.iter().zip(&names).map(listing).collect()
}

fn crate_name(package: &Value) -> String {
    package["name"].as_str().unwrap_or_default().replace('-', "_")
}

/// Sorted by the path of the item, or of the type that an `impl` is for.
fn items(krate: &str, json: &Path) -> Result<Vec<String>> {
    check_format(&std::fs::read_to_string(json).with_context(|| json.display().to_string())?)?;
    let builder = Builder::from_rustdoc_json(json).omit_blanket_impls(true);
    let api = builder.include_function_parameter_names(true).build()?;
    let is_trait_impl = |item: &&PublicItem| item.tokens().any(|token| token.text() == "for");
    let impls = api.items().filter(|item| is_impl(&item.to_string()));
    let trait_impls = HashSet::<_>::from_iter(impls.filter(is_trait_impl).map(PublicItem::id));

    let mut lines = Vec::new();
    for item in api.items() {
        let line = render(krate, item.tokens())?;
        // A trait fixes the signatures of its methods, but not its associated types.
        let is_of_trait = item.parent_id().is_some_and(|parent| trait_impls.contains(&parent));
        if !(is_of_trait && !line.starts_with("type ") || says_nothing(&line)) {
            lines.push(line);
        }
    }
    lines.sort_by_cached_key(|line| (subject(line).to_owned(), line.clone()));
    lines.dedup();
    Ok(lines)
}

fn check_format(json: &str) -> Result<()> {
    let digits = json.rsplit_once("\"format_version\":").map(|(_, rest)| rest.trim_end());
    let found = digits.and_then(|rest| rest.trim_end_matches('}').parse().ok()).unwrap_or(0u64);
    ensure!(
        found == FORMAT,
        "this rustdoc writes version {found} of its JSON, and the check reads version {FORMAT}. Use \
         Rust 1.95; or, in xtask/Cargo.toml, take the `public-api` that needs rustdoc-types \
         0.{found}, and set FORMAT in {}",
        file!()
    );
    Ok(())
}

fn is_impl(line: &str) -> bool {
    line.trim_start_matches("unsafe ").starts_with("impl")
}

/// An inherent `impl` without parameters, a missing trait, or an incidental one.
fn says_nothing(line: &str) -> bool {
    match line.split_once(" for ") {
        Some((head, _)) if is_impl(line) => {
            let name = head.rsplit(' ').next().unwrap_or_default();
            name.starts_with('!') || INCIDENTAL.contains(&name)
        }
        _ => line.starts_with("impl ") || line == "mod crate",
    }
}

fn subject(line: &str) -> &str {
    let rest = match line.split_once(" for ") {
        Some((_, kind)) if is_impl(line) => kind,
        _ => line,
    };
    let is_path = |word: &&str| word.contains("::") || word.starts_with(char::is_uppercase);
    let mut words = rest.split([' ', '<', '(', '&']).map(|word| word.trim_end_matches(':'));
    words.clone().find(is_path).or_else(|| words.nth(1)).unwrap_or(rest)
}

/// The item with short paths, and without `pub` or the private fields of a tuple.
fn render<'a>(krate: &str, tokens: impl Iterator<Item = &'a Token>) -> Result<String> {
    let (mut line, mut path) = (String::new(), String::new());
    for token in tokens.chain([&Token::Whitespace]) {
        let is_name = matches!(token, Token::Identifier(_) | Token::Type(_) | Token::Function(_));
        if is_name || !path.is_empty() && token.text() == "::" {
            path += token.text();
        } else {
            line += &(shorten(krate, &std::mem::take(&mut path))? + token.text());
        }
    }
    let is_private = |fields: &str| fields.chars().all(|character| "_, )".contains(character));
    let line = line
        .rsplit_once('(')
        .filter(|(_, rest)| rest.starts_with('_') && is_private(rest))
        .map_or(&line[..], |(head, _)| head);
    Ok(fold_number(line.replacen("pub ", "", 1).trim_end()))
}

/// The traits' sizes are types of `typenum`, spelt bit by bit from the highest.
fn fold_number(line: &str) -> String {
    let Some((name, bits)) = line.split_once(" = typenum::UInt<") else { return line.into() };
    let bits = bits.split("typenum::B").skip(1);
    format!("{name} = U{}", bits.fold(0, |sum, bit| 2 * sum + u64::from(bit.starts_with('1'))))
}

/// The path of a foreign item runs through private modules, which may change, so they are left out.
fn shorten(krate: &str, path: &str) -> Result<String> {
    Ok(match Vec::from_iter(path.split("::"))[..] {
        [first] if first == krate => "crate".into(),
        [first, ref rest @ ..] if first == krate => rest.join("::"),
        [first, _, ..] if INTERNAL.contains(&first) => bail!("{krate} shows the internal {path}"),
        ["alloc" | "core" | "std", module @ ("error" | "fmt" | "io"), .., name] => {
            format!("{module}::{name}")
        }
        ["alloc" | "core" | "std", .., name] => name.into(),
        [first, .., name] => format!("{first}::{name}"),
        _ => path.into(),
    })
}

#[test]
fn paths_are_shortened_and_internal_ones_refused() {
    let short = |path| shorten("widelane", path).unwrap();
    assert_eq!(short("widelane::aead::AesGcm::new"), "aead::AesGcm::new");
    assert_eq!(short("std::io::error::Error"), "io::Error");
    assert_eq!(short("alloc::vec::Vec"), "Vec");
    assert_eq!(short("subtle::private::Choice"), "subtle::Choice");
    assert!(shorten("widelane", "widelane_simd::cpu::Cpu").is_err());
}

#[test]
fn sizes_are_folded() {
    let two = "type N = typenum::UInt<typenum::UInt<typenum::UTerm, typenum::B1>, typenum::B0>";
    assert_eq!(fold_number(two), "type N = U2");
}

#[test]
fn another_format_is_refused() {
    assert!(check_format(&format!(r#"{{"format_version":{FORMAT}}}"#)).is_ok());
    let error = check_format(r#"{"format_version":99}"#).unwrap_err().to_string();
    assert!(error.contains("rustdoc-types 0.99"));
}
