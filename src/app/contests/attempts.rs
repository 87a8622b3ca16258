//! Taking an input in a contest, and seeing where one stands.

use std::sync::Arc;

use tokio::sync::Semaphore;

use crate::app::actor::Actor;
use crate::app::contests::inputs::{AttemptInput, ContestInputs};
use crate::app::contests::view::{ContestView, Contests};
use crate::app::problems::catalog::{Catalog, unknown_among};
use crate::app::problems::visibility::{Visibility, files_withheld};
use crate::app::runtime::blobs::{BlobRef, Blobs, Download};
use crate::app::runtime::clock::Clock;
use crate::app::submissions::lists::SubmissionLists;
use crate::contest::{Feedback, Phase};
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::ids::ContestId;
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::points::Points;
use crate::foundation::time::Moment;
use crate::foundation::{ids, text};
use crate::grading::Verdict;
use crate::scoring::{Credit, Scheme};
use crate::store::Db;
use crate::store::Store;
use crate::store::attempts::{Attempt, NewAttempt};
use crate::store::lists::{Filter, Listed};
use crate::store::problems::StoredProblem;
use crate::store::tests::Test;

/// Generating this many inputs takes a few seconds. Each waiting request takes up memory, so any more are told to ask
/// again, which costs them no attempt.
pub(in crate::app) const MOST_WAITING: usize = 2000;

/// The attempt that a request for an input led to.
pub struct TakenAttempt {
    pub public_id: String,
    pub expires_at: Moment,
    /// This is false if the contestant still had an open attempt, and got that one again.
    pub is_new: bool,
}

/// One contestant's standing on one test, as far as the feedback rule lets them know it.
pub struct TestState {
    pub test: Test,
    pub open: Option<Attempt>,
    /// The latest attempt, whether or not it is open.
    pub(in crate::app) last_attempt: Option<Attempt>,
    /// Nothing is left to win, which is never so for a test with an objective.
    pub is_solved: bool,
    pub wrong: usize,
    pub withheld: usize,
}

pub struct AttemptDetails {
    pub attempt: Attempt,
    pub test: Test,
    pub problem: StoredProblem,
    pub contest: ContestView,
    pub submissions: Vec<Listed>,
}

impl Test {
    /// A timer would mean nothing where the same input comes back for the next improvement.
    pub fn is_timed(&self) -> bool {
        !self.is_sample && !self.scoring.measure.has_objective()
    }
}

impl Attempt {
    pub fn file_name(&self, test: &Test) -> String {
        format!("{}-{}-attempt{}-{}.in", test.slug, test.name, self.number, &self.public_id[..4])
    }

    /// Its contest, with that contest's feedback rule.
    pub(in crate::app) fn contest_rule(&self) -> (ContestId, Feedback) {
        (self.contest_id, self.round.rules.feedback)
    }

    fn taken_again(self) -> TakenAttempt {
        TakenAttempt { expires_at: self.expires_at(), public_id: self.public_id, is_new: false }
    }
}

impl TestState {
    /// `attempts` are the contestant's attempts at this test, in order.
    fn new(test: Test, attempts: &[Attempt], feedback: Feedback, now: Moment) -> Self {
        let last_attempt = attempts.last().cloned();
        let mut state = Self { test, open: None, last_attempt, is_solved: false, wrong: 0, withheld: 0 };
        for attempt in attempts.iter().filter(|attempt| attempt.is_struck != Some(true)) {
            match attempt.verdict.map(|verdict| feedback.verdict(verdict)) {
                None if attempt.is_open(now) => state.open = Some(attempt.clone()),
                // An attempt that has run out counts as a wrong one.
                None | Some(Verdict::WrongAnswer) => state.wrong += 1,
                Some(Verdict::Accepted) => state.is_solved = !state.test.scoring.measure.has_objective(),
                Some(Verdict::Withheld) => state.withheld += 1,
                Some(_) => {}
            }
        }
        state
    }

    pub fn tests(states: &[Self]) -> Vec<Test> {
        states.iter().map(|state| state.test.clone()).collect()
    }

    /// The points that these tests are worth.
    pub fn total_points(states: &[Self]) -> Points {
        Self::scheme(states).total()
    }

    /// The points that the contestant is known to have won.
    pub fn points_won(states: &[Self]) -> Points {
        let solved = states.iter().filter(|state| state.is_solved);
        Self::scheme(states).points(solved.map(|state| (state.test.id, Credit::Full)))
    }

    fn scheme(states: &[Self]) -> Scheme {
        Scheme::new(states.iter().map(|state| &state.test))
    }
}

pub struct Attempts {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) clock: Clock,
    pub(in crate::app) inputs: Arc<ContestInputs>,
    pub(in crate::app) waiting_places: Semaphore,
    pub(in crate::app) blobs: Arc<Blobs>,
    pub(in crate::app) catalog: Arc<Catalog>,
    pub(in crate::app) contests: Arc<Contests>,
    pub(in crate::app) submission_lists: Arc<SubmissionLists>,
    pub(in crate::app) visibility: Arc<Visibility>,
}

impl Attempts {
    pub async fn take_attempt(&self, actor: &Actor, contest: &str, slug: &str, name: &str) -> Result<TakenAttempt> {
        let user_id = actor.account()?.id;
        let view = self.contests.view(actor, contest).await?;
        view.require_started_entrant(actor)?;
        if view.phase() == Phase::Over {
            return Err(Error::forbidden(msg!("contest-over")));
        }
        let contest_id = view.contest.id;
        let test = self.store.read().await?.contest_test(contest_id, slug, name).await?;
        let Some(test) = test else {
            let known = tests_of(&mut self.store.read().await?, &view, slug).await?;
            return Err(unknown_among(name, &known));
        };
        let _place = self
            .waiting_places
            .try_acquire()
            .map_err(|_| Error::new(Kind::Unavailable, "too many wait for an input"))?;
        let last = self.store.read().await?.last_attempt(user_id, contest_id, test.id).await?;
        let number = match last {
            Some(last) if last.is_open(view.now) => return Ok(last.taken_again()),
            Some(last) => last.number + 1,
            None => 1,
        };
        let is_personal = view.rules().has_personal_inputs && test.recipe.is_some();
        let input = self.inputs.draw(contest_id, &test, is_personal).await?;

        // The timer starts after the wait for the input.
        let started_at = self.clock.now();
        if started_at >= view.deadline() {
            return Err(Error::forbidden(msg!("contest-over")));
        }
        let timer_ends_at = view.rules().timer_ms.filter(|_| test.is_timed()).map(|timer| started_at + timer);
        let expires_at = timer_ends_at.map_or(view.deadline(), |timer| timer.min(view.deadline()));
        let new = NewAttempt {
            public_id: ids::unguessable(),
            user_id,
            contest_id,
            test_id: test.id,
            number,
            revision_id: test.revision_id,
            is_personal,
            started_at,
            timer_ends_at,
            grants_before: view.contest.round.extra_time().grant_count() as i64,
        };
        self.store.write_together(move |db| Box::pin(insert_attempt(db, new, input, expires_at))).await
    }

    pub(in crate::app) async fn open_attempt(&self, actor: &Actor, public_id: &str) -> Result<(Attempt, Test)> {
        actor.account()?;
        let attempt = self.store.read().await?.attempt(public_id).await?;
        let attempt = attempt.ok_or_else(|| Error::not_found(msg!("unknown-attempt")))?;
        actor.require_owner_or_staff(attempt.user_id)?;
        let test = Test { is_sample: attempt.is_sample, ..self.store.test_at(attempt.revision_id).await? };
        Ok((attempt, test))
    }

    pub async fn attempt_input(&self, actor: &Actor, public_id: &str) -> Result<Download> {
        let (attempt, test) = self.open_attempt(actor, public_id).await?;
        if !self.visibility.disclosure(actor, &test, Some(attempt.contest_rule())).await?.gives_files {
            return Err(files_withheld());
        }
        self.blobs.download(actor, attempt.file_name(&test), BlobRef::InputOf(attempt.dataset_id)).await
    }

    pub async fn attempt_details(&self, actor: &Actor, public_id: &str, language: Language) -> Result<AttemptDetails> {
        let (attempt, test) = self.open_attempt(actor, public_id).await?;
        let contest = self.store.read().await?.contest_by_id(attempt.contest_id).await?;
        let contest = self.contests.view_with_announcements(actor, &contest.slug).await?;
        let problem = self.catalog.stored_problem(&test.slug, language).await?;
        let of_attempt = Filter { attempt_id: Some(attempt.id), ..Filter::default() };
        let submissions = self.submission_lists.listed_for(actor, of_attempt).await?;
        Ok(AttemptDetails { attempt, test, problem, contest, submissions })
    }

    /// One of the contest's problems, and where the actor stands on each of its tests.
    pub async fn contest_problem(
        &self,
        actor: &Actor,
        view: &ContestView,
        slug: &str,
        language: Language,
    ) -> Result<(StoredProblem, Vec<TestState>)> {
        view.require_reader(actor)?;
        let mut db = self.store.read().await?;
        let tests = tests_of(&mut db, view, slug).await?;
        let attempts = db.attempts_of(actor.account()?.id, view.contest.id).await?;
        drop(db);
        if !self.visibility.reads_statement(actor, slug).await? {
            return Err(Error::forbidden(msg!("problem-withdrawn")));
        }
        let rule = (view.contest.id, view.rules().feedback);
        let mut states = Vec::new();
        for test in tests {
            let feedback = self.visibility.disclosure(actor, &test, Some(rule)).await?.feedback;
            let first = attempts.partition_point(|attempt| attempt.test_id < test.id);
            let end = attempts.partition_point(|attempt| attempt.test_id <= test.id);
            states.push(TestState::new(test, &attempts[first..end], feedback, view.now));
        }
        Ok((self.catalog.stored_problem(slug, language).await?, states))
    }
}

async fn tests_of(db: &mut Db, view: &ContestView, slug: &str) -> Result<Vec<Test>> {
    let known = &view.rules().problems;
    if !known.iter().any(|known| known == slug) {
        return Err(Error::not_found(msg!("unknown-problem", name = text::quote(slug), known = text::list(known))));
    }
    let mut tests = db.contest_tests(view.contest.id).await?;
    tests.retain(|test| test.slug == slug);
    Ok(tests)
}

pub(super) async fn insert_attempt(
    db: &mut Db,
    new: NewAttempt,
    input: AttemptInput,
    expires_at: Moment,
) -> Result<TakenAttempt> {
    // The other of two clicks may have got here first, or extra time may have opened the last one again.
    let last = db.last_attempt(new.user_id, new.contest_id, new.test_id).await?;
    if let Some(last) = last.filter(|last| last.number >= new.number || last.is_open(new.started_at)) {
        return Ok(last.taken_again());
    }
    let dataset_id = input.store(db).await?;
    db.add_attempt(&new, dataset_id).await?;
    Ok(TakenAttempt { public_id: new.public_id, expires_at, is_new: true })
}
