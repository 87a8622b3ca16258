//! A contest's standings, and the stored play that they are ranked from.

use std::collections::HashMap;
use std::sync::Arc;

use crate::app::contests::joint_ranking::{one_test_per_problem, play_of_sendings};
use crate::contest::tries::{self, Played};
use crate::foundation::error::Result;
use crate::foundation::ids::UserId;
use crate::foundation::time::Moment;
use crate::scoring::Scheme;
use crate::scoring::ranking::{Ranker, Row};
use crate::store::Db;
use crate::store::attempts::{LatestPlay, PlayLog};
use crate::store::contests::{Contest, Entrant};
use crate::store::tests::Test;

pub struct Standings {
    /// The slugs of the problems, in the order of each row's cells.
    pub problems: Vec<String>,
    rows: Vec<Row>,
    entrants: Arc<[Entrant]>,
    /// The index of each account's row.
    positions: HashMap<UserId, usize>,
    /// Uploads from then on are hidden.
    cutoff: Option<Moment>,
    standings_version: i64,
    latest_play: LatestPlay,
    /// When the next open attempt runs out.
    next_expiry: Option<Moment>,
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

    pub fn row_of(&self, user_id: UserId) -> Option<&Row> {
        self.position_of(user_id).map(|position| &self.rows[position])
    }

    pub fn frozen_since(&self, now: Moment) -> Option<Moment> {
        self.cutoff.filter(|&cutoff| cutoff <= now)
    }

    /// Whether only new play can have outdated them.
    pub(super) fn follow(&self, contest: &Contest, cutoff: Option<Moment>) -> bool {
        self.standings_version >= contest.standings_version && self.cutoff == cutoff
    }

    pub(super) fn are_current(&self, latest_play: LatestPlay, now: Moment) -> bool {
        self.latest_play.includes(latest_play) && self.next_expiry.is_none_or(|expiry| now < expiry)
    }
}

/// All that ranking needs from the store.
pub(in crate::app) struct RankingInput {
    contest: Contest,
    tests: Vec<Test>,
    entrants: Arc<[Entrant]>,
    log: PlayLog,
    /// Under `one_verdict`, this is ranked in place of the log.
    joint_play: Option<Vec<Played>>,
}

impl RankingInput {
    pub(in crate::app) async fn read(db: &mut Db, contest: Contest) -> Result<Self> {
        let mut tests = db.contest_tests(contest.id).await?;
        if contest.round.rules.has_one_verdict {
            tests = one_test_per_problem(&tests);
        }
        let entrants = db.entrants(contest.id).await?.into();
        let input = Self { contest, tests, entrants, log: PlayLog::default(), joint_play: None };
        input.with_new_play(db).await
    }

    /// Reading costs far more than ranking, so all is read again only if the contest's standings have a new version.
    pub(super) async fn refreshed(self, db: &mut Db, contest: &Contest) -> Result<Self> {
        if self.contest.standings_version < contest.standings_version {
            return Self::read(db, contest.clone()).await;
        }
        self.with_new_play(db).await
    }

    async fn with_new_play(mut self, db: &mut Db) -> Result<Self> {
        db.catch_up_on_play(self.contest.id, &mut self.log).await?;
        if self.contest.round.rules.has_one_verdict {
            let sendings = db.sendings(self.contest.id).await?;
            self.joint_play = Some(play_of_sendings(&self.tests, &self.log, sendings));
        }
        Ok(self)
    }

    pub(in crate::app) fn rank(&self, cutoff: Option<Moment>, now: Moment) -> Standings {
        let round = &self.contest.round;
        let tries = match &self.joint_play {
            Some(played) => tries::count(round, played, now),
            None => tries::count(round, self.log.played(), now),
        };
        let scheme_of = |slug: &String| Scheme::new(self.tests.iter().filter(|test| test.slug == *slug));
        let schemes: Vec<_> = round.rules.problems.iter().map(scheme_of).collect();
        let contestants: Vec<_> = self.entrants.iter().map(|entrant| entrant.user_id).collect();
        let ranker = Ranker {
            ranking: round.rules.ranking,
            start: round.rules.start,
            problems: &schemes,
            cutoff,
            bests_until: round.bests_until(),
        };
        let rows = ranker.rank(&contestants, tries.ended);
        let positions = rows.iter().enumerate().map(|(index, row)| (contestants[row.contestant], index)).collect();
        Standings {
            problems: round.rules.problems.clone(),
            rows,
            entrants: Arc::clone(&self.entrants),
            positions,
            cutoff,
            standings_version: self.contest.standings_version,
            latest_play: self.log.latest,
            next_expiry: tries.next_expiry,
        }
    }
}
