//! Loads the program's memory from the disk, by ATA port I/O.

use core::arch::asm;

use crate::{BOOT_RECORD, BootRecord, out};

const SECTOR: usize = 512;
/// The guest itself fills the first track.
const FIRST_SECTOR: usize = 63;

/// # Safety
/// It overwrites the memory from the boot record to the heap.
pub unsafe extern "C" fn load() {
    let mut offset = 0;
    // SAFETY: this is called only once the record's sector is in.
    let end = || unsafe { (*(BOOT_RECORD as *const BootRecord)).heap_start };
    while offset == 0 || BOOT_RECORD + offset < end() {
        let [low, middle, high, _] = ((FIRST_SECTOR + offset / SECTOR) as u32).to_le_bytes();
        // One sector, its logical address on the first drive, and READ SECTORS.
        for (port, byte) in (0x1f2..).zip([1, low, middle, high, 0xe0, 0x20]) {
            out(port, &[byte]);
        }
        // SAFETY: this waits for the drive to offer data, and stores one sector.
        unsafe {
            asm!(
                "2: in al, dx", "and al, 0x88", "cmp al, 0x08", "jne 2b",
                "mov dx, 0x1f0", "rep insw",
                inout("dx") 0x1f7_u16 => _, out("al") _,
                inout("rdi") BOOT_RECORD + offset => _, inout("rcx") SECTOR / 2 => _,
            );
        }
        offset += SECTOR;
    }
}
