//! Every scored test catches every known mistake, whichever seed a contestant gets.

use super::{Ran, Trial};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::grading::{AnswerKey, Verdict};
use crate::problem::Mistake;
use crate::scoring::Credit;

pub(super) fn check(trial: &Trial<'_>, warnings: &mut Vec<Message>) -> Result<Ran> {
    if trial.test.points.is_zero() || trial.problem.mistakes.is_empty() {
        return Ok(Ran::NotApplicable);
    }
    for mistake in &trial.problem.mistakes {
        let mut crash = None;
        trial.for_each_sample(|key| {
            // One that ran out of time would do so again, and make the setter wait for each seed.
            if crash.is_none() {
                crash = is_caught(key, mistake)?;
            }
            Ok(())
        })?;
        if let Some(crash) = crash {
            let warning = msg!("mistake-crashes", mistake = mistake.id, test = trial.test.name);
            warnings.push(warning.with_message("how", crash));
        }
    }
    Ok(Ran::Passed)
}

/// Returns how the program failed, if it was caught that way. It then has no output to recognise it by.
fn is_caught(key: &AnswerKey, mistake: &Mistake) -> Result<Option<Message>> {
    let program = &mistake.program;
    let output = match program.run(&key.data.input.bytes) {
        Ok(output) => output,
        Err(error) if error.is_fault() => return Err(error),
        Err(error) => return Ok(Some(error.message)),
    };
    let report = key.grade(&output);
    let earned = report.earned();
    match (report.verdict, report.for_jury) {
        (Verdict::Accepted, _) if !is_outdone(key, earned) => {
            Err(Error::invalid(msg!("mistake-survives", mistake = mistake.id, program = program.name())))
        }
        (Verdict::Unjudged, Some(account)) => {
            Err(Error::invalid(account).within(msg!("output-of", program = program.name())))
        }
        _ => Ok(None),
    }
}

/// With an objective, a valid answer is caught too if the jury's is better.
fn is_outdone(key: &AnswerKey, earned: Credit) -> bool {
    let measure = key.data.scoring.measure;
    measure.has_objective() && measure.improves(key.grade(key.data.expected.as_bytes()).earned(), earned)
}
