//! Right and wrong passwords, and the lock that follows from too many wrong ones.

use sqlx::FromRow;

use super::users::User;
use super::{Db, Transaction};
use crate::foundation::error::Result;
use crate::foundation::ids::UserId;
use crate::foundation::time::Moment;

/// From one address, or one known browser.
const FAILURES_BEFORE_LOCK: i64 = 10;
/// From all of them together. It locks out every browser that the account has not used.
const FAILURES_BEFORE_WIDE_LOCK: i64 = 100;
const MOST_KNOWN_BROWSERS: i64 = 50;

/// Where one try at an account's password comes from.
#[derive(FromRow)]
pub struct LoginSource {
    source: String,
    is_known: bool,
    own_failures: i64,
    all_failures: i64,
}

impl LoginSource {
    /// Whether the account's lock, if it has one, holds for this source.
    pub fn is_shut_out(&self) -> bool {
        self.own_failures >= FAILURES_BEFORE_LOCK || (!self.is_known && self.all_failures >= FAILURES_BEFORE_WIDE_LOCK)
    }
}

impl Db {
    /// A class may share one address, so a browser that the account has used counts by itself.
    pub async fn login_source(&mut self, user_id: UserId, browser: Option<&str>, address: &str) -> Result<LoginSource> {
        let sql = "WITH known AS (SELECT (SELECT digest FROM known_browsers WHERE user_id = ?1 AND digest = ?2) AS digest)
                   SELECT coalesce(digest, ?3) AS source, digest IS NOT NULL AS is_known, failed_logins AS all_failures,
                       coalesce((SELECT count FROM login_failures WHERE user_id = ?1 AND source = coalesce(digest, ?3)), 0)
                           AS own_failures
                   FROM known, users WHERE id = ?1";
        Ok(sqlx::query_as(sql).bind(user_id).bind(browser).bind(address).fetch_one(self.connection()).await?)
    }
}

impl Transaction {
    pub async fn unlock(&mut self, user_id: UserId) -> Result<()> {
        let sql = "UPDATE users SET failed_logins = 0, locked_until = NULL WHERE id = ?1;
                   DELETE FROM login_failures WHERE user_id = ?1";
        sqlx::query(sql).bind(user_id).execute(self.connection()).await?;
        Ok(())
    }

    /// Returns false if the password has changed, or the account was disabled, since it was checked.
    pub async fn note_login(&mut self, user: &User, browser: Option<&str>, now: Moment) -> Result<bool> {
        let sql = "DELETE FROM login_failures WHERE user_id = ?2;
                   INSERT OR REPLACE INTO known_browsers (user_id, digest, last_at) SELECT ?2, ?4, ?1 WHERE ?4 IS NOT NULL;
                   DELETE FROM known_browsers WHERE user_id = ?2 AND digest IN (
                       SELECT digest FROM known_browsers WHERE user_id = ?2 ORDER BY last_at DESC LIMIT -1 OFFSET ?5
                   );
                   UPDATE users SET failed_logins = 0, locked_until = NULL, last_login_at = ?1
                   WHERE id = ?2 AND password_hash = ?3 AND NOT is_disabled RETURNING id";
        let query = sqlx::query(sql).bind(now).bind(user.id).bind(&user.password_hash).bind(browser);
        Ok(!query.bind(MOST_KNOWN_BROWSERS).fetch_all(self.connection()).await?.is_empty())
    }

    /// Once a lock has run out, the counts start again.
    pub async fn note_failed_login(
        &mut self,
        user_id: UserId,
        from: LoginSource,
        now: Moment,
        lock_until: Moment,
    ) -> Result<()> {
        if self.user_by_id(user_id).await?.locked_until.is_some_and(|until| until <= now) {
            self.unlock(user_id).await?;
        }
        let sql = "INSERT INTO login_failures (user_id, source, count) VALUES (?1, ?2, 1)
                   ON CONFLICT DO UPDATE SET count = count + 1;
                   UPDATE users SET failed_logins = failed_logins + 1, locked_until = iif(
                       failed_logins + 1 >= ?4 OR (SELECT count FROM login_failures WHERE user_id = ?1 AND source = ?2) >= ?3,
                       ?5, locked_until)
                   WHERE id = ?1";
        let query = sqlx::query(sql).bind(user_id).bind(from.source).bind(FAILURES_BEFORE_LOCK);
        query.bind(FAILURES_BEFORE_WIDE_LOCK).bind(lock_until).execute(self.connection()).await?;
        Ok(())
    }
}
