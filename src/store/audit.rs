//! The log of what staff have done.

use sqlx::FromRow;
use sqlx::types::Json;

use super::Transaction;
use super::{Db, PAGE};
use crate::foundation::error::Result;
use crate::foundation::ids::UserId;
use crate::foundation::message::Message;
use crate::foundation::time::Moment;

#[derive(FromRow)]
pub struct AuditEntry {
    pub id: i64,
    pub at: Moment,
    /// `None` for the command line.
    pub actor_id: Option<UserId>,
    /// With an id and no login, the account has been erased.
    pub actor_login: Option<String>,
    /// The account that it was done to, if any.
    pub subject_id: Option<UserId>,
    pub subject_login: Option<String>,
    #[sqlx(json)]
    pub message: Message,
}

impl Db {
    /// What was done to a round, and from `since` on to its problems, in order.
    pub async fn audit_of_round(&mut self, slug: &str, problems: &[String], since: Moment) -> Result<Vec<AuditEntry>> {
        let sql = "SELECT * FROM audit_entries WHERE message ->> '$.args.slug' = ?1
                 OR at >= ?3 AND message ->> '$.args.slug' IN (SELECT value FROM json_each(?2))
             ORDER BY id";
        Ok(sqlx::query_as(sql).bind(slug).bind(Json(problems)).bind(since).fetch_all(self.connection()).await?)
    }

    /// A page, latest first.
    pub async fn audit(&mut self, before: Option<i64>) -> Result<Vec<AuditEntry>> {
        let sql = "SELECT * FROM audit_entries WHERE id < ? ORDER BY id DESC LIMIT ?";
        Ok(sqlx::query_as(sql).bind(before.unwrap_or(i64::MAX)).bind(PAGE).fetch_all(self.connection()).await?)
    }
}

impl Transaction {
    pub async fn add_audit(
        &mut self,
        at: Moment,
        actor_id: Option<UserId>,
        subject_id: Option<UserId>,
        action: &Message,
    ) -> Result<()> {
        let sql = "INSERT INTO audit (at, actor_id, subject_id, message) VALUES (?, ?, ?, ?)";

        let insert = sqlx::query(sql).bind(at).bind(actor_id).bind(subject_id).bind(Json(action));
        insert.execute(self.connection()).await?;
        Ok(())
    }
}
