//! Stored data, unpacked and ready to grade against. A dataset never changes, so it can be cached.

use std::sync::Arc;

use quick_cache::Weighter;

use super::Judge;
use crate::foundation::error::Result;
use crate::foundation::ids::Digest;
use crate::grading::compare::Comparison;
use crate::grading::{self, Key, Report, Study};
use crate::problems::{self, Builtin};
use crate::store::blobs::Blob;
use crate::store::tests::Test;

const CACHE_BYTES: u64 = 32 << 20;

pub struct AnswerKey {
    input_fingerprint: Digest,
    expected: String,
    comparison: Comparison,
    pub study: Option<Study>,
    /// Of the expected output, and of the input if that is studied.
    pub size: i64,
}

/// By revision and dataset.
pub type Cache = quick_cache::sync::Cache<(i64, i64), Arc<AnswerKey>, BySize>;

#[derive(Clone)]
pub struct BySize;

impl Weighter<(i64, i64), Arc<AnswerKey>> for BySize {
    fn weight(&self, _: &(i64, i64), key: &Arc<AnswerKey>) -> u64 {
        /// A case, and what each known mistake answers to it.
        const BYTES_PER_CASE: usize = 400;
        (4096 + key.expected.len() + key.study.as_ref().map_or(0, |study| study.cases.count() * BYTES_PER_CASE)) as u64
    }
}

pub fn cache() -> Cache {
    Cache::with_weighter(64, CACHE_BYTES, BySize)
}

fn bytes_in(input: Option<&Blob>, expected: &Blob) -> i64 {
    expected.size + input.map_or(0, |input| input.size)
}

impl AnswerKey {
    /// `solvable` is a built-in problem with the input.
    pub fn new(
        solvable: Option<(&'static dyn Builtin, &Blob)>,
        input_fingerprint: Digest,
        expected: &Blob,
        comparison: Comparison,
    ) -> Result<Arc<Self>> {
        let size = bytes_in(solvable.map(|(_, input)| input), expected);
        let expected = comparison.decode(&expected.unpack()?).into_owned();
        let study = solvable
            .map(|(problem, input)| Study::new(problem, &comparison.decode(&input.unpack()?), &expected))
            .transpose()?;
        Ok(Arc::new(Self { input_fingerprint, expected, comparison, study, size }))
    }

    pub fn grade_with_diagnosis(&self, upload: &[u8]) -> Report {
        let mut report = self.grade(upload);
        if let Some(study) = &self.study {
            study.add_diagnosis(&mut report, upload);
        }
        report
    }

    pub fn grade(&self, upload: &[u8]) -> Report {
        let Self { input_fingerprint, comparison, .. } = *self;
        grading::grade(
            &Key { input_fingerprint, expected: &self.expected, comparison, study: self.study.as_ref() },
            upload,
        )
    }
}

impl Judge {
    pub(super) async fn key(&self, test: &Test, dataset_id: i64) -> Result<Arc<AnswerKey>> {
        self.keys.get_or_insert_async(&(test.revision_id, dataset_id), self.load_key(test, dataset_id)).await
    }

    async fn load_key(&self, test: &Test, dataset_id: i64) -> Result<Arc<AnswerKey>> {
        let mut db = self.store.read().await?;
        let expected = db.expected(dataset_id).await?;
        let solvable =
            if test.is_builtin { Some((problems::find(&test.slug)?, db.input_blob(dataset_id).await?)) } else { None };
        drop(db);
        let (comparison, size) =
            (test.comparison, bytes_in(solvable.as_ref().map(|(_, input)| input), &expected.output));
        let unpack = move || {
            AnswerKey::new(
                solvable.as_ref().map(|(problem, input)| (*problem, input)),
                expected.input_fingerprint,
                &expected.output,
                comparison,
            )
        };
        self.graders.run_if_large(size, unpack).await
    }
}
