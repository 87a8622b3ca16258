//! The Monocycle: the least time to roll a five-coloured wheel from S to T, green to green.

mod draw;
mod generate;
mod grid;
mod mistakes;
mod read;
mod rules;
mod search;
mod shrink;
mod solve;
mod traits;

use super::generate::Family;
use super::mistake::Catalogue;
use super::{Answer, Bound, Builtin, CaseTrait, Drawing};
use crate::foundation::error::Result;
use crate::foundation::text;
use grid::{Grid, LONGEST_SIDE};

const TIME_WORDS: [&str; 4] = ["minimum", "time", "=", "sec"];
const UNREACHABLE_WORDS: [&str; 3] = ["destination", "not", "reachable"];

pub struct Monocycle;

impl Builtin for Monocycle {
    type Case = Grid;
    type Rules = rules::Rules;

    const SLUG: &'static str = "monocycle";
    const LAST_LINE: Option<&'static str> = Some("0 0");
    const LABELLED: bool = true;
    const FAMILIES: &'static [Family<Grid>] = generate::FAMILIES;
    const TRAITS: &'static [CaseTrait<Grid>] = traits::TRAITS;
    const BOUNDS: &'static [Bound<Grid>] = &[
        Bound { name: "rows", of: |grid| grid.rows as i64, classic: 1..=LONGEST_SIDE as i64 },
        Bound { name: "columns", of: |grid| grid.columns as i64, classic: 1..=LONGEST_SIDE as i64 },
    ];

    fn mistakes() -> &'static Catalogue<Self::Rules> {
        &mistakes::CATALOGUE
    }

    fn read(input: &str, each: impl FnMut(Grid)) -> Result<()> {
        read::read(input, each)
    }

    fn write(grid: &Grid, input: &mut String) {
        *input += &format!("{} {}\n", grid.rows, grid.columns);
        *input += &grid.picture(|cell| grid.symbol(cell));
    }

    fn solve(grid: &Grid) -> Answer {
        solve::least_time(grid)
    }

    fn print(answer: Answer, output: &mut String) {
        match answer {
            Some(time) => output.extend(["minimum time = ", itoa::Buffer::new().format(time), " sec"]),
            None => *output += "destination not reachable",
        }
    }

    fn parse_answer(printed: &str) -> Option<Answer> {
        // One word more than the longest answer has is enough to tell that there are too many.
        let words: Vec<&str> = text::tokens(printed).take(6).collect();
        match words[..] {
            [first, second, third, time, unit] if same_words([first, second, third, unit], TIME_WORDS) => {
                let time = time.parse().ok()?;
                Some(Some(time))
            }
            [first, second, third] if same_words([first, second, third], UNREACHABLE_WORDS) => Some(None),
            _ => None,
        }
    }

    fn size(grid: &Grid) -> u64 {
        (grid.rows * grid.columns) as u64
    }

    fn draw(grid: &Grid) -> Drawing {
        draw::case(grid)
    }

    fn simpler(grid: &Grid) -> Vec<Grid> {
        shrink::simpler(grid)
    }

    fn figure(name: &str) -> Option<String> {
        (name == "wheel").then(draw::wheel)
    }
}

fn same_words<const N: usize>(found: [&str; N], wanted: [&str; N]) -> bool {
    found.iter().zip(wanted).all(|(found, wanted)| found.eq_ignore_ascii_case(wanted))
}
