.set PAGE_MAP, 0x1000
.set PAGE_DIRECTORY_POINTERS, 0x2000
.set KERNEL_STACK, 0x80000
.set CODE_SEGMENT, 8
.set EFER, 0xc0000080
.set STAR, 0xc0000081
.set LSTAR, 0xc0000082

.section .boot, "ax"
.code16
.global boot
boot:
    xor ax, ax
    mov ds, ax
    mov es, ax
    mov ss, ax
    mov sp, 0x7c00

    // Sectors 2 to 63 of the first track, from the drive that the BIOS names in dl.
    mov ax, 0x0200 + 62
    mov bx, 0x7e00
    mov cx, 2
    xor dh, dh
    int 0x13

    // Address line 20, and then no more BIOS.
    mov ax, 0x2401
    int 0x15
    cli

    // The first gibibyte maps to itself as one writable page.
    mov di, PAGE_MAP
    mov cx, 2 * 4096
    xor al, al
    rep stosb
    mov word ptr [PAGE_MAP], PAGE_DIRECTORY_POINTERS | 0x03
    mov byte ptr [PAGE_DIRECTORY_POINTERS], 0x83
    mov eax, PAGE_MAP
    mov cr3, eax

    // PAE, SSE with its exceptions, and XSAVE.
    mov eax, 1 << 5 | 1 << 9 | 1 << 10 | 1 << 18
    mov cr4, eax
    // Long mode, and the `syscall` instruction.
    mov ecx, EFER
    mov eax, 1 << 8 | 1
    xor edx, edx
    wrmsr
    // Paging and protection, with a working floating-point unit.
    lgdt [descriptor_table]
    mov eax, 1 << 31 | 1 << 5 | 1 << 1 | 1
    mov cr0, eax
    ljmp CODE_SEGMENT, offset long_mode

descriptor_table:
    .word 15
    .long segments
segments:
    .quad 0
    .quad 1 << 53 | 0x9a << 40

.org 510
    .word 0xaa55

.text
.code64
long_mode:
    // x87, SSE, AVX and the three parts of AVX-512.
    xor ecx, ecx
    mov eax, 0b11100111
    xor edx, edx
    xsetbv
    mov ecx, LSTAR
    mov eax, offset system_call
    wrmsr
    mov ecx, STAR
    xor eax, eax
    mov edx, CODE_SEGMENT
    wrmsr
    // An empty interrupt table, so that any exception stops the machine.
    lidt [PAGE_MAP + 16]

    mov esp, KERNEL_STACK
    call {load}

    // The program runs in ring 0 too. A trace starts at this breakpoint.
    mov rax, [{BOOT_RECORD}]
    mov rsp, [{BOOT_RECORD} + 8]
    xor edx, edx
    xchg bx, bx
    jmp rax

// Keeps every register but rax, rcx and r11, as Linux does.
system_call:
    mov [KERNEL_STACK], rsp
    mov esp, KERNEL_STACK
    fxsave [KERNEL_STACK + 16]
    .irp register, rcx, r11, r9, r8, r10, rdx, rsi, rdi
    push \register
    .endr
    mov rdi, rax
    mov rsi, rsp
    call {serve}
    .irp register, rdi, rsi, rdx, r10, r8, r9, r11, rcx
    pop \register
    .endr
    fxrstor [KERNEL_STACK + 16]
    mov rsp, [KERNEL_STACK]
    jmp rcx
