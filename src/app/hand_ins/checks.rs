//! Grades the answers that were stored to wait for a checker.

use std::time::{Duration, Instant};

use super::grading::{Graded, Grader};
use super::{improvements, mix_ups};
use crate::app::App;
use crate::app::access::Actor;
use crate::app::blobs::{self, BlobRef};
use crate::app::rounds::limits;
use crate::app::runtime::jobs::{Job, Running};
use crate::app::runtime::memory::LARGEST_ORDINARY;
use crate::app::runtime::turns::CheckerQueue;
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::ids::SubmissionId;
use crate::foundation::machine;
use crate::foundation::message::{Message, msg};
use crate::grading::{Report, Verdict};
use crate::store::Transaction;
use crate::store::answers::StoredAnswer;
use crate::store::attempts::Attempt;
use crate::store::rejudging::IssuedInput;
use crate::store::tests::Test;

/// An answer that has waited so long takes a corrected checker, since its own may be hanging.
const OVERDUE: Duration = Duration::from_secs(2);

/// An answer with its verdict, which is not stored yet.
struct Checked {
    answer: StoredAnswer,
    /// What its attempt had when the check began.
    issued: IssuedInput,
    graded_by: IssuedInput,
    graded: Graded,
}

pub(super) fn start(app: &App, hand_in: SubmissionId) -> Running {
    app.jobs.start(Job::Check(hand_in), wait_and_check(app.clone(), hand_in))
}

/// Starts what a restart or a fault has left waiting.
pub(in crate::app) async fn start_all(app: &App) -> Result<()> {
    let waiting = app.store.read().await?.waiting_hand_ins().await?;
    waiting.into_iter().for_each(|hand_in| drop(start(app, hand_in)));
    Ok(())
}

async fn wait_and_check(app: App, hand_in: SubmissionId) -> Result<()> {
    let began = Instant::now();
    let answers = app.store.read().await?.waiting_answers(hand_in).await?;
    let Some(first) = answers.first() else { return Ok(()) };
    let test = app.store.test_at(first.revision_id).await?;
    // With one place in the queue for each sender, a zip of many answers delays others by one check at a time.
    let _own_turn = match first.user_id {
        Some(user_id) => Some(app.turns.checks.turn((user_id, test.slug.clone()), 1).await),
        None => None,
    };
    let is_large = answers.iter().any(|answer| answer.upload_size.unsigned_abs() > LARGEST_ORDINARY);
    let is_practice = first.contest_id.is_none();
    // Large practice shares one queue, or strangers could fill the memory from as many as there are problems.
    let queue = CheckerQueue { slug: Some(test.slug).filter(|_| !(is_large && is_practice)), is_practice, is_large };
    // A program's run is partly spent waiting for the kernel, so there are places to spare.
    let _turn = app.turns.checkers.turn(queue, if is_large { 1 } else { machine::cores() + 2 }).await;
    // The first answer that is graded ends the attempt, so the sender's earlier ones go first.
    loop {
        let next = app.store.read().await?.waiting_ahead_of(first).await?.unwrap_or(hand_in);
        if check(&app, next, began).await? && next == hand_in {
            return Ok(());
        }
    }
}

/// Returns false if a rejudge has corrected the data meanwhile, so that it must be checked again.
async fn check(app: &App, hand_in: SubmissionId, began: Instant) -> Result<bool> {
    let answers = app.store.read().await?.waiting_answers(hand_in).await?;
    let Some(first) = answers.first() else { return Ok(true) };
    let test = app.store.test_at(first.revision_id).await?;
    let mut all = Vec::new();
    for answer in answers {
        all.push(check_one(app, answer, began).await?);
    }
    // Joined answers are all graded, or none is.
    let mut reports = all.iter().map(|checked| &checked.graded.report);
    if let Some(ungraded) = reports.find(|report| !report.verdict.is_graded()).cloned() {
        for checked in all.iter_mut().filter(|checked| checked.graded.report.verdict.is_graded()) {
            checked.graded = ungraded.clone().for_contestant().into();
        }
    }
    app.store.write_together(move |db| Box::pin(settle(db, test, all))).await
}

async fn check_one(app: &App, answer: StoredAnswer, began: Instant) -> Result<Checked> {
    let attempt = match answer.attempt_id {
        Some(id) => Some(app.store.read().await?.attempt_by_id(id).await?),
        None => None,
    };
    let issued = attempt.as_ref().map_or(answer.input(), Attempt::input);
    let keeps_checker = attempt.is_some() && began.elapsed() < OVERDUE;
    let mut graded_by = with_working_checker(app, issued, keeps_checker).await?;
    let graded = loop {
        tokio::select! {
            graded = grade(app, &answer, graded_by, attempt.as_ref()) => break graded,
            corrected = next_correction(app, issued, graded_by) => graded_by = corrected?,
        }
    };
    let graded = match graded {
        Err(error) if error.kind != Kind::Unavailable => Report::unjudged(error.message).into(),
        graded => graded?,
    };
    Ok(Checked { answer, issued, graded_by, graded })
}

/// Ends only if the checker is corrected while it runs.
async fn next_correction(app: &App, issued: IssuedInput, running: IssuedInput) -> Result<IssuedInput> {
    loop {
        tokio::time::sleep(OVERDUE).await;
        let latest = with_working_checker(app, issued, false).await?;
        if latest != running {
            return Ok(latest);
        }
    }
}

/// A round keeps its checker until a rejudge, so that everyone is graded alike, unless that checker has failed.
async fn with_working_checker(app: &App, issued: IssuedInput, keeps_checker: bool) -> Result<IssuedInput> {
    let test = app.store.test_at(issued.revision_id).await?;
    let Some(current) = app.store.test(&test.slug, &test.name).await? else { return Ok(issued) };
    // Objectives of two kinds could not be ranked together.
    let is_corrected = current.version_id != test.version_id && current.scoring.measure == test.scoring.measure;
    if !is_corrected || (keeps_checker && !app.store.read().await?.has_checker_failed(test.version_id).await?) {
        return Ok(issued);
    }
    let same_input = app.store.read().await?.latest_with_input(issued, current.version_id).await?;
    // The answer of a personal input stays, since only a rejudge runs a corrected solver.
    let is_generated = test.recipe.is_some() && current.recipe.is_some();
    let personal = IssuedInput { revision_id: current.revision_id, ..issued };
    Ok(same_input.unwrap_or(if is_generated { personal } else { issued }))
}

async fn grade(app: &App, answer: &StoredAnswer, input: IssuedInput, attempt: Option<&Attempt>) -> Result<Graded> {
    let test = app.store.test_at(input.revision_id).await?;
    let grader = Grader::new(app, &test, input.dataset_id, attempt).await?;
    let upload = blobs::unpacked(app, BlobRef::Blob(answer.upload_id)).await?;
    let graded = tokio::task::spawn_blocking(move || grader.grade(&upload)).await.map_err(Error::internal)?;
    let sender = match answer.user_id.filter(|_| graded.fingerprint.is_some()) {
        Some(id) => Actor::standing_in_for(app.store.read().await?.user_by_id(id).await?),
        None => Actor::Stranger,
    };
    mix_ups::look_for(app, &sender, &test, attempt, graded).await
}

async fn settle(db: &mut Transaction, test: Test, mut all: Vec<Checked>) -> Result<bool> {
    // The sender may have been erased meanwhile, and the ids given to someone else's answers.
    if !db.changed_since(&all.iter().map(|checked| &checked.answer).collect::<Vec<_>>()).await?.is_empty() {
        return Ok(true);
    }
    let mut first_attempt = None;
    for checked in &all {
        let Some(attempt_id) = checked.answer.attempt_id else { continue };
        let attempt = db.attempt_by_id(attempt_id).await?;
        if attempt.input() != checked.issued {
            return Ok(false);
        }
        first_attempt.get_or_insert(attempt);
    }
    let has_rival =
        !test.scoring.measure.has_objective() && first_attempt.as_ref().is_some_and(|one| one.verdict.is_some());
    if let Some(attempt) = first_attempt
        && let Some(cause) = find_place(db, attempt, &test, &all[0].answer).await?
    {
        all.iter_mut().for_each(|checked| checked.graded = Report::plain(Verdict::Late, cause.clone()).into());
    }
    for Checked { answer, graded_by, graded, .. } in &all {
        db.settle(answer.id, *graded_by, &graded.report, graded.copied_from).await?;
    }
    if has_rival {
        db.recount(all[0].answer.id).await?;
    }
    Ok(true)
}

/// Gives an improvement an attempt of its own. Returns why an answer cannot count after all, if an earlier one has ended
/// its attempt or spent the last try while it waited.
async fn find_place(
    db: &mut Transaction,
    attempt: Attempt,
    test: &Test,
    answer: &StoredAnswer,
) -> Result<Option<Message>> {
    if attempt.verdict.is_some() && !test.scoring.measure.has_objective() {
        // An answer that a rejudge or an admission has graded meanwhile had cost nothing, and must not cost this one.
        return Ok(db.has_spent_answer(attempt.id).await?.then(|| msg!("attempt-graded")));
    }
    let allowance = limits::allowance(db, &attempt, test, answer.received_at).await?;
    if let Err(refusal) = allowance.require_a_try(answer.received_at) {
        return Ok(Some(refusal.message));
    }
    if attempt.verdict.is_some() {
        if let Err(refusal) = attempt.require_standing() {
            return Ok(Some(refusal.message));
        }
        improvements::make_room(db, attempt, answer.id, answer.received_at).await?;
    }
    Ok(None)
}
