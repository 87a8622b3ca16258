//! A stored problem's life: hiding it, showing it, and deleting or archiving it.

use super::{installer, keepers};
use crate::app::access::Actor;
use crate::app::{App, audit};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::ContestId;
use crate::foundation::message::{Message, msg};
use crate::store::problems::StoredProblem;
use crate::store::rejudging::OutdatedUploads;
use crate::store::{Db, Transaction};

/// What deleting a problem comes to.
#[derive(Clone, Copy)]
pub enum Removal {
    Delete {
        uploads: i64,
    },
    /// A contest's results need it, or every start of the judge would bring it back.
    Archive,
}

pub async fn hide(app: &App, actor: &Actor, slug: &str) -> Result<Message> {
    let problem = keepers::changeable(app, actor, slug).await?;
    let mut db = app.store.write().await?;
    let schedule = db.schedule(slug).await?.unwrap_or_default();
    // Hiding it anew would stop a contest that awaits it from making it public.
    if !schedule.is_hidden(app.clock.now()) {
        db.set_hidden(problem.id, Some(app.clock.now())).await?;
    }
    record(app, db, actor, msg!("problem-hidden", slug = slug)).await
}

/// It also comes back from the archive.
pub async fn show(app: &App, actor: &Actor, slug: &str) -> Result<Message> {
    let problem = keepers::changeable(app, actor, slug).await?;
    let mut db = app.store.write().await?;
    db.set_hidden(problem.id, None).await?;
    db.set_archived(problem.id, false).await?;
    record(app, db, actor, msg!("problem-shown", slug = slug)).await
}

/// Whether a contest that is running or still to come has the problem.
pub async fn is_awaited(app: &App, actor: &Actor, slug: &str) -> Result<bool> {
    keepers::problem(app, actor, slug).await?;
    Ok(app.store.schedule(slug).await?.is_some_and(|schedule| schedule.is_awaited(app.clock.now())))
}

pub async fn outdated_uploads(
    app: &App,
    actor: &Actor,
    slug: &str,
    contest_id: Option<ContestId>,
) -> Result<OutdatedUploads> {
    let problem = keepers::problem(app, actor, slug).await?;
    app.store.read().await?.outdated_uploads(problem.id, contest_id).await
}

/// A warning for each running round that a change to the problem's tests has not reached.
pub async fn unaffected_rounds(app: &App, actor: &Actor, slug: &str) -> Result<Vec<Message>> {
    keepers::problem(app, actor, slug).await?;
    let rounds = app.store.read().await?.rounds_behind(slug, app.clock.now()).await?;
    Ok(rounds.iter().map(|round| msg!("round-unaffected", slug = round)).collect())
}

pub async fn planned_removal(app: &App, actor: &Actor, slug: &str) -> Result<Removal> {
    let problem = keepers::with_its_uploads(app, actor, slug).await?;
    removal(app, &mut app.store.read().await?, &problem).await
}

/// Uploads are only deleted by someone who has typed the problem's slug or title.
pub async fn remove(app: &App, actor: &Actor, slug: &str, typed_name: &str) -> Result<Message> {
    let problem = keepers::with_its_uploads(app, actor, slug).await?;
    let mut db = app.store.write().await?;
    let Removal::Delete { uploads } = removal(app, &mut db, &problem).await? else {
        db.set_archived(problem.id, true).await?;
        return record(app, db, actor, msg!("problem-archived", slug = slug)).await;
    };
    if uploads > 0 && ![slug, &problem.title].iter().any(|name| name.eq_ignore_ascii_case(typed_name.trim())) {
        return Err(Error::invalid(msg!("problem-has-uploads", slug = slug, count = uploads)).in_field("name"));
    }
    db.delete_problem(problem.id).await?;
    record(app, db, actor, msg!("problem-deleted", slug = slug, count = uploads)).await
}

async fn removal(app: &App, db: &mut Db, problem: &StoredProblem) -> Result<Removal> {
    if db.schedule(&problem.slug).await?.unwrap_or_default().is_awaited(app.clock.now()) {
        return Err(Error::conflict(msg!("problem-is-awaited", slug = problem.slug)));
    }
    if installer::is_seeded(problem) || db.is_in_any_contest(problem.id).await? {
        return Ok(Removal::Archive);
    }
    Ok(Removal::Delete { uploads: db.upload_count(problem.id).await? })
}

async fn record(app: &App, db: Transaction, actor: &Actor, done: Message) -> Result<Message> {
    audit::commit_tests_as(app, db, actor, done.clone()).await?;
    Ok(done)
}
