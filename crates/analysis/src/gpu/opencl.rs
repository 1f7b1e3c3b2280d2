//! The calls to OpenCL. Each returns when the device has finished.

#![allow(unsafe_code, reason = "this is a foreign boundary")]

use std::ptr;
use std::sync::Mutex;

use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::device::{self, CL_DEVICE_TYPE_ALL, CL_DEVICE_TYPE_GPU};
use opencl3::error_codes::{
    CL_INVALID_BUFFER_SIZE, CL_MEM_OBJECT_ALLOCATION_FAILURE, ClError, DLOPEN_RUNTIME_LOAD_FAILED,
};
use opencl3::kernel::Kernel;
use opencl3::memory::{self, CL_MEM_READ_WRITE, ClMem};
use opencl3::platform::{Platform, get_platforms};
use opencl3::program;
use opencl3::types::CL_BLOCKING;

use super::Device;
use crate::error::{Error, Result, ensure};

const DIALECT: &str = include_str!("kernels/dialect.h");

pub(super) fn devices() -> Result<Vec<Device>> {
    // While one thread starts PoCL, it tells another that there is no device.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    let platforms = get_platforms();
    let has_loader = !matches!(platforms, Err(ClError(DLOPEN_RUNTIME_LOAD_FAILED)));
    let remedy = "on Debian, install ocl-icd-libopencl1 and the card's driver";
    ensure!(has_loader, Device, "the OpenCL library is not installed; {remedy}");
    let mut devices = Vec::new();
    // One broken driver does not hide the others.
    for platform in platforms.unwrap_or_default() {
        for id in platform.get_devices(CL_DEVICE_TYPE_ALL).unwrap_or_default() {
            devices.extend(describe(devices.len(), platform, device::Device::new(id)));
        }
    }
    let remedy = "install the card's OpenCL driver, or PoCL to try it on the CPU";
    ensure!(!devices.is_empty(), Device, "no OpenCL driver offers a device; {remedy}");
    Ok(devices)
}

fn describe(number: usize, platform: Platform, handle: device::Device) -> Result<Device, ClError> {
    Ok(Device {
        number,
        name: handle.name()?.trim().into(),
        driver: format!("{} {}", platform.name()?.trim(), handle.driver_version()?.trim()),
        is_gpu: handle.dev_type()? & CL_DEVICE_TYPE_GPU != 0,
        compute_units: handle.max_compute_units()?.max(1) as usize,
        memory_bytes: handle.global_mem_size()?,
        largest_buffer: handle.max_mem_alloc_size()?,
        local_memory: handle.local_mem_size()?,
        handle,
    })
}

/// Words in the device's memory.
pub(super) struct Buffer(memory::Buffer<u32>);

/// Compiled kernels, and their queue.
pub(super) struct Program {
    pub(super) device: Device,
    /// The threads of a group.
    pub(super) group: usize,
    queue: CommandQueue,
    program: program::Program,
    context: Context,
}

impl Program {
    pub(super) fn build(device: &Device, group: usize, sources: &[&str]) -> Result<Self> {
        let failure = |error| failure(device, "could not be opened", error);
        let context = Context::from_device(&device.handle).map_err(failure)?;
        let queue = CommandQueue::create_default(&context, 0).map_err(failure)?;
        let kind = if device.is_gpu { "" } else { "#define ON_A_CPU\n" };
        let source = format!("{kind}#define GROUP {group}\n{DIALECT}{}", sources.concat());
        let program = program::Program::create_and_build_from_source(&context, &source, "-w")
            .map_err(|log| device.error(format_args!("the kernels did not compile: {log}")))?;
        Ok(Self { device: device.clone(), group, queue, program, context })
    }

    pub(super) fn buffer(&self, words: usize) -> Result<Buffer> {
        // SAFETY: no memory of the host is involved.
        let buffer = unsafe {
            memory::Buffer::create(&self.context, CL_MEM_READ_WRITE, words, ptr::null_mut())
        };
        buffer.map(Buffer).map_err(|error| failure(&self.device, "refused a buffer", error))
    }

    /// Sets the first words of `buffer`.
    pub(super) fn write(&self, buffer: &mut Buffer, words: &[u32]) -> Result {
        // SAFETY: the call blocks, so `words` outlives it. The driver checks the buffer's length.
        let done =
            unsafe { self.queue.enqueue_write_buffer(&mut buffer.0, CL_BLOCKING, 0, words, &[]) };
        done.map(drop).map_err(|error| failure(&self.device, "failed in a transfer", error))
    }

    /// Gets the first words of `buffer`.
    pub(super) fn read(&self, buffer: &Buffer, words: &mut [u32]) -> Result {
        if words.is_empty() {
            return Ok(());
        }
        // SAFETY: as in `write`.
        let done = unsafe { self.queue.enqueue_read_buffer(&buffer.0, CL_BLOCKING, 0, words, &[]) };
        done.map(drop).map_err(|error| failure(&self.device, "failed in a transfer", error))
    }

    /// Runs a kernel on whole groups, with at least so many `threads`.
    ///
    /// The buffers must be as long as the kernel expects: on a CPU, the driver guards nothing.
    pub(super) fn launch(
        &self,
        name: &str,
        threads: usize,
        buffers: &[&Buffer],
        numbers: &[u32],
    ) -> Result {
        let launch = || {
            let kernel = Kernel::create(&self.program, name)?;
            let sizes = [threads.next_multiple_of(self.group), self.group];
            // SAFETY: every kernel of ours takes its buffers and then 32-bit numbers. The driver
            // checks their count and sizes. Both sizes have the one dimension that is declared.
            let event = unsafe {
                for (index, buffer) in (0..).zip(buffers) {
                    kernel.set_arg(index, &buffer.0.get())?;
                }
                for (index, number) in (buffers.len() as u32..).zip(numbers) {
                    kernel.set_arg(index, number)?;
                }
                let [all, group] = &sizes;
                self.queue.enqueue_nd_range_kernel(kernel.get(), 1, ptr::null(), all, group, &[])?
            };
            event.wait()
        };
        launch().map_err(|error| failure(&self.device, "failed in a kernel", error))
    }
}

fn failure(device: &Device, what: &str, error: ClError) -> Error {
    match error.0 {
        // A driver may find that out only when a buffer is first used.
        CL_MEM_OBJECT_ALLOCATION_FAILURE | CL_INVALID_BUFFER_SIZE => {
            device.error(format_args!("too little memory is free ({error})"))
        }
        _ => device.error(format_args!("it {what} ({error})")),
    }
}
