//! What contests need before anyone takes an input: seeds, and inputs that were made ahead.

use std::ops::Range;

use sqlx::FromRow;

use super::Db;
use super::Transaction;
use super::blobs::NewDataset;
use crate::foundation::error::Result;
use crate::foundation::ids::{ContestId, DatasetId, RevisionId, TestId};
use crate::foundation::time::Moment;

/// One test of one contest, whose problem has programs.
#[derive(FromRow)]
pub struct StockLevel {
    pub contest_id: ContestId,
    pub revision_id: RevisionId,
    pub has_personal_inputs: bool,
    pub entrants: i64,
    /// How many have taken an input.
    pub served: i64,
    pub spares: i64,
    pub spare_bytes: i64,
}

impl Db {
    /// Of the contests that have not closed and that start before `horizon`.
    pub async fn stock_levels(&mut self, now: Moment, horizon: Moment) -> Result<Vec<StockLevel>> {
        // A server asks each second, so nothing is counted for a test that has no generator.
        let sql = "SELECT c.id AS contest_id, ct.revision_id, c.round ->> '$.rules.has_personal_inputs' AS has_personal_inputs,
                       iif(r.recipe IS NULL, 0, (SELECT count(*) FROM entries WHERE contest_id = c.id AND team_id IS NULL)) AS entrants,
                       iif(r.recipe IS NULL, 0, (SELECT count(*) FROM attempts WHERE contest_id = c.id AND test_id = ct.test_id
                           AND number = 1)) AS served,
                       (SELECT count(*) FROM spare_inputs WHERE contest_id = c.id AND revision_id = r.id) AS spares,
                       (SELECT coalesce(sum(bytes), 0) FROM spare_inputs WHERE contest_id = c.id AND revision_id = r.id) AS spare_bytes
                   FROM contests c JOIN contest_tests ct ON ct.contest_id = c.id JOIN revisions r ON r.id = ct.revision_id
                   WHERE c.closes_at > ? AND c.starts_at < ? AND r.version_id IS NOT NULL
                   ORDER BY c.starts_at, ct.position";
        Ok(sqlx::query_as(sql).bind(now).bind(horizon).fetch_all(self.connection()).await?)
    }

    /// Leaves it there. It is always the same one, so a contest with shared inputs can use it for everyone.
    pub async fn first_spare_input(
        &mut self,
        contest_id: ContestId,
        revision_id: RevisionId,
    ) -> Result<Option<DatasetId>> {
        let sql = "SELECT dataset_id FROM spare_inputs
                   WHERE id = (SELECT min(id) FROM spare_inputs WHERE contest_id = ? AND revision_id = ?)";
        Ok(sqlx::query_scalar(sql).bind(contest_id).bind(revision_id).fetch_optional(self.connection()).await?)
    }

    /// Some of the spare inputs whose contest closed before `closed_before`, or plays another revision now.
    pub async fn stale_spare_inputs(&mut self, closed_before: Moment) -> Result<Vec<DatasetId>> {
        let sql = "WITH stale AS MATERIALIZED (
                       SELECT s.* FROM (SELECT DISTINCT contest_id, revision_id FROM spare_inputs) s
                       JOIN contests c ON c.id = s.contest_id
                       WHERE c.closes_at < ? OR revision_id NOT IN (SELECT revision_id FROM contest_tests WHERE contest_id = c.id)
                   )
                   SELECT dataset_id FROM stale CROSS JOIN spare_inputs USING (contest_id, revision_id) LIMIT 200";
        Ok(sqlx::query_scalar(sql).bind(closed_before).fetch_all(self.connection()).await?)
    }
}

impl Transaction {
    /// Numbers that no other caller, in any process, ever gets for this test.
    pub async fn reserve_seed_numbers(&mut self, test_id: TestId, count: u32) -> Result<Range<u32>> {
        let sql = "INSERT INTO seed_counters (test_id, drawn) VALUES (?1, ?2)
                   ON CONFLICT DO UPDATE SET drawn = drawn + ?2 RETURNING drawn";
        let end: u32 = sqlx::query_scalar(sql).bind(test_id).bind(count).fetch_one(self.connection()).await?;
        Ok(end - count..end)
    }

    pub async fn add_spare_input(
        &mut self,
        contest_id: ContestId,
        revision_id: RevisionId,
        data: &NewDataset,
    ) -> Result<()> {
        let dataset_id = self.put_dataset(data).await?;
        sqlx::query("INSERT INTO spare_inputs (contest_id, revision_id, dataset_id, bytes) VALUES (?, ?, ?, ?)")
            .bind(contest_id)
            .bind(revision_id)
            .bind(dataset_id)
            .bind(data.packed_size())
            .execute(self.connection())
            .await?;
        Ok(())
    }

    pub async fn take_spare_input(
        &mut self,
        contest_id: ContestId,
        revision_id: RevisionId,
    ) -> Result<Option<DatasetId>> {
        let sql = "DELETE FROM spare_inputs
                   WHERE id = (SELECT id FROM spare_inputs WHERE contest_id = ? AND revision_id = ? LIMIT 1)
                   RETURNING dataset_id";
        Ok(sqlx::query_scalar(sql).bind(contest_id).bind(revision_id).fetch_optional(self.connection()).await?)
    }

    pub async fn drop_spare_inputs(&mut self, dataset_ids: &[DatasetId]) -> Result<()> {
        let sql = "DELETE FROM spare_inputs WHERE dataset_id IN (SELECT value FROM json_each(?))";
        sqlx::query(sql).bind(sqlx::types::Json(dataset_ids)).execute(self.connection()).await?;
        self.drop_unused_datasets(dataset_ids).await
    }
}
