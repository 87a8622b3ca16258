//! A plain search that keeps its route, under rules that can be bent to make the classic mistakes.

use super::grid::{COLOURS, Cell, Grid, Heading, LONGEST_SIDE, NORTH};
use crate::problem::builtin::Answer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub cell: Cell,
    pub heading: Heading,
    /// 0 is green.
    pub colour: u8,
}

pub struct Rules {
    pub first_heading: Heading,
    /// Quarter turns to the right that take one second.
    pub turns: &'static [u8],
    pub colours_per_turn: u8,
    pub may_enter: fn(&Grid, Cell) -> bool,
    pub may_leave: fn(&Grid, Cell) -> bool,
    /// Asked on T.
    pub is_finished: fn(State) -> bool,
    /// What tells the visits to one cell apart; below 32.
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

#[derive(Default)]
pub struct Visited([[u32; LONGEST_SIDE]; LONGEST_SIDE]);

impl Rules {
    pub fn time(&self, grid: &Grid) -> Answer {
        self.time_after(grid, &mut Visited::default())
    }

    pub fn time_after(&self, grid: &Grid, visited: &mut Visited) -> Answer {
        self.route(grid, visited).map(|route| route.len() as i64 - 1)
    }

    /// The state at each second of a quickest route, from 0.
    pub fn route(&self, grid: &Grid, visited: &mut Visited) -> Option<Vec<State>> {
        let mut is_new = |state: State| {
            let (visits, visit) = (&mut visited.0[state.cell.0][state.cell.1], 1 << (self.visit)(state));
            std::mem::replace(visits, *visits | visit) & visit == 0
        };
        let start = State { cell: grid.start, heading: self.first_heading, colour: 0 };
        // Each state beside the position of the one that it came from.
        let mut queue = Vec::with_capacity(grid.rows * grid.columns * 4 * usize::from(COLOURS));
        queue.extend(is_new(start).then_some((start, 0)));
        let mut head = 0;
        while let Some(&(state, _)) = queue.get(head) {
            for next in self.moves(grid, state).filter(|&next| is_new(next)) {
                queue.push((next, head));
                if next.cell == grid.target && (self.is_finished)(next) {
                    let back = std::iter::successors(Some(queue.len() - 1), |&at| (at > 0).then(|| queue[at].1));
                    let mut route: Vec<_> = back.map(|at| queue[at].0).collect();
                    route.reverse();
                    return Some(route);
                }
            }
            head += 1;
        }
        None
    }

    fn moves(&self, grid: &Grid, state: State) -> impl Iterator<Item = State> {
        let colour = (state.colour + self.colours_per_turn) % COLOURS;
        let turns = self.turns.iter().map(move |turn| State { heading: (state.heading + turn) % 4, colour, ..state });
        let roll = grid
            .beside(state.cell, state.heading)
            .filter(|&cell| grid.is_open(cell) && (self.may_enter)(grid, cell) && (self.may_leave)(grid, state.cell))
            .map(|cell| State { cell, colour: (state.colour + 1) % COLOURS, ..state });
        turns.chain(roll)
    }
}
