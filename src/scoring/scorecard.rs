//! All that one person has earned on one problem, as far as a reader may know it.

use std::collections::HashMap;

use super::ranking::{Ending, Ranker, Try};
use super::{Credit, Scheme, ScoredTest};
use crate::foundation::ids::TestId;
use crate::foundation::points::Points;

#[derive(Default)]
pub struct Scorecard {
    pub won: Points,
    /// What there is to win, apart from raw objectives.
    pub total: Points,
    scores: HashMap<TestId, TestScore>,
}

/// Where they stand on one test. Joined tests stand alike.
#[derive(Clone, Copy, Default)]
pub struct TestScore {
    /// Their best.
    pub earned: Credit,
    /// The best objective of all.
    pub best: Option<f64>,
    /// Set if late work has improved on what was sent in time.
    pub is_late: bool,
    /// A sample and a test in a group have no points of their own.
    pub points: Option<Points>,
    pub wrong: usize,
    /// How many uploads have a verdict that the reader may not know yet.
    pub withheld: usize,
}

impl Ranker<'_> {
    /// `tries` are one person's, in the order of time. Those at other problems than `scheme`'s are ignored.
    pub fn scorecard(&self, scheme: &Scheme, tests: &[(ScoredTest<'_>, Option<f64>)], tries: &[Try]) -> Scorecard {
        let mut scheme = scheme.clone();
        let mut by_test = HashMap::<TestId, Vec<Try>>::new();
        for (test, best) in tests {
            by_test.insert(test.id, Vec::new());
            best.iter().for_each(|&best| scheme.note_objective(test.id, best));
        }
        let own: Vec<Try> = tries.iter().filter(|one| by_test.contains_key(&one.test)).copied().collect();
        for one in &own {
            by_test.entry(one.test).or_default().push(*one);
        }
        let score = |(test, best): &(ScoredTest<'_>, Option<f64>)| {
            let tries = &by_test[&scheme.standing_for(test.id)];
            (test.id, self.score(test, *best, tries))
        };
        let scores = tests.iter().map(score).collect();
        Scorecard { won: self.replay(&scheme, &own).points, total: scheme.total(), scores }
    }

    fn score(&self, test: &ScoredTest<'_>, best: Option<f64>, tries: &[Try]) -> TestScore {
        let measure = test.scoring.measure;
        let mut score = TestScore { best, ..TestScore::default() };
        let mut points = Points::default();
        for one in tries {
            let credit = self.ranking.counted(one.ending.credit());
            match one.ending {
                // An upload that was never graded may have begun that attempt, and such an upload costs nothing.
                Ending::RanOut if measure.has_objective() => {}
                Ending::Graded(_) if self.is_hidden(one) && !test.is_sample => score.withheld += 1,
                _ if credit == Credit::Nothing => score.wrong += 1,
                _ if measure.improves(credit, score.earned) => {
                    score.earned = credit;
                    score.is_late = one.late_credit.is_some();
                    points = points.max(measure.points(test.worth, credit, best).times(one.late_credit.unwrap_or(1.0)));
                }
                _ => {}
            }
        }
        TestScore { points: test.has_own_points.then_some(points), ..score }
    }
}

impl Scorecard {
    pub fn of(&self, test: TestId) -> TestScore {
        self.scores.get(&test).copied().unwrap_or_default()
    }
}

impl TestScore {
    /// Whether nothing is left to win, which is never so for a test with an objective.
    pub fn is_solved(&self) -> bool {
        self.earned == Credit::Full
    }
}
