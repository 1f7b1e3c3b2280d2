/* A flat disk image. The BIOS loads its first sector here, and that loads the next 62. */
ENTRY(boot)
SECTIONS {
    . = 0x7c00;
    .image : { KEEP(*(.boot)) *(.text*) *(.rodata*) *(.data*) *(.got*) *(.bss*) }
    ASSERT(. <= 0x7c00 + 63 * 512, "the guest has outgrown what its boot sector loads")
    /DISCARD/ : { *(.eh_frame*) *(.note*) *(.comment) }
}
