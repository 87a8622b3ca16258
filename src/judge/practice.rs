//! Grading and keeping a practice upload.

use super::{Actor, Judge, Upload};
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::ids::{self, Digest};
use crate::foundation::message::msg;
use crate::foundation::text;
use crate::grading::{Reason, Report, fingerprint};
use crate::store::Db;
use crate::store::blobs::Blob;
use crate::store::submissions::NewSubmission;
use crate::store::tests::Test;

/// What a submission takes up besides its upload: its row, report and index entries, generously.
const BYTES_PER_SUBMISSION: i64 = 2048;

/// A kept submission, with as much of its report as its sender may see.
pub struct Receipt {
    pub public_id: String,
    pub slug: String,
    pub report: Report,
    /// The same bytes were sent before, and this is that submission.
    pub is_repeat: bool,
}

impl Judge {
    /// Uploads without an account may take up `anonymous_budget` bytes in all.
    pub async fn submit(
        &self,
        actor: &Actor,
        slug: &str,
        name: &str,
        mut upload: Upload,
        anonymous_budget: i64,
    ) -> Result<Receipt> {
        let _room = self.room_for(upload.weight()?).await?;
        let test = self.test(actor, slug, name).await?;
        let (mut new, fingerprint) = self.grade(&test, test.dataset_id, upload, true).await?;
        new.user_id = actor.user_id();
        if let Some(fingerprint) = fingerprint {
            new.report = self.mix_up(actor, &test, &fingerprint).await?.unwrap_or(new.report);
        }
        self.store.write_together(move |db| Box::pin(keep(db, new, test.slug, anonymous_budget))).await
    }

    /// A submission without an owner yet. If it is a wrong answer to a built-in problem, also its
    /// fingerprint, by which to look for the input that it does answer.
    pub(super) async fn grade(
        &self,
        test: &Test,
        dataset_id: i64,
        mut upload: Upload,
        diagnose: bool,
    ) -> Result<(NewSubmission, Option<Digest>)> {
        let key = self.key(test, dataset_id).await?;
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
        self.graders.run_if_large(size, grade).await
    }

    /// The rejection for an output that is right for another input.
    pub(super) async fn mix_up(&self, actor: &Actor, test: &Test, fingerprint: &Digest) -> Result<Option<Report>> {
        let mut answered = self.store.tests_answered_by(fingerprint).await?;
        answered.sort_by_key(|other| other.id != test.id);
        for other in answered {
            // While a contest runs, naming its test would be a free verdict.
            if !other.is_sample && self.gate(actor, &other.slug).await?.is_none_or(|gate| gate.closed_until.is_some()) {
                continue;
            }
            return Ok(Some(if other.id == test.id {
                Report::rejected(
                    Reason::StaleInput,
                    msg!("reject-stale", old = other.file_name(), new = test.file_name()),
                )
            } else {
                answers_another(&other, test)
            }));
        }
        Ok(None)
    }
}

pub(super) fn answers_another(other: &Test, sent_for: &Test) -> Report {
    let path = |test: &Test| format!("{} / {}", test.slug, test.name);
    Report::rejected(Reason::OtherTest, msg!("reject-other-test", other = path(other), test = path(sent_for)))
}

async fn keep(db: &mut Db, new: NewSubmission, slug: String, anonymous_budget: i64) -> Result<Receipt> {
    if new.user_id.is_none()
        && !db.spend_anonymous_bytes(new.upload.packed_size() + BYTES_PER_SUBMISSION, anonymous_budget).await?
    {
        return Err(Error::new(Kind::Full, msg!("anonymous-budget")));
    }
    if db.add_submission(&new).await? {
        return Ok(Receipt { public_id: new.public_id, slug, report: new.report, is_repeat: false });
    }
    let (public_id, report) = db.twin_of(&new).await?.ok_or_else(|| Error::internal("a repeat has no original"))?;
    Ok(Receipt { public_id, slug, report, is_repeat: true })
}
