//! Cuts the expected output and an upload into cases, and counts those that agree.

use super::report::{Tally, WrongCase};
use crate::foundation::text::{self, quote_tokens};
use crate::problem::builtin::Cases;
use crate::problem::compare::same_tokens;

/// The strip of a result page has at most so many marks; beyond that each stands for several cases.
const MOST_MARKS: usize = 400;

pub struct Answers<'a> {
    pub labelled: bool,
    pub whole_expected: &'a str,
    pub whole_found: &'a str,
    pub expected: Vec<&'a str>,
    /// As long as `expected`.
    pub found: Vec<Option<&'a str>>,
    /// Indices, ascending.
    pub wrong: Vec<usize>,
}

impl<'a> Answers<'a> {
    pub fn new(labelled: bool, whole_expected: &'a str, whole_found: &'a str) -> Self {
        let expected: Vec<_> = sections(labelled, whole_expected).map(|(_, text)| text).collect();
        let mut found = vec![None; expected.len()];
        for (number, text) in sections(labelled, whole_found) {
            if let Some(slot) = number.checked_sub(1).and_then(|index| found.get_mut(index)) {
                slot.get_or_insert(text);
            }
        }
        // Further lines after the last answer, such as a pause's prompt, do not make it a wrong one.
        if let (Some(expected), Some(Some(last))) = (expected.last(), found.last_mut())
            && let Some((_, line)) = text::filled_lines(last).next().filter(|(_, line)| same_tokens(expected, line))
        {
            *last = line;
        }
        let is_wrong = |&index: &usize| !found[index].is_some_and(|found| same_tokens(expected[index], found));
        let wrong = (0..expected.len()).filter(is_wrong).collect();
        Self { labelled, whole_expected, whole_found, expected, found, wrong }
    }

    pub fn tally(&self, cases: &dyn Cases) -> Tally {
        let total = self.expected.len();
        let cases_per_mark = total.div_ceil(MOST_MARKS).max(1);
        let mut wrong_by_mark = vec![0; total.div_ceil(cases_per_mark)];
        for index in &self.wrong {
            wrong_by_mark[index / cases_per_mark] += 1;
        }
        let describe = |&index: &usize| WrongCase {
            number: index + 1,
            expected: quote_tokens(self.expected[index]),
            found: self.found[index].map(quote_tokens).filter(|found| !found.is_empty()),
        };
        Tally {
            total,
            right: total - self.wrong.len(),
            is_only_form: false,
            cases_per_mark,
            wrong_by_mark,
            first_wrong: self.wrong.first().map(describe),
            smallest_wrong: self.wrong.iter().min_by_key(|&&index| cases.size(index)).map(describe),
        }
    }
}

/// Each case's number and text, in the order printed. Text before the first label is left out.
pub fn sections(labelled: bool, output: &str) -> Box<dyn Iterator<Item = (usize, &str)> + '_> {
    let tokens = text::tokens(output);
    if !labelled {
        return Box::new((1..).zip(tokens));
    }
    let offset = move |token: &str| token.as_ptr() as usize - output.as_ptr() as usize;
    let mut labels = (tokens.clone().zip(tokens.skip(1)))
        .filter(|(word, _)| word.eq_ignore_ascii_case("case"))
        .filter_map(move |(word, mark)| {
            let digits = mark.strip_prefix('#').filter(|digits| *digits == "0" || !digits.starts_with(['0', '+']))?;
            Some((digits.parse().ok()?, offset(word), offset(mark) + mark.len()))
        })
        .peekable();
    Box::new(std::iter::from_fn(move || {
        let (number, _, start) = labels.next()?;
        Some((number, &output[start..labels.peek().map_or(output.len(), |next| next.1)]))
    }))
}
