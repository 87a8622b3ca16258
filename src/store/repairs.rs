//! What a director has changed in a round that had begun, and the writes that make each change.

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
        /// The tests that are joined with it.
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
                       SELECT 1 FROM attempts
                       WHERE (user_id, contest_id, test_id) = (e.user_id, ?1, ?2) AND voided_by IS NULL
                   )";
        let own_clocks = sqlx::query_as(sql).bind(contest_id).bind(test_id).fetch_all(self.connection()).await?;
        Ok(own_clocks.into_iter().map(|(user_id, started_at)| OwnClock::new(user_id, started_at)).collect())
    }

    /// The latest revision of a test, with its number, if its input is not that of the revision `played`.
    pub async fn revision_with_new_input(&mut self, played: RevisionId) -> Result<Option<(RevisionId, i64)>> {
        let sql = "SELECT new.id, new.number FROM revisions old
                   JOIN revisions new ON new.id = (SELECT max(id) FROM revisions WHERE test_id = old.test_id)
                   WHERE old.id = ? AND (SELECT input_id FROM datasets WHERE id = old.dataset_id)
                                     != (SELECT input_id FROM datasets WHERE id = new.dataset_id)";
        Ok(sqlx::query_as(sql).bind(played).fetch_optional(self.connection()).await?)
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

    /// With its unanswered attempts, which would otherwise run out meanwhile.
    pub async fn void_test(&mut self, contest_id: ContestId, test_id: TestId, repair: RepairId) -> Result<()> {
        let sql = "UPDATE contest_tests SET is_void = true WHERE contest_id = ?1 AND test_id = ?2;
                   UPDATE attempts AS a SET voided_by = ?3
                   WHERE contest_id = ?1 AND test_id = ?2 AND voided_by IS NULL
                       AND NOT EXISTS (SELECT 1 FROM submissions WHERE attempt_id = a.id AND (ends_attempt
                           OR verdict = 'waiting'))";
        sqlx::query(sql).bind(contest_id).bind(test_id).bind(repair).execute(self.connection()).await?;
        Ok(())
    }

    /// A hand-in that was taken or sent without the test is not whole any more, and becomes void.
    pub async fn restore_test(
        &mut self,
        contest_id: ContestId,
        test_id: TestId,
        sent_with: &[TestId],
        repair: RepairId,
    ) -> Result<()> {
        let sql = "UPDATE contest_tests SET is_void = false WHERE contest_id = ?1 AND test_id = ?2;
                   UPDATE attempts AS a SET voided_by = ?4
                   WHERE contest_id = ?1 AND test_id IN (SELECT value FROM json_each(?3)) AND voided_by IS NULL
                       AND NOT EXISTS (
                           SELECT 1 FROM attempts WHERE voided_by IS NULL
                               AND (user_id, contest_id, test_id, number) = (a.user_id, ?1, ?2, a.number)
                       )";
        let update = sqlx::query(sql).bind(contest_id).bind(test_id).bind(Json(sent_with)).bind(repair);
        update.execute(self.connection()).await?;
        self.strike_voided_uploads(contest_id, repair).await
    }

    pub async fn set_contest_points(
        &mut self,
        contest_id: ContestId,
        group: TestGroupId,
        points: Points,
    ) -> Result<()> {
        let sql = "UPDATE contest_tests SET points = ? WHERE contest_id = ? AND group_id = ?";
        sqlx::query(sql).bind(points).bind(contest_id).bind(group).execute(self.connection()).await?;
        Ok(())
    }

    pub async fn set_contest_revision(&mut self, contest_id: ContestId, test_id: TestId, to: RevisionId) -> Result<()> {
        let sql = "UPDATE contest_tests SET revision_id = ? WHERE contest_id = ? AND test_id = ?";
        sqlx::query(sql).bind(to).bind(contest_id).bind(test_id).execute(self.connection()).await?;
        Ok(())
    }

    /// Voids the standing attempts at these tests, and strikes their uploads. Called again for the same repair, it also
    /// brings back the graded attempts of the first call.
    pub async fn swap_attempts(&mut self, contest_id: ContestId, tests: &[TestId], repair: RepairId) -> Result<()> {
        sqlx::query(
            "UPDATE attempts AS a SET voided_by = iif(voided_by IS NULL, ?3, NULL)
             WHERE contest_id = ?1 AND test_id IN (SELECT value FROM json_each(?2)) AND (
                 voided_by IS NULL
                 OR voided_by = ?3 AND EXISTS (SELECT 1 FROM submissions WHERE attempt_id = a.id AND (ends_attempt
                     OR verdict = 'waiting'))
             );
             UPDATE submissions SET is_struck = false, struck_by = NULL
             WHERE contest_id = ?1 AND struck_by = ?3
                 AND (SELECT voided_by FROM attempts WHERE id = attempt_id) IS NULL",
        )
        .bind(contest_id)
        .bind(Json(tests))
        .bind(repair)
        .execute(self.connection())
        .await?;
        self.strike_voided_uploads(contest_id, repair).await
    }

    /// With the uploads that the repair struck.
    pub async fn bring_back_attempts(&mut self, attempts: &[AttemptId], repair: RepairId) -> Result<()> {
        let sql = "UPDATE attempts SET voided_by = NULL WHERE id IN (SELECT value FROM json_each(?1));
                   UPDATE submissions SET is_struck = false, struck_by = NULL
                   WHERE struck_by = ?2 AND attempt_id IN (SELECT value FROM json_each(?1))";
        sqlx::query(sql).bind(Json(attempts)).bind(repair).execute(self.connection()).await?;
        Ok(())
    }

    async fn strike_voided_uploads(&mut self, contest_id: ContestId, repair: RepairId) -> Result<()> {
        let sql = "UPDATE submissions SET is_struck = true, struck_by = ?2
                   WHERE contest_id = ?1 AND NOT is_struck AND (SELECT voided_by FROM attempts WHERE id = attempt_id) = ?2";
        sqlx::query(sql).bind(contest_id).bind(repair).execute(self.connection()).await?;
        Ok(())
    }

    pub async fn set_overruled(&mut self, submission_id: SubmissionId, is_overruled: bool) -> Result<()> {
        let sql = "UPDATE submissions SET is_overruled = ? WHERE id = ?";
        sqlx::query(sql).bind(is_overruled).bind(submission_id).execute(self.connection()).await?;
        Ok(())
    }
}
