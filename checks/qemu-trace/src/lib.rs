//! A plugin for qemu 7 that writes to standard error a line `@pc ADDRESS` for each instruction, and
//! `@mem ADDRESS` for each memory access.

#![allow(unsafe_code, reason = "the whole crate is a foreign boundary")]

use std::ffi::{c_char, c_int, c_uint, c_void};
use std::io::{BufWriter, Stderr, Write};
use std::sync::{LazyLock, Mutex};

type Opaque = *mut c_void;

const NO_REGISTERS: c_int = 0;
const READS_AND_WRITES: c_int = 3;

unsafe extern "C" {
    fn qemu_plugin_register_vcpu_tb_trans_cb(id: u64, callback: extern "C" fn(u64, Opaque));
    fn qemu_plugin_register_atexit_cb(id: u64, callback: extern "C" fn(u64, Opaque), data: Opaque);
    fn qemu_plugin_tb_n_insns(block: Opaque) -> usize;
    fn qemu_plugin_tb_get_insn(block: Opaque, index: usize) -> Opaque;
    fn qemu_plugin_insn_vaddr(instruction: Opaque) -> u64;
    fn qemu_plugin_register_vcpu_insn_exec_cb(
        instruction: Opaque,
        callback: extern "C" fn(c_uint, Opaque),
        flags: c_int,
        data: Opaque,
    );
    fn qemu_plugin_register_vcpu_mem_cb(
        instruction: Opaque,
        callback: extern "C" fn(c_uint, u32, u64, Opaque),
        flags: c_int,
        accesses: c_int,
        data: Opaque,
    );
}

static TRACE: LazyLock<Mutex<BufWriter<Stderr>>> =
    LazyLock::new(|| Mutex::new(BufWriter::with_capacity(1 << 16, std::io::stderr())));

/// The version of the interface that the declarations above follow.
#[unsafe(export_name = "qemu_plugin_version")]
static VERSION: c_int = 1;

#[unsafe(no_mangle)]
extern "C" fn qemu_plugin_install(id: u64, _: Opaque, _: c_int, _: *mut *mut c_char) -> c_int {
    // SAFETY: `id` is ours, and the callbacks have the types that qemu declares.
    unsafe {
        qemu_plugin_register_vcpu_tb_trans_cb(id, translated);
        qemu_plugin_register_atexit_cb(id, exited, std::ptr::null_mut());
    }
    0
}

extern "C" fn translated(_: u64, block: Opaque) {
    // SAFETY: qemu lends the block and its instructions for the length of this call.
    unsafe {
        for index in 0..qemu_plugin_tb_n_insns(block) {
            let instruction = qemu_plugin_tb_get_insn(block, index);
            let pc = qemu_plugin_insn_vaddr(instruction) as Opaque;
            qemu_plugin_register_vcpu_insn_exec_cb(instruction, executed, NO_REGISTERS, pc);
            qemu_plugin_register_vcpu_mem_cb(
                instruction,
                accessed,
                NO_REGISTERS,
                READS_AND_WRITES,
                pc,
            );
        }
    }
}

extern "C" fn executed(_: c_uint, pc: Opaque) {
    record("pc", pc as u64);
}

extern "C" fn accessed(_: c_uint, _: u32, address: u64, _: Opaque) {
    record("mem", address);
}

fn record(kind: &str, address: u64) {
    // The reader leaves at the first difference.
    if writeln!(TRACE.lock().unwrap(), "@{kind} {address:x}").is_err() {
        std::process::abort();
    }
}

extern "C" fn exited(_: u64, _: Opaque) {
    TRACE.lock().unwrap().flush().unwrap();
}
