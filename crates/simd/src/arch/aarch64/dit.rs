//! Data-independent timing (FEAT_DIT): a bit of each thread's state that makes the CPU keep the
//! time of most instructions independent of their operands.

use core::arch::asm;

const DIT: u64 = 1 << 24;

/// The register, by its number so that no assembler option is needed. `None` without FEAT_DIT.
#[inline(always)]
fn read() -> Option<u64> {
    super::has!("dit").then(|| {
        let value;
        // SAFETY: the register exists, and any program may read it.
        unsafe { asm!("mrs {}, s3_3_c4_c2_5", out(reg) value, options(nostack, preserves_flags)) };
        value
    })
}

/// # Safety
/// The CPU must have FEAT_DIT.
#[inline(always)]
unsafe fn write(value: u64) {
    // SAFETY: the register exists, and affects only timing. As this may touch memory, no load of a
    // secret moves across it.
    unsafe { asm!("msr s3_3_c4_c2_5, {}", in(reg) value, options(nostack, preserves_flags)) };
}

/// Proof that the mode exists, and was off.
pub(crate) struct WasOff(());

#[inline(always)]
pub(crate) fn set_timing() -> Option<WasOff> {
    // SAFETY: the register was just read.
    (read()? & DIT == 0).then(|| unsafe { write(DIT) }).map(WasOff)
}

#[inline(always)]
pub(crate) fn restore_timing(_: &WasOff) {
    // SAFETY: the argument proves the register.
    unsafe { write(0) }
}

#[test]
fn the_outermost_guard_restores_the_mode() {
    use crate::ct::TimingGuard;

    let Some(before) = read() else {
        drop(TimingGuard::enter());
        return;
    };
    let outer = TimingGuard::enter();
    drop(TimingGuard::enter());
    assert_eq!(read(), Some(DIT));
    drop(outer);
    assert_eq!(read(), Some(before));
}
