//! The log of what staff have done.

use sqlx::FromRow;
use sqlx::types::Json;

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
    /// The English, which is all that the first release stored.
    action: String,
    message: Option<Json<Message>>,
}

impl AuditEntry {
    pub fn action(&self) -> Message {
        match &self.message {
            Some(Json(message)) => message.clone(),
            None => self.action.clone().into(),
        }
    }
}

/// Selects the columns of an [`AuditEntry`].
macro_rules! entries {
    ($rest:literal) => {
        concat!(
            "SELECT audit.*, actor.login AS actor_login, subject.login AS subject_login FROM audit
             LEFT JOIN users actor ON actor.id = actor_id LEFT JOIN users subject ON subject.id = subject_id ",
            $rest
        )
    };
}

impl Db {
    pub async fn add_audit(
        &mut self,
        at: Moment,
        actor_id: Option<UserId>,
        subject_id: Option<UserId>,
        action: &Message,
    ) -> Result<()> {
        let sql = "INSERT INTO audit (at, actor_id, subject_id, action, message) VALUES (?, ?, ?, ?, ?)";
        let english = action.to_string();
        let insert = sqlx::query(sql).bind(at).bind(actor_id).bind(subject_id).bind(english).bind(Json(action));
        insert.execute(self.connection()).await?;
        Ok(())
    }

    /// What was done to a round, and from `since` on to its problems, in order. The first release stored no messages.
    pub async fn audit_of_round(&mut self, slug: &str, problems: &[String], since: Moment) -> Result<Vec<AuditEntry>> {
        let sql = entries!(
            "WHERE message ->> '$.args.slug' = ?1
                 OR message IS NULL AND (instr(action, ?1 || ': ') = 1 OR instr(action, 'the contest ' || ?1 || ':'))
                 OR at >= ?3 AND message ->> '$.args.slug' IN (SELECT value FROM json_each(?2))
             ORDER BY audit.id"
        );
        Ok(sqlx::query_as(sql).bind(slug).bind(Json(problems)).bind(since).fetch_all(self.connection()).await?)
    }

    /// A page, latest first.
    pub async fn audit(&mut self, before: Option<i64>) -> Result<Vec<AuditEntry>> {
        let sql = entries!("WHERE audit.id < ? ORDER BY audit.id DESC LIMIT ?");
        Ok(sqlx::query_as(sql).bind(before.unwrap_or(i64::MAX)).bind(PAGE).fetch_all(self.connection()).await?)
    }
}
