//! Opens the database file and brings its schema up to date.

use std::ffi::c_int;
use std::path::Path;
use std::sync::Once;
use std::time::Duration;

use libsqlite3_sys::{SQLITE_CONFIG_MEMSTATUS, SQLITE_DBCONFIG_ENABLE_QPSG, sqlite3_config, sqlite3_db_config};
use sqlx::migrate::Migrator;
use sqlx::sqlite::{SqliteConnectOptions, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{SqliteConnection, SqlitePool};

use super::readers::Readers;
use super::{Store, begin_write, group_commit};
use crate::foundation::error::{Error, Result};

static MIGRATOR: Migrator = sqlx::migrate!();

/// How long to wait for another process's write, before a request is answered with 503.
const LOCK_PATIENCE: Duration = Duration::from_secs(5);
const QUEUE_PATIENCE: Duration = Duration::from_secs(15);

impl Store {
    /// Creates the file if need be. One that is not ours, or is newer than we are, is left untouched.
    pub async fn open(path: &Path) -> Result<Self> {
        stop_counting_memory();
        // Absolute, so that SQLite takes no name, such as ":memory:", for anything but a file.
        let options = SqliteConnectOptions::new()
            .filename(std::path::absolute(path)?)
            .busy_timeout(LOCK_PATIENCE)
            .synchronous(SqliteSynchronous::Full);
        // Temporary tables would go to a folder that the admin did not choose.
        let options = options.pragma("temp_store", "MEMORY");
        // An erased person must not live on in free pages.
        let options = options.pragma("secure_delete", "ON");
        let pool =
            SqlitePoolOptions::new().max_connections(1).acquire_timeout(QUEUE_PATIENCE).test_before_acquire(false);
        let writer = pool
            .after_connect(|connection, _| Box::pin(keep_query_plans(connection)))
            .idle_timeout(None)
            .max_lifetime(None)
            .connect_with(options.clone().create_if_missing(true))
            .await?;
        if applied_version(&writer).await? < latest_version() {
            migrate(&writer).await?;
        }
        use_write_ahead_log(&writer).await?;
        let readers = Readers::new(options.pragma("query_only", "ON"));
        Ok(Self {
            readers,
            shared_commits: group_commit::start(writer.clone()),
            writer,
            remembered: Default::default(),
        })
    }
}

/// To count it, SQLite takes one lock for all threads on every allocation.
fn stop_counting_memory() {
    static BEFORE_FIRST_USE: Once = Once::new();
    #[expect(unsafe_code, reason = "no other thread is in SQLite before the first open, and this option takes an int")]
    BEFORE_FIRST_USE.call_once(|| unsafe {
        sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0 as c_int);
    });
}

/// The bundled SQLite otherwise plans a statement again whenever a value is bound to it, which takes
/// far longer than running it. The switch has no pragma.
pub(super) async fn keep_query_plans(connection: &mut SqliteConnection) -> sqlx::Result<()> {
    let mut handle = connection.lock_handle().await?;
    #[expect(
        unsafe_code,
        reason = "the handle is open and locked, and this option takes an int and a pointer that may be null"
    )]
    unsafe {
        sqlite3_db_config(
            handle.as_raw_handle().as_ptr(),
            SQLITE_DBCONFIG_ENABLE_QPSG,
            1 as c_int,
            std::ptr::null_mut::<c_int>(),
        );
    }
    Ok(())
}

fn latest_version() -> i64 {
    MIGRATOR.iter().map(|migration| migration.version).max().unwrap_or_default()
}

async fn applied_version(pool: &SqlitePool) -> Result<i64> {
    let tables: Vec<String> =
        sqlx::query_scalar("SELECT name FROM sqlite_schema WHERE type = 'table'").fetch_all(pool).await?;
    if tables.is_empty() {
        return Ok(0);
    }
    if !["_sqlx_migrations", "revisions"].iter().all(|ours| tables.iter().any(|table| table == ours)) {
        return Err(Error::invalid("it belongs to another program; name a new file with --db"));
    }
    let version = sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations").fetch_one(pool).await?;
    if version > latest_version() {
        return Err(Error::invalid("a newer release of outjudge wrote it; upgrade outjudge to open it"));
    }
    Ok(version)
}

/// In one write transaction, since sqlx's own migration lock does nothing on SQLite.
async fn migrate(writer: &SqlitePool) -> Result<()> {
    let mut db = begin_write(writer).await?;
    MIGRATOR.run_direct(None, db.link(), false).await.map_err(Error::internal)?;
    db.commit().await
}

/// SQLite does not wait for its lock on this statement, and two first starts may both be here.
async fn use_write_ahead_log(writer: &SqlitePool) -> Result<()> {
    let deadline = tokio::time::Instant::now() + LOCK_PATIENCE;
    loop {
        match sqlx::query("PRAGMA journal_mode = WAL").execute(writer).await {
            Ok(_) => return Ok(()),
            Err(error) if tokio::time::Instant::now() > deadline => return Err(error.into()),
            Err(_) => tokio::time::sleep(Duration::from_millis(10)).await,
        }
    }
}
