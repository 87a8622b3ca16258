//! The one connection that writes. SQLite takes one writer at a time, so ours queue for it and
//! never spin on its lock.

use std::path::{Path, PathBuf};

use sqlx::{Sqlite, SqlitePool, Transaction};

use crate::foundation::error::{Error, Kind, Result};

#[derive(Clone)]
pub struct Writer {
    pub pool: SqlitePool,
    path: PathBuf,
    file: Option<u64>,
}

impl Writer {
    pub fn new(pool: SqlitePool, path: PathBuf) -> Self {
        Self { pool, file: identity(&path), path }
    }

    pub async fn begin(&self) -> Result<Transaction<'static, Sqlite>> {
        // SQLite would go on writing to a file that nobody will open again.
        if identity(&self.path) != self.file {
            return Err(Error::new(Kind::Unavailable, "the database file was moved or replaced; restart the server"));
        }
        Ok(self.pool.begin_with("BEGIN IMMEDIATE").await?)
    }
}

#[cfg(unix)]
fn identity(path: &Path) -> Option<u64> {
    path.metadata().ok().as_ref().map(std::os::unix::fs::MetadataExt::ino)
}

/// There an open file cannot be moved.
#[cfg(not(unix))]
fn identity(_: &Path) -> Option<u64> {
    None
}
