//! Standings, as a pure function of the rules and the attempts.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::{Ranking, Rules};
use crate::foundation::points::Points;
use crate::foundation::time::{MINUTE, Moment};

const MINUTES_PER_WRONG: i64 = 20;

/// A test whose group is worth something.
pub struct ScoredTest {
    /// Its place in the contest's list of problems.
    pub problem: usize,
    pub group: i64,
    /// Of the whole group.
    pub points: Points,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Right,
    Wrong,
    RanOut,
}

/// An attempt that has ended.
pub struct Try {
    pub contestant: usize,
    pub test: i64,
    pub at: Moment,
    pub ending: Ending,
}

#[derive(Clone, Default)]
pub struct Cell {
    pub points: Points,
    solved_at: Option<Moment>,
    /// From the start to the solve, without penalties.
    pub minutes: Option<i64>,
    pub wrong: i64,
    /// Uploads that the freeze hides.
    pub pending: i64,
    pub is_first: bool,
}

#[derive(Default)]
pub struct Row {
    pub contestant: usize,
    pub rank: usize,
    pub points: Points,
    pub solved: usize,
    pub penalty_minutes: i64,
    last_gain: Moment,
    pub cells: Vec<Cell>,
}

/// `tries` at the same moment count in the order given, and tied contestants stay in theirs.
/// Nothing in the result depends on whether a try at or after `cutoff` was right.
pub fn rank(
    rules: &Rules,
    tests: &HashMap<i64, ScoredTest>,
    contestants: usize,
    mut tries: Vec<Try>,
    cutoff: Option<Moment>,
) -> Vec<Row> {
    let scorer = Scorer::new(rules, tests, cutoff);
    let mut rows: Vec<_> = (0..contestants)
        .map(|contestant| Row { contestant, cells: vec![Cell::default(); rules.problems.len()], ..Row::default() })
        .collect();
    tries.sort_by_key(|one| (one.contestant, one.at));
    for own in tries.chunk_by(|a, b| a.contestant == b.contestant) {
        scorer.score(&mut rows[own[0].contestant], own);
    }
    for problem in 0..rules.problems.len() {
        let first = rows.iter().filter_map(|row| row.cells[problem].solved_at).min();
        for cell in rows.iter_mut().map(|row| &mut row.cells[problem]) {
            cell.is_first = first.is_some() && cell.solved_at == first;
        }
    }
    let merit = |row: &Row| match rules.ranking {
        Ranking::Points => (Reverse(row.points.millionths()), row.last_gain.0, None),
        Ranking::Icpc => {
            (Reverse(row.solved as i64), row.penalty_minutes, row.cells.iter().filter_map(|cell| cell.minutes).max())
        }
    };
    rows.sort_by_cached_key(merit);
    let mut ahead = 0;
    for tied in rows.chunk_by_mut(|a, b| merit(a) == merit(b)) {
        tied.iter_mut().for_each(|row| row.rank = ahead + 1);
        ahead += tied.len();
    }
    rows
}

struct Scorer<'a> {
    start: Moment,
    cutoff: Option<Moment>,
    tests: &'a HashMap<i64, ScoredTest>,
    sizes: Counts,
}

/// Numbers of tests.
#[derive(Default)]
struct Counts {
    by_group: HashMap<i64, usize>,
    by_problem: HashMap<usize, usize>,
}

impl Counts {
    fn add(&mut self, test: &ScoredTest) {
        *self.by_group.entry(test.group).or_default() += 1;
        *self.by_problem.entry(test.problem).or_default() += 1;
    }
}

impl<'a> Scorer<'a> {
    fn new(rules: &Rules, tests: &'a HashMap<i64, ScoredTest>, cutoff: Option<Moment>) -> Self {
        let mut sizes = Counts::default();
        tests.values().for_each(|test| sizes.add(test));
        Self { start: rules.start, cutoff, tests, sizes }
    }

    /// Replays one contestant's tries in order of time.
    fn score(&self, row: &mut Row, tries: &[Try]) {
        let (mut solved_tests, mut solved) = (HashSet::new(), Counts::default());
        for one in tries {
            let Some(test) = self.tests.get(&one.test) else { continue };
            let cell = &mut row.cells[test.problem];
            if cell.solved_at.is_some() {
                continue;
            }
            if self.cutoff.is_some_and(|cutoff| one.at >= cutoff) {
                cell.pending += i64::from(one.ending != Ending::RanOut);
            } else if one.ending != Ending::Right {
                cell.wrong += 1;
            } else if solved_tests.insert(one.test) {
                solved.add(test);
                if solved.by_group[&test.group] == self.sizes.by_group[&test.group] {
                    cell.points = [cell.points, test.points].into_iter().sum();
                    row.last_gain = one.at;
                }
                if solved.by_problem[&test.problem] == self.sizes.by_problem[&test.problem] {
                    let minutes = (one.at.0 - self.start.0) / MINUTE;
                    (cell.solved_at, cell.minutes) = (Some(one.at), Some(minutes));
                    row.solved += 1;
                    row.penalty_minutes += minutes + MINUTES_PER_WRONG * cell.wrong;
                }
            }
        }
        row.points = row.cells.iter().map(|cell| cell.points).sum();
    }
}
