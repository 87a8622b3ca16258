//! Triangle Trip as a contestant would solve it, sharing nothing with the judge. It can have a bug.
//!
//! It follows the solid's corners: a roll keeps two of the three on the ground and brings a new one down.

use std::collections::VecDeque;

pub type Query = (i64, i64, usize);

/// Each face's corners. 0 is the pole of faces 0 to 4; 1 to 5 and 6 to 10 are the two rings.
fn corners(face: usize) -> [u8; 3] {
    let (upper, lower) = (|at: usize| 1 + (at % 5) as u8, |at: usize| 6 + (at % 5) as u8);
    match face / 5 {
        0 => [0, upper(face), upper(face + 1)],
        1 => [lower(face), upper(face), upper(face + 1)],
        2 => [upper(face), lower(face + 4), lower(face)],
        _ => [11, lower(face + 4), lower(face)],
    }
}

/// A cell, and the corners on its left end, its right end and its tip.
#[derive(Clone, Copy)]
pub struct Solid(pub i64, pub i64, [u8; 3]);

pub const START: Solid = Solid(0, 0, [1, 2, 0]);

/// For each edge, the two faces on it with their third corners.
static ON_EDGE: std::sync::LazyLock<Vec<Vec<(u8, usize)>>> = std::sync::LazyLock::new(|| {
    let mut on_edge = vec![Vec::new(); 144];
    for face in 0..20 {
        let [a, b, c] = corners(face);
        for (from, to, third) in [(a, b, c), (b, a, c), (a, c, b), (c, a, b), (b, c, a), (c, b, a)] {
            on_edge[usize::from(from * 12 + to)].push((third, face));
        }
    }
    on_edge
});

impl Solid {
    pub fn face(self) -> usize {
        let [left, right, tip] = self.2;
        ON_EDGE[usize::from(left * 12 + right)].iter().find(|face| face.0 == tip).unwrap().1
    }

    pub fn neighbours(self) -> [Self; 3] {
        let Self(x, y, [left, right, tip]) = self;
        let opposite = |from: u8, to: u8, old: u8| {
            ON_EDGE[usize::from(from * 12 + to)].iter().find(|face| face.0 != old).unwrap().0
        };
        [
            Self(x + 1, y, [tip, opposite(right, tip, left), right]),
            Self(x - 1, y, [opposite(left, tip, right), tip, left]),
            Self(x, if (x + y) % 2 == 0 { y + 1 } else { y - 1 }, [left, right, opposite(left, right, tip)]),
        ]
    }
}

/// Searches a box out to `bound`. Without `remembers_turn` it has the classic bug.
pub fn search(bound: i64, remembers_turn: bool) -> impl Fn(Query) -> Option<u16> {
    let side = 2 * bound + 1;
    let index = move |x: i64, y: i64, face: usize| ((x + bound) * side + y + bound) as usize * 20 + face;
    let mut rolls = vec![u16::MAX; (side * side) as usize * 20];
    let mut tips_seen = vec![0_u16; rolls.len()];
    let mut queue = VecDeque::from([(START, 0)]);
    while let Some((solid @ Solid(x, y, [.., tip]), count)) = queue.pop_front() {
        let tip = if remembers_turn { 1 << tip } else { 1 };
        if let Some(at) =
            (x.abs().max(y.abs()) <= bound).then(|| index(x, y, solid.face())).filter(|&at| tips_seen[at] & tip == 0)
        {
            tips_seen[at] |= tip;
            rolls[at] = rolls[at].min(count);
            queue.extend(solid.neighbours().map(|next| (next, count + 1)));
        }
    }
    move |(x, y, face)| Some(rolls[index(x, y, face)]).filter(|&rolls| rolls != u16::MAX)
}

pub fn input(queries: &[Query]) -> String {
    queries.iter().map(|(x, y, face)| format!("{x} {y} {face}\n")).collect()
}

pub fn queries(input: &str) -> Vec<Query> {
    let numbers: Vec<i64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    numbers.chunks(3).map(|query| (query[0], query[1], query[2] as usize)).collect()
}

pub fn output(answers: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    answers.into_iter().map(|answer| format!("{answer}\n")).collect()
}

pub fn plain_distance((x, y, _): Query) -> i64 {
    let odd = (x + y).rem_euclid(2);
    (x.abs() + y.abs()).max(if y > 0 { 2 * y - odd } else { odd - 2 * y })
}
