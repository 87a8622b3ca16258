//! Standings, built once for all their readers.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::app::actor::Actor;
use crate::app::contests::view::{ContestView, Contests};
use crate::app::runtime::clock::Clock;
use crate::app::runtime::pool::Pool;
use crate::contest::ranking::{self, Row, ScoredTest};
use crate::contest::tries::{self, Played};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::{AttemptId, ContestId, SubmissionId, TestId, UserId};
use crate::foundation::message::msg;
use crate::foundation::spreadsheet;
use crate::foundation::time::Moment;
use crate::store::Db;
use crate::store::Store;
use crate::store::contests::{Contest, Entrant};
use crate::store::users::Role;

pub const MOST_CACHED: usize = 8;
/// Up to so many contestants, a reader sees every upload that came before.
const MOST_ALWAYS_FRESH: usize = 500;
/// Beyond that, standings are kept for a second, or until building them takes a tenth of a core.
const SHORTEST_LIFE: Duration = Duration::from_secs(1);
const LIFE_PER_BUILD: u32 = 10;

/// By contest, and whether frozen.
pub type Cache = quick_cache::sync::Cache<(ContestId, bool), Arc<Slot>>;

#[derive(Default)]
pub struct Slot {
    latest: Mutex<Option<Arc<Standings>>>,
    building: tokio::sync::Mutex<()>,
}

pub struct Standings {
    rows: Vec<Row>,
    entrants: Vec<Entrant>,
    /// Of each one's row, by account.
    positions: HashMap<UserId, usize>,
    /// Uploads from then on are hidden.
    cutoff: Option<Moment>,
    standings_version: i64,
    latest_play: (AttemptId, SubmissionId),
    /// When the next open attempt runs out.
    next_expiry: Option<Moment>,
    kept_until: Instant,
}

impl Standings {
    pub fn total(&self) -> usize {
        self.rows.len()
    }

    pub fn rows(&self, skipped: usize, most: usize) -> impl Iterator<Item = (&Entrant, &Row)> {
        self.rows.iter().skip(skipped).take(most).map(|row| (&self.entrants[row.contestant], row))
    }

    pub fn position_of(&self, user_id: UserId) -> Option<usize> {
        self.positions.get(&user_id).copied()
    }

    pub fn frozen_since(&self, now: Moment) -> Option<Moment> {
        self.cutoff.filter(|&cutoff| cutoff <= now)
    }

    fn may_lag(&self) -> bool {
        self.total() > MOST_ALWAYS_FRESH
    }
}

impl Slot {
    fn latest(&self) -> std::sync::MutexGuard<'_, Option<Arc<Standings>>> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Scoreboards {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) clock: Clock,
    pub(in crate::app) background_pool: Pool,
    pub(in crate::app) ranking_pool: Pool,
    pub(in crate::app) cache: Cache,
    pub(in crate::app) contests: Arc<Contests>,
}

impl Scoreboards {
    /// Staff see through a freeze only when they ask for `live`, since their screen may be the projector.
    pub async fn standings(&self, actor: &Actor, view: &ContestView, live: bool) -> Result<Arc<Standings>> {
        let ContestView { contest, now, .. } = view;
        if live {
            actor.require(Role::Setter)?;
        } else if contest.round.rules.hides_scoreboard && !actor.is_staff() {
            return Err(Error::forbidden(msg!("scoreboard-hidden")));
        }
        let cutoff = contest.round.cutoff(*now).filter(|_| !live);
        let slot = self.cache.get_or_insert_with(&(contest.id, cutoff.is_some()), || Ok::<_, Error>(Arc::default()))?;
        let under_these_rules = || {
            slot.latest()
                .clone()
                .filter(|built| built.standings_version >= contest.standings_version && built.cutoff == cutoff)
        };
        if let Some(built) = under_these_rules().filter(|built| built.may_lag() && Instant::now() < built.kept_until) {
            return Ok(built);
        }
        let latest_play = self.store.read().await?.latest_play(contest.id).await?;
        let is_fresh = |built: &Arc<Standings>| {
            built.latest_play >= latest_play && built.next_expiry.is_none_or(|expiry| *now < expiry)
        };

        let _building = match under_these_rules() {
            Some(built) if is_fresh(&built) => return Ok(built),
            Some(built) if built.may_lag() => match slot.building.try_lock() {
                Ok(building) if Instant::now() >= built.kept_until => building,
                _ => return Ok(built),
            },
            _ => slot.building.lock().await,
        };
        if let Some(built) = under_these_rules().filter(is_fresh) {
            return Ok(built);
        }
        let sheet = RankingInput::read(&mut self.store.read().await?, contest.clone()).await?;
        let now = self.clock.now();
        let built = Arc::new(self.ranking_pool.run(move || Ok(sheet.rank(cutoff, now))).await?);
        *slot.latest() = Some(Arc::clone(&built));
        Ok(built)
    }

    /// The true standings, whatever is frozen.
    pub async fn results_csv(&self, actor: &Actor, slug: &str) -> Result<String> {
        actor.require(Role::Setter)?;
        let contest = self.contests.view(actor, slug).await?.contest;
        let headings = ["rank", "login", "name", "points", "solved", "penalty_minutes"].map(String::from);
        let headings = headings.into_iter().chain(contest.round.rules.problems.clone()).collect();
        let (sheet, now) = (RankingInput::read(&mut self.store.read().await?, contest).await?, self.clock.now());
        let line = |(entrant, row): (&Entrant, &Row)| {
            let totals = [row.points.to_string(), row.solved.to_string(), row.penalty_minutes.to_string()];
            let cells = row.cells.iter().map(|cell| cell.points.to_string());
            [row.rank.to_string(), entrant.login.clone(), entrant.name.clone()]
                .into_iter()
                .chain(totals)
                .chain(cells)
                .collect()
        };
        self.background_pool
            .run(move || {
                Ok(spreadsheet::csv(
                    std::iter::once(headings).chain(sheet.rank(None, now).rows(0, usize::MAX).map(line)),
                ))
            })
            .await
    }
}

/// All that ranking needs from the store.
pub(in crate::app) struct RankingInput {
    started: Instant,
    contest: Contest,
    latest_play: (AttemptId, SubmissionId),
    tests: HashMap<TestId, ScoredTest>,
    entrants: Vec<Entrant>,
    played: Vec<Played>,
}

impl RankingInput {
    pub(in crate::app) async fn read(db: &mut Db, contest: Contest) -> Result<Self> {
        // Read first: anything that arrives meanwhile then only makes the result look older than it is.
        let (started, latest_play) = (Instant::now(), db.latest_play(contest.id).await?);
        let scored =
            db.contest_tests(contest.id).await?.into_iter().filter(|test| !test.points.is_zero() && !test.is_sample);
        let tests = scored.filter_map(|test| {
            let problem = contest.round.rules.problems.iter().position(|slug| *slug == test.slug)?;
            Some((test.id, ScoredTest { problem, group: test.group_id, points: test.points }))
        });
        let tests = tests.collect();
        Ok(Self {
            started,
            latest_play,
            tests,
            entrants: db.entrants(contest.id).await?,
            played: db.played(contest.id).await?,
            contest,
        })
    }

    pub(in crate::app) fn rank(self, cutoff: Option<Moment>, now: Moment) -> Standings {
        let Self { started, contest, latest_play, tests, entrants, played } = self;
        let tries = tries::count(&contest.round, &played, now);
        let contestants: Vec<_> = entrants.iter().map(|entrant| entrant.user_id).collect();
        let rows = ranking::rank(&contest.round.rules, &tests, &contestants, tries.ended, cutoff);
        let kept_until = Instant::now() + SHORTEST_LIFE.max(started.elapsed() * LIFE_PER_BUILD);
        Standings {
            positions: rows
                .iter()
                .enumerate()
                .map(|(position, row)| (entrants[row.contestant].user_id, position))
                .collect(),
            rows,
            entrants,
            cutoff,
            standings_version: contest.standings_version,
            latest_play,
            next_expiry: tries.next_expiry,
            kept_until,
        }
    }
}
