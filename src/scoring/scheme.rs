//! What the tests of one problem are worth, and what one person has won of that.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use crate::foundation::ids::{GroupId, TestId};
use crate::foundation::points::Points;

/// What a graded upload earns for its test. A greater credit is a better one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Credit {
    Nothing,
    Full,
}

/// All that scoring needs to know about a test.
#[derive(Clone, Copy)]
pub struct ScoredTest {
    pub id: TestId,
    pub group: GroupId,
    /// The points of the whole group.
    pub worth: Points,
    pub is_sample: bool,
}

/// The groups of one problem that are worth something.
#[derive(Default)]
pub struct Scheme {
    groups: Vec<Group>,
    positions: HashMap<TestId, Position>,
}

struct Group {
    worth: Points,
    /// Where its tests are in a scorecard's list of credits.
    tests: Range<usize>,
}

#[derive(Clone, Copy)]
struct Position {
    group: usize,
    test: usize,
}

impl Group {
    /// The scoring rule: a group is won whole, once each of its tests has full credit.
    fn points(&self, credits: &[Credit]) -> Points {
        let is_won = credits[self.tests.clone()].iter().all(|&credit| credit == Credit::Full);
        if is_won { self.worth } else { Points::default() }
    }
}

impl Scheme {
    /// Samples and groups without points are left out, so they count neither for nor against anyone.
    pub fn new(tests: impl IntoIterator<Item = impl Into<ScoredTest>>) -> Self {
        let mut tests_by_group = BTreeMap::<GroupId, Vec<ScoredTest>>::new();
        for test in tests.into_iter().map(Into::into) {
            if !test.is_sample && !test.worth.is_zero() {
                tests_by_group.entry(test.group).or_default().push(test);
            }
        }
        let mut scheme = Self::default();
        for tests in tests_by_group.values() {
            scheme.add_group(tests);
        }
        scheme
    }

    fn add_group(&mut self, tests: &[ScoredTest]) {
        let group = self.groups.len();
        let first = self.positions.len();
        for (offset, test) in tests.iter().enumerate() {
            self.positions.insert(test.id, Position { group, test: first + offset });
        }
        self.groups.push(Group { worth: tests[0].worth, tests: first..first + tests.len() });
    }

    /// The most that can be won.
    pub fn total(&self) -> Points {
        self.groups.iter().map(|group| group.worth).sum()
    }

    /// The points that these credits win, in whatever order they were earned.
    pub fn points(&self, credits: impl IntoIterator<Item = (TestId, Credit)>) -> Points {
        let mut card = Scorecard::new(self);
        for (test, credit) in credits {
            card.record(test, credit);
        }
        card.points()
    }

    pub(super) fn tests(&self) -> impl Iterator<Item = TestId> {
        self.positions.keys().copied()
    }
}

/// One person's best credit for each test of a problem, so a worse upload never costs points.
pub struct Scorecard<'a> {
    scheme: &'a Scheme,
    best: Vec<Credit>,
}

impl<'a> Scorecard<'a> {
    pub fn new(scheme: &'a Scheme) -> Self {
        Self { scheme, best: vec![Credit::Nothing; scheme.positions.len()] }
    }

    /// Returns whether the credit gained any points. A test that is not scored is ignored.
    pub fn record(&mut self, test: TestId, credit: Credit) -> bool {
        let Some(position) = self.scheme.positions.get(&test) else { return false };
        if credit <= self.best[position.test] {
            return false;
        }
        let group = &self.scheme.groups[position.group];
        let before = group.points(&self.best);
        self.best[position.test] = credit;
        group.points(&self.best) > before
    }

    pub fn points(&self) -> Points {
        self.scheme.groups.iter().map(|group| group.points(&self.best)).sum()
    }

    /// Whether every scored test has full credit. A problem without scored tests cannot be solved.
    pub fn is_solved(&self) -> bool {
        !self.best.is_empty() && self.best.iter().all(|&credit| credit == Credit::Full)
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use Credit::{Full, Nothing};

    /// Test 1 is worth 40 points. Tests 2 and 3 are a group that is worth 60. Test 4 is a sample, and 5 is worth nothing.
    pub fn scheme() -> Scheme {
        let tests = [(2, 2, 60.0), (1, 1, 40.0), (3, 2, 60.0), (4, 2, 60.0), (5, 3, 0.0)];
        Scheme::new(tests.map(|(id, group, worth): (i64, i64, f64)| ScoredTest {
            id: TestId(id),
            group: GroupId(group),
            worth: worth.try_into().unwrap(),
            is_sample: id == 4,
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
            let mut card = Scorecard::new(&scheme);
            let mut last_gained = false;
            for &(test, credit) in credits {
                last_gained = card.record(TestId(test), credit);
            }
            assert_eq!(card.points().to_string(), points, "{credits:?}");
            assert_eq!((last_gained, card.is_solved()), (gained, is_solved), "{credits:?}");
        }
    }

    #[test]
    fn the_total_counts_each_group_once() {
        assert_eq!(scheme().total().to_string(), "100");
        assert!(!Scorecard::new(&Scheme::default()).is_solved());
    }
}
