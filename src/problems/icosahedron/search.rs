//! Plain searches: a table of fewest rolls, under rules that can be bent, and one best route.

use std::collections::{HashSet, VecDeque};

use super::Query;
use super::solid::{FACES, ROLLS, START, Solid, plain_distance, points_down};

pub struct Rules {
    pub points_down: fn(i64, i64) -> bool,
    /// Whether two visits to a cell with the same face down count as different when turned.
    pub tells_turns_apart: bool,
}

pub const TRUE_RULES: Rules = Rules { points_down, tells_turns_apart: true };

/// The fewest rolls to each cell and face, by routes that stay within a box around the origin.
pub struct Table {
    half_width: i64,
    half_height: i64,
    rolls: Vec<u16>,
}

const UNREACHED: u16 = u16::MAX;

impl Table {
    pub fn search(rules: &Rules, half_width: i64, half_height: i64) -> Self {
        let entries = ((2 * half_width + 1) * (2 * half_height + 1)) as usize * usize::from(FACES);
        let mut table = Self { half_width, half_height, rolls: vec![UNREACHED; entries] };
        let mut turns_seen = vec![0_u8; entries];
        let mut queue = VecDeque::from([(START, 0)]);
        while let Some((solid, rolls)) = queue.pop_front() {
            let Some(entry) = table.entry(solid.x, solid.y, solid.face) else { continue };
            let turn = if rules.tells_turns_apart { 1 << solid.turn } else { 1 };
            if turns_seen[entry] & turn == 0 {
                turns_seen[entry] |= turn;
                table.rolls[entry] = table.rolls[entry].min(rolls);
                let points_down = (rules.points_down)(solid.x, solid.y);
                queue.extend(ROLLS.map(|roll| (solid.roll_from(points_down, roll), rolls + 1)));
            }
        }
        table
    }

    pub fn get(&self, query: Query) -> Option<i64> {
        let rolls = self.rolls[self.entry(query.x, query.y, query.face)?];
        (rolls != UNREACHED).then_some(rolls.into())
    }

    fn entry(&self, x: i64, y: i64, face: u8) -> Option<usize> {
        (x.abs() <= self.half_width && y.abs() <= self.half_height).then(|| {
            let cell = (x + self.half_width) * (2 * self.half_height + 1) + y + self.half_height;
            cell as usize * usize::from(FACES) + usize::from(face)
        })
    }
}

/// The solid at each step of a route of exactly `rolls` rolls, which must be the fewest.
pub fn route(query: Query, rolls: i64) -> Vec<Solid> {
    let mut route = vec![START];
    extend(&mut route, query, rolls, &mut HashSet::new());
    route
}

/// Depth first, giving up wherever the target is further than the rolls that are left.
fn extend(route: &mut Vec<Solid>, query: Query, left: i64, dead_ends: &mut HashSet<(Solid, i64)>) -> bool {
    let solid = route[route.len() - 1];
    // A half turn of the plane makes a cell that points up look like the origin.
    let flip = if points_down(solid.x, solid.y) { 1 } else { -1 };
    if plain_distance(flip * (query.x - solid.x), flip * (query.y - solid.y)) > left || !dead_ends.insert((solid, left))
    {
        return false;
    }
    if left == 0 {
        return solid.face == query.face;
    }
    ROLLS.into_iter().any(|roll| {
        route.push(solid.roll(roll));
        let arrives = extend(route, query, left - 1, dead_ends);
        if !arrives {
            route.pop();
        }
        arrives
    })
}
