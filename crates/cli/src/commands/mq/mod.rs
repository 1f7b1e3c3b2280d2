//! `widelane mq`

mod estimate;
mod new;
mod solve;

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use widelane_analysis::mq::{BerlekampMassey, Choices, Field, Method, System};

use crate::failure::Result;
use crate::files::{self, Inputs};
use crate::report::Format;
use crate::solver;

/// Four bytes for each coefficient of the largest system.
const MAX_FILE_LEN: usize = 256 << 20;
const MAX_ANSWER_LEN: usize = 1 << 20;
const DOC: &str = "docs/quadratics.md";
const SYSTEM: &str = "A file in the format of the Fukuoka MQ challenges, or `-` for standard input";
const FIELD: &str =
    "2, 16, 31 or 256, or a field with its modulus, such as 'GF(2)[x]/x^8+x^4+x^3+x+1'";

/// Solve systems of quadratic equations over GF(2), GF(16), GF(31) and GF(256)
#[derive(clap::Subcommand)]
#[command(after_help = "Examples:
  widelane mq new --field 16 -n 18 -m 36 -o system.txt
  widelane mq solve system.txt
  widelane mq estimate --field 31 -n 38 -m 76")]
pub(crate) enum Command {
    New(new::New),
    Estimate(estimate::Estimate),
    Solve(solve::Solve),
    Verify(Verify),
}

impl Command {
    pub(crate) fn run(self) -> Result {
        match self {
            Self::New(command) => command.run(),
            Self::Estimate(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Verify(command) => command.run(),
        }
    }
}

fn read(inputs: &mut Inputs, path: &Path) -> Result<System> {
    solver::read(inputs, MAX_FILE_LEN, path, DOC)
}

fn field(text: &str) -> std::result::Result<Field, widelane_analysis::Error> {
    let order = text.to_lowercase().trim_start_matches("gf").trim_matches(['(', ')']).parse();
    order.map_or_else(|_| text.parse(), Field::new)
}

#[derive(Clone, Copy, ValueEnum)]
enum MethodName {
    /// XL with block Wiedemann
    Xl,
    /// XL with Gaussian elimination
    Dense,
    /// Exhaustive search, over GF(2)
    Search,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormName {
    Coppersmith,
    Thome,
}

/// What the user takes out of the planner's hands.
#[derive(clap::Args)]
struct Wishes {
    /// The method [default: the cheapest that fits the memory]
    #[arg(long, ignore_case = true)]
    method: Option<MethodName>,

    /// The variables that XL guesses [default: the cheapest number]
    #[arg(long, value_name = "N")]
    guess: Option<usize>,

    /// Block Wiedemann's second phase [default: the cheaper]
    #[arg(long, value_name = "FORM", ignore_case = true)]
    berlekamp_massey: Option<FormName>,
}

impl Wishes {
    fn choices(&self) -> Choices {
        let mut choices = Choices::default();
        choices.guessed = self.guess;
        choices.method = self.method.map(|name| match name {
            MethodName::Xl => Method::Xl,
            MethodName::Dense => Method::Dense,
            MethodName::Search => Method::Search,
        });
        choices.berlekamp_massey = self.berlekamp_massey.map(|name| match name {
            FormName::Coppersmith => BerlekampMassey::Coppersmith,
            FormName::Thome => BerlekampMassey::Thome,
        });
        choices
    }
}

/// Check an answer
#[derive(clap::Args)]
#[command(after_help = "Examples:
  widelane mq verify system.txt answer.txt
  widelane mq verify system.txt '[16, 6]'")]
pub(crate) struct Verify {
    #[arg(help = SYSTEM)]
    system: PathBuf,

    /// A file with the values, `-` for standard input, or the values in brackets. They are in hex
    /// for GF(16) and GF(256)
    #[arg(required = true)]
    answer: Vec<PathBuf>,

    #[command(flatten)]
    format: Format,
}

impl Verify {
    fn run(self) -> Result {
        let mut inputs = Inputs::default();
        let system = read(&mut inputs, &self.system)?;
        let words = Vec::from_iter(self.answer.iter().map(|word| word.to_string_lossy())).join(" ");
        let solution = match &self.answer[..] {
            [path] if files::is_standard(path) || path.exists() || !words.contains(['[', ',']) => {
                let text = inputs
                    .parse_up_to(MAX_ANSWER_LEN, path, |text| Ok(text.as_str().to_owned()))?;
                system.parse_answer(&text).map_err(|error| solver::failure_in(path, DOC, error))?
            }
            _ => system.parse_answer(&words).map_err(solver::failure)?,
        };
        let verdicts = ["every polynomial is zero", "some polynomial is not zero"];
        solver::verdict(system.verify(&solution), &self.format, verdicts)
    }
}
