//! Deleting a round that was made by mistake.

use crate::app::access::{Action, Actor};
use crate::app::{App, audit, lookup};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::store::Db;
use crate::store::contests::Contest;

/// How many uploads and marks would be deleted with it.
pub async fn work_in(app: &App, actor: &Actor, slug: &str) -> Result<i64> {
    let mut db = app.store.read().await?;
    let contest = find_to_delete(&mut db, actor, slug).await?;
    db.work_count(contest.id).await
}

/// People's work is only deleted by someone who has asked for that too.
pub async fn delete(app: &App, actor: &Actor, slug: &str, with_work: bool) -> Result<Message> {
    let mut db = app.store.write().await?;
    let contest = find_to_delete(&mut db, actor, slug).await?;
    let count = db.work_count(contest.id).await?;
    if count > 0 && !with_work {
        return Err(Error::conflict(msg!("contest-has-work", slug = slug, count = count)).in_field("name"));
    }
    let now = app.clock.now();
    let mut secrets = Vec::new();
    for problem in &contest.round.rules.problems {
        let schedule = db.schedule(problem).await?.unwrap_or_default();
        secrets.extend(schedule.is_hidden(now).then_some(problem));
    }
    db.delete_contest(contest.id).await?;
    for problem in secrets {
        db.keep_hidden(problem, now).await?;
    }
    let done = msg!("contest-log-deleted", slug = slug, count = count);
    audit::commit_as(app, db, actor, None, done.clone()).await?;
    Ok(done)
}

async fn find_to_delete(db: &mut Db, actor: &Actor, slug: &str) -> Result<Contest> {
    actor.require(Action::RunRounds)?;
    let contest = lookup::round(db, slug).await?;
    actor.require(Action::ChangeRound(&contest))?;
    Ok(contest)
}
