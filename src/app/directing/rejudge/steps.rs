//! Stores a rejudge in short transactions, and yet whole or not at all.
//!
//! Its changes are first written down as steps, which nothing else reads. One commit then decides it. If its process
//! ends before that, nothing has changed. If it ends afterwards, the server or the next command takes the other steps.

use std::time::Duration;

use super::Correction;
use crate::app::access::Actor;
use crate::app::{App, audit};
use crate::contest::Feedback;
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::{ContestId, UserId};
use crate::foundation::message::{Message, msg};
use crate::foundation::progress::Progress;
use crate::foundation::time::MINUTE;
use crate::store::Db;
use crate::store::news::Notice;
use crate::store::rejudge_steps::{RejudgeStep, UnfinishedRejudge};

/// Writing the steps down takes seconds, so after this long their process is taken to have ended.
const LONGEST_PLANNING_MS: i64 = 60 * MINUTE;
const PAUSE_BETWEEN_LOOKS: Duration = Duration::from_secs(2);
/// A process that is still at work takes many steps in this time.
const LONGEST_STANDSTILL: Duration = Duration::from_millis(300);

pub(super) async fn decide(
    app: &App,
    actor: &Actor,
    slug: &str,
    corrections: Vec<Correction>,
    summary: Message,
) -> Result<()> {
    let mut writer = app.store.write_in_chunks().await?;
    let id = writer.db().plan_rejudge(slug, app.clock.now()).await?;
    for Correction { old, mut new, fresh, regrades, .. } in corrections {
        if let Some(data) = &fresh {
            new.dataset_id = writer.db().put_dataset(data).await?;
        }
        for regrade in [None].into_iter().chain(regrades.iter().map(Some)) {
            writer.db().add_rejudge_step(id, old, new, regrade).await?;
            writer = writer.commit_if_due().await?;
        }
    }
    let mut db = writer.into_db();
    if !db.decide_rejudge(id, app.clock.now()).await? {
        return Err(Error::conflict(msg!("rejudge-abandoned")));
    }
    audit::commit_as(app, db, actor, None, summary).await
}

/// Never returns. A command may be killed in the middle of its rejudge while the server goes on.
pub async fn keep_finishing(app: &App) {
    let announce = |doing| tracing::warn!("{doing}");
    loop {
        if let Err(error) = finish_what_was_cut_off(app, announce, &Progress::unwatched()).await {
            tracing::error!(%error, "cannot finish a rejudge");
        }
        tokio::time::sleep(PAUSE_BETWEEN_LOOKS).await;
    }
}

/// It takes over only at a standstill, since a second writer would fill the pauses that the first leaves for uploads.
pub async fn finish_what_was_cut_off(app: &App, announce: impl FnOnce(String), progress: &Progress) -> Result<()> {
    let Some(rejudge) = oldest_unfinished(app).await? else { return Ok(()) };
    let before = app.store.read().await?.rejudge_steps_left(rejudge.id).await?;
    tokio::time::sleep(LONGEST_STANDSTILL).await;
    let after = app.store.read().await?.rejudge_steps_left(rejudge.id).await?;
    if after != before {
        return Ok(());
    }
    let doing = if rejudge.is_decided { "finishing" } else { "dropping" };
    announce(format!("{doing} the rejudge of {}, which has come to a standstill", rejudge.slug));
    finish_what_is_decided(app, progress).await
}

/// Several processes may do this at once, since a step is deleted in the transaction that takes it.
pub(super) async fn finish_what_is_decided(app: &App, progress: &Progress) -> Result<()> {
    while let Some(rejudge) = oldest_unfinished(app).await? {
        finish(app, &rejudge, progress).await?;
    }
    Ok(())
}

async fn oldest_unfinished(app: &App) -> Result<Option<UnfinishedRejudge>> {
    app.store.read().await?.unfinished_rejudge(app.clock.now() + -LONGEST_PLANNING_MS).await
}

async fn finish(app: &App, rejudge: &UnfinishedRejudge, progress: &Progress) -> Result<()> {
    let total = app.store.read().await?.rejudge_steps_left(rejudge.id).await? as usize;
    let mut writer = app.store.write_in_chunks().await?;
    if !rejudge.is_decided && !writer.db().abandon_rejudge(rejudge.id).await? {
        return Ok(());
    }
    let mut done = 0;
    while let Some(step) = writer.db().next_rejudge_step(rejudge.id).await? {
        if !rejudge.is_decided || take(writer.db(), rejudge, &step).await? {
            writer.db().delete_rejudge_step(step.id).await?;
            done += 1;
            progress.report(msg!("step-storing-results"), done, total);
        }
        writer = writer.commit_if_due().await?;
    }
    writer.db().delete_rejudge(rejudge.id).await?;
    writer.into_db().commit().await
}

/// Returns false if the step has more to do.
async fn take(db: &mut Db, rejudge: &UnfinishedRejudge, step: &RejudgeStep) -> Result<bool> {
    let Some(regrade) = &step.regrade else {
        return db.reissue(step.old(), step.new).await;
    };
    // Another rejudge may have been here first.
    let is_changed = db.regrade(step.old(), step.new, regrade, rejudge.at).await?;
    if let Some((contest_id, user_id)) = regrade.affects.filter(|_| is_changed) {
        tell(db, rejudge, contest_id, user_id).await?;
    }
    Ok(true)
}

/// Where single verdicts are secret, so is whose changed, and everyone is told alike.
async fn tell(db: &mut Db, rejudge: &UnfinishedRejudge, contest_id: ContestId, user_id: UserId) -> Result<()> {
    let UnfinishedRejudge { slug, at, .. } = rejudge;
    let contest = db.contest_by_id(contest_id).await?;
    let rules = &contest.round.rules;
    let notice = if rules.feedback == Feedback::None || rules.has_one_verdict {
        Notice::ruling(contest_id, None, *at, msg!("news-rejudged-all", problem = slug))
    } else {
        Notice::ruling(contest_id, Some(user_id), *at, msg!("news-rejudged", problem = slug))
    };
    db.tell_once(notice.about(format!("/contests/{}/problems/{slug}#tests", contest.slug))).await
}
