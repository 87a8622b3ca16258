//! The one row of switches and totals.

use sqlx::FromRow;

use super::Db;
use super::Transaction;
use crate::foundation::error::Result;

#[derive(Clone, Copy, FromRow)]
pub struct Settings {
    pub is_registration_open: bool,
    /// Whether people without an account may practise.
    pub is_practice_open: bool,
    /// Whether anyone has ever set that switch.
    pub is_practice_chosen: bool,
    pub anonymous_bytes: i64,
    /// Whether programs may run on a system that cannot confine them.
    pub allows_unconfined: bool,
}

impl Db {
    pub async fn settings(&mut self) -> Result<Settings> {
        Ok(sqlx::query_as("SELECT * FROM settings").fetch_one(self.connection()).await?)
    }

    pub async fn installation_secret(&mut self) -> Result<String> {
        Ok(sqlx::query_scalar("SELECT hex(secret) FROM settings").fetch_one(self.connection()).await?)
    }
}

impl Transaction {
    /// `None` leaves a switch as it is.
    pub async fn set_switches(&mut self, registration: Option<bool>, practice: Option<bool>) -> Result<Settings> {
        let sql = "UPDATE settings SET is_registration_open = coalesce(?1, is_registration_open),
                   is_practice_open = coalesce(?2, is_practice_open), is_practice_chosen = is_practice_chosen OR ?2 IS NOT NULL
                   RETURNING *";
        Ok(sqlx::query_as(sql).bind(registration).bind(practice).fetch_one(self.connection()).await?)
    }

    pub async fn allow_unconfined(&mut self) -> Result<()> {
        sqlx::query("UPDATE settings SET allows_unconfined = true").execute(self.connection()).await?;
        Ok(())
    }

    /// Returns false, and counts nothing, if it would pass the budget.
    pub async fn spend_anonymous_bytes(&mut self, bytes: i64, budget: i64) -> Result<bool> {
        let sql = "UPDATE settings SET anonymous_bytes = anonymous_bytes + ?1 WHERE anonymous_bytes + ?1 <= ?2";
        Ok(sqlx::query(sql).bind(bytes).bind(budget).execute(self.connection()).await?.rows_affected() == 1)
    }
}
