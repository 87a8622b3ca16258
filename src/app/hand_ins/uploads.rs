//! Grading and storing an upload to a contest attempt.

use std::sync::Arc;

use super::grader::Receipt;
use super::grading::AttemptGrader;
use super::results::Results;
use super::{improvements, space};
use crate::app::access::Actor;
use crate::app::problems::visibility::Visibility;
use crate::app::rounds::attempts::Attempts;
use crate::app::rounds::limits;
use crate::app::runtime::memory::Memory;
use crate::app::runtime::pool::Pool;
use crate::app::runtime::upload::{Spool, Upload};
use crate::app::runtime::upload_order::UploadOrder;
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::message::msg;
use crate::foundation::time::Moment;
use crate::grading::{Report, Verdict};
use crate::store::attempts::Attempt;
use crate::store::blobs::Blob;
use crate::store::submissions::NewSubmission;
use crate::store::tests::Test;
use crate::store::{Db, Store};

pub const LARGEST_SOURCE: u64 = 512 * 1024;

enum Insertion {
    Stored(Box<Receipt>),
    /// A rejudge corrected the attempt while its upload was graded, so it must be graded again.
    Outdated(Box<NewSubmission>),
}

pub struct AttemptUploads {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) memory: Arc<Memory>,
    pub(in crate::app) grading_pool: Pool,
    pub(in crate::app) upload_order: UploadOrder,
    pub(in crate::app) attempts: Arc<Attempts>,
    pub(in crate::app) grader: Arc<AttemptGrader>,
    pub(in crate::app) results: Arc<Results>,
    pub(in crate::app) spool: Arc<Spool>,
    pub(in crate::app) visibility: Arc<Visibility>,
}

impl AttemptUploads {
    pub async fn submit_to_attempt(
        &self,
        actor: &Actor,
        public_id: &str,
        upload: Upload,
        source: Option<Upload>,
    ) -> Result<Receipt> {
        let _order = self.upload_order.lock(actor.account()?.id).await;
        self.submit_while_locked(actor, public_id, upload, source).await
    }

    /// The caller holds the contestant's lock in `upload_order`.
    pub(in crate::app) async fn submit_while_locked(
        &self,
        actor: &Actor,
        public_id: &str,
        mut upload: Upload,
        source: Option<Upload>,
    ) -> Result<Receipt> {
        let (mut attempt, mut test) = self.attempts.open_attempt(actor, public_id).await?;
        if actor.user_id() != Some(attempt.user_id) {
            return Err(Error::forbidden(msg!("not-yours")));
        }
        self.require_not_struck(&attempt).await?;
        let needs_source = attempt.round.rules.requires_source && !attempt.is_sample;
        if attempt.is_joined() {
            return self.submit_as_sending(actor, &attempt, &test.slug, upload, source).await;
        }
        let mut source = self.pack_source(actor, source, needs_source).await?;
        let _space = self.memory.for_upload(upload.weight()?, false).await;
        loop {
            let new = self.grader.grade(&attempt, &test, upload, source).await?;
            let attempt_id = attempt.public_id.clone();
            let sent_for = test.clone();
            let insertion =
                self.store.write_together(move |db| Box::pin(insert_submission(db, attempt_id, new, sent_for))).await?;
            match insertion {
                Insertion::Stored(mut receipt) => {
                    let disclosure = self.visibility.disclosure(actor, &test, Some(attempt.sent_in())).await?;
                    receipt.report = disclosure.report(receipt.report);
                    return Ok(*receipt);
                }
                Insertion::Outdated(new) => {
                    let mut again = self.spool.receive(u64::MAX, 0);
                    again.push(&new.upload.unpack()?)?;
                    upload = again.finish(new.file_name.as_deref(), new.received_at);
                    source = new.in_contest.and_then(|contest| contest.source);
                    (attempt, test) = self.attempts.open_attempt(actor, public_id).await?;
                }
            }
        }
    }

    /// An attempt may have been open when its owner was struck.
    async fn require_not_struck(&self, attempt: &Attempt) -> Result<()> {
        let entry = self.store.entry(attempt.contest_id, attempt.user_id).await?;
        if entry.is_some_and(|entry| entry.is_struck) { Err(Error::forbidden(msg!("news-struck"))) } else { Ok(()) }
    }

    pub(in crate::app) async fn pack_source(
        &self,
        actor: &Actor,
        source: Option<Upload>,
        is_required: bool,
    ) -> Result<Option<(Option<String>, Blob)>> {
        let Some(mut source) = source.filter(|source| source.size > 0) else {
            return if is_required { Err(Error::invalid(msg!("source-required"))) } else { Ok(None) };
        };
        if source.size > LARGEST_SOURCE {
            return Err(Error::new(Kind::TooLarge, msg!("source-too-large", most = LARGEST_SOURCE >> 10)));
        }
        let file_name = source.file_name.take();
        let blob = self.grading_pool.run(move || Blob::pack(&source.bytes()?)).await?;
        space::require_room(&self.store, actor.account()?.id, &blob, 0).await?;
        Ok(Some((file_name, blob)))
    }
}

pub(in crate::app) fn late_report(received_at: Moment, attempt: &Attempt) -> Report {
    Report::plain(Verdict::Late, msg!("late", received = received_at, end = attempt.expires_at()))
}

/// Decides inside the transaction, where no other upload or extension can come between.
async fn insert_submission(db: &mut Db, attempt_id: String, mut new: NewSubmission, test: Test) -> Result<Insertion> {
    let slug = test.slug;
    let mut attempt = db.attempt(&attempt_id).await?.ok_or_else(|| Error::not_found(msg!("unknown-attempt")))?;
    attempt.require_standing()?;
    if (attempt.revision_id, attempt.dataset_id) != (new.revision_id, new.dataset_id) {
        return Ok(Insertion::Outdated(Box::new(new)));
    }
    let stays_open = test.scoring.measure.has_objective();
    if stays_open && attempt.verdict.is_some() {
        attempt = improvements::carry_over(db, attempt, &mut new, &slug).await?;
    }
    let is_late = new.received_at >= attempt.expires_at();
    // The same file again gets its first result, unless that was "late" and extra time has been given since.
    let twin = if attempt.has_uploads { db.twin_of(&new).await? } else { None };
    let is_in_time_now = !is_late && attempt.verdict.is_none();
    if let Some((public_id, report)) = twin
        && !(report.verdict == Verdict::Late && is_in_time_now)
    {
        return Ok(Insertion::Stored(Box::new(Receipt { public_id, slug, report, is_repeat: true })));
    }
    if !is_late || attempt.verdict.is_some() {
        limits::allowance(db, &attempt, &slug, new.received_at).await?.require_a_try(new.received_at)?;
    }
    if attempt.verdict.is_some() && !stays_open {
        return Err(Error::conflict(msg!("attempt-graded")));
    }
    if is_late {
        new.report = late_report(new.received_at, &attempt);
    }
    db.add_submission(&new).await?;
    Ok(Insertion::Stored(Box::new(Receipt { public_id: new.public_id, slug, report: new.report, is_repeat: false })))
}
