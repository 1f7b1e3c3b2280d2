//! The Python package, installed as a user installs it. `bench/python.py` runs the races.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use crate::Shown::Always;
use crate::race::Race;
use crate::{Row, repository};

pub const ROWS: &[Row] = &[
    ("python-gcm-64", Always, || race("python-gcm-64", "cryptography")),
    ("python-gcm-batch", Always, || race("python-gcm-batch", "cryptography")),
    ("python-gcm-threads", Always, || race("python-gcm-threads", "itself on one thread")),
];

/// The interpreter of an environment that holds this checkout's package and its peer.
static PYTHON: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = repository().join("target/python-bench");
    if !folder.join("bin/pip").exists() {
        output(Command::new("python3").args(["-m", "venv"]).arg(&folder));
    }
    let install = ["install", "--quiet", "--disable-pip-version-check", "cryptography==51.*"];
    output(Command::new(folder.join("bin/pip")).args(install).arg(repository()));
    folder.join("bin/python")
});

fn race(id: &str, peer: &str) -> Race {
    let times = output(Command::new(&*PYTHON).arg(repository().join("bench/python.py")).arg(id));
    let times = Vec::from_iter(times.split_whitespace().map(|time| time.parse().unwrap()));
    Race::timed_elsewhere(times[0], peer, times[1])
}

fn output(command: &mut Command) -> String {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    assert!(output.status.success(), "{command:?} failed");
    String::from_utf8(output.stdout).unwrap()
}
