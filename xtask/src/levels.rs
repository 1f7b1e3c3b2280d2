//! The kinds of CPU that the checks run as, and the back ends that each must select.
//!
//! These tables repeat what the library knows on purpose: they are what it is checked against.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use Emulator::*;

pub(crate) struct Level {
    pub name: &'static str,
    /// The value of `WIDELANE_DISABLE` that leaves a better CPU at this level.
    pub disable: &'static str,
    pub emulator: Emulator,
    /// What a CPU must have to run the level itself.
    needs: &'static [&'static str],
    /// The back ends of the families in each row of `FAMILIES`.
    backends: [&'static str; FAMILIES.len()],
}

/// An emulator, with its model of a CPU at a level.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Emulator {
    QemuX86(&'static str),
    QemuArm(&'static str),
    /// Its `adox` sets the wrong flag, so its levels hide ADX.
    Bochs,
    /// The level only combines back ends that other levels run under emulation.
    Nowhere,
}

/// The families in a row always choose alike.
const FAMILIES: [&[&str]; 10] = [
    &["chacha20", "salsa20", "mceliece", "mldsa", "mlkem"],
    &["poly1305", "chacha20poly1305", "secretbox"],
    &["x25519"],
    &["x25519-batch"],
    &["ed25519"],
    &["aes"],
    &["aes-gcm"],
    &["pairing"],
    &["pairing-batch"],
    &["bike"],
];

/// The families of `checks/ct` whose back ends are reported under another name.
const RUNS_ON: &[(&str, &str)] = &[
    ("base-ot", "x25519-batch"),
    // Its own kernels take the same units, and without them follow the level.
    ("two-party", "aes-gcm"),
    ("auth256", "chacha20"),
    ("glp", "chacha20"),
    ("bls", "pairing"),
    // Its words follow ADX and its doubles AVX2, which this family tells apart too.
    ("bn256", "ed25519"),
    ("ristretto255", "ed25519"),
    ("stream", "chacha20"),
    ("aead", "chacha20poly1305"),
    ("age", "chacha20poly1305"),
    ("cobblestone", "aes-gcm"),
];

#[rustfmt::skip]
pub(crate) const LEVELS: &[Level] = &[
    level("portable", "all", QemuX86("qemu64"), &[],
        ["portable"; 10]),
    level("ssse3", "avx2,adx,aes,clmul", QemuX86("core2duo"), &["ssse3"],
        ["ssse3", "ssse3", "portable", "portable", "portable", "ssse3", "ssse3", "portable", "portable", "ssse3"]),
    level("aes-only", "avx2,adx,clmul", QemuX86("Westmere,-pclmulqdq"), &["aes"],
        ["ssse3", "ssse3", "portable", "portable", "portable", "aesni", "aes-only", "portable", "portable", "ssse3"]),
    level("clmul-only", "avx2,adx,aes", QemuX86("Westmere,-aes"), &["pclmulqdq"],
        ["ssse3", "ssse3", "portable", "portable", "portable", "ssse3", "clmul-only", "portable", "portable", "ssse3+clmul"]),
    level("aesni", "avx2,adx", QemuX86("Westmere"), &["aes", "pclmulqdq"],
        ["ssse3", "ssse3", "portable", "portable", "portable", "aesni", "aesni", "portable", "portable", "ssse3+clmul"]),
    level("adx", "avx2", QemuX86("Broadwell,-avx2"), &["adx", "aes", "pclmulqdq"],
        ["ssse3", "ssse3", "adx", "adx", "adx", "aesni", "aesni", "adx", "adx", "ssse3+clmul"]),
    level("avx2", "avx512,adx,aes,clmul", QemuX86("Haswell,-aes,-pclmulqdq"), &["avx2"],
        ["avx2", "avx2", "avx2", "avx2", "avx2", "avx2", "avx2", "portable", "portable", "avx2"]),
    level("avx2+adx", "avx512,vaes", QemuX86("Broadwell"), &["avx2", "adx", "aes", "pclmulqdq"],
        ["avx2", "avx2", "adx", "avx2", "avx2", "aesni", "aesni-avx", "adx", "adx", "avx2+clmul"]),
    level("avx2+vaes", "avx512,vpclmul", QemuX86("Broadwell,+vaes"), &["avx2", "adx", "vaes"],
        ["avx2", "avx2", "avx2", "avx2", "avx2", "aesni", "aesni-avx", "adx", "adx", "avx2+clmul"]),
    level("vaes256", "avx512,adx", Bochs, &["vaes", "vpclmulqdq"],
        ["avx2", "avx2", "avx2", "avx2", "avx2", "vaes256", "vaes256", "portable", "portable", "avx2+vpclmul"]),
    level("avx512", "ifma,adx,aes,clmul", Bochs, &["avx512bw"],
        ["avx512", "avx512", "avx2", "avx512", "avx2", "avx512", "avx512", "portable", "portable", "avx512"]),
    level("avx512+adx", "ifma,vaes", Nowhere, &["avx512bw", "adx", "aes", "pclmulqdq"],
        ["avx512", "avx512", "adx", "avx512", "avx2", "aesni", "aesni-avx", "adx", "adx", "avx512+clmul"]),
    level("ifma", "adx", Bochs, &["avx512bw", "avx512ifma", "vaes", "vpclmulqdq"],
        ["avx512", "ifma", "ifma", "ifma", "ifma", "vaes512", "vaes512", "portable", "ifma", "avx512+vpclmul"]),
    level("arm-portable", "all", QemuArm("cortex-a53"), &["asimd"],
        ["portable"; 10]),
    level("neon", "aes,clmul,armv8.4", QemuArm("cortex-a53"), &["asimd"],
        ["neon", "neon", "armv8", "neon", "armv8", "neon", "neon", "armv8", "armv8", "neon"]),
    level("armv8.4", "", QemuArm("max"), &["asimd", "ilrcpc", "aes", "pmull"],
        ["neon", "neon", "armv8", "armv8", "armv8", "armv8", "armv8", "armv8", "armv8", "neon+clmul"]),
];

/// The features that valgrind can present, and the back ends that it thus checks.
const UNDER_VALGRIND: [&str; 7] =
    ["ssse3", "avx2", "adx", "aes", "pclmulqdq", "aesni", "aesni-avx"];

const fn level(
    name: &'static str,
    disable: &'static str,
    emulator: Emulator,
    needs: &'static [&'static str],
    backends: [&'static str; FAMILIES.len()],
) -> Level {
    Level { name, disable, emulator, needs, backends }
}

/// The levels that this CPU can run. The others are reported.
pub(crate) fn native() -> impl Iterator<Item = &'static Level> {
    LEVELS.iter().filter(|level| {
        let missing = level.needs.iter().find(|feature| !host_has(feature));
        missing
            .inspect(|name| eprintln!("SKIPPED natively, for want of {name}: level {}", level.name))
            .is_none()
    })
}

/// The value of `WIDELANE_DISABLE` that leaves Bochs's CPU no wider back end than this one has.
/// It always names IFMA, so that Bochs has something to run.
pub(crate) fn beyond_host() -> String {
    let flags = [("avx512bw", "avx512,"), ("vaes", "vaes,"), ("vpclmulqdq", "vpclmul,")];
    let lacking = flags.iter().filter(|(flag, _)| !host_has(flag));
    lacking.map(|&(_, feature)| feature).chain(["ifma"]).collect()
}

fn host_has(feature: &str) -> bool {
    let cpu = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    cpu.split_whitespace().any(|flag| flag == feature)
}

impl Level {
    /// Whether this CPU can run the level itself.
    pub(crate) fn is_native(&self) -> bool {
        self.needs.iter().all(|feature| host_has(feature))
    }

    /// Whether valgrind can present a program with a CPU at this level.
    pub(crate) fn suits_valgrind(&self) -> bool {
        self.needs.iter().all(|feature| UNDER_VALGRIND.contains(feature))
    }

    /// The back end under a family of `checks/ct`.
    fn backend(&self, family: &str) -> Option<&'static str> {
        let family = RUNS_ON.iter().find(|(name, _)| *name == family).map_or(family, |(_, on)| on);
        FAMILIES.iter().position(|row| row.contains(&family)).map(|row| self.backends[row])
    }

    /// Whether a family falls back, at this level, to a back end that valgrind checks.
    pub(crate) fn leaves_to_valgrind(&self, family: &str) -> bool {
        self.backend(family).is_some_and(|backend| {
            UNDER_VALGRIND.contains(&backend) || backend == "portable" && self.emulator == Bochs
        })
    }

    /// Whether a family runs the same kernels as at `other`.
    pub(crate) fn repeats(&self, other: &Self, family: &str) -> bool {
        let agrees = |on| self.backend(on).is_some() && self.backend(on) == other.backend(on);
        // Products with the base point take the field of the batches.
        agrees(family) && (!family.contains("255") || agrees("x25519-batch"))
    }

    /// It takes vectors wherever the batches of X25519 do, and has no assembly.
    fn modular_backend(&self) -> &'static str {
        let vectors = self.backend("x25519-batch").filter(|name| !["adx", "armv8"].contains(name));
        vectors.unwrap_or("portable")
    }

    /// Checks a report of the form `{"backends": {family: name}}`.
    pub(crate) fn check_backends(&self, report: &str) -> Result<()> {
        let rows = FAMILIES.iter().zip(self.backends);
        let expected = rows.flat_map(|(row, backend)| row.iter().map(move |name| (name, backend)));
        let mut expected = serde_json::to_value(BTreeMap::from_iter(expected))?;
        let mut found = serde_json::from_str::<Value>(report)?["backends"].take();
        let all = found.as_object_mut().context("the report names no back ends")?;
        // Only the program has the solvers.
        if all.keys().any(|family| family.starts_with("ecdlp")) {
            expected["modular"] = self.modular_backend().into();
        }
        // The walks' own tests compare their back ends, one of which is chosen by a race.
        all.retain(|family, _| !family.starts_with("ecdlp"));
        ensure!(found == expected, "at level {}, expected {expected}, found {found}", self.name);
        Ok(())
    }
}
