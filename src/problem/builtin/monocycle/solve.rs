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

/// A multiple of four, so that the compiler does four rows at a time.
const ROWS: usize = LONGEST_SIDE.next_multiple_of(4);
/// Any new cell is within two turns and a roll, so none in this long means none ever.
const SECONDS_BETWEEN_CHECKS: i64 = 16;

/// A bit for each cell, with an empty row above and below.
type Cells = [u32; ROWS + 2];

#[derive(Clone, Copy, Default)]
struct Facing {
    north_or_east: Cells,
    south_or_west: Cells,
}

/// By the colour on the ground.
type States = [Facing; COLOURS as usize];

/// The open cells on which the wheel faces along each axis.
#[derive(Clone, Copy)]
struct Axes {
    upright: [u32; ROWS],
    level: [u32; ROWS],
}

pub fn least_time(grid: &Grid) -> Answer {
    let open = |row: usize| grid.open.get(row).copied().unwrap_or(0);
    let like_start = |row: usize| 0x5555_5555_u32 << ((row + grid.start.0 + grid.start.1) % 2);
    let even = Axes {
        upright: from_fn(|row| open(row) & like_start(row)),
        level: from_fn(|row| open(row) & !like_start(row)),
    };
    let odd = Axes { upright: even.level, level: even.upright };

    let (mut now, mut next) = (&mut States::default(), &mut States::default());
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
            let cells: Cells = from_fn(|row| {
                now.iter().fold(0, |cells, facing| cells | facing.north_or_east[row] | facing.south_or_west[row])
            });
            if std::mem::replace(&mut reached, cells) == cells && !has_target(cells[target_row]) {
                return None;
            }
        }
    }
    Some(time)
}

/// One second. `axes` are those of the new one.
fn advance(now: &States, next: &mut States, axes: &Axes) {
    for (colour, next) in next.iter_mut().enumerate() {
        let (turning, rolling) = (&now[colour], &now[(colour + now.len() - 1) % now.len()]);
        for row in 0..ROWS {
            let (above, here, below) = (row, row + 1, row + 2);
            let turned = turning.north_or_east[here] | turning.south_or_west[here];
            let (upright, level) = (axes.upright[row], axes.level[row]);
            next.north_or_east[here] =
                turned | (rolling.north_or_east[below] & upright) | (rolling.north_or_east[here] << 1 & level);
            next.south_or_west[here] =
                turned | (rolling.south_or_west[above] & upright) | (rolling.south_or_west[here] >> 1 & level);
        }
    }
}
