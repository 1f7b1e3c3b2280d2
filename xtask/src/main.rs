//! Widelane's checks and measurements. `docs/testing.md` describes them.

mod api;
mod bench;
mod bindings;
mod ci;
mod cross;
mod ct;
mod emulate;
mod fuzz;
mod generate;
mod inlining;
mod layers;
mod levels;
mod machine_code;
mod model;
mod native;
mod package;
mod steps;
mod trace;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use xshell::Shell;

type Task = fn(&Shell, &[&str]) -> Result<()>;

/// Name, arguments, purpose.
const TASKS: &[(&str, &str, &str, Task)] = &[
    ("api", "[--record [--allow-breaks]]", "compare the interfaces with their record", api::run),
    ("bench", "[FILTER] [--all] [--json] [--docs]", "time Widelane beside its peers", bench::run),
    ("ci", "[STEP]... [--full]", "run every check, or those named", ci::run),
    ("cross", "[TARGET]... [--full]", "test the back ends that this CPU lacks", cross::run),
    ("ct", "[FAMILY]... [--full]", "check that secrets steer no branch or address", ct::run),
    ("fuzz", "[TARGET] [--seconds N]", "fuzz every parser, or one", fuzz::run),
    ("generate", "[FILTER] [--check]", "write the generated files, or compare them", generate::run),
    ("model", "[--verbose]", "model the AVX-512 and NEON loops with llvm-mca", model::run),
    ("package", "[WAY]...", "install Widelane in each way, outside the checkout", package::run),
];

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let words: Vec<&str> =
        words.iter().map(String::as_str).filter(|&word| word != "--full").collect();
    let wants_help = words.iter().any(|word| ["--help", "-h"].contains(word));
    let task = TASKS.iter().find(|(name, ..)| words.first() == Some(name));
    let Some((.., task)) = task.filter(|_| !wants_help) else {
        for (name, arguments, purpose, _) in TASKS {
            eprintln!("cargo xtask {:<32} {purpose}", format!("{name} {arguments}"));
        }
        return ExitCode::from(if wants_help { 0 } else { 2 });
    };
    match shell().and_then(|sh| task(&sh, &words[1..])) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A shell at the repository's root, which builds as a user does whatever flags are configured.
fn shell() -> Result<Shell> {
    let sh = Shell::new()?;
    sh.change_dir(root());
    sh.set_var("CARGO_ENCODED_RUSTFLAGS", "");
    Ok(sh)
}

/// Whether to add the runs that take long and repeat what others show.
fn is_full() -> bool {
    std::env::args().any(|word| word == "--full")
}
