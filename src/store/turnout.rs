//! How busy a round is, and who has been busy lately.

use sqlx::FromRow;

use super::users::User;
use super::{Db, PAGE};
use crate::foundation::error::Result;
use crate::foundation::ids::ContestId;
use crate::foundation::time::Moment;

/// So many of the latest uploads say who has been busy.
const RECENT_UPLOADS: i64 = 2000;

#[derive(Clone, Copy, FromRow)]
pub struct Turnout {
    pub entrants: i64,
    /// Those of them who have taken an input or sent an answer.
    pub begun: i64,
    pub unanswered: i64,
    pub refused_devices: i64,
}

impl Db {
    pub async fn turnout(&mut self, contest_id: ContestId) -> Result<Turnout> {
        let sql = "SELECT count(*) AS entrants,
                       count(*) FILTER (WHERE EXISTS (SELECT 1 FROM attempts WHERE user_id = e.user_id AND contest_id = ?1)) AS begun,
                       (SELECT count(*) FROM questions WHERE contest_id = ?1 AND answer IS NULL) AS unanswered,
                       (SELECT count(*) FROM devices WHERE contest_id = ?1 AND refused_at IS NOT NULL) AS refused_devices
                   FROM entries e WHERE contest_id = ?1 AND NOT is_struck AND NOT has_left AND team_id IS NULL";
        Ok(sqlx::query_as(sql).bind(contest_id).fetch_one(self.connection()).await?)
    }

    /// A page of the contestants who are locked or have uploaded lately.
    pub async fn busy_contestants(&mut self, now: Moment) -> Result<Vec<User>> {
        let sql = "SELECT * FROM users WHERE role = 'contestant' AND NOT is_disabled
                   AND (locked_until > ?1 OR id IN (SELECT user_id FROM submissions ORDER BY id DESC LIMIT ?2)
                       OR id IN (SELECT user_id FROM batches ORDER BY rowid DESC LIMIT ?2))
                   ORDER BY locked_until > ?1 DESC, login LIMIT ?3";
        Ok(sqlx::query_as(sql).bind(now).bind(RECENT_UPLOADS).bind(PAGE).fetch_all(self.connection()).await?)
    }
}
