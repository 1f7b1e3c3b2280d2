//! `widelane speed --gpu`

use serde_json::json;
use widelane_analysis::gpu::{self, Choice, Speed};

use crate::commands::cpu::describe;
use crate::failure::Result;
use crate::report::{self, Format};
use crate::solver;

/// Prints a row of the table in `docs/gpu.md`.
pub(super) fn run(choice: Choice, format: &Format) -> Result {
    let Speed { device, steps_per_second, walks, products_per_second, curves, .. } =
        gpu::check(choice).map_err(solver::failure)?;
    report::note("both kernels agree with the CPU");
    let text = format!(
        "| Device | Driver | ECC2K-130, million steps a second | Walks | 192 bits, million products a second | Curves |\n\
         |---|---|--:|--:|--:|--:|\n\
         | {} | {} | {:.1} | {walks} | {:.0} | {curves} |",
        device.name,
        device.driver,
        steps_per_second / 1e6,
        products_per_second / 1e6,
    );
    let json = json!({
        "self_test": "passed",
        "device": describe(&device),
        "iterations_per_second": steps_per_second,
        "walks": walks,
        "products_per_second": products_per_second,
        "curves": curves,
    });
    format.print(text, &json)
}
