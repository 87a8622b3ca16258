//! The answer has a case for each case of the input, and a case is a whole valid input by itself.
//! Otherwise a contestant would be shown the wrong case.

use std::collections::BTreeSet;

use super::checker::require_accepted;
use super::{Ran, Trial};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::grading::AnswerKey;
use crate::problem::AnswerLayout;

pub(super) fn check(trial: &Trial<'_>, warnings: &mut Vec<Message>) -> Result<Ran> {
    let problem = trial.problem;
    let is_marked = !trial.samples[0].key.data.input.cases.is_empty();
    let answers_divide = problem.layout.answers != AnswerLayout::Whole;
    if is_marked && !answers_divide && !problem.checker.is_program() {
        warnings.push(msg!("marks-without-answers", test = trial.test.name));
    }
    if !is_marked && !answers_divide {
        return Ok(Ran::NotApplicable);
    }
    if answers_divide && trial.has_jurys_answer() {
        trial.for_each_sample(counts_agree)?;
    }
    if is_marked {
        trial.for_first_sample(|key| {
            let count = key.data.input.cases.len();
            let tried = BTreeSet::from([0, count / 2, count - 1]);
            tried.into_iter().try_for_each(|index| {
                stands_alone(key, index).map_err(|error| error.within(msg!("case-alone", case = index + 1)))
            })
        })?;
    }
    Ok(Ran::Passed)
}

fn counts_agree(key: &AnswerKey) -> Result<()> {
    let marked = key.data.input.cases.len();
    let answered = key.problem.layout.answers.count(&key.data.expected).unwrap_or(0);
    if answered == 0 {
        return Err(Error::invalid(msg!("answer-has-no-cases")));
    }
    if marked > 0 && marked != answered {
        return Err(Error::invalid(msg!("case-counts-differ", marked = marked, answered = answered)));
    }
    Ok(())
}

/// Its answer within the whole file must be right for it alone too.
fn stands_alone(key: &AnswerKey, index: usize) -> Result<()> {
    let Some(input) = key.case_alone(index) else {
        return Ok(());
    };
    if let Some(validator) = &key.problem.validator {
        validator.validate(&input.bytes)?;
    }
    if key.problem.solver.is_none() {
        return Ok(());
    }
    let alone = AnswerKey::solve(&key.problem, input)?.scored_by(&key.data.scoring);
    match key.answer_alone(index) {
        Some(answer) => require_accepted(&alone, answer.as_bytes(), msg!("answer-within-file")),
        None => Ok(()),
    }
}
