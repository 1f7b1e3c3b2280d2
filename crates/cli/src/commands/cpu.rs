//! `widelane cpu`

use serde_json::{Value, json};
use widelane::cpu;
use widelane_analysis::ecdlp::Speed;
use widelane_analysis::gpu::{self, Device};
use widelane_analysis::modular;

use super::ecdlp::{WALKS, built_in};
use crate::failure::Result;
use crate::report::Format;

/// Show this CPU's features, the back end of each family, and any GPUs
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  widelane cpu\n  WIDELANE_DISABLE=avx2 widelane cpu --json")]
pub(crate) struct Cpu {
    #[command(flatten)]
    format: Format,
}

impl Cpu {
    pub(crate) fn run(self) -> Result {
        let mut lines = vec![format!("Features ({})", std::env::consts::ARCH)];
        let mut features = json!({});
        for feature in cpu::features() {
            let (present, enabled) = (feature.is_present(), feature.is_enabled());
            let state = match (present, enabled) {
                (_, true) => "yes",
                (true, false) => "hidden by WIDELANE_DISABLE",
                (false, false) => "no",
            };
            lines.push(format!("  {:<18}{state}", feature.name()));
            features[feature.name()] = json!({ "present": present, "enabled": enabled });
        }
        lines.push("\nBack ends".into());
        let walks = WALKS.map(|(walk, name)| (walk, Speed::backend_of(&built_in(name))));
        let backends = backends().map(|(family, backend)| (family, backend.to_owned()));
        let backends: Vec<_> = backends.chain(walks).collect();
        lines.extend(backends.iter().map(|(family, backend)| format!("  {family:<18}{backend}")));

        lines.push("\nOpenCL devices".into());
        let devices = gpu::devices().unwrap_or_else(|error| {
            lines.push(format!("  none: {error}"));
            Vec::new()
        });
        lines.extend(devices.iter().map(
            |Device { number, name, driver, memory_bytes, .. }| {
                format!("  {number:<18}{name}, {} MiB, {driver}", memory_bytes >> 20)
            },
        ));

        let json = json!({
            "architecture": std::env::consts::ARCH,
            "features": features,
            "backends": Value::from_iter(backends),
            "devices": Value::from_iter(devices.iter().map(describe)),
        });
        self.format.print(lines.join("\n"), &json)
    }
}

pub(super) fn describe(device: &Device) -> Value {
    json!({
        "number": device.number,
        "name": device.name,
        "driver": device.driver,
        "is_gpu": device.is_gpu,
        "compute_units": device.compute_units,
        "memory_bytes": device.memory_bytes,
    })
}

/// The families whose back end depends on the CPU alone.
pub(super) fn backends() -> impl Iterator<Item = (&'static str, &'static str)> {
    cpu::backends().chain([("modular", modular::backend())])
}
