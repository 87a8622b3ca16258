//! What every query runs on: the database file, its connections, commits and the cache.

mod cache;
mod cached_queries;
mod connections;
mod db;
mod errors;
mod group_commit;
mod open;
mod readers;
pub(super) mod schema;
mod writer;

use std::sync::Arc;
use std::time::{Duration, Instant};

use self::cache::Cache;
use self::db::Handle;
pub use self::db::{Db, Transaction};
pub use self::open::companion;
use self::readers::Readers;
use self::writer::Writer;
use crate::foundation::error::Result;

const PAUSE_BETWEEN_CHECKPOINTS: Duration = Duration::from_millis(20);

/// The open database, which all use cases share.
pub struct Store {
    readers: Arc<Readers>,
    writer: Writer,
    group_commits: group_commit::Queue,
    cache: Arc<Cache>,
}

impl Store {
    /// Drop the connection before asking for another, or a crowd of requests could hold one each and all wait.
    pub async fn read(&self) -> Result<Db> {
        Ok(Db(Handle::Reader(self.readers.lend().await?)))
    }

    /// Begins a transaction, once every earlier one has ended.
    pub async fn write(&self) -> Result<Transaction> {
        self.writer.begin().await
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

        // SQLite waits for readers, but gives up at once if a server is busy with a checkpoint of its own.
        let deadline = Instant::now() + connections::LOCK_TIMEOUT;
        while Instant::now() < deadline {
            let is_busy: bool =
                sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)").fetch_one(&mut *connection).await?;
            if !is_busy {
                return Ok(true);
            }
            tokio::time::sleep(PAUSE_BETWEEN_CHECKPOINTS).await;
        }
        Ok(false)
    }

    /// Copies what has been committed from the write-ahead log into the database's own file. It holds up nobody, and
    /// costs next to nothing when there is nothing to copy.
    pub async fn checkpoint(&self) -> Result<()> {
        self.writer.require_same_file()?;
        sqlx::query("PRAGMA wal_checkpoint(PASSIVE)").execute(self.read().await?.connection()).await?;
        Ok(())
    }

    /// Closing the last connection folds the write-ahead log into the database file.
    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.pool.close().await;
    }
}
