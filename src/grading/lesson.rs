//! The wrong cases that are worth showing, each as an input of its own and with its drawing.

use super::{AnswerKey, Marked, Report, WrongCase};
use crate::foundation::error::Result;
use crate::foundation::message::{Message, msg};
use crate::foundation::text;
use crate::problem::{Drawing, Input};

/// Nobody copies more than this from a page.
const LARGEST_SHOWN_CASE: usize = 256 * 1024;

pub struct Lesson {
    pub heading: Message,
    pub case: WrongCase,
    /// A whole valid input, where the problem says how its inputs divide.
    pub input: Option<String>,
    /// The jury's whole output for that input.
    pub output: Option<String>,
    pub expected: Marked,
    pub found: Marked,
    pub drawing: Option<Drawing>,
}

impl AnswerKey {
    /// The first wrong case, and the smallest where that is another.
    pub fn lessons(&self, report: &Report) -> Vec<Lesson> {
        let Some(tally) = report.tally.as_ref().filter(|tally| !tally.is_only_form) else {
            return Vec::new();
        };
        let first = tally.first_wrong.as_ref();
        let smallest = tally.smallest_wrong.as_ref().filter(|&smallest| Some(smallest) != first);
        let has_marked_cases = self.data.input.cases.len() == tally.total;
        let lesson = |heading: Message, case: &WrongCase| {
            let index = case.number - 1;
            let input =
                self.case_alone(index).filter(|input| has_marked_cases && input.bytes.len() <= LARGEST_SHOWN_CASE);
            let [expected, found] = self.side_by_side(&case.expected, case.found.as_deref().unwrap_or_default());
            Lesson {
                expected,
                found,
                output: input.as_ref().and_then(|_| self.answer_alone(index)),
                heading: heading.with("case", case.number),
                case: case.clone(),
                drawing: input.as_ref().and_then(|_| self.drawing_or_log(index)),
                input: input.map(|input| text::decode(&input.bytes).into_owned()),
            }
        };
        let first = first.map(|case| lesson(msg!("lesson-first"), case));
        let smallest = smallest.map(|case| lesson(msg!("lesson-smallest"), case));
        first.into_iter().chain(smallest).collect()
    }

    /// Where a checker judges, a difference from the jury's answer means nothing, and is not marked.
    pub fn side_by_side(&self, expected: &str, found: &str) -> [Marked; 2] {
        if self.problem.checker.is_program() {
            return [expected, found].map(Marked::plain);
        }
        Marked::pair(self.data.comparison, expected, found)
    }

    /// Of the first cases, or of the whole input if it does not divide.
    pub fn drawings(&self, most: usize) -> Vec<Drawing> {
        let count = self.data.input.cases.len().clamp(1, most);
        (0..count).map_while(|index| self.drawing_or_log(index)).collect()
    }

    /// A whole input that holds just this case.
    pub fn case_alone(&self, index: usize) -> Option<Input> {
        let input = &self.data.input;
        Some(self.problem.layout.join_like(input, &[input.case(index)?]))
    }

    /// The jury's answer to this case, as a whole output.
    pub fn answer_alone(&self, index: usize) -> Option<String> {
        let expected = &self.data.expected;
        let division = self.problem.layout.answers.division(expected)?;
        Some(division.alone(division.sections(expected).nth(index)?.1))
    }

    /// One case with the jury's answer to it, or the whole input if it does not divide.
    pub fn drawing(&self, index: usize) -> Result<Option<Drawing>> {
        let Some(drawer) = &self.problem.drawer else {
            return Ok(None);
        };
        let expected = &self.data.expected;
        let Some(input) = self.case_alone(index) else {
            return drawer.draw(&self.data.input.bytes, expected.as_bytes()).map(Some);
        };
        let answer = match self.answer_alone(index) {
            Some(answer) => answer.into_bytes(),
            None => self.problem.answer(&input)?,
        };
        drawer.draw(&input.bytes, &answer).map(Some)
    }

    /// A result is worth showing even without its picture.
    fn drawing_or_log(&self, index: usize) -> Option<Drawing> {
        self.drawing(index).inspect_err(|error| tracing::warn!(%error, "cannot draw a case")).ok()?
    }
}
