//! The transaction that stores a hand-in. It decides inside, where no other upload, repair or extension can come between.

use super::improvements;
use crate::app::rounds::limits;
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::ids::SubmissionId;
use crate::foundation::message::msg;
use crate::grading::{Report, Verdict};
use crate::store::attempts::Attempt;
use crate::store::submissions::{NewSubmission, Twin};
use crate::store::tests::Test;
use crate::store::{Db, Transaction};

/// What a submission takes up besides its upload: its row, report and index entries, generously.
const BYTES_PER_SUBMISSION: i64 = 2048;

pub(super) struct HandIn {
    /// That of the first answer.
    pub test: Test,
    pub answers: Vec<NewSubmission>,
    pub is_joined: bool,
    pub anonymous_budget: i64,
}

pub(super) struct Stored {
    pub hand_in: SubmissionId,
    /// One for each answer.
    pub public_ids: Vec<String>,
    /// The whole report on the first.
    pub report: Report,
    /// The same bytes were sent before, and these are those submissions.
    pub is_repeat: bool,
}

pub(super) async fn store(
    db: &mut Transaction,
    HandIn { test, mut answers, is_joined, anonymous_budget }: HandIn,
) -> Result<Stored> {
    // The same output with a source is kept too, as its sender may want to go on from that source.
    let has_source = answers.first().is_some_and(|first| first.source.is_some());
    let repeat = match current_attempt(db, &mut answers).await? {
        Some(attempt) => place_in_round(db, attempt, &test, &mut answers).await?,
        None if is_joined && !has_source => repeated(db, &answers, false).await?,
        None => None,
    };
    if let Some(repeat) = repeat {
        return Ok(repeat);
    }
    let mut ids = Vec::new();
    for answer in &answers {
        if answer.user_id.is_none() {
            spend_anonymously(db, answer.upload.packed_size() + BYTES_PER_SUBMISSION, anonymous_budget).await?;
        }
        ids.extend(db.add_submission(answer, is_joined || has_source).await?);
    }
    let Some(&hand_in) = ids.first() else {
        return repeated(db, &answers, false).await?.ok_or_else(|| Error::internal("a repeat has no original"));
    };
    if is_joined {
        db.join_answers(&ids).await?;
    }
    let public_ids = answers.iter().map(|answer| answer.public_id.clone()).collect();
    Ok(Stored { hand_in, public_ids, report: answers.swap_remove(0).report, is_repeat: false })
}

/// That of the first answer, unless it is practice. If a rejudge has corrected the data while the answers were graded,
/// they wait to be graded again.
async fn current_attempt(db: &mut Db, answers: &mut [NewSubmission]) -> Result<Option<Attempt>> {
    let mut first: Option<Attempt> = None;
    let mut must_wait = false;
    for answer in answers.iter_mut() {
        let Some(in_contest) = &answer.in_contest else { return Ok(None) };
        let attempt = db.attempt_by_id(in_contest.attempt_id).await?;
        attempt.require_standing()?;
        if first.as_ref().is_some_and(|first| first.number != attempt.number) {
            return Err(Error::conflict(msg!("sending-overtaken")));
        }
        must_wait |= (answer.revision_id, answer.dataset_id) != (attempt.revision_id, attempt.dataset_id);
        must_wait |= answer.report.verdict == Verdict::Waiting;
        answer.revision_id = attempt.revision_id;
        answer.dataset_id = attempt.dataset_id;
        first.get_or_insert(attempt);
    }
    if must_wait {
        answers.iter_mut().for_each(|answer| answer.report = Report::waiting());
    }
    Ok(first)
}

/// Applies the round's clock and limits. Returns the earlier hand-in, if this one repeats it.
async fn place_in_round(
    db: &mut Transaction,
    mut attempt: Attempt,
    test: &Test,
    answers: &mut [NewSubmission],
) -> Result<Option<Stored>> {
    let stays_open = test.scoring.measure.has_objective();
    if stays_open && attempt.verdict.is_some() {
        attempt = improvements::carry_over(db, attempt, &mut answers[0]).await?;
    }
    let received_at = answers[0].received_at;
    let is_late = received_at >= attempt.expires_at();
    let has_ended = attempt.verdict.is_some();
    if attempt.has_uploads
        && let Some(repeat) = repeated(db, answers, !is_late && (stays_open || !has_ended)).await?
    {
        return Ok(Some(repeat));
    }
    if has_ended || !is_late {
        limits::allowance(db, &attempt, test, received_at).await?.require_a_try(received_at)?;
    }
    if has_ended && !stays_open {
        return Err(Error::conflict(msg!("attempt-graded")));
    }
    for answer in answers.iter_mut().filter(|_| is_late) {
        answer.report = Report::plain(Verdict::Late, msg!("late", received = received_at, end = attempt.expires_at()));
    }
    Ok(None)
}

/// The same files again get their first result, unless that was "late" and they are in time now.
async fn repeated(db: &mut Db, answers: &[NewSubmission], is_in_time: bool) -> Result<Option<Stored>> {
    let mut twins = Vec::<Twin>::new();
    for answer in answers {
        let Some(twin) = db.twin_of(answer).await? else { return Ok(None) };
        let is_from_elsewhere = twins.first().is_some_and(|first| first.hand_in != twin.hand_in);
        if is_from_elsewhere || (twin.report.verdict == Verdict::Late && is_in_time) {
            return Ok(None);
        }
        twins.push(twin);
    }
    let public_ids = twins.iter().map(|twin| twin.public_id.clone()).collect();
    let Twin { hand_in, report, .. } = twins.swap_remove(0);
    Ok(Some(Stored { hand_in, public_ids, report, is_repeat: true }))
}

pub(in crate::app) async fn spend_anonymously(db: &mut Transaction, bytes: i64, budget: i64) -> Result<()> {
    let is_spent = db.spend_anonymous_bytes(bytes, budget).await?;
    if is_spent { Ok(()) } else { Err(Error::new(Kind::Full, msg!("anonymous-budget"))) }
}
