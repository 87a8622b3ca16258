//! Rulings on one upload: striking it, and admitting it when it was late.

use crate::app::App;
use crate::app::access::{Action, Actor};
use crate::app::audit::{self, in_contest};
use crate::app::blobs::{self, BlobRef};
use crate::app::hand_ins::improvements;
use crate::app::hand_ins::results::{self, Opened};
use crate::app::problems::answer_keys;
use crate::app::rounds::attempts;
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::ContestId;
use crate::foundation::message::{Message, msg};
use crate::foundation::time::Moment;
use crate::grading::{Report, Verdict};
use crate::problem::Effort;
use crate::store::attempts::Attempt;
use crate::store::news::Notice;
use crate::store::submissions::Submission;

/// The audit log has only this much of a submission's id, since the whole id is a secret.
const LOGGED_ID_LENGTH: usize = 6;

/// A contest's submission, as a question about it names it.
pub struct StrikeTarget {
    pub login: String,
    /// It is written `problem/test`.
    pub test: String,
}

pub async fn submission_to_strike(app: &App, actor: &Actor, public_id: &str) -> Result<StrikeTarget> {
    let opened = open_to_rule_on(app, actor, public_id).await?;
    if opened.contest.is_none() {
        return Err(Error::conflict(msg!("room-not-in-contest")));
    }
    let test = format!("{}/{}", opened.test.slug, opened.test.name);
    Ok(StrikeTarget { login: opened.submission.login.unwrap_or_default(), test })
}

/// A struck submission counts neither as right nor as wrong.
pub async fn strike_submission(app: &App, actor: &Actor, public_id: &str, is_struck: bool) -> Result<()> {
    let opened = open_to_rule_on(app, actor, public_id).await?;
    let contest = opened.contest.ok_or_else(|| Error::conflict(msg!("room-not-in-contest")))?;
    let mut db = app.store.write().await?;
    db.strike_submission(opened.submission.id, is_struck).await?;
    let news = if is_struck { msg!("news-upload-struck") } else { msg!("news-upload-restored") };
    db.tell(about_upload(contest.id, &opened.submission, app.clock.now(), news)).await?;
    let action = if is_struck { msg!("ruling-struck-submission") } else { msg!("ruling-restored-submission") };
    let action = in_contest(&contest.slug, action.with("id", &public_id[..LOGGED_ID_LENGTH]));
    audit::commit_as(app, db, actor, opened.submission.user_id, action).await
}

/// Grades a late upload, which then counts at the time that it arrived. A sending is admitted whole.
pub async fn admit(app: &App, actor: &Actor, public_id: &str) -> Result<()> {
    let opened = open_to_rule_on(app, actor, public_id).await?;
    let submission = &opened.submission;
    let contest = opened.contest.as_ref().ok_or_else(not_late)?;
    let attempt_id = submission.attempt_public_id.as_deref().ok_or_else(not_late)?;

    let (attempt, _) = attempts::open(app, actor, attempt_id).await?;
    let mut late_ids = vec![public_id.to_owned()];
    if attempt.is_joined() && submission.report.verdict == Verdict::Late {
        let files = app.store.read().await?.hand_in_with(submission.id).await?;
        late_ids = files.into_iter().map(|file| file.public_id).collect();
    }
    let mut graded = Vec::new();
    for late_id in &late_ids {
        graded.push(grade_late(app, actor, late_id).await?);
    }

    // Another admin or another upload may have come first, so both are looked at again in the transaction.
    let mut db = app.store.write().await?;
    for (late_id, (attempt, report)) in late_ids.iter().zip(graded) {
        let current = db.submission(late_id).await?.ok_or_else(not_late)?;
        if current.report.verdict != Verdict::Late {
            return Err(not_late());
        }
        let current_attempt = db.attempt(&attempt.public_id).await?.ok_or_else(not_late)?;
        current_attempt.require_standing()?;
        if current_attempt.verdict.is_some() {
            if !opened.test.scoring.measure.has_objective() {
                return Err(Error::conflict(msg!("room-attempt-graded")));
            }
            improvements::make_room(&mut db, current_attempt, current.id, current.received_at).await?;
        }
        db.replace_verdict(current.id, attempt.input(), &report, app.clock.now()).await?;
    }
    db.tell(about_upload(contest.id, submission, app.clock.now(), msg!("news-admitted"))).await?;
    let action = in_contest(&contest.slug, msg!("ruling-admitted", id = &public_id[..LOGGED_ID_LENGTH]));
    audit::commit_as(app, db, actor, submission.user_id, action).await
}

async fn open_to_rule_on(app: &App, actor: &Actor, public_id: &str) -> Result<Opened> {
    actor.require(Action::RunRounds)?;
    let opened = results::open(app, actor, public_id).await?;
    actor.require(opened.contest.as_ref().map_or(Action::RunSite, |contest| Action::RuleIn(contest.id)))?;
    Ok(opened)
}

/// It is graded by its attempt's data, which a rejudge may have corrected since it arrived.
async fn grade_late(app: &App, actor: &Actor, public_id: &str) -> Result<(Attempt, Report)> {
    let submission = results::open(app, actor, public_id).await?.submission;
    let attempt_id = submission.attempt_public_id.as_deref().ok_or_else(not_late)?;
    if submission.is_freed {
        return Err(Error::conflict(msg!("space-file-is-gone")));
    }
    let _space = app.memory.for_reading(submission.upload_size).await;
    let (attempt, test) = attempts::open(app, actor, attempt_id).await?;
    let key = answer_keys::get(app, &test, attempt.dataset_id).await?;
    let upload = blobs::unpacked(app, BlobRef::Blob(submission.upload_id)).await?;
    let report = app.pools.grading.run(move || Ok(key.grade_with_diagnosis(&upload, Effort::Quick))).await?;
    Ok((attempt, report))
}

fn about_upload(contest_id: ContestId, upload: &Submission, now: Moment, message: Message) -> Notice {
    Notice::ruling(contest_id, upload.user_id, now, message).about(format!("/submissions/{}", upload.public_id))
}

fn not_late() -> Error {
    Error::conflict(msg!("room-not-late"))
}
