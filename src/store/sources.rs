//! The sources that came with answers.

use sqlx::FromRow;

use super::Db;
use crate::foundation::error::Result;
use crate::foundation::ids::{BlobId, ContestId, SubmissionId, TestId, UserId};
use crate::foundation::time::Moment;
use crate::grading::Verdict;

/// One answer's.
#[derive(Clone, FromRow)]
pub struct SentSource {
    pub user_id: UserId,
    pub login: String,
    pub name: String,
    pub slug: String,
    pub test_id: TestId,
    pub is_sample: bool,
    /// Of the submission that has the source.
    pub public_id: String,
    pub source_id: BlobId,
    pub file_name: String,
    pub received_at: Moment,
    pub verdict: Verdict,
    pub credit: Option<f64>,
    pub objective: Option<f64>,
    pub has_earned: bool,
}

impl Db {
    /// By login and problem, and then from the earliest.
    pub async fn sources_in(&mut self, contest_id: ContestId) -> Result<Vec<SentSource>> {
        let sql = "SELECT * FROM sent_sources WHERE contest_id = ? ORDER BY login, slug, id";
        Ok(sqlx::query_as(sql).bind(contest_id).fetch_all(self.connection()).await?)
    }

    /// That of an answer, or of the first that was handed in with it.
    pub async fn source_with(&mut self, id: SubmissionId) -> Result<Option<SentSource>> {
        Ok(sqlx::query_as("SELECT * FROM sent_sources WHERE id = ?").bind(id).fetch_optional(self.connection()).await?)
    }

    /// By problem, and then from the earliest.
    pub async fn sources_of(&mut self, contest_id: ContestId, user_id: UserId) -> Result<Vec<SentSource>> {
        let sql = "SELECT * FROM sent_sources WHERE +contest_id = ? AND user_id = ? ORDER BY slug, id";
        Ok(sqlx::query_as(sql).bind(contest_id).bind(user_id).fetch_all(self.connection()).await?)
    }
}
