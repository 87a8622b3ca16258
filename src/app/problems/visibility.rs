//! Applies the rule in `contest::visibility` to stored problems and accounts.

use std::collections::HashMap;
use std::sync::Arc;

use crate::app::access::{Actor, log_in_first};
use crate::app::runtime::clock::Clock;
use crate::contest::End;
use crate::contest::disclosure::{Disclosure, InputKind, SentIn};
use crate::contest::visibility::{Access, Closure, Practice, Viewer};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::{ContestId, ProblemId, SubmissionId, UserId};
use crate::foundation::message::{Message, msg};
use crate::foundation::time::Moment;
use crate::grading::{Report, Verdict};
use crate::store::Store;
use crate::store::contests::Contest;
use crate::store::tests::Test;

pub(in crate::app) fn files_withheld() -> Error {
    Error::forbidden(msg!("files-withheld"))
}

/// A problem that someone may see in the list, and what keeps them from practising it just now.
#[derive(Clone, Copy)]
pub struct Gate {
    /// Only staff find a hidden problem.
    pub hidden_since: Option<Moment>,
    pub closure: Closure,
}

impl Gate {
    fn of(&Access { practice, hidden_since, closure, .. }: &Access) -> Result<Option<Self>> {
        match practice {
            Practice::Listed => Ok(Some(Self { hidden_since, closure })),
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

pub struct Visibility {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) clock: Clock,
}

impl Visibility {
    /// `None` if there is no such problem.
    pub(in crate::app) async fn access(&self, actor: &Actor, slug: &str) -> Result<Option<Access>> {
        let Some(schedule) = self.store.schedule(slug).await? else {
            return Ok(None);
        };
        Ok(Some(schedule.access(&self.viewer(actor).await?, self.clock.now())))
    }

    async fn viewer(&self, actor: &Actor) -> Result<Viewer> {
        if actor.is_staff() {
            return Ok(Viewer::Staff);
        }
        let Some(user_id) = actor.user_id() else { return Ok(Viewer::Stranger) };
        let entries = self.store.entries_of(user_id).await?;
        let mut kept_out_of = Vec::new();
        for entry in entries.iter() {
            let must_start = entry.has_open_windows(self.clock.now());
            if entry.is_struck || (must_start && self.store.window_start(entry.contest_id, user_id).await?.is_none()) {
                kept_out_of.push(entry.contest_id);
            }
        }
        let plays = entries.iter().map(|entry| entry.contest_id).collect();
        Ok(Viewer::Account { plays, kept_out_of, teaches: actor.teaching().rounds.clone() })
    }

    /// Someone's work, in this round or else in practice, is open to them, to staff and to their teacher there.
    pub(in crate::app) async fn require_sight(
        &self,
        actor: &Actor,
        owner_id: UserId,
        contest_id: Option<ContestId>,
    ) -> Result<()> {
        if actor.is_staff()
            || actor.account()?.id == owner_id
            || contest_id.is_some_and(|id| actor.sees_all_work_in(id))
        {
            return Ok(());
        }
        let groups = &actor.teaching().groups;
        let pupils = match contest_id {
            None => self.store.read().await?.current_pupils_in(groups).await?,
            Some(id) if actor.teaches_in(id) => self.store.read().await?.pupils_ever_in(groups).await?,
            Some(_) => Vec::new(),
        };
        if pupils.contains(&owner_id) { Ok(()) } else { Err(Error::forbidden(msg!("not-yours"))) }
    }

    /// Keeps a teacher from opening a hidden problem by setting it, or by reopening an old round that had it.
    pub(in crate::app) async fn may_assign(&self, actor: &Actor, slug: &str) -> Result<bool> {
        Ok(self.access(actor, slug).await?.is_some_and(|access| access.may_assign))
    }

    /// The gate as it applies to this actor, or `None` if for them there is no such problem.
    pub(in crate::app) async fn gate(&self, actor: &Actor, slug: &str) -> Result<Option<Gate>> {
        self.access(actor, slug).await?.as_ref().map_or(Ok(None), Gate::of)
    }

    /// The gates of all the problems that the actor may know of.
    pub(in crate::app) async fn gates(&self, actor: &Actor) -> Result<HashMap<ProblemId, Gate>> {
        let viewer = self.viewer(actor).await?;
        let schedules = self.store.schedules().await?;
        let mut gates = HashMap::with_capacity(schedules.len());
        let now = self.clock.now();
        for (&problem_id, schedule) in schedules.iter() {
            gates.extend(Gate::of(&schedule.access(&viewer, now))?.map(|gate| (problem_id, gate)));
        }
        Ok(gates)
    }

    /// The rounds that close the problem's answers to others, as far as the actor runs them.
    pub async fn closing_rounds(&self, actor: &Actor, slug: &str) -> Result<Vec<Contest>> {
        let schedule = self.store.schedule(slug).await?.unwrap_or_default();
        let mut rounds = Vec::new();
        for sitting in schedule.unfinished(self.clock.now()) {
            if actor.teaches_in(sitting.contest) {
                rounds.push(self.store.contest_by_id(sitting.contest).await?);
            }
        }
        Ok(rounds)
    }

    pub(in crate::app) async fn reads_statement(&self, actor: &Actor, slug: &str) -> Result<bool> {
        Ok(self.access(actor, slug).await?.is_some_and(|access| access.reads_statement))
    }

    /// How much the actor may see of an upload to this test, in this contest or else in practice.
    pub(in crate::app) async fn disclosure(
        &self,
        actor: &Actor,
        test: &Test,
        sent_in: Option<SentIn>,
    ) -> Result<Disclosure> {
        let access = self.access(actor, &test.slug).await?;
        let access = access.ok_or_else(Error::deleted_meanwhile)?;
        let disclosure = access.disclosure(test.input_kind(), sent_in);
        let Some(sent_in) = sent_in.filter(|sent_in| access.gets_one_verdict(sent_in.contest)) else {
            return Ok(disclosure);
        };
        // The contest has fixed which of its tests are scored, whatever has become of them since.
        let tests = self.store.contest_tests(sent_in.contest).await?;
        let as_played = tests.iter().find(|played| played.id == test.id);
        Ok(if as_played.is_none_or(|test| test.is_scored()) { disclosure.within_sending() } else { disclosure })
    }

    /// The report that stands in for an upload's own, if that is graded and a file of a sending.
    pub(in crate::app) async fn sending_report(
        &self,
        disclosure: Disclosure,
        submission_id: SubmissionId,
        own: Verdict,
    ) -> Result<Option<Report>> {
        let Some(feedback) = disclosure.of_sending.filter(|_| own.is_graded()) else { return Ok(None) };
        let sending = self.store.read().await?.sending_with(submission_id).await?;
        Ok(Some(feedback.sending_report(sending.map_or(Verdict::Unjudged, |sending| sending.verdict()))))
    }
}
