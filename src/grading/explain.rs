//! Turns a checker's outcome into a report.

use super::{Report, Tally, remarks, slips};
use crate::foundation::message::{Message, msg};
use crate::foundation::text;
use crate::problem::{Answers, Dataset, Outcome, Problem};

pub(super) fn report(problem: &Problem, data: &Dataset, upload: &[u8], outcome: Outcome) -> Report {
    let found = data.comparison.decode(upload);
    if outcome.is_right() {
        let note = if problem.checker.is_program() { said(&outcome) } else { layout_note(data, upload, &found) };
        return Report::accepted(&outcome, note).scored(data.scoring.measure, &outcome).with_extras_of(outcome);
    }
    let division = problem.layout.answers.division(&data.expected);
    let answers = division
        .map(|division| Answers::new(division, data.comparison, &data.expected, &found))
        .filter(|answers| answers.expected.len() == outcome.cases.len());
    let mut tally = Tally::of(&outcome, &data.input, answers.as_ref());
    let mismatch = data.comparison.first_mismatch(&data.expected, &found);
    let flaws_of_form = match &answers {
        Some(answers) => mismatch.as_ref().and_then(|at| remarks::only_form(answers, at)),
        None => slips::extra_text(&data.expected, &found, slips::has_words).map(|flaw| vec![flaw]),
    };
    let mut remarks = match (flaws_of_form, &answers, &mismatch) {
        (Some(flaws), ..) => {
            tally.is_only_form = true;
            flaws
        }
        // An upload need not be the jury's answer to be right, so a difference from that explains nothing.
        _ if problem.checker.is_program() => {
            let flaw = answers.as_ref().and_then(remarks::missing_cases);
            std::iter::once(first_objection(&outcome)).chain(flaw).collect()
        }
        (None, Some(answers), Some(mismatch)) => remarks::explain(answers, mismatch),
        (None, _, mismatch) => mismatch.iter().map(|mismatch| mismatch.describe()).collect(),
    };
    if !tally.is_only_form {
        let look_alike = || mismatch.as_ref().filter(|_| !problem.checker.is_program()).and_then(slips::look_alike);
        remarks.extend(look_alike().or_else(|| slips::leading_prompt(&data.expected, &found)));
    }
    Report::wrong(tally, remarks).scored(data.scoring.measure, &outcome).with_extras_of(outcome)
}

/// What the checker says about a whole file that it accepts.
fn said(outcome: &Outcome) -> Option<Message> {
    let [only] = &outcome.cases[..] else { return None };
    only.message.as_ref().map(|words| msg!("checker-says", words = words))
}

fn first_objection(outcome: &Outcome) -> Message {
    let index = outcome.wrong_cases().first().copied().unwrap_or_default();
    let words = outcome.cases.get(index).and_then(|case| case.message.as_ref());
    match (outcome.cases.len(), words) {
        (1, Some(words)) => msg!("checker-says", words = words),
        (1, None) => msg!("checker-objects"),
        (_, Some(words)) => msg!("case-checker-says", case = index + 1, words = words),
        (_, None) => msg!("case-checker-objects", case = index + 1),
    }
}

/// Where a stricter judge would object to a right answer. A last line without its end passes, because
/// pasted text seldom has one.
fn layout_note(data: &Dataset, upload: &[u8], found: &str) -> Option<Message> {
    if data.expected.as_bytes() == upload {
        return None;
    }
    let strict = data.comparison.minding_layout();
    let mut expected_lines = text::lines(&data.expected);
    let mut found_lines = text::lines(found);
    for line in 1_usize.. {
        match (expected_lines.next(), found_lines.next()) {
            (None, None) => break,
            (Some(expected), Some(found)) if strict.first_mismatch(expected, found).is_none() => {}
            _ => return Some(msg!("note-layout", line = line)),
        }
    }
    if found.as_bytes() != upload {
        return Some(msg!("note-encoding"));
    }
    let has_other_line_ends = found.contains('\r') && !data.expected.contains('\r');
    has_other_line_ends.then(|| msg!("note-line-ends"))
}
