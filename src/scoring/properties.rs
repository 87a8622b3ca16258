//! Holds the ranking against a naive version, which works out every total from nothing, on random contests.

use std::cmp::Reverse;

use super::ranking::{Ending, Ranker, Ranking, Try};
use super::{Combine, Credit, Measure, Scheme, ScoredTest, Scoring};
use crate::foundation::ids::{TestGroupId, TestId, UserId};
use crate::foundation::points::Points;
use crate::foundation::rng::Rng;
use crate::foundation::time::{MINUTE, Moment};

const GROUPS: [&str; 3] = ["a", "b", "c"];
/// In millionths. Every share and every ratio of the small numbers below divides it, so the naive sums need no rounding.
const WORTH: i64 = 720_000_000;

struct Test {
    group: usize,
    scoring: Scoring,
}

struct Contest {
    tests: Vec<Test>,
    contestants: Vec<UserId>,
    tries: Vec<Try>,
    cutoff: Option<Moment>,
}

/// A contestant, their points in millionths, and their rank.
type Standing = (UserId, i64, usize);

fn random_tests(rng: &mut Rng) -> Vec<Test> {
    let mut tests = Vec::new();
    for group in 0..GROUPS.len() {
        let combine = rng.pick(&[Combine::All, Combine::Sum, Combine::Least, Combine::Most]);
        let requires: Vec<_> = GROUPS[..group].iter().filter(|_| rng.chance(25)).map(|&name| name.to_owned()).collect();
        let is_raw = rng.chance(15);
        for _ in 0..if is_raw { 1 } else { rng.between(1, 3) } {
            let measure = rng.pick(&[Measure::All, Measure::Cases, Measure::Highest, Measure::Lowest]);
            let scoring = Scoring {
                measure: if is_raw { Measure::Raw } else { measure },
                best_known: rng.chance(30).then(|| rng.between(0, 6) as f64),
                combine: if is_raw { Combine::Least } else { combine },
                requires: requires.clone(),
                ..Scoring::default()
            };
            tests.push(Test { group, scoring });
        }
    }
    tests
}

fn random_credit(rng: &mut Rng, measure: Measure) -> Credit {
    match measure {
        _ if rng.chance(15) => Credit::Nothing,
        Measure::Cases if rng.chance(50) => Credit::Partial(rng.between(1, 5) as f64 / 6.0),
        Measure::All | Measure::Cases => Credit::Full,
        _ => Credit::Objective(rng.between(0, 6) as f64),
    }
}

impl Contest {
    fn random(rng: &mut Rng) -> Self {
        let tests = random_tests(rng);
        let mut tries = Vec::new();
        for minute in 0..40 {
            let test = rng.below(tests.len());
            tries.push(Try {
                late_credit: None,
                is_in_last_freeze: false,
                contestant: UserId(rng.between(1, 3)),
                test: TestId(test as i64),
                at: Moment(minute / 2 * MINUTE),
                ending: Ending::Graded(random_credit(rng, tests[test].scoring.measure)),
            });
        }
        let cutoff = rng.chance(50).then(|| Moment(rng.between(0, 20) * MINUTE));
        Self { tests, contestants: (1..=3).map(UserId).collect(), tries, cutoff }
    }

    fn rejudge(&mut self, rng: &mut Rng, is_affected: impl Fn(&Try) -> bool) {
        for one in self.tries.iter_mut().filter(|one| is_affected(one)) {
            one.ending = Ending::Graded(random_credit(rng, self.tests[one.test.0 as usize].scoring.measure));
        }
    }

    fn ranked(&self) -> Vec<Standing> {
        let scheme = Scheme::new((0..).zip(&self.tests).map(|(id, test)| ScoredTest {
            id: TestId(id),
            group: TestGroupId(test.group as i64),
            has_own_points: false,
            group_name: GROUPS[test.group],
            worth: Points::from(WORTH),
            is_sample: false,
            scoring: &test.scoring,
        }));
        let ranker = Ranker {
            opens: &[],
            ranking: Ranking::Points,
            start: Moment(0),
            problems: &[scheme],
            cutoff: self.cutoff,
            bests_until: None,
        };
        let rows = ranker.rank(&self.contestants.iter().map(|&id| id.into()).collect::<Vec<_>>(), self.tries.clone());
        let mut standings: Vec<_> = rows
            .iter()
            .map(|row| (self.contestants[row.contestant], row.points.millionths(), row.rank.unwrap()))
            .collect();
        standings.sort();
        standings
    }

    fn naive(&self) -> Vec<Standing> {
        let key = |contestant: UserId| {
            let total = self.total(contestant, Moment(i64::MAX));
            let reached_at =
                (-1..20).map(|minute| Moment(minute * MINUTE)).find(|&at| self.total(contestant, at) == total);
            (Reverse(total), reached_at)
        };
        let keys: Vec<_> = self.contestants.iter().map(|&contestant| key(contestant)).collect();
        let rank = |own| 1 + keys.iter().filter(|&other| other < own).count();
        self.contestants.iter().zip(&keys).map(|(&contestant, own)| (contestant, own.0.0, rank(own))).collect()
    }

    fn visible(&self, test: usize) -> impl Iterator<Item = &Try> {
        let counts =
            |one: &&Try| self.contestants.contains(&one.contestant) && self.cutoff.is_none_or(|at| one.at < at);
        self.tries.iter().filter(counts).filter(move |one| one.test.0 == test as i64)
    }

    fn members(&self, group: usize) -> Vec<usize> {
        (0..self.tests.len()).filter(|&test| self.tests[test].group == group).collect()
    }

    fn total(&self, contestant: UserId, until: Moment) -> i64 {
        let credits = |test: usize| -> Vec<Credit> {
            let own = self.visible(test).filter(|one| one.contestant == contestant && one.at <= until);
            own.map(|one| one.ending.credit()).collect()
        };
        let mut has_passed = Vec::new();
        let mut total = 0;
        for group in 0..GROUPS.len() {
            let members = self.members(group);
            let Scoring { combine, requires, .. } = &self.tests[members[0]].scoring;
            let is_open = (0..group).all(|other| has_passed[other] || !requires.contains(&GROUPS[other].to_owned()));
            let is_accepted = |&test: &usize| credits(test).iter().any(|credit| credit.is_accepted());
            has_passed.push(is_open && members.iter().all(is_accepted));
            let best_points = |&test: &usize| credits(test).into_iter().map(|credit| self.points(test, credit)).max();
            let points: Vec<_> = members.iter().map(|test| best_points(test).unwrap_or(0)).collect();
            total += match combine {
                _ if !is_open => 0,
                Combine::Sum => points.iter().sum::<i64>() / points.len() as i64,
                Combine::Least => *points.iter().min().unwrap(),
                Combine::Most => *points.iter().max().unwrap(),
                Combine::All => WORTH * i64::from(points.iter().all(|&points| points == WORTH)),
            };
        }
        total
    }

    fn points(&self, test: usize, credit: Credit) -> i64 {
        let scoring = &self.tests[test].scoring;
        let uploaded = self.visible(test).filter_map(|one| one.ending.credit().objective());
        let objectives = uploaded.chain(scoring.best_known).map(|objective| objective as i64);
        match (credit, scoring.measure) {
            (Credit::Nothing, _) | (Credit::Objective(0.0), Measure::Highest) => 0,
            (Credit::Full, _) | (Credit::Objective(0.0), Measure::Lowest) => WORTH,
            (Credit::Partial(fraction), _) => WORTH * (fraction * 6.0).round() as i64 / 6,
            (Credit::Objective(own), Measure::Highest) => WORTH * own as i64 / objectives.max().unwrap(),
            (Credit::Objective(own), Measure::Lowest) => WORTH * objectives.min().unwrap() / own as i64,
            (Credit::Objective(own), _) => own as i64 * 1_000_000,
        }
    }
}

#[test]
fn standings_agree_with_the_naive_ones_through_freezes_strikes_and_rejudges() {
    for seed in 0..150 {
        let rng = &mut Rng::new(&format!("scores {seed}"));
        let mut contest = Contest::random(rng);
        assert_eq!(contest.ranked(), contest.naive(), "seed {seed}");
        contest.tries.retain(|_| rng.chance(80));
        assert_eq!(contest.ranked(), contest.naive(), "seed {seed}, with struck uploads");
        contest.rejudge(rng, |one| one.test == TestId(0));
        assert_eq!(contest.ranked(), contest.naive(), "seed {seed}, rejudged");
        contest.contestants.pop();
        assert_eq!(contest.ranked(), contest.naive(), "seed {seed}, with a struck contestant");
    }
}

#[test]
fn frozen_standings_do_not_depend_on_what_hidden_uploads_earned() {
    for seed in 0..150 {
        let rng = &mut Rng::new(&format!("frozen {seed}"));
        let freeze = Moment(10 * MINUTE);
        let mut contest = Contest { cutoff: Some(freeze), ..Contest::random(rng) };
        let before = contest.ranked();
        contest.rejudge(rng, |one| one.at >= freeze);
        assert_eq!(contest.ranked(), before, "seed {seed}");
    }
}
