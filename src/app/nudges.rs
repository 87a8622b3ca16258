//! Tells pupils of a new hint or comment, until they have opened its page.

use std::sync::Arc;

use super::App;
use super::access::Actor;
use crate::foundation::error::Result;
use crate::foundation::ids::{ContestId, SubmissionId};
use crate::store::nudges::Nudge;

/// The latest comes first.
pub async fn unseen(app: &App, actor: &Actor) -> Result<Arc<[Nudge]>> {
    match actor.user_id() {
        Some(user_id) => app.store.nudges_of(user_id).await,
        None => Ok(Arc::default()),
    }
}

/// For the hint on an upload, or without one for the comment on a round.
pub async fn note_seen(
    app: &App,
    actor: &Actor,
    contest_id: Option<ContestId>,
    submission_id: Option<SubmissionId>,
) -> Result<()> {
    let is_it = |nudge: &Nudge| (nudge.contest_id, nudge.submission_id) == (contest_id, submission_id);
    if !unseen(app, actor).await?.iter().any(is_it) {
        return Ok(());
    }
    let user_id = actor.account()?.id;
    app.store.write_together(move |db| Box::pin(db.drop_nudge(user_id, contest_id, submission_id))).await
}
