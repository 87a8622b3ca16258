//! Rulings on one upload: striking it, and admitting it when it was late.

use crate::app::App;
use crate::app::access::{Action, Actor};
use crate::app::audit::{self, in_contest};
use crate::app::blobs::{self, BlobRef};
use crate::app::hand_ins::improvements;
use crate::app::hand_ins::results::{self, Opened};
use crate::app::problems::answer_keys;
use crate::app::rounds::{attempts, limits};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::ContestId;
use crate::foundation::message::{Message, msg};
use crate::foundation::time::Moment;
use crate::grading::{Report, Verdict};
use crate::problem::Effort;
use crate::store::answers::StoredAnswer;
use crate::store::attempts::Attempt;
use crate::store::contests::Contest;
use crate::store::news::Notice;
use crate::store::rejudging::IssuedInput;
use crate::store::submissions::Submission;
use crate::store::tests::Test;
use crate::store::{Db, Transaction};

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

/// Grades a late upload, which then counts at the time that it arrived. Joined answers are admitted together.
pub async fn admit(app: &App, actor: &Actor, public_id: &str) -> Result<()> {
    let Opened { submission, test, contest, .. } = open_to_rule_on(app, actor, public_id).await?;
    let contest = contest.filter(|_| submission.report.verdict == Verdict::Late).ok_or_else(not_late)?;
    if submission.is_freed {
        return Err(Error::conflict(msg!("space-file-is-gone")));
    }
    let answers = app.store.read().await?.hand_in_with(submission.id).await?;
    let mut graded = Vec::new();
    for answer in answers {
        graded.push(Admission::grade(app, answer).await?);
    }
    let mut db = app.store.write().await?;
    for admission in &graded {
        // Another admin or another upload may have come first, so it is looked at again in the transaction.
        let attempt = admission.current_attempt(&mut db).await?.ok_or_else(not_late)?;
        attempt.require_standing()?;
        if attempt.verdict.is_some() && !test.scoring.measure.has_objective() {
            return Err(Error::conflict(msg!("room-attempt-graded")));
        }
        admission.store(&mut db, attempt, app.clock.now()).await?;
    }
    db.tell(about_upload(contest.id, &submission, app.clock.now(), msg!("news-admitted"))).await?;
    let action = in_contest(&contest.slug, msg!("ruling-admitted", id = &public_id[..LOGGED_ID_LENGTH]));
    audit::commit_as(app, db, actor, submission.user_id, action).await
}

/// Grades the homework that was late under the due dates of `before`, and is in time now. A pupil cannot be expected to
/// send it again.
pub(super) async fn admit_what_is_in_time(app: &App, before: &Contest) -> Result<()> {
    if !before.round.rules.is_homework() {
        return Ok(());
    }
    let late = app.store.read().await?.late_answers(before.id).await?;
    for answer in late {
        let attempt = app.store.read().await?.attempt_by_id(answer.attempt_id.unwrap_or_default()).await?;
        if attempt.is_void
            || !(attempt.expires_under(&before.round)..attempt.expires_at()).contains(&answer.received_at)
        {
            continue;
        }
        let admission = Admission::grade(app, answer).await?;
        let mut db = app.store.write().await?;
        if let Some(attempt) = admission.current_attempt(&mut db).await?
            && limits::allowance(&mut db, &attempt, &admission.test, admission.answer.received_at).await?.tries_left
                != Some(0)
        {
            admission.store(&mut db, attempt, app.clock.now()).await?;
        }
        db.commit().await?;
    }
    Ok(())
}

/// A late answer with the verdict that it would get.
struct Admission {
    answer: StoredAnswer,
    test: Test,
    /// Its attempt's data, which a rejudge may have corrected since it arrived.
    input: IssuedInput,
    report: Report,
}

impl Admission {
    async fn grade(app: &App, answer: StoredAnswer) -> Result<Self> {
        let attempt = app.store.read().await?.attempt_by_id(answer.attempt_id.ok_or_else(not_late)?).await?;
        let test = attempts::test_of(app, &attempt).await?;
        let _space = app.memory.for_reading(answer.upload_size).await;
        let key = answer_keys::get(app, &test, attempt.dataset_id).await?;
        let upload = blobs::unpacked(app, BlobRef::Blob(answer.upload_id)).await?;
        let report = app.pools.grading.run(move || Ok(key.grade_with_diagnosis(&upload, Effort::Quick))).await?;
        Ok(Self { answer, test, input: attempt.input(), report })
    }

    /// `None` if the answer is late no longer.
    async fn current_attempt(&self, db: &mut Db) -> Result<Option<Attempt>> {
        let StoredAnswer { verdict: Verdict::Late, attempt_id: Some(id), .. } =
            db.answer(&self.answer.public_id).await?
        else {
            return Ok(None);
        };
        let attempt = db.attempt_by_id(id).await?;
        // A rejudge has come between.
        if attempt.input() == self.input { Ok(Some(attempt)) } else { Err(Error::conflict(msg!("try-again"))) }
    }

    async fn store(&self, db: &mut Transaction, attempt: Attempt, now: Moment) -> Result<()> {
        if attempt.verdict.is_some() && self.test.scoring.measure.has_objective() {
            improvements::make_room(db, attempt, self.answer.id, self.answer.received_at).await?;
        }
        db.replace_verdict(self.answer.id, self.input, &self.report, now).await
    }
}

async fn open_to_rule_on(app: &App, actor: &Actor, public_id: &str) -> Result<Opened> {
    actor.require(Action::RunRounds)?;
    let opened = results::open(app, actor, public_id).await?;
    actor.require(opened.contest.as_ref().map_or(Action::RunSite, |contest| Action::RuleIn(contest.id)))?;
    Ok(opened)
}

fn about_upload(contest_id: ContestId, upload: &Submission, now: Moment, message: Message) -> Notice {
    Notice::ruling(contest_id, upload.user_id, now, message).about(format!("/submissions/{}", upload.public_id))
}

fn not_late() -> Error {
    Error::conflict(msg!("room-not-late"))
}
