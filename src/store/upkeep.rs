//! Copying the database, and looking for damage and waste in it.

use std::path::Path;

use sqlx::{Connection, SqliteConnection};

use super::Db;
use super::Transaction;
use super::engine::schema::{MIGRATOR, applied_version};
use crate::foundation::error::Result;
use crate::foundation::ids::{BlobId, DatasetId};

impl Db {
    /// Copies a snapshot, and so holds up no writer. The file at `path` must be new or empty.
    pub async fn copy_to(&mut self, path: &Path) -> Result<()> {
        sqlx::query("VACUUM INTO ?").bind(path.to_string_lossy()).execute(self.connection()).await?;
        Ok(())
    }

    /// The number of its last migration.
    pub async fn format(&mut self) -> Result<i64> {
        applied_version(self.connection()).await
    }

    /// All further reads see the same state.
    pub async fn begin_snapshot(&mut self) -> Result<()> {
        sqlx::raw_sql("BEGIN").execute(self.connection()).await?;
        Ok(())
    }

    /// Names each table, index and trigger that the database's migrations made and that it lacks.
    pub async fn missing_parts(&mut self) -> Result<Vec<String>> {
        let version = self.format().await?;
        let mut model = SqliteConnection::connect(":memory:").await?;
        for migration in MIGRATOR.iter().filter(|migration| migration.version <= version) {
            sqlx::raw_sql(migration.sql.clone()).execute(&mut model).await?;
        }
        let sql = "SELECT format('the %s %s', type, name) FROM sqlite_schema";
        let wanted: Vec<String> = sqlx::query_scalar(sql).fetch_all(&mut model).await?;
        let present: Vec<String> = sqlx::query_scalar(sql).fetch_all(self.connection()).await?;
        let missing = wanted.iter().filter(|part| !present.contains(part));
        Ok(missing.map(|part| format!("{part} is missing")).collect())
    }

    /// Describes what SQLite's own checks find, and rows that contradict themselves.
    pub async fn faults(&mut self) -> Result<Vec<String>> {
        let checks = [
            "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check != 'ok'",
            "SELECT format('row %d of %s points to a missing row of %s', rowid, \"table\", parent)
             FROM pragma_foreign_key_check",
            "SELECT format('the report of submission %s is damaged', public_id) FROM submissions
             WHERE iif(json_valid(report), report ->> 'verdict' IS NOT verdict, true)",
            "SELECT 'the settings are missing' WHERE NOT EXISTS (SELECT 1 FROM settings)",
            "SELECT format('the test %s has no revision', name) FROM tests
             WHERE id NOT IN (SELECT test_id FROM revisions)",
        ];
        let mut faults = Vec::new();
        for sql in checks {
            let found: Vec<String> = sqlx::query_scalar(sql).fetch_all(self.connection()).await?;
            faults.extend(found);
        }
        Ok(faults)
    }

    pub async fn blob_ids(&mut self) -> Result<Vec<BlobId>> {
        Ok(sqlx::query_scalar("SELECT id FROM blobs").fetch_all(self.connection()).await?)
    }
}

impl Transaction {
    /// Deletes the inputs that nothing points to, such as those of erased accounts.
    pub async fn drop_all_unused_datasets(&mut self) -> Result<()> {
        let ids: Vec<DatasetId> = sqlx::query_scalar("SELECT id FROM datasets").fetch_all(self.connection()).await?;
        self.drop_unused_datasets(&ids).await
    }
}
