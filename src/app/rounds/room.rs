//! What an admin decides while a contest runs.

use std::sync::Arc;

use super::attempts::Attempts;
use super::rulings::{Announcement, Effect, Ruled, Ruling, in_contest};
use super::view::find_contest;
use super::warnings;
use crate::app::access::Actor;
use crate::app::accounts::users;
use crate::app::audit::AuditLog;
use crate::app::blobs::{BlobRef, Blobs};
use crate::app::hand_ins::improvements;
use crate::app::hand_ins::results::{Opened, Results};
use crate::app::problems::answer_keys::AnswerKeys;
use crate::app::problems::visibility::Visibility;
use crate::app::runtime::clock::Clock;
use crate::app::runtime::memory::Memory;
use crate::app::runtime::pool::Pool;
use crate::contest::questions::{LONGEST_NOTICE, checked_text};
use crate::contest::{Grant, Seat};
use crate::foundation::error::{Error, InField, Result};
use crate::foundation::ids::{ContestId, NewsId};
use crate::foundation::message::{Message, msg};
use crate::foundation::time::{Moment, duration_text};
use crate::grading::{Report, Verdict};
use crate::problem::Effort;
use crate::store::attempts::Attempt;
use crate::store::contests::{Contest, Entry};
use crate::store::news::{NewsKind, Notice};
use crate::store::submissions::Submission;
use crate::store::users::{Role, User};
use crate::store::{Db, Store};

/// The audit log has only this much of a submission's id, since the whole id is a secret.
const LOGGED_ID_LENGTH: usize = 6;

/// A contest's submission, as a question about it names it.
pub struct StrikeTarget {
    pub login: String,
    /// It is written `problem/test`.
    pub test: String,
}

pub struct Room {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) clock: Clock,
    pub(in crate::app) memory: Arc<Memory>,
    pub(in crate::app) grading_pool: Pool,
    pub(in crate::app) answer_keys: Arc<AnswerKeys>,
    pub(in crate::app) attempts: Arc<Attempts>,
    pub(in crate::app) audit_log: Arc<AuditLog>,
    pub(in crate::app) blobs: Arc<Blobs>,
    pub(in crate::app) results: Arc<Results>,
    pub(in crate::app) visibility: Arc<Visibility>,
}

impl Room {
    pub async fn rule(&self, actor: &Actor, slug: &str, ruling: Ruling) -> Result<Ruled> {
        self.require_right(actor, slug, &ruling).await?;
        let mut db = self.store.write().await?;
        let mut contest = find_contest(&mut db, slug).await?;
        let now = self.clock.now();
        let before = contest.round.clone();
        let effect = match ruling {
            Ruling::Enroll(logins) => enroll(&mut db, contest.id, &logins).await?,
            Ruling::EnrollAll => Effect::Enrolled { count: db.enroll_all_contestants(contest.id).await? },
            Ruling::Unenroll(logins) => unenroll(&mut db, contest.id, &logins).await?,
            Ruling::SetUnofficial { login, is_unofficial } => {
                set_unofficial(&mut db, &contest, &login, is_unofficial).await?
            }
            Ruling::Extend { milliseconds, login } => extend(&mut db, &mut contest, milliseconds, login, now).await?,
            Ruling::Strike { login, is_struck } => strike(&mut db, contest.id, &login, is_struck).await?,
            Ruling::Announce(announcement) => announce(&mut db, &contest, announcement, now).await?,
            Ruling::Withdraw(id) => Effect::Withdrawn(withdraw(&mut db, contest.id, id).await?.message),
            Ruling::Unfreeze => unfreeze(&mut db, &mut contest, now).await?,
            Ruling::Close => close(&mut db, &mut contest, now).await?,
        };
        let warning = warnings::about_reopening(&before, &contest.round, now);
        let subject = effect.contestant().map(|user| user.id);
        let seat = match subject {
            Some(user_id) => Seat::new(user_id, db.window_start(contest.id, user_id).await?),
            None => Seat::default(),
        };
        let ruled = Ruled { slug: contest.slug, round: contest.round, effect, seat, warning };
        if !matches!(ruled.effect, Effect::NotFrozen) {
            if let Some(news) = ruled.news() {
                db.tell(Notice { reaches_waiting: true, ..Notice::ruling(contest.id, subject, now, news) }).await?;
            }
            self.audit_log.commit_as(db, actor, subject, ruled.summary()).await?;
        }
        Ok(ruled)
    }

    /// A teacher enrols nobody but their groups. In a round that they share, they can only give a pupil time.
    pub async fn require_right(&self, actor: &Actor, slug: &str, ruling: &Ruling) -> Result<()> {
        actor.require_role_or(Role::Admin, actor.is_teacher())?;
        let mut db = self.store.read().await?;
        let contest = find_contest(&mut db, slug).await?;
        match ruling {
            Ruling::Enroll(_) | Ruling::EnrollAll | Ruling::Unenroll(_) => actor.require(Role::Admin)?,
            // The times of a public contest are the admins', as its other rules are.
            Ruling::Extend { .. } | Ruling::Close if !contest.round.rules.is_private => actor.require(Role::Admin)?,
            Ruling::Extend { login: Some(login), .. }
                if actor.teaches_in(contest.id) && !actor.may_rule_in(contest.id) =>
            {
                users::find_managed(&mut db, actor, login).await?;
            }
            _ => actor.require_role_or(Role::Admin, actor.may_rule_in(contest.id))?,
        }
        drop(db);
        for slug in contest.round.rules.problems.iter().filter(|_| matches!(ruling, Ruling::Extend { .. })) {
            if !self.visibility.may_assign(actor, slug).await? {
                return Err(Error::forbidden(msg!("problem-withdrawn")));
            }
        }
        Ok(())
    }

    /// The account that a ruling about this login would be about.
    pub async fn entrant(&self, actor: &Actor, slug: &str, login: &str) -> Result<User> {
        let mut db = self.store.read().await?;
        let contest = find_contest(&mut db, slug).await?;
        actor.require_role_or(Role::Admin, actor.may_rule_in(contest.id))?;
        find_entrant(&mut db, contest.id, login).await
    }

    /// An entrant with their entry and their clock, for the page from which they are ruled on.
    pub async fn participant(&self, actor: &Actor, contest: &Contest, login: &str) -> Result<(User, Entry, Seat)> {
        let user = self.entrant(actor, &contest.slug, login).await?;
        let entry = self.store.entry(contest.id, user.id).await?.ok_or_else(|| not_enrolled(&user))?;
        let seat = Seat::new(user.id, self.store.window_start(contest.id, user.id).await?);
        Ok((user, entry, seat))
    }

    pub async fn submission_to_strike(&self, actor: &Actor, public_id: &str) -> Result<StrikeTarget> {
        let opened = self.open_to_rule_on(actor, public_id).await?;
        if opened.contest.is_none() {
            return Err(Error::conflict(msg!("room-not-in-contest")));
        }
        let test = format!("{}/{}", opened.test.slug, opened.test.name);
        Ok(StrikeTarget { login: opened.submission.login.unwrap_or_default(), test })
    }

    /// A struck submission counts neither as right nor as wrong.
    pub async fn strike_submission(&self, actor: &Actor, public_id: &str, is_struck: bool) -> Result<()> {
        let opened = self.open_to_rule_on(actor, public_id).await?;
        let contest = opened.contest.ok_or_else(|| Error::conflict(msg!("room-not-in-contest")))?;
        let mut db = self.store.write().await?;
        db.strike_submission(opened.submission.id, is_struck).await?;
        let news = if is_struck { msg!("news-upload-struck") } else { msg!("news-upload-restored") };
        db.tell(about_upload(contest.id, &opened.submission, self.clock.now(), news)).await?;
        let action = if is_struck { msg!("ruling-struck-submission") } else { msg!("ruling-restored-submission") };
        let action = in_contest(&contest.slug, action.with("id", &public_id[..LOGGED_ID_LENGTH]));
        self.audit_log.commit_as(db, actor, opened.submission.user_id, action).await
    }

    /// Grades a late upload, which then counts at the time that it arrived. A sending is admitted whole.
    pub async fn admit(&self, actor: &Actor, public_id: &str) -> Result<()> {
        let opened = self.open_to_rule_on(actor, public_id).await?;
        let submission = &opened.submission;
        let contest = opened.contest.as_ref().ok_or_else(not_late)?;
        let attempt_id = submission.attempt_public_id.as_deref().ok_or_else(not_late)?;

        let (attempt, _) = self.attempts.open_attempt(actor, attempt_id).await?;
        let mut late_ids = vec![public_id.to_owned()];
        if attempt.is_joined() && submission.report.verdict == Verdict::Late {
            late_ids = self.store.read().await?.late_files_with(submission.id).await?;
        }
        let mut graded = Vec::new();
        for late_id in &late_ids {
            graded.push(self.grade_late(actor, late_id).await?);
        }

        // Another admin or another upload may have come first, so both are looked at again in the transaction.
        let mut db = self.store.write().await?;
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
                improvements::make_room(&mut db, current_attempt, &current).await?;
            }
            db.replace_verdict(current.id, attempt.dataset_id, &report, self.clock.now()).await?;
        }
        db.tell(about_upload(contest.id, submission, self.clock.now(), msg!("news-admitted"))).await?;
        let action = in_contest(&contest.slug, msg!("ruling-admitted", id = &public_id[..LOGGED_ID_LENGTH]));
        self.audit_log.commit_as(db, actor, submission.user_id, action).await
    }

    async fn open_to_rule_on(&self, actor: &Actor, public_id: &str) -> Result<Opened> {
        actor.require_role_or(Role::Admin, actor.is_teacher())?;
        let opened = self.results.open_submission(actor, public_id).await?;
        actor.require_role_or(
            Role::Admin,
            opened.contest.as_ref().is_some_and(|contest| actor.may_rule_in(contest.id)),
        )?;
        Ok(opened)
    }

    /// It is graded by its attempt's data, which a rejudge may have corrected since it arrived.
    async fn grade_late(&self, actor: &Actor, public_id: &str) -> Result<(Attempt, Report)> {
        let submission = self.results.open_submission(actor, public_id).await?.submission;
        let attempt_id = submission.attempt_public_id.as_deref().ok_or_else(not_late)?;
        if submission.is_freed {
            return Err(Error::conflict(msg!("space-file-is-gone")));
        }
        let _space = self.memory.for_reading(submission.upload_size).await;
        let (attempt, test) = self.attempts.open_attempt(actor, attempt_id).await?;
        let key = self.answer_keys.key(&test, attempt.dataset_id).await?;
        let upload = self.blobs.unpacked(BlobRef::Blob(submission.upload_id)).await?;
        let report = self.grading_pool.run(move || Ok(key.grade_with_diagnosis(&upload, Effort::Quick))).await?;
        Ok((attempt, report))
    }
}

fn about_upload(contest_id: ContestId, upload: &Submission, now: Moment, message: Message) -> Notice {
    Notice::ruling(contest_id, upload.user_id, now, message).about(format!("/submissions/{}", upload.public_id))
}

fn not_enrolled(user: &User) -> Error {
    Error::not_found(msg!("room-not-enrolled", login = user.login)).in_field("login")
}

fn not_late() -> Error {
    Error::conflict(msg!("room-not-late"))
}

pub(in crate::app) async fn find_entrant(db: &mut Db, contest_id: ContestId, login: &str) -> Result<User> {
    let user = users::find(db, login).await.in_field("login")?;
    if db.entry(contest_id, user.id).await?.is_none() {
        return Err(not_enrolled(&user));
    }
    Ok(user)
}

async fn enroll(db: &mut Db, contest_id: ContestId, logins: &[String]) -> Result<Effect> {
    if logins.is_empty() {
        return Err(Error::invalid(msg!("room-no-logins")).in_field("logins"));
    }
    let mut ids = Vec::new();
    for login in logins {
        let user = users::find(db, login).await.in_field("logins")?;
        ids.push(user.id);
    }
    Ok(Effect::Enrolled { count: db.enroll(contest_id, &ids).await? })
}

async fn unenroll(db: &mut Db, contest_id: ContestId, logins: &[String]) -> Result<Effect> {
    let mut ids = Vec::new();
    for login in logins {
        ids.push(find_entrant(db, contest_id, login).await?.id);
    }
    Ok(Effect::Unenrolled { count: db.unenroll(contest_id, &ids).await? })
}

async fn set_unofficial(db: &mut Db, contest: &Contest, login: &str, is_unofficial: bool) -> Result<Effect> {
    if contest.round.rules.is_homework() {
        return Err(Error::conflict(msg!("room-homework-has-no-ranks")));
    }
    let user = find_entrant(db, contest.id, login).await?;
    db.set_unofficial(contest.id, user.id, is_unofficial).await?;
    Ok(if is_unofficial { Effect::MadeUnofficial(user) } else { Effect::MadeOfficial(user) })
}

async fn extend(
    db: &mut Db,
    contest: &mut Contest,
    milliseconds: i64,
    login: Option<String>,
    now: Moment,
) -> Result<Effect> {
    let contestant = match login {
        Some(login) => Some(find_entrant(db, contest.id, &login).await?),
        None => None,
    };
    let grant = Grant { contestant: contestant.as_ref().map(|user| user.id), at: now, milliseconds };
    let given_ms = contest.round.extra_time().total(grant.contestant);
    if given_ms + milliseconds < 0 {
        let message = match given_ms {
            0 => msg!("room-nothing-to-take-back"),
            _ => msg!("room-too-much-taken-back", given = duration_text(given_ms)),
        };
        return Err(Error::invalid(message).in_field("time"));
    }
    let is_played = db.first_played_at(contest.id).await?.is_some();
    contest.round.grant(grant, is_played);
    if let Some(user_id) = grant.contestant.filter(|_| milliseconds > 0)
        && let Some(started_at) = db.window_start(contest.id, user_id).await?
    {
        let end = contest.round.deadline(Seat::new(user_id, Some(started_at)));
        if end <= now {
            return Err(Error::invalid(msg!("room-window-stays-over", end = end)).in_field("time"));
        }
    }
    db.put_contest(&contest.slug, &contest.round, now).await?;
    Ok(Effect::Extended { milliseconds, contestant })
}

async fn strike(db: &mut Db, contest_id: ContestId, login: &str, is_struck: bool) -> Result<Effect> {
    let user = find_entrant(db, contest_id, login).await?;
    db.set_struck(contest_id, user.id, is_struck).await?;
    Ok(if is_struck { Effect::Struck(user) } else { Effect::Restored(user) })
}

/// A correction is a new announcement, so that those who have read the old one are told again.
async fn announce(db: &mut Db, contest: &Contest, announcement: Announcement, now: Moment) -> Result<Effect> {
    let text = checked_text(&announcement.text, LONGEST_NOTICE).in_field("text")?;
    let effect = match announcement.replaces {
        Some(id) => Effect::Corrected(withdraw(db, contest.id, id).await?.message),
        None => Effect::Announced,
    };
    let reaches_waiting = announcement.is_for_waiting || now < contest.round.rules.start;
    let notice = Notice::ruling(contest.id, None, now, text.into());
    db.tell(Notice { kind: NewsKind::Announcement, reaches_waiting, ..notice }).await?;
    Ok(effect)
}

async fn withdraw(db: &mut Db, contest_id: ContestId, id: NewsId) -> Result<Notice> {
    db.withdraw_announcement(contest_id, id).await?.ok_or_else(|| Error::conflict(msg!("room-announcement-gone")))
}

async fn unfreeze(db: &mut Db, contest: &mut Contest, now: Moment) -> Result<Effect> {
    if !contest.round.unfreeze(now) {
        return Ok(Effect::NotFrozen);
    }
    db.put_contest(&contest.slug, &contest.round, now).await?;
    Ok(Effect::Unfrozen)
}

/// It also works while the server is still down, which has then not yet found that it missed the end.
async fn close(db: &mut Db, contest: &mut Contest, now: Moment) -> Result<Effect> {
    let closes_at = contest.round.closes_at();
    if now < closes_at {
        return Err(Error::conflict(msg!("room-close-too-early", end = contest.round.rules.local(closes_at))));
    }
    contest.round.is_end_missed = false;
    db.close_contest(contest.id).await?;
    Ok(Effect::Closed)
}
