//! The reference solver: a breadth-first search over cell, heading and colour.
//!
//! A cell's 20 states are one word, five bits of colour for each heading, so that a second's turns
//! and rolls are a few shifts for all of them at once.
//!
//! T is reachable exactly when open cells connect it to S: a step there and back shifts the colour
//! by 2, and repeating that gives every colour. So a flood fill settles the cases without a route.

use super::grid::{Cell, Grid, LONGEST_SIDE};
use crate::problems::Answer;

/// A column and a row of walls surround the grid, so that no move needs a check of bounds.
const STRIDE: usize = LONGEST_SIDE + 1;
const CELLS: usize = STRIDE * (LONGEST_SIDE + 2);

const ALL: u32 = (1 << 20) - 1;
const ONE_HEADING: u32 = 0b11111;
const GREEN: u32 = 0b00001_00001_00001_00001;

fn index((row, column): Cell) -> usize {
    (row + 1) * STRIDE + column
}

pub fn least_time(grid: &Grid) -> Answer {
    if !grid.is_solvable() {
        return None;
    }
    let mut unseen = [0; CELLS];
    for cell in grid.cells().filter(|&cell| grid.is_open(cell)) {
        unseen[index(cell)] = ALL;
    }
    let (start, target) = (index(grid.start), index(grid.target));
    unseen[start] &= !1;
    let mut frontier = vec![(start, 1)];
    let mut arriving = [0; CELLS];
    let mut touched = Vec::new();
    let mut time = 0;
    while unseen[target] & GREEN == GREEN {
        for (cell, states) in frontier.drain(..) {
            let turned = states << 5 | states >> 15 | states >> 5 | states << 15;
            let rolled = (states << 1 & !GREEN) | (states >> 4 & GREEN);
            let moves = [
                (cell, turned),
                (cell - STRIDE, rolled & ONE_HEADING),
                (cell + 1, rolled & ONE_HEADING << 5),
                (cell + STRIDE, rolled & ONE_HEADING << 10),
                (cell - 1, rolled & ONE_HEADING << 15),
            ];
            for (next, states) in moves {
                let new = states & unseen[next];
                if new != 0 && arriving[next] == 0 {
                    touched.push(next);
                }
                arriving[next] |= new;
                unseen[next] &= !new;
            }
        }
        frontier.extend(touched.drain(..).map(|cell| (cell, std::mem::take(&mut arriving[cell]))));
        time += 1;
    }
    Some(time)
}
