//! The JSON report of both commands.

use std::io::{self, BufWriter, Write};

use serde_json::{Value, json};
use widelane_analysis::BigUint;
use widelane_analysis::factor::{Factorization, Find, Report};

use super::session::repeated;
use crate::failure::{Failure, Result};

/// It goes out item by item, since a tree of values would take a kilobyte for each number.
pub(super) fn print(numbers: &[BigUint], report: &Report, seconds: f64) -> Result {
    let mut out = BufWriter::new(io::stdout());
    let mut write = || {
        write!(out, "{{\n  \"curves\": {},\n  \"seconds\": {}", report.curves, json!(seconds))?;
        write_list(&mut out, "results", numbers.iter().zip(&report.factorizations).map(describe))?;
        write_list(&mut out, "finds", report.finds.iter().map(describe_find))?;
        writeln!(out, "\n}}").and_then(|()| out.flush())
    };
    write().map_err(|error| Failure::write("standard output", error))
}

fn write_list(
    out: &mut impl Write,
    key: &str,
    items: impl Iterator<Item = Value>,
) -> io::Result<()> {
    write!(out, ",\n  \"{key}\": [")?;
    for (index, item) in items.enumerate() {
        write!(out, "{}\n    {item}", if index == 0 { "" } else { "," })?;
    }
    write!(out, "\n  ]")
}

fn describe((n, result): (&BigUint, &Factorization)) -> Value {
    json!({
        "n": n.to_string(),
        "primes": Value::from_iter(repeated(&result.primes)),
        "composites": Value::from_iter(repeated(&result.composites)),
    })
}

fn describe_find(find: &Find) -> Value {
    json!({
        "n": find.number().to_string(),
        "divisor": find.divisor().to_string(),
        "sigma": find.sigma().map(|sigma| sigma.to_string()),
        "b1": find.bounds().b1(),
        "b2": find.bounds().b2(),
    })
}
