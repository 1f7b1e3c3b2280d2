//! GPUs, through OpenCL. The driver is loaded when it is first needed, so none has to be there.
//!
//! [`Options::gpu`](crate::run::Options::gpu) adds a device to [`ecdlp::solve`] or to
//! [`factor::factor`]. The other solvers make no use of one.
//!
//! ```no_run
//! use widelane_analysis::gpu::{self, Choice};
//!
//! let speed = gpu::check(Choice::Automatic)?;
//! println!("{}: {:e} steps a second", speed.device.name, speed.steps_per_second);
//! # Ok::<(), widelane_analysis::Error>(())
//! ```

mod edwards;
mod koblitz;
mod opencl;
mod pace;

use crate::error::{Error, Result, ensure};
use crate::run::Cluster;
use crate::{ErrorKind, ecdlp, factor};
pub(crate) use edwards::{Curves, Instruction, Limbs, MAX_BITS};
pub(crate) use koblitz::{Record, Walks};
pub(crate) use pace::Pace;

/// Which device to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// The first GPU, or the first device if none is a GPU. The ranks of one machine take turns
    /// with its GPUs.
    Automatic,
    /// The device with this [number](Device::number).
    Number(usize),
}

/// An OpenCL device.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Device {
    /// Its place in [`devices`].
    pub number: usize,
    /// What its driver calls it.
    pub name: String,
    /// The platform's name, and the driver's version.
    pub driver: String,
    /// False for a CPU, such as PoCL offers.
    pub is_gpu: bool,
    /// Its multiprocessors, or its cores.
    pub compute_units: usize,
    /// Its memory, in bytes.
    pub memory_bytes: u64,
    /// In bytes, as is the next.
    largest_buffer: u64,
    local_memory: u64,
    handle: opencl3::device::Device,
}

/// The devices of all drivers. If there is none, the error says what is missing.
pub fn devices() -> Result<Vec<Device>> {
    opencl::devices()
}

impl Choice {
    pub(crate) fn device(self, cluster: &Cluster) -> Result<Device> {
        let mut devices = devices()?;
        let last = devices.len() - 1;
        let place = match self {
            Self::Number(number) => number,
            Self::Automatic => {
                if devices.iter().any(|device| device.is_gpu) {
                    devices.retain(|device| device.is_gpu);
                }
                cluster.rank_on_machine() % devices.len()
            }
        };
        ensure!(place <= last, Device, "there is no device {place}; the last is {last}");
        Ok(devices.swap_remove(place))
    }
}

impl Device {
    /// As many of the `wanted` groups as fit in half its memory, if each takes `bytes`.
    fn fit(&self, wanted: usize, bytes: usize) -> Result<usize> {
        let room = self.largest_buffer.min(self.memory_bytes / 2);
        match room / bytes as u64 {
            0 => Err(self.error(format_args!(
                "too little memory: the work needs {} KiB at least, and {} KiB can be had",
                bytes.div_ceil(1024),
                room / 1024
            ))),
            groups => Ok(groups.min(wanted as u64) as usize),
        }
    }

    pub(crate) fn error(&self, cause: impl std::fmt::Display) -> Error {
        ErrorKind::Device.because(format_args!("device {} ({}): {cause}", self.number, self.name))
    }
}

/// What a device that has passed [`check`] can do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Speed {
    /// The device.
    pub device: Device,
    /// Steps of the walk on ECC2K-130.
    pub steps_per_second: f64,
    /// The walks that it moves together.
    pub walks: usize,
    /// Products modulo 192-bit numbers, in stage 1 of ECM with B1 = 8,192. Squares count too.
    pub products_per_second: f64,
    /// The curves that it runs together.
    pub curves: usize,
}

/// Compares both kernels with the CPU, and times them. It takes some seconds.
pub fn check(choice: Choice) -> Result<Speed> {
    let device = choice.device(&Cluster::default())?;
    let (steps_per_second, walks) = ecdlp::check_device(&device)?;
    let (products_per_second, curves) = factor::check_device(&device)?;
    Ok(Speed { device, steps_per_second, walks, products_per_second, curves })
}
