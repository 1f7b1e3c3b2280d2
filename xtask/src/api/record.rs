//! Compares listings with their record, and writes it.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Listing;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Compare,
    /// Adds lines, and writes nothing if one would be lost.
    Record,
    RecordBreaks,
}

pub(super) fn apply(mode: Mode, folder: &Path, listings: &[Listing]) -> Result<()> {
    let mut files = BTreeMap::<_, (String, &[String])>::new();
    for entry in fs::read_dir(folder).with_context(|| folder.display().to_string())? {
        let path = entry?.path();
        files.entry(path.clone()).or_default().0 = fs::read_to_string(&path)?;
    }
    for Listing { name, lines } in listings {
        files.entry(folder.join(format!("{name}.txt"))).or_default().1 = lines;
    }

    let (mut gone, mut new) = (0, 0);
    for (path, (recorded, current)) in &files {
        let (recorded, current) = (recorded.lines(), current.iter().map(String::as_str));
        gone += print_missing(path, '-', recorded.clone(), current.clone());
        new += print_missing(path, '+', current, recorded);
    }
    ensure!(
        gone == 0 || mode == Mode::RecordBreaks,
        "the {gone} lines marked `-` are gone or changed, which breaks users: restore them. If they \
         were never released, or no user can tell, run `cargo xtask api --record --allow-breaks`"
    );
    if mode == Mode::Compare {
        ensure!(
            new == 0,
            "the {new} lines marked `+` are new. To promise them, run `cargo xtask api --record`"
        );
        return Ok(());
    }
    for (path, (_, current)) in files {
        match current {
            [] if path.exists() => fs::remove_file(path)?,
            [] => {}
            lines => fs::write(path, lines.join("\n") + "\n")?,
        }
    }
    Ok(())
}

/// Prints and counts the lines that `others` lacks.
fn print_missing<'a>(
    path: &Path,
    mark: char,
    lines: impl Iterator<Item = &'a str>,
    others: impl Iterator<Item = &'a str>,
) -> usize {
    let (others, file) = (HashSet::<_>::from_iter(others), path.file_name().unwrap_or_default());
    let missing = lines.filter(|line| !others.contains(line));
    missing.inspect(|line| eprintln!("{mark} {}: {line}", file.display())).count()
}

#[test]
fn a_line_that_is_new_gone_or_changed_fails() {
    let folder = xshell::Shell::new().unwrap().create_temp_dir().unwrap();
    let run = |mode, name: &str, lines: &[&str]| {
        let lines = lines.iter().map(|&line| line.into()).collect();
        let result = apply(mode, folder.path(), &[Listing { name: name.into(), lines }]);
        result.map_or_else(|error| error.to_string(), |()| "passed".into())
    };
    let recorded = || fs::read_to_string(folder.path().join("c.txt")).unwrap();

    assert!(run(Mode::Compare, "c", &["f(a)"]).contains("are new"));
    assert_eq!(run(Mode::Record, "c", &["f(a)", "g()"]), "passed");
    assert_eq!(run(Mode::Compare, "c", &["f(a)", "g()"]), "passed");
    assert!(run(Mode::Compare, "c", &["f(a)", "g()", "h()"]).contains("are new"));
    for mode in [Mode::Compare, Mode::Record] {
        assert!(run(mode, "c", &["f(a)"]).contains("breaks users"));
        assert!(run(mode, "c", &["f(a, b)", "g()"]).contains("breaks users"));
        assert!(run(mode, "renamed", &["f(a)", "g()"]).contains("breaks users"));
    }
    assert_eq!(recorded(), "f(a)\ng()\n");
    assert_eq!(run(Mode::RecordBreaks, "c", &["g()"]), "passed");
    assert_eq!(recorded(), "g()\n");
}
