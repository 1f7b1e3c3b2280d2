//! What every solver records: its launches, unfinished work, results and answer.

use std::str::FromStr;

use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::Database;
use super::crew::MAX_LAUNCHES;
use crate::error::{Result, ensure};
use crate::{ErrorKind, random};

/// One start or resumption of a search.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Launch {
    token: i64,
    pub(crate) id: u64,
    /// No two launches of an id have the same number.
    pub(crate) number: u32,
}

impl Database {
    /// Records a launch before it draws any seed, so that not even a kill makes another repeat it.
    pub(crate) fn launch(&self, stage: u32, id: Option<u64>) -> Result<Launch> {
        self.atomically(|| {
            self.execute("UPDATE run SET id = coalesce(?, id)", [id.map(|id| id as i64)])?;
            let id: i64 = self.value("SELECT id FROM run", ())?;
            let next = "SELECT coalesce(max(number) + 1, 0) FROM launches WHERE id = ?";
            let (token, number) = (random::word()? as i64, self.value(next, [id])?);
            ensure!(number < MAX_LAUNCHES, Limit, "this run id is used up; choose another seed");
            let values = params![token, id, number, stage];
            self.execute("INSERT INTO launches VALUES (?, ?, ?, ?, 0, 0)", values)?;
            Ok(Launch { token, id: id as u64, number })
        })
    }

    pub(crate) fn save_work(&self, launch: Launch, work: f64, core_seconds: f64) -> Result {
        let update = "UPDATE launches SET work = ?, core_seconds = ? WHERE token = ?";
        self.execute(update, params![work, core_seconds, launch.token])
    }

    /// The work of all launches.
    pub(crate) fn work(&self) -> Result<f64> {
        self.value("SELECT total(work) FROM launches", ())
    }

    pub(super) fn work_on(&self, stage: u32) -> Result<f64> {
        self.value("SELECT total(work) FROM launches WHERE stage = ?", [stage])
    }

    pub(crate) fn core_seconds(&self) -> Result<f64> {
        self.value("SELECT total(core_seconds) FROM launches", ())
    }

    /// The ids that have worked on this run.
    pub(crate) fn ids(&self) -> Result<Vec<u64>> {
        self.words("SELECT DISTINCT id FROM launches ORDER BY id")
    }

    /// The ids under which separate launches drew the same seeds.
    pub(crate) fn repeated_ids(&self) -> Result<Vec<u64>> {
        self.words("SELECT DISTINCT id FROM launches GROUP BY id, number HAVING count(*) > 1")
    }

    /// Adds the launches of `source`. One that is here already counts once, at its later state.
    pub(crate) fn merge_launches(&self, source: &Database) -> Result {
        let upsert = "INSERT INTO launches VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET \
            work = max(work, excluded.work), core_seconds = max(core_seconds, excluded.core_seconds)";
        let launches: Vec<(i64, i64, u32, u32, f64, f64)> =
            source.rows("SELECT * FROM launches", ())?;
        self.atomically(|| launches.into_iter().try_for_each(|row| self.execute(upsert, row)))
    }

    pub(super) fn states(&self, stage: u32) -> Result<Vec<u8>> {
        let rows = self.rows::<(Vec<u8>,)>(
            "SELECT records FROM states WHERE stage = ? ORDER BY rowid",
            [stage],
        )?;
        Ok(rows.into_iter().flat_map(|(records,)| records).collect())
    }

    pub(super) fn save_states(&self, stage: u32, states: &[impl AsRef<[u8]>]) -> Result {
        self.execute("DELETE FROM states", ())?;
        let insert = "INSERT INTO states VALUES (?, ?)";
        // SQLite takes no value of more than a gigabyte.
        let mut pieces = states.iter().flat_map(|state| state.as_ref().chunks(16 << 20));
        pieces.try_for_each(|piece| self.execute(insert, params![stage, piece]))
    }

    pub(crate) fn result(&self, stage: u32) -> Result<Option<String>> {
        self.value("SELECT max(result) FROM results WHERE stage = ?", [stage])
    }

    /// All stages with their results, in order.
    pub(crate) fn results(&self) -> Result<Vec<(u32, String)>> {
        self.rows("SELECT stage, result FROM results ORDER BY stage", ())
    }

    /// The last stage with a result, or 0.
    pub(crate) fn last_stage(&self) -> Result<u32> {
        self.value("SELECT coalesce(max(stage), 0) FROM results", ())
    }

    pub(crate) fn save_result(&self, stage: u32, result: &str) -> Result {
        let saved = self.execute("REPLACE INTO results VALUES (?, ?)", params![stage, result]);
        saved.map_err(|error| unsaved(&error, format_args!("the result of stage {stage}"), result))
    }

    /// A result that is some decimal numbers.
    pub(crate) fn numbers(&self, stage: u32) -> Result<Option<Vec<u64>>> {
        self.parse_numbers(self.result(stage)?)
    }

    pub(crate) fn save_numbers(&self, stage: u32, numbers: &[u64]) -> Result {
        self.save_result(stage, &decimal(numbers))
    }

    pub(crate) fn parse_numbers<T: FromStr>(&self, text: Option<String>) -> Result<Option<Vec<T>>> {
        let number = |word: &str| word.parse().map_err(|_| self.damaged());
        text.map(|text| text.split_whitespace().map(number).collect()).transpose()
    }

    pub(crate) fn damaged(&self) -> crate::Error {
        self.error(ErrorKind::Damaged, "what the run has saved is damaged")
    }

    pub(crate) fn answer(&self) -> Result<Option<String>> {
        self.value("SELECT answer FROM run", ())
    }

    pub(crate) fn save_answer(&self, answer: &str) -> Result {
        let saved = self.execute("UPDATE run SET answer = ?1 WHERE answer IS NOT ?1", [answer]);
        saved.map_err(|error| unsaved(&error, format_args!("the answer"), answer))
    }

    fn words(&self, sql: &str) -> Result<Vec<u64>> {
        Ok(self.rows::<(i64,)>(sql, ())?.into_iter().map(|(word,)| word as u64).collect())
    }
}

/// The numbers, with spaces between them.
pub(crate) fn decimal(numbers: &[impl ToString]) -> String {
    Vec::from_iter(numbers.iter().map(ToString::to_string)).join(" ")
}

/// What cannot be saved must at least be seen.
fn unsaved(error: &crate::Error, name: std::fmt::Arguments<'_>, value: &str) -> crate::Error {
    error.kind().because(format_args!("{error}; {name}, which could not be saved, is {value}"))
}
