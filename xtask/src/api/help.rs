//! The program's commands, arguments, flags and lists of values, from its help.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

pub(super) fn commands(sh: &Shell, program: &Path) -> Result<Vec<String>> {
    let (mut lines, mut pending) = (Vec::new(), vec![String::from("widelane")]);
    while let Some(command) = pending.pop() {
        let words = command.split(' ').skip(1);
        let help = cmd!(sh, "{program} {words...} -h").read()?;
        let below = help.lines().skip_while(|&line| line != "Commands:").skip(1);
        let below = below.map_while(|line| line.split_whitespace().next());
        pending
            .extend(below.filter(|&name| name != "help").map(|name| format!("{command} {name}")));
        lines.extend(parameters(&help).iter().map(|text| format!("{command} {text}")));
        lines.push(command);
    }
    Ok(lines)
}

/// What may be left out is in brackets. The names of values are no part of the interface.
fn parameters(help: &str) -> Vec<String> {
    let usage = help.lines().find(|line| line.starts_with("Usage:")).unwrap_or_default();
    let rows = help.lines().filter(|line| line.starts_with("  ")).map(str::trim);
    let (mut lines, mut position) = (Vec::new(), 0);
    for row in rows.filter(|row| row.starts_with(['-', '<', '[']) && !row.starts_with("-h,")) {
        let (form, text) = row.split_once("  ").unwrap_or((row, ""));
        let many = if form.ends_with("...") { "..." } else { "" };
        let name = if form.starts_with('-') {
            let (short, long) = form.split_once(", ").unwrap_or(("", form));
            let name = long.split([' ', '[', '.']).next().unwrap_or(long);
            let value = match long[name.len()..].chars().next() {
                Some(' ') => " VALUE",
                Some('[') => "[=VALUE]",
                _ => "",
            };
            let is_required = usage.split(' ').any(|word| word == name);
            lines.push(bracketed(format!("{name}{value}{many}"), is_required));
            let others = note(text, "alias").chain(note(text, "aliases")).chain([short]);
            lines.extend(
                others.filter(|it| !it.is_empty()).map(|it| format!("{name} is also {it}")),
            );
            name.to_owned()
        } else {
            position += 1;
            lines.push(bracketed(format!("ARGUMENT{position}{many}"), form.starts_with('<')));
            format!("ARGUMENT{position}")
        };
        for value in note(text, "possible values") {
            lines.push(format!("{name} may be {value}"));
            if note(text, "default").eq([value]) {
                lines.push(format!("{name} is by default {value}"));
            }
        }
    }
    lines
}

fn bracketed(text: String, is_required: bool) -> String {
    if is_required { text } else { format!("[{text}]") }
}

/// The items of a remark such as `[possible values: a, b]`.
fn note<'a>(text: &'a str, label: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let list = text.split_once(&format!("[{label}: ")).and_then(|(_, rest)| rest.split_once(']'));
    list.into_iter().flat_map(|(list, _)| list.split(", "))
}

#[test]
fn every_form_of_parameter_is_listed() {
    let help = "Usage: widelane x [OPTIONS] --run <DIR> <A> [B]...
  <A>     First
  [B]...  Others [default: -]
  -o, --run <DIR>    Where [alias: --output]
      --gpu[=<N>]    Which
      --type <TYPE>  What [default: a] [possible values: a, b]
      --json         How
  -h, --help         Print help";
    let expected = "ARGUMENT1; [ARGUMENT2...]; --run VALUE; --run is also --output; \
                    --run is also -o; [--gpu[=VALUE]]; [--type VALUE]; --type may be a; \
                    --type is by default a; --type may be b; [--json]";
    assert_eq!(parameters(help).join("; "), expected);
}
