//! Pictures of a grid with a best route, and of the wheel.

use std::f64::consts::TAU;

use super::grid::{COLOURS, Cell, Grid, contains};
use super::rules::TRUE_RULES;
use super::search::{Search, State};
use crate::foundation::message::{Message, msg};
use crate::problem::builtin::svg::{label, svg};
use crate::problem::{Drawing, Picture};

const CELL: i64 = 48;
/// The wheel is drawn this far to the right of a cell's centre, so that a way there and back shows as two lanes.
const LANE: i64 = 15;
const FORWARD: [(i64, i64); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
const ARROWS: [char; 4] = ['↑', '→', '↓', '←'];

/// A position in the picture, as x and y.
type Point = (i64, i64);

pub fn case(grid: &Grid) -> Drawing {
    match Search::new(TRUE_RULES).route(grid) {
        Some(route) => with_route(grid, &route),
        None => with_reachable_cells(grid),
    }
}

fn with_route(grid: &Grid, route: &[State]) -> Drawing {
    let mut path = String::new();
    let mut moves = Vec::new();
    let mut before = route[0];
    for &state in route {
        path += &step(before, state);
        moves.push(describe(before, state));
        before = state;
    }
    let shapes = board(grid, |_| false) + &format!(r#"<g class="route">{path}</g>"#);
    let last_heading_on = |cell| {
        let last_visit = route.iter().rfind(|state| state.cell == cell)?;
        Some(ARROWS[usize::from(last_visit.heading)])
    };
    Drawing {
        picture: framed(grid, &shapes),
        caption: msg!("monocycle-caption-route", count = route.len() - 1),
        moves,
        text: marked(grid, last_heading_on),
    }
}

fn with_reachable_cells(grid: &Grid) -> Drawing {
    let reachable = grid.reachable();
    let is_reachable = |cell| contains(&reachable, cell);
    Drawing {
        picture: framed(grid, &board(grid, is_reachable)),
        caption: msg!("monocycle-caption-unreachable"),
        moves: Vec::new(),
        text: marked(grid, |cell| is_reachable(cell).then_some('o')),
    }
}

fn framed(grid: &Grid, shapes: &str) -> Picture {
    let width = grid.columns as i64 * CELL;
    let height = grid.rows as i64 * CELL;
    Picture::Inline(svg(-1, -1, width + 2, height + 2, shapes))
}

/// Writes the grid as text, with marks in place of its open cells' dots.
fn marked(grid: &Grid, mark: impl Fn(Cell) -> Option<char>) -> String {
    grid.picture(|cell| match grid.symbol(cell) {
        '.' => mark(cell).unwrap_or('.'),
        symbol => symbol,
    })
}

fn centre((row, column): Cell) -> Point {
    (column as i64 * CELL + CELL / 2, row as i64 * CELL + CELL / 2)
}

fn squares(grid: &Grid, class: &str, is_wanted: impl Fn(Cell) -> bool) -> String {
    let mut outlines = String::new();
    for (row, column) in grid.cells().filter(|&cell| is_wanted(cell)) {
        let left = column as i64 * CELL;
        let top = row as i64 * CELL;
        outlines += &format!("M{left} {top}h{CELL}v{CELL}h-{CELL}z");
    }
    format!(r#"<path class="{class}" d="{outlines}"/>"#)
}

fn board(grid: &Grid, is_shaded: impl Fn(Cell) -> bool) -> String {
    let mut shapes = squares(grid, "tile", |cell| grid.is_open(cell) && !is_shaded(cell));
    shapes += &squares(grid, "tile shaded", is_shaded);
    shapes += &squares(grid, "wall", |cell| !grid.is_open(cell));
    shapes += &squares(grid, "tile goal", |cell| cell == grid.start || cell == grid.target);
    for cell in [grid.start, grid.target] {
        let (x, y) = centre(cell);
        shapes += &label(x, y, "mark", grid.symbol(cell));
    }
    shapes
}

fn place_in_lane(state: State) -> Point {
    let (x, y) = centre(state.cell);
    let (dx, dy) = FORWARD[usize::from(state.heading)];
    (x - dy * LANE, y + dx * LANE)
}

/// Draws a line from the last position, and an arrowhead in the colour that is on the ground.
fn step(before: State, state: State) -> String {
    let (from_x, from_y) = place_in_lane(before);
    let (x, y) = place_in_lane(state);
    let (dx, dy) = FORWARD[usize::from(state.heading)];
    let corner = |ahead: i64, aside: i64| format!("{} {}", x + dx * ahead - dy * aside, y + dy * ahead + dx * aside);
    let tip = corner(6, 0);
    let left = corner(-4, -5);
    let right = corner(-4, 5);
    format!(r#"<path class="tone{}" d="M{from_x} {from_y} {x} {y}M{tip} {left} {right}z"/>"#, state.colour)
}

fn describe(before: State, state: State) -> Message {
    let right_turns = (state.heading + 4 - before.heading) % 4;
    let action = match right_turns {
        1 => msg!("monocycle-move-right"),
        3 => msg!("monocycle-move-left"),
        _ if before == state => msg!("monocycle-move-start"),
        _ => msg!("monocycle-move-roll"),
    };
    action.with("arrow", ARROWS[usize::from(state.heading)]).with("colour", format!("c{}", state.colour))
}

/// Draws the wheel on six cells in a row. After five rolls green is down again.
pub fn wheel() -> String {
    const PITCH: i64 = 104;
    const RADIUS: f64 = 42.0;
    let mut shapes = String::new();
    for rolls in 0..=i64::from(COLOURS) {
        let x = rolls * PITCH + PITCH / 2;
        let y = 46;
        shapes += &format!(r#"<path class="tile" d="M{} 89h{PITCH}v26h-{PITCH}z"/>"#, rolls * PITCH);
        shapes += &label(x, 102, "small", rolls);
        for colour in 0..i64::from(COLOURS) {
            let rim = |edge: f64| {
                let angle = TAU * ((colour - rolls) as f64 + edge) / f64::from(COLOURS);
                format!("{:.1} {:.1}", x as f64 + RADIUS * angle.sin(), y as f64 + RADIUS * angle.cos())
            };
            let from = rim(-0.5);
            let to = rim(0.5);
            shapes += &format!(r#"<path class="tone{colour}" d="M{x} {y} {from}A{RADIUS} {RADIUS} 0 0 0 {to}z"/>"#);
        }
    }
    svg(-1, 0, 6 * PITCH + 2, 117, &shapes)
}
