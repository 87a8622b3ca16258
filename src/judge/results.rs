//! Looking at a submission.

use super::Judge;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::grading::{Lesson, lessons};
use crate::store::submissions::Submission;
use crate::store::tests::Test;

pub struct Outcome {
    pub submission: Submission,
    /// At the revision that graded it.
    pub test: Test,
}

impl Judge {
    pub async fn outcome(&self, public_id: &str) -> Result<Outcome> {
        let mut db = self.store.read().await?;
        let submission = db.submission(public_id).await?.ok_or_else(|| Error::not_found(msg!("unknown-submission")))?;
        Ok(Outcome { test: db.test_at(submission.revision_id).await?, submission })
    }

    pub async fn lessons(&self, outcome: &Outcome) -> Result<Vec<Lesson>> {
        let report = outcome.submission.report.clone();
        if !report.is_wrong() || !outcome.test.is_builtin {
            return Ok(Vec::new());
        }
        let key = self.key(&outcome.test, outcome.submission.dataset_id).await?;
        self.graders.run(move || Ok(key.study.iter().flat_map(|study| lessons(&report, &*study.cases)).collect())).await
    }
}
