//! What lets someone go on with the program that they were writing.

use crate::app::App;
use crate::app::access;
use crate::app::access::Actor;
use crate::foundation::error::Result;
use crate::foundation::ids::{self, Digest};
use crate::store::contests::Contest;
use crate::store::problems::StoredProblem;

/// The id of the actor's last submission here that came with a Python source. `contest` is `None` for practice.
pub async fn last_in_python(
    app: &App,
    actor: &Actor,
    problem: &StoredProblem,
    contest: Option<&Contest>,
) -> Result<Option<String>> {
    let contest_id = contest.map(|contest| contest.id);
    let Some(user_id) = access::entrant_id(app, actor, contest_id).await? else { return Ok(None) };
    app.store.read().await?.last_python_source(user_id, problem.id, contest_id).await
}

/// With this a browser encrypts the account's drafts, so that the next person at that computer cannot read them.
pub async fn draft_key(app: &App, actor: &Actor) -> Result<Option<Digest>> {
    let Some(user_id) = actor.user_id() else { return Ok(None) };
    Ok(Some(ids::digest(format!("drafts of {user_id}: {}", app.secret().await?).as_bytes())))
}
