//! What points are worked out from: an upload's stake, a person's credits, and the best objectives.

use sqlx::FromRow;

use super::Db;
use crate::foundation::error::Result;
use crate::foundation::ids::{ContestId, DatasetId, ProblemId, TestId, UserId};
use crate::foundation::points::Points;
use crate::foundation::time::Moment;
use crate::grading::Verdict;
use crate::scoring::{Credit, Measure, Scoring};

/// The uploads whose objectives are compared with each other.
#[derive(Clone, Copy, FromRow)]
pub struct Field {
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

/// One upload, with what its test is worth now.
#[derive(FromRow)]
pub struct Stake {
    #[sqlx(flatten)]
    pub field: Field,
    #[sqlx(flatten)]
    pub earned: Earned,
    #[sqlx(json)]
    pub scoring: Scoring,
    /// Neither it nor another file of its sending was struck, and its test is neither a sample nor void.
    pub counts: bool,
    pub received_at: Moment,
    /// Its round takes late work.
    pub may_be_late: bool,
    group_points: Points,
    tests_in_group: u32,
    tests_before: u32,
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

impl Stake {
    /// The test's even share of its group's points.
    pub fn worth(&self) -> Points {
        self.group_points.share(self.tests_before as usize, self.tests_in_group.max(1) as usize)
    }
}

/// Selects from the uploads `s` of a [`Field`], bound as `?1` to `?4`, that have an objective and count.
macro_rules! objectives {
    ($columns:literal, $index:literal, $($rest:expr),+) => {
        concat!(
            "SELECT ", $columns, " FROM submissions s INDEXED BY ", $index,
            " WHERE s.test_id = ?1 AND s.contest_id IS ?2 AND s.objective IS NOT NULL AND NOT s.is_struck
                  AND iif(?2 IS NULL, s.dataset_id = ?3, s.ends_attempt) AND ",
            $($rest),+
        )
    };
}

/// As in the standings, an upload counts no earlier than its attempt began or its sender's upload before it, and the
/// cut-off of someone who started their window late comes that much later.
macro_rules! best_before_cutoff {
    ($direction:literal) => {
        objectives!(
            "s.objective",
            "submissions_by_objective",
            "(?2 IS NULL OR s.user_id = ?4 OR (
                 EXISTS (SELECT 1 FROM entries e
                         WHERE e.contest_id = ?2 AND e.user_id = s.user_id AND NOT e.is_struck AND NOT e.is_unofficial)
                 AND (?5 IS NULL OR NOT EXISTS (
                     SELECT 1 FROM submissions o INDEXED BY submissions_by_user JOIN attempts a ON a.id = o.attempt_id
                     WHERE o.user_id = s.user_id AND o.id <= s.id AND o.contest_id = ?2 AND o.ends_attempt AND NOT o.is_struck
                         AND max(o.received_at, a.started_at) >= min(?6, ?5 + coalesce((
                             SELECT w.started_at - starts_at FROM window_starts w JOIN contests c ON c.id = w.contest_id
                             WHERE (w.user_id, w.contest_id) = (s.user_id, ?2)
                         ), 0))
                ))
             ))
             ORDER BY s.objective ",
            $direction,
            " LIMIT 1"
        )
    };
}

impl Db {
    /// The problems on which someone has had an answer accepted in practice.
    pub async fn problems_begun(&mut self, user_id: UserId) -> Result<Vec<ProblemId>> {
        let sql = "SELECT DISTINCT problem_id FROM submissions s INDEXED BY submissions_by_user JOIN tests t ON t.id = test_id
                   WHERE user_id = ? AND contest_id IS NULL AND verdict = 'accepted'";
        Ok(sqlx::query_scalar(sql).bind(user_id).fetch_all(self.connection()).await?)
    }

    /// A contest has fixed its tests. Practice follows the latest revision that has the upload's data.
    pub async fn stake(&mut self, public_id: &str) -> Result<Stake> {
        let sql = "
            SELECT s.test_id, s.contest_id, s.dataset_id, s.user_id, s.verdict, s.credit, s.objective, r.scoring,
                   NOT s.is_struck AND NOT coalesce(c.is_sample OR c.is_void, t.is_sample) AND NOT (
                       (SELECT round ->> '$.rules.has_one_verdict' FROM contests WHERE id = s.contest_id) IS 1
                       AND EXISTS (SELECT 1 FROM submissions other INDEXED BY submissions_by_user
                                   WHERE other.user_id = s.user_id AND other.contest_id = s.contest_id
                                       AND other.received_at = s.received_at AND other.is_struck)
                   ) AS counts,
                   s.received_at,
                   (SELECT round ->> '$.rules.late' FROM contests WHERE id = s.contest_id) IS NOT NULL AS may_be_late,
                   coalesce(c.points, g.points) AS group_points,
                   count(peer.id) AS tests_in_group,
                   count(peer.id) FILTER (WHERE (peer.position, peer.id) < (t.position, t.id)) AS tests_before
            FROM submissions s
            CROSS JOIN tests t ON t.id = s.test_id
            CROSS JOIN test_groups g ON g.id = t.group_id
            LEFT JOIN contest_tests c ON c.contest_id = s.contest_id AND c.test_id = t.id
            CROSS JOIN revisions r ON r.id = coalesce(
                c.revision_id,
                (SELECT max(id) FROM revisions WHERE test_id = t.id AND +dataset_id = s.dataset_id),
                s.revision_id
            )
            LEFT JOIN tests peer ON peer.problem_id = t.problem_id AND iif(
                c.test_id IS NULL,
                peer.group_id = t.group_id AND NOT peer.is_retired,
                EXISTS (SELECT 1 FROM contest_tests
                        WHERE (contest_id, test_id, group_id) = (c.contest_id, peer.id, c.group_id) AND NOT is_void)
            )
            WHERE s.public_id = ? GROUP BY s.id";
        Ok(sqlx::query_as(sql).bind(public_id).fetch_one(self.connection()).await?)
    }

    /// Other people's uploads from `cutoff` on are left out, and with them those from `last_freeze` on.
    pub async fn best_objective(
        &mut self,
        field: Field,
        measure: Measure,
        cutoff: Option<Moment>,
        last_freeze: Option<Moment>,
    ) -> Result<Option<f64>> {
        let sql = if measure == Measure::Lowest { best_before_cutoff!("ASC") } else { best_before_cutoff!("DESC") };
        let best = sqlx::query_scalar(sql)
            .bind(field.test_id)
            .bind(field.contest_id)
            .bind(field.dataset_id)
            .bind(field.user_id)
            .bind(cutoff)
            .bind(last_freeze.unwrap_or(Moment(i64::MAX)))
            .fetch_optional(self.connection())
            .await?;
        Ok(best)
    }

    /// In the order of their uploads.
    pub async fn own_objectives(&mut self, field: Field) -> Result<Vec<(Moment, f64)>> {
        let sql = objectives!("s.received_at, s.objective", "submissions_by_user", "s.user_id = ?4 ORDER BY s.id");
        let objectives = sqlx::query_as(sql)
            .bind(field.test_id)
            .bind(field.contest_id)
            .bind(field.dataset_id)
            .bind(field.user_id)
            .fetch_all(self.connection())
            .await?;
        Ok(objectives)
    }

    /// All that one person has earned in practice, sorted by test.
    pub async fn practice_results(&mut self, user_id: UserId) -> Result<Vec<PracticeResult>> {
        let sql = "SELECT DISTINCT test_id, dataset_id, verdict, credit, objective FROM submissions INDEXED BY submissions_by_user
                   WHERE user_id = ? AND contest_id IS NULL AND verdict IN ('accepted', 'partial') ORDER BY test_id";
        Ok(sqlx::query_as(sql).bind(user_id).fetch_all(self.connection()).await?)
    }
}
