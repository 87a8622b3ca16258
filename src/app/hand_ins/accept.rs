//! The one way in for answers, in practice and in rounds.
//!
//! A **hand-in** is one answer, or the answers to joined tests, which stand or fall together. [`prepare`] grades each, unless
//! that takes a checker. [`accept`] stores them in one transaction, and starts their check.

use std::time::Duration;

use tokio::sync::OwnedSemaphorePermit;
use tokio::time::Instant;

use super::grading::{Graded, Grader};
use super::placing::{self, HandIn, Stored};
use super::results::{self, Receipt};
use super::{checks, mix_ups, space};
use crate::app::App;
use crate::app::access;
use crate::app::access::Actor;
use crate::app::problems::{catalog, visibility};
use crate::app::rounds::attempts::{self, Place};
use crate::app::rounds::devices;
use crate::app::rounds::{offered, taking};
use crate::app::runtime::jobs::Running;
use crate::app::runtime::upload::Upload;
use crate::contest::disclosure::SentIn;
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::ids::UserId;
use crate::foundation::ids::{self, TestId};
use crate::foundation::message::msg;
use crate::foundation::text;
use crate::grading::Verdict;
use crate::grading::source_code;
use crate::store::attempts::Attempt;
use crate::store::blobs::Blob;
use crate::store::submissions::{InContest, NewSubmission};
use crate::store::tests::Test;

pub const LARGEST_SOURCE: u64 = 512 * 1024;

/// What the server grants a sender.
#[derive(Clone, Copy)]
pub struct Terms {
    /// How many bytes uploads without an account may take up in all.
    pub anonymous_budget: i64,
    /// How long they wait for a checker's verdict, if not for as long as it takes.
    pub patience: Option<Duration>,
}

/// An answer that is not stored yet.
pub(super) struct Prepared {
    pub test: Test,
    pub attempt: Option<Attempt>,
    pub submission: NewSubmission,
}

pub(super) struct Accepted {
    pub stored: Stored,
    pub check: Option<Running>,
}

impl Terms {
    pub(super) async fn wait_for(self, checks: impl IntoIterator<Item = Running>) {
        let deadline = self.patience.map(|patience| Instant::now() + patience);
        for check in checks {
            check.wait(deadline).await;
        }
    }
}

pub async fn in_practice(
    app: &App,
    actor: &Actor,
    slug: &str,
    name: &str,
    upload: Upload,
    source: Option<Upload>,
    terms: Terms,
) -> Result<Receipt> {
    let test = catalog::test(app, actor, slug, name).await?;
    let answer = prepare(app, actor, test.clone(), None, upload).await?;
    let accepted = accept(app, vec![answer], source, terms).await?;
    receipt(app, actor, accepted, &test, None, terms).await
}

pub async fn to_attempt(
    app: &App,
    actor: &Actor,
    public_id: &str,
    upload: Upload,
    source: Option<Upload>,
    terms: Terms,
) -> Result<Receipt> {
    let turn = take_turn(app, actor).await?;
    in_turn(app, actor, turn, public_id, upload, source, terms).await
}

/// For an input that needs no taking.
pub async fn to_shared_input(
    app: &App,
    actor: &Actor,
    place: Place<'_>,
    upload: Upload,
    source: Option<Upload>,
    terms: Terms,
) -> Result<Receipt> {
    let turn = take_turn(app, actor).await?;
    let last = offered::last_attempt(app, actor, place).await?;
    let (public_id, upload) = attempt_for_shared(app, actor, place, last, upload).await?;
    in_turn(app, actor, turn, &public_id, upload, source, terms).await
}

/// The id of the attempt that such an answer belongs to: the sender's `last` one, or else one that begins with it.
pub(super) async fn attempt_for_shared(
    app: &App,
    actor: &Actor,
    place: Place<'_>,
    last: Option<Attempt>,
    mut upload: Upload,
) -> Result<(String, Upload)> {
    // A double click must not spend a second try.
    if let Some(ended) = last.filter(|last| last.verdict.is_some() && !last.is_void) {
        let _space = app.memory.for_upload(upload.weight()?, false).await;
        let digest;
        (digest, upload) = app.pools.grading.run(move || Ok((ids::digest(&upload.answer()?), upload))).await?;
        if app.store.read().await?.was_ended_by(ended.id, &digest).await? {
            return Ok((ended.public_id, upload));
        }
    }
    Ok((taking::take_for_answer(app, actor, place, upload.received_at).await?.public_id, upload))
}

async fn in_turn(
    app: &App,
    actor: &Actor,
    turn: OwnedSemaphorePermit,
    public_id: &str,
    upload: Upload,
    source: Option<Upload>,
    terms: Terms,
) -> Result<Receipt> {
    let (attempt, test) = attempts::open(app, actor, public_id).await?;
    let sent_in = attempt.sent_in();
    let answer = prepare(app, actor, test.clone(), Some(attempt), upload).await?;
    let accepted = accept(app, vec![answer], source, terms).await?;
    drop(turn);
    receipt(app, actor, accepted, &test, Some(sent_in), terms).await
}

/// Waits until the account's earlier uploads to rounds are stored. Its later ones wait until the permit is dropped.
pub(super) async fn take_turn(app: &App, actor: &Actor) -> Result<OwnedSemaphorePermit> {
    let turn = app.turns.uploads.turn(actor.account()?.id, 1).await;
    // The log then shows which of someone's uploads came first, which decides the one that counts.
    tracing::info!("took its turn");
    Ok(turn)
}

pub(super) async fn prepare(
    app: &App,
    actor: &Actor,
    test: Test,
    attempt: Option<Attempt>,
    mut upload: Upload,
) -> Result<Prepared> {
    if let Some(attempt) = &attempt {
        require_player(app, actor, attempt).await?;
        devices::admit(app, actor, attempt.contest_id, &attempt.round.rules, attempt.own_clock().contestant).await?;
    }
    let dataset_id = attempt.as_ref().map_or(test.dataset_id, |attempt| attempt.dataset_id);
    let weight = upload.weight()?;
    let _space = app.memory.for_upload(weight, attempt.is_none()).await;
    let grader = Grader::new(app, &test, dataset_id, attempt.as_ref()).await?;
    let (size, right_size) = (weight.saturating_add(grader.data_size()), grader.right_size(&test));
    let (file_name, received_at) = (upload.file_name.take(), upload.received_at);
    let grade = move || {
        let bytes = upload.answer()?;
        Ok((grader.grade_unless_checked(&bytes), Blob::pack(&bytes)?))
    };
    let (graded, upload) = app.pools.grading.run_if_large(size as i64, grade).await?;
    let owner_id = attempt.as_ref().map(|attempt| attempt.user_id).or(actor.user_id());
    if let Some(user_id) = owner_id {
        space::require_room(app, user_id, &upload, right_size).await?;
    }
    let Graded { report, copied_from, .. } = mix_ups::look_for(app, actor, &test, attempt.as_ref(), graded).await?;
    let sender_id = actor.user_id().filter(|&sender| Some(sender) != owner_id);
    let in_contest = |attempt: &Attempt| InContest {
        contest_id: attempt.contest_id,
        attempt_id: attempt.id,
        copied_from,
        sender_id,
    };
    let submission = NewSubmission {
        public_id: ids::unguessable(),
        test_id: test.id,
        revision_id: test.revision_id,
        dataset_id,
        user_id: owner_id,
        upload,
        file_name,
        received_at,
        report,
        source: None,
        in_contest: attempt.as_ref().map(in_contest),
    };
    Ok(Prepared { test, attempt, submission })
}

/// The source is kept with the first answer. In a round, the caller holds the sender's turn.
pub(super) async fn accept(
    app: &App,
    mut answers: Vec<Prepared>,
    source: Option<Upload>,
    terms: Terms,
) -> Result<Accepted> {
    let first = answers.first().ok_or_else(|| Error::invalid(msg!("no-answer")))?;
    let test = first.test.clone();
    let attempt = first.attempt.as_ref();
    let is_joined = attempt.map_or(test.joint(None), |attempt| attempt.joint(&test)).is_some();
    if is_joined {
        require_whole(app, &answers).await?;
    }
    let is_required = attempt.is_some_and(|attempt| attempt.round.rules.requires_source && !attempt.is_sample);
    answers[0].submission.source = pack_source(app, first.submission.user_id, source, is_required).await?;
    let answers = answers.into_iter().map(|answer| answer.submission).collect();
    let hand_in = HandIn { test, answers, is_joined, anonymous_budget: terms.anonymous_budget };
    let stored = app.store.write_together(move |db| Box::pin(placing::store(db, hand_in))).await?;
    let check = (stored.report.verdict == Verdict::Waiting).then(|| checks::start(app, stored.hand_in));
    Ok(Accepted { stored, check })
}

async fn receipt(
    app: &App,
    actor: &Actor,
    Accepted { stored, check }: Accepted,
    test: &Test,
    sent_in: Option<SentIn>,
    terms: Terms,
) -> Result<Receipt> {
    let Stored { mut public_ids, report, is_repeat, .. } = stored;
    let public_id = public_ids.swap_remove(0);
    let disclosure = visibility::disclosure(app, actor, test, sent_in).await?;
    if check.is_none() && disclosure.of_hand_in.is_none() {
        return Ok(Receipt { public_id, slug: test.slug.clone(), report: disclosure.report(report), is_repeat });
    }
    terms.wait_for(check).await;
    Ok(Receipt { is_repeat, ..results::receipt_by(app, actor, &public_id, Instant::now()).await? })
}

/// An attempt may have been open when its owner was struck.
async fn require_player(app: &App, actor: &Actor, attempt: &Attempt) -> Result<()> {
    if access::entrant_id(app, actor, Some(attempt.contest_id)).await? != Some(attempt.user_id) {
        return Err(Error::forbidden(msg!("not-yours")));
    }
    let entry = app.store.entry(attempt.contest_id, attempt.user_id).await?;
    if entry.is_some_and(|entry| entry.is_struck) { Err(Error::forbidden(msg!("news-struck"))) } else { Ok(()) }
}

/// Joined tests need an answer each. A file that is no answer is refused, or it would make them all wrong. Only the
/// screen rejects here, and it never sees the expected output.
async fn require_whole(app: &App, answers: &[Prepared]) -> Result<()> {
    let Prepared { test, attempt, .. } = &answers[0];
    let tests = match attempt {
        Some(attempt) => app.store.contest_tests(attempt.contest_id).await?,
        None => app.store.tests_in_use(&test.slug).await?,
    };
    let in_force = tests.iter().find(|other| other.id == test.id).unwrap_or(test);
    let others = in_force.joined_with(&tests, attempt.as_ref().map(|attempt| &attempt.round.rules));
    require_all(others, &answers.iter().map(|answer| answer.test.id).collect::<Vec<_>>())?;
    let Some(stray) = answers.iter().find(|answer| answer.submission.report.verdict == Verdict::Rejected) else {
        return Ok(());
    };
    let advice = stray.submission.report.remarks.first().cloned().unwrap_or_else(|| msg!("verdict-rejected"));
    Err(Error::invalid(msg!("sending-unusable", test = stray.test.name).with_message("cause", advice)))
}

/// Fails unless each of the `joined` tests is among those that have a file.
pub(super) fn require_all<'a>(joined: impl Iterator<Item = &'a Test>, answered: &[TestId]) -> Result<()> {
    let missing: Vec<_> = joined.filter(|test| !answered.contains(&test.id)).map(|test| test.name.as_str()).collect();
    if missing.is_empty() {
        return Ok(());
    }
    Err(Error::conflict(msg!("sending-incomplete", tests = text::list(missing))))
}

async fn pack_source(
    app: &App,
    owner_id: Option<UserId>,
    source: Option<Upload>,
    is_required: bool,
) -> Result<Option<(Option<String>, Blob)>> {
    // Without an account, nobody could come back to it.
    let Some((mut source, owner_id)) = source.filter(|source| source.size > 0).zip(owner_id) else {
        return if is_required { Err(Error::invalid(msg!("source-required"))) } else { Ok(None) };
    };
    if source.size > LARGEST_SOURCE {
        return Err(Error::new(Kind::TooLarge, msg!("source-too-large", most = LARGEST_SOURCE >> 10)));
    }
    let file_name = source.file_name.take();
    let pack = move || {
        let bytes = source.bytes()?;
        source_code::refusal(&bytes, is_required).map_or_else(|| Blob::pack(&bytes), |cause| Err(Error::invalid(cause)))
    };
    let blob = app.pools.grading.run(pack).await?;
    space::require_room(app, owner_id, &blob, 0).await?;
    Ok(Some((file_name, blob)))
}
