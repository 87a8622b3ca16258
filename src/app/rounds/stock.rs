//! Makes inputs ahead, in idle time. Everyone takes one in a round's first seconds, and a setter's programs
//! could not make that many so fast.

use std::time::{Duration, Instant};

use futures_util::{StreamExt, TryStreamExt, stream};

use super::inputs;
use crate::app::App;
use crate::app::problems::loader;
use crate::app::runtime::idle;
use crate::foundation::error::Result;
use crate::foundation::ids::ContestId;
use crate::foundation::machine;
use crate::foundation::time::MINUTE;
use crate::problem::Recipe;
use crate::store::stock::StockLevel;
use crate::store::tests::Test;

/// Work begins so long before a contest starts.
const LEAD_MS: i64 = 24 * 60 * MINUTE;
/// Spare inputs are kept so long after the end, in case the round is extended.
const KEPT_MS: i64 = 60 * MINUTE;
const MOST_BYTES_PER_TEST: i64 = 1 << 30;
/// Each test gets so many in its turn, so that all of them fill evenly.
const INPUTS_PER_TURN: i64 = 16;
/// The stock is counted after each turn, so a large round takes larger turns.
const MOST_TURNS: i64 = 100;
const PAUSE_AFTER_A_FAULT: Duration = Duration::from_secs(10);

/// Ends once every round has its inputs.
pub(in crate::app) async fn fill_all(app: App) -> Result<()> {
    while fill_once(&app).await? {}
    drop_stale(&app).await
}

/// Gives each test one turn. Returns whether any input was made.
async fn fill_once(app: &App) -> Result<bool> {
    let now = app.clock.now();
    let stock_levels = app.store.read().await?.stock_levels(now, now + LEAD_MS).await?;
    let mut made_any = false;
    for level in stock_levels {
        if app.caches.stock_faults.get(&level.revision_id).is_some_and(|at| at.elapsed() < PAUSE_AFTER_A_FAULT) {
            continue;
        }
        let test = app.store.test_at(level.revision_id).await?;
        match fill(app, &level, &test).await {
            Ok(made) => made_any |= made,
            Err(error) if error.is_fault() => return Err(error),
            Err(error) => {
                app.caches.stock_faults.insert(level.revision_id, Instant::now());
                inputs::note_fault(app, &test, error).await?;
            }
        }
    }
    Ok(made_any)
}

/// Returns whether any input was made.
async fn fill(app: &App, level: &StockLevel, test: &Test) -> Result<bool> {
    build_programs(app, test).await?;
    // A part's input is that of the part before.
    let Some(recipe) = test.recipe.as_ref().filter(|_| !test.scoring.has_same_input) else {
        return Ok(false);
    };
    let wanted = shortfall(level).min(INPUTS_PER_TURN.max(level.entrants / MOST_TURNS));
    let cores = machine::cores();
    let jobs = stream::iter(0..wanted).map(|_| make_one(app, level.contest_id, test, recipe));
    jobs.buffer_unordered(cores).try_collect::<()>().await?;
    Ok(wanted > 0)
}

/// The first verdict of a round must not wait for a compiler.
async fn build_programs(app: &App, test: &Test) -> Result<()> {
    let problem = loader::of_test(app, test).await?;
    if problem.programs.iter().all(|program| program.is_built()) {
        return Ok(());
    }
    idle::run(move || problem.programs.iter().try_for_each(|program| program.build().map(drop))).await
}

async fn make_one(app: &App, contest_id: ContestId, test: &Test, recipe: &Recipe) -> Result<()> {
    let order = inputs::order_for(app, test, recipe).await?;
    let idle_order = order.clone();
    let data = match idle::run(move || idle_order.make()).await {
        Ok(data) => data,
        // On a busy machine idle work can pass its limit of wall time, which is no fault of the program.
        Err(_) => app.pools.generating.run(move || order.make()).await?,
    };
    inputs::keep_spare(app, contest_id, test, data).await
}

async fn drop_stale(app: &App) -> Result<()> {
    let stale = app.store.read().await?.stale_spare_inputs(app.clock.now() + -KEPT_MS).await?;
    if stale.is_empty() {
        return Ok(());
    }
    let mut db = app.store.write().await?;
    db.drop_spare_inputs(&stale).await?;
    db.commit().await
}

/// How many more a test should have: one for each who has yet to take an input, and some for second tries.
fn shortfall(level: &StockLevel) -> i64 {
    let wanted = match level {
        StockLevel { spare_bytes: MOST_BYTES_PER_TEST.., .. } => 0,
        StockLevel { has_personal_inputs: false, served, .. } => i64::from(*served == 0),
        StockLevel { entrants, served, .. } => entrants - served + (entrants + 3) / 4,
    };
    (wanted - level.spares).max(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_test_is_stocked_for_those_who_are_still_to_come() {
        let table = [
            (true, 100, 0, 0, 0, 125),
            (true, 100, 0, 125, 0, 0),
            (true, 100, 100, 5, 0, 20),
            (true, 1, 1, 0, 0, 1),
            (true, 0, 0, 0, 0, 0),
            (true, 100, 0, 10, MOST_BYTES_PER_TEST, 0),
            (false, 100, 0, 0, 0, 1),
            (false, 100, 1, 0, 0, 0),
        ];
        for (has_personal_inputs, entrants, served, spares, spare_bytes, expected) in table {
            let (contest_id, revision_id) = Default::default();
            let level =
                StockLevel { contest_id, revision_id, has_personal_inputs, entrants, served, spares, spare_bytes };
            assert_eq!(shortfall(&level), expected, "{entrants} entrants, {served} served, {spares} spares");
        }
    }
}
