//! Standings, as a pure function of the rules and the attempts.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::tries::{Ending, Try};
use super::{Ranking, Rules};
use crate::foundation::ids::{GroupId, TestId, UserId};
use crate::foundation::points::Points;
use crate::foundation::time::{MINUTE, Moment};

const MINUTES_PER_WRONG: i64 = 20;

/// A test whose group is worth something.
pub struct ScoredTest {
    /// Its place in the contest's list of problems.
    pub problem: usize,
    pub group: GroupId,
    /// Of the whole group.
    pub points: Points,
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
    /// A place in the list of contestants.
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
    tests: &HashMap<TestId, ScoredTest>,
    contestants: &[UserId],
    mut tries: Vec<Try>,
    cutoff: Option<Moment>,
) -> Vec<Row> {
    let scorer = Scorer::new(rules, tests, cutoff);
    tries.sort_by_key(|one| (one.contestant, one.at));
    let tries_by_contestant: HashMap<UserId, &[Try]> =
        tries.chunk_by(|a, b| a.contestant == b.contestant).map(|own| (own[0].contestant, own)).collect();
    let mut rows = Vec::new();
    for (place, id) in contestants.iter().enumerate() {
        let mut row = Row { contestant: place, cells: vec![Cell::default(); rules.problems.len()], ..Row::default() };
        scorer.score(&mut row, tries_by_contestant.get(id).copied().unwrap_or_default());
        rows.push(row);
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
    tests: &'a HashMap<TestId, ScoredTest>,
    sizes: Counts,
}

/// Numbers of tests.
#[derive(Default)]
struct Counts {
    by_group: HashMap<GroupId, usize>,
    by_problem: HashMap<usize, usize>,
}

impl Counts {
    fn add(&mut self, test: &ScoredTest) {
        *self.by_group.entry(test.group).or_default() += 1;
        *self.by_problem.entry(test.problem).or_default() += 1;
    }
}

impl<'a> Scorer<'a> {
    fn new(rules: &Rules, tests: &'a HashMap<TestId, ScoredTest>, cutoff: Option<Moment>) -> Self {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contest::examples::{at, rules};

    /// Test 1 is worth 40 points. Tests 2 and 3 are a group that is worth 60.
    fn tests() -> HashMap<TestId, ScoredTest> {
        let test =
            |group, points: f64| ScoredTest { problem: 0, group: GroupId(group), points: points.try_into().unwrap() };
        HashMap::from([(TestId(1), test(1, 40.0)), (TestId(2), test(2, 60.0)), (TestId(3), test(2, 60.0))])
    }

    /// A try is written as `10:05 2+`: its time, its test, and `+` right, `-` wrong or `.` ran out.
    fn tries(contestant: i64, written: &str) -> impl Iterator<Item = Try> {
        written.split(", ").filter(|one| !one.is_empty()).map(move |one| {
            let ending = match &one[7..] {
                "+" => Ending::Right,
                "-" => Ending::Wrong,
                _ => Ending::RanOut,
            };
            Try { contestant: UserId(contestant), test: TestId(one[6..7].parse().unwrap()), at: at(&one[..5]), ending }
        })
    }

    #[test]
    fn a_row_adds_up_points_and_penalties() {
        let table = [
            ("", None, "0 points, 0 solved, 0 minutes, 0 pending"),
            ("10:05 1+, 10:06 1+", None, "40 points, 0 solved, 0 minutes, 0 pending"),
            ("10:05 2+, 10:06 3-", None, "0 points, 0 solved, 0 minutes, 0 pending"),
            ("10:05 1+, 10:06 2+, 10:07 3+", None, "100 points, 1 solved, 7 minutes, 0 pending"),
            ("10:01 1-, 10:02 2., 10:05 1+, 10:06 2+, 10:07 3+", None, "100 points, 1 solved, 47 minutes, 0 pending"),
            ("10:05 1+, 10:06 2+, 10:07 3+, 10:08 1-", None, "100 points, 1 solved, 7 minutes, 0 pending"),
            ("10:05 1+, 11:30 2+, 11:31 3-, 11:40 3.", Some("11:30"), "40 points, 0 solved, 0 minutes, 2 pending"),
        ];
        for (written, cutoff, expected) in table {
            let rows = rank(&rules(), &tests(), &[UserId(7)], tries(7, written).collect(), cutoff.map(at));
            let Row { points, solved, penalty_minutes, cells, .. } = &rows[0];
            let pending = cells[0].pending;
            assert_eq!(
                format!("{points} points, {solved} solved, {penalty_minutes} minutes, {pending} pending"),
                expected
            );
        }
    }

    #[test]
    fn ties_are_broken_as_each_ranking_says() {
        let all = "10:10 1+, 10:10 2+, 10:10 3+";
        let table = [
            (Ranking::Points, "10:09 1+", "10:08 1+", [2, 1]),
            (Ranking::Points, "10:01 1-, 10:09 1+", "10:09 1+", [1, 1]),
            (Ranking::Points, "11:00 2+, 11:00 3+", "10:01 1+", [1, 2]),
            (Ranking::Icpc, "11:00 2+, 11:00 3+", "", [1, 1]),
            (Ranking::Icpc, all, "10:01 1-, 10:02 1+, 10:02 2+, 10:02 3+", [1, 2]),
            (Ranking::Icpc, "10:30 1+, 10:30 2+, 10:30 3+", &format!("10:01 1-, {all}"), [2, 1]),
        ];
        for (ranking, first, second, expected) in table {
            let both = tries(1, first).chain(tries(2, second)).collect();
            let mut rows = rank(&Rules { ranking, ..rules() }, &tests(), &[UserId(1), UserId(2)], both, None);
            rows.sort_by_key(|row| row.contestant);
            assert_eq!([rows[0].rank, rows[1].rank], expected, "{ranking:?}: {first} against {second}");
        }
    }
}
