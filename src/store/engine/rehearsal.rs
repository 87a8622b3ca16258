//! A connection on which changes to verdicts can be tried out, without the write lock.
//!
//! SQLite looks for a table among a connection's temporary ones first. So with temporary copies under the same names,
//! the usual queries read and write the copies, and see everything else as it is stored.

use sqlx::types::Json;
use sqlx::{AssertSqlSafe, Connection, SqliteConnection};

use super::db::Handle;
use super::{Db, Store, connections};
use crate::foundation::error::Result;
use crate::foundation::ids::ContestId;

impl Store {
    /// It has copies of these contests' tests and submissions. A write to any other table fails.
    pub async fn rehearsal(&self, contest_ids: &[ContestId]) -> Result<Db> {
        self.writer.require_same_file()?;
        let options = connections::options(&self.writer.path)?.read_only(true).foreign_keys(false);
        let mut connection = SqliteConnection::connect_with(&options).await?;
        sqlx::raw_sql("BEGIN").execute(&mut connection).await?;

        let sql = "SELECT replace(sql, 'CREATE TABLE', 'CREATE TEMP TABLE') FROM main.sqlite_schema
                   WHERE tbl_name IN ('contest_tests', 'submissions', 'past_verdicts') AND type != 'trigger' AND sql IS NOT NULL
                   ORDER BY type = 'index'";
        let definitions: Vec<String> = sqlx::query_scalar(sql).fetch_all(&mut connection).await?;
        sqlx::raw_sql(AssertSqlSafe(definitions.join(";\n"))).execute(&mut connection).await?;
        // The copies are in memory, and ranking does not read the reports, which are most of their size.
        let sql = "SELECT group_concat(iif(name = 'report', quote('{}'), name)) FROM pragma_table_info('submissions')";
        let columns: String = sqlx::query_scalar(sql).fetch_one(&mut connection).await?;
        let sql = format!(
            "INSERT INTO temp.contest_tests
             SELECT * FROM main.contest_tests WHERE contest_id IN (SELECT value FROM json_each(?1));
             INSERT INTO temp.submissions
             SELECT {columns} FROM main.submissions WHERE contest_id IN (SELECT value FROM json_each(?1))"
        );
        sqlx::query(AssertSqlSafe(sql)).bind(Json(contest_ids)).execute(&mut connection).await?;
        Ok(Db(Handle::Inspector(connection)))
    }
}
