//! What a director has changed in a round that had begun. A repair rewrites nothing: its rows say what it makes of
//! tests and which attempts it voids, and the views `contest_tests` and `void_attempts` apply those that stand.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use sqlx::FromRow;
use sqlx::types::Json;

use super::Db;
use super::Transaction;
use crate::contest::OwnClock;
use crate::foundation::error::Result;
use crate::foundation::ids::{AttemptId, ContestId, RepairId, RevisionId, SubmissionId, TestGroupId, TestId, UserId};
use crate::foundation::points::Points;
use crate::foundation::time::Moment;
use crate::grading::Report;
use crate::scoring::ranking::Adjustment;

/// This is stored as JSON, so a field may be added but never renamed or removed. `name` is written `problem/test`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Change {
    Void {
        name: String,
        test: TestId,
        /// Its other runs, which are void with it.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        runs: Vec<TestId>,
        /// The other tests that are joined with it.
        sent_with: Vec<TestId>,
    },
    Points {
        name: String,
        group: TestGroupId,
        before: Points,
        after: Points,
    },
    Replace {
        name: String,
        test: TestId,
        before: RevisionId,
        after: RevisionId,
        /// Its other runs, each with the revision that it moves to.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        runs: Vec<(TestId, RevisionId)>,
        /// The tests whose attempts are void: this one, and those that are joined with it.
        retaken: Vec<TestId>,
    },
    Overrule {
        name: String,
        /// Its public id.
        submission: String,
        is_accepted: bool,
        before: Box<Report>,
    },
    Adjust {
        millionths: i64,
        minutes: i64,
    },
}

#[derive(FromRow)]
pub struct Repair {
    pub id: RepairId,
    pub user_id: Option<UserId>,
    pub login: Option<String>,
    pub at: Moment,
    #[sqlx(json)]
    pub change: Change,
    pub reason: String,
    pub undone_at: Option<Moment>,
}

impl Db {
    /// The latest comes first.
    pub async fn repairs(&mut self, contest_id: ContestId) -> Result<Vec<Repair>> {
        let sql = "SELECT r.*, login FROM repairs r LEFT JOIN users ON users.id = user_id
                   WHERE contest_id = ? ORDER BY r.id DESC";
        Ok(sqlx::query_as(sql).bind(contest_id).fetch_all(self.connection()).await?)
    }

    /// The sum of the adjustments that stand, for those who have any.
    pub async fn adjustments(&mut self, contest_id: ContestId) -> Result<HashMap<UserId, Adjustment>> {
        let sql = "SELECT user_id, sum(change ->> '$.millionths'), sum(change ->> '$.minutes') FROM repairs
                   WHERE contest_id = ? AND undone_at IS NULL AND change ->> '$.kind' = 'adjust' GROUP BY user_id";
        let sums: Vec<(UserId, Points, i64)> =
            sqlx::query_as(sql).bind(contest_id).fetch_all(self.connection()).await?;
        Ok(sums.into_iter().map(|(user_id, points, minutes)| (user_id, Adjustment { points, minutes })).collect())
    }

    /// The clock of each entrant who has a standing attempt at the test.
    pub async fn own_clocks_at(&mut self, contest_id: ContestId, test_id: TestId) -> Result<Vec<OwnClock>> {
        let sql = "SELECT user_id, w.started_at FROM entries e LEFT JOIN window_starts w USING (contest_id, user_id)
                   WHERE contest_id = ?1 AND NOT is_struck AND EXISTS (
                       SELECT 1 FROM plays WHERE (user_id, contest_id, test_id) = (e.user_id, ?1, ?2)
                   )";
        let own_clocks = sqlx::query_as(sql).bind(contest_id).bind(test_id).fetch_all(self.connection()).await?;
        Ok(own_clocks.into_iter().map(|(user_id, started_at)| OwnClock::new(user_id, started_at)).collect())
    }

    /// The attempts at these tests that are not void, each with whether it has an answer that is graded or will be.
    pub async fn standing_attempts(
        &mut self,
        contest_id: ContestId,
        tests: &[TestId],
    ) -> Result<Vec<(AttemptId, bool)>> {
        let sql = "SELECT attempt_id, submission_id IS NOT NULL OR is_waiting FROM plays
                   WHERE contest_id = ? AND test_id IN (SELECT value FROM json_each(?))";
        Ok(sqlx::query_as(sql).bind(contest_id).bind(Json(tests)).fetch_all(self.connection()).await?)
    }

    /// The attempts at the `joined` tests that were taken without one at `test`, or whose fellow there is void.
    pub async fn attempts_lacking(
        &mut self,
        contest_id: ContestId,
        joined: &[TestId],
        test: TestId,
    ) -> Result<Vec<AttemptId>> {
        let sql = "SELECT attempt_id FROM plays a WHERE contest_id = ?1 AND test_id IN (SELECT value FROM json_each(?2))
                   AND NOT EXISTS (SELECT 1 FROM plays WHERE (user_id, contest_id, test_id, number) = (a.user_id, ?1, ?3, a.number))";
        Ok(sqlx::query_scalar(sql).bind(contest_id).bind(Json(joined)).bind(test).fetch_all(self.connection()).await?)
    }

    /// The latest revision of a test, with its number, if its input is not that of the revision `played`.
    pub async fn revision_with_new_input(&mut self, played: RevisionId) -> Result<Option<(RevisionId, i64)>> {
        let sql = "SELECT new.id, new.number FROM revisions old
                   JOIN revisions new ON new.id = (SELECT max(id) FROM revisions WHERE test_id = old.test_id)
                   WHERE old.id = ? AND (SELECT input_id FROM datasets WHERE id = old.dataset_id)
                                     != (SELECT input_id FROM datasets WHERE id = new.dataset_id)";
        Ok(sqlx::query_as(sql).bind(played).fetch_optional(self.connection()).await?)
    }

    pub async fn latest_revision_of(&mut self, test_id: TestId) -> Result<RevisionId> {
        let query = sqlx::query_scalar("SELECT max(id) FROM revisions WHERE test_id = ?");
        Ok(query.bind(test_id).fetch_one(self.connection()).await?)
    }

    /// The slugs of the running rounds that play this problem otherwise than it now stands.
    pub async fn rounds_behind(&mut self, slug: &str, now: Moment) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT c.slug FROM problems p
                   JOIN contest_problems cp ON cp.problem_id = p.id JOIN contests c ON c.id = cp.contest_id
                   JOIN tests t ON t.problem_id = p.id JOIN test_groups g ON g.id = t.group_id
                   LEFT JOIN contest_tests ct ON ct.contest_id = c.id AND ct.test_id = t.id AND NOT is_void
                   WHERE p.slug = ?1 AND starts_at <= ?2 AND ?2 < closes_at AND iif(
                       t.is_retired,
                       ct.test_id IS NOT NULL,
                       (ct.points, ct.revision_id) IS NOT (g.points, (SELECT max(id) FROM revisions WHERE test_id = t.id))
                   )";
        Ok(sqlx::query_scalar(sql).bind(slug).bind(now).fetch_all(self.connection()).await?)
    }
}

impl Transaction {
    pub async fn add_repair(
        &mut self,
        contest_id: ContestId,
        user_id: Option<UserId>,
        at: Moment,
        change: &Change,
        reason: &str,
    ) -> Result<RepairId> {
        let sql = "INSERT INTO repairs (contest_id, user_id, at, change, reason) VALUES (?, ?, ?, ?, ?) RETURNING id";
        let insert = sqlx::query_scalar(sql).bind(contest_id).bind(user_id).bind(at).bind(Json(change)).bind(reason);
        Ok(insert.fetch_one(self.connection()).await?)
    }

    pub async fn mark_undone(&mut self, id: RepairId, now: Moment) -> Result<()> {
        sqlx::query("UPDATE repairs SET undone_at = ? WHERE id = ?")
            .bind(now)
            .bind(id)
            .execute(self.connection())
            .await?;
        Ok(())
    }

    /// For a change that is about tests.
    pub async fn add_test_repairs(&mut self, id: RepairId, contest_id: ContestId, change: &Change) -> Result<()> {
        let (tests, group, points): (Vec<(TestId, Option<RevisionId>)>, _, _) = match change {
            Change::Void { test, runs, .. } => (runs.iter().chain([test]).map(|&id| (id, None)).collect(), None, None),
            Change::Points { group, after, .. } => (Vec::new(), Some(group), Some(after)),
            Change::Replace { test, after, runs, .. } => {
                (runs.iter().chain([&(*test, *after)]).map(|&(id, to)| (id, Some(to))).collect(), None, None)
            }
            Change::Overrule { .. } | Change::Adjust { .. } => return Ok(()),
        };
        let sql = "INSERT INTO test_repairs (contest_id, test_id, repair_id, is_void, points, revision_id)
                   SELECT ?1, value ->> 0, ?2, ?3, NULL, value ->> 1 FROM json_each(?4)
                   UNION ALL SELECT ?1, test_id, ?2, false, ?5, NULL FROM fixed_tests WHERE contest_id = ?1 AND group_id = ?6";
        let query = sqlx::query(sql).bind(contest_id).bind(id).bind(matches!(change, Change::Void { .. }));
        query.bind(Json(tests)).bind(points).bind(group).execute(self.connection()).await?;
        Ok(())
    }

    /// They are void for as long as the repair stands. If it has been taken back, they are void for good.
    pub async fn void_attempts(&mut self, id: RepairId, attempts: &[AttemptId]) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO voidings (attempt_id, repair_id, is_by_undo)
                   SELECT value, repairs.id, undone_at IS NOT NULL FROM repairs, json_each(?) WHERE repairs.id = ?";
        sqlx::query(sql).bind(Json(attempts)).bind(id).execute(self.connection()).await?;
        Ok(())
    }

    pub async fn set_overruled(&mut self, submission_id: SubmissionId, is_overruled: bool) -> Result<()> {
        let sql = "UPDATE submissions SET is_overruled = ? WHERE id = ?";
        sqlx::query(sql).bind(is_overruled).bind(submission_id).execute(self.connection()).await?;
        Ok(())
    }
}
