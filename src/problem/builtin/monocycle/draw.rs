//! Pictures of a grid with a best route, and of the wheel.

use std::f64::consts::TAU;

use super::grid::{COLOURS, Cell, Grid, contains};
use super::search::{State, TRUE_RULES, Visited};
use crate::foundation::message::{Message, msg};
use crate::problem::builtin::svg::{label, svg};
use crate::problem::{Drawing, Picture};

const CELL: i64 = 48;
/// The wheel keeps this far to its right, so that a way there and back shows as two lanes.
const LANE: i64 = 15;
const FORWARD: [(i64, i64); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
const ARROWS: [char; 4] = ['↑', '→', '↓', '←'];

pub fn case(grid: &Grid) -> Drawing {
    let frame = |shapes: String| svg(-1, -1, grid.columns as i64 * CELL + 2, grid.rows as i64 * CELL + 2, &shapes);
    let Some(route) = TRUE_RULES.route(grid, &mut Visited::default()) else {
        let reachable = grid.reachable();
        return Drawing {
            picture: Picture::Inline(frame(board(grid, |cell| contains(&reachable, cell)))),
            caption: msg!("monocycle-caption-unreachable"),
            moves: Vec::new(),
            text: marked(grid, |cell| contains(&reachable, cell).then_some('o')),
        };
    };
    let steps = || route.iter().enumerate().map(|(time, &state)| (route[time.saturating_sub(1)], state));
    let path: String = steps().map(|(before, state)| step(before, state)).collect();
    let last_heading_on =
        |cell| route.iter().rfind(|state| state.cell == cell).map(|state| ARROWS[usize::from(state.heading)]);
    Drawing {
        picture: Picture::Inline(frame(board(grid, |_| false) + &format!(r#"<g class="route">{path}</g>"#))),
        caption: msg!("monocycle-caption-route", count = route.len() - 1),
        moves: steps().map(|(before, state)| describe(before, state)).collect(),
        text: marked(grid, last_heading_on),
    }
}

fn marked(grid: &Grid, mark: impl Fn(Cell) -> Option<char>) -> String {
    grid.picture(|cell| match grid.symbol(cell) {
        '.' => mark(cell).unwrap_or('.'),
        symbol => symbol,
    })
}

fn centre((row, column): Cell) -> (i64, i64) {
    (column as i64 * CELL + CELL / 2, row as i64 * CELL + CELL / 2)
}

fn board(grid: &Grid, is_shaded: impl Fn(Cell) -> bool) -> String {
    let squares = |class: &str, wanted: &dyn Fn(Cell) -> bool| {
        let square =
            |(row, column): Cell| format!("M{} {}h{CELL}v{CELL}h-{CELL}z", column as i64 * CELL, row as i64 * CELL);
        format!(
            r#"<path class="{class}" d="{}"/>"#,
            grid.cells().filter(|&cell| wanted(cell)).map(square).collect::<String>()
        )
    };
    let mut shapes = squares("tile", &|cell| grid.is_open(cell) && !is_shaded(cell));
    shapes += &squares("tile shaded", &is_shaded);
    shapes += &squares("wall", &|cell| !grid.is_open(cell));
    shapes += &squares("tile goal", &|cell| cell == grid.start || cell == grid.target);
    for cell in [grid.start, grid.target] {
        let (x, y) = centre(cell);
        shapes += &label(x, y, "mark", grid.symbol(cell));
    }
    shapes
}

/// A line from the last position, and an arrowhead in the colour that is on the ground.
fn step(before: State, state: State) -> String {
    let position = |state: State| {
        let ((x, y), (dx, dy)) = (centre(state.cell), FORWARD[usize::from(state.heading)]);
        (x - dy * LANE, y + dx * LANE)
    };
    let ((from_x, from_y), (x, y)) = (position(before), position(state));
    let (dx, dy) = FORWARD[usize::from(state.heading)];
    let corner = |ahead: i64, aside: i64| format!("{} {}", x + dx * ahead - dy * aside, y + dy * ahead + dx * aside);
    let (tip, left, right) = (corner(6, 0), corner(-4, -5), corner(-4, 5));
    format!(r#"<path class="tone{}" d="M{from_x} {from_y} {x} {y}M{tip} {left} {right}z"/>"#, state.colour)
}

fn describe(before: State, state: State) -> Message {
    let action = match (state.heading + 4 - before.heading) % 4 {
        1 => msg!("monocycle-move-right"),
        3 => msg!("monocycle-move-left"),
        _ if before == state => msg!("monocycle-move-start"),
        _ => msg!("monocycle-move-roll"),
    };
    action.with("arrow", ARROWS[usize::from(state.heading)]).with("colour", format!("c{}", state.colour))
}

/// The wheel on six cells in a row: after five rolls green is down again.
pub fn wheel() -> String {
    const PITCH: i64 = 104;
    const RADIUS: f64 = 42.0;
    let mut shapes = String::new();
    for rolls in 0..=i64::from(COLOURS) {
        let (x, y) = (rolls * PITCH + PITCH / 2, 46);
        shapes += &format!(r#"<path class="tile" d="M{} 89h{PITCH}v26h-{PITCH}z"/>"#, rolls * PITCH);
        shapes += &label(x, 102, "small", rolls);
        for colour in 0..i64::from(COLOURS) {
            let rim = |edge: f64| {
                let angle = TAU * ((colour - rolls) as f64 + edge) / f64::from(COLOURS);
                format!("{:.1} {:.1}", x as f64 + RADIUS * angle.sin(), y as f64 + RADIUS * angle.cos())
            };
            shapes += &format!(
                r#"<path class="tone{colour}" d="M{x} {y} {}A{RADIUS} {RADIUS} 0 0 0 {}z"/>"#,
                rim(-0.5),
                rim(0.5)
            );
        }
    }
    svg(-1, 0, 6 * PITCH + 2, 117, &shapes)
}
