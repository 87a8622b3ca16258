//! What one attempt costs this machine, by which a director sizes the server for a round.

use std::time::{Duration, Instant};

use crate::foundation::error::Result;
use crate::problem::description::{Description, Files};
use crate::problem::{Dataset, Problem};

pub struct AttemptCost {
    pub test: String,
    /// To generate, validate and solve a personal input. A fixed one costs nothing.
    pub making: Duration,
    pub checking: Duration,
}

impl AttemptCost {
    pub fn total(&self) -> Duration {
        self.making + self.checking
    }
}

/// One for each test but the samples. Programs run one at a time, so on a quiet machine this is the time of one core.
pub fn of_attempts(problem: &Problem, description: &Description, files: &dyn Files) -> Result<Vec<AttemptCost>> {
    let mut costs = Vec::new();
    for test in description.tests.iter().filter(|test| !test.is_sample) {
        let began = Instant::now();
        let data = test.source.data(problem, files)?;
        let making = if test.source.recipe().is_some() { began.elapsed() } else { Duration::ZERO };

        let dataset =
            Dataset { scoring: test.scoring.clone(), ..Dataset::new(data.input, &data.answer, test.comparison) };
        let began = Instant::now();
        // Only the time counts here. Whether the checker works has been checked before.
        problem.check(&dataset, &data.answer).ok();
        costs.push(AttemptCost { test: test.name.clone(), making, checking: began.elapsed() });
    }
    Ok(costs)
}
