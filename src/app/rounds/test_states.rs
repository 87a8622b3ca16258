//! Where a contestant stands on each test of a contest.

use std::collections::HashMap;
use std::sync::Arc;

use super::attempts::tests_of;
use super::view::{self, ContestView};
use crate::app::access::Actor;
use crate::app::problems::parts;
use crate::app::problems::scores::Scorer;
use crate::app::problems::{catalog, visibility};
use crate::app::{App, standings};
use crate::contest::disclosure::SentIn;
use crate::contest::limits::{self, Allowance};
use crate::contest::tries::{self, Played};
use crate::contest::{Feedback, Rules};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::{ContestId, DatasetId, TestId, UserId};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::points::Points;
use crate::scoring::Scorecard;
use crate::scoring::{Scheme, TestScore};
use crate::store::attempts::Attempt;
use crate::store::contests::ProblemInRound;
use crate::store::problems::StoredProblem;
use crate::store::tests::{Joint, Test};

/// One contestant's standing on one test, as far as the feedback rule lets them know it.
pub struct TestState {
    pub test: Test,
    pub open: Option<Attempt>,
    /// The latest attempt, whether or not it is open.
    pub(in crate::app) last_attempt: Option<Attempt>,
    pub allowance: Allowance,
    /// Joined tests stand alike.
    pub joint: Option<Joint>,
    pub needs_no_taking: bool,
    /// It waits for another test, and nothing of it is shown but its name and points.
    pub is_locked: bool,
    pub score: TestScore,
}

pub struct ProblemState {
    pub problem: StoredProblem,
    pub states: Vec<TestState>,
    /// What the contestant is known to have won.
    pub won: Points,
}

/// One of a contest's problems, as a list of them shows it.
pub struct ProblemSummary {
    pub problem: StoredProblem,
    pub tests: Arc<[Test]>,
    pub total: Points,
    /// What the contestant is known to have won.
    pub won: Points,
}

impl ProblemSummary {
    /// With an objective there is always more to win.
    pub fn is_solved(&self) -> bool {
        !self.total.is_zero()
            && self.won >= self.total
            && !self.tests.iter().any(|test| test.scoring.measure.has_objective())
    }
}

impl TestState {
    /// Each is one test alone, or tests that are joined.
    pub fn by_hand_in(states: &[Self]) -> Vec<Vec<&Self>> {
        Joint::gather(states, |state| state.joint)
    }

    /// Whether the contestant has an input for this test, or the limits let them take one.
    pub fn offers_input(&self) -> bool {
        !self.is_locked && (self.open.is_some() || self.allowance.allows_a_try())
    }

    /// Whether a zip of the unsolved tests' inputs would have any.
    pub fn offers_any_input(states: &[Self]) -> bool {
        states.iter().any(|state| !state.test.is_sample && !state.score.is_solved() && state.offers_input())
    }

    pub fn tests(states: &[Self]) -> Vec<Test> {
        states.iter().map(|state| state.test.clone()).collect()
    }

    pub fn unlocked_tests(states: &[Self]) -> Vec<Test> {
        states.iter().filter(|state| !state.is_locked).map(|state| state.test.clone()).collect()
    }

    /// The input that stays the entrant's own, once they have taken it.
    pub(super) fn kept_input(&self, rules: &Rules) -> Option<DatasetId> {
        let kept =
            self.last_attempt.as_ref().filter(|attempt| rules.keeps_inputs && attempt.is_personal && !attempt.is_void);
        kept.map(|attempt| attempt.dataset_id)
    }

    pub(super) fn require_unlocked(&self) -> Result<()> {
        if self.is_locked { Err(parts::locked(&self.test)) } else { Ok(()) }
    }

    pub fn has_any_timer(states: &[Self], rules: &Rules) -> bool {
        states.iter().any(|state| state.test.timer_ms(rules).is_some())
    }

    pub fn total_points(states: &[&Self]) -> Points {
        Scheme::new(states.iter().map(|state| &state.test)).total()
    }
}

/// Those of the contest's problems that the actor may read.
pub async fn contest_problems(
    app: &App,
    actor: &Actor,
    view: &ContestView,
    language: Language,
) -> Result<Vec<ProblemSummary>> {
    if view.require_reader(actor).is_err() {
        return Ok(Vec::new());
    }
    let problems = app.store.contest_problems(view.contest.id).await?;
    let played = played_by(app, view.contest.id, view.entrant_id(actor)?).await?;
    let mut summaries = Vec::new();
    for slug in view.problems() {
        if !visibility::reads_statement(app, actor, slug).await? {
            continue;
        }
        let ProblemInRound { tests, total } = problems.get(slug).cloned().unwrap_or_default();
        // The whole hall asks for this list at the start, when nobody has begun anything.
        let is_begun = played.iter().any(|one| tests.iter().any(|test| test.id == one.test));
        let won = if is_begun { scorecard(app, actor, view, &tests, &played).await?.won } else { Points::default() };
        summaries.push(ProblemSummary {
            problem: catalog::stored_problem(app, slug, language).await?,
            tests,
            total,
            won,
        });
    }
    Ok(summaries)
}

/// One of the contest's problems, and where the actor stands on it.
pub async fn contest_problem(
    app: &App,
    actor: &Actor,
    view: &ContestView,
    slug: &str,
    language: Language,
) -> Result<ProblemState> {
    view.require_reader(actor)?;
    view.require_problem(slug)?;
    view.admit_device(app, actor).await?;
    if !visibility::reads_statement(app, actor, slug).await? {
        return Err(Error::forbidden(msg!("problem-withdrawn")));
    }
    let (user_id, contest_id) = (view.entrant_id(actor)?, view.contest.id);
    let all_tests = app.store.contest_tests(contest_id).await?;
    let tests = tests_of(view, &all_tests, slug)?;
    let played = played_by(app, contest_id, user_id).await?;
    let attempts =
        if played.is_empty() { Vec::new() } else { app.store.read().await?.attempts_of(user_id, contest_id).await? };
    // The later attempts at a test take the place of the earlier.
    let mut latest: HashMap<_, _> = attempts.into_iter().map(|attempt| (attempt.test_id, attempt)).collect();
    let card = scorecard(app, actor, view, tests, &played).await?;
    let scheme = standings::scheme(view.rules(), tests);
    let mut by_test = HashMap::<TestId, Vec<Played>>::new();
    for one in tries::join(std::slice::from_ref(&scheme), played.iter()) {
        by_test.entry(one.test).or_default().push(one);
    }
    let state = |test: &Test| {
        let spent = limits::spent(by_test.get(&scheme.standing_for(test.id)).into_iter().flatten());
        let last_attempt = latest.remove(&test.id);
        let has_input = last_attempt.as_ref().is_some_and(|attempt| !attempt.is_void);
        let is_solved = |other: &Test| card.of(other.id).earned.is_accepted();
        TestState {
            is_locked: !view.is_preview(actor) && parts::is_locked(test, tests, &is_solved),
            test: test.clone(),
            open: last_attempt.clone().filter(|attempt| attempt.is_open(view.now)),
            last_attempt,
            allowance: if test.is_sample {
                Allowance::default()
            } else {
                Allowance::new(view.rules(), &spent, view.now)
            },
            joint: test.joint(Some(view.rules())),
            needs_no_taking: test.needs_no_taking(view.rules(), has_input),
            score: card.of(test.id),
        }
    };
    let states = tests.iter().map(state).collect();
    Ok(ProblemState { problem: catalog::stored_problem(app, slug, language).await?, states, won: card.won })
}

async fn played_by(app: &App, contest_id: ContestId, user_id: UserId) -> Result<Vec<Played>> {
    if !app.store.has_attempts(contest_id, user_id).await? {
        return Ok(Vec::new());
    }
    app.store.read().await?.played_by(contest_id, &[user_id]).await
}

/// The actor's own scorecard for the tests of one problem. `played` are all their attempts in the round.
async fn scorecard(
    app: &App,
    actor: &Actor,
    view: &ContestView,
    tests: &[Test],
    played: &[Played],
) -> Result<Scorecard> {
    let mut hides_verdicts = false;
    if let Some(test) = tests.iter().find(|test| !test.is_sample) {
        let sent_in = SentIn::new(view.contest.id, view.rules());
        let disclosure = visibility::disclosure(app, actor, test, Some(sent_in)).await?;
        hides_verdicts = disclosure.of_hand_in.unwrap_or(disclosure.feedback) == Feedback::None;
    }
    let scheme = standings::scheme(view.rules(), tests);
    let played = tries::join(std::slice::from_ref(&scheme), played.iter());
    let mut tries = tries::count(&view.contest.round, &played, view.now).ended;
    tries.sort_by_key(|one| one.at);
    let scorer = Scorer { round: Some(&view.contest), owner: Some(view.entrant_id(actor)?), hides_verdicts };
    scorer.scorecard(app, &scheme, tests, &tries).await
}

pub(in crate::app) async fn to_play(app: &App, actor: &Actor, contest: &str, slug: &str) -> Result<Vec<TestState>> {
    let view = view::open(app, actor, contest).await?;
    view.require_started_entrant(actor)?;
    Ok(contest_problem(app, actor, &view, slug, Language::English).await?.states)
}
