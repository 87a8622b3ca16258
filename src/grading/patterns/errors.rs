//! How the wrong answers err.

use std::collections::HashSet;

use super::MOST_BY_CHANCE;
use crate::foundation::message::{Message, msg};
use crate::foundation::text::{self, quote_tokens};
use crate::problem::Answers;
use crate::problem::compare::{number, same_tokens};

/// So many errors rarely obey one exact rule by chance.
const FEWEST_FOR_A_RULE: usize = 4;
const INTEGER_WIDTHS: [u32; 4] = [64, 32, 16, 8];

pub(super) struct Errors {
    pub message: Message,
    /// It accounts for which cases are wrong, too.
    pub says_all: bool,
}

/// A wrong case whose two answers are each one whole number, perhaps among words.
#[derive(Clone, Copy)]
struct Slip {
    index: usize,
    expected: i128,
    found: i128,
}

pub(super) fn describe(answers: &Answers<'_>) -> Option<Errors> {
    if let Some(message) = one_answer_to_all(answers).or_else(|| wrong_words(answers)) {
        return Some(Errors { message, says_all: true });
    }
    let slip = |&index: &usize| {
        let slip = Slip { index, expected: value(answers.expected[index])?, found: value(answers.found[index]?)? };
        // `07` for `7` is wrong in its spelling, not in its value.
        (slip.expected != slip.found).then_some(slip)
    };
    let slips: Vec<_> = answers.wrong.iter().filter_map(slip).collect();
    let has_only_slips = slips.len() == answers.wrong.len();
    let rule = || wrapped(&slips).or_else(|| constant(&slips)).or_else(|| rounded(&slips)).or_else(|| factor(&slips));
    let message = one_wrong_answer(answers)
        .or_else(|| (has_only_slips && slips.len() >= FEWEST_FOR_A_RULE).then(rule).flatten())
        .or_else(|| carried_over(answers))
        .or_else(|| direction(answers, &slips))?;
    Some(Errors { message, says_all: false })
}

/// The only number in an answer, if that is whole.
pub(super) fn value(answer: &str) -> Option<i128> {
    let mut numbers = text::tokens(answer).filter(|token| number(token).is_some());
    let only = numbers.next().filter(|_| numbers.next().is_none())?;
    // Arithmetic on two of them must not overflow.
    only.parse().ok().filter(|value: &i128| value.unsigned_abs() < 1 << 100)
}

fn all_are<'a>(text: &str, mut answers: impl Iterator<Item = Option<&'a str>>) -> bool {
    answers.all(|answer| answer.is_some_and(|answer| same_tokens(text, answer)))
}

fn kinds_of_answer(answers: &Answers<'_>) -> usize {
    answers.expected.iter().map(|expected| expected.trim()).collect::<HashSet<_>>().len()
}

fn one_answer_to_all(answers: &Answers<'_>) -> Option<Message> {
    let first = answers.found[0]?;
    let holds = answers.wrong.len() >= FEWEST_FOR_A_RULE && all_are(first, answers.found.iter().copied());
    holds.then(|| msg!("pattern-one-answer-to-all", found = quote_tokens(first)))
}

fn wrong_words(answers: &Answers<'_>) -> Option<Message> {
    let numbers = |answer| text::tokens(answer).filter(|token| number(token).is_some());
    let has_right_numbers = |&index: &usize| {
        let (expected, found) = (answers.expected[index], answers.found[index].unwrap_or_default());
        // A number may have lost the space beside it, as in `49sec`.
        let is_glued = value(expected).is_some() && numbers(found).next().is_none();
        let glued = found.trim_matches(|letter: char| !letter.is_ascii_digit() && letter != '-');
        numbers(expected).eq(numbers(found)) || (is_glued && numbers(expected).eq([glued]))
    };
    let &example = answers.wrong.iter().find(|&&index| numbers(answers.expected[index]).next().is_some())?;
    let (expected, found) = (answers.expected[example], answers.found[example]?);
    // Where only spacing or letter case is wrong, the two would be quoted alike.
    let holds = answers.wrong.len() > 1 && !same_tokens(expected, found) && answers.wrong.iter().all(has_right_numbers);
    holds.then(|| msg!("pattern-wrong-words", expected = quote_tokens(expected), found = quote_tokens(found)))
}

fn one_wrong_answer(answers: &Answers<'_>) -> Option<Message> {
    let first = answers.found[answers.wrong[0]]?;
    // With few possible answers, two wrong ones are often the same.
    let chance = (kinds_of_answer(answers).clamp(2, 15) as f64).powf(1.0 - answers.wrong.len() as f64);
    if chance >= MOST_BY_CHANCE || !all_are(first, answers.wrong.iter().map(|&index| answers.found[index])) {
        return None;
    }
    let expected = answers.expected[answers.wrong[0]];
    let pattern = if all_are(expected, answers.wrong.iter().map(|&index| Some(answers.expected[index]))) {
        msg!("pattern-one-swap", expected = quote_tokens(expected))
    } else {
        msg!("pattern-one-wrong-answer")
    };
    Some(pattern.with("found", quote_tokens(first)).with("count", answers.wrong.len()))
}

fn wrapped(slips: &[Slip]) -> Option<Message> {
    let wraps = |bits: &u32| {
        let half = 1_i128 << (bits - 1);
        let fits = |value| (-half..2 * half).contains(&value);
        let is_wrapped = |slip: &Slip| (slip.expected - slip.found) % (2 * half) == 0 && fits(slip.found);
        slips.iter().all(is_wrapped)
    };
    INTEGER_WIDTHS.into_iter().find(wraps).map(|bits| msg!("pattern-wrapped", bits = bits))
}

fn rounded(slips: &[Slip]) -> Option<Message> {
    let is_close = |slip: &Slip| (slip.expected - slip.found).abs() <= slip.expected.abs() >> 49;
    slips.iter().all(is_close).then(|| msg!("pattern-rounded"))
}

fn constant(slips: &[Slip]) -> Option<Message> {
    let error = slips[0].found - slips[0].expected;
    let pattern = if error > 0 { msg!("pattern-constant-high") } else { msg!("pattern-constant-low") };
    let holds = slips.iter().all(|slip| slip.found - slip.expected == error);
    holds.then(|| pattern.with("by", error.abs()))
}

fn factor(slips: &[Slip]) -> Option<Message> {
    let largest = slips.iter().max_by_key(|slip| slip.expected.abs())?;
    let times = largest.found.checked_div(largest.expected).filter(|times| !(0..=1).contains(times));
    if let Some(times) =
        times.filter(|&times| slips.iter().all(|slip| slip.expected.checked_mul(times) == Some(slip.found)))
    {
        return Some(msg!("pattern-times", factor = times));
    }
    let divisor = largest.expected.checked_div(largest.found).filter(|&divisor| divisor > 1)?;
    let holds = slips.iter().all(|slip| slip.expected / divisor == slip.found);
    // Any small numbers give 0 when divided by a large enough one.
    let holds = holds && slips.iter().filter(|slip| slip.found != 0).count() >= FEWEST_FOR_A_RULE;
    holds.then(|| msg!("pattern-divided", factor = divisor))
}

fn carried_over(answers: &Answers<'_>) -> Option<Message> {
    if answers.wrong.len() < FEWEST_FOR_A_RULE || answers.wrong[0] == 0 {
        return None;
    }
    let pairs = || answers.wrong.iter().map(|&index| (index, answers.found[index - 1].zip(answers.found[index])));
    let is_copied = pairs().all(|(_, pair)| pair.is_some_and(|(before, found)| same_tokens(before, found)));
    // With few possible answers, one is often the same as the one before.
    if is_copied && kinds_of_answer(answers) >= FEWEST_FOR_A_RULE {
        return Some(msg!("pattern-copied"));
    }
    let is_summed = pairs().all(|(index, pair)| {
        let values =
            pair.and_then(|(before, found)| Some((value(before)?, value(found)?, value(answers.expected[index])?)));
        values.is_some_and(|(before, found, expected)| before + expected == found)
    });
    is_summed.then(|| msg!("pattern-summed"))
}

/// The wrong answers that are no numbers must all be one text, in place of a number.
fn direction(answers: &Answers<'_>, slips: &[Slip]) -> Option<Message> {
    let errors = slips.iter().map(|slip| slip.found - slip.expected);
    let (least, most) = (errors.clone().min()?, errors.max()?);
    if least.signum() != most.signum() || 0.5_f64.powf(slips.len() as f64 - 1.0) >= MOST_BY_CHANCE {
        return None;
    }
    let pattern = if least > 0 {
        msg!("pattern-too-high", least = least, most = most)
    } else {
        msg!("pattern-too-low", least = -most, most = -least)
    };
    let is_slip = |index: &usize| slips.binary_search_by_key(index, |slip| slip.index).is_ok();
    let others: Vec<_> = answers.wrong.iter().copied().filter(|index| !is_slip(index)).collect();
    let Some(&first) = others.first() else {
        return Some(pattern.with("count", slips.len()));
    };
    let (expected, found) = (answers.expected[first], answers.found[first]?);
    let rest = if all_are(found, others.iter().map(|&index| answers.found[index])) {
        msg!("pattern-rest-print", found = quote_tokens(found))
    } else if all_are(expected, others.iter().map(|&index| Some(answers.expected[index]))) {
        msg!("pattern-rest-should-be", expected = quote_tokens(expected))
    } else {
        return None;
    };
    Some(rest.with("count", others.len()).with_message("numbers", pattern.with("count", slips.len())))
}
