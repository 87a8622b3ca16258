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
use super::{Answer, Drawing, Problem};
use crate::foundation::error::Result;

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

impl Problem for Icosahedron {
    type Case = Query;

    const SLUG: &'static str = "icosahedron";
    const FAMILIES: &'static [Family<Query>] = generate::FAMILIES;
    const MISTAKES: &'static [Mistake<Query>] = mistakes::MISTAKES;

    fn read(input: &str, each: impl FnMut(Query)) -> Result<()> {
        read::read(input, each)
    }

    fn write(query: &Query, input: &mut String) {
        *input += &format!("{} {} {}\n", query.x, query.y, query.face);
    }

    fn solve(query: &Query) -> Answer {
        Some(solve::fewest_rolls(*query))
    }

    fn print(answer: Answer, output: &mut String) {
        *output += itoa::Buffer::new().format(answer.unwrap_or(-1));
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

    fn figure(name: &str) -> Option<String> {
        match name {
            "grid" => Some(draw::grid()),
            "net" => Some(draw::net()),
            "rays" => Some(draw::rays()),
            _ => None,
        }
    }
}
