//! Opens the database file and brings its schema up to date.

use std::ffi::c_int;
use std::path::Path;
use std::sync::Once;
use std::time::Duration;

use libsqlite3_sys::{SQLITE_CONFIG_MEMSTATUS, SQLITE_DBCONFIG_ENABLE_QPSG, sqlite3_config, sqlite3_db_config};
use sqlx::migrate::Migrator;
use sqlx::sqlite::{SqliteConnectOptions, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{Connection, SqliteConnection, SqlitePool};

use super::readers::Readers;
use super::writer::Writer;
use super::{Db, Link, Store, group_commit};
use crate::foundation::error::{Error, Result};

pub(super) static MIGRATOR: Migrator = sqlx::migrate!();

/// How long to wait for another process's write, before a request is answered with 503.
const LOCK_PATIENCE: Duration = Duration::from_secs(5);
const QUEUE_PATIENCE: Duration = Duration::from_secs(15);

impl Store {
    /// Creates the file if need be. One that is not ours, or is newer than we are, is left untouched.
    pub async fn open(path: &Path) -> Result<Self> {
        create_privately(path)?;
        let options = options(path)?;
        let pool =
            SqlitePoolOptions::new().max_connections(1).acquire_timeout(QUEUE_PATIENCE).test_before_acquire(false);
        let pool = pool
            .after_connect(|connection, _| Box::pin(keep_query_plans(connection)))
            .idle_timeout(None)
            .max_lifetime(None)
            .connect_with(options.clone())
            .await?;
        let writer = Writer::new(pool, options.get_filename().to_owned());
        let version = applied_version(&mut *writer.pool.acquire().await?).await?;
        if version < latest_version() {
            migrate(&writer).await?;
        }
        use_write_ahead_log(&writer.pool).await?;
        let readers = Readers::new(options.pragma("query_only", "ON"));
        Ok(Self {
            readers,
            shared_commits: group_commit::start(writer.clone()),
            writer,
            remembered: Default::default(),
        })
    }
}

impl Db {
    /// Opens a database of ours exactly as it is, even one that cannot be written.
    pub async fn inspect(path: &Path) -> Result<Self> {
        // For the system's word on what is wrong, which SQLite keeps to itself.
        std::fs::File::open(path)?;
        let mut connection = SqliteConnection::connect_with(&options(path)?).await?;
        applied_version(&mut connection).await?;
        Ok(Self(Link::Inspecting(connection)))
    }
}

/// It holds password hashes and the secret behind contest inputs. SQLite gives its other files the same mode.
fn create_privately(path: &Path) -> Result<()> {
    let mut file = std::fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
    Ok(file.read(true).append(true).create(true).open(path).map(drop)?)
}

fn options(path: &Path) -> Result<SqliteConnectOptions> {
    stop_counting_memory();
    // Absolute, so that SQLite takes no name, such as ":memory:", for anything but a file.
    let options = SqliteConnectOptions::new().filename(std::path::absolute(path)?);
    let options = options.busy_timeout(LOCK_PATIENCE).synchronous(SqliteSynchronous::Full);
    // Temporary tables would go to a folder that the admin did not choose.
    let options = options.pragma("temp_store", "MEMORY");
    // An erased person must not live on in free pages.
    Ok(options.pragma("secure_delete", "ON"))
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

pub(super) async fn applied_version(connection: &mut SqliteConnection) -> Result<i64> {
    let tables: Vec<String> =
        sqlx::query_scalar("SELECT name FROM sqlite_schema WHERE type = 'table'").fetch_all(&mut *connection).await?;
    if tables.is_empty() {
        return Ok(0);
    }
    if !["_sqlx_migrations", "revisions"].iter().all(|ours| tables.iter().any(|table| table == ours)) {
        return Err(Error::invalid("it belongs to another program; name a new file with --db"));
    }
    let version = sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations").fetch_one(connection).await?;
    if version > latest_version() {
        return Err(Error::invalid("a newer release of outjudge wrote it; upgrade outjudge to open it"));
    }
    Ok(version)
}

/// In one write transaction, since sqlx's own migration lock does nothing on SQLite.
async fn migrate(writer: &Writer) -> Result<()> {
    let mut db = Db(Link::InTransaction(writer.begin().await?));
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
