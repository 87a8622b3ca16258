//! Standings, as a pure function of a contest's scoring and its tries.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::scheme::Credits;
use super::{Credit, Scheme};
use crate::foundation::ids::{TestId, UserId};
use crate::foundation::points::Points;
use crate::foundation::time::{MINUTE, Moment};

pub const PENALTY_MINUTES_PER_WRONG_TRY: i64 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ranking {
    Points,
    Icpc,
}

impl Ranking {
    /// What a credit counts as. ICPC ranking knows only right and wrong.
    pub fn counted(self, credit: Credit) -> Credit {
        if self == Self::Icpc && !credit.is_accepted() { Credit::Nothing } else { credit }
    }
}

/// An attempt that has ended.
#[derive(Clone, Copy, Debug)]
pub struct Try {
    pub contestant: UserId,
    pub test: TestId,
    pub at: Moment,
    pub ending: Ending,
    /// For late work, the share of its points that it earns.
    pub late_credit: Option<f64>,
    /// Any cut-off hides it, though it may count at an earlier moment.
    pub is_in_last_freeze: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Graded(Credit),
    RanOut,
}

impl Ending {
    pub fn credit(self) -> Credit {
        match self {
            Self::Graded(credit) => credit,
            Self::RanOut => Credit::Nothing,
        }
    }
}

/// One contestant's standing on one problem.
#[derive(Clone, Default)]
pub struct Cell {
    pub points: Points,
    /// When the points rose, and by how much. Every gain is valued against the best answers as they stand now.
    pub gains: Vec<(Moment, Points)>,
    solved_at: Option<Moment>,
    /// The minutes from the start to the solve, without penalties.
    pub minutes: Option<i64>,
    pub wrong: i64,
    /// How many uploads the freeze hides.
    pub pending: i64,
    /// Late work has improved on what was sent in time.
    pub is_late: bool,
    /// Nobody solved the problem earlier.
    pub is_first: bool,
    /// Their best on each test that has an objective.
    objectives: Vec<(TestId, f64)>,
    /// How long after the start the problem opened. Its times in the ranking count from then.
    delay_ms: i64,
}

#[derive(Clone, Copy)]
pub struct Competitor {
    pub id: UserId,
    /// An unofficial one has a row, and changes nothing for anybody else.
    pub is_official: bool,
    pub adjustment: Adjustment,
}

/// What the jury has added to one contestant's totals. Either may be negative.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Adjustment {
    pub points: Points,
    pub minutes: i64,
}

#[derive(Clone)]
pub struct Row {
    /// An index into the list of contestants that was ranked.
    pub contestant: usize,
    /// An unofficial entrant has none.
    pub rank: Option<usize>,
    pub points: Points,
    pub solved: usize,
    pub penalty_minutes: i64,
    /// The totals include it.
    pub adjustment: Adjustment,
    /// One for each problem.
    pub cells: Vec<Cell>,
}

/// Rows are sorted by this, and those with equal keys share a rank. One contest uses one variant. Whoever the jury has
/// helped to their total wins no tie with those who earned it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SortKey {
    Points { points: Reverse<Points>, is_helped: bool, last_gain: Option<Moment> },
    Icpc { solved: Reverse<usize>, penalty_minutes: i64, is_helped: bool, last_solve_minute: Option<i64> },
}

impl From<UserId> for Competitor {
    fn from(id: UserId) -> Self {
        Self { id, is_official: true, adjustment: Adjustment::default() }
    }
}

impl Cell {
    pub fn objective(&self, test: TestId) -> Option<f64> {
        self.objectives.iter().find(|(own, _)| *own == test).map(|&(_, objective)| objective)
    }

    /// The attempts that count: the wrong ones, and the one that solved the problem.
    pub fn tries(&self) -> i64 {
        self.wrong + i64::from(self.solved_at.is_some())
    }
}

impl Row {
    /// An official row has a stand-in for its rank until all rows are sorted.
    fn new(contestant: usize, competitor: Competitor, cells: Vec<Cell>) -> Self {
        let rank = competitor.is_official.then_some(0);
        let mut row = Self {
            contestant,
            rank,
            points: Points::default(),
            solved: 0,
            penalty_minutes: 0,
            adjustment: competitor.adjustment,
            cells,
        };
        row.add_up();
        row
    }

    /// Works the totals out from the cells.
    pub(super) fn add_up(&mut self) {
        let penalty_of = |cell: &Cell| Some(cell.minutes? + PENALTY_MINUTES_PER_WRONG_TRY * cell.wrong);
        self.points = self.adjustment.points + self.cells.iter().map(|cell| cell.points).sum();
        self.solved = self.cells.iter().filter(|cell| cell.solved_at.is_some()).count();
        self.penalty_minutes = self.adjustment.minutes + self.cells.iter().filter_map(penalty_of).sum::<i64>();
    }

    pub fn has_played(&self) -> bool {
        self.cells.iter().any(|cell| cell.tries() + cell.pending > 0 || !cell.points.is_zero())
    }

    pub fn has_scored(&self, ranking: Ranking) -> bool {
        if ranking == Ranking::Icpc { self.solved > 0 } else { self.points > Points::default() }
    }

    pub(super) fn sort_key(&self, ranking: Ranking) -> SortKey {
        match ranking {
            Ranking::Points => SortKey::Points {
                points: Reverse(self.points),
                is_helped: self.adjustment.points > Points::default(),
                last_gain: self.cells.iter().filter_map(|cell| Some(cell.gains.last()?.0 + -cell.delay_ms)).max(),
            },
            Ranking::Icpc => SortKey::Icpc {
                solved: Reverse(self.solved),
                penalty_minutes: self.penalty_minutes,
                is_helped: self.adjustment.minutes < 0,
                last_solve_minute: self.cells.iter().filter_map(|cell| cell.minutes).max(),
            },
        }
    }
}

/// How one contest is ranked.
pub struct Ranker<'a> {
    pub ranking: Ranking,
    pub start: Moment,
    /// The scheme of each problem, in the contest's order.
    pub problems: &'a [Scheme],
    /// When each opens. It may be empty if all open at the start.
    pub opens: &'a [Moment],
    /// Nothing in the standings depends on what a try at or after this moment earned.
    pub cutoff: Option<Moment>,
    /// A try from then on sets no best, so that late work lowers nobody's points.
    pub bests_until: Option<Moment>,
}

impl Ranker<'_> {
    /// Tries at the same moment count in the order given, and tied contestants stay in theirs.
    pub fn rank(&self, contestants: &[Competitor], mut tries: Vec<Try>) -> Vec<Row> {
        let problem_of = self.problem_of_each_test();
        tries.retain(|one| problem_of.contains_key(&one.test));
        tries.sort_by_cached_key(|one| (one.contestant, problem_of[&one.test], one.at));

        let schemes = self.schemes_with_bests(contestants, &tries, &problem_of);

        let mut rows = Vec::with_capacity(contestants.len());
        for (index, &contestant) in contestants.iter().enumerate() {
            let first = tries.partition_point(|one| one.contestant < contestant.id);
            let end = tries.partition_point(|one| one.contestant <= contestant.id);
            let mut cells = vec![Cell::default(); self.problems.len()];
            for at_one_problem in tries[first..end].chunk_by(|a, b| problem_of[&a.test] == problem_of[&b.test]) {
                let problem = problem_of[&at_one_problem[0].test];
                let start = self.opens.get(problem).copied().unwrap_or(self.start);
                let cell = Ranker { start, ..*self }.replay(&schemes[problem], at_one_problem);
                cells[problem] = Cell { delay_ms: start.0 - self.start.0, ..cell };
            }
            rows.push(Row::new(index, contestant, cells));
        }
        // Where points rank and any valid answer solves a problem, being first is no feat.
        let is_a_race = |&problem: &usize| self.ranking == Ranking::Icpc || !self.problems[problem].has_objective();
        for problem in (0..self.problems.len()).filter(is_a_race) {
            mark_first_solves(&mut rows, problem);
        }
        rows.sort_by_cached_key(|row| row.sort_key(self.ranking));
        assign_ranks(&mut rows, self.ranking);
        rows
    }

    fn problem_of_each_test(&self) -> HashMap<TestId, usize> {
        let mut problem_of = HashMap::new();
        for (problem, scheme) in self.problems.iter().enumerate() {
            problem_of.extend(scheme.tests().map(|test| (test, problem)));
        }
        problem_of
    }

    pub(super) fn is_hidden(&self, one: &Try) -> bool {
        self.cutoff.is_some_and(|cutoff| one.at >= cutoff || one.is_in_last_freeze)
    }

    /// A hidden try sets no best, or other people's points would give it away. Nor does someone who is not ranked.
    fn schemes_with_bests(
        &self,
        contestants: &[Competitor],
        tries: &[Try],
        problem_of: &HashMap<TestId, usize>,
    ) -> Vec<Scheme> {
        let ranked: HashSet<_> = contestants.iter().filter(|one| one.is_official).map(|one| one.id).collect();
        let mut schemes = self.problems.to_vec();
        for one in tries {
            if let Some(objective) = one.ending.credit().objective()
                && !self.is_hidden(one)
                && self.bests_until.is_none_or(|end| one.at < end)
                && ranked.contains(&one.contestant)
            {
                schemes[problem_of[&one.test]].note_objective(one.test, objective);
            }
        }
        schemes
    }

    /// Replays one contestant's tries at one problem, in order of time, until there is nothing left to win.
    pub(super) fn replay(&self, scheme: &Scheme, tries: &[Try]) -> Cell {
        let mut cell = Cell::default();
        let mut card = Credits::new(scheme);
        let mut on_time = None;
        for one in tries {
            if self.is_hidden(one) {
                cell.pending += i64::from(one.ending != Ending::RanOut);
                continue;
            }
            let credit = self.ranking.counted(one.ending.credit());
            if credit == Credit::Nothing && cell.solved_at.is_none() {
                cell.wrong += 1;
            }
            let gain = match one.late_credit {
                None => card.record(one.test, credit),
                Some(share) => {
                    let on_time = on_time.get_or_insert_with(|| card.clone());
                    cell.is_late |= !card.record(one.test, credit).is_zero();
                    card.points_with_late_work(on_time, share) - cell.points
                }
            };
            if !gain.is_zero() {
                cell.points = cell.points + gain;
                cell.gains.push((one.at, gain));
            }
            if cell.solved_at.is_none() && card.is_solved() {
                cell.solved_at = Some(one.at);
                cell.minutes = Some((one.at.0 - self.start.0) / MINUTE);
                if !scheme.has_objective() {
                    break;
                }
            }
        }
        if scheme.has_objective() {
            cell.objectives = card.objectives();
        }
        cell
    }
}

fn mark_first_solves(rows: &mut [Row], problem: usize) {
    let official = rows.iter_mut().filter(|row| row.rank.is_some());
    let cells: Vec<_> = official.map(|row| &mut row.cells[problem]).collect();
    let Some(first) = cells.iter().filter_map(|cell| cell.solved_at).min() else { return };
    for cell in cells {
        cell.is_first = cell.solved_at == Some(first);
    }
}

/// `rows` are sorted.
pub(super) fn assign_ranks(rows: &mut [Row], ranking: Ranking) {
    let mut ranked = 0;
    for tied in rows.chunk_by_mut(|a, b| a.sort_key(ranking) == b.sort_key(ranking)) {
        let shared = ranked + 1;
        for rank in tied.iter_mut().filter_map(|row| row.rank.as_mut()) {
            *rank = shared;
            ranked += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contest::examples::at;
    use crate::scoring::scheme::tests::scheme;

    fn rank(ranking: Ranking, contestants: &[UserId], tries: Vec<Try>, cutoff: Option<Moment>) -> Vec<Row> {
        Ranker { ranking, start: at("10:00"), problems: &[scheme()], opens: &[], cutoff, bests_until: None }
            .rank(&contestants.iter().copied().map(Competitor::from).collect::<Vec<_>>(), tries)
    }

    /// A try is written as `10:05 2+`: its time, its test, and `+` right, `-` wrong or `.` ran out.
    fn tries(contestant: i64, written: &str) -> impl Iterator<Item = Try> {
        written.split(", ").filter(|one| !one.is_empty()).map(move |one| {
            let ending = match &one[7..] {
                "+" => Ending::Graded(Credit::Full),
                "-" => Ending::Graded(Credit::Nothing),
                _ => Ending::RanOut,
            };
            Try {
                contestant: UserId(contestant),
                test: TestId(one[6..7].parse().unwrap()),
                at: at(&one[..5]),
                ending,
                late_credit: None,
                is_in_last_freeze: false,
            }
        })
    }

    #[test]
    fn a_row_adds_up_points_and_penalties() {
        let table = [
            ("", None, "0 points, 0 solved, 0 minutes, 0 pending"),
            ("10:05 1+, 10:06 1+", None, "40 points, 0 solved, 0 minutes, 0 pending"),
            ("10:01 4-, 10:02 5-, 10:05 1+, 10:06 2+, 10:07 3+", None, "100 points, 1 solved, 7 minutes, 0 pending"),
            ("10:05 2+, 10:06 3-", None, "0 points, 0 solved, 0 minutes, 0 pending"),
            ("10:05 1+, 10:06 2+, 10:07 3+", None, "100 points, 1 solved, 7 minutes, 0 pending"),
            ("10:01 1-, 10:02 2., 10:05 1+, 10:06 2+, 10:07 3+", None, "100 points, 1 solved, 47 minutes, 0 pending"),
            ("10:05 1+, 10:06 2+, 10:07 3+, 10:08 1-", None, "100 points, 1 solved, 7 minutes, 0 pending"),
            ("10:05 1+, 11:30 2+, 11:31 3-, 11:40 3.", Some("11:30"), "40 points, 0 solved, 0 minutes, 2 pending"),
        ];
        for (written, cutoff, expected) in table {
            let rows = rank(Ranking::Points, &[UserId(7)], tries(7, written).collect(), cutoff.map(at));
            let Row { points, solved, penalty_minutes, cells, .. } = &rows[0];
            let pending = cells[0].pending;
            assert_eq!(
                format!("{points} points, {solved} solved, {penalty_minutes} minutes, {pending} pending"),
                expected
            );
        }
    }

    #[test]
    fn late_work_earns_its_share_and_costs_nothing() {
        let table = [
            ("10:05 1+, 11:00 2+, 11:01 3+", "70 late"),
            ("10:05 2+, 11:00 3+", "30 late"),
            ("10:05 1+, 11:00 1+, 11:01 2-", "40"),
            ("11:00 1+", "20 late"),
        ];
        for (written, expected) in table {
            let due_at_eleven = |one: Try| Try { late_credit: (one.at >= at("11:00")).then_some(0.5), ..one };
            let rows = rank(Ranking::Points, &[UserId(7)], tries(7, written).map(due_at_eleven).collect(), None);
            let Cell { points, is_late, .. } = &rows[0].cells[0];
            assert_eq!(format!("{points}{}", if *is_late { " late" } else { "" }), expected, "{written}");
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
            let mut rows = rank(ranking, &[UserId(1), UserId(2)], both, None);
            rows.sort_by_key(|row| row.contestant);
            assert_eq!([rows[0].rank, rows[1].rank], expected.map(Some), "{ranking:?}: {first} against {second}");
        }
    }
}
