//! Marks that teachers have set by hand, and their comments.

use sqlx::FromRow;

use super::Db;
use super::Transaction;
use crate::foundation::error::Result;
use crate::foundation::ids::{ContestId, UserId};
use crate::foundation::points::Points;

/// What a teacher has written beside one pupil's work on one assignment.
#[derive(Clone, Default, PartialEq, FromRow)]
pub struct Assessment {
    pub contest_id: ContestId,
    pub user_id: UserId,
    /// It takes the place of what the uploads have earned.
    pub points: Option<Points>,
    /// Why the points were set. Only teachers and staff read it.
    pub reason: String,
    pub comment: String,
}

impl Db {
    pub async fn assessments_in(&mut self, contest_id: ContestId) -> Result<Vec<Assessment>> {
        let sql = "SELECT * FROM assessments WHERE contest_id = ?";
        Ok(sqlx::query_as(sql).bind(contest_id).fetch_all(self.connection()).await?)
    }

    pub async fn assessments_of(&mut self, user_id: UserId) -> Result<Vec<Assessment>> {
        let sql = "SELECT * FROM assessments WHERE user_id = ?";
        Ok(sqlx::query_as(sql).bind(user_id).fetch_all(self.connection()).await?)
    }
}

impl Transaction {
    pub async fn put_assessment(&mut self, assessment: &Assessment) -> Result<()> {
        sqlx::query(
            "INSERT OR REPLACE INTO assessments (contest_id, user_id, points, reason, comment) VALUES (?, ?, ?, ?, ?)",
        )
        .bind(assessment.contest_id)
        .bind(assessment.user_id)
        .bind(assessment.points)
        .bind(&assessment.reason)
        .bind(&assessment.comment)
        .execute(self.connection())
        .await?;
        Ok(())
    }
}
