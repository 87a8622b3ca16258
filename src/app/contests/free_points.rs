//! Refuses a round whose points could be won without a program.

use std::sync::Arc;

use crate::app::problems::catalog::Listing;
use crate::contest::file::refuse;
use crate::contest::guessing::have_few_values;
use crate::contest::{Feedback, Rules};
use crate::foundation::error::Result;
use crate::foundation::message::msg;
use crate::grading::fingerprint;
use crate::problem::description::TestData;
use crate::problem::{Problem, Recipe};
use crate::scoring::Measure;
use crate::scoring::ranking::Ranking;
use crate::store::tests::Test;

use super::apply::ContestSetup;
use super::warnings;

/// A longer answer is not hit on by chance, so its generator need not be run.
const LONGEST_GUESS: usize = 64;

impl ContestSetup {
    /// For rules that set no `attempts`. Whoever sets them has decided how many guesses to allow.
    pub(super) async fn require_no_free_points(&self, listing: &Listing, rules: &Rules) -> Result<()> {
        if let Some(warning) = warnings::about_guessing(&mut self.store.read().await?, listing, rules).await? {
            return Err(refuse("attempts", warning.into()));
        }
        let scored: Vec<_> = listing.tests.iter().filter(|test| test.is_scored()).collect();
        if rules.has_one_verdict && scored.len() > 1 {
            return Ok(());
        }
        let problem = self.catalog.parts(&listing.problem).await?;
        for test in scored.into_iter().filter(|test| !test.scoring.measure.has_objective()) {
            let cause = if can_be_probed(test, rules) {
                "guess-case-by-case"
            } else if self.has_few_answers(&problem, test).await? {
                "guess-few-answers"
            } else {
                continue;
            };
            return Err(refuse("attempts", msg!(cause, problem = test.slug, test = test.name)));
        }
        Ok(())
    }

    async fn has_few_answers(&self, problem: &Arc<Problem>, test: &Test) -> Result<bool> {
        let Some(recipe) = test.recipe.clone() else { return Ok(false) };
        if !(1..=LONGEST_GUESS).contains(&self.catalog.data_of(test).await?.answer.len()) {
            return Ok(false);
        }
        let problem = Arc::clone(problem);
        self.background_pool.run(move || Ok(answers_repeat(&problem, &recipe))).await
    }
}

/// The points of one upload after another on the same input tell which cases are right.
fn can_be_probed(test: &Test, rules: &Rules) -> bool {
    let is_shared = test.recipe.is_none() || !rules.has_personal_inputs;
    let shows_credit = rules.ranking == Ranking::Points && rules.feedback != Feedback::None && !rules.has_one_verdict;
    test.scoring.measure == Measure::Cases && is_shared && shows_credit
}

/// A program that fails here is reported when it is needed, and is no reason to refuse the round.
fn answers_repeat(problem: &Problem, recipe: &Recipe) -> bool {
    let generate = |seed| TestData::generated(problem, &recipe.clone().seeded(Some(seed))).ok();
    have_few_values((1..).map_while(generate).map(|data| fingerprint(&data.answer)))
}
