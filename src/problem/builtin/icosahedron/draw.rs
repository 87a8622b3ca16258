//! Pictures of a route over the triangles, and the figures of the statement and the editorial.

use super::Query;
use super::search;
use super::solid::{FACES, RAYS, Roll, START, Solid, plain_distance, points_down};
use super::solve::{detour, fewest_rolls};
use crate::foundation::message::{Message, msg};
use crate::problem::builtin::svg::{label, svg};
use crate::problem::{Drawing, Picture};

const HALF_SIDE: i64 = 30;
const HEIGHT: i64 = 52;
/// The faces of a longer route would be too small to read.
const LONGEST_DRAWN: i64 = 48;

type Cell = (i64, i64);

fn outline((x, y): Cell) -> String {
    let (to_level_edge, to_tip) = if points_down(x, y) { (-HEIGHT / 2, HEIGHT) } else { (HEIGHT / 2, -HEIGHT) };
    let left = (x - 1) * HALF_SIDE;
    let level_edge = to_level_edge - y * HEIGHT;
    let side = 2 * HALF_SIDE;
    format!("M{left} {level_edge}h{side}l-{HALF_SIDE} {to_tip}z")
}

fn centre((x, y): Cell) -> (i64, i64) {
    let towards_level_edge = if points_down(x, y) { -HEIGHT / 6 } else { HEIGHT / 6 };
    (x * HALF_SIDE, towards_level_edge - y * HEIGHT)
}

fn tiles(class: &str, cells: impl IntoIterator<Item = Cell>) -> String {
    let outlines: String = cells.into_iter().map(outline).collect();
    format!(r#"<path class="{class}" d="{outlines}"/>"#)
}

fn text_on(cell: Cell, class: &str, text: impl std::fmt::Display) -> String {
    let (x, y) = centre(cell);
    label(x, y, class, text)
}

/// A rectangle of cells, with its edges included.
#[derive(Clone, Copy)]
struct Area {
    left: i64,
    right: i64,
    bottom: i64,
    top: i64,
}

impl Area {
    /// Leaves one more cell on the left and on the right.
    fn around(route: &[Solid]) -> Self {
        let mut area = Self { left: -1, right: 1, bottom: 0, top: 0 };
        for solid in route {
            area.left = area.left.min(solid.x - 1);
            area.right = area.right.max(solid.x + 1);
            area.bottom = area.bottom.min(solid.y);
            area.top = area.top.max(solid.y);
        }
        area
    }

    fn cells(self) -> impl Iterator<Item = Cell> {
        (self.left..=self.right).flat_map(move |x| (self.bottom..=self.top).map(move |y| (x, y)))
    }

    fn frame(self, shapes: &str) -> String {
        const MARGIN: i64 = 2;
        let left = (self.left - 1) * HALF_SIDE;
        let top = -self.top * HEIGHT - HEIGHT / 2;
        let width = (self.right - self.left + 2) * HALF_SIDE;
        let height = (self.top - self.bottom + 1) * HEIGHT;
        svg(left - MARGIN, top - MARGIN, width + 2 * MARGIN, height + 2 * MARGIN, shapes)
    }
}

pub fn case(query: Query) -> Drawing {
    let rolls = fewest_rolls(query);
    if rolls > LONGEST_DRAWN { with_sketch(query) } else { with_route(query, &search::route(query, rolls)) }
}

fn with_figures(caption: Message, query: Query) -> Message {
    caption
        .with("rolls", fewest_rolls(query))
        .with("plain", plain_distance(query.x, query.y))
        .with("detour", detour(query))
        .with("face", query.face)
}

fn with_sketch(query: Query) -> Drawing {
    let plain = plain_distance(query.x, query.y);
    let detour = detour(query);
    Drawing {
        picture: Picture::Inline(sketch(query, plain, detour)),
        caption: with_figures(msg!("icosahedron-caption-far"), query),
        moves: Vec::new(),
        text: format!("(0, 0) ── {plain} + {detour} ──> ({}, {})\n", query.x, query.y),
    }
}

fn with_route(query: Query, route: &[Solid]) -> Drawing {
    let mut steps = String::new();
    let mut moves = Vec::new();
    let mut before = START;
    for &solid in route {
        steps += &step(before, solid);
        moves.push(describe(before, solid));
        before = solid;
    }
    let area = Area::around(route);
    let mut shapes = tiles("tile", area.cells());
    shapes += &tiles("tile shaded", route.iter().map(|solid| solid.cell()));
    shapes += &tiles("tile goal", [(0, 0), (query.x, query.y)]);
    shapes += &format!(r#"<g class="route">{steps}</g>"#);
    let caption =
        if detour(query) == 0 { msg!("icosahedron-caption-direct") } else { msg!("icosahedron-caption-route") };
    Drawing {
        picture: Picture::Inline(area.frame(&shapes)),
        caption: with_figures(caption, query),
        moves,
        text: faces_in_rows(area, route),
    }
}

/// Draws an arrow over the edge that was crossed, and the face that is then down.
fn step(before: Solid, solid: Solid) -> String {
    let (from_x, from_y) = centre(before.cell());
    let (to_x, to_y) = centre(solid.cell());
    let dx = to_x - from_x;
    let dy = to_y - from_y;
    // Both distances are in percent of the step's length.
    let corner = |ahead: i64, aside: i64| {
        let x = from_x + (dx * ahead - dy * aside) / 100;
        let y = from_y + (dy * ahead + dx * aside) / 100;
        format!("{x} {y}")
    };
    let arrow = format!(r#"<path class="arrow" d="M{} {} {}z"/>"#, corner(66, 0), corner(38, -16), corner(38, 16));
    let face = label(to_x, to_y, "small", solid.face);
    format!(r#"<g>{arrow}<circle cx="{to_x}" cy="{to_y}" r="11" class="disc"/>{face}</g>"#)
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

/// Writes the area as text, with the face that was last down on each cell of the route.
fn faces_in_rows(area: Area, route: &[Solid]) -> String {
    let mut text = String::new();
    for y in (area.bottom..=area.top).rev() {
        for x in area.left..=area.right {
            let symbol = match route.iter().rfind(|solid| solid.cell() == (x, y)) {
                Some(solid) => solid.face.to_string(),
                None if points_down(x, y) => "▽".into(),
                None => "△".into(),
            };
            text += &format!("{symbol:>3}");
        }
        text.push('\n');
    }
    text
}

/// Returns the point of the picture that lies `length` from the origin, in the direction of a cell.
fn towards(x: i64, y: i64, length: f64) -> (i64, i64) {
    let across = x as f64 * HALF_SIDE as f64;
    let down = -y as f64 * HEIGHT as f64;
    let angle = down.atan2(across);
    ((length * angle.cos()) as i64, (length * angle.sin()) as i64)
}

/// Draws the target's direction among the six rays, with a loop where the face needs a detour.
fn sketch(query: Query, plain: i64, detour: i64) -> String {
    const RADIUS: f64 = 120.0;
    let mut rays = String::new();
    for (dx, dy) in RAYS {
        let (x, y) = towards(dx, dy, RADIUS + 20.0);
        rays += &format!("M0 0 {x} {y}");
    }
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

/// Draws the cells around the origin, each with its coordinates.
pub fn grid() -> String {
    let area = Area { left: -4, right: 4, bottom: -1, top: 1 };
    let mut shapes = tiles("tile", area.cells());
    shapes += &tiles("tile goal", [(0, 0)]);
    for (x, y) in area.cells() {
        let name = format!("{x},{y}").replace('-', "−");
        shapes += &text_on((x, y), "tiny", name);
    }
    area.frame(&shapes)
}

/// Draws the net as the solid's own trace: once along its belt, and one roll off each face of the belt.
pub fn net() -> String {
    const FACES_IN_BELT: usize = 10;
    let mut trace = Vec::new();
    let mut on_belt = START.roll(Roll::Across).roll(Roll::Left);
    for _ in 0..FACES_IN_BELT {
        trace.extend([on_belt, on_belt.roll(Roll::Across)]);
        on_belt = on_belt.roll(Roll::Right);
    }
    let mut shapes = tiles("tile", trace.iter().map(|solid| solid.cell()));
    shapes += &tiles("tile goal", [(0, 0)]);
    for solid in trace {
        shapes += &text_on(solid.cell(), "mark", solid.face);
    }
    Area { left: -1, right: 8, bottom: 0, top: 2 }.frame(&shapes)
}

/// Shades each cell by the longest detour that any face needs there.
pub fn rays() -> String {
    const DARKEST: i64 = 4;
    let area = Area { left: -44, right: 44, bottom: -22, top: 22 };
    let mut shapes = String::new();
    for shade in 1..=DARKEST {
        let cells = area.cells().filter(|&cell| (longest_detour(cell) / 2).min(DARKEST) == shade);
        shapes += &tiles(&format!("heat{shade}"), cells);
    }
    area.frame(&shapes)
}

fn longest_detour((x, y): Cell) -> i64 {
    (0..FACES).map(|face| detour(Query { x, y, face })).max().unwrap_or(0)
}
