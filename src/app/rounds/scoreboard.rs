//! Builds a contest's standings once for all their readers.

use std::sync::Arc;
use std::time::Instant;

use super::view::ContestView;
use crate::app::access::{Action, Actor};
use crate::app::standings::cache::Built;
use crate::app::standings::{RankingInput, Standings};
use crate::app::{App, lookup};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::time::Moment;
use crate::store::contests::Contest;

/// Staff see through a freeze only when they ask for `live`, since their screen may be the projector.
pub async fn standings(app: &App, actor: &Actor, view: &ContestView, live: bool) -> Result<Arc<Standings>> {
    let ContestView { contest, now, .. } = view;
    if live {
        actor.require(Action::SeeRoundWork(contest.id))?;
    } else if !view.audience.shows_board {
        if contest.round.rules.hides_scoreboard() {
            return Err(Error::forbidden(msg!("scoreboard-hidden")));
        }
        actor.account()?;
        return Err(Error::forbidden(msg!("scoreboard-for-entrants")));
    }
    cached(app, contest, view.audience.cutoff.filter(|_| !live), *now).await
}

/// The standings as they were frozen, and the true ones. The round must be over for everyone.
pub async fn to_reveal(app: &App, actor: &Actor, view: &ContestView) -> Result<[Arc<Standings>; 2]> {
    let ContestView { contest, now, .. } = view;
    let truth = standings(app, actor, view, true).await?;
    if !contest.round.is_over(*now) {
        return Err(Error::conflict(msg!("reveal-too-early").with_message("end", contest.round.end().message())));
    }
    Ok([cached(app, contest, contest.round.hidden_from(), *now).await?, truth])
}

/// The frozen standings with these cells opened, for a round whose points depend on the best answer.
pub async fn partly_revealed(
    app: &App,
    actor: &Actor,
    view: &ContestView,
    opened: Vec<(usize, usize)>,
) -> Result<Option<Standings>> {
    let ContestView { contest, now, .. } = view;
    actor.require(Action::SeeRoundWork(contest.id))?;
    if !app.store.contest_tests(contest.id).await?.iter().any(|test| test.scoring.measure.has_objective()) {
        return Ok(None);
    }
    let input = RankingInput::read(&mut app.store.read().await?, contest.clone()).await?;
    let (cutoff, now) = (contest.round.hidden_from(), *now);
    app.pools.ranking.run(move || Ok(Some(input.rank_opening(cutoff, now, &opened)))).await
}

async fn cached(app: &App, contest: &Contest, cutoff: Option<Moment>, now: Moment) -> Result<Arc<Standings>> {
    let slot =
        app.caches.standings.get_or_insert_with(&(contest.id, cutoff.is_some()), || Ok::<_, Error>(Arc::default()))?;
    let under_these_rules = || slot.latest().clone().filter(|built| built.standings.follow(contest, cutoff));

    let mut input = match under_these_rules() {
        Some(built) if built.is_reusable(contest) => return Ok(built.standings),
        // In a crowd, one reader builds the next standings and the others do not wait for them.
        Some(built) if built.may_lag() => match slot.input.try_lock() {
            Ok(input) => input,
            Err(_) => return Ok(built.standings),
        },
        _ => slot.input.lock().await,
    };
    let latest_play = app.store.read().await?.latest_play(contest.id).await?;
    if let Some(built) = under_these_rules().filter(|built| built.standings.are_current(contest, latest_play, now)) {
        return Ok(built.standings);
    }
    let built = build(app, &mut input, contest, cutoff).await?;
    *slot.latest() = Some(built.clone());
    Ok(built.standings)
}

/// `kept` is the input of the last build. If this build is abandoned, the next reads its input anew.
async fn build(app: &App, kept: &mut Option<RankingInput>, contest: &Contest, cutoff: Option<Moment>) -> Result<Built> {
    let began = Instant::now();
    let mut db = app.store.read().await?;
    let input = match kept.take() {
        Some(input) => input.refreshed(&mut db, contest).await?,
        None => RankingInput::read(&mut db, contest.clone()).await?,
    };
    drop(db);
    let reading_time = began.elapsed();
    let now = app.clock.now();
    let rank = move || {
        let standings = Arc::new(input.rank(cutoff, now));
        let ranking_time = began.elapsed() - reading_time;
        Ok((input, Built { standings, finished_at: Instant::now(), reading_time, ranking_time }))
    };
    let (input, built) = app.pools.ranking.run(rank).await?;
    *kept = Some(input);
    Ok(built)
}

/// The true standings at this moment, whatever is frozen or cached.
pub async fn true_standings(app: &App, actor: &Actor, slug: &str) -> Result<Standings> {
    let contest = lookup::round(&mut app.store.read().await?, slug).await?;
    actor.require(Action::SeeRoundWork(contest.id))?;
    fresh_standings(app, contest, None).await
}

/// Uploads from `cutoff` on are hidden.
pub(in crate::app) async fn fresh_standings(app: &App, contest: Contest, cutoff: Option<Moment>) -> Result<Standings> {
    let input = RankingInput::read(&mut app.store.read().await?, contest).await?;
    let now = app.clock.now();
    app.pools.background.run(move || Ok(input.rank(cutoff, now))).await
}
