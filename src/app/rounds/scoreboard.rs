//! Builds a contest's standings once for all their readers.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::view::{ContestView, find_contest};
use crate::app::access::Actor;
use crate::app::runtime::clock::Clock;
use crate::app::runtime::pool::Pool;
use crate::app::standings::{RankingInput, Standings};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::ContestId;
use crate::foundation::message::msg;
use crate::foundation::time::Moment;
use crate::store::Store;
use crate::store::contests::Contest;
use crate::store::users::Role;

pub const MOST_CACHED: usize = 8;
/// With up to this many contestants, a reader sees every upload that came before the request.
const MOST_ALWAYS_FRESH: usize = 500;
/// With more, standings are reused for this long, or for as long as they took to build, so at most half a core goes on it.
const SHORTEST_LIFE: Duration = Duration::from_millis(400);

/// The key is the contest, and whether the standings hide uploads.
pub type Cache = quick_cache::sync::Cache<(ContestId, bool), Arc<Slot>>;

#[derive(Default)]
pub struct Slot {
    latest: Mutex<Option<Built>>,
    /// Whoever holds the lock builds the next standings.
    input: tokio::sync::Mutex<Option<RankingInput>>,
}

#[derive(Clone)]
struct Built {
    standings: Arc<Standings>,
    finished_at: Instant,
    reading_time: Duration,
    ranking_time: Duration,
}

impl Built {
    fn may_lag(&self) -> bool {
        self.standings.total() > MOST_ALWAYS_FRESH
    }

    /// A long reading counts only if the next build would have to read everything again.
    fn is_reusable(&self, contest: &Contest) -> bool {
        let reading_time = if self.standings.can_catch_up_with(contest) { Duration::ZERO } else { self.reading_time };
        let life = SHORTEST_LIFE.max(reading_time + self.ranking_time);
        self.may_lag() && self.finished_at.elapsed() < life
    }
}

impl Slot {
    fn latest(&self) -> MutexGuard<'_, Option<Built>> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Scoreboards {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) clock: Clock,
    pub(in crate::app) background_pool: Pool,
    pub(in crate::app) ranking_pool: Pool,
    pub(in crate::app) cache: Cache,
}

impl Scoreboards {
    /// Staff see through a freeze only when they ask for `live`, since their screen may be the projector.
    pub async fn standings(&self, actor: &Actor, view: &ContestView, live: bool) -> Result<Arc<Standings>> {
        let ContestView { contest, now, .. } = view;
        if live {
            actor.require_role_or(Role::Setter, actor.sees_all_work_in(contest.id))?;
        } else if !view.shows_board {
            if contest.round.rules.hides_scoreboard() {
                return Err(Error::forbidden(msg!("scoreboard-hidden")));
            }
            actor.account()?;
            return Err(Error::forbidden(msg!("scoreboard-for-entrants")));
        }
        let mut cutoff = contest.round.cutoff(*now);
        // From their own relative points, a later starter could work out the best objective so far.
        if contest.round.has_open_windows(*now) {
            let tests = self.store.contest_tests(contest.id).await?;
            if tests.iter().any(|test| test.scoring.measure.has_objective()) {
                cutoff = Some(contest.round.rules.start);
            }
        }
        self.cached(contest, cutoff.filter(|_| !live), *now).await
    }

    /// The standings as they were frozen, and the true ones. The round must be over for everyone.
    pub async fn to_reveal(&self, actor: &Actor, view: &ContestView) -> Result<[Arc<Standings>; 2]> {
        let ContestView { contest, now, .. } = view;
        let truth = self.standings(actor, view, true).await?;
        if !contest.round.is_over(*now) {
            return Err(Error::conflict(msg!("reveal-too-early").with_message("end", contest.round.end().message())));
        }
        Ok([self.cached(contest, contest.round.hidden_from(), *now).await?, truth])
    }

    async fn cached(&self, contest: &Contest, cutoff: Option<Moment>, now: Moment) -> Result<Arc<Standings>> {
        let slot = self.cache.get_or_insert_with(&(contest.id, cutoff.is_some()), || Ok::<_, Error>(Arc::default()))?;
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
        let latest_play = self.store.read().await?.latest_play(contest.id).await?;
        if let Some(built) = under_these_rules().filter(|built| built.standings.are_current(contest, latest_play, now))
        {
            return Ok(built.standings);
        }
        let built = self.build(&mut input, contest, cutoff).await?;
        *slot.latest() = Some(built.clone());
        Ok(built.standings)
    }

    /// `kept` is the input of the last build. If this build is abandoned, the next reads its input anew.
    async fn build(&self, kept: &mut Option<RankingInput>, contest: &Contest, cutoff: Option<Moment>) -> Result<Built> {
        let began = Instant::now();
        let mut db = self.store.read().await?;
        let input = match kept.take() {
            Some(input) => input.refreshed(&mut db, contest).await?,
            None => RankingInput::read(&mut db, contest.clone()).await?,
        };
        drop(db);
        let reading_time = began.elapsed();
        let now = self.clock.now();
        let rank = move || {
            let standings = Arc::new(input.rank(cutoff, now));
            let ranking_time = began.elapsed() - reading_time;
            Ok((input, Built { standings, finished_at: Instant::now(), reading_time, ranking_time }))
        };
        let (input, built) = self.ranking_pool.run(rank).await?;
        *kept = Some(input);
        Ok(built)
    }

    /// The true standings at this moment, whatever is frozen or cached.
    pub async fn true_standings(&self, actor: &Actor, slug: &str) -> Result<Standings> {
        let contest = find_contest(&mut self.store.read().await?, slug).await?;
        actor.require_role_or(Role::Setter, actor.sees_all_work_in(contest.id))?;
        self.fresh_standings(contest, None).await
    }

    /// Uploads from `cutoff` on are hidden.
    pub(in crate::app) async fn fresh_standings(&self, contest: Contest, cutoff: Option<Moment>) -> Result<Standings> {
        let input = RankingInput::read(&mut self.store.read().await?, contest).await?;
        let now = self.clock.now();
        self.background_pool.run(move || Ok(input.rank(cutoff, now))).await
    }
}
