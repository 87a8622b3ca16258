//! Triangle Trip: the fewest rolls that bring an icosahedron to a cell with a given face down.

mod draw;
mod generate;
mod mistakes;
mod program;
mod read;
mod search;
mod shrink;
mod solid;
mod solve;
mod traits;

use super::generate::Family;
use super::mistake::Catalogue;
use super::{Answer, Bound, Builtin, CaseTrait, Drawing};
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
    type Rules = program::Program;

    const SLUG: &'static str = "icosahedron";
    const FAMILIES: &'static [Family<Query>] = generate::FAMILIES;
    const TRAITS: &'static [CaseTrait<Query>] = traits::TRAITS;
    const BOUNDS: &'static [Bound<Query>] = &[
        Bound { name: "x", of: |query| query.x, classic: -CLASSIC_REACH..=CLASSIC_REACH },
        Bound { name: "y", of: |query| query.y, classic: -CLASSIC_REACH..=CLASSIC_REACH },
        Bound { name: "z", of: |query| query.face.into(), classic: 0..=FACES as i64 - 1 },
    ];

    fn mistakes() -> &'static Catalogue<Self::Rules> {
        &mistakes::CATALOGUE
    }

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
        *output += itoa::Buffer::new().format(answer.unwrap_or(-1));
    }

    fn parse_answer(printed: &str) -> Option<Answer> {
        /// Programs usually leave one of these in a cell that their search never reached.
        const INFINITIES: [i64; 4] = [i32::MAX as i64, i64::MAX, 0x3f3f_3f3f, 1_000_000_000];
        let printed = printed.trim();
        let rolls = match printed.parse::<i64>() {
            Ok(rolls) => rolls,
            Err(_) => printed.parse::<f64>().ok()? as i64,
        };
        let is_reached = rolls >= 0 && !INFINITIES.contains(&rolls);
        Some(is_reached.then_some(rolls))
    }

    fn size(query: &Query) -> u64 {
        solve::fewest_rolls(*query).unsigned_abs()
    }

    fn draw(query: &Query) -> Drawing {
        draw::case(*query)
    }

    fn simpler(query: &Query) -> Vec<Query> {
        shrink::simpler(*query)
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
