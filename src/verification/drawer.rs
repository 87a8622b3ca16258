//! The drawer draws.

use super::{Ran, Trial};
use crate::foundation::error::Result;
use crate::foundation::message::Message;

pub(super) fn check(trial: &Trial<'_>, _: &mut Vec<Message>) -> Result<Ran> {
    if trial.problem.drawer.is_none() || !trial.has_jurys_answer() {
        return Ok(Ran::NotApplicable);
    }
    trial.for_first_sample(|key| key.drawing(0).map(drop))?;
    Ok(Ran::Passed)
}
