//! How far a new site has come.

use sqlx::FromRow;

use super::Db;
use crate::foundation::error::Result;

#[derive(Clone, Copy, FromRow)]
pub struct FirstSteps {
    pub has_pupils: bool,
    /// A problem was imported, or one that is built in was set or tried.
    pub has_chosen_a_problem: bool,
    pub has_seen_a_pupil: bool,
    pub has_backup: bool,
}

impl FirstSteps {
    pub fn are_done(self) -> bool {
        self.has_pupils && self.has_chosen_a_problem && self.has_seen_a_pupil && self.has_backup
    }
}

impl Db {
    pub async fn first_steps(&mut self) -> Result<FirstSteps> {
        let sql = "SELECT EXISTS (SELECT 1 FROM users WHERE role = 'contestant') AS has_pupils,
                       EXISTS (SELECT 1 FROM problems WHERE NOT is_builtin) OR EXISTS (SELECT 1 FROM contests)
                           OR EXISTS (SELECT 1 FROM submissions) AS has_chosen_a_problem,
                       EXISTS (SELECT 1 FROM users WHERE role = 'contestant'
                           AND last_login_at IS NOT NULL) AS has_seen_a_pupil,
                       EXISTS (SELECT 1 FROM audit WHERE message ->> '$.id' = 'audit-backup') AS has_backup";
        Ok(sqlx::query_as(sql).fetch_one(self.connection()).await?)
    }
}
