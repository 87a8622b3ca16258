//! The hints and comments that pupils have not seen yet.

use sqlx::FromRow;

use super::{Db, Transaction};
use crate::foundation::error::Result;
use crate::foundation::ids::{ContestId, SubmissionId, TaughtHintId, UserId};

#[derive(Clone, Hash, FromRow)]
pub struct Nudge {
    pub contest_id: Option<ContestId>,
    /// Its slug.
    pub contest: Option<String>,
    /// This and the two below are `None` for a comment.
    pub submission_id: Option<SubmissionId>,
    pub public_id: Option<String>,
    pub problem: Option<String>,
}

impl Db {
    pub(super) async fn nudges_of(&mut self, user_id: UserId) -> Result<Vec<Nudge>> {
        let sql = "SELECT n.contest_id, c.slug AS contest, submission_id, public_id, p.slug AS problem
                   FROM nudges n LEFT JOIN contests c ON c.id = n.contest_id LEFT JOIN submissions s ON s.id = submission_id
                   LEFT JOIN tests t ON t.id = s.test_id LEFT JOIN problems p ON p.id = t.problem_id
                   WHERE n.user_id = ? ORDER BY n.rowid DESC";
        Ok(sqlx::query_as(sql).bind(user_id).fetch_all(self.connection()).await?)
    }

    /// The latest upload of each person that has this diagnosis, with whether they have solved its test since.
    pub async fn diagnosed_with(&mut self, diagnosis: &str) -> Result<Vec<(UserId, String, bool)>> {
        let sql = "SELECT user_id, public_id, EXISTS (
                       SELECT 1 FROM submissions INDEXED BY submissions_by_user
                       WHERE user_id = s.user_id AND id > s.id AND test_id = s.test_id AND verdict = 'accepted'
                           AND contest_id IS s.contest_id AND hand_in_id IS NULL)
                   FROM submissions s WHERE id IN (
                       SELECT max(id) FROM submissions WHERE diagnosis = ? AND user_id IS NOT NULL GROUP BY user_id)";
        Ok(sqlx::query_as(sql).bind(diagnosis).fetch_all(self.connection()).await?)
    }
}

impl Transaction {
    pub async fn nudge_about_comment(&mut self, user_id: UserId, contest_id: ContestId) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO nudges (user_id, contest_id) VALUES (?, ?)";
        sqlx::query(sql).bind(user_id).bind(contest_id).execute(self.connection()).await?;
        Ok(())
    }

    pub async fn nudge_about_hint(&mut self, submission_id: SubmissionId, hint_id: TaughtHintId) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO nudges (user_id, contest_id, submission_id, hint_id)
                   SELECT coalesce(member.user_id, s.user_id), s.contest_id, s.id, h.id
                   FROM taught_hints h, submissions s LEFT JOIN entries member ON member.team_id = s.user_id
                   WHERE s.id = ? AND h.id = ?";
        sqlx::query(sql).bind(submission_id).bind(hint_id).execute(self.connection()).await?;
        Ok(())
    }

    pub async fn drop_nudge(
        &mut self,
        user_id: UserId,
        contest_id: Option<ContestId>,
        submission_id: Option<SubmissionId>,
    ) -> Result<()> {
        let sql = "DELETE FROM nudges WHERE user_id = ? AND contest_id IS ? AND submission_id IS ?";
        sqlx::query(sql).bind(user_id).bind(contest_id).bind(submission_id).execute(self.connection()).await?;
        Ok(())
    }
}
