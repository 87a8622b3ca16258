//! A picture of the contestant's own answer.

use super::{AnswerKey, Report};
use crate::foundation::message::msg;
use crate::problem::{Answers, Drawing};

impl AnswerKey {
    /// Of the whole file, or else of the first wrong case, or else of the first case. A drawer need not cope with a
    /// wrong answer, so there is no picture if it fails.
    pub fn own_drawing(&self, upload: &[u8], report: &Report) -> Option<Drawing> {
        let drawer = self.problem.drawer.as_ref()?;
        let found = self.data.comparison.decode(upload).replace("\r\n", "\n").replace('\r', "\n");
        let first_wrong = report.tally.as_ref().and_then(|tally| tally.first_wrong.as_ref());
        let index = first_wrong.map_or(0, |case| case.number - 1);
        let division = self.problem.layout.answers.division(&self.data.expected);
        let Some((input, division)) = self.case_alone(index).zip(division) else {
            let drawing = drawer.draw(&self.data.input.bytes, found.as_bytes()).ok()?;
            return Some(Drawing { caption: msg!("your-answer-drawn"), ..drawing });
        };
        let answers = Answers::new(division, self.data.comparison, &self.data.expected, &found);
        let answer = division.alone((*answers.found.get(index)?)?);
        let drawing = drawer.draw(&input.bytes, answer.as_bytes()).ok()?;
        Some(Drawing { caption: msg!("your-case-drawn", case = index + 1), ..drawing })
    }
}
