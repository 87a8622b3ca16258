//! Stored data, unpacked and ready to grade against. A dataset never changes, so it can be cached.

use std::sync::Arc;

use quick_cache::Weighter;

use crate::app::runtime::pool::Pool;
use crate::foundation::error::Result;
use crate::foundation::ids::{DatasetId, Digest, RevisionId};
use crate::grading::{self, Key, Rejection, Report, Resemblances, Study};
use crate::problem::builtin::{self, Builtin};
use crate::problem::compare::Comparison;
use crate::store::Store;
use crate::store::blobs::Blob;
use crate::store::tests::Test;

const CACHE_BYTES: u64 = 32 << 20;
const MOST_CACHED_PROBLEMS: usize = 1024;

pub struct AnswerKey {
    input_fingerprint: Digest,
    resemblances: Resemblances,
    expected: String,
    comparison: Comparison,
    pub study: Option<Study>,
    /// Of the expected output, and of the input if that is studied.
    pub size: i64,
}

/// A revision's id, a dataset's id, and what the problem's answers resemble, which an import can change.
type KeyId = (RevisionId, DatasetId, Resemblances);

pub struct Cache {
    keys: quick_cache::sync::Cache<KeyId, Arc<AnswerKey>, BySize>,
    /// By the id of a problem's latest revision.
    resemblances: quick_cache::sync::Cache<RevisionId, Resemblances>,
}

#[derive(Clone)]
pub struct BySize;

impl Weighter<KeyId, Arc<AnswerKey>> for BySize {
    fn weight(&self, _: &KeyId, key: &Arc<AnswerKey>) -> u64 {
        /// A case, and what each known mistake answers to it.
        const BYTES_PER_CASE: usize = 400;
        (4096 + key.expected.len() + key.study.as_ref().map_or(0, |study| study.cases.count() * BYTES_PER_CASE)) as u64
    }
}

pub fn cache() -> Cache {
    Cache {
        keys: quick_cache::sync::Cache::with_weighter(64, CACHE_BYTES, BySize),
        resemblances: quick_cache::sync::Cache::new(MOST_CACHED_PROBLEMS),
    }
}

fn bytes_in(input: Option<&Blob>, expected: &Blob) -> i64 {
    expected.size + input.map_or(0, |input| input.size)
}

impl AnswerKey {
    /// `solvable` is a built-in problem with the input.
    pub fn new(
        solvable: Option<(&'static dyn Builtin, &Blob)>,
        input_fingerprint: Digest,
        resemblances: Resemblances,
        expected: &Blob,
        comparison: Comparison,
    ) -> Result<Arc<Self>> {
        let size = bytes_in(solvable.map(|(_, input)| input), expected);
        let expected = comparison.decode(&expected.unpack()?).into_owned();
        let study = solvable
            .map(|(problem, input)| Study::new(problem, &comparison.decode(&input.unpack()?), &expected))
            .transpose()?;
        Ok(Arc::new(Self { input_fingerprint, resemblances, expected, comparison, study, size }))
    }

    pub fn grade_with_diagnosis(&self, upload: &[u8]) -> Report {
        let mut report = self.grade(upload);
        if let Some(study) = &self.study {
            study.add_diagnosis(&mut report, upload);
        }
        report
    }

    pub fn grade(&self, upload: &[u8]) -> Report {
        grading::grade(&self.borrowed(), upload)
    }

    /// Why a file is not an answer at all, if it is not. This tells nothing about the expected output.
    pub fn rejection(&self, upload: &[u8]) -> Option<Rejection> {
        self.borrowed().rejection(upload)
    }

    fn borrowed(&self) -> Key<'_> {
        Key {
            input_fingerprint: self.input_fingerprint,
            resemblances: self.resemblances,
            expected: &self.expected,
            comparison: self.comparison,
            study: self.study.as_ref(),
        }
    }
}

pub struct AnswerKeys {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) grading_pool: Pool,
    pub(in crate::app) cache: Cache,
}

impl AnswerKeys {
    pub(in crate::app) async fn key(&self, test: &Test, dataset_id: DatasetId) -> Result<Arc<AnswerKey>> {
        let resemblances = self.resemblances(test).await?;
        let id = (test.revision_id, dataset_id, resemblances);
        self.cache.keys.get_or_insert_async(&id, self.load_key(test, dataset_id, resemblances)).await
    }

    /// What the answers of this test's whole problem resemble. Those of a built-in problem resemble nothing.
    async fn resemblances(&self, test: &Test) -> Result<Resemblances> {
        if test.is_builtin {
            return Ok(Resemblances::default());
        }
        let latest = self.store.read().await?.latest_revision_beside(test.id).await?;
        self.cache.resemblances.get_or_insert_async(&latest, self.survey_answers(&test.slug)).await
    }

    /// Old revisions count too, because a contest goes on using those that it started with.
    async fn survey_answers(&self, slug: &str) -> Result<Resemblances> {
        let revisions = self.store.read().await?.revisions(slug).await?;
        let mut resemblances = Resemblances::default();
        for Test { dataset_id, comparison, .. } in revisions {
            let input = self.store.read().await?.input_blob(dataset_id).await?;
            let answer = self.store.read().await?.expected(dataset_id).await?.output;
            let size = bytes_in(Some(&input), &answer);
            let survey = move || match (input.unpack(), answer.unpack()) {
                (Ok(input), Ok(answer)) => Ok(Resemblances::of(&input, &answer, comparison)),
                // One damaged test must not stop the grading of the others.
                _ => Ok(Resemblances::ALL),
            };
            resemblances = resemblances | self.grading_pool.run_if_large(size, survey).await?;
        }
        Ok(resemblances)
    }

    async fn load_key(&self, test: &Test, dataset_id: DatasetId, resemblances: Resemblances) -> Result<Arc<AnswerKey>> {
        let mut db = self.store.read().await?;
        let expected = db.expected(dataset_id).await?;
        let solvable =
            if test.is_builtin { Some((builtin::find(&test.slug)?, db.input_blob(dataset_id).await?)) } else { None };
        drop(db);
        let (comparison, size) =
            (test.comparison, bytes_in(solvable.as_ref().map(|(_, input)| input), &expected.output));
        let unpack = move || {
            AnswerKey::new(
                solvable.as_ref().map(|(problem, input)| (*problem, input)),
                expected.input_fingerprint,
                resemblances,
                &expected.output,
                comparison,
            )
        };
        self.grading_pool.run_if_large(size, unpack).await
    }
}
