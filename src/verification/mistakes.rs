//! Every scored test catches every known mistake, whichever seed a contestant gets. Of a test's runs, one is enough.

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
        let names = |message: Message| message.with("mistake", &mistake.id).with("program", mistake.program.name());
        let is_run = trial.test.scoring.is_run;
        let mut is_caught = false;
        let mut crash = None;
        trial.for_each_sample(|key| {
            // One that ran out of time would do so again, and make the setter wait for each seed.
            if crash.is_some() || (is_run && is_caught) {
                return Ok(());
            }
            match try_on(key, mistake)? {
                Fate::Survives if !is_run => return Err(Error::invalid(names(msg!("mistake-survives")))),
                Fate::Survives => {}
                Fate::IsCaught => is_caught = true,
                Fate::Crashes(how) => crash = Some(how),
            }
            Ok(())
        })?;
        if !is_caught && crash.is_none() {
            let place = msg!("test-named", test = trial.test.title());
            return Err(Error::invalid(names(msg!("mistake-survives-runs"))).within(place));
        }
        if let Some(crash) = crash {
            let warning = msg!("mistake-crashes", mistake = mistake.id, test = trial.test.title());
            warnings.push(warning.with_message("how", crash));
        }
    }
    Ok(Ran::Passed)
}

enum Fate {
    Survives,
    IsCaught,
    /// It then has no output to recognise it by.
    Crashes(Message),
}

fn try_on(key: &AnswerKey, mistake: &Mistake) -> Result<Fate> {
    let program = &mistake.program;
    let output = match program.run(&key.data.input.bytes) {
        Ok(output) => output,
        Err(error) if error.is_fault() => return Err(error),
        Err(error) => return Ok(Fate::Crashes(error.message)),
    };
    let report = key.grade(&output);
    let earned = report.earned();
    match (report.verdict, report.for_jury) {
        (Verdict::Accepted, _) if !is_outdone(key, earned) => Ok(Fate::Survives),
        (Verdict::Unjudged, Some(account)) => {
            Err(Error::invalid(account).within(msg!("output-of", program = program.name())))
        }
        _ => Ok(Fate::IsCaught),
    }
}

/// With an objective, a valid answer is caught too if the jury's is better.
fn is_outdone(key: &AnswerKey, earned: Credit) -> bool {
    let measure = key.data.scoring.measure;
    measure.has_objective() && measure.improves(key.grade(key.data.expected.as_bytes()).earned(), earned)
}
