//! `widelane speed`

mod birthday;
mod ciphers;
mod clock;
mod curve25519;
mod factoring;
mod gpu;
mod kernels;
mod lattices;
mod mceliece;
mod mdpc;
mod mq;
mod pairings;
mod research;
mod ristretto255;
mod table;
mod two_party;

use serde_json::{Value, json};
use widelane::cpu;
use widelane_analysis::ecdlp;
use widelane_simd::Cpu;

use super::ecdlp::{WALKS, built_in};
use crate::failure::{Failure, Result};
use crate::report::{self, Format};
use crate::solver::GpuArgument;
use table::{Row, TABLE};

/// Run the self-test, then measure each family on one core; or check and measure a GPU
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  widelane speed\n  widelane speed x25519 --json\n  widelane speed --gpu"
)]
pub(crate) struct Speed {
    /// Measure only the rows whose names contain this
    #[arg(conflicts_with = "gpu")]
    filter: Option<String>,

    #[command(flatten)]
    gpu: GpuArgument,

    #[command(flatten)]
    format: Format,
}

impl Speed {
    pub(crate) fn run(self) -> Result {
        if let Some(choice) = self.gpu.choice() {
            return gpu::run(choice, &self.format);
        }
        let filter = self.filter.as_deref().unwrap_or_default().to_lowercase();
        let (rows, walks) = (chosen_rows(&filter), chosen_walks(&filter));
        if rows.is_empty() && walks.is_empty() {
            let names: Vec<_> = TABLE.iter().map(|row| row.name).chain(["ecdlp"]).collect();
            return Err(Failure::new(format_args!("no row's name contains `{filter}`"))
                .remedy(format_args!("try one of: {}", names.join(", "))));
        }
        cpu::self_test().map_err(|error| {
            Failure::definite_no(error)
                .remedy("do not use this build; report this with `widelane cpu`")
        })?;

        let mut operations: Vec<_> =
            rows.iter().map(|(_, row, size)| (row.prepare)(*size)).collect();
        let (times, hertz) = clock::shortest_times(&mut operations);
        let results = rows.into_iter().zip(times).map(|((name, row, size), seconds)| {
            let backend = super::cpu::backends().find(|&(family, _)| family == row.family);
            let own = if row.family.is_empty() { Cpu::get().level().name() } else { row.family };
            let backend = backend.map_or(own, |(_, name)| name);
            let seconds = seconds / size.items as f64;
            Measurement { name, backend: backend.into(), bytes: size.bytes, seconds, hertz }
        });
        let results = results.chain(walks.into_iter().map(|(name, instance)| {
            let speed = ecdlp::Speed::measure(&built_in(instance));
            let seconds = speed.steps_per_second.recip();
            Measurement { name, backend: speed.backend, bytes: 0, seconds, hertz }
        }));

        if self.format.json {
            let json = json!({
                "self_test": "passed",
                "estimated_clock_hz": hertz.round(),
                "results": results.map(|result| result.to_json()).collect::<Vec<_>>(),
            });
            return report::print(format_args!("{json:#}"));
        }
        report::print(format_args!(
            "Self-test passed. Cycles rest on an estimate of the core clock, {:.2} GHz.\n\n\
             {:<38}{:<18}{:>13} {:>15} {:>10}{:>10}\n{}",
            hertz / 1e9,
            "name",
            "back end",
            "time",
            "throughput",
            "cycles",
            "per byte",
            results.map(|result| result.to_text()).collect::<Vec<_>>().join("\n"),
        ))
    }
}

fn chosen_rows(filter: &str) -> Vec<(String, &'static Row, table::Size)> {
    TABLE
        .iter()
        .flat_map(|row| row.sizes.iter().map(move |&size| (row.name_at(size), row, size)))
        .filter(|(name, ..)| name.contains(filter))
        .collect()
}

/// A walk has no fixed work in a call, so it measures itself.
fn chosen_walks(filter: &str) -> Vec<(String, &'static str)> {
    let rows = WALKS.map(|(walk, instance)| (format!("{walk}-step"), instance));
    rows.into_iter().filter(|(name, _)| name.contains(filter)).collect()
}

/// The cost of one message, or of one operation where `bytes` is zero.
struct Measurement {
    name: String,
    backend: String,
    bytes: usize,
    seconds: f64,
    hertz: f64,
}

impl Measurement {
    fn to_text(&self) -> String {
        let Self { name, backend, seconds, .. } = self;
        let (cycles, bytes) = (seconds * self.hertz, self.bytes as f64);
        let (throughput, per_byte) = match self.bytes {
            0 => (format!("{:.0} op/s", 1.0 / seconds), "-".into()),
            _ => (format!("{:.0} MB/s", bytes / seconds / 1e6), format!("{:.2}", cycles / bytes)),
        };
        let time = format!("{:.1} ns", seconds * 1e9);
        format!("{name:<38}{backend:<18}{time:>13} {throughput:>15} {cycles:>10.0}{per_byte:>10}")
    }

    fn to_json(&self) -> Value {
        let cycles = self.seconds * self.hertz;
        let bytes = (self.bytes > 0).then_some(self.bytes);
        json!({
            "name": self.name,
            "backend": self.backend,
            "bytes": bytes,
            "nanoseconds": self.seconds * 1e9,
            "operations_per_second": 1.0 / self.seconds,
            "bytes_per_second": bytes.map(|bytes| bytes as f64 / self.seconds),
            "cycles": cycles,
            "cycles_per_byte": bytes.map(|bytes| cycles / bytes as f64),
        })
    }
}
