//! Grading and storing an upload to a contest attempt.

use super::grader::Receipt;
use super::{grading, improvements, sendings, space};
use crate::app::App;
use crate::app::access::Actor;
use crate::app::problems::visibility;
use crate::app::rounds::{attempts, limits};
use crate::app::runtime::upload::Upload;
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::ids::UserId;
use crate::foundation::message::msg;
use crate::foundation::time::Moment;
use crate::grading::{Report, Verdict};
use crate::store::Db;
use crate::store::attempts::Attempt;
use crate::store::blobs::Blob;
use crate::store::submissions::NewSubmission;
use crate::store::tests::Test;

pub const LARGEST_SOURCE: u64 = 512 * 1024;

enum Insertion {
    Stored(Box<Receipt>),
    /// A rejudge corrected the attempt while its upload was graded, so it must be graded again.
    Outdated(Box<NewSubmission>),
}

pub async fn submit_to_attempt(
    app: &App,
    actor: &Actor,
    public_id: &str,
    upload: Upload,
    source: Option<Upload>,
) -> Result<Receipt> {
    let _order = take_turn(app, actor.account()?.id).await;
    submit_while_locked(app, actor, public_id, upload, source).await
}

/// The caller holds the contestant's lock in `upload_order`.
pub(in crate::app) async fn submit_while_locked(
    app: &App,
    actor: &Actor,
    public_id: &str,
    mut upload: Upload,
    source: Option<Upload>,
) -> Result<Receipt> {
    let (mut attempt, mut test) = attempts::open(app, actor, public_id).await?;
    if actor.user_id() != Some(attempt.user_id) {
        return Err(Error::forbidden(msg!("not-yours")));
    }
    require_not_struck(app, &attempt).await?;
    let needs_source = attempt.round.rules.requires_source && !attempt.is_sample;
    if attempt.is_joined() {
        return sendings::submit_as_sending(app, actor, &attempt, &test.slug, upload, source).await;
    }
    let mut source = pack_source(app, actor, source, needs_source).await?;
    let _space = app.memory.for_upload(upload.weight()?, false).await;
    loop {
        let new = grading::grade(app, &attempt, &test, upload, source).await?;
        let attempt_id = attempt.public_id.clone();
        let sent_for = test.clone();
        let insertion =
            app.store.write_together(move |db| Box::pin(insert_submission(db, attempt_id, new, sent_for))).await?;
        match insertion {
            Insertion::Stored(mut receipt) => {
                let disclosure = visibility::disclosure(app, actor, &test, Some(attempt.sent_in())).await?;
                receipt.report = disclosure.report(receipt.report);
                return Ok(*receipt);
            }
            Insertion::Outdated(new) => {
                let mut again = app.spool.receive(u64::MAX, 0);
                again.push(&new.upload.unpack()?)?;
                upload = again.finish(new.file_name.as_deref(), new.received_at);
                source = new.in_contest.and_then(|contest| contest.source);
                (attempt, test) = attempts::open(app, actor, public_id).await?;
            }
        }
    }
}

/// An attempt may have been open when its owner was struck.
async fn require_not_struck(app: &App, attempt: &Attempt) -> Result<()> {
    let entry = app.store.entry(attempt.contest_id, attempt.user_id).await?;
    if entry.is_some_and(|entry| entry.is_struck) { Err(Error::forbidden(msg!("news-struck"))) } else { Ok(()) }
}

pub(in crate::app) async fn pack_source(
    app: &App,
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
    let blob = app.pools.grading.run(move || Blob::pack(&source.bytes()?)).await?;
    space::require_room(app, actor.account()?.id, &blob, 0).await?;
    Ok(Some((file_name, blob)))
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

/// Waits until the account's earlier uploads are stored. Its later ones wait until the permit is dropped.
pub(super) async fn take_turn(app: &App, user_id: UserId) -> tokio::sync::OwnedSemaphorePermit {
    let turn = app.turns.uploads.turn(user_id, 1).await;
    // The log then shows which of someone's uploads came first, which decides the one that counts.
    tracing::info!("took its turn");
    turn
}
