//! `widelane curve derive`

use widelane_analysis::curve::{Curve, Derivation, Procedure};

use super::{DOC, Sheet};
use crate::failure::{Failure, Result};
use crate::report::Format;
use crate::solver::{self, RunArguments, units};

/// Run the procedure that made a curve again
#[derive(clap::Args)]
#[command(after_help = "Examples:
  widelane curve derive P-256
  widelane curve derive brainpool-2005 bits=224 --expect brainpoolP224r1
  widelane curve derive increment p=2^64-59 b=0xBADA55")]
pub(crate) struct Derive {
    #[arg(help = procedure_help(), required = true)]
    procedure: Vec<String>,

    /// Fail unless the result is this built-in curve [default: the one that is named]
    #[arg(long, value_name = "NAME")]
    expect: Option<String>,

    #[command(flatten)]
    run: RunArguments,

    #[command(flatten)]
    format: Format,
}

fn procedure_help() -> String {
    let names = Curve::names().filter(|name| Procedure::named(name).is_some());
    format!("A procedure, as {DOC} describes, or one of: {}", Vec::from_iter(names).join(", "))
}

impl Derive {
    pub(crate) fn run(self) -> Result {
        let text = self.procedure.join(" ");
        let is_named = Curve::named(&text).is_some();
        let procedure = if is_named {
            Procedure::named(&text)
                .ok_or_else(|| Failure::new("no procedure is built in").at(&text))?
        } else {
            let remedy = format!("--help lists the built-in curves, and {DOC} the procedures");
            text.parse().map_err(|error| solver::failure(error).remedy(remedy))?
        };
        let expected =
            self.expect.or(is_named.then_some(text)).map(|name| match Curve::named(&name) {
                Some(curve) => Ok((name, curve)),
                None => Err(Failure::new(format_args!("no built-in curve is named `{name}`"))
                    .at("--expect")),
            });
        let expected = expected.transpose()?;

        self.run.on_cluster(|options| {
            if let Some(curves) = procedure.expected_curves() {
                solver::announce(
                    format!("about {} curves to count", units::count(curves)),
                    false,
                    options,
                )?;
            }
            let derivation =
                solver::watch(options, |observer| procedure.derive(options, observer))?;
            derivation
                .map_or(Ok(()), |derivation| print(&procedure, &derivation, expected, &self.format))
        })
    }
}

fn print(
    procedure: &Procedure,
    derivation: &Derivation,
    expected: Option<(String, Curve)>,
    format: &Format,
) -> Result {
    let mut sheet = Sheet::of(&derivation.curve);
    derivation.other_b.iter().for_each(|b| sheet.number("other_b", b));
    derivation.curve.order().into_iter().for_each(|order| sheet.number("order", order));
    if !derivation.counters.is_empty() {
        let text = Vec::from_iter(derivation.counters.iter().map(u64::to_string)).join(", ");
        sheet.add("counters", text, &derivation.counters[..]);
    }
    sheet.add("procedure", procedure, procedure.to_string());
    let Some((name, curve)) = expected else { return format.print(sheet.text(), &sheet.json) };
    let matches = derivation.matches(&curve);
    sheet.add("matches", format_args!("{}, {name}", if matches { "yes" } else { "no" }), matches);
    format.print(sheet.text(), &sheet.json)?;
    if matches {
        Ok(())
    } else {
        Err(Failure::definite_no(format_args!("the procedure does not make {name}")))
    }
}
