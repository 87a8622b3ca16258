//! Opens the database file.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use sqlx::sqlite::SqliteLockingMode;
use sqlx::{Connection, SqliteConnection, SqlitePool};
use tokio::time::Instant;

use super::cache::Cache;
use super::connections::{self, LOCK_TIMEOUT};
use super::db::{Db, Handle};
use super::readers::Readers;
use super::writer::Writer;
use super::{Store, errors, group_commit, schema};
use crate::foundation::error::Result;

const LOCKLESS_VFS: &str = if cfg!(windows) { "win32-none" } else { "unix-none" };

impl Store {
    /// Creates and migrates the file if need be. Another program's, or a newer release's, is left untouched.
    /// `before_migration` is awaited only for an older release's.
    pub async fn open(path: &Path, before_migration: impl Future<Output = Result<()>>) -> Result<Self> {
        create_privately(path)?;
        let options = connections::options(path)?;
        let cache = Arc::new(Cache::default());
        let writer = Writer::new(options.clone(), cache.clone());
        schema::migrate(&writer.pool, before_migration).await?;
        use_write_ahead_log(&writer.pool).await?;
        let readers = Readers::new(options, writer.clone());
        let group_commits = group_commit::start(writer.clone());
        Ok(Self { readers, writer, group_commits, cache })
    }
}

impl Db {
    /// Opens a database of ours exactly as it is, even one that cannot be written.
    ///
    /// Only SQLite may open the file. Closing any other descriptor of it drops all of this process's locks, and
    /// another program would then take itself for the last reader and delete the write-ahead log.
    pub async fn inspect(path: &Path) -> Result<Self> {
        let mut options = connections::options(path)?;
        if is_out_of_reach(path)? {
            // Neither way needs the shared index beside the file, and the second also reads a log that a crash has left.
            options = if companion(path, "-wal").exists() {
                options.read_only(true).vfs(LOCKLESS_VFS).locking_mode(SqliteLockingMode::Exclusive)
            } else {
                options.read_only(true).immutable(true)
            };
        }
        let mut connection = SqliteConnection::connect_with(&options).await?;
        schema::applied_version(&mut connection).await?;
        Ok(Self(Handle::Inspector(connection)))
    }

    /// Whether another process has the database open. If none has, this leaves all of it in the one file.
    pub async fn is_in_use(path: &Path) -> Result<bool> {
        const PATIENCE: Duration = Duration::from_secs(1);
        let options = connections::options(path)?.locking_mode(SqliteLockingMode::Exclusive).busy_timeout(PATIENCE);
        let lock = async {
            let mut connection = SqliteConnection::connect_with(&options).await?;
            let locked = sqlx::raw_sql("BEGIN EXCLUSIVE; COMMIT").execute(&mut connection).await;
            connection.close().await?;
            locked
        };
        // Any other failure means damage, which is what a restore is for.
        Ok(lock.await.is_err_and(|error| errors::is_locked(&error)))
    }
}

/// Whether nobody has the database open, and SQLite could not make its own files beside it.
fn is_out_of_reach(path: &Path) -> Result<bool> {
    let folder = std::path::absolute(path)?.with_file_name("");
    Ok(!companion(path, "-shm").exists() && tempfile::tempfile_in(folder).is_err())
}

/// The file beside the database whose name goes on with `suffix`.
pub fn companion(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The file holds password hashes and the secret behind contest inputs. SQLite gives its other files the same mode.
/// This comes before the first connection, so there is no lock yet that it could drop.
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
