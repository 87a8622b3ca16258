//! Plain searches: a table of fewest rolls, under rules that can be bent, and one best route.

use std::collections::HashSet;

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
        // Cells are numbered column by column, with a border that counts as seen already.
        let height = 2 * half_height + 3;
        let places = || {
            (-half_width - 1..=half_width + 1).flat_map(|x| (-half_height - 1..=half_height + 1).map(move |y| (x, y)))
        };
        let mut seen: Vec<_> =
            places().map(|(x, y)| if x.abs() > half_width || y.abs() > half_height { u64::MAX } else { 0 }).collect();
        let points_down: Vec<_> = places().map(|(x, y)| (rules.points_down)(x, y)).collect();
        // For each way that a cell points and each of the 60 poses: three steps, each with its new pose.
        let steps = [false, true].map(|down| {
            std::array::from_fn::<_, 64, _>(|pose| {
                let solid = Solid { face: pose as u8 / 3 % FACES, turn: pose as u8 % 3, ..START };
                ROLLS
                    .map(|roll| solid.roll_from(down, roll))
                    .map(|next| ((next.x * height + next.y) as i32, next.face * 3 + next.turn))
            })
        });
        let visit: [u64; 64] =
            std::array::from_fn(|pose| if rules.tells_turns_apart { 1 << pose } else { 0b111 << (pose / 3 * 3) });

        let mut rolls = vec![UNREACHED; seen.len() * usize::from(FACES)];
        let origin = seen.len() / 2;
        seen[origin] = visit[0];
        let (mut frontier, mut next, mut count) = (vec![(origin as u32, 0_u8)], Vec::new(), 0);
        while !frontier.is_empty() {
            let mut found = 0;
            next.resize(frontier.len() * ROLLS.len(), (0, 0));
            for &(cell, pose) in &frontier {
                let fewest = &mut rolls[cell as usize * usize::from(FACES) + usize::from(pose / 3)];
                *fewest = count.min(*fewest);
                for (step, pose) in steps[usize::from(points_down[cell as usize])][usize::from(pose)] {
                    let (cell, visit) = (cell.wrapping_add_signed(step), visit[usize::from(pose)]);
                    // Written either way and kept only if new: a branch here could not be predicted.
                    next[found] = (cell, pose);
                    found += usize::from(seen[cell as usize] & visit == 0);
                    seen[cell as usize] |= visit;
                }
            }
            next.truncate(found);
            std::mem::swap(&mut frontier, &mut next);
            count += 1;
        }
        Self { half_width, half_height, rolls }
    }

    pub fn get(&self, query: Query) -> Option<i64> {
        let rolls = self.rolls[self.entry(query.x, query.y, query.face)?];
        (rolls != UNREACHED).then_some(rolls.into())
    }

    fn entry(&self, x: i64, y: i64, face: u8) -> Option<usize> {
        (x.abs() <= self.half_width && y.abs() <= self.half_height).then(|| {
            let cell = (x + self.half_width + 1) * (2 * self.half_height + 3) + y + self.half_height + 1;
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
