//! Back ends in assembly.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
pub(super) mod adx;
