//! The families of grids. Those that must have a property draw until they have it.

use super::grid::{COLOURS, Cell, Grid, LONGEST_SIDE};
use super::mistakes as wrong;
use super::rules::Rules;
use super::search::Search;
use super::solve::least_time;
use crate::foundation::rng::Rng;
use crate::problem::builtin::generate::{Family, Knob, Settings};

const SIDE: i64 = LONGEST_SIDE as i64;
const SIZE: Knob = Knob { name: "size", about: "monocycle-knob-size", range: 3..=SIDE, default: SIDE };
const ROWS: Knob = Knob { name: "rows", about: "monocycle-knob-rows", range: 0..=SIDE, default: 0 };
const COLUMNS: Knob = Knob { name: "columns", about: "monocycle-knob-columns", range: 0..=SIDE, default: 0 };
const WALLS: Knob = Knob { name: "walls", about: "monocycle-knob-walls", range: 0..=90, default: 20 };
const TRAP_SIZE: Knob = Knob { range: 6..=SIDE, default: 8, ..SIZE };
const TRAP_WALLS_PERCENT: i64 = 35;

const SHAPE: &[Knob] = &[SIZE, ROWS, COLUMNS];
const SHAPE_AND_WALLS: &[Knob] = &[SIZE, ROWS, COLUMNS, WALLS];

pub const FAMILIES: &[Family<Grid>] = &[
    Family { name: "open", about: "monocycle-family-open", knobs: SHAPE, make: open },
    Family { name: "scattered", about: "monocycle-family-scattered", knobs: SHAPE_AND_WALLS, make: scattered },
    Family { name: "maze", about: "monocycle-family-maze", knobs: SHAPE, make: maze },
    Family { name: "corridor", about: "monocycle-family-corridor", knobs: SHAPE, make: corridor },
    Family { name: "unreachable", about: "monocycle-family-unreachable", knobs: SHAPE_AND_WALLS, make: unreachable },
    Family { name: "walled-in", about: "monocycle-family-walled-in", knobs: SHAPE_AND_WALLS, make: walled_in },
    Family { name: "neighbours", about: "monocycle-family-neighbours", knobs: SHAPE_AND_WALLS, make: neighbours },
    Family { name: "straight", about: "monocycle-family-straight", knobs: &[TRAP_SIZE, WALLS], make: straight },
    Family {
        name: "cross-start",
        about: "monocycle-family-cross-start",
        knobs: &[TRAP_SIZE],
        make: |rng, settings| trap(rng, settings, &[wrong::AVOIDS_START]),
    },
    Family {
        name: "cross-target",
        about: "monocycle-family-cross-target",
        knobs: &[TRAP_SIZE],
        make: |rng, settings| trap(rng, settings, &[wrong::STOPS_ON_TARGET]),
    },
    Family {
        name: "turn-trap",
        about: "monocycle-family-turn-trap",
        knobs: &[TRAP_SIZE],
        make: |rng, settings| {
            trap(
                rng,
                settings,
                &[wrong::QUICK_U_TURN, wrong::STARTS_FACING_EAST, wrong::ENDS_FACING_NORTH, wrong::FORGETS_HEADING],
            )
        },
    },
    Family {
        name: "colour-trap",
        about: "monocycle-family-colour-trap",
        knobs: &[TRAP_SIZE],
        make: |rng, settings| {
            trap(
                rng,
                settings,
                &[wrong::SWAPS_SIDES, wrong::IGNORES_COLOUR, wrong::TURN_CHANGES_COLOUR, wrong::FORGETS_COLOUR],
            )
        },
    },
];

/// Picks the rows and columns, widened where needed so that S, a wall and T fit in a line.
fn sides(rng: &mut Rng, settings: &Settings) -> (usize, usize) {
    let mut side = |knob: &Knob| match settings.get(knob) {
        0 => rng.between(2, settings.get(&SIZE)) as usize,
        exact => exact as usize,
    };
    let rows = side(&ROWS);
    let columns = side(&COLUMNS);
    if rows.max(columns) >= 3 {
        (rows, columns)
    } else if settings.get(&ROWS) == 0 {
        (3, columns)
    } else {
        (rows, 3)
    }
}

fn scatter((rows, columns): (usize, usize), walls: i64, rng: &mut Rng) -> Grid {
    let mut grid = Grid::all_walls(rows, columns);
    for cell in grid.cells() {
        grid.set_open(cell, !rng.chance(walls));
    }
    grid
}

fn any_cell(grid: &Grid, rng: &mut Rng) -> Cell {
    (rng.below(grid.rows), rng.below(grid.columns))
}

fn mark(mut grid: Grid, start: Cell, target: Cell) -> Grid {
    grid.start = start;
    grid.target = target;
    grid.set_open(start, true);
    grid.set_open(target, true);
    grid
}

/// Puts S and T on two of the open cells.
fn with_marks(grid: Grid, rng: &mut Rng) -> Grid {
    let mut open: Vec<_> = grid.cells().filter(|&cell| grid.is_open(cell)).collect();
    let start = open.swap_remove(rng.below(open.len()));
    mark(grid, start, rng.pick(&open))
}

/// Scatters walls, and puts S and T anywhere.
fn rough(sides: (usize, usize), walls: i64, rng: &mut Rng) -> Grid {
    let grid = scatter(sides, walls, rng);
    loop {
        let start = any_cell(&grid, rng);
        let target = any_cell(&grid, rng);
        if start != target {
            return mark(grid, start, target);
        }
    }
}

fn open(rng: &mut Rng, settings: &Settings) -> Grid {
    let sides = sides(rng, settings);
    let grid = scatter(sides, 0, rng);
    with_marks(grid, rng)
}

fn scattered(rng: &mut Rng, settings: &Settings) -> Grid {
    let sides = sides(rng, settings);
    loop {
        let grid = rough(sides, settings.get(&WALLS), rng);
        if grid.is_solvable() {
            return grid;
        }
    }
}

fn are_neighbours(a: Cell, b: Cell) -> bool {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1
}

fn rough_and_apart(rng: &mut Rng, settings: &Settings) -> Grid {
    let sides = sides(rng, settings);
    loop {
        let grid = rough(sides, settings.get(&WALLS), rng);
        if !are_neighbours(grid.start, grid.target) {
            return grid;
        }
    }
}

/// Walls off the cells that are one random distance from S, short of T's.
fn unreachable(rng: &mut Rng, settings: &Settings) -> Grid {
    let mut grid = rough_and_apart(rng, settings);
    let start = grid.start;
    let distance = |cell: Cell| (cell.0.abs_diff(start.0) + cell.1.abs_diff(start.1)) as i64;
    let ring = rng.between(1, distance(grid.target) - 1);
    for cell in grid.cells().filter(|&cell| distance(cell) == ring) {
        grid.set_open(cell, false);
    }
    grid
}

fn walled_in(rng: &mut Rng, settings: &Settings) -> Grid {
    let mut grid = rough_and_apart(rng, settings);
    let prisoner = rng.pick(&[grid.start, grid.target]);
    for cell in grid.cells().filter(|&cell| are_neighbours(cell, prisoner)) {
        grid.set_open(cell, false);
    }
    grid
}

fn neighbours(rng: &mut Rng, settings: &Settings) -> Grid {
    let grid = scatter(sides(rng, settings), settings.get(&WALLS), rng);
    let start = any_cell(&grid, rng);
    let around: Vec<_> = (0..4).filter_map(|heading| grid.beside(start, heading)).collect();
    mark(grid, start, rng.pick(&around))
}

fn straight(rng: &mut Rng, settings: &Settings) -> Grid {
    let size = settings.get(&TRAP_SIZE);
    let rows = rng.between(6, size) as usize;
    let columns = rng.between(1, size) as usize;
    let mut grid = scatter((rows, columns), settings.get(&WALLS), rng);
    let cells_per_turn = usize::from(COLOURS);
    let wheel_turns = 1 + rng.below((rows - 1) / cells_per_turn);
    let distance = wheel_turns * cells_per_turn;
    let top = rng.below(rows - distance);
    let column = rng.below(columns);
    for row in top..top + distance {
        grid.set_open((row, column), true);
    }
    mark(grid, (top + distance, column), (top, column))
}

/// Puts rooms on the even rows and columns, and joins them by a random depth-first walk.
fn maze(rng: &mut Rng, settings: &Settings) -> Grid {
    let (rows, columns) = sides(rng, settings);
    let mut grid = Grid::all_walls(rows, columns);
    let mut trail = vec![(0, 0)];
    grid.set_open((0, 0), true);
    while let Some(&room) = trail.last() {
        let door_and_room = |heading| {
            let door = grid.beside(room, heading)?;
            let next = grid.beside(door, heading)?;
            (!grid.is_open(next)).then_some((door, next))
        };
        let ways: Vec<_> = (0..4).filter_map(door_and_room).collect();
        if ways.is_empty() {
            trail.pop();
            continue;
        }
        let (door, next) = rng.pick(&ways);
        grid.set_open(door, true);
        grid.set_open(next, true);
        trail.push(next);
    }
    with_marks(grid, rng)
}

fn corridor(rng: &mut Rng, settings: &Settings) -> Grid {
    let (rows, columns) = sides(rng, settings);
    let mut grid = Grid::all_walls(rows, columns);
    let across = rng.chance(50);
    for (row, column) in grid.cells() {
        let (lane, along, last) = if across { (row, column, columns - 1) } else { (column, row, rows - 1) };
        let gap = if lane % 4 == 1 { last } else { 0 };
        grid.set_open((row, column), lane % 2 == 0 || along == gap);
    }
    with_marks(grid, rng)
}

/// Draws grids until it has one on which each of these mistakes gives a wrong answer.
fn trap(rng: &mut Rng, settings: &Settings, mistakes: &[Rules]) -> Grid {
    loop {
        let size = settings.get(&TRAP_SIZE);
        let rows = rng.between(2, size) as usize;
        let columns = rng.between(2, size) as usize;
        let grid = rough((rows, columns), TRAP_WALLS_PERCENT, rng);
        let right = least_time(&grid);
        if right.is_some() && mistakes.iter().all(|&rules| Search::new(rules).time(&grid) != right) {
            return grid;
        }
    }
}
