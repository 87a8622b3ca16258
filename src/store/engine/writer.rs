//! The one connection that writes. SQLite takes one writer at a time, so ours queue for this connection and
//! never spin on its lock.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use sqlx::SqlitePool;
use sqlx::sqlite::SqliteConnectOptions;

use super::Transaction;
use super::cache::Cache;
use super::connections;
use super::db::{Db, Handle};
use crate::foundation::error::{Error, Kind, Result};

#[derive(Clone)]
pub struct Writer {
    pub pool: SqlitePool,
    cache: Arc<Cache>,
    pub path: PathBuf,
    opened_inode: Option<u64>,
}

impl Writer {
    pub fn new(options: SqliteConnectOptions, cache: Arc<Cache>) -> Self {
        let path = options.get_filename().to_owned();
        Self { pool: connections::pool_of_one(options), cache, opened_inode: inode(&path), path }
    }

    pub async fn begin(&self) -> Result<Transaction> {
        // SQLite would go on writing to a file that nobody will open again.
        self.require_same_file()?;
        let transaction = self.pool.begin_with("BEGIN IMMEDIATE").await?;
        Ok(Transaction(Db(Handle::Writer(transaction, self.cache.clone()))))
    }

    pub fn require_same_file(&self) -> Result<()> {
        if inode(&self.path) == self.opened_inode {
            return Ok(());
        }
        Err(Error::new(Kind::Unavailable, "the database file was moved or replaced; restart the server"))
    }
}

#[cfg(unix)]
fn inode(path: &Path) -> Option<u64> {
    use std::os::unix::fs::MetadataExt;
    Some(path.metadata().ok()?.ino())
}

/// On Windows an open file cannot be moved, so there is nothing to watch.
#[cfg(not(unix))]
fn inode(_: &Path) -> Option<u64> {
    None
}
