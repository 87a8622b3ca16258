//! Finds or makes the input for a new attempt.

use std::sync::Arc;

use crate::app::App;
use crate::app::problems::loader;
use crate::contest::seeds;
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::ids::UserId;
use crate::foundation::ids::{ContestId, DatasetId, TestId};
use crate::foundation::message::msg;
use crate::grading::Verdict;
use crate::problem::description::TestData;
use crate::problem::{Problem, Recipe};
use crate::store::blobs::NewDataset;
use crate::store::contests::Contest;
use crate::store::tests::Test;
use crate::store::{Db, Transaction};

/// Seed numbers are reserved so many at a time, so that most attempts need no commit for theirs.
const SEEDS_PER_RESERVATION: u32 = 1024;

/// The data for a new attempt.
pub(in crate::app) enum AttemptInput {
    Stored(DatasetId),
    Fresh(Box<NewDataset>),
}

/// All that making one input takes. It runs programs, so it belongs on a worker.
#[derive(Clone)]
pub(in crate::app) struct Order {
    problem: Arc<Problem>,
    recipe: Recipe,
}

pub(super) async fn for_attempt(
    app: &App,
    contest: &Contest,
    entrant_id: UserId,
    test: &Test,
    uses_stock: bool,
) -> Result<AttemptInput> {
    let rules = &contest.round.rules;
    let Some(recipe) = test.recipe.as_ref().filter(|_| rules.has_personal_inputs) else {
        return for_everyone(app, contest.id, test).await.map(AttemptInput::Stored);
    };
    if rules.keeps_inputs || test.scoring.has_same_input {
        let mut attempts = app.store.read().await?.attempts_of(entrant_id, contest.id).await?;
        attempts.retain(|attempt| !attempt.is_void);
        let tests = app.store.contest_tests(contest.id).await?;
        let earlier = test.same_input_as(&tests).map(|earlier| earlier.id);
        let solved = attempts
            .iter()
            .rfind(|attempt| Some(attempt.test_id) == earlier && attempt.verdict == Some(Verdict::Accepted));
        match (attempts.iter().rfind(|attempt| attempt.test_id == test.id), solved) {
            (Some(last), _) if rules.keeps_inputs => return Ok(AttemptInput::Stored(last.dataset_id)),
            (None, Some(solved)) => {
                let data = reported(app, test, answered_for(app, test, solved.dataset_id).await).await?;
                return Ok(AttemptInput::Fresh(Box::new(data)));
            }
            _ => {}
        }
    }
    reported(app, test, personal(app, contest.id, test, recipe, uses_stock).await).await
}

/// For a test whose input is not personal.
pub(super) async fn for_everyone(app: &App, contest_id: ContestId, test: &Test) -> Result<DatasetId> {
    match &test.recipe {
        Some(recipe) => reported(app, test, shared(app, contest_id, test, recipe).await).await,
        None => Ok(test.dataset_id),
    }
}

/// If a program fails, staff are told its words, and the contestant only that it costs nothing.
async fn reported<T>(app: &App, test: &Test, made: Result<T>) -> Result<T> {
    match made {
        Err(error) if !error.is_fault() => {
            note_fault(app, test, error).await?;
            Err(Error::new(Kind::JudgeFailed, msg!("input-not-made")))
        }
        made => made,
    }
}

/// An earlier part's input, with this test's answer to it.
async fn answered_for(app: &App, test: &Test, earlier: DatasetId) -> Result<NewDataset> {
    let problem = loader::of_test(app, test).await?;
    let stored = app.store.read().await?.dataset(earlier, true).await?;
    app.pools
        .generating
        .run(move || NewDataset::pack(&problem, &TestData::solved(&problem, stored.unpack()?.input)?))
        .await
}

async fn personal(
    app: &App,
    contest_id: ContestId,
    test: &Test,
    recipe: &Recipe,
    uses_stock: bool,
) -> Result<AttemptInput> {
    let revision_id = test.revision_id;
    let is_stocked = uses_stock && loader::of_test(app, test).await?.generator()?.is_slow();
    if is_stocked && app.store.read().await?.first_spare_input(contest_id, revision_id).await?.is_some() {
        let spare = app.store.write_together(move |db| Box::pin(db.take_spare_input(contest_id, revision_id))).await?;
        if let Some(dataset_id) = spare {
            return Ok(AttemptInput::Stored(dataset_id));
        }
    }
    let _turn = app.turns.generating.turn(test.id, app.pools.generating.size()).await;
    let order = order_for(app, test, recipe).await?;
    Ok(AttemptInput::Fresh(Box::new(app.pools.generating.run(move || order.make()).await?)))
}

async fn shared(app: &App, contest_id: ContestId, test: &Test, recipe: &Recipe) -> Result<DatasetId> {
    loop {
        if let Some(dataset_id) = find_shared(app, contest_id, test).await? {
            return Ok(dataset_id);
        }
        let earlier = match test.same_input_as(&app.store.contest_tests(contest_id).await?) {
            Some(earlier) => Some(Box::pin(shared(app, contest_id, earlier, recipe)).await?),
            None => None,
        };
        let _making = app.turns.shared_input.lock().await;
        if find_shared(app, contest_id, test).await?.is_some() {
            continue;
        }
        let data = match earlier {
            Some(earlier) => answered_for(app, test, earlier).await?,
            None => {
                let order = order_for(app, test, recipe).await?;
                app.pools.generating.run(move || order.make()).await?
            }
        };
        keep_spare(app, contest_id, test, data).await?;
    }
}

/// An attempt's data comes first, since a rejudge may have corrected it.
pub(super) async fn find_shared(app: &App, contest_id: ContestId, test: &Test) -> Result<Option<DatasetId>> {
    let mut db = app.store.read().await?;
    match db.shared_dataset(contest_id, test.id).await? {
        Some(dataset_id) => Ok(Some(dataset_id)),
        None => db.first_spare_input(contest_id, test.revision_id).await,
    }
}

/// With a seed that no other input of this test has had.
pub(in crate::app) async fn order_for(app: &App, test: &Test, recipe: &Recipe) -> Result<Order> {
    let seed = seeds::seed(app.secret().await?, test.id, next_seed_number(app, test.id).await?);
    Ok(Order { problem: loader::of_test(app, test).await?, recipe: recipe.clone().seeded(Some(seed)).with_repeats() })
}

async fn next_seed_number(app: &App, test_id: TestId) -> Result<u32> {
    let mut reserved = app.caches.reserved_seeds.lock().await;
    loop {
        if let Some(number) = reserved.get_mut(&test_id).and_then(Iterator::next) {
            return Ok(number);
        }
        let reserve =
            app.store.write_together(move |db| Box::pin(db.reserve_seed_numbers(test_id, SEEDS_PER_RESERVATION)));
        reserved.insert(test_id, reserve.await?);
    }
}

pub(in crate::app) async fn keep_spare(app: &App, contest_id: ContestId, test: &Test, data: NewDataset) -> Result<()> {
    let revision_id = test.revision_id;
    app.store
        .write_together(move |db| Box::pin(async move { db.add_spare_input(contest_id, revision_id, &data).await }))
        .await
}

pub(in crate::app) async fn note_fault(app: &App, test: &Test, error: Error) -> Result<()> {
    tracing::error!(problem = test.slug, test = test.name, error = ?error.to_string(), "cannot make an input");
    let revision_id = test.revision_id;
    let now = app.clock.now();
    app.store.write_together(move |db| Box::pin(db.note_input_fault(revision_id, now, error.message))).await
}

impl Order {
    pub(in crate::app) fn make(&self) -> Result<NewDataset> {
        let data = TestData::generated(&self.problem, &self.recipe);
        let data = data.map_err(|error| error.within(msg!("with-seed", seed = self.recipe.seed)))?;
        NewDataset::pack(&self.problem, &data)
    }
}

impl AttemptInput {
    /// Nothing points to a spare input between its taking and its attempt, so `compact` may have deleted it.
    pub(in crate::app) async fn is_gone(&self, db: &mut Db) -> Result<bool> {
        match self {
            Self::Stored(id) => Ok(!db.has_dataset(*id).await?),
            Self::Fresh(_) => Ok(false),
        }
    }

    /// Call it in the transaction that adds the attempt.
    pub(in crate::app) async fn store(self, db: &mut Transaction) -> Result<DatasetId> {
        match self {
            Self::Stored(id) => Ok(id),
            Self::Fresh(dataset) => db.put_dataset(&dataset).await,
        }
    }
}
