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
struct Miss {
    index: usize,
    expected: i128,
    found: i128,
}

pub(super) fn describe(answers: &Answers<'_>) -> Option<Errors> {
    if let Some(message) = one_answer_to_all(answers).or_else(|| wrong_words(answers)) {
        return Some(Errors { message, says_all: true });
    }
    let miss = |&index: &usize| {
        let miss = Miss { index, expected: value(answers.expected[index])?, found: value(answers.found[index]?)? };
        // `07` for `7` is wrong in its spelling, not in its value.
        (miss.expected != miss.found).then_some(miss)
    };
    let misses: Vec<_> = answers.wrong.iter().filter_map(miss).collect();
    let has_only_slips = misses.len() == answers.wrong.len();
    let rule =
        || wrapped(&misses).or_else(|| constant(&misses)).or_else(|| rounded(&misses)).or_else(|| factor(&misses));
    let message = one_wrong_answer(answers)
        .or_else(|| (has_only_slips && misses.len() >= FEWEST_FOR_A_RULE).then(rule).flatten())
        .or_else(|| carried_over(answers))
        .or_else(|| direction(answers, &misses))?;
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

fn wrapped(misses: &[Miss]) -> Option<Message> {
    let wraps = |bits: &u32| {
        let half = 1_i128 << (bits - 1);
        let fits = |value| (-half..2 * half).contains(&value);
        let is_wrapped = |miss: &Miss| (miss.expected - miss.found) % (2 * half) == 0 && fits(miss.found);
        misses.iter().all(is_wrapped)
    };
    INTEGER_WIDTHS.into_iter().find(wraps).map(|bits| msg!("pattern-wrapped", bits = bits))
}

fn rounded(misses: &[Miss]) -> Option<Message> {
    let is_close = |miss: &Miss| (miss.expected - miss.found).abs() <= miss.expected.abs() >> 49;
    misses.iter().all(is_close).then(|| msg!("pattern-rounded"))
}

fn constant(misses: &[Miss]) -> Option<Message> {
    let error = misses[0].found - misses[0].expected;
    let pattern = if error > 0 { msg!("pattern-constant-high") } else { msg!("pattern-constant-low") };
    let holds = misses.iter().all(|miss| miss.found - miss.expected == error);
    holds.then(|| pattern.with("by", error.abs()))
}

fn factor(misses: &[Miss]) -> Option<Message> {
    let largest = misses.iter().max_by_key(|miss| miss.expected.abs())?;
    let times = largest.found.checked_div(largest.expected).filter(|times| !(0..=1).contains(times));
    if let Some(times) =
        times.filter(|&times| misses.iter().all(|miss| miss.expected.checked_mul(times) == Some(miss.found)))
    {
        return Some(msg!("pattern-times", factor = times));
    }
    let divisor = largest.expected.checked_div(largest.found).filter(|&divisor| divisor > 1)?;
    let holds = misses.iter().all(|miss| miss.expected / divisor == miss.found);
    // Any small numbers give 0 when divided by a large enough one.
    let holds = holds && misses.iter().filter(|miss| miss.found != 0).count() >= FEWEST_FOR_A_RULE;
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
fn direction(answers: &Answers<'_>, misses: &[Miss]) -> Option<Message> {
    let errors = misses.iter().map(|miss| miss.found - miss.expected);
    let (least, most) = (errors.clone().min()?, errors.max()?);
    if least.signum() != most.signum() || 0.5_f64.powf(misses.len() as f64 - 1.0) >= MOST_BY_CHANCE {
        return None;
    }
    let pattern = if least > 0 {
        msg!("pattern-too-high", least = least, most = most)
    } else {
        msg!("pattern-too-low", least = -most, most = -least)
    };
    let is_miss = |index: &usize| misses.binary_search_by_key(index, |miss| miss.index).is_ok();
    let others: Vec<_> = answers.wrong.iter().copied().filter(|index| !is_miss(index)).collect();
    let Some(&first) = others.first() else {
        return Some(pattern.with("count", misses.len()));
    };
    let (expected, found) = (answers.expected[first], answers.found[first]?);
    let rest = if all_are(found, others.iter().map(|&index| answers.found[index])) {
        msg!("pattern-rest-print", found = quote_tokens(found))
    } else if all_are(expected, others.iter().map(|&index| Some(answers.expected[index]))) {
        msg!("pattern-rest-should-be", expected = quote_tokens(expected))
    } else {
        return None;
    };
    Some(rest.with("count", others.len()).with_message("numbers", pattern.with("count", misses.len())))
}
