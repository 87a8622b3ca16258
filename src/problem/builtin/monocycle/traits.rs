//! What a grid may have in common with others that a program gets wrong.

use super::grid::{Cell, Grid};
use super::solve::least_time;
use crate::problem::builtin::CaseTrait::{self, Flag, Quantity};

pub const TRAITS: &[CaseTrait<Grid>] = &[
    Flag("tall", |grid| grid.rows > grid.columns),
    Flag("wide", |grid| grid.rows < grid.columns),
    Flag("square", |grid| grid.rows == grid.columns),
    Flag("needs-top", |grid| needs(grid, |(row, _)| row == 0)),
    Flag("needs-bottom", |grid| needs(grid, |(row, _)| row + 1 == grid.rows)),
    Flag("needs-left", |grid| needs(grid, |(_, column)| column == 0)),
    Flag("needs-right", |grid| needs(grid, |(_, column)| column + 1 == grid.columns)),
    Flag("needs-edge", |grid| needs(grid, |cell| is_on_edge(grid, cell))),
    Flag("start-on-edge", |grid| is_on_edge(grid, grid.start)),
    Flag("target-on-edge", |grid| is_on_edge(grid, grid.target)),
    Flag("target-above", |grid| grid.target.0 < grid.start.0),
    Flag("target-left", |grid| grid.target.1 < grid.start.1),
    Flag("has-walls", |grid| grid.cells().any(|cell| !grid.is_open(cell))),
    Quantity("rows", |grid| grid.rows as i64),
    Quantity("columns", |grid| grid.columns as i64),
    Quantity("longer-side", |grid| grid.rows.max(grid.columns) as i64),
    Quantity("open-cells", |grid| grid.open.iter().map(|row| i64::from(row.count_ones())).sum()),
];

fn is_on_edge(grid: &Grid, (row, column): Cell) -> bool {
    row == 0 || column == 0 || row + 1 == grid.rows || column + 1 == grid.columns
}

/// Whether there is a route, and every fastest one rolls onto one of these cells other than S.
fn needs(grid: &Grid, is_among: impl Fn(Cell) -> bool) -> bool {
    let Some(time) = least_time(grid) else {
        return false;
    };
    let mut without = grid.clone();
    // The solver ends only if the wheel can roll back onto every cell that it has left, so S stays open.
    for cell in grid.cells().filter(|&cell| is_among(cell) && cell != grid.start) {
        without.set_open(cell, false);
    }
    least_time(&without) != Some(time)
}
