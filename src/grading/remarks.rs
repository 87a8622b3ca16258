//! Says in words how a wrong output differs: its first wrong case, then any flaw of form.

use super::slips;
use crate::foundation::message::{Message, msg};
use crate::foundation::text::{self, quote, quote_tokens};
use crate::problem::Answers;
use crate::problem::compare::{Mismatch, number, same_tokens};

/// Fewer cases than this can follow a pattern by chance.
const FEWEST_FOR_A_PATTERN: usize = 3;

/// The whole explanation, if every answer is right and only the form is wrong.
pub fn only_form(answers: &Answers<'_>, mismatch: &Mismatch<'_>) -> Option<Vec<Message>> {
    if answers.wrong.is_empty() {
        let flaw = if mismatch.expected.is_empty() { None } else { extra_lines(answers) };
        return Some(vec![msg!("all-cases-right"), flaw.unwrap_or_else(|| mismatch.describe())]);
    }
    wrong_labels(answers).or_else(|| extra_lines(answers)).or_else(|| run_together(answers)).map(|flaw| vec![flaw])
}

/// For an output with a wrong case.
pub fn explain(answers: &Answers<'_>, mismatch: &Mismatch<'_>) -> Vec<Message> {
    let first = answers.wrong[0];
    if let Some(flaw) = another_test(answers) {
        return vec![flaw, first_wrong(answers, first)];
    }
    let flaw = unknown_labels(answers)
        .or_else(|| stops_early(answers, mismatch, first))
        .or_else(|| shifted(answers, first))
        .or_else(|| off_by_a_constant(answers))
        .or_else(|| misspelt_number(answers.expected[first], answers.found[first]?));
    std::iter::once(first_wrong(answers, first)).chain(flaw).collect()
}

/// What can be said about an output that a checker program has judged, without comparing its answers.
pub fn missing_cases(answers: &Answers<'_>) -> Option<Message> {
    let total = answers.expected.len();
    match answers.found.iter().rposition(Option::is_some) {
        Some(last) if last + 1 < total => Some(msg!("slip-stops-early", case = last + 1, total = total)),
        Some(_) => None,
        None => unknown_labels(answers),
    }
}

fn first_wrong(answers: &Answers<'_>, index: usize) -> Message {
    let expected = answers.expected[index];
    let remark = match answers.found[index].filter(|found| !found.trim().is_empty()) {
        None => msg!("case-missing"),
        Some(found) => match only_difference(expected, found).filter(|&(a, b)| number(a).and(number(b)).is_some()) {
            Some((expected, found)) => msg!("case-value", expected = expected, found = quote(found)),
            None => msg!("case-text", expected = quote_tokens(expected), found = quote_tokens(found)),
        },
    };
    remark.with("case", index + 1)
}

/// The one pair of tokens in which two texts of the same shape differ.
fn only_difference<'a>(expected: &'a str, found: &'a str) -> Option<(&'a str, &'a str)> {
    let (expected, found) = (text::tokens(expected), text::tokens(found));
    let same_shape = expected.clone().count() == found.clone().count();
    let mut differences = expected.zip(found).filter(|(a, b)| !a.eq_ignore_ascii_case(b));
    differences.next().filter(|_| same_shape && differences.next().is_none())
}

/// The output has quite another number of cases than the test, and most of those that both have are wrong.
fn another_test(answers: &Answers<'_>) -> Option<Message> {
    let total = answers.expected.len();
    let mut printed = 0_usize;
    for (label, section) in answers.division.sections(answers.whole_found) {
        printed += 1;
        let is_a_case = if answers.division.is_labelled() { label == printed } else { number(section).is_some() };
        if !is_a_case {
            return None;
        }
    }
    let shared = printed.min(total);
    let wrong = answers.wrong.iter().filter(|&&index| index < shared).count();
    // One case more or fewer is a flaw in reading the input.
    let holds = printed.abs_diff(total) > 1 && printed >= FEWEST_FOR_A_PATTERN && wrong * 2 >= shared;
    holds.then(|| msg!("slip-another-test", found = printed, total = total))
}

fn stops_early(answers: &Answers<'_>, mismatch: &Mismatch<'_>, first: usize) -> Option<Message> {
    let total = answers.expected.len();
    let printed = answers.found.iter().rposition(Option::is_some)? + 1;
    // A cut may fall inside a word; inside the last number it cannot be told from a wrong one.
    let cut_short = mismatch.expected.starts_with(mismatch.rest)
        && (mismatch.rest.is_empty() || number(mismatch.expected).is_none());
    // A crash report, or a counter that never moves, is no beginning of an answer.
    let last = answers.found[printed - 1]?;
    let ends_in_an_answer = if answers.division.is_labelled() {
        answers.division.sections(answers.whole_found).nth(printed).is_none()
    } else {
        number(last).is_some()
    };
    let lacks_the_end = printed + usize::from(answers.division.is_labelled()) < total
        && ends_in_an_answer
        && shifted(answers, first).is_none();
    (cut_short || lacks_the_end).then(|| msg!("slip-stops-early", case = printed, total = total))
}

fn unknown_labels(answers: &Answers<'_>) -> Option<Message> {
    let (_, line) = text::filled_lines(answers.whole_found).next()?;
    answers.found.iter().all(Option::is_none).then(|| msg!("slip-unknown-label", found = quote(line)))
}

/// Right but for missing line ends, or commas in their place.
fn run_together(answers: &Answers<'_>) -> Option<Message> {
    let letters = |output| {
        str::bytes(output).filter(|&byte| !text::is_space(byte) && byte != b',').map(|byte| byte.to_ascii_lowercase())
    };
    let line_count = text::filled_lines(answers.whole_found).count();
    let lacks_lines =
        line_count <= answers.expected.len() / 2 + 1 && line_count < text::filled_lines(answers.whole_expected).count();
    (lacks_lines && letters(answers.whole_expected).eq(letters(answers.whole_found))).then(|| msg!("slip-run-together"))
}

/// Right but for the `Case #k` lines.
fn wrong_labels(answers: &Answers<'_>) -> Option<Message> {
    let is_label = |line: &str| line.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("case"));
    let lines = |output| text::filled_lines(output).map(|(_, line)| line);
    let mut found = lines(answers.whole_found).filter(|line| !is_label(line));
    let all_right =
        answers.expected.iter().all(|expected| found.next().is_some_and(|line| same_tokens(expected, line)));
    if !answers.division.is_labelled() || !all_right || found.next().is_some() {
        return None;
    }
    let mut labels = (1..).zip(lines(answers.whole_found).filter(|line| is_label(line))).peekable();
    if labels.peek().is_none() {
        return Some(msg!("slip-no-labels"));
    }
    let (case, label) = labels.find(|(case, label)| !same_tokens(&format!("Case #{case}"), label))?;
    Some(msg!("slip-wrong-label", case = case, found = quote(label)))
}

fn extra_lines(answers: &Answers<'_>) -> Option<Message> {
    slips::extra_text(answers.whole_expected, answers.whole_found, |_| true)
}

/// From the first wrong case on, each answer belongs to the case before or after.
fn shifted(answers: &Answers<'_>, first: usize) -> Option<Message> {
    let pairs = first..answers.expected.len() - 1;
    let agree = |expected: usize, found: usize| {
        answers.found[found].is_some_and(|found| same_tokens(answers.expected[expected], found))
    };
    if answers.wrong.len() < FEWEST_FOR_A_PATTERN {
        None
    } else if pairs.clone().all(|index| agree(index + 1, index)) {
        Some(msg!("slip-shifted-up", case = first + 1))
    } else {
        pairs.into_iter().all(|index| agree(index, index + 1)).then(|| msg!("slip-shifted-down", case = first + 1))
    }
}

/// Every answer that is a number is off by the same amount.
fn off_by_a_constant(answers: &Answers<'_>) -> Option<Message> {
    let has_number = |expected: &&&str| text::tokens(expected).any(|token| number(token).is_some());
    let error = |&index: &usize| {
        let (expected, found) = only_difference(answers.expected[index], answers.found[index]?)?;
        found.parse::<i64>().ok()?.checked_sub(expected.parse().ok()?).filter(|&error| error != 0)
    };
    let first = error(&answers.wrong[0])?;
    // One right answer is let through: the case whose answer is 0 is often handled apart.
    let all_numbers = answers.wrong.len() + 1 >= answers.expected.iter().filter(has_number).count();
    let holds = all_numbers
        && answers.wrong.len() >= FEWEST_FOR_A_PATTERN
        && answers.wrong.iter().all(|index| error(index) == Some(first));
    let remark = if first > 0 { msg!("slip-too-high") } else { msg!("slip-too-low") };
    holds.then(|| remark.with("by", first.unsigned_abs()))
}

fn misspelt_number(expected: &str, found: &str) -> Option<Message> {
    let (expected, found) = only_difference(expected, found)?;
    let whole_part = found
        .split_once('.')
        .filter(|(_, fraction)| fraction.bytes().all(|digit| digit == b'0'))
        .map_or(found, |(whole, _)| whole);
    let value = expected.parse::<i64>().ok()?;
    // A double stands for a whole number exactly only below 2^53.
    let same_value = whole_part.parse() == Ok(value) || (value < 1 << 53 && number(found) == Some(value as f64));
    same_value.then(|| msg!("slip-spelling", expected = expected, found = quote(found)))
}
