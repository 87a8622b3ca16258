//! Which cases of an upload are right. It is stored as JSON in a report, so fields are only added.

use serde::{Deserialize, Serialize};

use crate::foundation::text::quote_tokens;
use crate::problem::{Answers, Input, Outcome};

/// The strip of a result page has at most so many marks; beyond that each stands for several cases.
const MOST_MARKS: usize = 400;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub total: usize,
    pub right: usize,
    /// The answers are right and only their form is not, so there is no case to learn from.
    pub is_only_form: bool,
    /// The strip of all cases: how many are wrong in each run of `cases_per_mark`.
    pub cases_per_mark: usize,
    pub wrong_by_mark: Vec<usize>,
    pub first_wrong: Option<WrongCase>,
    pub smallest_wrong: Option<WrongCase>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WrongCase {
    /// Counted from 1.
    pub number: usize,
    /// Empty where the jury's answer does not divide into cases.
    pub expected: String,
    pub found: Option<String>,
    /// What a checker program says about it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

impl Tally {
    /// For an upload that is not right. `answers` has as many cases as `outcome`.
    pub(super) fn of(outcome: &Outcome, input: &Input, answers: Option<&Answers<'_>>) -> Self {
        let total = outcome.cases.len();
        let has_marked_cases = input.cases.len() == total;
        if total == 1 && answers.is_none() && !has_marked_cases {
            return Self { total, ..Self::default() };
        }
        let wrong = outcome.wrong_cases();
        let cases_per_mark = total.div_ceil(MOST_MARKS).max(1);
        let mut wrong_by_mark = vec![0; total.div_ceil(cases_per_mark)];
        for index in &wrong {
            wrong_by_mark[index / cases_per_mark] += 1;
        }
        let describe = |&index: &usize| WrongCase {
            number: index + 1,
            expected: answers.map(|answers| quote_tokens(answers.expected[index])).unwrap_or_default(),
            found: answers.and_then(|answers| answers.found[index]).map(quote_tokens).filter(|found| !found.is_empty()),
            message: outcome.cases[index].message.clone(),
        };
        let smallest = wrong.iter().filter(|_| has_marked_cases).min_by_key(|&&index| input.cases[index].size);
        Self {
            total,
            right: total - wrong.len(),
            is_only_form: false,
            cases_per_mark,
            wrong_by_mark,
            first_wrong: wrong.first().map(describe),
            smallest_wrong: smallest.map(describe),
        }
    }
}
