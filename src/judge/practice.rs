//! Grading and keeping a practice upload.

use super::{Judge, Outcome, Upload};
use crate::foundation::error::Result;
use crate::foundation::ids::{self, Digest};
use crate::foundation::message::msg;
use crate::foundation::text;
use crate::grading::{Reason, Report, fingerprint};
use crate::store::blobs::Blob;
use crate::store::submissions::{NewSubmission, Submission};
use crate::store::tests::Test;

impl Judge {
    pub async fn submit(&self, test: Test, mut upload: Upload) -> Result<Outcome> {
        let _room = self.room_for(upload.size).await?;
        let key = self.key(&test, test.dataset_id).await?;
        let (file_name, received_at, upload_size) = (upload.file_name.take(), upload.received_at, upload.size as i64);
        let grade = move || {
            let bytes = upload.bytes()?;
            let mut report = key.grade(&bytes);
            let study = key.study.as_ref().filter(|_| report.is_wrong());
            let fingerprint = study.map(|study| {
                study.add_diagnosis(&mut report, &bytes);
                fingerprint(&text::decode_plain(&bytes))
            });
            Ok((report, fingerprint, Blob::pack(&bytes)?))
        };
        let (mut report, fingerprint, upload) = self.graders.run(grade).await?;
        if let Some(fingerprint) = fingerprint {
            report = self.mix_up(&test, &fingerprint).await?.unwrap_or(report);
        }
        let Test { revision_id, dataset_id, .. } = test;
        let new = NewSubmission {
            public_id: ids::unguessable(),
            revision_id,
            dataset_id,
            upload,
            file_name,
            received_at,
            report,
        };
        let new = self
            .store
            .write_together(|db| Box::pin(async move { db.add_submission(&new).await.map(|()| new) }))
            .await?;
        let NewSubmission { public_id, file_name, report, .. } = new;
        Ok(Outcome {
            test,
            submission: Submission { public_id, revision_id, dataset_id, upload_size, file_name, received_at, report },
        })
    }

    /// The rejection for an output that is right for another input.
    async fn mix_up(&self, test: &Test, fingerprint: &Digest) -> Result<Option<Report>> {
        let answered = self.store.read().await?.tests_answered_by(fingerprint).await?;
        Ok(if let Some(old) = answered.iter().find(|other| other.id == test.id) {
            Some(Report::rejected(
                Reason::StaleInput,
                msg!("reject-stale", old = old.file_name(), new = test.file_name()),
            ))
        } else {
            let advice =
                |other: &Test| msg!("reject-other-test", problem = other.slug, other = other.name, test = test.name);
            answered.first().map(|other| Report::rejected(Reason::OtherTest, advice(other)))
        })
    }
}
