//! The graded uploads of a contest, as its limits and the rule `one_verdict` count them.

use sqlx::FromRow;

use super::Db;
use crate::contest::limits::SpentTry;
use crate::contest::sendings::Sending;
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::{ContestId, DatasetId, Digest, SubmissionId, TestId, UserId};
use crate::foundation::time::Moment;

#[derive(FromRow)]
struct StoredSending {
    user_id: UserId,
    window_started_at: Option<Moment>,
    slug: String,
    number: i64,
    started_at: Moment,
    received_at: Moment,
    ungraded: i64,
    wrong: i64,
    is_struck: bool,
}

impl From<StoredSending> for Sending {
    fn from(stored: StoredSending) -> Self {
        Self {
            contestant: stored.user_id,
            window_started_at: stored.window_started_at,
            problem: stored.slug,
            attempt_number: stored.number,
            started_at: stored.started_at,
            received_at: stored.received_at,
            ungraded: stored.ungraded,
            wrong: stored.wrong,
            is_struck: stored.is_struck,
        }
    }
}

/// Joins each attempt `a` to its graded uploads `s`.
macro_rules! graded_uploads {
    () => {
        " attempts a CROSS JOIN submissions s INDEXED BY submissions_by_attempt
              ON s.attempt_id = a.id AND s.verdict NOT IN ('rejected', 'late', 'unjudged') "
    };
}

/// Selects the columns of a [`StoredSending`], in the order of arrival.
macro_rules! sendings {
    ($condition:literal) => {
        concat!(
            "SELECT a.user_id, p.slug, a.number, a.started_at, s.received_at, w.started_at AS window_started_at,
                    sum(s.verdict != 'accepted') AS wrong, max(s.is_struck) AS is_struck,
                    (SELECT count(*) FROM contest_tests scored JOIN tests ON tests.id = scored.test_id
                     WHERE scored.contest_id = a.contest_id AND tests.problem_id = p.id
                         AND scored.points > 0 AND NOT scored.is_sample AND NOT scored.is_void)
                        - count(DISTINCT a.test_id) AS ungraded
             FROM",
            graded_uploads!(),
            "CROSS JOIN contest_tests ct ON ct.contest_id = a.contest_id AND ct.test_id = a.test_id
             CROSS JOIN tests t ON t.id = a.test_id
             CROSS JOIN problems p ON p.id = t.problem_id
             LEFT JOIN window_starts w ON (w.user_id, w.contest_id) = (a.user_id, a.contest_id)
             WHERE ct.points > 0 AND NOT ct.is_sample AND NOT ct.is_void AND ",
            $condition,
            " GROUP BY a.user_id, p.id, a.number, s.received_at ORDER BY min(s.id)"
        )
    };
}

impl Db {
    /// An upload that only a rejudge has graded was free, so it is left out unless it ends its attempt.
    pub async fn spent_tries(
        &mut self,
        user_id: UserId,
        contest_id: ContestId,
        test_id: TestId,
    ) -> Result<Vec<SpentTry>> {
        let sql = concat!(
            "SELECT s.received_at, s.verdict = 'accepted' FROM",
            graded_uploads!(),
            "WHERE a.user_id = ? AND a.contest_id = ? AND a.test_id = ? AND NOT s.is_struck
                 AND (s.ends_attempt OR NOT EXISTS (
                     SELECT 1 FROM past_verdicts WHERE submission_id = s.id AND verdict IN ('rejected', 'unjudged')
                 ))"
        );
        let rows =
            sqlx::query_as(sql).bind(user_id).bind(contest_id).bind(test_id).fetch_all(self.connection()).await?;
        Ok(rows.into_iter().map(|(received_at, is_accepted)| SpentTry { received_at, is_accepted }).collect())
    }

    pub async fn sendings(&mut self, contest_id: ContestId) -> Result<Vec<Sending>> {
        let query = sqlx::query_as::<_, StoredSending>(sendings!("a.contest_id = ?")).bind(contest_id);
        Ok(query.fetch_all(self.connection()).await?.into_iter().map(Sending::from).collect())
    }

    pub async fn sendings_by(&mut self, user_id: UserId, contest_id: ContestId, slug: &str) -> Result<Vec<Sending>> {
        let stored: Vec<StoredSending> = sqlx::query_as(sendings!("a.user_id = ? AND a.contest_id = ? AND p.slug = ?"))
            .bind(user_id)
            .bind(contest_id)
            .bind(slug)
            .fetch_all(self.connection())
            .await?;
        Ok(stored.into_iter().map(Sending::from).collect())
    }

    /// The sending that a submission is a file of. There is none while none of its files is graded.
    pub async fn sending_with(&mut self, submission_id: SubmissionId) -> Result<Option<Sending>> {
        let stored: Option<StoredSending> = sqlx::query_as(sendings!(
            "(a.user_id, a.contest_id, a.number, s.received_at, p.id) = (
                 SELECT own.user_id, own.contest_id, attempts.number, own.received_at, tests.problem_id
                 FROM submissions own JOIN attempts ON attempts.id = own.attempt_id JOIN tests ON tests.id = own.test_id
                 WHERE own.id = ?
             )"
        ))
        .bind(submission_id)
        .fetch_optional(self.connection())
        .await?;
        Ok(stored.map(Sending::from))
    }

    /// The late files of the sending that a submission is a file of, itself among them.
    pub async fn late_files_with(&mut self, submission_id: SubmissionId) -> Result<Vec<String>> {
        let sql = "SELECT s.public_id FROM submissions own
                   JOIN submissions s INDEXED BY submissions_by_user
                       ON (s.user_id, s.contest_id, s.received_at) = (own.user_id, own.contest_id, own.received_at)
                   JOIN attempts a ON a.id = s.attempt_id JOIN attempts own_attempt ON own_attempt.id = own.attempt_id
                   JOIN tests t ON t.id = s.test_id JOIN tests own_test ON own_test.id = own.test_id
                   JOIN contest_tests ct ON ct.contest_id = s.contest_id AND ct.test_id = s.test_id
                   WHERE own.id = ? AND s.verdict = 'late' AND ct.points > 0 AND NOT ct.is_sample AND NOT ct.is_void
                       AND a.number = own_attempt.number AND t.problem_id = own_test.problem_id
                   ORDER BY s.id";
        Ok(sqlx::query_scalar(sql).bind(submission_id).fetch_all(self.connection()).await?)
    }

    /// The fingerprint of a test's stored answer.
    pub async fn answer_fingerprint(&mut self, dataset_id: DatasetId) -> Result<Digest> {
        let sql = "SELECT expected_fingerprint FROM datasets WHERE id = ?";
        let bytes: Vec<u8> = sqlx::query_scalar(sql).bind(dataset_id).fetch_one(self.connection()).await?;
        Digest::try_from(&bytes[..]).map_err(Error::internal)
    }
}
