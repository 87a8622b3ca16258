//! Tells the database's passing troubles, such as a lock or a full disk, from faults of the judge.

use libsqlite3_sys::{
    SQLITE_BUSY, SQLITE_CANTOPEN, SQLITE_FULL, SQLITE_IOERR, SQLITE_LOCKED, SQLITE_NOMEM, SQLITE_READONLY,
};
use sqlx::error::DatabaseError;

use crate::foundation::error::{Error, Kind};

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        match &error {
            sqlx::Error::Database(cause) if may_pass(&**cause) => Self::new(Kind::Unavailable, cause.message()),
            sqlx::Error::Database(cause) if cause.is_foreign_key_violation() => deleted_meanwhile(&error),
            sqlx::Error::RowNotFound => deleted_meanwhile(&error),
            sqlx::Error::Database(cause) => Self::new(Kind::Internal, cause.message()),
            sqlx::Error::PoolTimedOut | sqlx::Error::PoolClosed | sqlx::Error::WorkerCrashed | sqlx::Error::Io(_) => {
                Self::new(Kind::Unavailable, error.to_string())
            }
            _ => Self::internal(error),
        }
    }
}

/// A request reads a row's id first and uses it later, and a problem, a round or an account can be deleted in between.
fn deleted_meanwhile(error: &sqlx::Error) -> Error {
    tracing::warn!(%error, "a row that a request needs is gone");
    Error::deleted_meanwhile()
}

pub fn is_locked(error: &sqlx::Error) -> bool {
    error.as_database_error().and_then(primary_code) == Some(SQLITE_BUSY)
}

fn may_pass(error: &dyn DatabaseError) -> bool {
    matches!(
        primary_code(error),
        Some(
            SQLITE_BUSY | SQLITE_LOCKED | SQLITE_NOMEM | SQLITE_READONLY | SQLITE_IOERR | SQLITE_FULL | SQLITE_CANTOPEN
        )
    )
}

fn primary_code(error: &dyn DatabaseError) -> Option<i32> {
    let extended_code: i32 = error.code()?.parse().ok()?;
    Some(extended_code & 0xff)
}
