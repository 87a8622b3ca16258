//! A seed gives the same input every time, and two seeds give different ones.

use super::{Ran, Trial};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::problem::description::TestSource;

pub(super) fn check(trial: &Trial<'_>, warnings: &mut Vec<Message>) -> Result<Ran> {
    let (TestSource::Generated(recipe) | TestSource::GeneratedOnce(recipe)) = &trial.test.source else {
        return Ok(Ran::NotApplicable);
    };
    let generator = trial.problem.generator()?;
    let program = generator.name(recipe);
    trial.for_first_sample(|key| {
        let again = generator.generate(&recipe.clone().seeded(trial.samples[0].seed))?;
        if again.bytes == key.data.input.bytes {
            return Ok(());
        }
        Err(Error::invalid(msg!("seed-does-not-repeat", program = program)))
    })?;
    let [first, others @ ..] = &trial.samples[..] else {
        return Ok(Ran::Passed);
    };
    if others.is_empty() {
        if !trial.test.is_sample && !trial.test.scoring.measure.has_objective() {
            warnings.push(msg!("generator-takes-no-seed", test = trial.test.title()));
        }
    } else if others.iter().all(|other| other.key.data.input.bytes == first.key.data.input.bytes) {
        return Err(Error::invalid(msg!("seeds-do-not-differ", program = program, test = trial.test.title())));
    } else if trial.has_jurys_answer() && others.iter().all(|other| other.key.data.expected == first.key.data.expected)
    {
        warnings.push(msg!("answers-do-not-differ", test = trial.test.title()));
    }
    Ok(Ran::Passed)
}
