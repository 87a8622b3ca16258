//! Trying entrants' programs again, on inputs that nobody has seen. They run in the teacher's browser, and the judge only
//! hands out the inputs and grades what comes back. Nothing is stored.

use std::sync::Arc;

use super::sources::Program;
use crate::app::App;
use crate::app::access::{Actor, not_your_group};
use crate::app::blobs::{self, BlobRef};
use crate::app::problems::visibility;
use crate::app::problems::{answer_keys, catalog, loader};
use crate::app::rounds::attempts::{self, Place};
use crate::app::rounds::view;

use crate::contest::seeds;
use crate::foundation::error::Error;
use crate::foundation::error::Result;
use crate::grading::{AnswerKey, Verdict};
use crate::problem::description::TestData;
use crate::scoring::{Credit, Measure};
use crate::store::contests::Contest;
use crate::store::sources::SentSource;
use crate::store::tests::Test;

/// With several, a program that was right by luck can be told from one that is never right.
const DRAWS: u32 = 3;
/// On another input an honest program gets another share of the cases right.
const LEAST_OF_ITS_CREDIT: f64 = 0.5;
/// A search that is random, or has less time, finds a little less.
const SLACK_OF_AN_OBJECTIVE: f64 = 0.2;

/// A Python program, with what it has earned points for.
pub struct Rerun {
    pub program: Program,
    pub trials: Vec<Trial>,
}

pub struct Trial {
    pub test: Test,
    /// The lowest and the highest credit or objective that count as what it got in the round.
    pub bounds: (Option<f64>, Option<f64>),
    /// A test without a generator has only its own input.
    pub draws: u32,
}

pub async fn list(app: &App, contest: &Contest, programs: &[Program]) -> Result<Vec<Rerun>> {
    let tests = app.store.contest_tests(contest.id).await?;
    let rerun = |program: &Program| {
        let mut trials = Vec::<Trial>::new();
        for answer in &program.earned {
            let Some(test) = tests.iter().find(|test| test.id == answer.test_id) else { continue };
            // The runs of a test share one generator.
            if trials.last().is_none_or(|last| last.test.title() != test.title() || test.recipe.is_none()) {
                let draws = if test.recipe.is_some() { DRAWS } else { 1 };
                trials.push(Trial { test: test.clone(), bounds: bounds(test, answer), draws });
            }
        }

        (program.is_python() && !trials.is_empty()).then(|| Rerun { program: program.clone(), trials })
    };
    Ok(programs.iter().filter_map(rerun).collect())
}

fn bounds(test: &Test, answer: &SentSource) -> (Option<f64>, Option<f64>) {
    match answer.verdict.earned(answer.credit, answer.objective) {
        Credit::Partial(credit) => (Some(credit * LEAST_OF_ITS_CREDIT), None),
        // The objectives of two inputs cannot be compared.
        Credit::Objective(_) if test.recipe.is_some() => (None, None),
        Credit::Objective(own) if test.scoring.measure == Measure::Lowest => {
            (None, Some(own + own.abs() * SLACK_OF_AN_OBJECTIVE))
        }
        Credit::Objective(own) => (Some(own - own.abs() * SLACK_OF_AN_OBJECTIVE), None),
        Credit::Full | Credit::Nothing => (Some(1.0), None),
    }
}

pub async fn input(app: &App, actor: &Actor, place: Place<'_>, draw: u32) -> Result<Vec<u8>> {
    let test = test_at(app, actor, place).await?;
    match test.recipe {
        Some(_) => Ok(key(app, &test, draw).await?.data.input.bytes.clone()),
        None => blobs::unpacked(app, BlobRef::InputOf(test.dataset_id)).await,
    }
}

/// The output's objective, or else its credit. `None` if it earns nothing.
pub async fn grade(app: &App, actor: &Actor, place: Place<'_>, draw: u32, output: Vec<u8>) -> Result<Option<f64>> {
    let key = key(app, &test_at(app, actor, place).await?, draw).await?;
    let report = app.pools.background.run(move || Ok(key.grade(&output))).await?;
    match report.earned() {
        _ if report.verdict == Verdict::Unjudged => Err(Error::conflict(report.verdict.title())),
        Credit::Nothing => Ok(None),
        Credit::Full => Ok(Some(1.0)),
        Credit::Partial(worth) | Credit::Objective(worth) => Ok(Some(worth)),
    }
}

async fn test_at(app: &App, actor: &Actor, place: Place<'_>) -> Result<Test> {
    let view = view::open(app, actor, place.contest).await?;
    // A problem that has been hidden since may be in another round by now, and before the start nobody has a program.
    let is_open = view.rules().opens_at(place.problem) <= view.now
        && visibility::reads_statement(app, actor, place.problem).await?;
    if !actor.teaches_in(view.contest.id) || !is_open {
        return Err(not_your_group());
    }
    let all = app.store.contest_tests(view.contest.id).await?;
    let tests = attempts::tests_of(&view, &all, place.problem)?;
    tests.iter().find(|test| test.name == place.test).cloned().ok_or_else(|| catalog::unknown_among(place.test, tests))
}

async fn key(app: &App, test: &Test, draw: u32) -> Result<Arc<AnswerKey>> {
    let Some(recipe) = test.recipe.clone() else { return answer_keys::get(app, test, test.dataset_id).await };
    let draw = draw % DRAWS;
    let make = async {
        // Attempts take their seeds from the other end.
        let recipe = recipe.seeded(Some(seeds::seed(app.secret().await?, test.id, u32::MAX - draw)));
        let (problem, test) = (loader::of_test(app, test).await?, test.clone());
        let generate = move || {
            let data = TestData::generated(&problem, &recipe)?;
            Ok(Arc::new(AnswerKey::alone(problem, data, test.comparison).scored_by(&test.scoring)))
        };
        app.pools.background.run(generate).await
    };
    app.caches.rerun_keys.get_or_insert_async(&(test.revision_id, draw), make).await
}
