//! Finds all that was issued for a problem, and points it at corrected data.

use serde::{Deserialize, Serialize};
use sqlx::{FromRow, QueryBuilder, Sqlite};

use super::Db;
use crate::foundation::error::Result;
use crate::foundation::ids::{BlobId, ContestId, DatasetId, ProblemId, RevisionId, SubmissionId, UserId, VersionId};
use crate::foundation::time::Moment;
use crate::grading::{Report, Verdict};

/// An input as it was issued: the revision gives the comparison, and the dataset the expected output.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, FromRow)]
pub struct IssuedInput {
    pub revision_id: RevisionId,
    pub dataset_id: DatasetId,
}

#[derive(FromRow)]
pub struct Judged {
    pub id: SubmissionId,
    pub public_id: String,
    pub login: Option<String>,
    #[sqlx(flatten)]
    pub input: IssuedInput,
    pub user_id: Option<UserId>,
    pub contest_id: Option<ContestId>,
    pub upload_id: BlobId,
    pub verdict: Verdict,
    pub credit: Option<f64>,
    pub objective: Option<f64>,
}

/// A submission's new result. It is stored as JSON until it is applied, so fields are only added.
#[derive(Serialize, Deserialize)]
pub struct Regrade {
    pub submission_id: SubmissionId,
    /// An erased submission's id can be given to another, and its public id cannot.
    pub public_id: String,
    pub old_verdict: Verdict,
    pub report: Report,
    /// The contestant who earns something else by it.
    pub affects: Option<(ContestId, UserId)>,
}

/// The graded uploads of a problem whose tests have changed since.
#[derive(Clone, Copy, FromRow)]
pub struct OutdatedUploads {
    /// A rejudge would grade these by the corrected answer, checker or scoring.
    pub to_rejudge: i64,
    /// These answer a fixed input that was replaced, so nothing newer can grade them.
    pub on_old_input: i64,
}

impl Db {
    /// Counts the uploads of one contest or, without one, those of practice and of every contest.
    pub async fn outdated_uploads(
        &mut self,
        problem_id: ProblemId,
        contest_id: Option<ContestId>,
    ) -> Result<OutdatedUploads> {
        // The CROSS JOIN makes SQLite choose the tests first, so no upload to a test with a single revision is read.
        let sql = "
            SELECT count(*) FILTER (WHERE has_same_input OR is_generated AND is_corrected) AS to_rejudge,
                   count(*) FILTER (WHERE NOT has_same_input AND NOT is_generated) AS on_old_input
            FROM (
                SELECT (SELECT input_id FROM datasets WHERE id = s.dataset_id)
                           = (SELECT input_id FROM datasets WHERE id = new.dataset_id) AS has_same_input,
                       old.recipe IS NOT NULL AND new.recipe IS NOT NULL AS is_generated,
                       old.version_id IS NOT new.version_id OR old.scoring != new.scoring AS is_corrected
                FROM tests t JOIN revisions new ON new.id = (SELECT max(id) FROM revisions WHERE test_id = t.id)
                CROSS JOIN submissions s ON s.test_id = t.id AND s.revision_id != new.id
                JOIN revisions old ON old.id = s.revision_id
                WHERE new.number > 1 AND s.verdict IN ('accepted', 'partial', 'wrong_answer') AND NOT is_overruled AND NOT is_freed";
        let mut query = QueryBuilder::<Sqlite>::new(sql);
        query.push(" AND t.problem_id = ").push_bind(problem_id);
        if let Some(contest_id) = contest_id {
            query.push(" AND s.contest_id = ").push_bind(contest_id);
        }
        Ok(query.push(")").build_query_as().fetch_one(self.connection()).await?)
    }

    pub async fn issued_inputs(&mut self, problem_id: ProblemId) -> Result<Vec<IssuedInput>> {
        let sql = "SELECT r.id AS revision_id, dataset_id FROM revisions r JOIN tests t ON t.id = test_id WHERE problem_id = ?1
                   UNION SELECT revision_id, dataset_id FROM attempts JOIN tests t ON t.id = test_id WHERE problem_id = ?1";
        Ok(sqlx::query_as(sql).bind(problem_id).fetch_all(self.connection()).await?)
    }

    pub async fn judged_after(&mut self, problem_id: ProblemId, after_id: SubmissionId) -> Result<Vec<Judged>> {
        let sql = "SELECT s.id, public_id, revision_id, dataset_id, user_id, contest_id, upload_id, verdict, credit, objective,
                          (SELECT login FROM users WHERE id = user_id) AS login
                   FROM submissions s JOIN tests t ON t.id = test_id
                   WHERE problem_id = ? AND s.id > ? AND NOT is_overruled AND NOT is_freed";
        Ok(sqlx::query_as(sql).bind(problem_id).bind(after_id).fetch_all(self.connection()).await?)
    }

    /// The latest revision of the same test that has the same input and these programs, unless it is an earlier one.
    pub async fn latest_with_input(
        &mut self,
        issued: IssuedInput,
        version_id: Option<VersionId>,
    ) -> Result<Option<IssuedInput>> {
        let sql = "SELECT r.id AS revision_id, r.dataset_id FROM revisions r JOIN datasets d ON d.id = r.dataset_id
                   WHERE test_id = (SELECT test_id FROM revisions WHERE id = ?1) AND input_id = (SELECT input_id
                   FROM datasets WHERE id = ?2)
                       AND version_id IS ?3 AND r.id >= ?1
                   ORDER BY number DESC";
        Ok(sqlx::query_as(sql)
            .bind(issued.revision_id)
            .bind(issued.dataset_id)
            .bind(version_id)
            .fetch_optional(self.connection())
            .await?)
    }

    /// Whether a test, a contest or an attempt still has `old`, where it should have `new_revision_id` or new data.
    pub async fn is_issued(&mut self, old: IssuedInput, new_revision_id: RevisionId) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM revisions WHERE id = ?1 AND dataset_id = ?2 AND ?1 = ?3)
                       OR EXISTS (SELECT 1 FROM attempts WHERE revision_id = ?1 AND dataset_id = ?2)
                       OR EXISTS (SELECT 1 FROM contest_tests WHERE revision_id = ?1 AND ?1 != ?3)";
        let query = sqlx::query_scalar(sql).bind(old.revision_id).bind(old.dataset_id).bind(new_revision_id);
        Ok(query.fetch_one(self.connection()).await?)
    }

    pub async fn move_contest_tests(&mut self, old: RevisionId, new: RevisionId) -> Result<()> {
        let sql = "UPDATE contest_tests SET revision_id = ?2 WHERE revision_id = ?1 AND ?1 != ?2";
        sqlx::query(sql).bind(old).bind(new).execute(self.connection()).await?;
        Ok(())
    }

    /// Moves the test, the contests and some of the attempts. Returns whether those were the last attempts.
    pub async fn reissue(&mut self, old: IssuedInput, new: IssuedInput) -> Result<bool> {
        const MOST_ATTEMPTS: u32 = 200;
        if old == new {
            return Ok(true);
        }
        self.move_contest_tests(old.revision_id, new.revision_id).await?;
        let sql = "UPDATE revisions SET dataset_id = ?4 WHERE id = ?1 AND dataset_id = ?2 AND ?1 = ?3;
                   UPDATE attempts SET revision_id = ?3, dataset_id = ?4
                   WHERE id IN (SELECT id FROM attempts WHERE revision_id = ?1 AND dataset_id = ?2 LIMIT ?5)
                   RETURNING id";
        let query = sqlx::query(sql).bind(old.revision_id).bind(old.dataset_id);
        let query = query.bind(new.revision_id).bind(new.dataset_id).bind(MOST_ATTEMPTS);
        Ok(query.fetch_all(self.connection()).await?.len() < MOST_ATTEMPTS as usize)
    }

    /// Returns false, and changes nothing, if the submission has changed since it was graded again.
    pub async fn regrade(
        &mut self,
        old: IssuedInput,
        new: IssuedInput,
        regrade: &Regrade,
        now: Moment,
    ) -> Result<bool> {
        let sql = "UPDATE submissions SET revision_id = ?
                   WHERE id = ? AND revision_id = ? AND dataset_id = ? AND verdict = ? AND NOT is_overruled AND NOT is_freed";
        let query = sqlx::query(sql).bind(new.revision_id).bind(regrade.submission_id);
        let query = query.bind(old.revision_id).bind(old.dataset_id).bind(regrade.old_verdict);
        if query.execute(self.connection()).await?.rows_affected() == 0 {
            return Ok(false);
        }
        self.replace_verdict(regrade.submission_id, new, &regrade.report, now).await?;
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stored_report_keeps_its_credit_to_the_last_bit() {
        for cases in 2..200 {
            let mut report = Report::plain(Verdict::Partial, "".into());
            report.credit = Some(1.0 / f64::from(cases));
            let stored = serde_json::to_string(&report).unwrap();
            assert_eq!(serde_json::from_str::<Report>(&stored).unwrap().credit, report.credit);
        }
    }
}
