//! Outcomes as a table, as JSON, as a chart and in the docs.

mod chart;
mod page;

use std::{fs, io};

use serde_json::{Value, json};

use crate::race::Outcome;

pub fn json(outcomes: impl Iterator<Item = Outcome>) {
    let rows = outcomes.map(|row| {
        json!({
            "id": row.id, "ours": row.ours, "peer": row.peer, "unit": "ns",
            "peer_name": row.peer_name, "ratio": row.ratio(),
        })
    });
    println!("{:#}", Value::from_iter(rows));
}

/// Prints each outcome as it comes.
pub fn table(outcomes: impl Iterator<Item = Outcome>) -> Vec<Outcome> {
    let backends = widelane::cpu::backends().map(|(family, name)| format!("{family} {name}"));
    println!("CPU: {}", cpu());
    println!("Back ends: {}\n", backends.collect::<Vec<_>>().join(", "));

    let targets = fs::read_to_string(crate::repository().join("../shared/targets.tsv"));
    let targets = targets.unwrap_or_default();
    let heading = if targets.is_empty() { "" } else { "  floor   goal" };
    print_line(["id", "widelane", "peer", "fastest peer", "ratio", heading]);
    Vec::from_iter(outcomes.inspect(|row| {
        let (ratio, target) = (format!("{:.2}", row.ratio()), target(&targets, row));
        let target = target.unwrap_or_default();
        print_line([row.id, &time(row.ours), &time(row.peer), &row.peer_name, &ratio, &target]);
    }))
}

pub fn is_described(id: &str) -> bool {
    page::notes(id).is_some()
}

pub fn draw(rows: &[&Outcome]) -> io::Result<()> {
    let folder = crate::repository().join("target");
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("bench.svg"), chart::svg(&cpu(), rows))?;
    println!("\nThe chart is target/bench.svg");
    Ok(())
}

pub fn write_docs(main: &[&Outcome], more: &[&Outcome]) -> io::Result<()> {
    let path = crate::repository().join("docs/performance.md");
    let page = page::rewritten(&fs::read_to_string(&path)?, &cpu(), main, more);
    fs::write(&path, page.ok_or(io::Error::other("docs/performance.md has lost its marks"))?)?;
    fs::write(path.with_extension("svg"), chart::svg(&cpu(), main))
}

fn print_line([id, ours, peer, peer_name, ratio, target]: [&str; 6]) {
    println!("{id:<34}{ours:>9}{peer:>10}  {peer_name:<26}{ratio:>6}{target}");
}

fn time(nanoseconds: f64) -> String {
    scaled(nanoseconds, [" ns", " µs", " ms", " s"])
}

/// With the largest of four units, each a thousand times the one before, that leaves a whole part.
fn scaled(value: f64, units: [&str; 4]) -> String {
    let power = (1..4).filter(|&power| value >= 0.9995 * 1e3_f64.powi(power)).count();
    figure(value / 1e3_f64.powi(power as i32)) + units[power]
}

/// Three digits.
fn figure(value: f64) -> String {
    let decimals = [9.995, 99.95].into_iter().filter(|&bound| value < bound).count();
    format!("{value:.decimals$}")
}

/// The row's floor and goal, from lines of `id, work, peer, floor, goal`.
fn target(targets: &str, row: &Outcome) -> Option<String> {
    let line = targets.lines().find(|line| line.split('\t').next() == Some(row.id))?;
    let mut numbers = line.split('\t').skip(3).map(|field| field.parse::<f64>().ok());
    let (floor, goal) = (numbers.next()??, numbers.next()??);
    let verdict = match row.ratio() {
        ratio if ratio < floor => "  below the floor",
        ratio if ratio < goal => "",
        _ => "  goal reached",
    };
    Some(format!("{floor:>7.2}{goal:>7.2}{verdict}"))
}

fn cpu() -> String {
    cpu_name().unwrap_or_else(|| std::env::consts::ARCH.into())
}

/// Virtual machines give a vague name, so the family and model follow it.
fn cpu_name() -> Option<String> {
    let info = fs::read_to_string("/proc/cpuinfo").ok()?;
    let field = |wanted: &str| {
        let mut fields = info.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(name, _)| name.trim() == wanted).map(|(_, value)| value.trim())
    };
    let (name, family, model) = (field("model name")?, field("cpu family")?, field("model")?);
    let threads = std::thread::available_parallelism().ok()?;
    Some(format!("{name} (family {family}, model {model}), {threads} threads"))
}
