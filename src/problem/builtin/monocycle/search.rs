//! A plain search that keeps its route, under rules that can be bent to make the classic mistakes.

use super::grid::{COLOURS, Cell, Grid, Heading, LONGEST_SIDE, NORTH};
use crate::problem::builtin::Answer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub cell: Cell,
    pub heading: Heading,
    /// The colour that is on the ground, where 0 is green.
    pub colour: u8,
}

pub struct Rules {
    pub first_heading: Heading,
    /// The turns that take one second, each as a number of quarter turns to the right.
    pub turns: &'static [u8],
    pub colours_per_turn: u8,
    pub may_enter: fn(&Grid, Cell) -> bool,
    pub may_leave: fn(&Grid, Cell) -> bool,
    /// Whether the search ends in this state, which is on T.
    pub is_finished: fn(State) -> bool,
    /// A number below 32. Two states on one cell count as the same visit if they have the same number.
    pub visit: fn(State) -> u8,
}

pub const TRUE_RULES: Rules = Rules {
    first_heading: NORTH,
    turns: &[1, 3],
    colours_per_turn: 0,
    may_enter: |_, _| true,
    may_leave: |_, _| true,
    is_finished: |state| state.colour == 0,
    visit: |state| state.heading * COLOURS + state.colour,
};

/// For each cell, a bit for each visit that it has had.
#[derive(Default)]
pub struct Visited([[u32; LONGEST_SIDE]; LONGEST_SIDE]);

impl Visited {
    /// Returns whether the visit is new.
    fn insert(&mut self, (row, column): Cell, visit: u8) -> bool {
        let visits = &mut self.0[row][column];
        let is_new = *visits & (1 << visit) == 0;
        *visits |= 1 << visit;
        is_new
    }
}

/// A state in the search's queue.
struct Reached {
    state: State,
    /// The position in the queue of the state that it came from.
    parent: usize,
}

impl Rules {
    pub fn time(&self, grid: &Grid) -> Answer {
        self.time_after(grid, &mut Visited::default())
    }

    pub fn time_after(&self, grid: &Grid, visited: &mut Visited) -> Answer {
        self.route(grid, visited).map(|route| route.len() as i64 - 1)
    }

    /// Returns the state at each second of a quickest route, from second 0.
    pub fn route(&self, grid: &Grid, visited: &mut Visited) -> Option<Vec<State>> {
        let mut is_new = |state: State| visited.insert(state.cell, (self.visit)(state));
        let start = State { cell: grid.start, heading: self.first_heading, colour: 0 };
        let mut queue = Vec::with_capacity(grid.rows * grid.columns * 4 * usize::from(COLOURS));
        if is_new(start) {
            queue.push(Reached { state: start, parent: 0 });
        }
        let mut head = 0;
        while let Some(&Reached { state, .. }) = queue.get(head) {
            let ends_the_search = |next: State| {
                if !is_new(next) {
                    return false;
                }
                queue.push(Reached { state: next, parent: head });
                next.cell == grid.target && (self.is_finished)(next)
            };
            if self.moves(grid, state).any(ends_the_search) {
                return Some(route_to_last(&queue));
            }
            head += 1;
        }
        None
    }

    fn moves(&self, grid: &Grid, state: State) -> impl Iterator<Item = State> {
        let colour = (state.colour + self.colours_per_turn) % COLOURS;
        let turns = self.turns.iter().map(move |turn| State { heading: (state.heading + turn) % 4, colour, ..state });
        turns.chain(self.roll(grid, state))
    }

    fn roll(&self, grid: &Grid, state: State) -> Option<State> {
        let cell = grid.beside(state.cell, state.heading)?;
        let is_allowed = grid.is_open(cell) && (self.may_enter)(grid, cell) && (self.may_leave)(grid, state.cell);
        is_allowed.then_some(State { cell, colour: (state.colour + 1) % COLOURS, ..state })
    }
}

fn route_to_last(queue: &[Reached]) -> Vec<State> {
    let mut position = queue.len() - 1;
    let mut route = vec![queue[position].state];
    while position > 0 {
        position = queue[position].parent;
        route.push(queue[position].state);
    }
    route.reverse();
    route
}
