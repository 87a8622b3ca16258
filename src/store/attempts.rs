//! Inputs taken in a contest.

use sqlx::FromRow;

use super::Db;
use crate::contest::Round;
use crate::foundation::error::Result;
use crate::foundation::ids::Digest;
use crate::foundation::time::Moment;
use crate::grading::Verdict;

/// With all that decides when it ends, as that stands now.
#[derive(Clone, FromRow)]
pub struct Attempt {
    pub id: i64,
    pub public_id: String,
    pub user_id: i64,
    pub contest_id: i64,
    pub test_id: i64,
    pub number: i64,
    pub revision_id: i64,
    pub dataset_id: i64,
    pub is_personal: bool,
    pub is_sample: bool,
    #[sqlx(json)]
    pub round: Round,
    timer_ends_at: Option<Moment>,
    extra_ms: i64,
    /// Of the upload that ended it.
    pub verdict: Option<Verdict>,
    pub is_struck: Option<bool>,
    pub has_uploads: bool,
}

pub struct NewAttempt {
    pub public_id: String,
    pub user_id: i64,
    pub contest_id: i64,
    pub test_id: i64,
    pub number: i64,
    pub revision_id: i64,
    pub is_personal: bool,
    pub started_at: Moment,
    pub timer_ends_at: Option<Moment>,
}

/// As much of an attempt as ranking needs.
pub struct Played {
    pub user_id: i64,
    pub test_id: i64,
    pub timer_ends_at: Option<Moment>,
    pub received_at: Option<Moment>,
    pub is_right: bool,
}

impl Attempt {
    pub fn expires_at(&self) -> Moment {
        self.round.attempt_expires_at(self.timer_ends_at, self.extra_ms)
    }

    pub fn is_open(&self, now: Moment) -> bool {
        self.verdict.is_none() && now < self.expires_at()
    }
}

macro_rules! attempts {
    ($rest:literal) => {
        concat!(
            "SELECT a.*, c.round, e.extra_ms, ct.is_sample, s.verdict, s.is_struck,
                    EXISTS (SELECT 1 FROM submissions WHERE attempt_id = a.id) AS has_uploads
             FROM attempts a CROSS JOIN contests c ON c.id = a.contest_id
             CROSS JOIN entries e ON e.contest_id = a.contest_id AND e.user_id = a.user_id
             CROSS JOIN contest_tests ct ON ct.contest_id = a.contest_id AND ct.test_id = a.test_id
             LEFT JOIN submissions s ON s.attempt_id = a.id AND s.ends_attempt ",
            $rest
        )
    };
}

impl Db {
    pub async fn attempt(&mut self, public_id: &str) -> Result<Option<Attempt>> {
        Ok(sqlx::query_as(attempts!("WHERE a.public_id = ?")).bind(public_id).fetch_optional(self.link()).await?)
    }

    pub async fn last_attempt(&mut self, user_id: i64, contest_id: i64, test_id: i64) -> Result<Option<Attempt>> {
        let sql =
            attempts!("WHERE a.user_id = ? AND a.contest_id = ? AND a.test_id = ? ORDER BY a.number DESC LIMIT 1");
        Ok(sqlx::query_as(sql).bind(user_id).bind(contest_id).bind(test_id).fetch_optional(self.link()).await?)
    }

    pub async fn attempts_of(&mut self, user_id: i64, contest_id: i64) -> Result<Vec<Attempt>> {
        let sql = attempts!("WHERE a.user_id = ? AND a.contest_id = ? ORDER BY a.test_id, a.number");
        Ok(sqlx::query_as(sql).bind(user_id).bind(contest_id).fetch_all(self.link()).await?)
    }

    /// The personal attempts that an output is the right answer to.
    pub async fn attempts_answered_by(&mut self, contest_id: i64, fingerprint: &Digest) -> Result<Vec<Attempt>> {
        let sql = attempts!(
            "WHERE a.dataset_id IN (SELECT id FROM datasets WHERE expected_fingerprint = ?) AND +a.contest_id = ? AND a.is_personal"
        );
        Ok(sqlx::query_as(sql).bind(&fingerprint[..]).bind(contest_id).fetch_all(self.link()).await?)
    }

    pub async fn shared_dataset(&mut self, contest_id: i64, test_id: i64) -> Result<Option<i64>> {
        let sql = "SELECT dataset_id FROM attempts WHERE contest_id = ? AND test_id = ? AND NOT is_personal LIMIT 1";
        Ok(sqlx::query_scalar(sql).bind(contest_id).bind(test_id).fetch_optional(self.link()).await?)
    }

    pub async fn add_attempt(&mut self, new: &NewAttempt, dataset_id: i64) -> Result<()> {
        let sql = "INSERT INTO attempts (public_id, user_id, contest_id, test_id, number, revision_id, dataset_id, is_personal, started_at, timer_ends_at)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        let query = sqlx::query(sql)
            .bind(&new.public_id)
            .bind(new.user_id)
            .bind(new.contest_id)
            .bind(new.test_id)
            .bind(new.number);
        let query = query
            .bind(new.revision_id)
            .bind(dataset_id)
            .bind(new.is_personal)
            .bind(new.started_at)
            .bind(new.timer_ends_at);
        query.execute(self.link()).await?;
        Ok(())
    }

    /// Lengthens the timer of each latest attempt that has no graded upload, for one contestant or
    /// all. One that has just run out opens again, which is what an outage calls for.
    pub async fn extend_timers(
        &mut self,
        contest_id: i64,
        user_id: Option<i64>,
        milliseconds: i64,
        now: Moment,
    ) -> Result<()> {
        let sql = "UPDATE attempts AS a SET timer_ends_at = timer_ends_at + ?1
                   WHERE contest_id = ?2 AND user_id = coalesce(?3, user_id) AND timer_ends_at + ?1 > ?4
                   AND NOT EXISTS (SELECT 1 FROM submissions WHERE attempt_id = a.id AND ends_attempt)
                   AND NOT EXISTS (SELECT 1 FROM attempts WHERE (user_id, contest_id, test_id) = (a.user_id, a.contest_id, a.test_id) AND number > a.number)";
        sqlx::query(sql).bind(milliseconds).bind(contest_id).bind(user_id).bind(now).execute(self.link()).await?;
        Ok(())
    }

    pub async fn first_attempt_at(&mut self, contest_id: i64) -> Result<Option<Moment>> {
        Ok(sqlx::query_scalar("SELECT min(started_at) FROM attempts WHERE contest_id = ?")
            .bind(contest_id)
            .fetch_one(self.link())
            .await?)
    }

    /// In the order of their uploads, without those that were struck.
    pub async fn played(&mut self, contest_id: i64) -> Result<Vec<Played>> {
        let sql = "SELECT json_group_array(json_array(a.user_id, a.test_id, timer_ends_at, received_at, verdict IS 'accepted') ORDER BY s.id)
                   FROM attempts a LEFT JOIN submissions s ON s.attempt_id = a.id AND s.ends_attempt
                   WHERE a.contest_id = ? AND s.is_struck IS NOT true";
        let played = |(user_id, test_id, timer, received, right): (_, _, Option<i64>, Option<i64>, u8)| Played {
            user_id,
            test_id,
            timer_ends_at: timer.map(Moment),
            received_at: received.map(Moment),
            is_right: right == 1,
        };
        Ok(self.many_rows(sql, contest_id).await?.into_iter().map(played).collect())
    }

    /// The contest's latest attempt and submission. Within a version of its standings, both only grow.
    pub async fn latest_play(&mut self, contest_id: i64) -> Result<(i64, i64)> {
        let sql = "SELECT coalesce((SELECT max(id) FROM attempts WHERE contest_id = ?1), 0), coalesce((SELECT max(id) FROM submissions WHERE contest_id = ?1), 0)";
        Ok(sqlx::query_as(sql).bind(contest_id).fetch_one(self.link()).await?)
    }
}
