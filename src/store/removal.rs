//! Deletes a problem, a contest or old revisions, with all that hangs on it.

use sqlx::types::Json;

use super::Db;
use super::Transaction;
use crate::foundation::error::Result;
use crate::foundation::ids::{BlobId, ContestId, DatasetId, ProblemId, RevisionId, UserId, VersionId};

/// `sent` has each submission's answer and source.
fn files_of(sent: Vec<(BlobId, Option<BlobId>)>) -> Vec<BlobId> {
    sent.into_iter().flat_map(|(upload, source)| source.into_iter().chain([upload])).collect()
}

impl Db {
    pub async fn upload_count(&mut self, problem_id: ProblemId) -> Result<i64> {
        let sql = "SELECT count(*) FROM submissions WHERE test_id IN (SELECT id FROM tests WHERE problem_id = ?1)";
        Ok(sqlx::query_scalar(sql).bind(problem_id).fetch_one(self.connection()).await?)
    }

    /// Everyone who has uploaded to it in practice. `None` stands for visitors.
    pub async fn practisers(&mut self, problem_id: ProblemId) -> Result<Vec<Option<UserId>>> {
        let sql = "SELECT DISTINCT user_id FROM submissions
                   WHERE test_id IN (SELECT id FROM tests WHERE problem_id = ?) AND +contest_id IS NULL";
        Ok(sqlx::query_scalar(sql).bind(problem_id).fetch_all(self.connection()).await?)
    }

    /// A contest's file may since have dropped a problem that it gave inputs of.
    pub async fn is_in_any_contest(&mut self, problem_id: ProblemId) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM contest_problems WHERE problem_id = ?1)
                 OR EXISTS (SELECT 1 FROM contest_tests WHERE test_id IN (SELECT id FROM tests WHERE problem_id = ?1))
                 OR EXISTS (SELECT 1 FROM attempts WHERE test_id IN (SELECT id FROM tests WHERE problem_id = ?1))";
        Ok(sqlx::query_scalar(sql).bind(problem_id).fetch_one(self.connection()).await?)
    }

    /// Its uploads, and the marks that teachers have given in it.
    pub async fn work_count(&mut self, contest_id: ContestId) -> Result<i64> {
        let sql = "SELECT (SELECT count(*) FROM submissions WHERE contest_id = ?1)
                        + (SELECT count(*) FROM assessments WHERE contest_id = ?1)";
        Ok(sqlx::query_scalar(sql).bind(contest_id).fetch_one(self.connection()).await?)
    }

    /// Those that a later one has replaced, and that no upload, contest or repair needs. A rejudge needs those that
    /// correct the answer to an input which is in use.
    pub async fn unused_revisions(&mut self) -> Result<Vec<RevisionId>> {
        let sql = "WITH used (id) AS (
                       SELECT revision_id FROM submissions UNION SELECT revision_id FROM attempts
                       UNION SELECT revision_id FROM fixed_tests UNION SELECT revision_id FROM spare_inputs
                       UNION SELECT revision_id FROM test_repairs
                   ), inputs AS (SELECT r.id, test_id, input_id FROM revisions r JOIN datasets d ON d.id = dataset_id)
                   SELECT id FROM revisions EXCEPT SELECT max(id) FROM revisions GROUP BY test_id
                   EXCEPT SELECT kept.id FROM used JOIN inputs old USING (id)
                       JOIN inputs kept ON kept.test_id = old.test_id AND kept.input_id = old.input_id AND kept.id >= old.id";
        Ok(sqlx::query_scalar(sql).fetch_all(self.connection()).await?)
    }
}

impl Transaction {
    /// For a problem that is in no contest. Data that another problem shares stays.
    pub async fn delete_problem(&mut self, problem_id: ProblemId) -> Result<()> {
        let sql = "SELECT dataset_id FROM revisions WHERE test_id IN (SELECT id FROM tests WHERE problem_id = ?1)
             UNION SELECT dataset_id FROM submissions WHERE test_id IN (SELECT id FROM tests WHERE problem_id = ?1)
             UNION SELECT v.dataset_id FROM past_verdicts v JOIN submissions s ON s.id = submission_id
                 WHERE test_id IN (SELECT id FROM tests WHERE problem_id = ?1)";
        let datasets: Vec<DatasetId> = sqlx::query_scalar(sql).bind(problem_id).fetch_all(self.connection()).await?;
        let sql = "SELECT version_id FROM revisions WHERE test_id IN (SELECT id FROM tests WHERE problem_id = ?1)
                   AND version_id IS NOT NULL
             UNION SELECT version_id FROM problems WHERE id = ?1 AND version_id IS NOT NULL";
        let versions: Vec<VersionId> = sqlx::query_scalar(sql).bind(problem_id).fetch_all(self.connection()).await?;
        let sql = "DELETE FROM submissions WHERE test_id IN (SELECT id FROM tests WHERE problem_id = ?1)
                   RETURNING upload_id, source_id";
        let sent: Vec<(BlobId, Option<BlobId>)> =
            sqlx::query_as(sql).bind(problem_id).fetch_all(self.connection()).await?;
        let mut blobs = self.clear_statements(problem_id).await?;
        blobs.extend(files_of(sent));
        blobs.extend(self.blobs_of_editions(problem_id).await?);

        self.delete_rows(problem_id).await?;
        blobs.extend(self.drop_unused_versions(&versions).await?);
        self.drop_unused_datasets(&datasets).await?;
        self.drop_unused_blobs(&blobs).await
    }

    pub async fn delete_contest(&mut self, contest_id: ContestId) -> Result<()> {
        let sql = "SELECT dataset_id FROM attempts WHERE contest_id = ?1
                   UNION SELECT dataset_id FROM spare_inputs WHERE contest_id = ?1
                   UNION SELECT v.dataset_id FROM past_verdicts v JOIN submissions s ON s.id = submission_id
                       WHERE contest_id = ?1";
        let datasets: Vec<DatasetId> = sqlx::query_scalar(sql).bind(contest_id).fetch_all(self.connection()).await?;
        let sql = "DELETE FROM submissions WHERE contest_id = ? RETURNING upload_id, source_id";
        let sent: Vec<(BlobId, Option<BlobId>)> =
            sqlx::query_as(sql).bind(contest_id).fetch_all(self.connection()).await?;
        sqlx::query(
            "DELETE FROM batches WHERE batch ->> '$.contest' = (SELECT slug FROM contests WHERE id = ?1);
             DELETE FROM attempts WHERE contest_id = ?1;
             DELETE FROM spare_inputs WHERE contest_id = ?1;
             DELETE FROM assessments WHERE contest_id = ?1;
             DELETE FROM repairs WHERE contest_id = ?1;
             DELETE FROM news WHERE contest_id = ?1;
             DELETE FROM questions WHERE contest_id = ?1;
             DELETE FROM window_starts WHERE contest_id = ?1;
             DELETE FROM entries WHERE contest_id = ?1;
             DELETE FROM contest_groups WHERE contest_id = ?1;
             DELETE FROM fixed_tests WHERE contest_id = ?1;
             DELETE FROM contest_problems WHERE contest_id = ?1;
             DELETE FROM contests WHERE id = ?1",
        )
        .bind(contest_id)
        .execute(self.connection())
        .await?;
        self.drop_unused_datasets(&datasets).await?;
        self.drop_unused_blobs(&files_of(sent)).await
    }

    /// With the programs that only they had. Their datasets stay.
    pub async fn delete_revisions(&mut self, ids: &[RevisionId]) -> Result<()> {
        let sql = "DELETE FROM input_faults WHERE revision_id IN (SELECT value FROM json_each(?1));
                   DELETE FROM revisions WHERE id IN (SELECT value FROM json_each(?1)) RETURNING version_id";
        let versions: Vec<Option<VersionId>> =
            sqlx::query_scalar(sql).bind(Json(ids)).fetch_all(self.connection()).await?;
        let files = self.drop_unused_versions(&Vec::from_iter(versions.into_iter().flatten())).await?;
        self.drop_unused_blobs(&files).await
    }

    async fn delete_rows(&mut self, problem_id: ProblemId) -> Result<()> {
        for sql in [
            "DELETE FROM batches WHERE batch ->> '$.slug' = (SELECT slug FROM problems WHERE id = ?1)",
            "DELETE FROM seed_counters WHERE test_id IN (SELECT id FROM tests WHERE problem_id = ?1)",
            "DELETE FROM input_faults WHERE revision_id IN (SELECT id FROM revisions
             WHERE test_id IN (SELECT id FROM tests WHERE problem_id = ?1))",
            "DELETE FROM spare_inputs WHERE revision_id IN (SELECT id FROM revisions
             WHERE test_id IN (SELECT id FROM tests WHERE problem_id = ?1))",
            "DELETE FROM revisions WHERE test_id IN (SELECT id FROM tests WHERE problem_id = ?1)",
            "DELETE FROM tests WHERE problem_id = ?1",
            "DELETE FROM test_groups WHERE problem_id = ?1",
            "DELETE FROM problems WHERE id = ?1",
        ] {
            sqlx::query(sql).bind(problem_id).execute(self.connection()).await?;
        }
        Ok(())
    }

    /// Returns the blobs of their files.
    async fn drop_unused_versions(&mut self, ids: &[VersionId]) -> Result<Vec<BlobId>> {
        let sql = "SELECT value FROM json_each(?) EXCEPT SELECT version_id FROM revisions EXCEPT SELECT version_id FROM problems";
        let unused: Vec<VersionId> = sqlx::query_scalar(sql).bind(Json(ids)).fetch_all(self.connection()).await?;
        let sql = "DELETE FROM mistake_outputs WHERE version_id IN (SELECT value FROM json_each(?1));
                   DELETE FROM version_files WHERE version_id IN (SELECT value FROM json_each(?1)) RETURNING blob_id;
                   DELETE FROM versions WHERE id IN (SELECT value FROM json_each(?1))";
        Ok(sqlx::query_scalar(sql).bind(Json(unused)).fetch_all(self.connection()).await?)
    }
}
