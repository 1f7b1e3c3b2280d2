//! `widelane curve search`

use serde_json::{Value, json};
use widelane_analysis::BigUint;
use widelane_analysis::curve::{self, Lever, Variants};
use widelane_analysis::factor::evaluate;

use super::Sheet;
use crate::failure::Result;
use crate::report::Format;
use crate::solver::{self, RunArguments, units};

/// More take a week of one core. Nobody means to start that much without a folder or a time limit.
const MAX_UNSAVED_HASHES: f64 = 1e13;

/// Measure the freedom that a procedure leaves its author
#[derive(clap::Subcommand)]
#[command(after_help = "Examples:
  widelane curve search variants
  widelane curve search seeds --p 2^160-47 --pattern BADA
  widelane curve search procedures --p 2^160-47 --pattern BADA55 --any-twist")]
pub(crate) enum Search {
    /// Count the procedures that an author could defend
    #[command(after_help = "Example:\n  widelane curve search variants --json")]
    Variants(Format),

    /// Find a seed whose hash, as b, starts with a pattern and gives a good curve
    #[command(after_help = "Example:\n  widelane curve search seeds --p 2^160-47 --pattern BADA")]
    Seeds(Plant),

    /// Find a pseudorandom procedure whose first good curve has a pattern in the hash for a
    #[command(
        after_help = "Example:\n  widelane curve search procedures --p 2^64-59 --pattern BADA"
    )]
    Procedures(Plant),
}

#[derive(clap::Args)]
pub(crate) struct Plant {
    /// The prime, as a number or an expression
    #[arg(long, value_parser = evaluate)]
    p: BigUint,

    /// Up to 15 hex digits, which stand for a secret weakness
    #[arg(long, value_name = "HEX")]
    pattern: String,

    /// Ask only the curve for a prime order, and not its twist too
    #[arg(long)]
    any_twist: bool,

    #[command(flatten)]
    run: RunArguments,

    #[command(flatten)]
    format: Format,
}

impl Search {
    pub(crate) fn run(self) -> Result {
        match self {
            Self::Variants(format) => count_variants(&format),
            Self::Seeds(plant) => plant.run(Lever::Seeds),
            Self::Procedures(plant) => plant.run(Lever::Procedures),
        }
    }
}

impl Plant {
    fn run(self, lever: Lever) -> Result {
        let Self { p, pattern, any_twist, run, format } = self;
        let search = curve::Search::new(lever, p, &pattern, !any_twist).map_err(solver::failure)?;
        run.on_cluster(|options| {
            let [hashes, curves] =
                [search.expected_hashes(), search.expected_curves()].map(units::count);
            let cost = format!("about {hashes} hashes, and {curves} curves to count");
            solver::announce(cost, search.expected_hashes() > MAX_UNSAVED_HASHES, options)?;
            let found = solver::watch(options, |observer| search.solve(options, observer))?;
            let Some(found) = found else { return Ok(()) };
            let mut sheet = Sheet::of(&found.curve);
            found.curve.order().into_iter().for_each(|order| sheet.number("order", order));
            sheet.add("procedure", &found.procedure, found.procedure.to_string());
            format.print(sheet.text(), &sheet.json)
        })
    }
}

fn count_variants(format: &Format) -> Result {
    let pseudorandom = curve::pseudorandom_variants().map_err(solver::failure)?;
    let (mut lines, mut json) = (Vec::new(), json!({}));
    for (name, variants) in [("pseudorandom", pseudorandom), ("minimal", curve::minimal_variants())]
    {
        let Variants { choices, combinations, distinct, .. } = variants;
        let bits = (distinct as f64).log2();
        lines.push(format!(
            "{name}: {distinct} distinct of {combinations}, or {bits:.1} bits of freedom"
        ));
        lines.extend(choices.iter().map(|choice| {
            format!(
                "  {:<26}{:>3}  {}",
                choice.name,
                choice.options.len(),
                choice.options.join(", ")
            )
        }));
        let choices =
            Value::from_iter(choices.into_iter().map(|choice| (choice.name, choice.options)));
        json[name] =
            json!({ "choices": choices, "combinations": combinations, "distinct": distinct });
    }
    format.print(lines.join("\n"), &json)
}
