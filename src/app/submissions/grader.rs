//! Grading an upload, for practice and contests alike.

use std::sync::Arc;

use crate::app::runtime::pool::Pool;
use crate::app::runtime::upload::Upload;
use crate::app::submissions::answer_keys::AnswerKeys;
use crate::foundation::error::Result;
use crate::foundation::ids::{self, DatasetId, Digest};
use crate::foundation::message::msg;
use crate::foundation::text;
use crate::grading::{Reason, Report, fingerprint};
use crate::store::blobs::Blob;
use crate::store::submissions::NewSubmission;
use crate::store::tests::Test;

/// A kept submission, with as much of its report as its sender may see.
pub struct Receipt {
    pub public_id: String,
    pub slug: String,
    pub report: Report,
    /// The same bytes were sent before, and this is that submission.
    pub is_repeat: bool,
}

pub struct Grader {
    pub(in crate::app) grading_pool: Pool,
    pub(in crate::app) answer_keys: Arc<AnswerKeys>,
}

impl Grader {
    /// A submission without an owner yet. If it is a wrong answer to a built-in problem, also its
    /// fingerprint, by which to look for the input that it does answer.
    pub(in crate::app) async fn grade(
        &self,
        test: &Test,
        dataset_id: DatasetId,
        mut upload: Upload,
        diagnose: bool,
    ) -> Result<(NewSubmission, Option<Digest>)> {
        let key = self.answer_keys.key(test, dataset_id).await?;
        let Test { id: test_id, revision_id, .. } = *test;
        let size = key.size.saturating_add_unsigned(upload.weight()?);
        let grade = move || {
            let bytes = upload.answer()?;
            let mut report = key.grade(&bytes);
            let study = key.study.as_ref().filter(|_| report.is_wrong());
            if let Some(study) = study.filter(|_| diagnose) {
                study.add_diagnosis(&mut report, &bytes);
            }
            let fingerprint = study.map(|_| fingerprint(&text::decode_plain(&bytes)));
            let Upload { file_name, received_at, .. } = upload;
            let (public_id, upload) = (ids::unguessable(), Blob::pack(&bytes)?);
            let new = NewSubmission {
                public_id,
                test_id,
                revision_id,
                dataset_id,
                user_id: None,
                upload,
                file_name,
                received_at,
                report,
                in_contest: None,
            };
            Ok((new, fingerprint))
        };
        self.grading_pool.run_if_large(size, grade).await
    }
}

pub(in crate::app) fn answers_another(other: &Test, sent_for: &Test) -> Report {
    let path = |test: &Test| format!("{} / {}", test.slug, test.name);
    Report::rejected(Reason::OtherTest, msg!("reject-other-test", other = path(other), test = path(sent_for)))
}
