//! A test with an objective stays open after a graded upload. Each improvement is still an attempt of its own, so that
//! it can be struck, frozen and rejudged like any other, but nobody has to ask for it.

use crate::foundation::error::Result;
use crate::foundation::ids::{self, SubmissionId};
use crate::foundation::time::Moment;
use crate::store::attempts::{Attempt, NewAttempt};
use crate::store::submissions::NewSubmission;
use crate::store::{Db, Transaction};

/// Moves an upload from an attempt that has ended to the latest at its test, and returns that one.
pub(super) async fn carry_over(db: &mut Db, ended: Attempt, new: &mut NewSubmission) -> Result<Attempt> {
    let last = db.last_attempt(ended.user_id, ended.contest_id, ended.test_id).await?.unwrap_or(ended);
    last.require_standing()?;
    if let Some(in_contest) = &mut new.in_contest {
        in_contest.attempt_id = last.id;
    }
    Ok(last)
}

/// Gives an upload that is being graded an attempt that no other upload has ended.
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
