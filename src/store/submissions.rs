//! One upload and its verdicts.

use sqlx::types::Json;
use sqlx::{FromRow, Row};
use sqlx::{QueryBuilder, Sqlite};

use super::Db;
use super::Transaction;
use super::blobs::Blob;
use super::rejudging::IssuedInput;
use crate::foundation::error::Result;
use crate::foundation::ids::{
    AttemptId, BlobId, ContestId, DatasetId, ProblemId, RepairId, RevisionId, SubmissionId, TestId, UserId,
};
use crate::foundation::message::Message;
use crate::foundation::time::Moment;
use crate::grading::{Report, Verdict};
use crate::problem::Finding;

pub struct NewSubmission {
    pub public_id: String,
    pub test_id: TestId,
    pub revision_id: RevisionId,
    pub dataset_id: DatasetId,
    pub user_id: Option<UserId>,
    pub upload: Blob,
    pub file_name: Option<String>,
    pub received_at: Moment,
    pub report: Report,
    /// Its file's name and content.
    pub source: Option<(Option<String>, Blob)>,
    pub in_contest: Option<InContest>,
}

pub struct InContest {
    pub contest_id: ContestId,
    pub attempt_id: AttemptId,
    pub copied_from: Option<UserId>,
    /// The member who sent it for a team.
    pub sender_id: Option<UserId>,
}

/// With its current verdict.
#[derive(FromRow)]
pub struct Submission {
    pub id: SubmissionId,
    pub public_id: String,
    pub revision_id: RevisionId,
    pub dataset_id: DatasetId,
    pub user_id: Option<UserId>,
    pub login: Option<String>,
    pub name: Option<String>,
    pub contest_id: Option<ContestId>,
    pub attempt_public_id: Option<String>,
    pub upload_id: BlobId,
    pub upload_size: i64,
    /// Its file was deleted to free space.
    pub is_freed: bool,
    pub file_name: Option<String>,
    pub source_id: Option<BlobId>,
    pub source_name: Option<String>,
    pub received_at: Moment,
    #[sqlx(json)]
    pub report: Report,
    /// It is the one that counts for its attempt.
    pub ends_attempt: bool,
    /// By the jury.
    pub is_struck: bool,
    /// The repair that has voided its attempt.
    pub struck_by: Option<RepairId>,
    pub is_overruled: bool,
    pub copied_from_login: Option<String>,
    /// The login of the member who sent it for a team.
    pub sender: Option<String>,
    pub awaits_diagnosis: bool,
}

/// An earlier submission of the same bytes.
#[derive(FromRow)]
pub struct Twin {
    pub hand_in: SubmissionId,
    pub public_id: String,
    #[sqlx(json)]
    pub report: Report,
}

/// A wrong upload whose hint is still to be worked out.
#[derive(Clone, Copy, FromRow)]
pub struct Undiagnosed {
    pub id: SubmissionId,
    pub revision_id: RevisionId,
    pub dataset_id: DatasetId,
    pub upload_id: BlobId,
    pub upload_size: i64,
    pub has_patterns: bool,
}

#[derive(FromRow)]
pub struct PastVerdict {
    pub verdict: Verdict,
    pub replaced_at: Moment,
}

impl Db {
    pub async fn submission(&mut self, public_id: &str) -> Result<Option<Submission>> {
        Ok(sqlx::query_as("SELECT * FROM submission_details WHERE public_id = ?")
            .bind(public_id)
            .fetch_optional(self.connection())
            .await?)
    }

    /// The owner's latest earlier submission of the same bytes to the same input.
    pub async fn twin_of(&mut self, new: &NewSubmission) -> Result<Option<Twin>> {
        let sql = "SELECT coalesce(hand_in_id, id) AS hand_in, public_id, report FROM submissions INDEXED BY submissions_by_upload
                   WHERE upload_id = (SELECT id FROM blobs WHERE digest = ?) AND user_id = ? AND revision_id = ?
                       AND attempt_id IS ?
                       AND verdict != 'unjudged' AND NOT is_freed
                   ORDER BY id DESC";
        let query = sqlx::query_as(sql).bind(&new.upload.digest[..]).bind(new.user_id).bind(new.revision_id);
        let twin = query
            .bind(new.in_contest.as_ref().map(|contest| contest.attempt_id))
            .fetch_optional(self.connection())
            .await?;
        Ok(twin)
    }

    /// The id of the submission that has it.
    pub async fn last_python_source(
        &mut self,
        user_id: UserId,
        problem_id: ProblemId,
        contest_id: Option<ContestId>,
    ) -> Result<Option<String>> {
        let sql = "SELECT public_id FROM submissions s INDEXED BY submissions_by_user
                   WHERE user_id = ? AND contest_id IS ? AND source_name LIKE '%.py'
                       AND (SELECT problem_id FROM tests WHERE id = test_id) = ?
                   ORDER BY s.id DESC LIMIT 1";
        let query = sqlx::query_scalar(sql).bind(user_id).bind(contest_id).bind(problem_id);
        Ok(query.fetch_optional(self.connection()).await?)
    }

    /// Of one problem, or of any.
    pub async fn next_undiagnosed(&mut self, after: SubmissionId, slug: Option<&str>) -> Result<Option<Undiagnosed>> {
        let sql = "SELECT * FROM submission_details s WHERE awaits_diagnosis AND id > ?1 AND (?2 IS NULL OR ?2 = (
                       SELECT slug FROM tests t JOIN problems p ON p.id = problem_id WHERE t.id = s.test_id))
                   ORDER BY id LIMIT 1";
        Ok(sqlx::query_as(sql).bind(after).bind(slug).fetch_optional(self.connection()).await?)
    }

    pub async fn past_verdicts(&mut self, submission_id: SubmissionId) -> Result<Vec<PastVerdict>> {
        let sql = "SELECT verdict, replaced_at FROM past_verdicts WHERE submission_id = ? ORDER BY id";
        Ok(sqlx::query_as(sql).bind(submission_id).fetch_all(self.connection()).await?)
    }
}

impl Transaction {
    /// Gives no id, and adds nothing, for practice that repeats its owner's bytes, unless `keeps_repeat`. It is one call
    /// to the database's thread, because every upload waits its turn for this.
    pub async fn add_submission(&mut self, new: &NewSubmission, keeps_repeat: bool) -> Result<Option<SubmissionId>> {
        let contest = new.in_contest.as_ref();
        let (source_name, source_id) = match &new.source {
            Some((name, blob)) => (name.as_deref(), Some(self.put_blob(blob).await?)),
            None => (None, None),
        };
        // An upload that the checker failed on deserves another try, so it is never the original of a repeat.
        let sql = "INSERT OR IGNORE INTO blobs (digest, size, packed) VALUES (?1, ?2, ?3);
                   INSERT INTO submissions (
                       upload_id, user_id, revision_id, attempt_id, public_id, test_id, dataset_id, file_name, received_at,
                       verdict, diagnosis, report, awaits_diagnosis,
                       contest_id, ends_attempt, source_id, source_name, copied_from, credit, objective, sender_id
                   )
                   SELECT b.id, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19, ?20, ?21, ?22, ?24
                   FROM blobs b
                   WHERE digest = ?1 AND (?6 IS NOT NULL OR ?23 OR NOT EXISTS (
                       SELECT 1 FROM submissions INDEXED BY submissions_by_upload
                       WHERE upload_id = b.id AND user_id = ?4 AND revision_id = ?5 AND attempt_id IS NULL
                           AND verdict != 'unjudged' AND NOT is_freed
                   ))
                   RETURNING id";
        let added = new
            .upload
            .bind_to(sqlx::query(sql))
            .bind(new.user_id)
            .bind(new.revision_id)
            .bind(contest.map(|contest| contest.attempt_id))
            .bind(&new.public_id)
            .bind(new.test_id)
            .bind(new.dataset_id)
            .bind(&new.file_name)
            .bind(new.received_at)
            .bind(new.report.verdict)
            .bind(&new.report.diagnosis)
            .bind(Json(&new.report))
            .bind(new.report.awaits_hint)
            .bind(contest.map(|contest| contest.contest_id))
            .bind(contest.is_some() && new.report.verdict.is_graded())
            .bind(source_id)
            .bind(source_name)
            .bind(contest.and_then(|contest| contest.copied_from))
            .bind(new.report.credit)
            .bind(new.report.objective)
            .bind(keeps_repeat)
            .bind(contest.and_then(|contest| contest.sender_id))
            .fetch_all(self.connection())
            .await?;
        Ok(added.first().map(|row| row.try_get(0)).transpose()?)
    }

    /// `input` is what the new verdict was given by.
    pub async fn replace_verdict(
        &mut self,
        id: SubmissionId,
        input: IssuedInput,
        report: &Report,
        now: Moment,
    ) -> Result<()> {
        self.replace_verdicts(&[(id, input, report)], now).await?;
        self.recount(id).await
    }

    /// Moves the current verdicts into the history. The caller [recounts](Self::recount) where that may matter.
    pub async fn replace_verdicts(
        &mut self,
        results: &[(SubmissionId, IssuedInput, &Report)],
        now: Moment,
    ) -> Result<()> {
        const ROWS_AT_ONCE: usize = 500;
        let ids: Vec<_> = results.iter().map(|(id, ..)| id).collect();
        let sql = "INSERT INTO past_verdicts (submission_id, dataset_id, verdict, report, replaced_at)
                   SELECT s.id, dataset_id, verdict, report, ? FROM json_each(?) CROSS JOIN submissions s ON s.id = value";
        sqlx::query(sql).bind(now).bind(Json(ids)).execute(self.connection()).await?;
        // The values are bound, since SQLite does not read every number in JSON back to its last bit.
        for some in results.chunks(ROWS_AT_ONCE) {
            let mut query = QueryBuilder::<Sqlite>::new(
                "UPDATE submissions SET revision_id = column2, dataset_id = column3, verdict = column4, diagnosis = column5,
                     report = column6, awaits_diagnosis = column7, credit = column8, objective = column9 FROM ( ",
            );
            query.push_values(some, |mut row, (id, input, report)| {
                row.push_bind(id).push_bind(input.revision_id).push_bind(input.dataset_id).push_bind(report.verdict);
                // A hint that was taught in the browser may fit the new verdict too.
                let awaits_diagnosis = report.is_wrong() && report.diagnosis.is_none();
                row.push_bind(&report.diagnosis).push_bind(Json(report)).push_bind(awaits_diagnosis);
                row.push_bind(report.credit).push_bind(report.objective);
            });
            query.push(") WHERE id = column1").build().execute(self.connection()).await?;
        }
        Ok(())
    }

    /// Gives an answer that has waited its verdict.
    pub async fn settle(
        &mut self,
        id: SubmissionId,
        input: IssuedInput,
        report: &Report,
        copied_from: Option<UserId>,
    ) -> Result<()> {
        let sql = "UPDATE submissions AS s SET revision_id = ?, dataset_id = ?, verdict = ?, diagnosis = ?, report = ?,
                       awaits_diagnosis = ?, credit = ?, objective = ?, copied_from = ?,
                       ends_attempt = ? AND attempt_id IS NOT NULL
                           AND NOT EXISTS (SELECT 1 FROM submissions WHERE attempt_id = s.attempt_id AND ends_attempt),
                       check_number = iif(contest_id IS NULL, NULL, 1 + (
                           SELECT coalesce(max(check_number), 0) FROM submissions
                           WHERE contest_id = s.contest_id AND check_number IS NOT NULL))
                   WHERE id = ? AND verdict = 'waiting'";
        let query = sqlx::query(sql).bind(input.revision_id).bind(input.dataset_id).bind(report.verdict);
        let query = query.bind(&report.diagnosis).bind(Json(report)).bind(report.awaits_hint);
        let query = query.bind(report.credit).bind(report.objective).bind(copied_from);
        query.bind(report.verdict.is_graded()).bind(id).execute(self.connection()).await?;
        Ok(())
    }

    /// Makes one hand-in of the answers to joined tests.
    pub async fn join_answers(&mut self, ids: &[SubmissionId]) -> Result<()> {
        let sql = "UPDATE submissions SET hand_in_id = ?1 ->> 0 WHERE id IN (SELECT value FROM json_each(?1))";
        sqlx::query(sql).bind(Json(ids)).execute(self.connection()).await?;
        Ok(())
    }

    /// Changes nothing if a rejudge has replaced the verdict meanwhile. Without `patterns` it keeps those that it has.
    pub async fn set_diagnosis(
        &mut self,
        submission: Undiagnosed,
        mistake: Option<Finding>,
        patterns: Option<Vec<Message>>,
    ) -> Result<()> {
        let sql = "UPDATE submissions
                   SET diagnosis = ?1, awaits_diagnosis = false,
                       report = json_set(json_remove(report, '$.awaits_hint'), '$.diagnosis', ?1, '$.hint', json(?2),
                           '$.patterns', json(coalesce(?4, report -> '$.patterns')))
                   WHERE id = ?3 AND dataset_id = ?5 AND awaits_diagnosis";
        sqlx::query(sql)
            .bind(mistake.as_ref().map(|mistake| &mistake.id))
            .bind(mistake.as_ref().map(|mistake| Json(&mistake.hint)))
            .bind(submission.id)
            .bind(patterns.map(Json))
            .bind(submission.dataset_id)
            .execute(self.connection())
            .await?;
        Ok(())
    }

    pub async fn assign_to_attempt(&mut self, submission_id: SubmissionId, attempt_id: AttemptId) -> Result<()> {
        let query = sqlx::query("UPDATE submissions SET attempt_id = ? WHERE id = ?");
        query.bind(attempt_id).bind(submission_id).execute(self.connection()).await?;
        Ok(())
    }

    pub async fn strike_submission(&mut self, submission_id: SubmissionId, is_struck: bool) -> Result<()> {
        sqlx::query("UPDATE submissions SET is_struck = ? WHERE id = ?")
            .bind(is_struck)
            .bind(submission_id)
            .execute(self.connection())
            .await?;
        Ok(())
    }
}
