//! What is kept in memory because it is costly to make. Revisions, datasets and versions never change, so what is keyed by
//! them cannot go stale. The store caches rows by itself.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use quick_cache::Weighter;
use quick_cache::sync::Cache;
use tokio::sync::{Mutex, OnceCell};

use crate::app::runtime::downloads::Copies;
use crate::app::standings::cache::Slot;
use crate::foundation::ids::{ContestId, DatasetId, Digest, RevisionId, TaughtHintId, TestId, VersionId};
use crate::grading::{AnswerKey, MistakeOutput, Resemblances};
use crate::problem::Problem;

/// What the problem's answers resemble is part of the id, because an import can change it.
type KeyId = (RevisionId, DatasetId, Resemblances);

pub(super) struct Caches {
    /// A loaded problem remembers which of its programs are built.
    pub problems: Cache<(String, VersionId), Arc<Problem>>,
    pub answer_keys: Cache<KeyId, Arc<AnswerKey>, BySize>,
    /// For the new inputs on which a class's programs are run again, by their number.
    pub rerun_keys: Cache<(RevisionId, u32), Arc<AnswerKey>, BySize>,
    /// Whether a generator's answers can be guessed on so many runs. The round's form asks at each change.
    pub few_answers: Cache<(RevisionId, usize), bool>,
    /// By the id of a problem's latest revision.
    pub resemblances: Cache<RevisionId, Resemblances>,
    /// Readers who wait for the same input share one run, and hold no thread meanwhile.
    pub mistake_outputs: Cache<(DatasetId, VersionId), Vec<MistakeOutput>>,
    /// The fingerprint of what a taught wrong program prints, by the digest of its input. One that fails has none.
    pub wrong_outputs: Cache<(TaughtHintId, Digest), Option<Digest>>,
    /// By the round, and whether the standings hide uploads.
    pub standings: Cache<(ContestId, bool), Arc<Slot>>,
    pub downloads: Copies,
    /// The installation's secret, which never changes.
    pub secret: OnceCell<String>,
    pub reserved_seeds: Mutex<HashMap<TestId, Range<u32>>>,
    /// When making an input ahead last failed.
    pub stock_faults: Cache<RevisionId, Instant>,
}

#[derive(Clone)]
pub(super) struct BySize;

impl Default for Caches {
    fn default() -> Self {
        const ANSWER_KEY_BYTES: u64 = 32 << 20;
        Self {
            problems: Cache::new(256),
            answer_keys: Cache::with_weighter(64, ANSWER_KEY_BYTES, BySize),
            rerun_keys: Cache::with_weighter(16, ANSWER_KEY_BYTES, BySize),
            few_answers: Cache::new(1024),
            resemblances: Cache::new(1024),
            mistake_outputs: Cache::new(1024),
            wrong_outputs: Cache::new(16_384),
            standings: Cache::new(8),
            downloads: Copies::default(),
            secret: OnceCell::new(),
            reserved_seeds: Mutex::default(),
            stock_faults: Cache::new(1024),
        }
    }
}

impl<Id> Weighter<Id, Arc<AnswerKey>> for BySize {
    fn weight(&self, _: &Id, key: &Arc<AnswerKey>) -> u64 {
        /// A case, and what each known mistake answers to it.
        const BYTES_PER_CASE: usize = 400;
        (4096 + key.data.size() + key.data.input.cases.len() * BYTES_PER_CASE) as u64
    }
}
