//! `widelane curve audit`

use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use widelane_analysis::curve::{self, Curve, Entry, Group};
use widelane_analysis::factor::{Effort, Factorization, evaluate};
use widelane_analysis::{BigUint, Error};

use super::{DOC, Sheet};
use crate::failure::{Failure, Result};
use crate::files::{self, Inputs};
use crate::report::{self, Format};
use crate::solver;

const MAX_FILE_LEN: usize = 4 << 20;

/// Check a curve and its twist against the public attacks
#[derive(clap::Args)]
#[command(after_help = "Examples:
  widelane curve audit P-224
  widelane curve audit curves.json --name Curve1174 --json
  widelane curve audit --p 2^127-1 --a -3 --b 5")]
pub(crate) struct Audit {
    #[arg(help = curve_help(), required_unless_present = "p", conflicts_with = "parameters")]
    curve: Option<PathBuf>,

    /// The one curve of the file to audit [default: all]
    #[arg(long, conflicts_with = "parameters")]
    name: Option<String>,

    #[command(flatten)]
    parameters: Parameters,

    /// Look for factors of up to about this many decimal digits
    #[arg(long, value_name = "N", default_value = "20")]
    digits: u32,

    #[command(flatten)]
    format: Format,
}

#[derive(clap::Args)]
#[group(id = "parameters")]
struct Parameters {
    /// The prime of y^2 = x^3 + ax + b, as a number or an expression
    #[arg(long, requires_all = ["a", "b"])]
    p: Option<String>,

    /// The coefficient a
    #[arg(long, requires = "p", allow_hyphen_values = true)]
    a: Option<String>,

    /// The coefficient b
    #[arg(long, requires = "p", allow_hyphen_values = true)]
    b: Option<String>,

    /// The number of all points, which is checked [default: counted by PARI/GP]
    #[arg(long, requires = "p", value_name = "N", value_parser = evaluate)]
    order: Option<BigUint>,
}

fn curve_help() -> String {
    let names = Vec::from_iter(Curve::names()).join(", ");
    format!("A file in the JSON of std-curves, `-` for standard input, or one of: {names}")
}

impl Audit {
    pub(crate) fn run(self) -> Result {
        let Some(path) = &self.curve else {
            let Parameters { p, a, b, order } = &self.parameters;
            let [p, a, b] = [p, a, b].map(|text| text.as_deref().unwrap_or_default());
            let curve = Curve::from_expressions(p, a, b).map_err(solver::failure)?;
            let curve = order.iter().cloned().fold(curve, Curve::with_order);
            return self.print(self.sheet(&curve).map_err(solver::failure)?);
        };
        if let Some(curve) = files::built_in(path, "curve", Curve::named)? {
            return self.print(self.sheet(&curve).map_err(solver::failure)?);
        }
        match &self.entries(path)?[..] {
            [entry] => self.print(
                self.named_sheet(entry).map_err(|error| solver::failure_in(path, DOC, error))?,
            ),
            entries => self.print_all(entries).map_err(|failure| failure.at(path.display())),
        }
    }

    fn entries(&self, path: &Path) -> Result<Vec<Entry>> {
        let parsed = Inputs::default()
            .parse_up_to(MAX_FILE_LEN, path, |text| Ok(curve::read_std_curves(text.as_str())))?;
        let entries = parsed.map_err(|error| solver::failure_in(path, DOC, error))?;
        let Some(name) = &self.name else { return Ok(entries) };
        let found = entries.iter().find(|entry| entry.name.eq_ignore_ascii_case(name));
        found.map(|entry| vec![entry.clone()]).ok_or_else(|| {
            let names = Vec::from_iter(entries.iter().map(|entry| &entry.name[..])).join(", ");
            let failure = Failure::new(format_args!("no curve is named `{name}`"));
            failure.at(path.display()).remedy(format_args!("try one of: {names}"))
        })
    }

    fn print(&self, sheet: Sheet) -> Result {
        self.format.print(sheet.text(), &sheet.json)
    }

    /// A curve that cannot be audited does not stop the others.
    fn print_all(&self, entries: &[Entry]) -> Result {
        let (mut all, mut failures) = (Vec::new(), 0);
        for entry in entries {
            let sheet = self.named_sheet(entry).unwrap_or_else(|error| {
                failures += 1;
                let mut sheet = Sheet { lines: Vec::new(), json: json!({}) };
                sheet.add("name", &entry.name, &entry.name[..]);
                sheet.add("error", error.cause(), error.cause());
                sheet
            });
            if !self.format.json {
                report::print(format_args!("{}\n", sheet.text()))?;
            }
            all.push(sheet.json);
        }
        if self.format.json {
            report::print(format_args!("{:#}", json!({ "curves": all })))?;
        }
        match failures {
            0 => Ok(()),
            _ => Err(Failure::new(format_args!("{failures} of its curves could not be audited"))),
        }
    }

    fn named_sheet(&self, entry: &Entry) -> std::result::Result<Sheet, Error> {
        let mut sheet = self.sheet(entry.curve.as_ref().map_err(Error::clone)?)?;
        sheet.add("name", &entry.name, &entry.name[..]);
        sheet.lines.rotate_right(1);
        Ok(sheet)
    }

    fn sheet(&self, curve: &Curve) -> std::result::Result<Sheet, Error> {
        let (audit, mut sheet) =
            (curve::audit(curve, &Effort::digits(self.digits))?, Sheet::of(curve));
        add_group(&mut sheet, "", &audit.curve);
        add_group(&mut sheet, "twist_", &audit.twist);
        add_known(&mut sheet, "trace", Some(&audit.trace));
        add_known(&mut sheet, "cm_discriminant", audit.cm_discriminant.as_ref());
        for (key, is) in
            [("anomalous", audit.is_anomalous), ("supersingular", audit.is_supersingular)]
        {
            sheet.add(key, if is { "yes" } else { "no" }, is);
        }
        let criteria = audit.criteria();
        let lines = criteria
            .iter()
            .map(|(name, verdict)| format!("{verdict:<9}{}", name.replace('_', " ")));
        let verdicts = criteria.iter().map(|(name, verdict)| (*name, verdict.to_string()));
        sheet.add(
            "criteria",
            Vec::from_iter(lines).join(&format!("\n{:24}", "")),
            Value::from_iter(verdicts),
        );
        sheet.add("verdict", audit.verdict(), audit.verdict().to_string());
        Ok(sheet)
    }
}

fn add_group(sheet: &mut Sheet, prefix: &str, group: &Group) {
    let key = |name| format!("{prefix}{name}");
    add_known(sheet, &key("order"), Some(&group.order));
    add_factors(sheet, &key("factors"), &group.factors);
    add_known(sheet, &key("cofactor"), group.cofactor());
    let rho = group.log2_rho();
    sheet.add(&key("log2_rho"), rho.map_or("unknown".into(), |bits| format!("{bits:.1}")), rho);
    add_known(sheet, &key("embedding_degree"), group.embedding_degree.as_ref());
}

fn add_known(sheet: &mut Sheet, key: &str, number: Option<impl Display>) {
    let number = number.map(|number| number.to_string());
    sheet.add(key, number.as_deref().unwrap_or("unknown"), number.clone());
}

fn add_factors(sheet: &mut Sheet, key: &str, factors: &Factorization) {
    let [primes, composites] = [&factors.primes, &factors.composites].map(|powers| {
        let copies =
            powers.iter().flat_map(|(base, &exponent)| vec![base.to_string(); exponent as usize]);
        Vec::from_iter(copies)
    });
    let unsplit = composites.iter().map(|composite| format!("{composite} (composite)"));
    let text = Vec::from_iter(primes.iter().cloned().chain(unsplit)).join(" * ");
    sheet.add(key, text, json!({ "primes": primes, "composites": composites }));
}
