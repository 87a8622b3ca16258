//! The gentler trial of a problem from another judge. Whoever imports it cannot be asked to mend its programs, so
//! only a checker that never works is refused.

use std::sync::Arc;

use super::{Ran, Trial, place, solutions};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::foundation::progress::Progress;
use crate::foundation::text;
use crate::problem::description::Description;
use crate::problem::programs;
use crate::sandbox::Sandbox;

/// How a checker has fared on the tests so far.
#[derive(Default)]
pub(super) struct CheckerRecord {
    tried: usize,
    faults: Vec<Error>,
    /// The names of the tests whose own answer files earned nothing.
    refused: Vec<String>,
}

/// A main solution may build only on its author's system. Returns a warning if another right one takes its place.
pub(super) fn replace_unbuildable_solver(
    description: &mut Description,
    sandbox: &dyn Fn() -> Result<Sandbox>,
) -> Option<Message> {
    let programs = description.programs.as_mut()?;
    let main = programs.definition.solver.clone()?;
    let mut right: Vec<_> = description.solutions.iter().filter(|solution| solution.is_right).collect();
    right.sort_by_key(|solution| solution.path != main);
    let other = right.into_iter().find(|solution| solutions::built(solution, sandbox).is_some())?;
    if other.path == main {
        return None;
    }
    Arc::make_mut(&mut programs.sources).extend(programs::sources_of(&other.sources, &other.path));
    programs.definition.solver = Some(other.path.clone());
    Some(msg!("solver-replaced", main = main, other = other.path))
}

/// Wrong solutions only give hints, so a problem does without those that cannot be run here. Returns warnings.
pub(super) fn leave_out_unbuildable(
    description: &mut Description,
    sandbox: &dyn Fn() -> Result<Sandbox>,
    progress: &Progress,
) -> Vec<Message> {
    let built = description.problem(sandbox).map(|problem| problem.programs).unwrap_or_default();
    let Some(programs) = &mut description.programs else { return Vec::new() };
    let mut left_out = Vec::new();
    for (index, mistake) in std::mem::take(&mut programs.definition.mistakes).into_iter().enumerate() {
        progress.report(msg!("step-building", program = mistake.program), index, built.len());
        if built.iter().any(|program| program.path() == mistake.program && program.build().is_ok()) {
            programs.definition.mistakes.push(mistake);
        } else {
            left_out.push(mistake.program);
        }
    }
    (!left_out.is_empty()).then(|| msg!("mistakes-left-out", programs = text::list(left_out))).into_iter().collect()
}

impl CheckerRecord {
    pub fn try_on(&mut self, trial: &Trial<'_>) {
        if !trial.problem.checker.is_program() {
            return;
        }
        let key = &trial.samples[0].key;
        match trial.problem.check(&key.data, key.data.expected.as_bytes()) {
            Err(fault) => self.faults.push(Error::invalid(fault.account).within(place(trial.test, None))),
            Ok(outcome) if outcome.mean_credit() == 0.0 && trial.has_jurys_answer() => {
                self.refused.push(trial.test.name.clone());
            }
            Ok(_) => {}
        }
        self.tried += 1;
    }

    pub fn add(&mut self, other: Self) {
        self.tried += other.tried;
        self.faults.extend(other.faults);
        self.refused.extend(other.refused);
    }

    pub fn conclude(self, warnings: &mut Vec<Message>) -> Result<Ran> {
        let is_flawless = self.faults.is_empty() && self.refused.is_empty();
        let fault_count = self.faults.len();
        match self.faults.into_iter().next() {
            Some(fault) if fault_count == self.tried => return Err(fault),
            Some(fault) => {
                warnings.push(msg!("checker-fails-on", count = fault_count).with_message("first", fault.message))
            }
            None => {}
        }
        if !self.refused.is_empty() {
            warnings.push(msg!("checker-refuses-answers", tests = text::list(self.refused)));
        }
        Ok(if is_flawless && self.tried > 0 { Ran::Passed } else { Ran::NotApplicable })
    }
}
