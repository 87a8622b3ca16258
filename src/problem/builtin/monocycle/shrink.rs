//! Grids with fewer cells, or as many cells and fewer walls.

use super::grid::{Cell, Grid};

/// Every open grid of up to so many cells is tried, since cutting alone can get stuck above them.
const TINY: usize = 6;

pub fn simpler(grid: &Grid) -> Vec<Grid> {
    let shapes = (2..=TINY.min(grid.rows * grid.columns - 1))
        .flat_map(|cells| (1..=cells).filter(move |rows| cells % rows == 0).map(move |rows| (rows, cells / rows)));
    let mut simpler: Vec<_> = shapes.flat_map(open_grids).collect();
    simpler.extend((0..grid.rows).filter_map(|row| without(grid, Some(row), None)));
    simpler.extend((0..grid.columns).filter_map(|column| without(grid, None, Some(column))));
    for wall in grid.cells().filter(|&cell| !grid.is_open(cell)) {
        let mut opened = grid.clone();
        opened.set_open(wall, true);
        simpler.push(opened);
    }
    simpler
}

fn open_grids((rows, columns): (usize, usize)) -> Vec<Grid> {
    let mut open = Grid::all_walls(rows, columns);
    open.cells().for_each(|cell| open.set_open(cell, true));
    let pairs = open.cells().flat_map(|start| open.cells().map(move |target| (start, target)));
    pairs
        .filter(|(start, target)| start != target)
        .map(|(start, target)| Grid { start, target, ..open.clone() })
        .collect()
}

/// `None` if S or T would go with the row or column.
fn without(grid: &Grid, row: Option<usize>, column: Option<usize>) -> Option<Grid> {
    let closed_up = |at: usize, gone: Option<usize>| {
        (gone != Some(at)).then(|| at - usize::from(gone.is_some_and(|gone| gone < at)))
    };
    let moved = |cell: Cell| closed_up(cell.0, row).zip(closed_up(cell.1, column));
    let walls = Grid::all_walls(grid.rows - usize::from(row.is_some()), grid.columns - usize::from(column.is_some()));
    let mut smaller = Grid { start: moved(grid.start)?, target: moved(grid.target)?, ..walls };
    grid.cells().filter(|&cell| grid.is_open(cell)).filter_map(moved).for_each(|cell| smaller.set_open(cell, true));
    Some(smaller)
}
