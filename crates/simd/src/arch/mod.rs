//! Detection, tokens and vectors for each architecture.

#[cfg(target_arch = "x86_64")]
#[macro_use]
mod macros;

#[cfg(target_arch = "x86_64")]
mod x86;
#[cfg(target_arch = "x86_64")]
pub(crate) use x86::{detect, tokens};

#[cfg(not(target_arch = "x86_64"))]
pub(crate) mod tokens {}

#[cfg(not(target_arch = "x86_64"))]
pub(crate) fn detect() -> [(crate::Feature, bool); 0] {
    []
}
