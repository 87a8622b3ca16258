//! Triangle Trip: the fewest rolls that bring an icosahedron to a cell with a given face down.

mod draw;
mod generate;
mod mistakes;
mod read;
mod search;
mod solid;
mod solve;

use super::generate::Family;
use super::mistake::Mistake;
use super::{Answer, Bound, Builtin, Drawing};
use crate::foundation::error::Result;
use solid::FACES;

/// The bound on |x| and |y| in the original problem.
const CLASSIC_REACH: i64 = 100;
const FULL_REACH: i64 = 1_000_000_000_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Query {
    x: i64,
    y: i64,
    face: u8,
}

impl Query {
    fn reach(self) -> i64 {
        self.x.abs().max(self.y.abs())
    }
}

pub struct Icosahedron;

impl Builtin for Icosahedron {
    type Case = Query;

    const SLUG: &'static str = "icosahedron";
    const FAMILIES: &'static [Family<Query>] = generate::FAMILIES;
    const BOUNDS: &'static [Bound<Query>] = &[
        Bound { name: "x", of: |query| query.x, classic: -CLASSIC_REACH..=CLASSIC_REACH },
        Bound { name: "y", of: |query| query.y, classic: -CLASSIC_REACH..=CLASSIC_REACH },
        Bound { name: "z", of: |query| query.face.into(), classic: 0..=FACES as i64 - 1 },
    ];
    const MISTAKES: &'static [Mistake<Query>] = mistakes::MISTAKES;

    fn read(input: &str, each: impl FnMut(Query)) -> Result<()> {
        read::read(input, each)
    }

    fn write(query: &Query, input: &mut String) {
        *input += &format!("{} {} {}\n", query.x, query.y, query.face);
    }

    #[inline]
    fn solve(query: &Query) -> Answer {
        Some(solve::fewest_rolls(*query))
    }

    #[inline]
    fn print(answer: Answer, output: &mut String) {
        let mut push_digit = |value: i64| output.push(char::from(b'0' + (value as u32 % 10) as u8));
        match answer.unwrap_or(-1) {
            // Nearly all classic answers, for which a general routine takes as long as solving.
            rolls @ 10..1000 => {
                if rolls >= 100 {
                    push_digit(rolls / 100);
                }
                push_digit(rolls / 10);
                push_digit(rolls);
            }
            rolls => *output += itoa::Buffer::new().format(rolls),
        }
    }

    fn parse_answer(printed: &str) -> Option<Answer> {
        /// What programs usually leave in a cell that their search never reached.
        const INFINITIES: [i64; 4] = [i32::MAX as i64, i64::MAX, 0x3f3f_3f3f, 1_000_000_000];
        let printed = printed.trim();
        let rolls = printed.parse().ok().or_else(|| Some(printed.parse::<f64>().ok()? as i64))?;
        Some((rolls >= 0 && !INFINITIES.contains(&rolls)).then_some(rolls))
    }

    fn size(query: &Query) -> u64 {
        solve::fewest_rolls(*query).unsigned_abs()
    }

    fn draw(query: &Query) -> Drawing {
        draw::case(*query)
    }

    /// Nearer the origin: the cells around it, then by ever shorter steps back, with any face.
    fn simpler(query: &Query) -> Vec<Query> {
        let Query { x, y, .. } = *query;
        let back = |value: i64, by: i64| value.signum() * (value.abs() - by).max(0);
        let steps = (0..60).map(|power| 1 << power).take_while(|&by| by <= query.reach());
        let stepped = steps.flat_map(|by| [(back(x, by), y), (x, back(y, by)), (back(x, by), back(y, by))]);
        let cells = (-2..=2).flat_map(|x| (-2..=2).map(move |y| (x, y))).chain(stepped).chain([(x, y)]);
        let nearness = |query: &Query| (query.x.abs() + query.y.abs(), query.face);
        let mut simpler: Vec<_> = cells.flat_map(|(x, y)| (0..FACES).map(move |face| Query { x, y, face })).collect();
        simpler.retain(|other| nearness(other) < nearness(query));
        simpler.sort_by_key(nearness);
        simpler
    }

    fn figure(name: &str) -> Option<String> {
        match name {
            "grid" => Some(draw::grid()),
            "net" => Some(draw::net()),
            "rays" => Some(draw::rays()),
            _ => None,
        }
    }
}
