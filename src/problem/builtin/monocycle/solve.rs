//! The reference solver: a breadth-first search over cell, heading and colour, on whole grids of bits.
//!
//! It keeps the states that the wheel can be in at exactly the current second. Two facts make that small.
//!
//! - A roll changes the colour of the cell, were the grid a chessboard, and a turn changes the axis
//!   that the wheel faces along. Each takes a second, so at any one second a cell's chessboard colour
//!   fixes the axis. Two sets of cells then hold all four headings: north or east, and south or west.
//! - Turning left and back wastes two seconds, so a state that is reached comes back for ever. There
//!   is no need to remember what was visited: the first second with green on T is the answer.
//!
//! T is reachable exactly when open cells connect it to S: a step there and back shifts the colour
//! by 2, and repeating that gives every colour. So the search gives up once it has stopped finding
//! new cells without having found T.

use std::array::from_fn;

use super::grid::{COLOURS, Grid, LONGEST_SIDE};
use crate::problem::builtin::Answer;

/// This is a multiple of four, so that the compiler does four rows at a time.
const ROWS: usize = LONGEST_SIDE.next_multiple_of(4);
/// Any new cell is within two turns and a roll, so none in this long means none ever.
const SECONDS_BETWEEN_CHECKS: i64 = 16;

/// One row of a chessboard's white squares.
const EVERY_OTHER_COLUMN: u32 = 0x5555_5555;

/// A bit for each cell, with an empty row above and below.
type Cells = [u32; ROWS + 2];

#[derive(Clone, Copy, Default)]
struct Facing {
    north_or_east: Cells,
    south_or_west: Cells,
}

/// The states are indexed by the colour on the ground.
type States = [Facing; COLOURS as usize];

/// The open cells on which the wheel faces along each axis.
#[derive(Clone, Copy)]
struct Axes {
    upright: [u32; ROWS],
    level: [u32; ROWS],
}

pub fn least_time(grid: &Grid) -> Answer {
    let even = axes_at_even_seconds(grid);
    let odd = Axes { upright: even.level, level: even.upright };

    let mut now = &mut States::default();
    let mut next = &mut States::default();
    now[0].north_or_east[grid.start.0 + 1] = 1 << grid.start.1;
    let has_target = |row: u32| row >> grid.target.1 & 1 == 1;
    let target_row = grid.target.0 + 1;
    let mut reached = Cells::default();
    let mut time = 0;
    while !has_target(now[0].north_or_east[target_row] | now[0].south_or_west[target_row]) {
        time += 1;
        advance(now, next, if time % 2 == 0 { &even } else { &odd });
        std::mem::swap(&mut now, &mut next);
        if time % SECONDS_BETWEEN_CHECKS == 0 {
            let cells = cells_in_any_state(now);
            if cells == reached && !has_target(cells[target_row]) {
                return None;
            }
            reached = cells;
        }
    }
    Some(time)
}

/// The wheel starts upright, so at even seconds it is upright on the cells of the start's chessboard colour.
fn axes_at_even_seconds(grid: &Grid) -> Axes {
    let open = |row: usize| grid.open.get(row).copied().unwrap_or(0);
    let like_start = |row: usize| EVERY_OTHER_COLUMN << ((row + grid.start.0 + grid.start.1) % 2);
    Axes { upright: from_fn(|row| open(row) & like_start(row)), level: from_fn(|row| open(row) & !like_start(row)) }
}

fn cells_in_any_state(states: &States) -> Cells {
    let mut cells = Cells::default();
    for facing in states {
        for (row, cells) in cells.iter_mut().enumerate() {
            *cells |= facing.north_or_east[row] | facing.south_or_west[row];
        }
    }
    cells
}

/// Works out the states one second later. `axes` are those of that later second.
fn advance(now: &States, next: &mut States, axes: &Axes) {
    for (colour, next) in next.iter_mut().enumerate() {
        // A turn keeps the colour, and a roll comes from the colour before.
        let turning = &now[colour];
        let rolling = &now[(colour + now.len() - 1) % now.len()];
        for row in 0..ROWS {
            // The sets of cells have an empty row at the top, and the axes have none.
            let above = row;
            let here = row + 1;
            let below = row + 2;
            let turned = turning.north_or_east[here] | turning.south_or_west[here];
            let rolled_north = rolling.north_or_east[below] & axes.upright[row];
            let rolled_south = rolling.south_or_west[above] & axes.upright[row];
            let rolled_east = (rolling.north_or_east[here] << 1) & axes.level[row];
            let rolled_west = (rolling.south_or_west[here] >> 1) & axes.level[row];
            next.north_or_east[here] = turned | rolled_north | rolled_east;
            next.south_or_west[here] = turned | rolled_south | rolled_west;
        }
    }
}
