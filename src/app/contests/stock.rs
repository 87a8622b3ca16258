//! Makes inputs ahead, in idle time. Everyone takes one in a round's first seconds, and a setter's programs
//! could not make that many so fast.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::join_all;

use super::inputs::ContestInputs;
use crate::app::problems::loader::Loader;
use crate::app::runtime::clock::Clock;
use crate::app::runtime::idle;
use crate::foundation::error::Result;
use crate::foundation::ids::RevisionId;
use crate::foundation::time::MINUTE;
use crate::store::Store;
use crate::store::stock::Shelf;
use crate::store::tests::Test;

/// Work begins so long before a contest starts.
const LEAD_MS: i64 = 24 * 60 * MINUTE;
/// Spare inputs are kept so long after the end, in case the round is extended.
const KEPT_MS: i64 = 60 * MINUTE;
const MOST_BYTES_PER_TEST: i64 = 1 << 30;
/// Each test gets so many in its turn, so that all of them fill evenly.
const INPUTS_PER_TURN: i64 = 16;
const PAUSE_WHEN_FULL: Duration = Duration::from_secs(1);
const PAUSE_AFTER_A_FAULT: Duration = Duration::from_secs(10);

pub struct Stock {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) clock: Clock,
    pub(in crate::app) inputs: Arc<ContestInputs>,
    pub(in crate::app) loader: Arc<Loader>,
}

impl Stock {
    /// Never returns. The server runs it beside its requests.
    pub async fn keep_filled(&self) {
        let mut failed_at = HashMap::new();
        loop {
            let made_any = self.fill_once(&mut failed_at).await.unwrap_or_else(|error| {
                tracing::error!(%error, "cannot make inputs ahead");
                false
            });
            if !made_any {
                tokio::time::sleep(PAUSE_WHEN_FULL).await;
            }
        }
    }

    /// Gives each test one turn. Returns whether any input was made.
    async fn fill_once(&self, failed_at: &mut HashMap<RevisionId, Instant>) -> Result<bool> {
        let now = self.clock.now();
        let shelves = self.store.read().await?.shelves(now, now + LEAD_MS).await?;
        failed_at.retain(|_, at| at.elapsed() < PAUSE_AFTER_A_FAULT);
        let mut made_any = false;
        for shelf in shelves {
            if failed_at.contains_key(&shelf.revision_id) {
                continue;
            }
            let test = self.store.test_at(shelf.revision_id).await?;
            match self.fill(&shelf, &test).await {
                Ok(made) => made_any |= made,
                Err(error) if error.is_fault() => return Err(error),
                Err(error) => {
                    failed_at.insert(shelf.revision_id, Instant::now());
                    self.inputs.note_fault(&test, error).await?;
                }
            }
        }
        if !made_any {
            self.drop_stale().await?;
        }
        Ok(made_any)
    }

    async fn fill(&self, shelf: &Shelf, test: &Test) -> Result<bool> {
        // The first verdict of a round must not wait for a compiler.
        let problem = self.loader.of_test(test).await?;
        if !problem.programs.iter().all(|program| program.is_built()) {
            idle::run(move || problem.programs.iter().try_for_each(|program| program.build().map(drop))).await?;
        }
        let Some(recipe) = &test.recipe else {
            return Ok(false);
        };
        let wanted = shortfall(shelf).min(INPUTS_PER_TURN);
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let make_a_share = async |first: i64| {
            for _ in (first..wanted).step_by(cores) {
                let order = self.inputs.order(test, recipe).await?;
                let data = idle::run(move || order.make()).await?;
                self.inputs.keep_spare(shelf.contest_id, test, data).await?;
            }
            Ok(())
        };
        let shares: Vec<Result<()>> = join_all((0..).take(cores).map(make_a_share)).await;
        shares.into_iter().collect::<Result<()>>()?;
        Ok(wanted > 0)
    }

    async fn drop_stale(&self) -> Result<()> {
        let stale = self.store.read().await?.stale_spare_inputs(self.clock.now() + -KEPT_MS).await?;
        if stale.is_empty() {
            return Ok(());
        }
        let mut db = self.store.write().await?;
        db.drop_spare_inputs(&stale).await?;
        db.commit().await
    }
}

/// How many more a test should have: one for each who has yet to take an input, and some for second tries.
fn shortfall(shelf: &Shelf) -> i64 {
    let wanted = match shelf {
        Shelf { spare_bytes: MOST_BYTES_PER_TEST.., .. } => 0,
        Shelf { has_personal_inputs: false, takers, .. } => i64::from(*takers == 0),
        Shelf { entrants, takers, .. } => entrants - takers + (entrants + 3) / 4,
    };
    (wanted - shelf.spares).max(0)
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
        for (has_personal_inputs, entrants, takers, spares, spare_bytes, expected) in table {
            let (contest_id, revision_id) = Default::default();
            let shelf = Shelf { contest_id, revision_id, has_personal_inputs, entrants, takers, spares, spare_bytes };
            assert_eq!(shortfall(&shelf), expected, "{entrants} entrants, {takers} takers, {spares} spares");
        }
    }
}
