//! Works out the hints that were not made together with their verdict, and stores them.
//!
//! Under `feedback = "none"` the time that a diagnosis takes would tell the sender that the upload
//! was wrong, so it is put off until after the reply.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Mutex, Notify};

use crate::app::runtime::blobs::{BlobRef, Blobs};
use crate::app::runtime::memory::Memory;
use crate::app::runtime::pool::Pool;
use crate::app::submissions::answer_keys::AnswerKeys;
use crate::foundation::error::Result;
use crate::store::Store;
use crate::store::submissions::Undiagnosed;

/// A page waits so long for hints, and then shows what there is.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(in crate::app) struct Backlog {
    pub has_grown: Notify,
    in_work: Mutex<()>,
}

pub struct Diagnoses {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) memory: Arc<Memory>,
    pub(in crate::app) background_pool: Pool,
    pub(in crate::app) backlog: Backlog,
    pub(in crate::app) answer_keys: Arc<AnswerKeys>,
    pub(in crate::app) blobs: Arc<Blobs>,
}

impl Diagnoses {
    /// Never returns. The server runs it beside its requests.
    pub async fn keep_diagnosing(&self) {
        loop {
            if let Err(error) = self.diagnose_backlog().await {
                tracing::error!(%error, "cannot work out a hint");
            }
            self.backlog.has_grown.notified().await;
        }
    }

    /// For a page that shows or counts hints.
    pub(in crate::app) async fn await_diagnoses(&self) {
        tokio::time::timeout(PATIENCE, self.diagnose_backlog()).await.ok();
    }

    async fn diagnose_backlog(&self) -> Result<()> {
        loop {
            let _in_work = self.backlog.in_work.lock().await;
            let Some(submission) = self.store.read().await?.next_undiagnosed().await? else {
                return Ok(());
            };
            self.diagnose(submission).await?;
        }
    }

    pub(in crate::app) async fn diagnose(&self, submission: Undiagnosed) -> Result<()> {
        let _space = self.memory.for_reading(submission.upload_size).await;
        let test = self.store.test_at(submission.revision_id).await?;
        let key = self.answer_keys.key(&test, submission.dataset_id).await?;
        let upload = self.blobs.unpacked(BlobRef::Blob(submission.upload_id)).await?;
        let mistake = self.background_pool.run(move || Ok(key.diagnose(&upload).cloned())).await?;
        self.store.write_together(move |db| Box::pin(db.set_diagnosis(submission.id, mistake))).await
    }
}
