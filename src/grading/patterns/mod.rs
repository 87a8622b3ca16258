//! Says what is true of an upload's wrong cases. These are facts, so unlike a guess at the bug they cannot mislead.
//!
//! A fact is given only if errors at random places would rarely make it true.

mod errors;
mod repeats;
mod shared;
mod traits;

use super::AnswerKey;
use crate::foundation::message::Message;
use crate::problem::{Answers, Outcome};

const MOST_PATTERNS: usize = 3;
/// Inputs with more cases are made to test speed, and their patterns would take memory in proportion.
const MOST_CASES: usize = 20_000;
const MOST_BY_CHANCE: f64 = 0.005;

pub(super) fn find(key: &AnswerKey, upload: &[u8], outcome: &Outcome) -> Vec<Message> {
    let total = outcome.cases.len();
    let wrong = outcome.wrong_cases();
    if wrong.is_empty() || !(2..=MOST_CASES).contains(&total) {
        return Vec::new();
    }
    let data = &key.data;
    let found = data.comparison.decode(upload);
    let division = key.problem.layout.answers.division(&data.expected);
    let answers = division
        .map(|division| Answers::new(division, data.comparison, &data.expected, &found))
        .filter(|answers| answers.expected.len() == total);
    // Cases without an answer have only that in common, and the remarks say so.
    if answers.as_ref().is_some_and(|answers| answers.found.contains(&None)) {
        return Vec::new();
    }
    let mut is_wrong = vec![false; total];
    for index in wrong {
        is_wrong[index] = true;
    }
    // Where a program checks, the jury's answer is only one of many, so a difference from it tells nothing.
    let comparable = answers.as_ref().filter(|answers| !key.problem.checker.is_program() && !answers.wrong.is_empty());
    let mut patterns = Vec::new();
    if let Some(answers) = answers.as_ref().filter(|_| data.input.cases.len() == total) {
        patterns.extend(repeats::two_answers(&data.input, &is_wrong, answers));
    }
    let errors = comparable.and_then(errors::describe);
    let says_all = errors.as_ref().is_some_and(|errors| errors.says_all);
    patterns.extend(errors.map(|errors| errors.message));
    if !says_all {
        patterns.extend(shared::describe(key, &is_wrong, comparable));
    }
    patterns.truncate(MOST_PATTERNS);
    patterns
}
