//! Grids with fewer cells, or as many cells and fewer walls.

use super::grid::{Cell, Grid};

/// Every open grid of up to so many cells is tried, since cutting alone can get stuck above them.
const TINY: usize = 6;

pub fn simpler(grid: &Grid) -> Vec<Grid> {
    let mut simpler = Vec::new();
    let most_cells = TINY.min(grid.rows * grid.columns - 1);
    for cells in 2..=most_cells {
        for rows in (1..=cells).filter(|rows| cells % rows == 0) {
            simpler.extend(open_grids(rows, cells / rows));
        }
    }
    simpler.extend((0..grid.rows).filter_map(|row| without(grid, Some(row), None)));
    simpler.extend((0..grid.columns).filter_map(|column| without(grid, None, Some(column))));
    for wall in grid.cells().filter(|&cell| !grid.is_open(cell)) {
        let mut opened = grid.clone();
        opened.set_open(wall, true);
        simpler.push(opened);
    }
    simpler
}

/// Returns the grid without walls, once for each way to place S and T.
fn open_grids(rows: usize, columns: usize) -> Vec<Grid> {
    let mut open = Grid::all_walls(rows, columns);
    for cell in open.cells() {
        open.set_open(cell, true);
    }
    let mut grids = Vec::new();
    for start in open.cells() {
        for target in open.cells().filter(|&target| target != start) {
            grids.push(Grid { start, target, ..open.clone() });
        }
    }
    grids
}

/// Cuts out a row or a column. Returns `None` if S or T would go with it.
fn without(grid: &Grid, cut_row: Option<usize>, cut_column: Option<usize>) -> Option<Grid> {
    let moved = |(row, column): Cell| after_cut(row, cut_row).zip(after_cut(column, cut_column));
    let rows = grid.rows - usize::from(cut_row.is_some());
    let columns = grid.columns - usize::from(cut_column.is_some());
    let mut smaller = Grid::all_walls(rows, columns);
    smaller.start = moved(grid.start)?;
    smaller.target = moved(grid.target)?;
    let open_cells = grid.cells().filter(|&cell| grid.is_open(cell));
    for cell in open_cells.filter_map(moved) {
        smaller.set_open(cell, true);
    }
    Some(smaller)
}

/// Returns a row's or column's new number, unless it is the one that is cut.
fn after_cut(number: usize, cut: Option<usize>) -> Option<usize> {
    match cut {
        Some(cut) if cut == number => None,
        Some(cut) if cut < number => Some(number - 1),
        _ => Some(number),
    }
}
