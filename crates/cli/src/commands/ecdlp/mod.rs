//! `widelane ecdlp`

mod estimate;
mod folders;
mod new;
mod solve;

use std::path::{Path, PathBuf};

use widelane_analysis::BigUint;
use widelane_analysis::ecdlp::{Instance, Kind};

use crate::failure::Result;
use crate::files::{self, Inputs};
use crate::report::Format;
use crate::solver;

/// Above the library's own limit, even in UTF-16.
const MAX_FILE_LEN: usize = 1 << 20;
const MAX_DIGITS: usize = 1024;

/// Find discrete logarithms on elliptic curves: k with Q = kP
#[derive(clap::Subcommand)]
#[command(after_help = "Examples:
  widelane ecdlp new --bits 56 -o instance.txt
  widelane ecdlp solve instance.txt
  widelane ecdlp estimate ECC2K-130")]
pub(crate) enum Command {
    New(new::New),
    Estimate(estimate::Estimate),
    Solve(solve::Solve),
    Verify(Verify),
    Status(folders::Status),
    Merge(folders::Merge),
}

impl Command {
    pub(crate) fn run(self) -> Result {
        match self {
            Self::New(command) => command.run(),
            Self::Estimate(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Status(command) => command.run(),
            Self::Merge(command) => command.run(),
        }
    }
}

/// The walks that `cpu` and `speed` show, each with the instance that stands for it.
pub(super) const WALKS: [(&str, &str); 4] = [
    ("ecdlp-prime", "ECCp-79"),
    ("ecdlp-secp112r1", "secp112r1"),
    ("ecdlp-binary", "ECC2-109"),
    ("ecdlp-ecc2k130", "ECC2K-130"),
];

pub(super) fn built_in(name: &str) -> Instance {
    Instance::named(name).expect("the names of the walks are built in")
}

fn instance_help() -> String {
    let names = Vec::from_iter(Instance::names()).join(", ");
    format!("A file in Certicom's format, `-` for standard input, or one of: {names}")
}

fn read(path: &Path) -> Result<Instance> {
    let from_file =
        || solver::read(&mut Inputs::default(), MAX_FILE_LEN, path, "docs/discrete-logs.md");
    files::built_in(path, "instance", Instance::named)?.map_or_else(from_file, Ok)
}

fn describe(instance: &Instance) -> String {
    let (field, order) = (instance.field_bits(), instance.order().bits());
    let curve = match instance.kind() {
        Kind::Prime => format!("curve over a prime field of {field} bits"),
        Kind::Koblitz => format!("Koblitz curve over GF(2^{field})"),
        _ => format!("curve over GF(2^{field})"),
    };
    format!("{curve}, order of {order} bits")
}

/// Check an answer
#[derive(clap::Args)]
#[command(after_help = "Example:\n  widelane ecdlp verify ECCp-79 92221507219705345685350")]
pub(crate) struct Verify {
    #[arg(help = instance_help())]
    instance: PathBuf,

    /// The logarithm, in decimal, or in hexadecimal after 0x
    #[arg(value_parser = integer)]
    k: BigUint,

    #[command(flatten)]
    format: Format,
}

fn integer(text: &str) -> std::result::Result<BigUint, &'static str> {
    let text = text.replace(char::is_whitespace, "").to_lowercase();
    let (digits, radix) = text.strip_prefix("0x").map_or((&text[..], 10), |hex| (hex, 16));
    let number =
        (digits.len() <= MAX_DIGITS).then(|| BigUint::parse_bytes(digits.as_bytes(), radix));
    number.flatten().ok_or("expected up to 1,024 decimal digits, or hexadecimal ones after 0x")
}

impl Verify {
    fn run(self) -> Result {
        let is_valid = read(&self.instance)?.verify(&self.k);
        solver::verdict(is_valid, &self.format, ["Q = kP", "kP is not Q"])
    }
}
