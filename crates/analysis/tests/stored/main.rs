//! Run folders of format 1, stopped part-way, must keep opening, and their work must keep its meaning.
//!
//! Never write these files again. To keep them small, they have small pages, and `collide` only some
//! of its points.

#[allow(dead_code, reason = "the curves are among the outside tests")]
mod cases;
#[path = "../common/mod.rs"]
mod common;

use std::collections::HashMap;
use std::fs;

use rusqlite::Connection;
use rusqlite::types::FromSql;
use tempfile::TempDir;
use widelane_analysis::ErrorKind;

use cases::{CASES, Case, LIST_PATH, Verdict};
use common::options;

/// That of the stored runs.
const RUN_ID: u64 = 1;

struct Folder(&'static Case, TempDir);

impl Folder {
    fn empty(name: &str) -> Self {
        Self(CASES.iter().find(|case| case.name == name).unwrap(), TempDir::new().unwrap())
    }

    fn stored(name: &str) -> Self {
        let folder = Self::empty(name);
        folder.0.restore(folder.1.path());
        folder
    }

    fn solve(&self, id: u64) -> Verdict {
        (self.0.solve)(&options(1, id, Some(self.1.path())))
    }

    fn resume(&self) {
        assert_eq!(self.solve(99), Ok(Some(true)), "{}", self.0.name);
    }

    fn column<T: FromSql>(&self, sql: &str) -> Vec<T> {
        let connection = Connection::open(self.1.path().join("run.sqlite")).unwrap();
        let mut statement = connection.prepare(sql).unwrap();
        statement.query_map((), |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    }

    fn results(&self) -> Vec<String> {
        self.column("SELECT result FROM results ORDER BY stage")
    }

    /// The fingerprint of each of the stored run's walks that has ended, by its index.
    fn ends(&self) -> HashMap<u64, u64> {
        let bytes = self.column::<Vec<u8>>("SELECT records FROM points").concat();
        let words = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes));
        let own = words.as_chunks().0.iter().filter(|[_, id, _, _]| *id == RUN_ID);
        own.map(|&[fingerprint, _, index, _]| (index, fingerprint)).collect()
    }
}

#[test]
fn saved_walks_end_where_fresh_ones_from_their_seeds_do() {
    for name in ["ecdlp-binary", "ecdlp-koblitz", "collide"] {
        let (stored, fresh) = (Folder::stored(name), Folder::empty(name));
        let finished = stored.ends();
        stored.resume();
        assert_eq!(fresh.solve(RUN_ID), Ok(Some(true)));
        let (mut common, expected) = (stored.ends(), fresh.ends());
        common.retain(|index, _| expected.contains_key(index));
        assert!(common.iter().all(|(index, end)| expected[index] == *end), "{name}");
        let earlier = common.keys().filter(|index| finished.contains_key(index)).count();
        assert!(0 < earlier && earlier < common.len(), "{name}: {earlier} of {}", common.len());
    }
}

#[test]
fn finished_stages_are_kept() {
    let folder = Folder::stored("ecdlp-stages");
    let before = folder.results();
    folder.resume();
    assert!(folder.results().len() > before.len() && folder.results().starts_with(&before));
}

#[test]
fn a_finished_list_is_read_from_its_files() {
    Folder::stored("xor").resume();
    let folder = Folder::stored("xor");
    let path = folder.1.path().join(LIST_PATH).with_extension("0");
    fs::write(&path, Vec::from_iter(fs::read(&path).unwrap().iter().map(|byte| !byte))).unwrap();
    assert_eq!(folder.solve(99).unwrap_err().kind(), ErrorKind::Damaged);
}

#[test]
fn guesses_go_on_from_the_saved_one() {
    for name in ["mq-dense", "mq-search"] {
        Folder::stored(name).resume();
        let folder = Folder::stored(name);
        folder.column::<u32>("UPDATE results SET result = '4294967296 0 0' WHERE stage = 1");
        assert_eq!(folder.solve(99).unwrap_err().kind(), ErrorKind::NoSolution, "{name}");
    }
}

#[test]
fn only_the_missing_trials_are_run() {
    let folder = Folder::stored("mdpc");
    let work = || folder.column::<f64>("SELECT total(work) FROM launches")[0];
    assert!((1.0..40.0).contains(&work()));
    folder.resume();
    assert_eq!(work(), 40.0);
}

#[test]
fn a_find_is_kept_and_the_count_of_curves_goes_on() {
    let folder = Folder::stored("ecm");
    let before = folder.results();
    folder.resume();
    assert!(before[0].ends_with(" 32\n") && before[1].contains(" 2147483647 "));
    assert_eq!(folder.results(), [before[0].replace(" 32\n", " 48\n"), before[1].clone()]);
}

/// Equihash keeps nothing but its answer. No solver could run in so little memory.
#[test]
fn a_stored_answer_needs_no_work() {
    let folder = Folder::stored("equihash");
    let mut options = options(1, 99, Some(folder.1.path()));
    options.memory = 1 << 20;
    assert_eq!((folder.0.solve)(&options), Ok(Some(true)));
    assert!(folder.column::<String>("SELECT answer FROM run")[0].starts_with("0 976 126621 "));
}

#[test]
fn every_kind_of_solver_refuses_a_run_id_that_is_used_up() {
    for name in ["collide", "ecm", "fsb", "mq"] {
        let folder = Folder::stored(name);
        folder.column::<u32>("UPDATE launches SET id = 99, number = 4294967294");
        assert_eq!(folder.solve(99).unwrap_err().kind(), ErrorKind::Limit, "{name}");
    }
}
