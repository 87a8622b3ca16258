//! Turns frozen standings into the true ones a step at a time, from the bottom up.
//!
//! A cursor stands on the lowest row that is not settled. A step opens that row's first hidden cell, which may lift the
//! row and bring another under the cursor. If it has none, the row's place is final, and the step moves the cursor up.

use super::ranking::{Cell, Ranking, Row, assign_ranks};

pub struct Reveal<'a> {
    ranking: Ranking,
    /// Each row as it is shown, with its true cells.
    rows: Vec<(Row, &'a [Cell])>,
    cursor: usize,
    opened: Option<Opened>,
    all_opened: Vec<(usize, usize)>,
}

/// The cell that the last step opened.
#[derive(Clone, Copy)]
pub struct Opened {
    /// Where its row is now.
    pub position: usize,
    pub problem: usize,
    /// Otherwise what was hidden has earned nothing more.
    pub has_gained: bool,
}

/// What the screen shows after some steps.
pub struct Stage {
    pub rows: Vec<Row>,
    pub cursor: usize,
    /// The rows from this one down have their final places.
    pub settled_from: usize,
    pub opened: Option<Opened>,
    /// The contestant and the problem of each cell that has been opened so far.
    pub all_opened: Vec<(usize, usize)>,
}

impl Stage {
    /// Where points depend on the best answer, the stage's own rows are already valued against one that is still hidden.
    /// `rows` are ranked from the opened cells alone. Any of them may yet fall, so none is settled.
    pub fn showing(self, rows: &[Row]) -> Self {
        let moved = |position: usize| {
            let contestant = self.rows[position].contestant;
            rows.iter().position(|row| row.contestant == contestant).unwrap_or_default()
        };
        let opened = self.opened.map(|opened| Opened { position: moved(opened.position), ..opened });
        Self { cursor: moved(self.cursor), settled_from: rows.len(), opened, rows: rows.to_vec(), ..self }
    }
}

impl<'a> Reveal<'a> {
    /// Takes each frozen row with the same contestant's true one.
    pub fn new(ranking: Ranking, pairs: impl Iterator<Item = (&'a Row, &'a Row)>) -> Self {
        let mut rows: Vec<_> = pairs.map(|(frozen, truth)| (opening_row(frozen, truth), &truth.cells[..])).collect();
        rows.sort_by_cached_key(|(row, _)| row.sort_key(ranking));
        Self { ranking, cursor: rows.len().saturating_sub(1), rows, opened: None, all_opened: Vec::new() }
    }

    /// How many rows are left, with the one under the cursor.
    pub fn rows_left(&self) -> usize {
        self.cursor + 1
    }

    pub fn is_over(&self) -> bool {
        self.cursor == 0 && self.hidden_cell().is_none()
    }

    /// It changes nothing once the reveal is over.
    pub fn step(&mut self) {
        let Some(problem) = self.hidden_cell() else {
            self.opened = self.opened.filter(|_| self.cursor == 0);
            self.cursor = self.cursor.saturating_sub(1);
            return;
        };
        let (row, truth) = &mut self.rows[self.cursor];
        let before = std::mem::replace(&mut row.cells[problem], truth[problem].clone());
        let has_gained = match self.ranking {
            Ranking::Points => truth[problem].points > before.points,
            Ranking::Icpc => truth[problem].minutes != before.minutes,
        };
        self.all_opened.push((row.contestant, problem));
        row.add_up();
        let key = row.sort_key(self.ranking);
        let position = self.rows[..self.cursor].partition_point(|(above, _)| above.sort_key(self.ranking) <= key);
        self.rows[position..=self.cursor].rotate_right(1);
        self.opened = Some(Opened { position, problem, has_gained });
    }

    pub fn stage(self) -> Stage {
        let settled_from = self.cursor + usize::from(self.hidden_cell().is_some());
        let mut rows: Vec<_> = self.rows.into_iter().map(|(row, _)| row).collect();
        assign_ranks(&mut rows, self.ranking);
        Stage { rows, cursor: self.cursor, settled_from, opened: self.opened, all_opened: self.all_opened }
    }

    fn hidden_cell(&self) -> Option<usize> {
        self.rows.get(self.cursor)?.0.cells.iter().position(|cell| cell.pending > 0)
    }
}

/// A hidden best answer lowers other people's points. That is done before the first step, so that rows only rise.
fn opening_row(frozen: &Row, truth: &Row) -> Row {
    let mut row = frozen.clone();
    for (cell, truth) in row.cells.iter_mut().zip(&truth.cells) {
        if cell.pending == 0 {
            *cell = truth.clone();
        } else if truth.points <= cell.points {
            cell.points = truth.points;
            cell.gains.clone_from(&truth.gains);
        }
    }
    row.add_up();
    row
}
