//! A contest's standings, built once for all their readers.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::app::actor::Actor;
use crate::app::contests::joint_ranking::{one_test_per_problem, play_of_sendings};
use crate::app::contests::view::{ContestView, find_contest};
use crate::app::runtime::clock::Clock;
use crate::app::runtime::pool::Pool;
use crate::contest::tries::{self, Played};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::{AttemptId, ContestId, SubmissionId, UserId};
use crate::foundation::message::msg;
use crate::foundation::time::Moment;
use crate::scoring::Scheme;
use crate::scoring::ranking::{Ranker, Row};
use crate::store::contests::{Contest, Entrant};
use crate::store::users::Role;
use crate::store::{Db, Store};

pub const MOST_CACHED: usize = 8;
/// With up to this many contestants, a reader sees every upload that came before the request.
const MOST_ALWAYS_FRESH: usize = 500;
/// With more, standings are reused for a second, or for long enough that building them takes a fifth of a core.
const SHORTEST_LIFE: Duration = Duration::from_secs(1);
const LIFE_PER_BUILD: u32 = 4;

/// The key is the contest, and whether the standings hide uploads.
pub type Cache = quick_cache::sync::Cache<(ContestId, bool), Arc<Slot>>;

#[derive(Default)]
pub struct Slot {
    latest: Mutex<Option<Arc<Standings>>>,
    building: tokio::sync::Mutex<()>,
}

pub struct Standings {
    /// The slugs of the problems, in the order of each row's cells.
    pub problems: Vec<String>,
    rows: Vec<Row>,
    entrants: Vec<Entrant>,
    /// The index of each account's row.
    positions: HashMap<UserId, usize>,
    /// Uploads from then on are hidden.
    cutoff: Option<Moment>,
    standings_version: i64,
    latest_play: (AttemptId, SubmissionId),
    /// When the next open attempt runs out.
    next_expiry: Option<Moment>,
    reusable_until: Instant,
}

impl Standings {
    pub fn total(&self) -> usize {
        self.rows.len()
    }

    pub fn rows(&self, skipped: usize, most: usize) -> impl Iterator<Item = (&Entrant, &Row)> {
        self.rows.iter().skip(skipped).take(most).map(|row| (&self.entrants[row.contestant], row))
    }

    pub fn all_rows(&self) -> impl Iterator<Item = (&Entrant, &Row)> {
        self.rows(0, self.total())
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
        if let Some(built) =
            under_these_rules().filter(|built| built.may_lag() && Instant::now() < built.reusable_until)
        {
            return Ok(built);
        }
        let latest_play = self.store.read().await?.latest_play(contest.id).await?;
        let is_fresh = |built: &Arc<Standings>| {
            built.latest_play >= latest_play && built.next_expiry.is_none_or(|expiry| *now < expiry)
        };

        let _building = match under_these_rules() {
            Some(built) if is_fresh(&built) => return Ok(built),
            Some(built) if built.may_lag() => match slot.building.try_lock() {
                Ok(building) if Instant::now() >= built.reusable_until => building,
                _ => return Ok(built),
            },
            _ => slot.building.lock().await,
        };
        if let Some(built) = under_these_rules().filter(is_fresh) {
            return Ok(built);
        }
        let input = RankingInput::read(&mut self.store.read().await?, contest.clone()).await?;
        let now = self.clock.now();
        let built = Arc::new(self.ranking_pool.run(move || Ok(input.rank(cutoff, now))).await?);
        *slot.latest() = Some(Arc::clone(&built));
        Ok(built)
    }

    /// The true standings at this moment, whatever is frozen or cached.
    pub async fn true_standings(&self, actor: &Actor, slug: &str) -> Result<Standings> {
        actor.require(Role::Setter)?;
        let mut db = self.store.read().await?;
        let contest = find_contest(&mut db, slug).await?;
        let input = RankingInput::read(&mut db, contest).await?;
        drop(db);
        let now = self.clock.now();
        self.background_pool.run(move || Ok(input.rank(None, now))).await
    }
}

/// All that ranking needs from the store.
pub(in crate::app) struct RankingInput {
    read_at: Instant,
    contest: Contest,
    latest_play: (AttemptId, SubmissionId),
    /// One for each problem, in the contest's order.
    schemes: Vec<Scheme>,
    entrants: Vec<Entrant>,
    played: Vec<Played>,
}

impl RankingInput {
    pub(in crate::app) async fn read(db: &mut Db, contest: Contest) -> Result<Self> {
        let read_at = Instant::now();
        // This is read first, so an upload that arrives meanwhile only makes the standings look older than they are.
        let latest_play = db.latest_play(contest.id).await?;
        let mut tests = db.contest_tests(contest.id).await?;
        let mut played = db.played(contest.id).await?;
        if contest.round.rules.has_one_verdict {
            tests = one_test_per_problem(&tests);
            played = play_of_sendings(&tests, played, db.sendings(contest.id).await?);
        }
        let scheme_of = |slug: &String| Scheme::new(tests.iter().filter(|test| test.slug == *slug));
        let schemes = contest.round.rules.problems.iter().map(scheme_of).collect();
        let entrants = db.entrants(contest.id).await?;
        Ok(Self { read_at, contest, latest_play, schemes, entrants, played })
    }

    pub(in crate::app) fn rank(self, cutoff: Option<Moment>, now: Moment) -> Standings {
        let round = self.contest.round;
        let tries = tries::count(&round, &self.played, now);
        let contestants: Vec<_> = self.entrants.iter().map(|entrant| entrant.user_id).collect();
        let ranker = Ranker { ranking: round.rules.ranking, start: round.rules.start, problems: &self.schemes, cutoff };
        let rows = ranker.rank(&contestants, tries.ended);
        let positions = rows.iter().enumerate().map(|(index, row)| (contestants[row.contestant], index)).collect();
        let life = SHORTEST_LIFE.max(self.read_at.elapsed() * LIFE_PER_BUILD);
        Standings {
            problems: round.rules.problems,
            rows,
            entrants: self.entrants,
            positions,
            cutoff,
            standings_version: self.contest.standings_version,
            latest_play: self.latest_play,
            next_expiry: tries.next_expiry,
            reusable_until: Instant::now() + life,
        }
    }
}
