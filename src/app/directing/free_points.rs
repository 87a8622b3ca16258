//! Refuses a round whose points could be won without a program.

use std::sync::Arc;

use super::warnings;
use crate::app::App;
use crate::app::problems::catalog::{self, Listing};
use crate::app::runtime::pool::Pool;
use crate::contest::file::refuse;
use crate::contest::guessing::{are_beyond_guessing, have_few_values};
use crate::contest::{Feedback, Rules};
use crate::foundation::error::Result;
use crate::foundation::message::msg;
use crate::grading::fingerprint;
use crate::problem::description::TestData;
use crate::problem::{Problem, Recipe};
use crate::scoring::Measure;
use crate::scoring::ranking::Ranking;
use crate::store::groups::Group;
use crate::store::tests::{Joint, Test};

/// A longer answer is not hit on by chance, so its generator need not be run.
const LONGEST_GUESS: usize = 64;

/// Whoever sets `attempts` has decided how many guesses to allow.
pub(in crate::app) async fn require_no_free_points(app: &App, listing: &Listing, rules: &Rules) -> Result<()> {
    if rules.attempts.is_some() {
        return Ok(());
    }
    if let Some(warning) = warnings::about_guessing(&mut app.store.read().await?, listing, rules).await? {
        return Err(refuse("attempts", warning.into()));
    }
    let scored: Vec<_> = listing.tests.iter().filter(|test| test.is_scored()).collect();
    if rules.has_one_verdict && scored.len() > 1 {
        return Ok(());
    }
    let problem = catalog::parts(app, &listing.problem).await?;
    let pool = app.pools.for_programs(listing.problem.is_by_teacher);
    for runs in Joint::gather(scored, |test| test.joint(None)) {
        let test = runs[0];
        if test.scoring.measure.has_objective() {
            continue;
        }
        let cause = if can_be_probed(test, rules) {
            "guess-case-by-case"
        } else if has_few_answers(app, pool, &problem, &runs).await? {
            "guess-few-answers"
        } else {
            continue;
        };
        return Err(refuse("attempts", msg!(cause, problem = test.slug, test = test.title())));
    }
    Ok(())
}

/// Two rounds that give one pupil the same fixed input would each tell what the other keeps back, and lend it tries.
pub(in crate::app) async fn require_no_twin_round(
    app: &App,
    slug: &str,
    listing: &Listing,
    groups: &[Group],
) -> Result<()> {
    if listing.tests.iter().all(|test| !test.is_scored() || test.recipe.is_some()) {
        return Ok(());
    }
    let group_ids: Vec<_> = groups.iter().map(|group| group.id).collect();
    let mut db = app.store.read().await?;
    match db.last_end_of_twin_rounds(slug, listing.problem.id, &group_ids, app.clock.now()).await? {
        Some(until) => Err(refuse("problems", msg!("round-has-twin", problem = listing.problem.slug, until = until))),
        None => Ok(()),
    }
}

async fn has_few_answers(app: &App, pool: &Pool, problem: &Arc<Problem>, runs: &[&Test]) -> Result<bool> {
    let (test, count) = (runs[0], runs.len());
    let Some(recipe) = test.recipe.clone() else { return Ok(false) };
    if !(1..=LONGEST_GUESS).contains(&catalog::data_of(app, test).await?.answer.len()) {
        return Ok(false);
    }
    let mut stored = Vec::new();
    for run in runs {
        stored.push(app.store.read().await?.answer_fingerprint(run.dataset_id).await?);
    }
    // The runs are a sample of the generator's answers already, and mostly settle it with no program run.
    if count > 1 && are_beyond_guessing(stored.into_iter(), count / 2) {
        return Ok(false);
    }
    let problem = problem.for_test(test.title());
    let find = pool.run(move || Ok(answers_repeat(&problem, &recipe, count)));
    app.caches.few_answers.get_or_insert_async(&(test.revision_id, count), find).await
}

/// The points of one upload after another on the same input tell which cases are right.
fn can_be_probed(test: &Test, rules: &Rules) -> bool {
    let is_shared = test.recipe.is_none() || !rules.draws_anew();
    let shows_credit = rules.ranking == Ranking::Points && rules.feedback != Feedback::None && !rules.has_one_verdict;
    test.scoring.measure == Measure::Cases && is_shared && shows_credit
}

/// A program that fails here is reported when it is needed, and is no reason to refuse the round.
fn answers_repeat(problem: &Problem, recipe: &Recipe, runs: usize) -> bool {
    let generate = |seed| TestData::generated(problem, &recipe.clone().seeded(Some(seed))).ok();
    let answers = (1..).map_while(generate).map(|data| fingerprint(&data.answer));
    if runs > 1 { !are_beyond_guessing(answers, runs) } else { have_few_values(answers) }
}
