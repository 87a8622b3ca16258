//! All that a round has handed out and received, for its archive.

use futures_util::{Stream, TryStreamExt};
use sqlx::FromRow;
use sqlx::types::Json;

use super::Db;
use crate::foundation::error::Result;
use crate::foundation::ids::{AttemptId, BlobId, ContestId, DatasetId, RepairId, SubmissionId};
use crate::foundation::ids::{RevisionId, UserId};
use crate::foundation::points::Points;
use crate::foundation::time::Moment;
use crate::grading::Report;

#[derive(FromRow)]
pub struct IssuedAttempt {
    pub id: AttemptId,
    pub login: String,
    pub problem: String,
    pub test: String,
    pub number: i64,
    pub dataset_id: DatasetId,
    pub window_started_at: Option<Moment>,
    pub started_at: Moment,
    pub is_void: bool,
}

#[derive(FromRow)]
pub struct ReceivedUpload {
    pub id: SubmissionId,
    pub attempt_id: AttemptId,
    pub login: String,
    pub problem: String,
    pub test: String,
    pub dataset_id: DatasetId,
    pub received_at: Moment,
    #[sqlx(json)]
    pub report: Report,
    pub is_struck: bool,
    /// The repair that withdrew it, which is no penalty.
    pub struck_by: Option<RepairId>,
    pub file_name: Option<String>,
    pub upload_id: BlobId,
    pub is_freed: bool,
    pub source_name: Option<String>,
    pub source_id: Option<BlobId>,
}

impl Db {
    pub fn issued_attempts(&mut self, contest_id: ContestId) -> impl Stream<Item = Result<IssuedAttempt>> {
        let sql = "SELECT a.id, login, p.slug AS problem, t.name AS test, number, dataset_id, started_at, window_started_at, is_void
                   FROM attempt_states a JOIN users u ON u.id = a.user_id JOIN tests t ON t.id = a.test_id
                   JOIN problems p ON p.id = t.problem_id
                   WHERE a.contest_id = ? ORDER BY a.id";
        sqlx::query_as(sql).bind(contest_id).fetch(self.connection()).err_into()
    }

    /// The revision of each, and the points that it had.
    pub async fn void_tests(&mut self, contest_id: ContestId) -> Result<Vec<(RevisionId, Points)>> {
        let sql = "SELECT revision_id, points FROM contest_tests WHERE contest_id = ? AND is_void ORDER BY test_id";
        Ok(sqlx::query_as(sql).bind(contest_id).fetch_all(self.connection()).await?)
    }

    /// Of those among these accounts that still exist.
    pub async fn logins_of(&mut self, user_ids: &[UserId]) -> Result<Vec<String>> {
        let sql = "SELECT login FROM users WHERE id IN (SELECT value FROM json_each(?)) ORDER BY login";
        Ok(sqlx::query_scalar(sql).bind(Json(user_ids)).fetch_all(self.connection()).await?)
    }

    pub fn received_uploads(&mut self, contest_id: ContestId) -> impl Stream<Item = Result<ReceivedUpload>> {
        let sql = "SELECT s.*, login, p.slug AS problem, t.name AS test,
                          (SELECT repair_id FROM void_attempts WHERE attempt_id = s.attempt_id) AS struck_by
                   FROM submissions s INDEXED BY submissions_by_contest JOIN users u ON u.id = user_id
                   JOIN tests t ON t.id = test_id JOIN problems p ON p.id = t.problem_id
                   WHERE contest_id = ? ORDER BY s.id";
        sqlx::query_as(sql).bind(contest_id).fetch(self.connection()).err_into()
    }
}
