//! The wrong cases that are worth showing, each with its input and a best route.

use super::{Report, WrongCase};
use crate::foundation::message::{Message, msg};
use crate::problem::builtin::{Cases, Drawing};

pub struct Lesson {
    pub heading: Message,
    pub case: WrongCase,
    /// A whole valid input.
    pub input: String,
    pub drawing: Drawing,
}

/// The first wrong case, and the smallest where that is another.
pub fn lessons(report: &Report, cases: &dyn Cases) -> Vec<Lesson> {
    let Some(tally) = report.tally.as_ref().filter(|tally| !tally.is_only_form) else { return Vec::new() };
    let smallest = tally.smallest_wrong.as_ref().filter(|&smallest| Some(smallest) != tally.first_wrong.as_ref());
    let lesson = |heading: Message, case: &WrongCase| Lesson {
        heading: heading.with("case", case.number),
        case: case.clone(),
        input: cases.input(case.number - 1),
        drawing: cases.drawing(case.number - 1),
    };
    let first = tally.first_wrong.iter().map(|case| lesson(msg!("lesson-first"), case));
    first.chain(smallest.map(|case| lesson(msg!("lesson-smallest"), case))).collect()
}
