//! Works out the hints that were not made together with their verdict, and stores them.
//!
//! Under `feedback = "none"` the time that a diagnosis takes would tell the sender that the upload
//! was wrong, so it is put off until after the reply.

use std::time::Duration;

use tokio::sync::{Mutex, Notify};

use super::Judge;
use super::values::Value;
use crate::foundation::error::Result;
use crate::store::submissions::Undiagnosed;

/// A page waits so long for hints, and then shows what there is.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Backlog {
    pub has_grown: Notify,
    in_work: Mutex<()>,
}

impl Judge {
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
    pub(super) async fn await_diagnoses(&self) {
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

    pub(super) async fn diagnose(&self, submission: Undiagnosed) -> Result<()> {
        let _space = self.memory.for_reading(submission.upload_size).await;
        let test = self.store.test_at(submission.revision_id).await?;
        let key = self.key(&test, submission.dataset_id).await?;
        let upload = self.unpacked(Value::Blob(submission.upload_id)).await?;
        let diagnosis = self.helpers.run(move || Ok(key.grade_with_diagnosis(&upload).diagnosis)).await?;
        self.store.write_together(move |db| Box::pin(db.set_diagnosis(submission, diagnosis))).await
    }
}
