//! The log of what staff have done.

use sqlx::FromRow;

use super::{Db, PAGE};
use crate::foundation::error::Result;
use crate::foundation::ids::UserId;
use crate::foundation::time::Moment;

#[derive(FromRow)]
pub struct AuditEntry {
    pub id: i64,
    pub at: Moment,
    pub actor: String,
    pub subject: String,
    pub action: String,
}

impl Db {
    pub async fn add_audit(
        &mut self,
        at: Moment,
        actor_id: Option<UserId>,
        subject_id: Option<UserId>,
        action: &str,
    ) -> Result<()> {
        let sql = "INSERT INTO audit (at, actor_id, subject_id, action) VALUES (?, ?, ?, ?)";
        sqlx::query(sql).bind(at).bind(actor_id).bind(subject_id).bind(action).execute(self.link()).await?;
        Ok(())
    }

    /// A page, latest first.
    pub async fn audit(&mut self, before: Option<i64>) -> Result<Vec<AuditEntry>> {
        let sql = "SELECT audit.id, at, action,
                          iif(actor_id IS NULL, '(command line)', coalesce(a.login, '(erased)')) AS actor,
                          iif(subject_id IS NULL, '', coalesce(s.login, '(erased)')) AS subject
                   FROM audit LEFT JOIN users a ON a.id = actor_id LEFT JOIN users s ON s.id = subject_id
                   WHERE audit.id < ? ORDER BY audit.id DESC LIMIT ?";
        Ok(sqlx::query_as(sql).bind(before.unwrap_or(i64::MAX)).bind(PAGE).fetch_all(self.link()).await?)
    }
}
