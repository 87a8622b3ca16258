//! A contest's standings, and the stored play that they are ranked from.

pub mod cache;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use crate::contest::{Rules, tries};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::TestId;
use crate::foundation::ids::UserId;
use crate::foundation::message::msg;
use crate::foundation::time::Moment;
use crate::foundation::{names, text};
use crate::scoring::Scheme;
use crate::scoring::awards::{Award, award_for};
use crate::scoring::ranking::{Adjustment, Competitor, Ranker, Row};
use crate::store::Db;
use crate::store::attempts::{LatestPlay, PlayLog};
use crate::store::contests::{Contest, Entrant};
use crate::store::tests::Test;

pub struct Standings {
    pub rules: Rules,
    /// The names of the entrants' groups, in order.
    pub groups: Arc<[String]>,
    rows: Vec<Row>,
    /// For each problem, its tests that have an objective.
    pub optimised: Vec<Vec<Optimised>>,
    /// How many of those with a rank have played.
    ranked: usize,
    entrants: Arc<[Entrant]>,
    /// The index of each account's row. A member's is the team's.
    positions: HashMap<UserId, usize>,
    /// Uploads from then on are hidden.
    cutoff: Option<Moment>,
    standings_version: i64,
    latest_play: LatestPlay,
    /// When the next open attempt runs out.
    next_expiry: Option<Moment>,
}

pub struct Optimised {
    pub test: TestId,
    pub name: String,
    /// Among the ranked rows, and what its setter knew.
    pub best: Option<f64>,
}

/// One row, with all that is shown beside it.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub entrant: &'a Entrant,
    pub row: &'a Row,
    /// The rank within the group, on a list of one group.
    pub group_rank: Option<usize>,
    pub award: Option<&'a Award>,
}

impl Standings {
    pub fn total(&self) -> usize {
        self.rows.len()
    }

    pub fn line<'a>(&'a self, row: &'a Row) -> Line<'a> {
        let rank = row.rank.filter(|_| row.has_scored(self.rules.ranking));
        let award = rank.and_then(|rank| award_for(&self.rules.awards, rank, self.ranked));
        Line { entrant: &self.entrants[row.contestant], row, group_rank: None, award }
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.rows.iter().map(|row| self.line(row))
    }

    /// The lines of one group's pupils, ranked among themselves as well.
    pub fn lines_of(&self, group: &str) -> Vec<Line<'_>> {
        let is_member = |row: &&Row| self.entrants[row.contestant].groups.iter().any(|own| own == group);
        let mut lines: Vec<_> = self.rows.iter().filter(is_member).map(|row| self.line(row)).collect();
        let ranks: Vec<usize> = lines.iter().filter_map(|line| line.row.rank).collect();
        for line in &mut lines {
            line.group_rank = line.row.rank.map(|own| 1 + ranks.partition_point(|&other| other < own));
        }
        lines
    }

    pub fn row_of(&self, user_id: UserId) -> Option<&Row> {
        self.positions.get(&user_id).map(|&position| &self.rows[position])
    }

    pub fn frozen_since(&self, now: Moment) -> Option<Moment> {
        self.cutoff.filter(|&cutoff| cutoff <= now)
    }

    /// Whether they may be shown at all, though results may have changed since.
    pub(in crate::app) fn follow(&self, contest: &Contest, cutoff: Option<Moment>) -> bool {
        self.rules == contest.round.rules && self.cutoff == cutoff
    }

    /// If so, the next standings need only the attempts that are new.
    fn have_version_of(&self, contest: &Contest) -> bool {
        self.standings_version >= contest.standings_version
    }

    pub(in crate::app) fn are_current(&self, contest: &Contest, latest_play: LatestPlay, now: Moment) -> bool {
        self.have_version_of(contest)
            && self.latest_play.includes(latest_play)
            && self.next_expiry.is_none_or(|expiry| now < expiry)
    }
}

/// A group's name as it is stored, whatever the case in which it was typed.
pub fn group_among<'a>(mut groups: impl Iterator<Item = &'a str>, typed: &str) -> Result<&'a str> {
    let sought = names::plain_group(typed);
    let found = groups.find(|name| name.eq_ignore_ascii_case(&sought));
    found.ok_or_else(|| Error::not_found(msg!("board-unknown-group", name = text::quote(typed))))
}

/// All that ranking needs from the store.
#[derive(Clone)]
pub(in crate::app) struct RankingInput {
    contest: Contest,
    pub tests: Vec<Test>,
    entrants: Arc<[Entrant]>,
    groups: Arc<[String]>,
    adjustments: HashMap<UserId, Adjustment>,
    pub log: PlayLog,
}

impl RankingInput {
    pub(in crate::app) async fn read(db: &mut Db, contest: Contest) -> Result<Self> {
        let tests = db.contest_tests(contest.id).await?;
        let entrants: Arc<[Entrant]> = db.entrants(contest.id).await?.into();
        let groups: BTreeSet<_> = entrants.iter().flat_map(|entrant| &entrant.groups).collect();
        let groups = groups.into_iter().cloned().collect();
        let adjustments = db.adjustments(contest.id).await?;
        let input = Self { contest, tests, entrants, groups, adjustments, log: PlayLog::default() };
        input.with_new_play(db).await
    }

    /// Reading costs far more than ranking, so all is read again only if the contest's standings have a new version.
    pub(in crate::app) async fn refreshed(self, db: &mut Db, contest: &Contest) -> Result<Self> {
        if self.contest.standings_version < contest.standings_version {
            return Self::read(db, contest.clone()).await;
        }
        self.with_new_play(db).await
    }

    /// The same play under the tests and adjustments that are stored now.
    pub(in crate::app) async fn rescored(&self, db: &mut Db) -> Result<Self> {
        let tests = db.contest_tests(self.contest.id).await?;
        let adjustments = db.adjustments(self.contest.id).await?;
        Self { tests, adjustments, ..self.clone() }.with_new_play(db).await
    }

    async fn with_new_play(mut self, db: &mut Db) -> Result<Self> {
        db.catch_up_on_play(self.contest.id, &mut self.log).await?;
        Ok(self)
    }

    pub(in crate::app) fn rank(&self, cutoff: Option<Moment>, now: Moment) -> Standings {
        self.rank_opening(cutoff, now, &[])
    }

    fn optimised(&self, rows: &[Row]) -> Vec<Vec<Optimised>> {
        let of_problem = |(index, slug): (usize, &String)| {
            let describe = |test: &Test| {
                let reached =
                    rows.iter().filter(|row| row.rank.is_some()).filter_map(|row| row.cells[index].objective(test.id));
                let best = test.scoring.measure.best_of(reached.chain(test.scoring.best_known));
                Optimised { test: test.id, name: test.name.clone(), best }
            };
            let tests = self.tests.iter().filter(|test| test.slug == *slug && !test.is_sample);
            // Not every reader of the board has reached a later part.
            tests
                .filter(|test| test.scoring.measure.has_objective() && test.scoring.after.is_none())
                .map(describe)
                .collect()
        };
        self.contest.round.rules.problems.iter().enumerate().map(of_problem).collect()
    }

    /// The cut-off does not hide the `opened` cells, each of which is an entrant's index with a problem's.
    pub(in crate::app) fn rank_opening(
        &self,
        cutoff: Option<Moment>,
        now: Moment,
        opened: &[(usize, usize)],
    ) -> Standings {
        let round = &self.contest.round;
        let scheme_of = |slug: &String| scheme(&round.rules, self.tests.iter().filter(|test| test.slug == *slug));
        let schemes: Vec<_> = round.rules.problems.iter().map(scheme_of).collect();
        let mut tries = match schemes.iter().any(Scheme::has_joined_tests) {
            true => tries::count(round, &tries::join(&schemes, self.log.played()), now),
            false => tries::count(round, self.log.played(), now),
        };
        let competitor = |entrant: &Entrant| Competitor {
            id: entrant.user_id,
            is_official: !entrant.is_unofficial,
            adjustment: self.adjustments.get(&entrant.user_id).copied().unwrap_or_default(),
        };
        let contestants: Vec<_> = self.entrants.iter().map(competitor).collect();
        let mut hides_from = cutoff;
        if let Some(cutoff) = cutoff.filter(|_| !opened.is_empty()) {
            let tests_of = |&(entrant, problem): &(usize, usize)| {
                let id = contestants.get(entrant).map(|contestant| contestant.id);
                schemes[problem].tests().filter_map(move |test| Some((id?, test)))
            };
            let opened: HashSet<_> = opened.iter().flat_map(tests_of).collect();
            for one in &mut tries.ended {
                let is_hidden = one.is_in_last_freeze || one.at >= cutoff;
                one.is_in_last_freeze = is_hidden && !opened.contains(&(one.contestant, one.test));
            }
            hides_from = Some(Moment(i64::MAX));
        }
        let ranker = Ranker {
            ranking: round.rules.ranking,
            start: round.rules.start,
            problems: &schemes,
            opens: &Vec::from_iter(round.rules.problems.iter().map(|slug| round.rules.opens_at(slug))),
            cutoff: hides_from,
            bests_until: round.bests_until(),
        };
        let rows = ranker.rank(&contestants, tries.ended);
        let mut positions = HashMap::with_capacity(rows.len());
        for (index, row) in rows.iter().enumerate() {
            let entrant = &self.entrants[row.contestant];
            positions.extend(entrant.people().iter().chain([entrant]).map(|one| (one.user_id, index)));
        }
        Standings {
            rules: round.rules.clone(),
            groups: Arc::clone(&self.groups),
            optimised: self.optimised(&rows),
            ranked: rows.iter().filter(|row| row.rank.is_some() && row.has_played()).count(),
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

/// What the tests of one problem are worth under a round's rules.
pub(super) fn scheme<'a>(rules: &Rules, tests: impl IntoIterator<Item = &'a Test>) -> Scheme {
    let scheme = Scheme::new(tests);
    if rules.has_one_verdict { scheme.joined() } else { scheme }
}
