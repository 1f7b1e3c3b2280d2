//! Prints outcomes as a table or as JSON.

use std::fs;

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

pub fn table(outcomes: impl Iterator<Item = Outcome>) {
    let backends = widelane::cpu::backends().map(|(family, name)| format!("{family} {name}"));
    println!("CPU: {}", cpu_name().unwrap_or_else(|| std::env::consts::ARCH.into()));
    println!("Back ends: {}\n", backends.collect::<Vec<_>>().join(", "));

    let targets = fs::read_to_string(crate::repository().join("../shared/targets.tsv"));
    let targets = targets.unwrap_or_default();
    let heading = if targets.is_empty() { "" } else { "  floor   goal" };
    print_line(["id", "widelane", "peer", "fastest peer", "ratio", heading]);
    for row in outcomes {
        let (ratio, target) = (format!("{:.2}", row.ratio()), target(&targets, &row));
        let target = target.unwrap_or_default();
        print_line([row.id, &time(row.ours), &time(row.peer), &row.peer_name, &ratio, &target]);
    }
}

fn print_line([id, ours, peer, peer_name, ratio, target]: [&str; 6]) {
    println!("{id:<30}{ours:>11}{peer:>11}  {peer_name:<20}{ratio:>6}{target}");
}

fn time(nanoseconds: f64) -> String {
    match nanoseconds {
        ..1e4 => format!("{nanoseconds:.1} ns"),
        ..1e7 => format!("{:.2} µs", nanoseconds / 1e3),
        _ => format!("{:.1} ms", nanoseconds / 1e6),
    }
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
