//! Stored data, unpacked and ready to grade against. Revisions and datasets never change, so the cache
//! is keyed by them and cannot go stale.

use std::sync::Arc;

use quick_cache::Weighter;
use quick_cache::sync::Cache;

use super::loader::Loader;
use crate::app::runtime::pool::Pool;
use crate::foundation::error::Result;
use crate::foundation::ids::{DatasetId, RevisionId};
use crate::grading::{AnswerKey, Resemblances};
use crate::problem::{Dataset, Problem};
use crate::store::Store;
use crate::store::tests::Test;

const CACHE_BYTES: u64 = 32 << 20;
const MOST_CACHED_PROBLEMS: usize = 1024;

/// What the problem's answers resemble is part of the id, because an import can change it.
type KeyId = (RevisionId, DatasetId, Resemblances);

pub struct AnswerKeys {
    store: Arc<Store>,
    grading_pool: Pool,
    loader: Arc<Loader>,
    keys: Cache<KeyId, Arc<AnswerKey>, BySize>,
    /// By the id of a problem's latest revision.
    surveys: Cache<RevisionId, Resemblances>,
}

#[derive(Clone)]
struct BySize;

impl Weighter<KeyId, Arc<AnswerKey>> for BySize {
    fn weight(&self, _: &KeyId, key: &Arc<AnswerKey>) -> u64 {
        /// A case, and what each known mistake answers to it.
        const BYTES_PER_CASE: usize = 400;
        (4096 + key.data.size() + key.data.input.cases.len() * BYTES_PER_CASE) as u64
    }
}

impl AnswerKeys {
    pub(in crate::app) fn new(store: Arc<Store>, grading_pool: Pool, loader: Arc<Loader>) -> Self {
        let keys = Cache::with_weighter(64, CACHE_BYTES, BySize);
        Self { store, grading_pool, loader, keys, surveys: Cache::new(MOST_CACHED_PROBLEMS) }
    }

    /// `dataset_id` is the test's own, or that of an attempt at it.
    pub(in crate::app) async fn key(&self, test: &Test, dataset_id: DatasetId) -> Result<Arc<AnswerKey>> {
        let problem = self.loader.of_test(test).await?;
        let resemblances = self.resemblances(&problem, test).await?;
        let id = (test.revision_id, dataset_id, resemblances);
        self.keys.get_or_insert_async(&id, self.load(problem, test, dataset_id, resemblances)).await
    }

    /// What the answers of this test's whole problem resemble. A model knows their form without a survey.
    async fn resemblances(&self, problem: &Arc<Problem>, test: &Test) -> Result<Resemblances> {
        if problem.model.is_some() {
            return Ok(Resemblances::default());
        }
        let latest = self.store.read().await?.latest_revision_beside(test.id).await?;
        self.surveys.get_or_insert_async(&latest, self.survey(&test.slug)).await
    }

    /// Old revisions count too, because a contest goes on using those that it started with.
    async fn survey(&self, slug: &str) -> Result<Resemblances> {
        let revisions = self.store.read().await?.revisions(slug).await?;
        let mut resemblances = Resemblances::default();
        for test in revisions {
            let problem = self.loader.of_test(&test).await?;
            let stored = self.store.read().await?.dataset(test.dataset_id, true).await?;
            let size = stored.size();
            let survey = move || match stored.unpack() {
                Ok(data) => Ok(Resemblances::of_test(&problem, &data.input.bytes, &data.answer, test.comparison)),
                // One damaged test must not stop the grading of the others.
                Err(_) => Ok(Resemblances::ALL),
            };
            resemblances = resemblances | self.grading_pool.run_if_large(size, survey).await?;
        }
        Ok(resemblances)
    }

    async fn load(
        &self,
        problem: Arc<Problem>,
        test: &Test,
        dataset_id: DatasetId,
        mut resemblances: Resemblances,
    ) -> Result<Arc<AnswerKey>> {
        let stored = self.store.read().await?.dataset(dataset_id, problem.reads_inputs()).await?;
        let size = stored.size();
        let comparison = test.comparison;
        let scoring = test.scoring.clone();
        let is_surveyed = dataset_id == test.dataset_id;
        let unpack = move || {
            let data = stored.unpack()?.with_cases(&problem)?;
            // A right answer is never rejected, even if it is unlike all that the survey saw.
            if !is_surveyed {
                resemblances =
                    resemblances | Resemblances::of_test(&problem, &data.input.bytes, &data.answer, comparison);
            }
            let dataset = Dataset::new(data.input, &data.answer, comparison);
            Ok(Arc::new(AnswerKey::new(problem, dataset, stored.input_fingerprint, resemblances).scored_by(&scoring)))
        };
        self.grading_pool.run_if_large(size, unpack).await
    }
}
