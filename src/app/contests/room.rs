//! What an admin decides while a contest runs.

use std::sync::Arc;

use crate::app::accounts::users;
use crate::app::actor::Actor;
use crate::app::audit::AuditLog;
use crate::app::contests::attempts::Attempts;
use crate::app::contests::view::find_contest;
use crate::app::runtime::blobs::{BlobRef, Blobs};
use crate::app::runtime::clock::Clock;
use crate::app::runtime::memory::Memory;
use crate::app::runtime::pool::Pool;
use crate::app::submissions::answer_keys::AnswerKeys;
use crate::app::submissions::results::Results;
use crate::contest::Grant;
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::ContestId;
use crate::foundation::time::duration_text;
use crate::grading::Verdict;
use crate::store::Db;
use crate::store::Store;
use crate::store::contests::Entry;
use crate::store::users::Role;

const LONGEST_ANNOUNCEMENT: usize = 2000;

pub enum Ruling {
    Enroll(Vec<String>),
    EnrollAll,
    /// For one contestant, or else for all. Less than nothing takes extra time back.
    Extend {
        milliseconds: i64,
        login: Option<String>,
    },
    Strike {
        login: String,
        is_struck: bool,
    },
    Announce(String),
    Unfreeze,
}

fn not_late() -> Error {
    Error::conflict("This submission is not a late one.")
}

fn check_taking_back(given_ms: i64, change_ms: i64) -> Result<()> {
    if given_ms + change_ms >= 0 {
        return Ok(());
    }
    let given = if given_ms > 0 { duration_text(given_ms) } else { "none".into() };
    Err(Error::invalid(format!(
        "only extra time can be taken back, and {given} was given; to end the round sooner, change its duration"
    )))
}

async fn entry_of(db: &mut Db, contest_id: ContestId, login: &str) -> Result<Entry> {
    let user = users::find(db, login).await?;
    db.entry(contest_id, user.id)
        .await?
        .ok_or_else(|| Error::not_found(format!("\"{}\" is not enrolled in this contest", user.login)))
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
}

impl Room {
    /// Returns what was done.
    pub async fn rule(&self, actor: &Actor, slug: &str, ruling: Ruling) -> Result<String> {
        actor.require(Role::Admin)?;
        let mut db = self.store.write().await?;
        let mut contest = find_contest(&mut db, slug).await?;
        let (id, now, mut subject) = (contest.id, self.clock.now(), None);
        let action = match ruling {
            Ruling::Enroll(logins) => {
                let mut ids = Vec::new();
                for login in logins {
                    ids.push(users::find(&mut db, &login).await?.id);
                }
                format!("enrolled {} more", db.enroll(id, &ids).await?)
            }
            Ruling::EnrollAll => format!("enrolled {} more", db.enroll_all_contestants(id).await?),
            Ruling::Extend { milliseconds, login } => {
                if let Some(login) = &login {
                    subject = Some(entry_of(&mut db, id, login).await?.user_id);
                }
                let before = contest.round.clone();
                check_taking_back(before.extra_time().total(subject), milliseconds)?;
                let is_played = db.first_attempt_at(id).await?.is_some();
                contest.round.grant(Grant { contestant: subject, at: now, milliseconds }, is_played);
                let (verb, time) =
                    (if milliseconds > 0 { "extended" } else { "shortened" }, duration_text(milliseconds.abs()));
                let (whom, end) = (
                    if login.is_some() { "one contestant" } else { "all" },
                    contest.round.rules.local(contest.round.deadline(subject)),
                );
                let reopening = super::view::reopening(&before, &contest.round, now)
                    .map(|warning| format!(". {warning}"))
                    .unwrap_or_default();
                format!("{verb} by {time} for {whom}, to end at {end}{reopening}")
            }
            Ruling::Strike { login, is_struck } => {
                let entry = entry_of(&mut db, id, &login).await?;
                db.save_entry(id, Entry { is_struck, ..entry }).await?;
                subject = Some(entry.user_id);
                format!("{} a contestant", if is_struck { "struck" } else { "restored" })
            }
            Ruling::Announce(text) => {
                if !(1..=LONGEST_ANNOUNCEMENT).contains(&text.trim().chars().count()) {
                    return Err(Error::invalid(format!(
                        "an announcement has from 1 to {LONGEST_ANNOUNCEMENT} characters"
                    )));
                }
                db.announce(id, now, text.trim()).await?;
                // It changes no standings, so the contest is not saved again.
                let action = format!("{slug}: made an announcement");
                return self.audit_log.commit_as(db, actor, None, &action).await.map(|()| action);
            }
            Ruling::Unfreeze if contest.round.unfreeze(now) => "unfroze the scoreboard".into(),
            Ruling::Unfreeze => return Ok(format!("{slug}: the scoreboard is not frozen, so nothing changed")),
        };
        db.put_contest(slug, &contest.round).await?;
        let action = format!("{slug}: {action}");
        self.audit_log.commit_as(db, actor, subject, &action).await?;
        Ok(action)
    }

    /// A struck submission counts neither as right nor as wrong.
    pub async fn strike_submission(&self, actor: &Actor, public_id: &str, is_struck: bool) -> Result<()> {
        actor.require(Role::Admin)?;
        let opened = self.results.open_submission(actor, public_id).await?;
        let contest = opened.contest.ok_or_else(|| Error::conflict("Only a contest submission can be struck."))?;
        let mut db = self.store.write().await?;
        db.strike_submission(opened.submission.id, is_struck).await?;
        let action = format!(
            "{}: {} the submission {}",
            contest.slug,
            if is_struck { "struck" } else { "restored" },
            &public_id[..6]
        );
        self.audit_log.commit_as(db, actor, opened.submission.user_id, &action).await
    }

    /// Grades a late upload, which then counts at the time that it arrived.
    pub async fn admit(&self, actor: &Actor, public_id: &str) -> Result<()> {
        actor.require(Role::Admin)?;
        let opened = self.results.open_submission(actor, public_id).await?;
        let submission = &opened.submission;
        let _space = self.memory.for_reading(submission.upload_size).await;
        // By its attempt's data, which a rejudge may have corrected since.
        let (issued, test) =
            self.attempts.open_attempt(actor, submission.attempt_public_id.as_deref().ok_or_else(not_late)?).await?;
        let (key, upload) = (
            self.answer_keys.key(&test, issued.dataset_id).await?,
            self.blobs.unpacked(BlobRef::Blob(submission.upload_id)).await?,
        );
        let report = self.grading_pool.run(move || Ok(key.grade_with_diagnosis(&upload))).await?;

        let mut db = self.store.write().await?;
        let is_late = db.submission(public_id).await?.is_some_and(|current| current.report.verdict == Verdict::Late);
        let attempt = db.attempt(&issued.public_id).await?;
        let (true, Some(contest), Some(attempt)) = (is_late, &opened.contest, attempt) else {
            return Err(not_late());
        };
        if attempt.verdict.is_some() {
            return Err(Error::conflict("Its attempt already has a graded upload."));
        }
        db.replace_verdict(submission.id, issued.dataset_id, &report, self.clock.now()).await?;
        self.audit_log
            .commit_as(
                db,
                actor,
                submission.user_id,
                &format!("{}: admitted the late submission {}", contest.slug, &public_id[..6]),
            )
            .await
    }
}
