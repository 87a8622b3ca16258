//! What someone has earned in practice, and the best objectives.

use sqlx::FromRow;

use super::Db;
use crate::foundation::error::Result;
use crate::foundation::ids::{ContestId, DatasetId, ProblemId, TestId, UserId};
use crate::foundation::time::Moment;
use crate::grading::Verdict;
use crate::scoring::{Credit, Measure};

/// The uploads whose objectives are compared with each other.
#[derive(Clone, Copy)]
pub struct Objectives {
    pub test_id: TestId,
    /// `None` stands for practice, where only the uploads to one dataset are compared.
    pub contest_id: Option<ContestId>,
    pub dataset_id: DatasetId,
    /// Whose points are being worked out. A freeze does not hide their uploads from them.
    pub user_id: Option<UserId>,
}

/// The columns behind a [`Credit`].
#[derive(Clone, Copy, FromRow)]
pub struct Earned {
    verdict: Verdict,
    credit: Option<f64>,
    objective: Option<f64>,
}

#[derive(FromRow)]
pub struct PracticeResult {
    pub test_id: TestId,
    pub dataset_id: DatasetId,
    #[sqlx(flatten)]
    pub earned: Earned,
}

impl Earned {
    pub fn credit(self) -> Credit {
        self.verdict.earned(self.credit, self.objective)
    }
}

impl Db {
    /// The problems on which someone has had an answer accepted in practice.
    pub async fn problems_begun(&mut self, user_id: UserId) -> Result<Vec<ProblemId>> {
        let sql = "SELECT DISTINCT problem_id FROM submissions s INDEXED BY submissions_by_user JOIN tests t ON t.id = test_id
                   WHERE user_id = ? AND contest_id IS NULL AND verdict = 'accepted'";
        Ok(sqlx::query_scalar(sql).bind(user_id).fetch_all(self.connection()).await?)
    }

    /// Other people's uploads from `cutoff` on are left out, and with them those from `last_freeze` on.
    pub async fn best_objective(
        &mut self,
        compared: Objectives,
        measure: Measure,
        cutoff: Option<Moment>,
        last_freeze: Option<Moment>,
    ) -> Result<Option<f64>> {
        // As in the standings, an upload counts no earlier than its attempt began or its sender's upload before it, and the
        // cut-off of someone who started their window late comes that much later.
        let sql = "
            WITH known AS NOT MATERIALIZED (
                SELECT s.objective FROM submissions s INDEXED BY submissions_by_objective
                WHERE s.test_id = ?1 AND s.contest_id IS ?2 AND s.objective IS NOT NULL
                AND NOT (SELECT is_struck FROM answers WHERE id = s.id)
                AND iif(?2 IS NULL, s.dataset_id = ?3, s.ends_attempt) AND (?2 IS NULL OR s.user_id = ?4 OR (
                    EXISTS (SELECT 1 FROM entries e
                            WHERE e.contest_id = ?2 AND e.user_id = s.user_id AND NOT e.is_struck AND NOT e.is_unofficial)
                    AND (?5 IS NULL OR NOT EXISTS (
                        SELECT 1 FROM submissions o INDEXED BY submissions_by_user JOIN attempts a ON a.id = o.attempt_id
                        WHERE o.user_id = s.user_id AND o.id <= s.id AND o.contest_id = ?2 AND o.ends_attempt
                            AND NOT (SELECT is_struck FROM answers WHERE id = o.id)
                            AND max(o.received_at, a.started_at) >= min(?6, ?5 + coalesce((
                                SELECT w.started_at - starts_at FROM window_starts w JOIN contests c ON c.id = w.contest_id
                                WHERE (w.user_id, w.contest_id) = (s.user_id, ?2)), 0))))
                ))
            )
            SELECT iif(?7, (SELECT objective FROM known ORDER BY objective LIMIT 1),
                           (SELECT objective FROM known ORDER BY objective DESC LIMIT 1))";
        let best = sqlx::query_scalar(sql)
            .bind(compared.test_id)
            .bind(compared.contest_id)
            .bind(compared.dataset_id)
            .bind(compared.user_id)
            .bind(cutoff)
            .bind(last_freeze.unwrap_or(Moment(i64::MAX)))
            .bind(measure == Measure::Lowest)
            .fetch_one(self.connection())
            .await?;
        Ok(best)
    }

    /// In the order of their uploads.
    pub async fn own_objectives(&mut self, compared: Objectives) -> Result<Vec<(Moment, f64)>> {
        let sql = "SELECT received_at, objective FROM submissions s INDEXED BY submissions_by_user
                   WHERE test_id = ?1 AND contest_id IS ?2 AND user_id = ?4 AND objective IS NOT NULL
                       AND NOT (SELECT is_struck FROM answers WHERE id = s.id) AND iif(?2 IS NULL, dataset_id = ?3, ends_attempt)
                   ORDER BY id";
        let objectives = sqlx::query_as(sql)
            .bind(compared.test_id)
            .bind(compared.contest_id)
            .bind(compared.dataset_id)
            .bind(compared.user_id)
            .fetch_all(self.connection())
            .await?;
        Ok(objectives)
    }

    /// All that one person has earned in practice, sorted by test. Joined answers earn only if all are right.
    pub async fn practice_results(&mut self, user_id: UserId) -> Result<Vec<PracticeResult>> {
        let sql = "SELECT DISTINCT test_id, dataset_id, verdict, credit, objective FROM submissions s INDEXED BY submissions_by_user
                   WHERE user_id = ? AND contest_id IS NULL AND verdict IN ('accepted', 'partial')
                       AND NOT EXISTS (SELECT 1 FROM submissions WHERE hand_in_id = s.hand_in_id AND +verdict != 'accepted')
                   ORDER BY test_id";
        Ok(sqlx::query_as(sql).bind(user_id).fetch_all(self.connection()).await?)
    }
}
