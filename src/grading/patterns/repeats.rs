//! One case with two answers proves that something is carried over from case to case.

use std::collections::HashMap;

use crate::foundation::message::{Message, msg};
use crate::problem::compare::same_tokens;
use crate::problem::{Answers, Input};

pub(super) fn two_answers(input: &Input, is_wrong: &[bool], answers: &Answers<'_>) -> Option<Message> {
    let Answers { expected, found, .. } = answers;
    let disagree = |first: usize, again: usize| {
        let differ = found[first].zip(found[again]).is_some_and(|(first, again)| !same_tokens(first, again));
        // The same lines may have another right answer later on, where the cases are queries about one state.
        differ && (is_wrong[first] || is_wrong[again]) && same_tokens(expected[first], expected[again])
    };
    let mut first_places = HashMap::new();
    let mut repeats =
        input.each_case().enumerate().map(|(index, case)| (*first_places.entry(case).or_insert(index), index));
    let (first, again) = repeats.find(|&(first, again)| first != again && disagree(first, again))?;
    Some(msg!("pattern-two-answers", first = first + 1, again = again + 1))
}
