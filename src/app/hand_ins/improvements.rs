//! A test with an objective stays open after a graded upload. Each improvement is still an attempt of its own, so that
//! it can be struck, frozen and rejudged like any other, but nobody has to ask for it.

use crate::app::rounds::limits;
use crate::foundation::error::Result;
use crate::foundation::ids::{self, SubmissionId};
use crate::foundation::time::Moment;
use crate::grading::Verdict;
use crate::store::Transaction;
use crate::store::attempts::{Attempt, NewAttempt};
use crate::store::submissions::NewSubmission;

/// Moves an upload from an attempt that has ended to the one that it belongs to, and returns that one. A repeat and a
/// late upload stay with the latest attempt, and begin no new one.
pub(in crate::app) async fn carry_over(
    db: &mut Transaction,
    ended: Attempt,
    new: &mut NewSubmission,
    slug: &str,
) -> Result<Attempt> {
    let last = db.last_attempt(ended.user_id, ended.contest_id, ended.test_id).await?.unwrap_or(ended);
    last.require_standing()?;
    assign(new, &last);
    // A file that was late may be sent again once the deadline has moved.
    let is_repeat = db.twin_of(new).await?.is_some_and(|twin| twin.report.verdict != Verdict::Late);
    if last.verdict.is_none() || new.received_at >= last.deadline() || is_repeat {
        return Ok(last);
    }
    // An upload that the limits refuse must not leave an attempt behind, to run out and count as wrong.
    limits::allowance(db, &last, slug, new.received_at).await?.require_a_try(new.received_at)?;
    let next = begin_after(db, last, new.received_at).await?;
    assign(new, &next);
    Ok(next)
}

/// Gives an upload that is graded only after it was stored an attempt that no other upload has ended.
pub(in crate::app) async fn make_room(
    db: &mut Transaction,
    ended: Attempt,
    id: SubmissionId,
    received_at: Moment,
) -> Result<()> {
    let mut last = db.last_attempt(ended.user_id, ended.contest_id, ended.test_id).await?.unwrap_or(ended);
    if last.verdict.is_some() {
        last = begin_after(db, last, received_at).await?;
    }
    db.assign_to_attempt(id, last.id).await
}

async fn begin_after(db: &mut Transaction, last: Attempt, started_at: Moment) -> Result<Attempt> {
    let next = NewAttempt {
        public_id: ids::unguessable(),
        user_id: last.user_id,
        contest_id: last.contest_id,
        test_id: last.test_id,
        number: last.number + 1,
        revision_id: last.revision_id,
        is_personal: false,
        started_at,
        timer_ends_at: None,
        grants_before: last.round.extra_time().grant_count() as i64,
    };
    db.add_attempt(&next, last.dataset_id).await?;
    Ok(db.attempt(&next.public_id).await?.unwrap_or(last))
}

fn assign(new: &mut NewSubmission, attempt: &Attempt) {
    if let Some(in_contest) = &mut new.in_contest {
        in_contest.attempt_id = attempt.id;
    }
}
