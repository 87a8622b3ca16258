//! Answers as scoring needs them: without their files and reports.

use sqlx::FromRow;
use sqlx::types::Json;

use super::Db;
use super::Transaction;
use super::rejudging::IssuedInput;
use crate::contest::answers::{self, Answer};
use crate::foundation::error::Result;
use crate::foundation::ids::{
    AttemptId, BlobId, ContestId, DatasetId, RevisionId, SubmissionId, TestId, UserId, VersionId,
};
use crate::foundation::time::Moment;
use crate::grading::Verdict;
use crate::scoring::{Credit, Measure};

#[derive(Clone, FromRow)]
pub struct StoredAnswer {
    pub id: SubmissionId,
    pub public_id: String,
    /// The first answer of its hand-in.
    pub hand_in: SubmissionId,
    /// Set if its test is joined with others.
    hand_in_id: Option<SubmissionId>,
    pub user_id: Option<UserId>,
    pub contest_id: Option<ContestId>,
    pub attempt_id: Option<AttemptId>,
    pub test_id: TestId,
    pub revision_id: RevisionId,
    pub dataset_id: DatasetId,
    pub upload_id: BlobId,
    pub upload_size: i64,
    pub received_at: Moment,
    pub verdict: Verdict,
    credit: Option<f64>,
    objective: Option<f64>,
    pub is_struck: bool,
    pub ends_attempt: bool,
    /// The jury has overruled it, or its file is gone.
    pub is_final: bool,
    was_unjudged: bool,
}

impl StoredAnswer {
    pub fn earned(&self) -> Credit {
        self.verdict.earned(self.credit, self.objective)
    }

    pub fn input(&self) -> IssuedInput {
        IssuedInput { revision_id: self.revision_id, dataset_id: self.dataset_id }
    }

    pub fn is_joined(&self) -> bool {
        self.hand_in_id.is_some()
    }

    /// `None` for practice.
    pub fn in_attempt(&self, measure: Measure) -> Option<Answer> {
        let Self { id, hand_in, verdict, is_struck, was_unjudged, ends_attempt, .. } = *self;
        let (contestant, test, attempt, credit) = (self.user_id?, self.test_id, self.attempt_id?, self.earned());
        Some(Answer {
            id,
            hand_in,
            contestant,
            test,
            attempt,
            measure,
            verdict,
            credit,
            is_struck,
            was_unjudged,
            ends_attempt,
        })
    }
}

impl Db {
    pub async fn answer(&mut self, public_id: &str) -> Result<StoredAnswer> {
        let query = sqlx::query_as("SELECT * FROM answers WHERE public_id = ?");
        Ok(query.bind(public_id).fetch_one(self.connection()).await?)
    }

    /// The answers that were handed in with this one, itself among them. Those to void tests are left out.
    pub async fn hand_in_with(&mut self, id: SubmissionId) -> Result<Vec<StoredAnswer>> {
        let sql = "SELECT * FROM answers s WHERE id IN (
                       SELECT ?1 UNION SELECT other.id FROM submissions own JOIN submissions other USING (hand_in_id)
                       WHERE own.id = ?1 AND other.hand_in_id IS NOT NULL
                   ) AND (id = ?1 OR NOT EXISTS (
                       SELECT 1 FROM contest_tests WHERE (contest_id, test_id) = (s.contest_id, s.test_id) AND is_void
                   )) ORDER BY id";
        Ok(sqlx::query_as(sql).bind(id).fetch_all(self.connection()).await?)
    }

    /// Those that could still be admitted, in the order of their arrival.
    pub async fn late_answers(&mut self, contest_id: ContestId) -> Result<Vec<StoredAnswer>> {
        let sql = "SELECT * FROM answers WHERE contest_id = ? AND verdict = 'late' AND NOT is_struck AND NOT is_final
                   ORDER BY id";
        Ok(sqlx::query_as(sql).bind(contest_id).fetch_all(self.connection()).await?)
    }

    /// The hand-ins that wait for a checker, in the order of their arrival.
    pub async fn waiting_hand_ins(&mut self) -> Result<Vec<SubmissionId>> {
        let sql = "SELECT DISTINCT hand_in FROM answers WHERE verdict = 'waiting' ORDER BY hand_in";
        Ok(sqlx::query_scalar(sql).fetch_all(self.connection()).await?)
    }

    /// The answers of one hand-in that still wait.
    pub async fn waiting_answers(&mut self, hand_in: SubmissionId) -> Result<Vec<StoredAnswer>> {
        let sql = "SELECT * FROM answers WHERE (id = ?1 OR hand_in_id = ?1) AND +verdict = 'waiting' ORDER BY id";
        Ok(sqlx::query_as(sql).bind(hand_in).fetch_all(self.connection()).await?)
    }

    /// The first hand-in with which this answer's sender waits at the same test of the same round.
    pub async fn waiting_ahead_of(&mut self, answer: &StoredAnswer) -> Result<Option<SubmissionId>> {
        let sql = "SELECT min(hand_in) FROM answers
                   WHERE contest_id = ? AND verdict = 'waiting' AND +user_id = ? AND +test_id = ? AND hand_in < ?";
        let query = sqlx::query_scalar(sql).bind(answer.contest_id).bind(answer.user_id).bind(answer.test_id);
        Ok(query.bind(answer.hand_in).fetch_one(self.connection()).await?)
    }

    /// Whether an answer to this attempt was graded in the ordinary way, and so has spent its try.
    pub async fn has_spent_answer(&mut self, attempt_id: AttemptId) -> Result<bool> {
        let sql = "SELECT EXISTS (
                       SELECT 1 FROM submissions s WHERE attempt_id = ? AND +verdict IN ('accepted', 'partial', 'wrong_answer')
                       AND NOT EXISTS (SELECT 1 FROM past_verdicts WHERE submission_id = s.id AND verdict IN ('unjudged', 'late'))
                   )";
        Ok(sqlx::query_scalar(sql).bind(attempt_id).fetch_one(self.connection()).await?)
    }

    /// Whether this version of a problem's programs has left an upload unjudged.
    pub async fn has_checker_failed(&mut self, version_id: Option<VersionId>) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM submissions INDEXED BY submissions_by_verdict
                   CROSS JOIN revisions r ON r.id = revision_id WHERE verdict = 'unjudged' AND version_id = ?)";
        Ok(sqlx::query_scalar(sql).bind(version_id).fetch_one(self.connection()).await?)
    }
}

impl Transaction {
    /// Settles anew which answers end the attempts of this one's hand-in. Call it after changing a verdict.
    pub async fn recount(&mut self, id: SubmissionId) -> Result<()> {
        let hand_in = self.hand_in_with(id).await?;
        let Some(&StoredAnswer { contest_id: Some(contest_id), revision_id, .. }) = hand_in.first() else {
            return Ok(());
        };
        let attempts: Vec<_> = hand_in.iter().map(|answer| answer.attempt_id).collect();
        // The sender's earlier attempts at the same tests have spent tries.
        let sql = "SELECT * FROM answers WHERE attempt_id IN (
                       SELECT other.id FROM json_each(?) CROSS JOIN attempts own ON own.id = value
                       CROSS JOIN attempts other USING (user_id, contest_id, test_id)
                   )";
        let stored: Vec<StoredAnswer> = sqlx::query_as(sql).bind(Json(&attempts)).fetch_all(self.connection()).await?;
        let measure = self.test_at(revision_id).await?.scoring.measure;
        let all: Vec<_> = stored.iter().filter_map(|answer| answer.in_attempt(measure)).collect();
        let counting = answers::counting(&self.contest_by_id(contest_id).await?.round.rules, &all);
        let own = all.iter().filter(|answer| attempts.contains(&Some(answer.attempt)));
        let changed = own.filter(|answer| answer.ends_attempt != counting.contains(&answer.id));
        self.set_endings(&changed.map(|answer| (answer.id, !answer.ends_attempt)).collect::<Vec<_>>()).await
    }

    /// Each answer with whether it ends its attempt. Those that stop come first, as an attempt can have only one.
    pub async fn set_endings(&mut self, endings: &[(SubmissionId, bool)]) -> Result<()> {
        let sql = "UPDATE submissions SET ends_attempt = false
                   WHERE id IN (SELECT value ->> 0 FROM json_each(?1) WHERE NOT value ->> 1);
                   UPDATE submissions SET ends_attempt = true
                   WHERE id IN (SELECT value ->> 0 FROM json_each(?1) WHERE value ->> 1)";
        sqlx::query(sql).bind(Json(endings)).execute(self.connection()).await?;
        Ok(())
    }
}
