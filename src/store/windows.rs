//! When each contestant's own time began, in a round with a window.

use std::collections::HashMap;

use super::Db;
use super::Transaction;
use crate::foundation::error::Result;
use crate::foundation::ids::{ContestId, UserId};
use crate::foundation::time::Moment;

impl Db {
    pub async fn window_start(&mut self, contest_id: ContestId, user_id: UserId) -> Result<Option<Moment>> {
        let sql = "SELECT started_at FROM window_starts WHERE contest_id = ? AND user_id = ?";
        Ok(sqlx::query_scalar(sql).bind(contest_id).bind(user_id).fetch_optional(self.connection()).await?)
    }

    /// Of every entrant who is not struck. Those who have not started have `None`.
    pub async fn window_starts(&mut self, contest_id: ContestId) -> Result<HashMap<UserId, Option<Moment>>> {
        let sql = "SELECT user_id, started_at FROM entries LEFT JOIN window_starts USING (contest_id, user_id)
                   WHERE contest_id = ? AND NOT is_struck AND team_id IS NULL";
        Ok(sqlx::query_as(sql).bind(contest_id).fetch_all(self.connection()).await?.into_iter().collect())
    }
}

impl Transaction {
    /// A window that has begun stays as it is.
    pub async fn start_window(&mut self, contest_id: ContestId, user_id: UserId, now: Moment) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO window_starts (contest_id, user_id, started_at) VALUES (?, ?, ?)";
        sqlx::query(sql).bind(contest_id).bind(user_id).bind(now).execute(self.connection()).await?;
        Ok(())
    }
}
