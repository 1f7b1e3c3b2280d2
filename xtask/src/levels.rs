//! The kinds of CPU that the checks run as, and the back ends that each must select.
//!
//! These tables repeat what the library knows on purpose: they are what it is checked against.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde_json::Value;

pub(crate) struct Level {
    pub name: &'static str,
    /// The value of `WIDELANE_DISABLE` that leaves a better CPU with just `features`.
    pub disable: &'static str,
    /// A model that has just `features`.
    pub qemu_cpu: &'static str,
    features: &'static [&'static str],
}

#[rustfmt::skip]
pub(crate) const LEVELS: &[Level] = &[
    Level { name: "portable", disable: "all", qemu_cpu: "qemu64", features: &[] },
    Level { name: "ssse3", disable: "avx2,adx", qemu_cpu: "core2duo", features: &["ssse3"] },
    Level { name: "avx2", disable: "adx", qemu_cpu: "Haswell", features: &["ssse3", "avx2"] },
    Level { name: "avx2+adx", disable: "", qemu_cpu: "Broadwell", features: &["ssse3", "avx2", "adx"] },
];

/// Each family's back ends, best first. A back end is named after the feature that it needs.
const BACKENDS: &[(&str, &[&str])] = &[
    ("chacha20", &["avx2", "ssse3"]),
    ("chacha20poly1305", &["avx2", "ssse3"]),
    ("poly1305", &["avx2", "ssse3"]),
    ("salsa20", &["avx2", "ssse3"]),
    ("secretbox", &["avx2", "ssse3"]),
    ("x25519", &["adx"]),
];

/// The levels that this CPU can run. The others are reported.
pub(crate) fn native() -> impl Iterator<Item = &'static Level> {
    LEVELS.iter().filter(|level| {
        let missing = level.features.iter().find(|feature| !host_has(feature));
        missing
            .inspect(|name| eprintln!("SKIPPED {}: this CPU has no {name}", level.name))
            .is_none()
    })
}

fn host_has(feature: &str) -> bool {
    match feature {
        #[cfg(target_arch = "x86_64")]
        "ssse3" => is_x86_feature_detected!("ssse3"),
        #[cfg(target_arch = "x86_64")]
        "avx2" => is_x86_feature_detected!("avx2"),
        #[cfg(target_arch = "x86_64")]
        "adx" => is_x86_feature_detected!("adx"),
        _ => false,
    }
}

impl Level {
    /// Checks a report of the form `{"backends": {family: name}}`.
    pub(crate) fn check_backends(&self, report: &str) -> Result<()> {
        let expected = BACKENDS.iter().map(|&(family, names)| {
            (family, *names.iter().find(|name| self.features.contains(name)).unwrap_or(&"portable"))
        });
        let expected = serde_json::to_value(BTreeMap::from_iter(expected))?;
        let found = &serde_json::from_str::<Value>(report)?["backends"];
        ensure!(*found == expected, "at level {}, expected {expected}, found {found}", self.name);
        Ok(())
    }
}
