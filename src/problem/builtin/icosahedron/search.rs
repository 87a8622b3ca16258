//! Plain searches: a table of fewest rolls, under rules that can be bent, and one best route.

use std::array::from_fn;
use std::collections::HashSet;

use super::Query;
use super::solid::{FACES, MOVES, Move, NET, Net, ROLLS, START, Solid, plain_distance, points_down};

#[derive(Clone, Copy, PartialEq)]
pub struct Rules {
    pub parity: Parity,
    pub net: Net,
    pub start: Solid,
    pub moves: [[Move; 3]; 2],
    /// The solid's turn stays as it was at the start.
    pub keeps_turn: bool,
    pub visit: Visit,
    pub order: Order,
    /// A bit for each turn in which the solid may end.
    pub last_turns: u8,
    /// The count for a face is that of the last of its turns to be reached, not of the first.
    pub overwrites: bool,
}

/// How a cell is found to point down.
#[derive(Clone, Copy, PartialEq)]
pub enum Parity {
    True,
    /// `(x + y) % 2 != 1`, where the remainder has the sign of the sum.
    SumIsNotOne,
    /// `x % 2 == y % 2`, with the same remainder.
    SameRemainder,
    OfX,
    OfY,
    Always,
}

/// What tells two visits to one cell apart.
#[derive(Clone, Copy, PartialEq)]
pub enum Visit {
    FaceAndTurn,
    Face,
    Turn,
    Nothing,
}

/// In which order the three rolls are tried.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    /// As indices into [`ROLLS`].
    OfRolls([usize; 3]),
    /// As the new faces stand in the net.
    OfNet,
}

pub const TRUE_RULES: Rules = Rules {
    parity: Parity::True,
    net: NET,
    start: START,
    moves: MOVES,
    keeps_turn: false,
    visit: Visit::FaceAndTurn,
    order: Order::OfRolls([0, 1, 2]),
    last_turns: 0b111,
    overwrites: false,
};

impl Parity {
    fn points_down(self, x: i64, y: i64) -> bool {
        match self {
            Self::True => points_down(x, y),
            Self::SumIsNotOne => (x + y) % 2 != 1,
            Self::SameRemainder => x % 2 == y % 2,
            Self::OfX => x % 2 == 0,
            Self::OfY => y % 2 == 0,
            Self::Always => true,
        }
    }
}

/// The fewest rolls to each cell and face, by routes that stay within a box around the origin.
pub struct Table {
    half_width: i64,
    half_height: i64,
    rolls: Vec<u16>,
    /// How many states it took.
    pub work: u64,
}

const UNREACHED: u16 = u16::MAX;

/// A face and a turn in one number, `3 * face + turn`.
type Pose = u8;
const POSES: usize = 3 * FACES as usize;

/// Where one roll leads: how it changes the cell's number, and the new pose.
type Step = (i32, Pose);

/// Works out each pose's three steps, on a cell that points one way. The box has `height` cells in a column.
fn steps(rules: &Rules, points_down: bool, height: i64) -> [[Step; 3]; POSES] {
    from_fn(|pose| {
        let solid = Solid { face: pose as u8 / 3, turn: pose as u8 % 3, ..START };
        let mut moves = rules.moves[usize::from(points_down)];
        match rules.order {
            Order::OfRolls(order) => moves = order.map(|roll| moves[roll]),
            Order::OfNet => moves.sort_by_key(|one| (solid.turn + one.leaves_by) % 3),
        }
        moves.map(|one| {
            let next = solid.moved(&rules.net, one);
            let turn = if rules.keeps_turn { solid.turn } else { next.turn };
            ((next.x * height + next.y) as i32, 3 * next.face + turn)
        })
    })
}

/// Gives each pose the bits of the poses that count as visited once it has been.
fn visit_bits(rules: &Rules) -> [u64; POSES] {
    const FIRST_TURN_OF_EACH_FACE: u64 = ((1 << POSES) - 1) / 0b111;
    from_fn(|pose| match rules.visit {
        Visit::FaceAndTurn => 1 << pose,
        Visit::Face => 0b111 << (pose / 3 * 3),
        Visit::Turn => FIRST_TURN_OF_EACH_FACE << (pose % 3),
        Visit::Nothing => u64::MAX,
    })
}

impl Table {
    /// Fills the table by a breadth-first search from the origin, of at most `depth` rolls.
    pub fn search(rules: &Rules, half_width: i64, half_height: i64, depth: u16) -> Self {
        // Cells are numbered column by column. Around the box is a border on which every pose counts as visited.
        let mut visited: Vec<u64> = Vec::new();
        let mut points_down = Vec::new();
        for x in -half_width - 1..=half_width + 1 {
            for y in -half_height - 1..=half_height + 1 {
                let is_border = x.abs() > half_width || y.abs() > half_height;
                visited.push(if is_border { u64::MAX } else { 0 });
                points_down.push(rules.parity.points_down(x, y));
            }
        }
        let steps = [false, true].map(|points_down| steps(rules, points_down, column_height(half_height)));
        let visit_bits = visit_bits(rules);

        let mut rolls = vec![UNREACHED; visited.len() * usize::from(FACES)];
        let origin = visited.len() / 2;
        let first_pose = 3 * rules.start.face + rules.start.turn;
        visited[origin] = visit_bits[usize::from(first_pose)];
        let mut frontier: Vec<(u32, Pose)> = vec![(origin as u32, first_pose)];
        let mut work = visited.len() as u64;
        let mut next = Vec::new();
        let mut distance = 0;
        while !frontier.is_empty() && distance <= depth {
            work += frontier.len() as u64;
            let mut found = 0;
            next.resize(frontier.len() * ROLLS.len(), (0, 0));
            for &(cell, pose) in &frontier {
                let face = usize::from(pose / 3);
                let fewest = &mut rolls[cell as usize * usize::from(FACES) + face];
                if rules.last_turns >> (pose % 3) & 1 == 1 {
                    *fewest = if rules.overwrites { distance } else { distance.min(*fewest) };
                }
                let steps_from_here = &steps[usize::from(points_down[cell as usize])];
                for (offset, pose) in steps_from_here[usize::from(pose)] {
                    let cell = cell.wrapping_add_signed(offset);
                    let visit = visit_bits[usize::from(pose)];
                    // Each state is written, and kept only if it is new, because a branch here cannot be predicted.
                    next[found] = (cell, pose);
                    found += usize::from(visited[cell as usize] & visit == 0);
                    visited[cell as usize] |= visit;
                }
            }
            next.truncate(found);
            std::mem::swap(&mut frontier, &mut next);
            distance += 1;
        }
        Self { half_width, half_height, rolls, work }
    }

    pub fn get(&self, Query { x, y, face }: Query) -> Option<i64> {
        if x.abs() > self.half_width || y.abs() > self.half_height {
            return None;
        }
        let column = x + self.half_width + 1;
        let row = y + self.half_height + 1;
        let cell = column * column_height(self.half_height) + row;
        let rolls = self.rolls[cell as usize * usize::from(FACES) + usize::from(face)];
        (rolls != UNREACHED).then_some(rolls.into())
    }
}

/// A column has the cells on both sides of the x axis, the one on it, and two of the border.
fn column_height(half_height: i64) -> i64 {
    2 * half_height + 3
}

/// Returns the solid at each step of a route of exactly `rolls` rolls, which must be the fewest.
pub fn route(query: Query, rolls: i64) -> Vec<Solid> {
    let mut route = vec![START];
    extend(&mut route, query, rolls, &mut HashSet::new());
    route
}

/// Searches depth first, and gives up wherever the target is further than the rolls that are left.
fn extend(route: &mut Vec<Solid>, query: Query, left: i64, tried: &mut HashSet<(Solid, i64)>) -> bool {
    let solid = route[route.len() - 1];
    // A half turn of the plane makes a cell that points up look like the origin.
    let flip = if points_down(solid.x, solid.y) { 1 } else { -1 };
    let distance = plain_distance(flip * (query.x - solid.x), flip * (query.y - solid.y));
    if distance > left || !tried.insert((solid, left)) {
        return false;
    }
    if left == 0 {
        return solid.face == query.face;
    }
    for roll in ROLLS {
        route.push(solid.roll(roll));
        if extend(route, query, left - 1, tried) {
            return true;
        }
        route.pop();
    }
    false
}
