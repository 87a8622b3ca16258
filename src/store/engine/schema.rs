//! Which migrations a database has had, and applying those that it lacks.

use sqlx::migrate::Migrator;
use sqlx::{SqliteConnection, SqlitePool};

use crate::foundation::error::{Error, Result};

pub static MIGRATOR: Migrator = sqlx::migrate!();

fn latest_version() -> i64 {
    MIGRATOR.iter().map(|migration| migration.version).max().unwrap_or_default()
}

/// Returns 0 for an empty database. It refuses another program's, and a newer release's.
pub async fn applied_version(connection: &mut SqliteConnection) -> Result<i64> {
    let sql = "SELECT name FROM sqlite_schema WHERE type = 'table'";
    let tables: Vec<String> = sqlx::query_scalar(sql).fetch_all(&mut *connection).await?;
    if tables.is_empty() {
        return Ok(0);
    }
    let has_table = |name: &str| tables.iter().any(|table| table == name);
    if !has_table("_sqlx_migrations") || !has_table("revisions") {
        return Err(Error::invalid("it belongs to another program; name a new file with --db"));
    }
    let version = sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations").fetch_one(connection).await?;
    if version > latest_version() {
        return Err(Error::invalid("a newer release of outjudge wrote it; upgrade outjudge to open it"));
    }
    Ok(version)
}

pub(super) async fn migrate(pool: &SqlitePool, before_migration: impl Future<Output = Result<()>>) -> Result<()> {
    let mut connection = pool.acquire().await?;
    let version = applied_version(&mut connection).await?;
    drop(connection);
    if version == latest_version() {
        return Ok(());
    }
    if version > 0 {
        before_migration.await?;
    }
    // Two first starts may both be here, and sqlx's own migration lock does nothing on SQLite.
    let mut transaction = pool.begin_with("BEGIN IMMEDIATE").await?;
    MIGRATOR.run_direct(None, &mut *transaction, false).await.map_err(Error::internal)?;
    transaction.commit().await?;
    Ok(())
}
