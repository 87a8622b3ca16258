//! What the tests of one problem are worth, and what one person has won of that.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use super::{Combine, Credit, Measure, Scoring};
use crate::foundation::ids::{TestGroupId, TestId};
use crate::foundation::points::Points;

/// All that scoring needs to know about a test.
#[derive(Clone, Copy)]
pub struct ScoredTest<'a> {
    pub id: TestId,
    pub group: TestGroupId,
    pub group_name: &'a str,
    /// The points of the whole group.
    pub worth: Points,
    pub is_sample: bool,
    /// It is no sample, and a group by itself.
    pub has_own_points: bool,
    pub scoring: &'a Scoring,
}

/// The groups of one problem that count.
#[derive(Clone, Default)]
pub struct Scheme {
    groups: Vec<Group>,
    tests: Vec<Member>,
    /// Where each test is in `tests`, and in a person's [`Credits`].
    positions: HashMap<TestId, usize>,
    /// Joined tests have one place among `tests`, and one of them stands for all.
    leads: HashMap<TestId, Lead>,
}

/// The test whose tries stand for those of all that are joined with it.
#[derive(Clone, Copy)]
pub struct Lead {
    pub test: TestId,
    /// How many they are, with itself.
    pub among: usize,
}

impl Lead {
    fn of(tests: impl ExactSizeIterator<Item = TestId>) -> Option<Self> {
        Some(Self { among: tests.len(), test: tests.min()? })
    }
}

#[derive(Clone)]
struct Group {
    worth: Points,
    combine: Combine,
    tests: Range<usize>,
    /// The groups that it depends on, directly or through others.
    requires: BTreeSet<usize>,
    /// The groups whose points its tests can change: itself, and those that depend on it.
    affects: BTreeSet<usize>,
}

#[derive(Clone)]
struct Member {
    group: usize,
    measure: Measure,
    /// The best objective that anyone is known to have reached.
    best: Option<f64>,
}

impl Scheme {
    /// Samples are left out, and so are groups that are neither worth anything nor required. They count neither for nor
    /// against anyone.
    pub fn new<'a>(tests: impl IntoIterator<Item = impl Into<ScoredTest<'a>>>) -> Self {
        let tests: Vec<ScoredTest<'a>> = tests.into_iter().map(Into::into).collect();
        let required: BTreeSet<&str> =
            tests.iter().flat_map(|test| &test.scoring.requires).map(String::as_str).collect();
        let mut tests_by_group = BTreeMap::<TestGroupId, Vec<ScoredTest<'a>>>::new();
        for test in tests {
            let gives_points = !test.worth.is_zero() || test.scoring.measure == Measure::Raw;
            if !test.is_sample && (gives_points || required.contains(test.group_name)) {
                tests_by_group.entry(test.group).or_default().push(test);
            }
        }
        let mut scheme = Self::default();
        for tests in tests_by_group.values() {
            scheme.add_group(tests);
        }
        let first_tests: Vec<_> = tests_by_group.values().map(|tests| tests[0]).collect();
        let by_name: HashMap<_, _> = first_tests.iter().map(|test| test.group_name).zip(0..).collect();
        let direct_requirements = |test: &ScoredTest<'_>| {
            // A required group whose tests were all retired holds nobody back.
            test.scoring.requires.iter().filter_map(|name| by_name.get(name.as_str()).copied()).collect()
        };
        let direct: Vec<Vec<usize>> = first_tests.iter().map(direct_requirements).collect();
        for group in 0..direct.len() {
            scheme.link_requirements(group, &direct);
        }
        scheme
    }

    fn add_group(&mut self, tests: &[ScoredTest<'_>]) {
        let group = self.groups.len();
        let first = self.tests.len();
        let lead = Lead::of(tests.iter().map(|test| test.id)).filter(|_| tests[0].scoring.is_run);
        for test in tests {
            if lead.is_none() || self.tests.len() == first {
                self.tests.push(Member { group, measure: test.scoring.measure, best: test.scoring.best_known });
            }
            self.positions.insert(test.id, self.tests.len() - 1);
            self.leads.extend(lead.map(|lead| (test.id, lead)));
        }
        self.groups.push(Group {
            worth: tests[0].worth,
            combine: tests[0].scoring.combine,
            tests: first..self.tests.len(),
            requires: BTreeSet::new(),
            affects: BTreeSet::from([group]),
        });
    }

    /// `direct` has the groups that each group itself names.
    fn link_requirements(&mut self, group: usize, direct: &[Vec<usize>]) {
        let mut unvisited = direct[group].clone();
        while let Some(required) = unvisited.pop() {
            if self.groups[group].requires.insert(required) {
                self.groups[required].affects.insert(group);
                unvisited.extend(&direct[required]);
            }
        }
    }

    /// Takes note that someone has reached this objective, which may lower everyone else's points.
    pub fn note_objective(&mut self, test: TestId, objective: f64) {
        if let Some(&position) = self.positions.get(&test) {
            let member = &mut self.tests[position];
            member.best = member.measure.best_of(member.best.into_iter().chain([objective]));
        }
    }

    /// The most that can be won, apart from raw objectives, which have no ceiling.
    pub fn total(&self) -> Points {
        self.groups.iter().map(|group| group.worth).sum()
    }

    /// The same points, which one try wins all at once or not at all. Scoring then never learns which of its answers
    /// were right, so no score, penalty or count of hidden uploads can show it.
    pub fn joined(&self) -> Self {
        let Some(lead) = Lead::of(self.tests()) else { return self.clone() };
        let (requires, affects) = (BTreeSet::new(), BTreeSet::from([0]));
        Self {
            groups: vec![Group { worth: self.total(), combine: Combine::All, tests: 0..1, requires, affects }],
            tests: vec![Member { group: 0, measure: Measure::All, best: None }],
            positions: self.tests().map(|test| (test, 0)).collect(),
            leads: self.tests().map(|test| (test, lead)).collect(),
        }
    }

    pub fn lead_of(&self, test: TestId) -> Option<Lead> {
        self.leads.get(&test).copied()
    }

    /// The test itself, unless another stands for it.
    pub fn standing_for(&self, test: TestId) -> TestId {
        self.lead_of(test).map_or(test, |lead| lead.test)
    }

    pub fn has_joined_tests(&self) -> bool {
        !self.leads.is_empty()
    }

    /// Whether a better answer can follow an accepted one.
    pub fn has_objective(&self) -> bool {
        self.tests.iter().any(|test| test.measure.has_objective())
    }

    pub fn tests(&self) -> impl ExactSizeIterator<Item = TestId> {
        self.positions.keys().copied()
    }
}

/// One person's best credit for each test of a problem, so a worse upload never costs points.
#[derive(Clone)]
pub struct Credits<'a> {
    scheme: &'a Scheme,
    best: Vec<Credit>,
}

impl<'a> Credits<'a> {
    pub fn new(scheme: &'a Scheme) -> Self {
        Self { scheme, best: vec![Credit::Nothing; scheme.tests.len()] }
    }

    /// Returns the points that the credit gained. A test that is not scored is ignored.
    pub fn record(&mut self, test: TestId, credit: Credit) -> Points {
        let Some(&position) = self.scheme.positions.get(&test) else { return Points::default() };
        let member = &self.scheme.tests[position];
        if !member.measure.improves(credit, self.best[position]) {
            return Points::default();
        }
        let affected = &self.scheme.groups[member.group].affects;
        let before: Points = affected.iter().map(|&group| self.group_points(group)).sum();
        self.best[position] = credit;
        let after: Points = affected.iter().map(|&group| self.group_points(group)).sum();
        after - before
    }

    #[cfg(test)]
    pub fn points(&self) -> Points {
        (0..self.scheme.groups.len()).map(|group| self.group_points(group)).sum()
    }

    /// The points, if all that is better here than on the card `on_time` earns only this share. Each part that is won
    /// by itself gets the better of the two, so late work never costs points.
    pub fn points_with_late_work(&self, on_time: &Self, share: f64) -> Points {
        let parts = |card: &Self| (0..self.scheme.groups.len()).flat_map(|group| card.parts(group)).collect::<Vec<_>>();
        parts(self).into_iter().zip(parts(on_time)).map(|(at_last, on_time)| at_last.times(share).max(on_time)).sum()
    }

    /// The points of each test of a group that adds them up, or else of the whole group.
    fn parts(&self, group: usize) -> Vec<Points> {
        let Group { combine, tests, .. } = &self.scheme.groups[group];
        if *combine != Combine::Sum {
            return vec![self.group_points(group)];
        }
        let is_open = self.meets_requirements(group);
        tests.clone().map(|test| if is_open { self.share_points(test) } else { Points::default() }).collect()
    }

    /// Whether every scored test has an accepted answer. A problem without scored tests cannot be solved.
    /// The best so far on each test that has one.
    pub fn objectives(&self) -> Vec<(TestId, f64)> {
        let objective = |(&test, &position): (&TestId, &usize)| Some((test, self.best[position].objective()?));
        self.scheme.positions.iter().filter_map(objective).collect()
    }

    pub fn is_solved(&self) -> bool {
        !self.best.is_empty() && self.best.iter().all(|credit| credit.is_accepted())
    }

    fn group_points(&self, group: usize) -> Points {
        let Group { worth, combine, tests, .. } = &self.scheme.groups[group];
        if !self.meets_requirements(group) {
            return Points::default();
        }
        let each_alone = || tests.clone().map(|test| self.test_points(test, *worth));
        let least = || each_alone().min().unwrap_or_default();
        match combine {
            Combine::Sum => tests.clone().map(|test| self.share_points(test)).sum(),
            Combine::All if least() < *worth => Points::default(),
            Combine::All | Combine::Least => least(),
            Combine::Most => each_alone().max().unwrap_or_default(),
        }
    }

    fn test_points(&self, position: usize, worth: Points) -> Points {
        let member = &self.scheme.tests[position];
        member.measure.points(worth, self.best[position], member.best)
    }

    /// What a test earns of its even share of its group's points.
    fn share_points(&self, position: usize) -> Points {
        let Group { worth, tests, .. } = &self.scheme.groups[self.scheme.tests[position].group];
        self.test_points(position, worth.share(position - tests.start, tests.len()))
    }

    fn meets_requirements(&self, group: usize) -> bool {
        self.scheme.groups[group].requires.iter().all(|&required| self.has_passed(required))
    }

    fn has_passed(&self, group: usize) -> bool {
        self.best[self.scheme.groups[group].tests.clone()].iter().all(|credit| credit.is_accepted())
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use Credit::{Full, Nothing};

    /// Test 1 is worth 40 points. Tests 2 and 3 are a group that is worth 60. Test 4 is a sample, and 5 is worth nothing.
    pub fn scheme() -> Scheme {
        let tests = [(2, 2, 60.0), (1, 1, 40.0), (3, 2, 60.0), (4, 2, 60.0), (5, 3, 0.0)];
        let scoring = &Scoring::default();
        Scheme::new(tests.map(|(id, group, worth): (i64, i64, f64)| ScoredTest {
            id: TestId(id),
            group: TestGroupId(group),
            worth: worth.try_into().unwrap(),
            is_sample: id == 4,
            has_own_points: false,
            group_name: "",
            scoring,
        }))
    }

    #[test]
    fn a_group_is_won_whole_and_the_best_credit_counts() {
        // Each row has the credits, the points, whether the last credit gained any, and whether the problem is solved.
        type Row<'a> = (&'a [(i64, Credit)], &'a str, bool, bool);
        let table: &[Row<'_>] = &[
            (&[], "0", false, false),
            (&[(1, Nothing)], "0", false, false),
            (&[(1, Nothing), (1, Full)], "40", true, false),
            (&[(1, Full), (1, Nothing)], "40", false, false),
            (&[(1, Full), (1, Full)], "40", false, false),
            (&[(2, Full)], "0", false, false),
            (&[(3, Full), (2, Full)], "60", true, false),
            (&[(2, Full), (4, Full), (5, Full), (9, Full)], "0", false, false),
            (&[(1, Full), (2, Full), (3, Full)], "100", true, true),
        ];
        let scheme = scheme();
        for &(credits, points, gained, is_solved) in table {
            let mut card = Credits::new(&scheme);
            let mut last_gained = false;
            for &(test, credit) in credits {
                last_gained = !card.record(TestId(test), credit).is_zero();
            }
            assert_eq!(card.points().to_string(), points, "{credits:?}");
            assert_eq!((last_gained, card.is_solved()), (gained, is_solved), "{credits:?}");
        }
    }

    #[test]
    fn the_total_counts_each_group_once() {
        assert_eq!(scheme().total().to_string(), "100");
        assert!(!Credits::new(&Scheme::default()).is_solved());
    }
}
