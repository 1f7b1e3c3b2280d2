//! The options and the report of every command that writes a circuit.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde_json::{Value, json};
use widelane_circuit::check::{Proof, Verdict};
use widelane_circuit::compile::{Machine, Options, Program, compile};
use widelane_circuit::{Circuit, Operation};

use super::check::verdict_json;
use crate::failure::Result;
use crate::files::{Inputs, Output, is_standard};
use crate::report::{self, Format};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Language {
    /// A NIST straight-line program
    Slp,
    /// Bristol Fashion
    Bristol,
    /// Rust, generic over the bitwise operators
    Rust,
    /// C, which OpenCL and CUDA compilers take too
    C,
}

#[derive(Clone, Copy, ValueEnum)]
enum Preset {
    /// 16 registers, two operands
    Sse2,
    /// 16 registers, three operands
    Avx2,
    /// 32 registers, ternary logic
    Avx512,
    /// 32 registers, separate loads
    Neon,
    /// 64 registers, separate loads, ternary logic with four operands
    Gpu,
}

#[derive(clap::Args)]
pub(super) struct Emit {
    /// What to write [default: by the extension of -o; else rust for `compile`, and slp otherwise]
    #[arg(long, value_enum, ignore_case = true)]
    emit: Option<Language>,

    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The name of the Rust or C function
    #[arg(long, default_value = "circuit")]
    name: String,

    /// Fix the random choices of the searches
    #[arg(long, default_value_t = 0)]
    pub(super) seed: u64,

    #[command(flatten)]
    format: Format,

    #[command(flatten, next_help_heading = "Scheduling")]
    target: Target,
}

#[derive(clap::Args)]
struct Target {
    /// The machine to schedule for [default: avx2]
    #[arg(long, value_enum, ignore_case = true)]
    machine: Option<Preset>,

    /// Its number of registers, from 4 to 256
    #[arg(long, value_name = "N")]
    registers: Option<usize>,

    /// The places that an instruction can name: 2, 3 or 4
    #[arg(long, value_name = "N")]
    operands: Option<usize>,

    /// Fuse gates into functions of three inputs
    #[arg(long)]
    ternary: bool,

    /// Take the inputs and leave the outputs in registers
    #[arg(long)]
    in_registers: bool,

    /// Leave loads and spills to the Rust or C compiler: slower, but free of `unsafe`
    #[arg(long)]
    no_volatile: bool,

    /// Keep the order of the gates
    #[arg(long, conflicts_with = "schedule_rounds")]
    no_schedule: bool,

    /// The changes of order to try [default: about two seconds' worth]
    #[arg(long, value_name = "N")]
    schedule_rounds: Option<u64>,
}

impl Target {
    fn is_given(&self) -> bool {
        self.machine.is_some()
            || self.registers.or(self.operands).is_some()
            || self.ternary
            || self.in_registers
            || self.schedule_rounds.is_some()
    }

    fn compile(&self, circuit: &Circuit, seed: u64) -> Result<Program> {
        let mut machine = match self.machine {
            Some(Preset::Sse2) => Machine::SSE2,
            Some(Preset::Avx2) | None => Machine::AVX2,
            Some(Preset::Avx512) => Machine::AVX512,
            Some(Preset::Neon) => Machine::NEON,
            Some(Preset::Gpu) => Machine::GPU,
        };
        machine.registers = self.registers.unwrap_or(machine.registers);
        machine.operands = self.operands.unwrap_or(machine.operands);
        machine.ternary |= self.ternary;
        let mut options = Options::default();
        (options.schedule, options.rounds, options.seed) =
            (!self.no_schedule, self.schedule_rounds, seed);
        (options.in_registers, options.volatile) = (self.in_registers, !self.no_volatile);
        Ok(compile(circuit, &machine, &options)?)
    }
}

/// An open output, so that a bad path is refused before a long search.
pub(super) struct Writer<'a> {
    options: &'a Emit,
    language: Language,
    /// Without one, the code goes into the JSON report.
    output: Option<Output>,
    compiles: bool,
}

impl Emit {
    pub(super) fn open(&self, default: Language, inputs: &Inputs) -> Result<Writer<'_>> {
        let path = self.output.as_deref().unwrap_or(Path::new("-"));
        let language = self.emit.unwrap_or_else(|| {
            match &path.extension().unwrap_or_default().to_string_lossy().to_lowercase()[..] {
                "slp" => Language::Slp,
                "bristol" => Language::Bristol,
                "rs" => Language::Rust,
                "c" | "h" | "cl" | "cu" => Language::C,
                _ => default,
            }
        });
        let is_in_report = self.format.json && is_standard(path);
        let output = if is_in_report { None } else { Some(Output::open(path, inputs)?) };
        let compiles = matches!(language, Language::Rust | Language::C) || self.target.is_given();
        Ok(Writer { options: self, language, output, compiles })
    }
}

impl Writer<'_> {
    pub(super) fn always_compile(self) -> Self {
        Self { compiles: true, ..self }
    }

    /// Writes the circuit, and reports on it and on `facts`.
    pub(super) fn write(self, circuit: &Circuit, facts: &[(&str, &str)]) -> Result {
        let Emit { name, seed, format, target, .. } = self.options;
        let program = self.compiles.then(|| target.compile(circuit, *seed)).transpose()?;
        // The two circuit formats lack a machine's gates, so they take its order only.
        let is_reordered =
            |program: &&Program| *program.verdict() == Verdict::Equivalent(Proof::SameGates);
        let ordered = program.as_ref().filter(is_reordered).map_or(circuit, Program::circuit);
        let code = match (self.language, &program) {
            (Language::Rust, Some(program)) => program.to_rust(name),
            (Language::C, Some(program)) => program.to_c(name),
            (Language::Bristol, _) => ordered.to_bristol(),
            _ => ordered.to_slp(),
        }?;

        let (mut text, mut json) = describe(circuit);
        for &(key, value) in facts {
            _ = write!(text, "\n{key}: {value}");
            json[key] = value.into();
        }
        if let Some(program) = &program {
            let (lines, object) = describe_program(program);
            (text, json["program"]) = (text + &lines, object);
        }
        match self.output {
            Some(output) => {
                output.write(code)?;
                output.commit()?;
            }
            None => json["code"] = code.into(),
        }
        if format.json {
            return report::print(format_args!("{json:#}"));
        }
        report::note(text);
        Ok(())
    }
}

fn describe(circuit: &Circuit) -> (String, Value) {
    let (inputs, outputs) = (circuit.input_count(), circuit.outputs().len());
    let (gates, depth) = (circuit.gates().len(), circuit.depth());
    let (xors, ands) = (circuit.count(Operation::Xor), circuit.count(Operation::And));
    let text = format!(
        "circuit: inputs {inputs}, outputs {outputs}, gates {gates} (xor {xors}, and {ands}), depth {depth}"
    );
    let json = json!({
        "inputs": inputs, "outputs": outputs, "gates": gates, "xors": xors, "ands": ands, "depth": depth,
    });
    (text, json)
}

fn describe_program(program: &Program) -> (String, Value) {
    let report = program.report();
    let figures = [
        ("instructions", report.instructions),
        ("gates", report.gates),
        ("depth", report.depth),
        ("live_values", report.live_values),
        ("spills", report.spills),
        ("spill_slots", report.spill_slots),
        ("loads", report.loads),
        ("stores", report.stores),
        ("copies", report.copies),
    ];
    let list = figures.map(|(key, count)| format!("{} {count}", key.replace('_', " "))).join(", ");
    let mut json = Value::from_iter(figures);
    json["check"] = verdict_json(program.verdict());
    (format!("\nprogram: {list}\ncheck: {}", program.verdict()), json)
}
