//! Commits what staff do together with its line in the audit log.
//!
//! The log stores messages, so the id of one that a release could have stored is never removed or renamed.

use crate::app::access::Actor;
use crate::app::runtime::clock::Clock;
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::UserId;
use crate::foundation::message::{Message, msg};
use crate::store::Db;

pub struct AuditLog {
    pub(in crate::app) clock: Clock,
}

impl AuditLog {
    /// Adds the action to the audit log and commits, so that neither happens without the other.
    pub(in crate::app) async fn commit_as(
        &self,
        mut db: Db,
        actor: &Actor,
        subject_id: Option<UserId>,
        action: impl Into<Message>,
    ) -> Result<()> {
        db.add_audit(self.clock.now(), actor.user_id(), subject_id, &action.into()).await?;
        db.commit().await
    }

    /// For a change to tests: contests that have not started follow it.
    pub(in crate::app) async fn commit_tests_as(&self, mut db: Db, actor: &Actor, action: Message) -> Result<()> {
        db.copy_tests_to_contests(self.clock.now(), None).await?;
        if let Some(slug) = db.objective_under_one_verdict().await? {
            return Err(Error::conflict(msg!("contest-one-verdict-objective", problem = slug)));
        }
        self.commit_as(db, actor, None, action).await
    }
}
