//! The run folder: its lock, and the SQLite file that holds everything.
//!
//! Each change is a transaction under SQLite's rollback journal. So a kill or a full disk leaves
//! the last checkpoint, and a network file system needs no more than file locks.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use rusqlite::types::FromSql;
use rusqlite::{Connection, ErrorCode, OpenFlags, Params, Row, params};
use sha2::{Digest, Sha256};

use crate::error::{Result, ensure};
use crate::text::hex;
use crate::{Error, ErrorKind, random};

const FORMAT_VERSION: i32 = 1;
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"WdLn");
const DATABASE: &str = "run.sqlite";
const LOCK: &str = "lock";

/// What a run solves, and how. A folder serves only runs of the same identity.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Identity {
    pub(crate) solver: String,
    /// The instance as text, for those who have only the folder.
    pub(crate) instance: String,
    /// The same for all texts of one instance.
    pub(crate) digest: String,
    /// Whatever else decides what the stored work means.
    pub(crate) parameters: String,
}

impl Identity {
    /// For an instance that has just one text.
    pub(crate) fn of_text(solver: &str, instance: String, parameters: &str) -> Self {
        let digest = hex(&Sha256::digest(&instance));
        Self { solver: solver.into(), instance, digest, parameters: parameters.into() }
    }
}

pub(crate) struct Database {
    connection: Connection,
    folder: Option<PathBuf>,
    /// Released after the connection has closed, and by the system if the process dies.
    _lock: Option<File>,
}

impl Database {
    /// Opens a folder for this process alone, and starts a run in it unless it has one.
    pub(crate) fn open(folder: &Path, identity: &Identity) -> Result<Self> {
        let failed = |error| Error::io(error).in_folder(folder);
        ensure!(!folder.is_file(), OtherRun, "{}: this is a file, not a folder", folder.display());
        fs::create_dir_all(folder).map_err(failed)?;
        let file = File::options().create(true).append(true).open(folder.join(LOCK));
        let lock = lock(file.map_err(failed)?, File::try_lock, folder)?;
        let database = Self::connect(folder, OpenFlags::SQLITE_OPEN_CREATE, Some(lock))?;
        if database.is_blank()? {
            database.create(identity)?;
        }
        database.check_format()?;
        database.check_identity(identity)?;
        Ok(database)
    }

    /// A database for a run without a folder. It reaches the disk only if it outgrows SQLite's
    /// cache, and then as a temporary file without a name.
    pub(crate) fn scratch(identity: &Identity) -> Result<Self> {
        let connection = Connection::open("").map_err(sql_error)?;
        let database = Self { connection, folder: None, _lock: None };
        database.create(identity)?;
        Ok(database)
    }

    /// Opens a run, which may be going on, for a short look.
    pub(crate) fn inspect(folder: &Path) -> Result<Self> {
        let no_run = || ErrorKind::OtherRun.because("there is no run here").in_folder(folder);
        if !folder.join(DATABASE).is_file() {
            return Err(no_run());
        }
        let database = Self::connect(folder, OpenFlags::empty(), None)?;
        if database.is_blank()? {
            return Err(no_run());
        }
        database.check_format()?;
        Ok(database)
    }

    /// Opens a run for reading at length, and keeps solvers out meanwhile.
    pub(crate) fn read(folder: &Path) -> Result<Self> {
        let file = File::open(folder.join(LOCK)).ok();
        let lock = file.map(|file| lock(file, File::try_lock_shared, folder)).transpose()?;
        Ok(Self { _lock: lock, ..Self::inspect(folder)? })
    }

    pub(crate) fn is_in_use(folder: &Path) -> bool {
        let attempt = File::open(folder.join(LOCK)).map(|file| file.try_lock_shared());
        matches!(attempt, Ok(Err(TryLockError::WouldBlock)))
    }

    /// Whether what is written outlasts the process.
    pub(crate) fn is_kept(&self) -> bool {
        self.folder.is_some()
    }

    pub(crate) fn identity(&self) -> Result<Identity> {
        let field = |name| self.value(&format!("SELECT {name} FROM run"), ());
        Ok(Identity {
            solver: field("solver")?,
            instance: field("instance")?,
            digest: field("digest")?,
            parameters: field("parameters")?,
        })
    }

    pub(crate) fn check_identity(&self, expected: &Identity) -> Result {
        let Identity { solver, digest, parameters, .. } = self.identity()?;
        let cause = if solver != expected.solver {
            format!("this is a run of `{solver}`, not of `{}`", expected.solver)
        } else if digest != expected.digest {
            "this is a run of another instance".into()
        } else if parameters != expected.parameters {
            format!("this run uses {parameters}, not {}", expected.parameters)
        } else {
            return Ok(());
        };
        Err(self.error(ErrorKind::OtherRun, cause))
    }

    /// Keeps all of `work`'s changes or none. Calls may nest.
    pub(crate) fn atomically<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if !self.connection.is_autocommit() {
            return work();
        }
        let transaction = self.check(self.connection.unchecked_transaction())?;
        let result = work()?;
        self.check(transaction.commit())?;
        Ok(result)
    }

    pub(crate) fn execute(&self, sql: &str, values: impl Params) -> Result {
        self.check(self.check(self.connection.prepare(sql))?.execute(values)).map(drop)
    }

    /// The first column of the first row.
    pub(crate) fn value<T: FromSql>(&self, sql: &str, values: impl Params) -> Result<T> {
        self.check(self.connection.query_row(sql, values, |row| row.get(0)))
    }

    /// Shows `visit` one row at a time, as a tuple, for as long as it returns true.
    pub(crate) fn scan<T>(
        &self,
        sql: &str,
        values: impl Params,
        mut visit: impl FnMut(T) -> Result<bool>,
    ) -> Result
    where
        T: for<'r> TryFrom<&'r Row<'r>, Error = rusqlite::Error>,
    {
        let mut statement = self.check(self.connection.prepare(sql))?;
        for row in self.check(statement.query_map(values, |row| row.try_into()))? {
            if !visit(self.check(row)?)? {
                break;
            }
        }
        Ok(())
    }

    pub(crate) fn rows<T>(&self, sql: &str, values: impl Params) -> Result<Vec<T>>
    where
        T: for<'r> TryFrom<&'r Row<'r>, Error = rusqlite::Error>,
    {
        let mut rows = Vec::new();
        self.scan(sql, values, |row| {
            rows.push(row);
            Ok(true)
        })?;
        Ok(rows)
    }

    /// An error that names the folder.
    pub(crate) fn error(&self, kind: ErrorKind, cause: impl std::fmt::Display) -> Error {
        kind.because(cause).in_folder(self.folder.as_deref().unwrap_or("temporary file".as_ref()))
    }

    fn check<T>(&self, result: rusqlite::Result<T>) -> Result<T> {
        result.map_err(sql_error).map_err(|error| self.error(error.kind(), error))
    }

    fn connect(folder: &Path, flags: OpenFlags, lock: Option<File>) -> Result<Self> {
        // SQLite would take a relative path that starts with `file:` for a URI.
        let path = Path::new(".").join(folder).join(DATABASE);
        // Even a reader may have to roll back what a killed writer left.
        let flags = flags | OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = Connection::open_with_flags(path, flags)
            .map_err(|error| sql_error(error).in_folder(folder))?;
        let database = Self { connection, folder: Some(folder.into()), _lock: lock };
        database.check(database.connection.busy_timeout(Duration::from_secs(60)))?;
        // Folders come from strangers.
        database.execute("PRAGMA trusted_schema = OFF", ())?;
        Ok(database)
    }

    fn is_blank(&self) -> Result<bool> {
        self.value("SELECT count(*) = 0 FROM sqlite_schema", ())
    }

    fn create(&self, identity: &Identity) -> Result {
        let Identity { solver, instance, digest, parameters } = identity;
        let header = format!(
            "PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};"
        );
        self.atomically(|| {
            self.check(self.connection.execute_batch(&(header + include_str!("schema.sql"))))?;
            let values = params![solver, instance, digest, parameters, random::word()? as i64];
            self.execute("INSERT INTO run VALUES (?, ?, ?, ?, ?, NULL)", values)
        })
    }

    fn check_format(&self) -> Result {
        if self.value::<i32>("PRAGMA application_id", ())? != APPLICATION_ID {
            let cause = format_args!("{DATABASE} belongs to another program");
            return Err(self.error(ErrorKind::OtherRun, cause));
        }
        match self.value("PRAGMA user_version", ())? {
            ..=FORMAT_VERSION => Ok(()),
            version => Err(self.error(
                ErrorKind::NewerFormat,
                format_args!("the run has format {version}, newer than {FORMAT_VERSION}"),
            )),
        }
    }
}

/// Tries for half a second, which outlasts a look by [`Database::is_in_use`].
fn lock(
    file: File,
    attempt: fn(&File) -> std::result::Result<(), TryLockError>,
    folder: &Path,
) -> Result<File> {
    for _ in 0..10 {
        match attempt(&file) {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(50)),
            Err(TryLockError::Error(error)) => return Err(Error::io(error).in_folder(folder)),
        }
    }
    Err(ErrorKind::InUse.because("the run is in use by another process").in_folder(folder))
}

fn sql_error(error: rusqlite::Error) -> Error {
    use ErrorCode::*;
    match error.sqlite_error_code() {
        Some(DiskFull) => ErrorKind::DiskFull.because("the disk is full"),
        Some(DatabaseBusy) => ErrorKind::InUse.because("another program is holding the run open"),
        Some(CannotOpen | ReadOnly | PermissionDenied | SystemIoFailure | OutOfMemory) => {
            ErrorKind::System.because(format_args!("cannot use {DATABASE}: {error}"))
        }
        _ => ErrorKind::Damaged.because(format_args!("{DATABASE} is damaged: {error}")),
    }
}
