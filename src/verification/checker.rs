//! The checker accepts the jury's answer, and survives what contestants really send.

use super::{Ran, Trial};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::grading::{AnswerKey, Verdict};

pub(super) fn check(trial: &Trial<'_>, warnings: &mut Vec<Message>) -> Result<Ran> {
    if trial.has_jurys_answer() {
        trial.for_each_sample(|key| require_accepted(key, key.data.expected.as_bytes(), msg!("jurys-answer")))?;
    }
    if let Some(solver) = trial.problem.solver.as_ref().filter(|_| trial.has_answer_file()) {
        trial.for_first_sample(|key| {
            require_accepted(key, &solver.run(&key.data.input.bytes)?, msg!("solvers-output"))
        })?;
    }
    if trial.problem.checker.is_program() {
        trial.for_first_sample(survives)?;
    } else if trial.samples[0].key.data.expected.trim().is_empty() {
        warnings.push(msg!("answer-is-empty", test = trial.test.name));
    }
    Ok(Ran::Passed)
}

pub(super) fn require_accepted(key: &AnswerKey, output: &[u8], what: Message) -> Result<()> {
    let report = key.grade(output);
    match (report.verdict, report.for_jury) {
        (Verdict::Accepted, _) => Ok(()),
        (Verdict::Unjudged, Some(account)) => Err(Error::invalid(account).within(what)),
        _ => {
            let why = report.remarks.into_iter().next().unwrap_or_else(|| msg!("checker-objects"));
            Err(Error::invalid(msg!("not-accepted").with_message("what", what).with_message("why", why)))
        }
    }
}

/// These go straight to the checker, though the screen would stop some of them first.
fn survives(key: &AnswerKey) -> Result<()> {
    let answer = &key.data.expected;
    let lines = answer.lines().count().max(1);
    let cut_short = &answer[..answer.floor_char_boundary(answer.len() / 2)];
    let words = "garbage ?! 1e999 -x 無\n".repeat(lines);
    let huge_numbers: String = answer.split_inclusive(char::is_whitespace).map(with_huge_number).collect();
    // Choosing nothing is a valid answer to many problems with an objective.
    let may_be_empty = answer.trim().is_empty() || key.data.scoring.measure.has_objective();
    let lacks_whole_cases = key.problem.layout.answers.count(cut_short) < key.problem.layout.answers.count(answer);
    let uploads = [
        (msg!("upload-empty"), "", may_be_empty),
        (msg!("upload-cut-short"), cut_short, !lacks_whole_cases),
        (msg!("upload-garbage"), &words, false),
        (msg!("upload-huge-numbers"), &huge_numbers, true),
    ];
    for (what, upload, may_be_right) in uploads {
        match key.problem.check(&key.data, upload.as_bytes()) {
            Err(fault) => return Err(Error::invalid(fault.account).within(what)),
            Ok(outcome) if outcome.is_right() && !may_be_right => {
                return Err(Error::invalid(msg!("checker-accepts-anything")).within(what));
            }
            Ok(_) => {}
        }
    }
    Ok(())
}

/// A checker that uses a number as an index without looking at it crashes on this one.
fn with_huge_number(token: &str) -> String {
    match token.trim_end().parse::<i64>() {
        Ok(_) => token.replacen(token.trim_end(), "1999999999", 1),
        Err(_) => token.to_owned(),
    }
}
