//! `widelane ecdlp estimate`

use std::path::PathBuf;

use serde_json::json;
use widelane_analysis::ecdlp::{self, Speed};

use crate::failure::Result;
use crate::report::Format;
use crate::solver::units;

/// Give the steps, storage and time that an instance is expected to take
#[derive(clap::Args)]
#[command(after_help = "Example:\n  widelane ecdlp estimate ECC2K-130")]
pub(crate) struct Estimate {
    #[arg(default_value = "-", help = super::instance_help())]
    instance: PathBuf,

    #[command(flatten)]
    format: Format,
}

impl Estimate {
    pub(super) fn run(self) -> Result {
        let instance = super::read(&self.instance)?;
        let (estimate, speed) = (ecdlp::estimate(&instance), Speed::measure(&instance));
        let seconds = estimate.steps / speed.steps_per_second;
        let mut text = format!(
            "instance  {}\nsteps     {}\nstorage   {} points, {}\nspeed     {} on one core ({})\n\
             time      {} on one core",
            super::describe(&instance),
            units::count(estimate.steps),
            units::count(estimate.points),
            units::size(estimate.storage_bytes),
            units::rate(speed.steps_per_second),
            speed.backend,
            units::time(seconds),
        );
        if !estimate.is_supported {
            text +=
                ", at least\nThe field is too large for `solve`. The speed is that at 163 bits.";
        }
        let json = json!({
            "kind": instance.kind().name(),
            "field_bits": instance.field_bits(),
            "order_bits": instance.order().bits(),
            "log2_iterations": estimate.steps.log2(),
            "log2_points": (estimate.points > 0.0).then(|| estimate.points.log2()),
            "storage_bytes": estimate.storage_bytes,
            "backend": speed.backend,
            "iterations_per_second": speed.steps_per_second,
            "core_seconds": seconds,
            "core_years": seconds / units::YEAR,
            "supported": estimate.is_supported,
        });
        self.format.print(text, &json)
    }
}
