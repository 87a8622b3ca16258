//! Opens the database file.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use sqlx::{Connection, SqliteConnection, SqlitePool};
use tokio::time::Instant;

use super::cache::Cache;
use super::connections::{self, LOCK_TIMEOUT};
use super::db::{Db, Handle};
use super::writer::Writer;
use super::{Store, group_commit, schema};
use crate::foundation::error::Result;

const READERS: u32 = 4;

impl Store {
    /// Creates and migrates the file if need be. Another program's, or a newer release's, is left untouched.
    pub async fn open(path: &Path) -> Result<Self> {
        create_privately(path)?;
        let options = connections::options(path)?;
        let cache = Arc::new(Cache::default());
        let writer = Writer::new(options.clone(), cache.clone());
        schema::migrate(&writer.pool).await?;
        use_write_ahead_log(&writer.pool).await?;
        let readers = connections::pool(options.pragma("query_only", "ON"), READERS);
        let group_commits = group_commit::start(writer.clone());
        Ok(Self { readers, writer, group_commits, cache })
    }
}

impl Db {
    /// Opens a database of ours exactly as it is, even one that cannot be written.
    pub async fn inspect(path: &Path) -> Result<Self> {
        // SQLite says only that it cannot open a file, while the system says why.
        File::open(path)?;
        let options = connections::options(path)?;
        let mut connection = SqliteConnection::connect_with(&options).await?;
        schema::applied_version(&mut connection).await?;
        Ok(Self(Handle::Inspector(connection)))
    }
}

/// The file holds password hashes and the secret behind contest inputs. SQLite gives its other files the same mode.
fn create_privately(path: &Path) -> Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.read(true).append(true).create(true).open(path)?;
    Ok(())
}

/// This retries by itself, because SQLite does not wait for its lock on this statement and two first starts may meet.
async fn use_write_ahead_log(writer: &SqlitePool) -> Result<()> {
    let deadline = Instant::now() + LOCK_TIMEOUT;
    loop {
        match sqlx::query("PRAGMA journal_mode = WAL").execute(writer).await {
            Ok(_) => return Ok(()),
            Err(error) if Instant::now() > deadline => return Err(error.into()),
            Err(_) => tokio::time::sleep(Duration::from_millis(10)).await,
        }
    }
}
