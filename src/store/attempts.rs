//! Inputs taken in a contest.

use std::collections::{BTreeMap, HashMap};

use futures_util::TryStreamExt;
use sqlx::FromRow;
use sqlx::types::Json;

use super::Db;
use super::Transaction;
use super::rejudging::IssuedInput;
use super::tests::{Joint, Test};
use crate::contest::disclosure::SentIn;
use crate::contest::tries::{Played, PlayedUpload};
use crate::contest::{AttemptTimes, OwnClock, Round, Successor};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::{
    AttemptId, ContestId, DatasetId, Digest, RepairId, RevisionId, SubmissionId, TestId, UserId,
};
use crate::foundation::message::msg;
use crate::foundation::time::Moment;
use crate::grading::Verdict;
use crate::scoring::Credit;

/// An attempt, with the current state of all that decides when it ends.
#[derive(Clone, FromRow)]
pub struct Attempt {
    pub id: AttemptId,
    pub public_id: String,
    pub user_id: UserId,
    pub contest_id: ContestId,
    pub test_id: TestId,
    pub number: i64,
    pub revision_id: RevisionId,
    pub dataset_id: DatasetId,
    pub is_personal: bool,
    pub is_sample: bool,
    /// Its test is no sample, and is worth points in this contest.
    pub is_scored: bool,
    /// A repair has voided its test or replaced its input, so it counts for nothing and takes no upload.
    pub is_void: bool,
    #[sqlx(json)]
    pub round: Round,
    #[sqlx(flatten)]
    times: StoredTimes,
    /// The verdict of the upload that ended it.
    pub verdict: Option<Verdict>,
    pub has_uploads: bool,
    is_waiting: bool,
}

pub struct NewAttempt {
    pub public_id: String,
    pub user_id: UserId,
    pub contest_id: ContestId,
    pub test_id: TestId,
    pub number: i64,
    pub revision_id: RevisionId,
    pub is_personal: bool,
    pub started_at: Moment,
    pub timer_ends_at: Option<Moment>,
    pub grants_before: i64,
}

/// The columns behind [`AttemptTimes`].
#[derive(Clone, Copy, FromRow)]
struct StoredTimes {
    user_id: UserId,
    window_started_at: Option<Moment>,
    started_at: Moment,
    timer_ends_at: Option<Moment>,
    grants_before: u32,
    next_started_at: Option<Moment>,
    next_grants_before: Option<u32>,
}

impl From<StoredTimes> for AttemptTimes {
    fn from(stored: StoredTimes) -> Self {
        let successor = stored.next_started_at.zip(stored.next_grants_before);
        Self {
            contestant: stored.user_id,
            window_started_at: stored.window_started_at,
            started_at: stored.started_at,
            timer_ends_at: stored.timer_ends_at,
            grants_before: stored.grants_before as usize,
            successor: successor.map(|(started_at, grants)| Successor { started_at, grants_before: grants as usize }),
        }
    }
}

#[derive(FromRow)]
struct StoredPlay {
    attempt_id: AttemptId,
    submission_id: Option<SubmissionId>,
    test_id: TestId,
    number: i64,
    is_waiting: bool,
    is_struck: Option<bool>,
    #[sqlx(flatten)]
    times: StoredTimes,
    received_at: Option<Moment>,
    verdict: Option<Verdict>,
    credit: Option<f64>,
    objective: Option<f64>,
}

impl From<StoredPlay> for Played {
    fn from(stored: StoredPlay) -> Self {
        let credit = stored.verdict.map_or(Credit::Nothing, |verdict| verdict.earned(stored.credit, stored.objective));
        let upload = stored.received_at.map(|received_at| PlayedUpload {
            received_at,
            credit,
            is_struck: stored.is_struck == Some(true),
        });
        Self {
            test: stored.test_id,
            number: stored.number,
            is_waiting: stored.is_waiting,
            times: stored.times.into(),
            upload,
        }
    }
}

/// A contest's latest attempt, submission and checker's verdict. Within a version of its standings, they only grow.
#[derive(Clone, Copy, Default, FromRow)]
pub struct LatestPlay {
    attempt_id: AttemptId,
    submission_id: SubmissionId,
    check_number: i64,
}

impl LatestPlay {
    pub fn includes(self, other: Self) -> bool {
        self.attempt_id >= other.attempt_id
            && self.submission_id >= other.submission_id
            && self.check_number >= other.check_number
    }
}

/// A contest's attempts, without the void ones. [`Db::catch_up_on_play`] adds what is new, which is all
/// that can change within a version of the standings.
#[derive(Clone, Default)]
pub struct PlayLog {
    /// Attempts without an upload come first, and the rest follow in the order of their uploads.
    attempts: BTreeMap<(Option<SubmissionId>, AttemptId), Played>,
    pub latest: LatestPlay,
}

impl PlayLog {
    /// As it would be if these were the uploads that ended these attempts.
    pub fn with_endings(&self, endings: &HashMap<AttemptId, Option<(SubmissionId, PlayedUpload)>>) -> Self {
        let changed = |(&(submission_id, id), &played): (&(_, AttemptId), &Played)| match endings.get(&id) {
            Some(ending) => {
                let (submission_id, upload) = ending.unzip();
                ((submission_id, id), Played { upload, ..played })
            }
            None => ((submission_id, id), played),
        };
        Self { attempts: self.attempts.iter().map(changed).collect(), latest: self.latest }
    }

    pub fn played(&self) -> impl Iterator<Item = &Played> + Clone {
        self.attempts.values()
    }
}

impl Attempt {
    /// `test` is its own. Its round has fixed whether that is scored.
    pub fn joint(&self, test: &Test) -> Option<Joint> {
        if self.round.rules.has_one_verdict && self.is_scored { Some(Joint::Problem) } else { test.joint(None) }
    }

    pub fn input(&self) -> IssuedInput {
        IssuedInput { revision_id: self.revision_id, dataset_id: self.dataset_id }
    }

    pub fn own_clock(&self) -> OwnClock {
        AttemptTimes::from(self.times).own_clock()
    }

    pub fn expires_at(&self) -> Moment {
        self.expires_under(&self.round)
    }

    /// For its round as that was before a change.
    pub fn expires_under(&self, round: &Round) -> Moment {
        round.attempt_expires_at(&self.times.into())
    }

    /// Whether it has no answer that is graded or with the checker.
    pub fn awaits_answer(&self) -> bool {
        self.verdict.is_none() && !self.is_waiting
    }

    pub fn is_open(&self, now: Moment) -> bool {
        self.verdict.is_none() && !self.is_void && !self.round.has_run_out(&self.times.into(), now)
    }
}

impl Db {
    pub async fn attempt(&mut self, public_id: &str) -> Result<Option<Attempt>> {
        Ok(sqlx::query_as("SELECT * FROM attempt_states WHERE public_id = ?")
            .bind(public_id)
            .fetch_optional(self.connection())
            .await?)
    }

    pub async fn attempt_by_id(&mut self, id: AttemptId) -> Result<Attempt> {
        Ok(sqlx::query_as("SELECT * FROM attempt_states WHERE id = ?").bind(id).fetch_one(self.connection()).await?)
    }

    pub async fn last_attempt(
        &mut self,
        user_id: UserId,
        contest_id: ContestId,
        test_id: TestId,
    ) -> Result<Option<Attempt>> {
        let attempt = sqlx::query_as(
            "SELECT * FROM attempt_states WHERE user_id = ? AND contest_id = ? AND test_id = ?
                                      ORDER BY number DESC LIMIT 1",
        )
        .bind(user_id)
        .bind(contest_id)
        .bind(test_id)
        .fetch_optional(self.connection())
        .await?;
        Ok(attempt)
    }

    pub async fn has_attempts(&mut self, contest_id: ContestId, user_id: UserId) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM attempts WHERE user_id = ? AND contest_id = ?)";
        Ok(sqlx::query_scalar(sql).bind(user_id).bind(contest_id).fetch_one(self.connection()).await?)
    }

    /// One contestant's attempts, sorted by test and then by number.
    pub async fn attempts_of(&mut self, user_id: UserId, contest_id: ContestId) -> Result<Vec<Attempt>> {
        let attempts = sqlx::query_as(
            "SELECT * FROM attempt_states WHERE user_id = ? AND contest_id = ? ORDER BY test_id, number",
        )
        .bind(user_id)
        .bind(contest_id)
        .fetch_all(self.connection())
        .await?;
        Ok(attempts)
    }

    /// One contestant's attempts that have a timer, and neither a graded upload nor a successor.
    pub async fn timed_attempts_of(&mut self, user_id: UserId, contest_id: ContestId) -> Result<Vec<Attempt>> {
        let sql = "SELECT * FROM attempt_states WHERE user_id = ? AND contest_id = ? AND timer_ends_at IS NOT NULL
                   AND verdict IS NULL AND next_started_at IS NULL";
        Ok(sqlx::query_as(sql).bind(user_id).bind(contest_id).fetch_all(self.connection()).await?)
    }

    pub async fn attempts_voided_by(&mut self, contest_id: ContestId, repair: RepairId) -> Result<Vec<Attempt>> {
        let query = sqlx::query_as("SELECT * FROM attempt_states WHERE contest_id = ? AND voided_by = ?");
        Ok(query.bind(contest_id).bind(repair).fetch_all(self.connection()).await?)
    }

    /// The personal attempts that an output is the right answer to.
    pub async fn attempts_answered_by(&mut self, contest_id: ContestId, fingerprint: &Digest) -> Result<Vec<Attempt>> {
        // The plus sign keeps SQLite from searching by the contest, which would read all of its attempts.
        let attempts = sqlx::query_as(
            "SELECT * FROM attempt_states WHERE dataset_id IN (SELECT id FROM datasets WHERE expected_fingerprint = ?)
                 AND +contest_id = ? AND is_personal",
        )
        .bind(&fingerprint[..])
        .bind(contest_id)
        .fetch_all(self.connection())
        .await?;
        Ok(attempts)
    }

    /// Whether the upload that ended an attempt had these bytes, and still stands.
    pub async fn was_ended_by(&mut self, id: AttemptId, digest: &Digest) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM submissions JOIN blobs b ON b.id = upload_id
                   WHERE attempt_id = ? AND ends_attempt AND NOT is_struck AND digest = ?)";
        Ok(sqlx::query_scalar(sql).bind(id).bind(&digest[..]).fetch_one(self.connection()).await?)
    }

    /// The input that everyone gets for this test, if anyone has taken it yet.
    pub async fn shared_dataset(&mut self, contest_id: ContestId, test_id: TestId) -> Result<Option<DatasetId>> {
        let dataset_id = sqlx::query_scalar(
            "SELECT dataset_id FROM attempts a WHERE contest_id = ? AND test_id = ? AND NOT is_personal
             AND NOT EXISTS (SELECT 1 FROM void_attempts WHERE attempt_id = a.id) LIMIT 1",
        )
        .bind(contest_id)
        .bind(test_id)
        .fetch_optional(self.connection())
        .await?;
        Ok(dataset_id)
    }

    /// Whether the contest plays another revision of the test by now.
    pub async fn is_replaced(&mut self, contest_id: ContestId, test: &Test) -> Result<bool> {
        let sql = "SELECT revision_id != ? FROM contest_tests WHERE contest_id = ? AND test_id = ?";
        let query = sqlx::query_scalar(sql).bind(test.revision_id).bind(contest_id).bind(test.id);
        Ok(query.fetch_optional(self.connection()).await?.unwrap_or(true))
    }

    /// When someone first took an input or started their window.
    pub async fn first_played_at(&mut self, contest_id: ContestId) -> Result<Option<Moment>> {
        let sql = "SELECT min(first) FROM (
                       SELECT min(started_at) AS first FROM attempts WHERE contest_id = ?1
                       UNION ALL SELECT min(started_at) FROM window_starts WHERE contest_id = ?1
                   )";
        Ok(sqlx::query_scalar(sql).bind(contest_id).fetch_one(self.connection()).await?)
    }

    /// Reads the attempts that are new to the log, and those that have gained an upload or a successor.
    pub async fn catch_up_on_play(&mut self, contest_id: ContestId, log: &mut PlayLog) -> Result<()> {
        // This is read first, so an upload that arrives meanwhile is at worst read twice.
        let latest = self.latest_play(contest_id).await?;
        if log.attempts.is_empty() {
            let all = sqlx::query_as("SELECT * FROM plays WHERE contest_id = ?").bind(contest_id);
            let keyed = |play: StoredPlay| ((play.submission_id, play.attempt_id), Played::from(play));
            let all: Vec<_> = all.fetch(self.connection()).map_ok(keyed).try_collect().await?;
            *log = PlayLog { attempts: all.into_iter().collect(), latest };
            return Ok(());
        }
        let changed: Vec<StoredPlay> = sqlx::query_as(
            "SELECT * FROM plays WHERE attempt_id IN (
                 SELECT id FROM attempts WHERE contest_id = ?1 AND id > ?2
                 UNION ALL
                 SELECT attempt_id FROM submissions INDEXED BY submissions_by_contest WHERE contest_id = ?1 AND id > ?3
                UNION ALL SELECT attempt_id FROM submissions WHERE contest_id = ?1 AND check_number > ?4
                 UNION ALL
                 SELECT old.id FROM attempts new CROSS JOIN attempts old
                     ON (old.user_id, old.contest_id, old.test_id) = (new.user_id, new.contest_id, new.test_id)
                         AND old.number = new.number - 1
                 WHERE new.contest_id = ?1 AND new.id > ?2
             )",
        )
        .bind(contest_id)
        .bind(log.latest.attempt_id)
        .bind(log.latest.submission_id)
        .bind(log.latest.check_number)
        .fetch_all(self.connection())
        .await?;
        for play in changed {
            log.attempts.remove(&(None, play.attempt_id));
            log.attempts.insert((play.submission_id, play.attempt_id), play.into());
        }
        log.latest = latest;
        Ok(())
    }

    /// Some contestants' attempts, as a [`PlayLog`] would list them.
    pub async fn played_by(&mut self, contest_id: ContestId, user_ids: &[UserId]) -> Result<Vec<Played>> {
        let plays: Vec<StoredPlay> = sqlx::query_as(
            "SELECT * FROM plays WHERE user_id IN (SELECT value FROM json_each(?)) AND +contest_id = ?
                            ORDER BY submission_id",
        )
        .bind(Json(user_ids))
        .bind(contest_id)
        .fetch_all(self.connection())
        .await?;
        Ok(plays.into_iter().map(Played::from).collect())
    }

    /// One contestant's attempts at some tests.
    pub async fn played_at(&mut self, user_id: UserId, contest_id: ContestId, tests: &[TestId]) -> Result<Vec<Played>> {
        let sql = "SELECT * FROM plays WHERE user_id = ? AND contest_id = ?
                   AND test_id IN (SELECT value FROM json_each(?)) ORDER BY submission_id";
        let query = sqlx::query_as::<_, StoredPlay>(sql).bind(user_id).bind(contest_id).bind(Json(tests));
        Ok(query.fetch_all(self.connection()).await?.into_iter().map(Played::from).collect())
    }

    pub async fn latest_play(&mut self, contest_id: ContestId) -> Result<LatestPlay> {
        let sql = "SELECT coalesce((SELECT max(id) FROM attempts WHERE contest_id = ?1), 0) AS attempt_id,
                          coalesce((SELECT max(id) FROM submissions WHERE contest_id = ?1), 0) AS submission_id,
                          coalesce((SELECT max(check_number) FROM submissions
                                    WHERE contest_id = ?1 AND check_number IS NOT NULL), 0) AS check_number";
        Ok(sqlx::query_as(sql).bind(contest_id).fetch_one(self.connection()).await?)
    }
}

impl Transaction {
    pub async fn add_attempt(&mut self, new: &NewAttempt, dataset_id: DatasetId) -> Result<()> {
        sqlx::query(
            "INSERT INTO attempts (public_id, user_id, contest_id, test_id, number, revision_id, dataset_id,
                                   is_personal, started_at, timer_ends_at, grants_before)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )
        .bind(&new.public_id)
        .bind(new.user_id)
        .bind(new.contest_id)
        .bind(new.test_id)
        .bind(new.number)
        .bind(new.revision_id)
        .bind(dataset_id)
        .bind(new.is_personal)
        .bind(new.started_at)
        .bind(new.timer_ends_at)
        .bind(new.grants_before)
        .execute(self.connection())
        .await?;
        Ok(())
    }
}

impl Attempt {
    pub fn file_name(&self, test: &Test) -> String {
        format!("{}-{}-attempt{}-{}.in", test.slug, test.name, self.number, &self.public_id[..4])
    }

    pub fn require_standing(&self) -> Result<()> {
        if self.is_void { Err(Error::conflict(msg!("attempt-void"))) } else { Ok(()) }
    }

    pub fn sent_in(&self) -> SentIn {
        SentIn::new(self.contest_id, &self.round.rules)
    }
}
