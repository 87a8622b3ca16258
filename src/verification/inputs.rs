//! Every input can be made, is valid, and has an answer.

use std::sync::Arc;

use super::{FEWEST_SEEDS, Sample, Trial, place};
use crate::foundation::error::Result;
use crate::grading::AnswerKey;
use crate::problem::Problem;
use crate::problem::description::{Files, TestPlan, TestSource};

pub(super) fn check<'a>(problem: &'a Arc<Problem>, runs: &'a [TestPlan], files: &dyn Files) -> Result<Trial<'a>> {
    let test = &runs[0];
    let seeds = 1..=runs.len().max(FEWEST_SEEDS) as u64;
    let sources = match test.source.recipe() {
        Some(recipe) => {
            seeds.map(|seed| (Some(seed), TestSource::Generated(recipe.clone().seeded(Some(seed))))).collect()
        }
        None => vec![(None, test.source.clone())],
    };
    let mut samples = Vec::new();
    for (seed, source) in sources {
        let key = key(problem, test, &source, files).map_err(|error| error.within(place(test, seed)))?;
        samples.push(Sample { key, seed });
    }
    Ok(Trial { problem, test, samples })
}

pub(super) fn key(
    problem: &Arc<Problem>,
    test: &TestPlan,
    source: &TestSource,
    files: &dyn Files,
) -> Result<AnswerKey> {
    let data = source.data(problem, files)?;
    Ok(AnswerKey::alone(Arc::clone(problem), data, test.comparison).scored_by(&test.scoring))
}
