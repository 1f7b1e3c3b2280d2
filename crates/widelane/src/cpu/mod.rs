//! What the CPU offers, and which back ends run on it.
//!
//! With `std`, the variable `WIDELANE_DISABLE` hides features, and all that builds on them. It
//! holds names from [`features`], or `all`, separated by commas. It is read once, can never enable
//! anything, and its unknown names are ignored.
//!
//! ```
//! for (family, backend) in widelane::cpu::backends() {
//!     println!("{family}: {backend}");
//! }
//! widelane::cpu::self_test()?;
//! # Ok::<(), widelane::cpu::SelfTestFailure>(())
//! ```

mod families;
mod self_test;

pub use self_test::{SelfTestFailure, self_test};
use widelane_simd::Cpu;

/// A group of instructions.
#[derive(Clone, Copy, Debug)]
pub struct Feature {
    name: &'static str,
    present: bool,
    enabled: bool,
}

impl Feature {
    /// The name that `WIDELANE_DISABLE` takes.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whether the CPU and the operating system offer it.
    pub fn is_present(&self) -> bool {
        self.present
    }

    /// Whether it is present and not hidden.
    pub fn is_enabled(&self) -> bool {
        self.enabled
    }
}

/// Every feature that Widelane knows, on any architecture.
pub fn features() -> impl Iterator<Item = Feature> {
    let (present, enabled) = (Cpu::detect(), Cpu::get());
    widelane_simd::Feature::ALL.into_iter().map(move |(feature, name)| Feature {
        name,
        present: present.has(feature),
        enabled: enabled.has(feature),
    })
}

/// Each family's name, with the name of the back end that runs it.
pub fn backends() -> impl Iterator<Item = (&'static str, &'static str)> {
    families::ALL.iter().map(|family| (family.name, (family.backend)(Cpu::get())))
}

/// Checks `WIDELANE_DISABLE`, for programs that would rather refuse a misspelt name than ignore it.
#[cfg(feature = "std")]
pub fn check_environment() -> Result<(), UnknownFeature> {
    Cpu::unknown_name(&Cpu::disable_list()).map_or(Ok(()), |name| Err(UnknownFeature(name.into())))
}

/// `WIDELANE_DISABLE` holds a name that is no feature.
#[cfg(feature = "std")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownFeature(alloc::string::String);

#[cfg(feature = "std")]
impl core::fmt::Display for UnknownFeature {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "WIDELANE_DISABLE names the unknown feature {:?}; use ", self.0)?;
        features().try_for_each(|feature| write!(f, "{}, ", feature.name))?;
        f.write_str("or all, separated by commas")
    }
}

#[cfg(feature = "std")]
impl core::error::Error for UnknownFeature {}
