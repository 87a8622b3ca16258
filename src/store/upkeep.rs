//! Copying the database, and looking for damage in it.

use std::path::Path;

use super::{Db, Store};
use crate::foundation::error::Result;

impl Store {
    /// A snapshot, which holds up no writer. `path` must be new or empty.
    pub async fn copy_to(&self, path: &Path) -> Result<()> {
        sqlx::query("VACUUM INTO ?").bind(path.to_string_lossy()).execute(&self.writer).await?;
        Ok(())
    }
}

impl Db {
    /// What SQLite's own checks find, and rows that contradict themselves.
    pub async fn faults(&mut self) -> Result<Vec<String>> {
        let sql = "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check != 'ok'
                   UNION ALL SELECT format('row %d of %s points to a missing row of %s', rowid, \"table\", parent) FROM pragma_foreign_key_check
                   UNION ALL SELECT format('the report of submission %s is damaged', public_id) FROM submissions
                             WHERE iif(json_valid(report), report ->> 'verdict' IS NOT verdict, true)
                   UNION ALL SELECT format('the test %s has no revision', name) FROM tests WHERE id NOT IN (SELECT test_id FROM revisions)";
        Ok(sqlx::query_scalar(sql).fetch_all(self.link()).await?)
    }

    pub async fn blob_ids(&mut self) -> Result<Vec<i64>> {
        Ok(sqlx::query_scalar("SELECT id FROM blobs").fetch_all(self.link()).await?)
    }
}
