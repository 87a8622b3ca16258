//! Every query and transaction. Each file adds the queries of one topic to [`Db`].

pub mod attempts;
pub mod audit;
pub mod batches;
pub mod blobs;
mod columns;
pub mod contests;
pub mod credentials;
mod group_commit;
pub mod lists;
mod open;
pub mod problems;
mod readers;
pub mod rejudging;
mod remembered;
pub mod settings;
pub mod submissions;
pub mod tests;
mod upkeep;
pub mod users;
mod writer;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use serde::de::DeserializeOwned;
use sqlx::{Sqlite, SqliteConnection, Transaction};

use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::ids::ContestId;

/// Rows on a page of a list.
pub const PAGE: i64 = 100;

pub struct Store {
    readers: readers::Readers,
    writer: writer::Writer,
    shared_commits: group_commit::Queue,
    remembered: remembered::Remembered,
}

/// A connection. Writes are lost unless [`Db::commit`] is called.
pub struct Db(Link);

enum Link {
    Reading(readers::Lent),
    InTransaction(Transaction<'static, Sqlite>),
    /// Its commit makes a new edition, and outdates what this process remembers.
    Editing(Transaction<'static, Sqlite>, Arc<AtomicU64>),
    /// To a file that is not open as a [`Store`].
    Inspecting(SqliteConnection),
}

impl Store {
    /// Drop it before asking for another, or a crowd of requests could hold one each and all wait.
    pub async fn read(&self) -> Result<Db> {
        Ok(Db(Link::Reading(self.readers.lend().await?)))
    }

    pub async fn write(&self) -> Result<Db> {
        Ok(Db(Link::Editing(self.writer.begin().await?, Arc::clone(&self.remembered.generation))))
    }

    /// Writes the whole file anew and empties the write-ahead log. SQLite zeroes the rows that it
    /// deletes, but not the copies that it left behind whenever it moved them between pages.
    ///
    /// Returns false if a long read kept it from emptying the log.
    pub async fn forget_deleted(&self) -> Result<bool> {
        let mut connection = self.writer.pool.acquire().await?;
        // The new copy is as large as the database, so it must not be built in memory.
        let vacuumed = sqlx::raw_sql("PRAGMA temp_store = FILE; VACUUM").execute(&mut *connection).await;
        sqlx::raw_sql("PRAGMA temp_store = MEMORY").execute(&mut *connection).await?;
        vacuumed?;
        let is_busy: bool = sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)").fetch_one(&mut *connection).await?;
        Ok(!is_busy)
    }

    /// Closing the last connection folds the write-ahead log into the database file.
    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.pool.close().await;
    }
}

impl Db {
    /// Returns once the writes are on the disk.
    pub async fn commit(mut self) -> Result<()> {
        if matches!(self.0, Link::Editing(..)) {
            self.make_new_edition().await?;
        }
        match self.0 {
            Link::Reading(_) | Link::Inspecting(_) => {}
            Link::InTransaction(transaction) => transaction.commit().await?,
            Link::Editing(transaction, generation) => {
                transaction.commit().await?;
                generation.fetch_add(1, SeqCst);
            }
        }
        Ok(())
    }

    /// For a query that gives thousands of rows as one JSON array, since sqlx would hand each row
    /// from thread to thread by itself.
    async fn many_rows<T: DeserializeOwned>(&mut self, sql: &'static str, id: ContestId) -> Result<Vec<T>> {
        let rows: String = sqlx::query_scalar(sql).bind(id).fetch_one(self.link()).await?;
        serde_json::from_str(&rows).map_err(Error::internal)
    }

    fn link(&mut self) -> &mut SqliteConnection {
        match &mut self.0 {
            Link::Reading(lent) => lent.connection(),
            Link::Inspecting(connection) => connection,
            Link::InTransaction(transaction) | Link::Editing(transaction, _) => transaction,
        }
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        /// SQLite's BUSY, LOCKED, NOMEM, READONLY, IOERR, FULL and CANTOPEN.
        const PASSING: [u32; 7] = [5, 6, 7, 8, 10, 13, 14];
        match &error {
            sqlx::Error::Database(cause) => {
                let code = cause.code().and_then(|code| code.parse::<u32>().ok()).unwrap_or_default();
                Self::new(
                    if PASSING.contains(&(code & 0xff)) { Kind::Unavailable } else { Kind::Internal },
                    cause.message(),
                )
            }
            sqlx::Error::PoolTimedOut | sqlx::Error::PoolClosed | sqlx::Error::WorkerCrashed | sqlx::Error::Io(_) => {
                Self::new(Kind::Unavailable, error.to_string())
            }
            _ => Self::internal(error),
        }
    }
}
