//! Grading and storing the answers to all scored tests of a problem as one, under `one_verdict`.

use super::grader::Receipt;
use super::uploads::{self, late_report};
use super::{grading, results};
use crate::app::App;
use crate::app::access::Actor;
use crate::app::rounds::{attempts, limits};
use crate::app::runtime::upload::Upload;
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::TestId;
use crate::foundation::message::msg;
use crate::foundation::text;
use crate::grading::{Report, Verdict};
use crate::store::Db;
use crate::store::attempts::Attempt;
use crate::store::submissions::NewSubmission;
use crate::store::tests::Test;

/// A graded file that is not stored yet.
pub(in crate::app) struct GradedFile {
    attempt_id: String,
    submission: NewSubmission,
}

pub(in crate::app) struct StoredSending {
    /// The id of each file's submission, in the order given.
    pub public_ids: Vec<String>,
    pub is_repeat: bool,
}

/// Fails unless each of the `joined` tests is among those that have a file.
pub(in crate::app) fn require_all<'a>(joined: impl Iterator<Item = &'a Test>, answered: &[TestId]) -> Result<()> {
    let missing: Vec<_> = joined.filter(|test| !answered.contains(&test.id)).map(|test| test.name.as_str()).collect();
    if missing.is_empty() {
        return Ok(());
    }
    Err(Error::conflict(msg!("sending-incomplete", tests = text::list(missing))))
}

/// A single file is a whole sending only if the problem has no other scored test.
pub(in crate::app) async fn submit_as_sending(
    app: &App,
    actor: &Actor,
    attempt: &Attempt,
    slug: &str,
    upload: Upload,
    source: Option<Upload>,
) -> Result<Receipt> {
    let tests = app.store.contest_tests(attempt.contest_id).await?;
    require_all(tests.iter().filter(|test| test.slug == slug && test.is_scored()), &[attempt.test_id])?;
    let file = grade_for_sending(app, actor, &attempt.public_id, upload).await?;
    let stored = store_sending(app, actor, slug, vec![file], source, attempt.round.rules.requires_source).await?;
    let receipt = results::receipt(app, actor, &stored.public_ids[0]).await?;
    Ok(Receipt { is_repeat: stored.is_repeat, ..receipt })
}

/// Fails for a file that is not an answer, since the sending would be wrong for a mere slip. Only the screen
/// rejects here, and it never sees the expected output.
pub(in crate::app) async fn grade_for_sending(
    app: &App,
    actor: &Actor,
    attempt_id: &str,
    mut upload: Upload,
) -> Result<GradedFile> {
    let (attempt, test) = attempts::open(app, actor, attempt_id).await?;
    let _space = app.memory.for_upload(upload.weight()?, false).await;
    let submission = grading::grade(app, &attempt, &test, upload, None).await?;
    if submission.report.verdict == Verdict::Rejected {
        let advice = submission.report.remarks.into_iter().next().unwrap_or_else(|| msg!("verdict-rejected"));
        return Err(Error::invalid(msg!("sending-unusable", test = test.name).with_message("cause", advice)));
    }
    Ok(GradedFile { attempt_id: attempt.public_id, submission })
}

/// `files` has one file for each scored test of `slug`. The source is kept with the first.
pub(in crate::app) async fn store_sending(
    app: &App,
    actor: &Actor,
    slug: &str,
    mut files: Vec<GradedFile>,
    source: Option<Upload>,
    needs_source: bool,
) -> Result<StoredSending> {
    let source = uploads::pack_source(app, actor, source, needs_source).await?;
    if let Some(first) = files.first_mut().and_then(|file| file.submission.in_contest.as_mut()) {
        first.source = source;
    }
    // The files are known as one sending by their time, which is that of the last one's last byte.
    let received_at = files.iter().map(|file| file.submission.received_at).max().unwrap_or_default();
    let has_fault = files.iter().any(|file| file.submission.report.verdict == Verdict::Unjudged);
    for GradedFile { submission, .. } in &mut files {
        submission.received_at = received_at;
        if has_fault && submission.report.verdict != Verdict::Unjudged {
            submission.report = Report::plain(Verdict::Unjudged, msg!("unjudged"));
        }
    }
    let slug = slug.to_owned();
    app.store.write_together(move |db| Box::pin(insert_sending(db, slug, files))).await
}

/// Decides inside the transaction, and writes nothing before all is decided.
async fn insert_sending(db: &mut Db, slug: String, files: Vec<GradedFile>) -> Result<StoredSending> {
    let attempts = current_attempts(db, &files).await?;
    let (Some(first), Some(file)) = (attempts.first(), files.first()) else {
        return Err(Error::invalid(msg!("no-answer")));
    };
    let received_at = file.submission.received_at;
    let is_late = received_at >= first.expires_at();
    let is_graded = attempts.iter().any(|attempt| attempt.verdict.is_some());
    if first.has_uploads
        && let Some(public_ids) = repeated(db, &files, !is_late && !is_graded).await?
    {
        return Ok(StoredSending { public_ids, is_repeat: true });
    }
    if is_graded || !is_late {
        limits::allowance(db, first, &slug, received_at).await?.require_a_try(received_at)?;
    }
    if is_graded {
        return Err(Error::conflict(msg!("attempt-graded")));
    }
    let mut public_ids = Vec::new();
    let mut ids = Vec::new();
    for GradedFile { mut submission, .. } in files {
        if is_late {
            submission.report = late_report(received_at, first);
        }
        ids.extend(db.add_submission(&submission).await?);
        public_ids.push(submission.public_id);
    }
    db.join_answers(&ids).await?;
    Ok(StoredSending { public_ids, is_repeat: false })
}

/// Fails if a rejudge or a new set of inputs came between while the files were graded.
async fn current_attempts(db: &mut Db, files: &[GradedFile]) -> Result<Vec<Attempt>> {
    let mut attempts = Vec::<Attempt>::new();
    for GradedFile { attempt_id, submission } in files {
        let attempt = db.attempt(attempt_id).await?.ok_or_else(|| Error::not_found(msg!("unknown-attempt")))?;
        attempt.require_standing()?;
        let has_same_data =
            (attempt.revision_id, attempt.dataset_id) == (submission.revision_id, submission.dataset_id);
        if !has_same_data || attempts.first().is_some_and(|first| first.number != attempt.number) {
            return Err(Error::conflict(msg!("sending-overtaken")));
        }
        attempts.push(attempt);
    }
    Ok(attempts)
}

/// The same files again get their first result, unless that was "late" and they are in time now.
async fn repeated(db: &mut Db, files: &[GradedFile], is_in_time: bool) -> Result<Option<Vec<String>>> {
    let mut public_ids = Vec::new();
    for file in files {
        match db.twin_of(&file.submission).await? {
            Some((public_id, report)) if !(report.verdict == Verdict::Late && is_in_time) => public_ids.push(public_id),
            _ => return Ok(None),
        }
    }
    Ok(Some(public_ids))
}
