//! Stored data, unpacked and ready to grade against. Revisions and datasets never change, so the cache
//! is keyed by them and cannot go stale.

use std::sync::Arc;

use super::loader;
use crate::app::App;
use crate::foundation::error::Result;
use crate::foundation::ids::DatasetId;
use crate::grading::{AnswerKey, Resemblances};
use crate::problem::{Dataset, Problem};
use crate::store::tests::Test;

/// `dataset_id` is the test's own, or that of an attempt at it.
pub(in crate::app) async fn get(app: &App, test: &Test, dataset_id: DatasetId) -> Result<Arc<AnswerKey>> {
    let problem = loader::of_test(app, test).await?;
    let resemblances = resemblances(app, &problem, test).await?;
    let id = (test.revision_id, dataset_id, resemblances);
    app.caches.answer_keys.get_or_insert_async(&id, load(app, problem, test, dataset_id, resemblances)).await
}

/// What the answers of this test's whole problem resemble. A model knows their form without a survey.
async fn resemblances(app: &App, problem: &Arc<Problem>, test: &Test) -> Result<Resemblances> {
    if problem.model.is_some() {
        return Ok(Resemblances::default());
    }
    // The test may have been read since the cache was.
    let latest = app.store.latest_revision(&test.slug).await?.unwrap_or(test.revision_id).max(test.revision_id);
    app.caches.resemblances.get_or_insert_async(&latest, survey(app, &test.slug)).await
}

/// Old revisions count too, because a contest goes on using those that it started with.
async fn survey(app: &App, slug: &str) -> Result<Resemblances> {
    let revisions = app.store.read().await?.revisions(slug).await?;
    let mut resemblances = Resemblances::default();
    for test in revisions {
        let problem = loader::of_test(app, &test).await?;
        let stored = app.store.read().await?.dataset(test.dataset_id, true).await?;
        let size = stored.size();
        let survey = move || match stored.unpack() {
            Ok(data) => Ok(Resemblances::of_test(&problem, &data.input.bytes, &data.answer, test.comparison)),
            // One damaged test must not stop the grading of the others.
            Err(_) => Ok(Resemblances::ALL),
        };
        resemblances = resemblances | app.pools.grading.run_if_large(size, survey).await?;
    }
    Ok(resemblances)
}

async fn load(
    app: &App,
    problem: Arc<Problem>,
    test: &Test,
    dataset_id: DatasetId,
    mut resemblances: Resemblances,
) -> Result<Arc<AnswerKey>> {
    let stored = app.store.read().await?.dataset(dataset_id, problem.reads_inputs()).await?;
    let size = stored.size();
    let comparison = test.comparison;
    let scoring = test.scoring.clone();
    let is_surveyed = dataset_id == test.dataset_id;
    let unpack = move || {
        let data = stored.unpack()?.with_cases(&problem)?;
        // A right answer is never rejected, even if it is unlike all that the survey saw.
        if !is_surveyed {
            resemblances = resemblances | Resemblances::of_test(&problem, &data.input.bytes, &data.answer, comparison);
        }
        let dataset = Dataset::new(data.input, &data.answer, comparison);
        Ok(Arc::new(AnswerKey::new(problem, dataset, stored.input_fingerprint, resemblances).scored_by(&scoring)))
    };
    app.pools.grading.run_if_large(size, unpack).await
}
