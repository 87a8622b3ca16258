//! What the bar on every page of a round shows beside the clock: news, and the timers that are running.

use std::cmp::Reverse;

use super::view::{self, ContestView, Timer};
use crate::app::App;
use crate::app::access::Actor;
use crate::app::nudges;
use crate::contest::{OwnClock, Phase};
use crate::foundation::error::{Kind, Result};
use crate::store::contests::Contest;
use crate::store::news::{NewsKind, Notice};

pub async fn view_with_bar(app: &App, actor: &Actor, slug: &str) -> Result<ContestView> {
    let view = view_with_news(app, actor, slug).await?;
    with_timer(app, view).await
}

/// Someone who has left a private round still has their files from it, and no bar.
pub async fn view_with_bar_if_known(app: &App, actor: &Actor, slug: &str) -> Result<Option<ContestView>> {
    match view_with_bar(app, actor, slug).await {
        Err(error) if error.kind == Kind::NotFound => Ok(None),
        view => view.map(Some),
    }
}

/// For a caller who has settled that the actor may know of the contest.
pub async fn view_of_with_bar(app: &App, actor: &Actor, contest: Contest) -> Result<ContestView> {
    let view = with_news(app, actor, view::of(app, actor, contest).await?).await?;
    with_timer(app, view).await
}

/// For a contestant this comes from the cache alone, since every open page asks for it again and again.
pub async fn view_with_news(app: &App, actor: &Actor, slug: &str) -> Result<ContestView> {
    with_news(app, actor, view::open(app, actor, slug).await?).await
}

async fn with_news(app: &App, actor: &Actor, mut view: ContestView) -> Result<ContestView> {
    let contest_id = view.contest.id;
    if view.entry.is_none() && !actor.teaches_in(contest_id) {
        return Ok(view);
    }
    let mut news = app.store.news(contest_id, None).await?.to_vec();
    if let Some(entry) = view.entry {
        news.extend_from_slice(&app.store.news(contest_id, Some(entry.user_id)).await?);
        // A waiting page keeps this in the cache, where it is needed in the second that the round starts.
        if view.phase() == Phase::Waiting {
            app.store.has_attempts(contest_id, entry.user_id).await?;
        }
    }
    if !actor.sees_all_work_in(contest_id) && news.iter().any(|item| item.notice.group_id.is_some()) {
        let classes = app.store.classes_of(actor.account()?.id).await?;
        let is_own = |id| classes.iter().any(|group| group.id == id) || actor.may_change_group(id);
        news.retain(|item| item.notice.group_id.is_none_or(is_own));
    }
    if view.require_reader(actor).is_err() {
        news.retain(|item| item.notice.reaches_waiting);
    }
    if view.entry.is_some() && view.rules().window_ms.is_some() {
        // What was ruled for an earlier sitting, such as more time or an input to take again, is not true for this one.
        let is_for_others = |notice: &Notice| {
            let was_before = view.own_clock.started_at.is_none_or(|start| notice.at < start);
            notice.kind == NewsKind::Ruling && notice.user_id.is_none() && was_before
        };
        news.retain(|item| !is_for_others(&item.notice));
    }
    news.sort_by_key(|item| Reverse(item.id));
    view.bar.news = news;
    // A large open round has no teachers, and its bar is asked for too often to look in vain.
    if !view.contest.groups.is_empty() {
        let unseen = nudges::unseen(app, actor).await?;
        view.bar.nudges = unseen.iter().filter(|nudge| nudge.contest_id == Some(contest_id)).cloned().collect();
    }
    if actor.sees_all_work_in(contest_id) {
        view.bar.unanswered = app.store.read().await?.unanswered_count(contest_id).await?;
        if view.rules().minds_devices() && !view.contest.round.is_over(view.now) {
            view.bar.refused_devices = app.store.read().await?.refused_device_count(contest_id).await?;
        }
        view.bar.still_playing = still_playing(app, &view).await?;
    }
    Ok(view)
}

pub async fn with_timer(app: &App, mut view: ContestView) -> Result<ContestView> {
    let Some(entry) = view.entry.filter(|_| view.phase() == Phase::Running) else { return Ok(view) };
    let tests = app.store.contest_tests(entry.contest_id).await?;
    if tests.iter().all(|test| test.timer_ms(view.rules()).is_none())
        || !app.store.has_attempts(entry.contest_id, entry.user_id).await?
    {
        return Ok(view);
    }
    let mut running = app.store.read().await?.timed_attempts_of(entry.user_id, entry.contest_id).await?;
    running.retain(|attempt| attempt.is_open(view.now));
    view.bar.timer = running.iter().min_by_key(|attempt| attempt.expires_at()).and_then(|first| {
        let test = tests.iter().find(|test| test.id == first.test_id)?;
        Some(Timer {
            attempt_id: first.public_id.clone(),
            test: format!("{}/{}", test.slug, test.name),
            ends_at: first.expires_at(),
            others: running.len() - 1,
        })
    });
    Ok(view)
}

async fn still_playing(app: &App, view: &ContestView) -> Result<Vec<String>> {
    let round = &view.contest.round;
    let mut logins = Vec::new();
    for user_id in round.extra_time().contestants().into_iter().filter(|_| view.phase() == Phase::Over) {
        let own_clock = OwnClock::new(user_id, app.store.window_start(view.contest.id, user_id).await?);
        if view.now < round.deadline(own_clock) && app.store.entry(view.contest.id, user_id).await?.is_some() {
            logins.push(app.store.read().await?.user_by_id(user_id).await?.login);
        }
    }
    Ok(logins)
}
