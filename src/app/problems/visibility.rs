//! Applies the rule in `contest::visibility` to stored problems and accounts.

use std::collections::HashMap;

use crate::app::App;
use crate::app::access::{Actor, log_in_first};
use crate::contest::End;
use crate::contest::answers::joint_verdict;
use crate::contest::disclosure::{Disclosure, InputKind, SentIn};
use crate::contest::visibility::{Access, Closure, Practice, Viewer};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::{ProblemId, SubmissionId};
use crate::foundation::message::{Message, msg};
use crate::foundation::time::Moment;
use crate::grading::{Report, Verdict};
use crate::store::contests::Contest;
use crate::store::tests::Test;

pub(in crate::app) fn files_withheld() -> Error {
    Error::forbidden(msg!("files-withheld"))
}

/// A problem that someone may see in the list, and what keeps them from practising it just now.
#[derive(Clone, Copy)]
pub struct PracticeAccess {
    /// Only staff find a hidden problem.
    pub hidden_since: Option<Moment>,
    pub closure: Closure,
    pub is_set: bool,
}

impl PracticeAccess {
    fn of(&Access { practice, hidden_since, closure, is_set, .. }: &Access) -> Result<Option<Self>> {
        match practice {
            Practice::Listed => Ok(Some(Self { hidden_since, closure, is_set })),
            Practice::Hidden => Ok(None),
            Practice::NeedsAccount => Err(log_in_first()),
        }
    }

    pub fn closed_until(&self, test: &Test) -> Option<End> {
        self.closure.of_input(test.input_kind())
    }

    pub fn is_open(&self, test: &Test) -> bool {
        self.closed_until(test).is_none()
    }

    /// When the first of these tests opens, if they are all closed but for the samples.
    pub fn all_closed_until(&self, tests: &[Test]) -> Option<End> {
        tests.iter().filter(|test| !test.is_sample).map(|test| self.closed_until(test)).min().flatten()
    }

    pub(in crate::app) fn require_test(&self, test: &Test) -> Result<()> {
        refuse_if_closed(self.closed_until(test), msg!("closed-test", test = test.name))
    }

    /// For the solver and the editorial.
    pub(in crate::app) fn require_answers(&self) -> Result<()> {
        refuse_if_closed(self.closure.answers, msg!("closed-solver"))
    }
}

fn refuse_if_closed(until: Option<End>, refusal: Message) -> Result<()> {
    until.map_or(Ok(()), |until| Err(Error::forbidden(refusal.with_message("until", until.message()))))
}

impl Test {
    fn input_kind(&self) -> InputKind {
        match self.recipe {
            _ if self.is_sample => InputKind::Sample,
            Some(_) => InputKind::Generated,
            None if self.scoring.measure.has_objective() => InputKind::Optimised,
            None => InputKind::Fixed,
        }
    }
}

/// `None` if there is no such problem.
pub(in crate::app) async fn access(app: &App, actor: &Actor, slug: &str) -> Result<Option<Access>> {
    let Some(schedule) = app.store.schedule(slug).await? else {
        return Ok(None);
    };
    Ok(Some(schedule.access(&viewer(app, actor).await?, app.clock.now())))
}

async fn viewer(app: &App, actor: &Actor) -> Result<Viewer> {
    if actor.is_staff() {
        return Ok(Viewer::Staff);
    }
    let Some(user_id) = actor.user_id() else { return Ok(Viewer::Stranger) };
    let entries = app.store.entries_of(user_id).await?;
    let mut kept_out_of = Vec::new();
    for entry in entries.iter() {
        let must_start = entry.has_open_windows(app.clock.now());
        if entry.is_struck || (must_start && app.store.window_start(entry.contest_id, entry.user_id).await?.is_none()) {
            kept_out_of.push(entry.contest_id);
        }
    }
    let plays = entries.iter().map(|entry| entry.contest_id).collect();
    let teacher_id = actor.is_teacher().then_some(user_id);
    Ok(Viewer::Account { plays, kept_out_of, teaches: actor.teaching().rounds.clone(), teacher_id })
}

/// Keeps a teacher from opening a hidden problem by setting it, or by reopening an old round that had it.
pub(in crate::app) async fn may_assign(app: &App, actor: &Actor, slug: &str) -> Result<bool> {
    Ok(access(app, actor, slug).await?.is_some_and(|access| access.may_assign))
}

/// What the actor may practise of it, or `None` if for them there is no such problem.
pub(in crate::app) async fn practice_access(app: &App, actor: &Actor, slug: &str) -> Result<Option<PracticeAccess>> {
    access(app, actor, slug).await?.as_ref().map_or(Ok(None), PracticeAccess::of)
}

/// For all the problems that the actor may know of.
pub(in crate::app) async fn practice_accesses(app: &App, actor: &Actor) -> Result<HashMap<ProblemId, PracticeAccess>> {
    let viewer = viewer(app, actor).await?;
    let schedules = app.store.schedules().await?;
    let mut practice_accesses = HashMap::with_capacity(schedules.len());
    let now = app.clock.now();
    for (&problem_id, schedule) in schedules.iter() {
        practice_accesses
            .extend(PracticeAccess::of(&schedule.access(&viewer, now))?.map(|practice| (problem_id, practice)));
    }
    Ok(practice_accesses)
}

/// The rounds that close the problem's answers to others, as far as the actor runs them.
pub async fn closing_rounds(app: &App, actor: &Actor, slug: &str) -> Result<Vec<Contest>> {
    let schedule = app.store.schedule(slug).await?.unwrap_or_default();
    let mut rounds = Vec::new();
    for sitting in schedule.unfinished(app.clock.now()) {
        if actor.teaches_in(sitting.contest) {
            rounds.push(app.store.contest_by_id(sitting.contest).await?);
        }
    }
    Ok(rounds)
}

pub async fn is_public(app: &App, slug: &str) -> Result<bool> {
    Ok(app.store.schedule(slug).await?.is_some_and(|schedule| !schedule.is_hidden(app.clock.now())))
}

pub(in crate::app) async fn reads_statement(app: &App, actor: &Actor, slug: &str) -> Result<bool> {
    Ok(access(app, actor, slug).await?.is_some_and(|access| access.reads_statement))
}

/// How much the actor may see of an upload to this test, in this contest or else in practice.
pub(in crate::app) async fn disclosure(
    app: &App,
    actor: &Actor,
    test: &Test,
    sent_in: Option<SentIn>,
) -> Result<Disclosure> {
    let access = access(app, actor, &test.slug).await?;
    let access = access.ok_or_else(Error::deleted_meanwhile)?;
    let disclosure = access.disclosure(test.input_kind(), sent_in);
    // Single verdicts on runs that come back unchanged would let each be guessed by itself.
    if test.scoring.is_run && access.will_replay(sent_in) {
        return Ok(disclosure.within_joined_hand_in());
    }
    let Some(sent_in) = sent_in.filter(|sent_in| access.gets_one_verdict(sent_in.contest)) else {
        return Ok(disclosure);
    };
    // The contest has fixed which of its tests are scored, whatever has become of them since.
    let tests = app.store.contest_tests(sent_in.contest).await?;
    let as_played = tests.iter().find(|played| played.id == test.id);
    Ok(if as_played.is_none_or(|test| test.is_scored()) { disclosure.within_joined_hand_in() } else { disclosure })
}

/// The report that stands in for an upload's own, if that is graded and a file of a joined hand-in.
pub(in crate::app) async fn hand_in_report(
    app: &App,
    disclosure: Disclosure,
    submission_id: SubmissionId,
    own: Verdict,
) -> Result<Option<Report>> {
    let Some(feedback) = disclosure.of_hand_in.filter(|_| own.is_graded()) else { return Ok(None) };
    let files = app.store.read().await?.hand_in_with(submission_id).await?;
    Ok(Some(feedback.hand_in_report(joint_verdict(files.iter().map(|file| file.verdict)))))
}

/// Whether a round that has it has begun.
pub async fn has_been_set(app: &App, slug: &str) -> Result<bool> {
    let schedule = app.store.schedule(slug).await?.unwrap_or_default();
    Ok(schedule.sittings.iter().any(|sitting| sitting.starts_at <= app.clock.now()))
}
