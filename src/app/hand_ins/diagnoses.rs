//! Works out the hints that were not made together with their verdict, and stores them.
//!
//! A hint is put off when it takes a long search, a setter's wrong programs or the taught hints, and where a
//! contest's feedback rule keeps it from the sender anyway.

use std::sync::Arc;
use std::time::Duration;

use quick_cache::sync::Cache;
use tokio::sync::Mutex;
use tokio::time::Instant;

use super::taught_hints::TaughtHints;
use crate::app::blobs::{BlobRef, Blobs};
use crate::app::problems::answer_keys::AnswerKeys;
use crate::app::runtime::idle;
use crate::app::runtime::memory::Memory;
use crate::app::runtime::pool::Pool;
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::{DatasetId, VersionId};
use crate::grading::{AnswerKey, MistakeOutput};
use crate::problem::Effort;
use crate::store::Store;
use crate::store::submissions::Undiagnosed;
use crate::store::tests::Test;

/// A reader waits so long for hints, and is then shown what there is.
const PATIENCE: Duration = Duration::from_millis(900);
const PAUSE_WHEN_DONE: Duration = Duration::from_secs(1);
pub(in crate::app) const MOST_CACHED_INPUTS: usize = 1024;

pub struct Diagnoses {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) memory: Arc<Memory>,
    pub(in crate::app) hinting_pool: Pool,
    pub(in crate::app) answer_keys: Arc<AnswerKeys>,
    pub(in crate::app) blobs: Arc<Blobs>,
    pub(in crate::app) taught_hints: Arc<TaughtHints>,
    /// Held while the backlog is worked off for a page of staff.
    pub(in crate::app) catching_up: Mutex<()>,
    /// Readers who wait for the same input share one run, and hold no thread meanwhile.
    pub(in crate::app) mistake_outputs: Cache<(DatasetId, VersionId), Vec<MistakeOutput>>,
}

#[derive(Clone, Copy)]
enum Urgency {
    SomeoneWaits,
    Idle,
}

/// Until when a request that begins now may wait for hints.
pub(in crate::app) fn deadline() -> Instant {
    Instant::now() + PATIENCE
}

impl Diagnoses {
    /// Never returns. The server runs it beside its requests.
    pub async fn keep_diagnosing(&self) {
        loop {
            if let Err(error) = self.work_off_backlog(Urgency::Idle).await {
                tracing::error!(%error, "cannot work out a hint");
            }
            tokio::time::sleep(PAUSE_WHEN_DONE).await;
        }
    }

    /// For a page that lists or counts hints.
    pub(in crate::app) async fn await_diagnoses(&self) {
        let catch_up = async {
            let _catching_up = self.catching_up.lock().await;
            self.work_off_backlog(Urgency::SomeoneWaits).await
        };
        tokio::time::timeout_at(deadline(), catch_up).await.ok();
    }

    /// Past the deadline the work goes on, and a later reader finds its result.
    pub(in crate::app) async fn await_diagnosis(self: &Arc<Self>, submission: Undiagnosed, deadline: Instant) {
        if Instant::now() < deadline {
            let diagnoses = Arc::clone(self);
            let work = tokio::spawn(async move { diagnoses.diagnose(submission, Urgency::SomeoneWaits).await });
            tokio::time::timeout_at(deadline, work).await.ok();
        }
    }

    /// Idle work begins with the oldest, since whoever sent the newest may be waiting for it already.
    async fn work_off_backlog(&self, urgency: Urgency) -> Result<()> {
        loop {
            let Some(submission) = self.store.read().await?.oldest_undiagnosed().await? else {
                return Ok(());
            };
            if let Err(error) = self.diagnose(submission, urgency).await {
                // A damaged upload must not stand in the way of all the others.
                self.store.write_together(move |db| Box::pin(db.set_diagnosis(submission, None, None))).await?;
                return Err(error);
            }
        }
    }

    async fn diagnose(&self, submission: Undiagnosed, urgency: Urgency) -> Result<()> {
        let test = self.store.test_at(submission.revision_id).await?;
        let key = self.answer_keys.key(&test, submission.dataset_id).await?;
        self.run_mistakes_once(&key, &test, submission, urgency).await?;
        let _space = self.memory.for_reading(submission.upload_size).await;
        let upload = self.blobs.unpacked(BlobRef::Blob(submission.upload_id)).await?;
        let taught = self.taught_hints.of_problem(&test.slug).await?;
        // A key lacks its input where grading does not read it.
        let input = if taught.is_empty() {
            Vec::new()
        } else {
            self.blobs.unpacked(BlobRef::InputOf(submission.dataset_id)).await?
        };
        let taught_hints = Arc::clone(&self.taught_hints);
        let consulted = Arc::clone(&taught);
        let explain = move || {
            let patterns = if submission.has_patterns { None } else { key.grade_with_patterns(&upload).patterns };
            let found = key.diagnose(&upload, Effort::Thorough).found();
            Ok((found.or_else(|| taught_hints.find(&taught, &input, &upload)), patterns))
        };
        let (mistake, patterns) = self.run(urgency, explain).await?;
        let slug = test.slug.clone();
        let store = self.store.write_together(move |db| {
            Box::pin(async move {
                // If a hint was taught or taken back meanwhile, the upload stays in the backlog.
                if db.taught_hints(Some(&slug)).await? == *consulted {
                    db.set_diagnosis(submission, mistake, patterns).await?;
                }
                Ok(())
            })
        });
        store.await
    }

    /// What the wrong programs print is stored with the input, so they run once however many answer it.
    async fn run_mistakes_once(
        &self,
        key: &Arc<AnswerKey>,
        test: &Test,
        submission: Undiagnosed,
        urgency: Urgency,
    ) -> Result<()> {
        let Some(version_id) = test.version_id else {
            return Ok(());
        };
        let dataset_id = submission.dataset_id;
        let find_or_run = async {
            if let Some(stored) = self.store.read().await?.mistake_outputs(dataset_id, version_id).await? {
                return Ok(stored);
            }
            let own_key = Arc::clone(key);
            let outputs = self.run(urgency, move || Ok(own_key.mistake_outputs().to_vec())).await?;
            // A program that failed may have met a passing fault, so it gets another try after a restart.
            if outputs.len() == key.problem.mistakes.len() {
                let all = outputs.clone();
                self.store
                    .write_together(move |db| Box::pin(db.put_mistake_outputs(dataset_id, version_id, all)))
                    .await?;
            }
            Ok::<_, Error>(outputs)
        };
        let outputs = self.mistake_outputs.get_or_insert_async(&(dataset_id, version_id), find_or_run).await?;
        key.remember_mistake_outputs(outputs);
        Ok(())
    }

    async fn run<T: Send + 'static>(
        &self,
        urgency: Urgency,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        match urgency {
            Urgency::SomeoneWaits => self.hinting_pool.run(job).await,
            Urgency::Idle => idle::run(job).await,
        }
    }
}
