//! The classic mistakes, each the plain search with one rule bent.

use super::grid::{COLOURS, EAST, Grid, NORTH};
use super::search::{Rules, TRUE_RULES, Visited};
use super::solve::least_time;
use crate::problem::builtin::mistake::Program::{EachCase, WithMemory};
use crate::problem::builtin::mistake::{Mistake, Sign};

pub const IGNORES_COLOUR: Rules = Rules { is_finished: |_| true, ..TRUE_RULES };
pub const TURN_CHANGES_COLOUR: Rules = Rules { colours_per_turn: 1, ..TRUE_RULES };
pub const ENDS_FACING_NORTH: Rules =
    Rules { is_finished: |state| state.colour == 0 && state.heading == NORTH, ..TRUE_RULES };
pub const STARTS_FACING_EAST: Rules = Rules { first_heading: EAST, ..TRUE_RULES };
pub const QUICK_U_TURN: Rules = Rules { turns: &[1, 3, 2], ..TRUE_RULES };
pub const AVOIDS_START: Rules = Rules { may_enter: |grid, cell| cell != grid.start, ..TRUE_RULES };
pub const STOPS_ON_TARGET: Rules = Rules { may_leave: |grid, cell| cell != grid.target, ..TRUE_RULES };
pub const FORGETS_HEADING: Rules = Rules { visit: |state| state.colour, ..TRUE_RULES };
pub const FORGETS_COLOUR: Rules = Rules { visit: |state| state.heading, ..TRUE_RULES };
pub const SWAPS_SIDES: Rules =
    Rules { may_enter: |grid, (row, column)| row < grid.columns && column < grid.rows, ..TRUE_RULES };

pub const MISTAKES: &[Mistake<Grid>] = &[
    Mistake::new("colour_ignored", &[EachCase(|grid| IGNORES_COLOUR.time(grid))]),
    Mistake::new("turn_changes_colour", &[EachCase(|grid| TURN_CHANGES_COLOUR.time(grid))]),
    Mistake::new("ends_facing_north", &[EachCase(|grid| ENDS_FACING_NORTH.time(grid))]),
    Mistake::new("starts_facing_east", &[EachCase(|grid| STARTS_FACING_EAST.time(grid))]),
    Mistake::new("u_turn_in_one_second", &[EachCase(|grid| QUICK_U_TURN.time(grid))]),
    Mistake::new(
        "turns_one_way",
        &[
            EachCase(|grid| Rules { turns: &[1], ..TRUE_RULES }.time(grid)),
            EachCase(|grid| Rules { turns: &[3], ..TRUE_RULES }.time(grid)),
        ],
    ),
    Mistake::new("cannot_cross_start", &[EachCase(|grid| AVOIDS_START.time(grid))]),
    Mistake::new("stops_at_first_arrival", &[EachCase(|grid| STOPS_ON_TARGET.time(grid))]),
    Mistake::new("visited_lacks_heading", &[EachCase(|grid| FORGETS_HEADING.time(grid))]),
    Mistake::new("visited_lacks_colour", &[EachCase(|grid| FORGETS_COLOUR.time(grid))]),
    // This is either of the two above, with moves tried in an order of the contestant's own.
    Mistake::new("visited_lacks_state", &[]).with_sign(
        |grid, _| is_straight_ahead(grid),
        Sign {
            allows: |right, found| right.is_some() && (found.is_none() || found > right),
            percent_wrong: 20,
            is_hit_and_miss: true,
        },
    ),
    // What lies beyond the swapped bounds is up to the contestant's arrays.
    Mistake::new("rows_and_columns_swapped", &[EachCase(|grid| SWAPS_SIDES.time(grid))]).with_sign(
        |grid, _| grid.rows == grid.columns,
        Sign { allows: |_, _| true, percent_wrong: 30, is_hit_and_miss: true },
    ),
    Mistake::new(
        "state_not_cleared",
        &[WithMemory(|| {
            let mut visited = Visited::default();
            Box::new(move |grid| Some(TRUE_RULES.time_after(grid, &mut visited)))
        })],
    ),
    Mistake { first_label: 0, ..Mistake::new("cases_numbered_from_zero", &[EachCase(least_time)]) },
];

/// Tells whether rolling on without a turn solves the grid. Any search finds that route first.
fn is_straight_ahead(grid: &Grid) -> bool {
    let (start_row, column) = grid.start;
    let (target_row, target_column) = grid.target;
    if target_column != column || target_row >= start_row {
        return false;
    }
    let ends_on_green = (start_row - target_row).is_multiple_of(COLOURS.into());
    ends_on_green && (target_row..start_row).all(|row| grid.is_open((row, column)))
}
