//! Pictures of a route over the triangles, and the figures of the statement and the editorial.

use super::Query;
use super::search;
use super::solid::{FACES, Roll, START, Solid, plain_distance, points_down};
use super::solve::{detour, fewest_rolls};
use crate::foundation::message::{Message, msg};
use crate::problem::builtin::svg::{label, svg};
use crate::problem::{Drawing, Picture};

/// Half a triangle's side, and its height.
const HALF: i64 = 30;
const HEIGHT: i64 = 52;
/// The faces of a longer route would be too small to read.
const LONGEST_DRAWN: i64 = 48;

type Cell = (i64, i64);

fn outline((x, y): Cell) -> String {
    let (edge, tip) = if points_down(x, y) { (-HEIGHT / 2, HEIGHT) } else { (HEIGHT / 2, -HEIGHT) };
    format!("M{} {}h{}l-{HALF} {tip}z", (x - 1) * HALF, edge - y * HEIGHT, 2 * HALF)
}

fn centre((x, y): Cell) -> (i64, i64) {
    (x * HALF, -y * HEIGHT + if points_down(x, y) { -HEIGHT / 6 } else { HEIGHT / 6 })
}

fn tiles(class: &str, cells: impl IntoIterator<Item = Cell>) -> String {
    format!(r#"<path class="{class}" d="{}"/>"#, cells.into_iter().map(outline).collect::<String>())
}

fn text_on(cell: Cell, class: &str, text: impl std::fmt::Display) -> String {
    let (x, y) = centre(cell);
    label(x, y, class, text)
}

/// The cells from one corner to the other.
#[derive(Clone, Copy)]
struct Area(Cell, Cell);

impl Area {
    fn cells(self) -> impl Iterator<Item = Cell> {
        let Self((left, bottom), (right, top)) = self;
        (left..=right).flat_map(move |x| (bottom..=top).map(move |y| (x, y)))
    }

    fn frame(self, shapes: &str) -> String {
        let Self((left, bottom), (right, top)) = self;
        svg(
            (left - 1) * HALF - 2,
            -top * HEIGHT - HEIGHT / 2 - 2,
            (right - left + 2) * HALF + 4,
            (top - bottom + 1) * HEIGHT + 4,
            shapes,
        )
    }
}

pub fn case(query: Query) -> Drawing {
    let rolls = fewest_rolls(query);
    let (plain, detour) = (plain_distance(query.x, query.y), detour(query));
    let about = |caption: Message| {
        caption.with("rolls", rolls).with("plain", plain).with("detour", detour).with("face", query.face)
    };
    if rolls > LONGEST_DRAWN {
        return Drawing {
            picture: Picture::Inline(sketch(query, plain, detour)),
            caption: about(msg!("icosahedron-caption-far")),
            moves: Vec::new(),
            text: format!("(0, 0) ── {plain} + {detour} ──> ({}, {})\n", query.x, query.y),
        };
    }
    let route = search::route(query, rolls);
    let steps = || route.iter().enumerate().map(|(count, &solid)| (route[count.saturating_sub(1)], solid));
    let area = route.iter().fold(Area((-1, 0), (1, 0)), |Area(low, high), solid| {
        Area((low.0.min(solid.x - 1), low.1.min(solid.y)), (high.0.max(solid.x + 1), high.1.max(solid.y)))
    });
    let mut shapes = tiles("tile", area.cells());
    shapes += &tiles("tile shaded", route.iter().map(|solid| (solid.x, solid.y)));
    shapes += &tiles("tile goal", [(0, 0), (query.x, query.y)]);
    shapes +=
        &format!(r#"<g class="route">{}</g>"#, steps().map(|(before, solid)| step(before, solid)).collect::<String>());
    Drawing {
        picture: Picture::Inline(area.frame(&shapes)),
        caption: about(if detour == 0 {
            msg!("icosahedron-caption-direct")
        } else {
            msg!("icosahedron-caption-route")
        }),
        moves: steps().map(|(before, solid)| describe(before, solid)).collect(),
        text: faces_in_rows(area, &route),
    }
}

/// An arrow over the edge that was crossed, and the face that is then down.
fn step(before: Solid, solid: Solid) -> String {
    let ((from_x, from_y), (x, y)) = (centre((before.x, before.y)), centre((solid.x, solid.y)));
    let (dx, dy) = (x - from_x, y - from_y);
    let corner = |ahead: i64, aside: i64| {
        format!("{} {}", from_x + (dx * ahead - dy * aside) / 100, from_y + (dy * ahead + dx * aside) / 100)
    };
    let arrow = format!(r#"<path class="arrow" d="M{} {} {}z"/>"#, corner(66, 0), corner(38, -16), corner(38, 16));
    format!(r#"<g>{arrow}<circle cx="{x}" cy="{y}" r="11" class="disc"/>{}</g>"#, label(x, y, "small", solid.face))
}

fn describe(before: Solid, solid: Solid) -> Message {
    let arrow = match (solid.x - before.x, solid.y - before.y) {
        (0, 0) => return msg!("icosahedron-move-start"),
        (0, 1) => '↑',
        (0, _) => '↓',
        (1, _) => '→',
        _ => '←',
    };
    msg!("icosahedron-move", arrow = arrow, x = solid.x, y = solid.y, face = solid.face)
}

fn faces_in_rows(Area((left, bottom), (right, top)): Area, route: &[Solid]) -> String {
    let cell = |x, y| match route.iter().rfind(|solid| (solid.x, solid.y) == (x, y)) {
        Some(solid) => format!("{:>3}", solid.face),
        None => format!("{:>3}", if points_down(x, y) { '▽' } else { '△' }),
    };
    (bottom..=top).rev().map(|y| (left..=right).map(|x| cell(x, y)).collect::<String>() + "\n").collect()
}

/// The target's direction among the six rays, with a loop where the face needs a detour.
fn sketch(query: Query, plain: i64, detour: i64) -> String {
    const RADIUS: f64 = 120.0;
    let towards = |x: i64, y: i64, length: f64| {
        let angle = (-y as f64 * HEIGHT as f64).atan2(x as f64 * HALF as f64);
        ((length * angle.cos()) as i64, (length * angle.sin()) as i64)
    };
    let rays: String = [(1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]
        .map(|(x, y)| towards(x, y, RADIUS + 20.0))
        .map(|(x, y)| format!("M0 0 {x} {y}"))
        .concat();
    let (x, y) = towards(query.x, query.y, RADIUS);
    let mut shapes = format!(r#"<path class="guide" d="{rays}"/><path class="line" d="M0 0 {x} {y}"/>"#);
    if detour > 0 {
        shapes += &format!(r#"<circle class="line" cx="{}" cy="{}" r="16"/>"#, x / 2, y / 2);
        shapes += &format!(r#"<circle class="disc" cx="{}" cy="{}" r="14"/>"#, x / 2, y / 2);
        shapes += &label(x / 2, y / 2, "small", format!("+{detour}"));
    }
    for (x, y, face) in [(0, 0, 0), (x, y, query.face)] {
        shapes += &format!(r#"<circle class="tile goal" cx="{x}" cy="{y}" r="14"/>{}"#, label(x, y, "small", face));
    }
    shapes += &label(0, -146, "small", format!("(0, 0) → ({}, {})", query.x, query.y));
    shapes += &label(0, 148, "small", format!("{plain} + {detour}"));
    svg(-220, -160, 440, 322, &shapes)
}

pub fn grid() -> String {
    let area = Area((-4, -1), (4, 1));
    let names: String =
        area.cells().map(|(x, y)| text_on((x, y), "tiny", format!("{x},{y}").replace('-', "−"))).collect();
    area.frame(&(tiles("tile", area.cells()) + &tiles("tile goal", [(0, 0)]) + &names))
}

/// The solid's own trace: once along its belt, and one roll off each face of the belt.
pub fn net() -> String {
    let first = START.roll(Roll::Across).roll(Roll::Left);
    let belt = std::iter::successors(Some(first), |solid| Some(solid.roll(Roll::Right))).take(10);
    let faces: Vec<_> = belt.flat_map(|solid| [solid, solid.roll(Roll::Across)]).collect();
    let mut shapes = tiles("tile", faces.iter().map(|solid| (solid.x, solid.y))) + &tiles("tile goal", [(0, 0)]);
    shapes.extend(faces.iter().map(|solid| text_on((solid.x, solid.y), "mark", solid.face)));
    Area((-1, 0), (8, 2)).frame(&shapes)
}

/// Each cell, shaded by the longest detour that any face needs there.
pub fn rays() -> String {
    let area = Area((-44, -22), (44, 22));
    let longest = |&(x, y): &Cell| (0..FACES).map(|face| detour(Query { x, y, face })).max().unwrap_or(0);
    let shade =
        |level: i64| tiles(&format!("heat{level}"), area.cells().filter(|cell| (longest(cell) / 2).min(4) == level));
    area.frame(&(1..=4).map(shade).collect::<String>())
}
