//! Commits what staff do together with its line in the audit log.
//!
//! The log stores messages, so the id of one that a release could have stored is never removed or renamed.

use crate::app::App;
use crate::app::access::Actor;
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::UserId;
use crate::foundation::message::{Message, msg};
use crate::store::Transaction;

/// Adds the action to the audit log and commits, so that neither happens without the other.
pub(in crate::app) async fn commit_as(
    app: &App,
    mut db: Transaction,
    actor: &Actor,
    subject_id: Option<UserId>,
    action: impl Into<Message>,
) -> Result<()> {
    db.add_audit(app.clock.now(), actor.user_id(), subject_id, &action.into()).await?;
    db.commit().await
}

/// For a change to tests: contests that have not started follow it.
pub(in crate::app) async fn commit_tests_as(
    app: &App,
    mut db: Transaction,
    actor: &Actor,
    action: Message,
) -> Result<()> {
    db.copy_tests_to_contests(app.clock.now(), None).await?;
    if let Some(slug) = db.objective_under_one_verdict().await? {
        return Err(Error::conflict(msg!("contest-one-verdict-objective", problem = slug)));
    }
    commit_as(app, db, actor, None, action).await
}

pub(in crate::app) fn in_contest(slug: &str, action: Message) -> Message {
    msg!("ruling-in-contest", slug = slug).with_message("action", action)
}
