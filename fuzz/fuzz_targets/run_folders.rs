//! Run folders come from strangers. With any value or list damaged, a solver refuses, runs out of
//! time, or gives a right answer.

#![no_main]
#![allow(dead_code, reason = "the tests use the rest of these modules")]

#[path = "../../crates/analysis/tests/stored/cases.rs"]
mod cases;
#[path = "../../crates/analysis/tests/common/mod.rs"]
mod common;

use std::fs;
use std::time::Duration;

use rusqlite::Connection;
use rusqlite::types::Value;
use widelane_fuzz::{Edit, Patch, edited, patched};

/// A change to a column of a table. The identity of a run is only ever compared.
const COLUMNS: [(&str, &str); 13] = [
    ("run", "id"),
    ("run", "answer"),
    ("results", "stage"),
    ("results", "result"),
    ("launches", "number"),
    ("launches", "work"),
    ("states", "stage"),
    ("states", "records"),
    ("points", "part"),
    ("points", "records"),
    ("sweeps", "points"),
    ("sweeps", "swept"),
    ("sweeps", "next_part"),
];

/// Which column and row; a number, and the word of a text that it replaces; and changes of bytes.
type Damage<'a> = (u8, u8, (i64, u8, u8), Vec<Patch<'a>>, Option<Edit<'a>>);

fn damage(
    database: &Connection,
    (column, row, number, patches, edit): &Damage<'_>,
) -> rusqlite::Result<usize> {
    let (table, column) = COLUMNS[usize::from(*column) % COLUMNS.len()];
    let select = format!("SELECT rowid, {column} FROM {table} ORDER BY rowid + {row} & 7");
    let (row, old): (i64, Value) = database.query_row(&select, (), |row| row.try_into())?;
    let (number, place) = (number.0 >> (number.1 % 64), usize::from(number.2));
    let change = |bytes: Vec<u8>| edited(&patched(bytes, patches), edit.as_slice());
    let new = match old {
        Value::Blob(bytes) => Value::Blob(change(bytes)),
        Value::Text(text) => {
            let mut words = Vec::from_iter(text.split(' ').map(String::from));
            let place = place % words.len();
            words[place] = (number as u64).to_string();
            Value::Text(String::from_utf8_lossy(&change(words.join(" ").into())).into())
        }
        _ => Value::Integer(number),
    };
    database.execute(&format!("UPDATE {table} SET {column} = ? WHERE rowid = ?"), (new, row))
}

libfuzzer_sys::fuzz_target!(|input: (u8, Damage<'_>, Option<Damage<'_>>)| {
    let (which, first, second) = input;
    let cases = Vec::from_iter(cases::CASES.iter().chain(cases::CURVE_CASES));
    let (case, folder) = (cases[usize::from(which) % cases.len()], tempfile::tempdir().unwrap());
    case.restore(folder.path());
    let list = folder.path().join(cases::LIST_PATH);
    let list = list.with_extension(if first.1 % 2 == 0 { "index" } else { "0" });
    if let Ok(bytes) = fs::read(&list) {
        fs::write(list, edited(&patched(bytes, &first.3), first.4.as_slice())).unwrap();
    }
    let database = Connection::open(folder.path().join("run.sqlite")).unwrap();
    let changes = [first].into_iter().chain(second).flat_map(|change| damage(&database, &change));
    if changes.count() > 0 {
        let mut options = common::options(1, 99, Some(folder.path()));
        options.max_time = Some(Duration::from_millis(15));
        // A damaged position may pass over the first curve that is acceptable.
        assert!((case.solve)(&options) != Ok(Some(false)) || case.name == "curve-derive");
    }
});
