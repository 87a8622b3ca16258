//! A plain search that keeps its route, under rules that can be bent.
//!
//! It works on a board that has a border of one cell round the grid, so that a bent rule can let the wheel onto that.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::grid::{Cell, Grid, Heading, LONGEST_SIDE};
use super::rules::{ColourOnTurn, Ending, Frontier, Memory, OnTarget, Rules, TRUE_RULES, Visit};
use crate::problem::builtin::Answer;
use crate::problem::builtin::mistake::{self, Printed, Running};

const BOARD_SIDE: usize = LONGEST_SIDE + 2;
/// No bent rule gives the wheel more colours than this.
const MOST_COLOURS: u8 = 6;

/// For each row of the board, a bit for each column.
type Board = [u32; BOARD_SIDE];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub cell: Cell,
    pub heading: Heading,
    /// The colour that is on the ground, where 0 is green.
    pub colour: u8,
}

/// A state on the board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Wheel {
    cell: (u8, u8),
    heading: Heading,
    colour: u8,
}

#[derive(Clone, Copy)]
struct Reached {
    wheel: Wheel,
    time: u32,
    /// The index of the state that it came from. A first state has its own.
    parent: u32,
}

/// A program under some rules, with all that it can keep from one case to the next.
pub struct Search {
    rules: Rules,
    /// For each cell, a bit for each visit that it has had.
    visits: [[u32; BOARD_SIDE]; BOARD_SIDE],
    walls: Board,
    last_answer: Answer,
    reached: Vec<Reached>,
    /// Indices into `reached`. The rules say which of the two is the frontier.
    line: VecDeque<u32>,
    heap: BinaryHeap<Reverse<(u32, Wheel, u32)>>,
    work: u64,
}

/// One case as the rules see it.
struct Field {
    open: Board,
    start: (u8, u8),
    target: (u8, u8),
}

impl mistake::Rules for Rules {
    type Case = Grid;

    const TRUE: Self = TRUE_RULES;

    fn styles(self) -> Vec<Self> {
        if self.depends_on_style() { self.in_every_style() } else { vec![self] }
    }

    fn has_memory(&self) -> bool {
        self.memory != Memory::Nothing
    }

    fn start(self) -> impl Running<Grid> {
        Search::new(self)
    }
}

impl Running<Grid> for Search {
    fn answer(&mut self, grid: &Grid, _enough: Option<i64>) -> Printed {
        let time = self.time(grid);
        self.last_answer = match self.rules.memory {
            Memory::BestTime => time.into_iter().chain(self.last_answer).min(),
            Memory::LastTime => time.or(self.last_answer),
            _ => time,
        };
        Printed::Answer(self.last_answer)
    }

    fn work(&self) -> u64 {
        self.work
    }
}

impl Search {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            visits: Default::default(),
            walls: Board::default(),
            last_answer: None,
            reached: Vec::new(),
            line: VecDeque::new(),
            heap: BinaryHeap::new(),
            work: 0,
        }
    }

    pub fn time(&mut self, grid: &Grid) -> Answer {
        self.search(grid).map(|goal| goal.time.into())
    }

    /// Returns the state after each move of the route that is found, with the first state before them.
    pub fn route(&mut self, grid: &Grid) -> Option<Vec<State>> {
        let goal = self.search(grid)?;
        let before = |step: &Reached| (step.time > 0).then(|| self.reached[step.parent as usize]);
        let state = |Reached { wheel: Wheel { cell: (row, column), heading, colour }, .. }| State {
            cell: (usize::from(row) - 1, usize::from(column) - 1),
            heading,
            colour,
        };
        let mut route: Vec<_> = std::iter::successors(Some(goal), before).map(state).collect();
        route.reverse();
        Some(route)
    }

    fn search(&mut self, grid: &Grid) -> Option<Reached> {
        let field = self.lay_out(grid);
        self.begin(&field);
        let rules = self.rules;
        let style = rules.style;
        while let Some(parent) = self.take() {
            self.work += 1;
            let from = self.reached[parent as usize];
            if style.marks_late && !self.mark(from.wheel) {
                continue;
            }
            if from.wheel.cell == field.target
                && (rules.is_finished(from.wheel) || rules.on_target == OnTarget::GivesUp)
            {
                return rules.is_finished(from.wheel).then_some(from);
            }
            for (wheel, seconds) in rules.moves(&field, from.wheel).into_iter().flatten() {
                let next = Reached { wheel, time: from.time + u32::from(seconds), parent };
                let is_new = if style.marks_late { !self.is_marked(wheel) } else { self.mark(wheel) };
                let is_looked_at = style.ending == Ending::Met || (style.ending == Ending::Queued && is_new);
                if is_looked_at && wheel.cell == field.target && rules.is_finished(wheel) {
                    return Some(next);
                }
                if is_new {
                    self.put(next);
                }
            }
        }
        None
    }

    fn lay_out(&mut self, grid: &Grid) -> Field {
        let rules = &self.rules;
        let on_board = |(row, column): Cell| (row as u8 + 1, column as u8 + 1);
        let mut ends = [grid.start, grid.target].map(on_board);
        if rules.swaps_ends {
            ends.reverse();
        }
        let [start, target] = ends;

        let written = match rules.memory {
            Memory::Walls { reads_strings } => span(1, grid.columns + usize::from(reads_strings)),
            _ => u32::MAX,
        };
        if written == u32::MAX || !rules.has_walls {
            self.walls = Board::default();
        }
        for row in (0..grid.rows).filter(|_| rules.has_walls) {
            self.walls[row + 1] = self.walls[row + 1] & !written | !(grid.open[row] << 1) & span(1, grid.columns);
        }

        let shorter = grid.rows.min(grid.columns);
        let (rows, columns) = if rules.swaps_sides { (shorter, shorter) } else { (grid.rows, grid.columns) };
        let [north, east, south, west] = rules.margins.map(isize::from);
        let across = span((1 - west) as usize, columns.saturating_add_signed(east));
        let down = (1 - north) as usize..=rows.saturating_add_signed(south);
        let mut open: Board =
            std::array::from_fn(|row| if down.contains(&row) { across & !self.walls[row] } else { 0 });
        for (is_open, (row, column)) in
            [(rules.enters_start, start), (rules.on_target != OnTarget::NeverEnters, target)]
        {
            open[usize::from(row)] &= !(u32::from(!is_open) << column);
        }
        Field { open, start, target }
    }

    fn begin(&mut self, field: &Field) {
        if self.rules.memory != Memory::Visits {
            self.visits = Default::default();
        }
        self.reached.clear();
        self.line.clear();
        self.heap.clear();
        let headings = self.rules.first_headings;
        for heading in (0..4).filter(|heading| headings >> heading & 1 == 1) {
            let wheel = Wheel { cell: field.start, heading, colour: 0 };
            if !self.rules.style.marks_late {
                self.mark(wheel);
            }
            self.put(Reached { wheel, time: 0, parent: self.reached.len() as u32 });
        }
    }

    fn put(&mut self, reached: Reached) {
        let index = self.reached.len() as u32;
        self.reached.push(reached);
        match self.rules.frontier {
            Frontier::Heap => self.heap.push(Reverse((reached.time, reached.wheel, index))),
            Frontier::Queue | Frontier::Stack => self.line.push_back(index),
        }
    }

    fn take(&mut self) -> Option<u32> {
        match self.rules.frontier {
            Frontier::Queue => self.line.pop_front(),
            Frontier::Stack => self.line.pop_back(),
            Frontier::Heap => self.heap.pop().map(|Reverse((.., index))| index),
        }
    }

    fn is_marked(&self, wheel: Wheel) -> bool {
        self.visits[usize::from(wheel.cell.0)][usize::from(wheel.cell.1)] & self.rules.visit_bit(wheel) != 0
    }

    /// Returns whether the visit is new.
    fn mark(&mut self, wheel: Wheel) -> bool {
        let is_new = !self.is_marked(wheel);
        self.visits[usize::from(wheel.cell.0)][usize::from(wheel.cell.1)] |= self.rules.visit_bit(wheel);
        is_new
    }
}

/// The bits from `first` to `last`, both included.
fn span(first: usize, last: usize) -> u32 {
    ((2 << last) - 1) & u32::MAX << first
}

impl Rules {
    fn is_finished(&self, wheel: Wheel) -> bool {
        self.last_colour.is_none_or(|colour| colour == wheel.colour) && self.last_headings >> wheel.heading & 1 == 1
    }

    fn visit_bit(&self, wheel: Wheel) -> u32 {
        1 << match self.visit {
            Visit::HeadingAndColour => wheel.heading * MOST_COLOURS + wheel.colour,
            Visit::Heading => wheel.heading,
            Visit::Colour => wheel.colour,
            Visit::Nothing => 0,
        }
    }

    /// Each move with its seconds, in the order in which they are tried: up to three turns and two rolls.
    fn moves(&self, field: &Field, wheel: Wheel) -> [Option<(Wheel, u16)>; 5] {
        let mut moves = [None; 5];
        let count = self.turns.len();
        for (place, &turn) in moves.iter_mut().zip(self.turns) {
            *place = self.turn(field, wheel, turn).map(|next| (next, self.turn_seconds));
        }
        if self.style.turns_left_first {
            moves[..count].reverse();
        }
        moves[count] = self.roll(field, wheel, 1).map(|next| (next, self.roll_seconds));
        moves[self.style.turns_before_roll.min(count)..=count].rotate_right(1);
        if self.rolls_backwards {
            moves[count + 1] = self.roll(field, wheel, -1).map(|next| (next, self.roll_seconds));
        }
        moves
    }

    fn turn(&self, field: &Field, wheel: Wheel, turn: u8) -> Option<Wheel> {
        if self.missing_turn == Some((wheel.heading, turn)) {
            return None;
        }
        let colour = match self.colour_on_turn {
            ColourOnTurn::Stays => wheel.colour,
            ColourOnTurn::Advances => self.colour_after(wheel.colour),
            ColourOnTurn::Resets => 0,
        };
        let turned = Wheel { heading: (wheel.heading + turn) % 4, colour, ..wheel };
        if self.turn_rolls { self.roll(field, turned, 1) } else { Some(turned) }
    }

    /// `sign` is 1 for forwards and -1 for backwards.
    fn roll(&self, field: &Field, wheel: Wheel, sign: i8) -> Option<Wheel> {
        let (down, right) = self.steps[usize::from(wheel.heading)];
        let row = wheel.cell.0.checked_add_signed(sign * down)?;
        let column = wheel.cell.1.checked_add_signed(sign * right)?;
        let is_open = field.open.get(usize::from(row))? >> column & 1 == 1;
        let is_held = self.on_target == OnTarget::OnlyTurns && wheel.cell == field.target;
        (is_open && !is_held).then(|| Wheel { cell: (row, column), colour: self.colour_after(wheel.colour), ..wheel })
    }

    fn colour_after(&self, colour: u8) -> u8 {
        if colour + 1 == self.colours { 0 } else { colour + 1 }
    }
}
