//! The settings of every connection, and the pool that holds the one which writes.

use std::ffi::c_int;
use std::path::Path;
use std::sync::Once;
use std::time::Duration;

use libsqlite3_sys::{SQLITE_CONFIG_MEMSTATUS, SQLITE_DBCONFIG_ENABLE_QPSG, sqlite3_config, sqlite3_db_config};
use sqlx::sqlite::{SqliteConnectOptions, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{SqliteConnection, SqlitePool};

use crate::foundation::error::Result;

/// How long a request waits for another process's write, before it is answered with 503.
pub const LOCK_TIMEOUT: Duration = Duration::from_secs(5);
/// How long it waits for one of this process's own connections.
pub const POOL_TIMEOUT: Duration = Duration::from_secs(15);
/// A connection's thread runs so many rows ahead of a long read, so that the two seldom have to wake each other.
const ROWS_AHEAD: usize = 1024;

pub fn options(path: &Path) -> Result<SqliteConnectOptions> {
    static BEFORE_FIRST_CONNECTION: Once = Once::new();
    BEFORE_FIRST_CONNECTION.call_once(stop_counting_memory);
    let options = SqliteConnectOptions::new()
        // SQLite gives some relative names, such as ":memory:", a meaning of their own.
        .filename(std::path::absolute(path)?)
        .busy_timeout(LOCK_TIMEOUT)
        .row_buffer_size(ROWS_AHEAD)
        .synchronous(SqliteSynchronous::Full)
        // On macOS a plain fsync leaves a commit in the drive's cache. Other systems ignore this.
        .pragma("fullfsync", "ON")
        // Temporary tables would otherwise go to a folder that the admin did not choose.
        .pragma("temp_store", "MEMORY")
        // An erased person must not live on in free pages.
        .pragma("secure_delete", "ON");
    Ok(options)
}

/// The connection is opened when it is first needed, and then stays open.
pub fn pool_of_one(options: SqliteConnectOptions) -> SqlitePool {
    SqlitePoolOptions::new()
        .max_connections(1)
        .acquire_timeout(POOL_TIMEOUT)
        .test_before_acquire(false)
        .idle_timeout(None)
        .max_lifetime(None)
        .after_connect(|connection, _| Box::pin(keep_query_plans(connection)))
        .connect_lazy_with(options)
}

/// The bundled SQLite otherwise plans a statement again whenever a value is bound to it, and a contest attempt then
/// takes 1.4 times the processor time. This setting has no pragma, so it takes a call into C.
pub async fn keep_query_plans(connection: &mut SqliteConnection) -> sqlx::Result<()> {
    const ON: c_int = 1;
    let mut locked = connection.lock_handle().await?;
    let handle = locked.as_raw_handle().as_ptr();
    #[expect(
        unsafe_code,
        reason = "the handle is open and locked, and this option takes an int and a nullable pointer"
    )]
    unsafe {
        sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_QPSG, ON, std::ptr::null_mut::<c_int>());
    }
    Ok(())
}

/// SQLite otherwise counts each allocation under one lock that all connections share, and sqlx allocates for each value
/// that it reads.
fn stop_counting_memory() {
    const OFF: c_int = 0;
    #[expect(unsafe_code, reason = "no connection is open yet, and this option takes an int")]
    unsafe {
        sqlite3_config(SQLITE_CONFIG_MEMSTATUS, OFF);
    }
}
