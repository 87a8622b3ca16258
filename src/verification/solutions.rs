//! A package's own solutions fare here as it says that they do at home.

use std::sync::Arc;

use super::{Check, Verified, inputs};
use crate::foundation::error::Result;
use crate::foundation::message::{Message, msg};
use crate::foundation::progress::Progress;
use crate::grading::{AnswerKey, Verdict};
use crate::problem::Program;
use crate::problem::description::{Description, Files, Solution};
use crate::problem::programs::{ConfinedProgram, ProgramLimits};
use crate::sandbox::Sandbox;

/// Whoever imports a package cannot mend its solutions, so a difference is a warning.
pub fn check(
    verified: &mut Verified,
    description: &Description,
    files: &dyn Files,
    sandbox: &dyn Fn() -> Result<Sandbox>,
    progress: &Progress,
) -> Result<()> {
    let mut unfailed: Vec<(&Solution, ConfinedProgram)> = Vec::new();
    for (index, solution) in description.solutions.iter().enumerate() {
        progress.report(msg!("step-building", program = solution.path), index, description.solutions.len());
        match built(solution, sandbox) {
            Some(program) => unfailed.push((solution, program)),
            None => verified.warnings.push(msg!("solution-not-built", program = solution.path)),
        }
    }
    if unfailed.is_empty() {
        return Ok(());
    }
    let mut differences = Vec::new();
    for (index, test) in description.tests.iter().enumerate() {
        progress.report(msg!("step-verifying", test = test.name), index, description.tests.len());
        let key = inputs::key(&verified.problem.for_test(test.title()), test, &test.source, files)?;
        unfailed.retain(|(solution, program)| {
            let Some(why) = failure(program, &key) else { return true };
            let difference = msg!("solution-fails", program = solution.path, test = test.name).with_message("why", why);
            differences.extend(solution.is_right.then_some(difference));
            false
        });
    }
    let survivors = unfailed.iter().filter(|(solution, _)| !solution.is_right);
    differences.extend(survivors.map(|(solution, _)| msg!("solution-passes", program = solution.path)));
    verified.passed.extend(differences.is_empty().then_some(Check::Solutions));
    verified.warnings.extend(differences);
    Ok(())
}

pub(super) fn built(solution: &Solution, sandbox: &dyn Fn() -> Result<Sandbox>) -> Option<ConfinedProgram> {
    let limits = ProgramLimits::FOREIGN.for_sandbox();
    let program = ConfinedProgram::new(&solution.path, Arc::clone(&solution.sources), sandbox().ok()?, limits);
    program.build().is_ok().then_some(program)
}

fn failure(program: &ConfinedProgram, key: &AnswerKey) -> Option<Message> {
    let report = match program.run(&key.data.input.bytes) {
        Ok(output) => key.grade(&output),
        Err(error) => return Some(error.message),
    };
    let why = report.remarks.into_iter().next().or(report.for_jury).unwrap_or_else(|| msg!("checker-objects"));
    (report.verdict != Verdict::Accepted).then_some(why)
}
