//! The keys of the program's JSON reports, from the runs in `reports.sh`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::{Deserializer, Value};
use xshell::{Shell, cmd};

/// `parameters` is the listing of the program, which says what commands have a report.
pub(super) fn keys(sh: &Shell, program: &Path, parameters: &[String]) -> Result<Vec<String>> {
    let (folder, script) = (sh.create_temp_dir()?, crate::root().join("xtask/src/api/reports.sh"));
    let _inside = sh.push_dir(folder.path());
    let output = cmd!(sh, "bash {script} {program}").read()?;
    let values: Vec<Value> =
        Deserializer::from_str(&output).into_iter().collect::<Result<_, _>>()?;
    let commands = parameters.iter().filter_map(|line| line.strip_suffix(" [--json]"));
    listing(&values, commands)
}

/// `runs` holds each command line, and then its report.
fn listing<'a>(runs: &[Value], commands: impl Iterator<Item = &'a str>) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for command in commands {
        let before = lines.len();
        for run in runs.chunks(2) {
            let line = run[0].as_str().context("a command printed no report, or several")?;
            if format!("{line} ").starts_with(&format!("{command} ")) {
                describe(&format!("{command} "), &run[1], &mut lines);
            }
        }
        ensure!(lines.len() > before, "`{command} --json` needs a run in xtask/src/api/reports.sh");
    }
    // A key may be null in one run and not in another, so only its other type is promised.
    let typed = Vec::from_iter(lines.iter().filter(|line| !line.ends_with(": null")).cloned());
    let has_type = |key| {
        typed
            .iter()
            .filter_map(|line| line.strip_prefix(key))
            .any(|rest| rest.starts_with([':', '.', '[']))
    };
    let untyped =
        lines.iter().filter(|line| line.strip_suffix(": null").is_some_and(|key| !has_type(key)));
    Ok(untyped.chain(&typed).cloned().collect())
}

/// A line for each leaf, with its path as jq writes it, and its type.
fn describe(path: &str, value: &Value, lines: &mut Vec<String>) {
    let kind = match value {
        Value::Object(members) => {
            return members
                .iter()
                .for_each(|(key, it)| describe(&format!("{path}.{key}"), it, lines));
        }
        Value::Array(items) if items.is_empty() => "null",
        Value::Array(items) => {
            return items.iter().for_each(|item| describe(&format!("{path}[]"), item, lines));
        }
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
    };
    lines.push(format!("{path}: {kind}"));
}

#[test]
fn keys_are_listed_and_a_command_without_a_run_is_refused() {
    use serde_json::json;
    let first = json!({ "k": null, "never": null, "rows": [{ "n": 1 }] });
    let runs = [json!("w a 1"), first, json!("w a"), json!({ "k": "1", "rows": [] })];
    let expected = ["w a .never: null", "w a .rows[].n: number", "w a .k: string"];
    assert_eq!(listing(&runs, ["w a"].into_iter()).unwrap(), expected);
    assert!(listing(&runs, ["w a", "w b"].into_iter()).is_err());
}
