//! The settings of every connection, and the pools that hold connections.

use std::ffi::c_int;
use std::path::Path;
use std::time::Duration;

use libsqlite3_sys::{SQLITE_DBCONFIG_ENABLE_QPSG, sqlite3_db_config};
use sqlx::sqlite::{SqliteConnectOptions, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{SqliteConnection, SqlitePool};

use crate::foundation::error::Result;

/// How long a request waits for another process's write, before it is answered with 503.
pub const LOCK_TIMEOUT: Duration = Duration::from_secs(5);
/// How long it waits for one of this process's own connections.
const POOL_TIMEOUT: Duration = Duration::from_secs(15);

pub fn options(path: &Path) -> Result<SqliteConnectOptions> {
    let options = SqliteConnectOptions::new()
        // SQLite gives some relative names, such as ":memory:", a meaning of their own.
        .filename(std::path::absolute(path)?)
        .busy_timeout(LOCK_TIMEOUT)
        .synchronous(SqliteSynchronous::Full)
        // On macOS a plain fsync leaves a commit in the drive's cache. Other systems ignore this.
        .pragma("fullfsync", "ON")
        // Temporary tables would otherwise go to a folder that the admin did not choose.
        .pragma("temp_store", "MEMORY")
        // An erased person must not live on in free pages.
        .pragma("secure_delete", "ON");
    Ok(options)
}

/// Each connection is opened when it is first needed, and then stays open.
pub fn pool(options: SqliteConnectOptions, size: u32) -> SqlitePool {
    SqlitePoolOptions::new()
        .max_connections(size)
        .acquire_timeout(POOL_TIMEOUT)
        .test_before_acquire(false)
        .idle_timeout(None)
        .max_lifetime(None)
        .after_connect(|connection, _| Box::pin(keep_query_plans(connection)))
        .connect_lazy_with(options)
}

/// The bundled SQLite otherwise plans a statement again whenever a value is bound to it, and a contest attempt then
/// takes 1.4 times the processor time. This setting has no pragma, so it takes a call into C.
async fn keep_query_plans(connection: &mut SqliteConnection) -> sqlx::Result<()> {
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
