//! Finds all that was issued for a problem, and points it at corrected data.

use sqlx::FromRow;
use sqlx::types::Json;

use super::answers::StoredAnswer;
use super::{Db, Transaction};
use crate::foundation::error::Result;
use crate::foundation::ids::{ContestId, DatasetId, ProblemId, RevisionId, SubmissionId, VersionId};
use crate::foundation::message::{Message, msg};

/// An input as it was issued: the revision gives the comparison, and the dataset the expected output.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, FromRow)]
pub struct IssuedInput {
    pub revision_id: RevisionId,
    pub dataset_id: DatasetId,
}

#[derive(FromRow)]
pub struct Judged {
    #[sqlx(flatten)]
    pub answer: StoredAnswer,
    pub login: Option<String>,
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
            SELECT count(*) FILTER (WHERE has_same_input AND (has_new_answer OR is_corrected) OR is_generated
                AND is_corrected)
                       AS to_rejudge,
                   count(*) FILTER (WHERE NOT has_same_input AND NOT is_generated) AS on_old_input
            FROM (
                SELECT (SELECT input_id FROM datasets WHERE id = s.dataset_id)
                         = (SELECT input_id FROM datasets WHERE id = new.dataset_id) AS has_same_input,
                       s.dataset_id != new.dataset_id OR old.comparison != new.comparison AS has_new_answer,
                       old.recipe IS NOT NULL AND new.recipe IS NOT NULL AS is_generated,
                       old.version_id IS NOT new.version_id OR old.scoring != new.scoring AS is_corrected
                FROM tests t JOIN revisions new ON new.id = (SELECT max(id) FROM revisions WHERE test_id = t.id)
                CROSS JOIN submissions s INDEXED BY submissions_by_test ON s.test_id = t.id AND s.revision_id != new.id
                JOIN revisions old ON old.id = s.revision_id
                WHERE new.number > 1 AND s.verdict IN ('accepted', 'partial', 'wrong_answer') AND NOT is_overruled
                    AND NOT is_freed AND t.problem_id = ?1 AND (?2 IS NULL OR s.contest_id = ?2)
            )";
        Ok(sqlx::query_as(sql).bind(problem_id).bind(contest_id).fetch_one(self.connection()).await?)
    }

    pub async fn issued_inputs(&mut self, problem_id: ProblemId) -> Result<Vec<IssuedInput>> {
        let sql = "SELECT r.id AS revision_id, dataset_id FROM revisions r JOIN tests t ON t.id = test_id
                   WHERE problem_id = ?1
                   UNION SELECT revision_id, dataset_id FROM attempts JOIN tests t ON t.id = test_id WHERE problem_id = ?1";
        Ok(sqlx::query_as(sql).bind(problem_id).fetch_all(self.connection()).await?)
    }

    /// The problem's answers that came after this one, and those among `again`.
    pub async fn answers_to(
        &mut self,
        problem_id: ProblemId,
        after: SubmissionId,
        again: &[SubmissionId],
    ) -> Result<Vec<Judged>> {
        let sql = "SELECT *, (SELECT login FROM users WHERE id = user_id) AS login FROM answers WHERE id IN (
                       SELECT s.id FROM tests t CROSS JOIN submissions s INDEXED BY submissions_by_test ON test_id = t.id
                       WHERE problem_id = ? AND s.id > ? UNION SELECT value FROM json_each(?)
                   )";
        Ok(sqlx::query_as(sql).bind(problem_id).bind(after).bind(Json(again)).fetch_all(self.connection()).await?)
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
                       OR ?1 != ?3 AND ?1 IN (SELECT revision_id FROM fixed_tests
                           UNION ALL SELECT revision_id FROM test_repairs WHERE revision_id IS NOT NULL)";
        let query = sqlx::query_scalar(sql).bind(old.revision_id).bind(old.dataset_id).bind(new_revision_id);
        Ok(query.fetch_one(self.connection()).await?)
    }

    /// Those of these answers that have been deleted, overruled, freed or graded anew since they were read.
    pub async fn changed_since(&mut self, answers: &[&StoredAnswer]) -> Result<Vec<SubmissionId>> {
        let as_read: Vec<_> =
            answers.iter().map(|one| (one.id, &one.public_id, one.revision_id, one.verdict)).collect();
        let sql = "SELECT value ->> 0 FROM json_each(?) WHERE NOT EXISTS (
                       SELECT 1 FROM submissions WHERE id = value ->> 0 AND NOT is_overruled AND NOT is_freed
                           AND (+public_id, revision_id, +verdict) = (value ->> 1, value ->> 2, value ->> 3))";
        Ok(sqlx::query_scalar(sql).bind(Json(as_read)).fetch_all(self.connection()).await?)
    }
}

impl Transaction {
    /// Points the test, its rounds and their attempts at corrected data.
    pub async fn reissue(&mut self, old: IssuedInput, new: IssuedInput) -> Result<()> {
        let sql = "UPDATE fixed_tests SET revision_id = ?3 WHERE revision_id = ?1 AND ?1 != ?3;
                   UPDATE test_repairs SET revision_id = ?3 WHERE revision_id = ?1 AND ?1 != ?3;
                   UPDATE revisions SET dataset_id = ?4 WHERE id = ?1 AND dataset_id = ?2 AND ?1 = ?3;
                   UPDATE attempts SET revision_id = ?3, dataset_id = ?4 WHERE revision_id = ?1 AND dataset_id = ?2";
        let query = sqlx::query(sql).bind(old.revision_id).bind(old.dataset_id);
        query.bind(new.revision_id).bind(new.dataset_id).execute(self.connection()).await?;
        Ok(())
    }
}

impl OutdatedUploads {
    pub fn warnings(self, slug: &str) -> impl Iterator<Item = Message> + use<> {
        let to_rejudge =
            (self.to_rejudge > 0).then(|| msg!("uploads-to-rejudge", count = self.to_rejudge, slug = slug));
        to_rejudge.into_iter().chain(self.old_input_warning())
    }

    pub fn old_input_warning(self) -> Option<Message> {
        (self.on_old_input > 0).then(|| msg!("uploads-on-old-input", count = self.on_old_input))
    }
}
