//! Where a contestant stands on each test of a contest.

use super::attempts::tests_of;
use super::view::{self, ContestView};
use crate::app::App;
use crate::app::access::Actor;
use crate::app::problems::scores::{self, ScoreSheet, TestScore};
use crate::app::problems::{catalog, visibility};
use crate::contest::disclosure::SentIn;
use crate::contest::limits::Allowance;
use crate::contest::sendings::{self, Sending};
use crate::contest::{Feedback, Round, Rules};
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::points::Points;
use crate::foundation::time::Moment;
use crate::grading::Verdict;
use crate::scoring::Scheme;
use crate::scoring::ranking::Ranking;
use crate::store::attempts::Attempt;
use crate::store::problems::StoredProblem;
use crate::store::tests::Test;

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
    pub allowance: Allowance,
    /// Under `one_verdict`, all such tests of a problem stand alike.
    pub is_joined: bool,
    pub score: TestScore,
}

/// One of a contest's problems, as a list of them shows it.
pub struct ProblemSummary {
    pub problem: StoredProblem,
    pub tests: Vec<Test>,
    pub total: Points,
    /// What the contestant is known to have won.
    pub won: Points,
}

impl TestState {
    /// `attempts` are the contestant's attempts at this test, in order.
    fn new(test: Test, attempts: &[Attempt], feedback: Feedback, now: Moment) -> Self {
        let last_attempt = attempts.last().cloned();
        let mut state = Self {
            test,
            open: None,
            last_attempt,
            is_solved: false,
            wrong: 0,
            withheld: 0,
            allowance: Allowance::default(),
            is_joined: false,
            score: TestScore::default(),
        };
        for attempt in attempts.iter().filter(|attempt| attempt.is_struck != Some(true) && !attempt.is_void) {
            if feedback != Feedback::None {
                let credit = attempt.round.rules.ranking.counted(attempt.earned());
                state.score.record(&state.test, credit, attempt.late_credit());
            }
            match attempt.verdict.map(|verdict| feedback.verdict(verdict)) {
                None if attempt.is_open(now) => state.open = Some(attempt.clone()),
                // A file that was no answer may have begun this attempt, and such a file costs nothing.
                None if state.test.scoring.measure.has_objective() => {}
                Some(Verdict::Partial) if attempt.round.rules.ranking == Ranking::Icpc => state.wrong += 1,
                // An attempt that has run out counts as a wrong one.
                None | Some(Verdict::WrongAnswer) => state.wrong += 1,
                Some(Verdict::Accepted) => state.is_solved = !state.test.scoring.measure.has_objective(),
                Some(Verdict::Withheld) => state.withheld += 1,
                Some(_) => {}
            }
        }
        state
    }

    /// Puts the verdicts of whole sendings in place of those of the test's own files, which are all withheld.
    fn join(&mut self, sendings: &[Sending], feedback: Feedback, round: &Round) {
        let count = |verdict| sendings.iter().filter(|sending| feedback.verdict(sending.verdict()) == verdict).count();
        self.is_joined = true;
        self.is_solved = count(Verdict::Accepted) > 0;
        self.wrong += count(Verdict::WrongAnswer);
        self.withheld = count(Verdict::Withheld);
        let solving = sendings.iter().find(|sending| self.is_solved && sending.is_accepted());
        self.score.late_credit = solving.and_then(|sending| round.late_credit(sending.contestant, sending.received_at));
    }

    /// One of the tests that share their verdict, to stand for them all.
    pub fn joined(states: &[Self]) -> Option<&Self> {
        states.iter().find(|state| state.is_joined)
    }

    /// Whether the contestant has an input for this test, or the limits let them take one.
    pub fn offers_input(&self) -> bool {
        self.open.is_some() || self.allowance.allows_a_try()
    }

    /// Whether a zip of the unsolved tests' inputs would have any.
    pub fn offers_any_input(states: &[Self]) -> bool {
        states.iter().any(|state| !state.test.is_sample && !state.is_solved && state.offers_input())
    }

    pub fn tests(states: &[Self]) -> Vec<Test> {
        states.iter().map(|state| state.test.clone()).collect()
    }

    pub fn has_any_timer(states: &[Self], rules: &Rules) -> bool {
        states.iter().any(|state| state.test.timer_ms(rules).is_some())
    }

    /// The points that these tests are worth.
    pub fn total_points(states: &[Self]) -> Points {
        Scheme::new(states.iter().map(|state| &state.test)).total()
    }

    /// The points that the contestant is known to have won.
    pub fn points_won(states: &[Self]) -> Points {
        if let Some(joined) = Self::joined(states) {
            let share = joined.score.late_credit.unwrap_or(1.0);
            return if joined.is_solved { Self::total_points(states).times(share) } else { Points::default() };
        }
        let scores: Vec<_> = states.iter().map(|state| (&state.test, state.score)).collect();
        ScoreSheet::new(&scores).won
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
    let all_tests = app.store.contest_tests(view.contest.id).await?;
    let attempts = app.store.read().await?.attempts_of(actor.account()?.id, view.contest.id).await?;
    let mut summaries = Vec::new();
    for slug in &view.rules().problems {
        if !visibility::reads_statement(app, actor, slug).await? {
            continue;
        }
        let tests = tests_of(view, &all_tests, slug)?;
        // The whole hall asks for this list at the start, when nobody has begun anything.
        let is_begun = tests.iter().any(|test| !attempts_at(test, &attempts).is_empty());
        let states = if is_begun { states(app, actor, view, slug, &attempts).await? } else { Vec::new() };
        summaries.push(ProblemSummary {
            problem: catalog::stored_problem(app, slug, language).await?,
            tests: tests.to_vec(),
            total: Scheme::new(tests).total(),
            won: TestState::points_won(&states),
        });
    }
    Ok(summaries)
}

/// One of the contest's problems, and where the actor stands on each of its tests.
pub async fn contest_problem(
    app: &App,
    actor: &Actor,
    view: &ContestView,
    slug: &str,
    language: Language,
) -> Result<(StoredProblem, Vec<TestState>)> {
    view.require_reader(actor)?;
    view.require_problem(slug)?;
    if !visibility::reads_statement(app, actor, slug).await? {
        return Err(Error::forbidden(msg!("problem-withdrawn")));
    }
    let attempts = app.store.read().await?.attempts_of(actor.account()?.id, view.contest.id).await?;
    let states = states(app, actor, view, slug, &attempts).await?;
    Ok((catalog::stored_problem(app, slug, language).await?, states))
}

/// `attempts` are all of the actor's in this contest.
async fn states(
    app: &App,
    actor: &Actor,
    view: &ContestView,
    slug: &str,
    attempts: &[Attempt],
) -> Result<Vec<TestState>> {
    let all_tests = app.store.contest_tests(view.contest.id).await?;
    let mut sendings = Vec::new();
    if view.rules().has_one_verdict {
        let mut db = app.store.read().await?;
        sendings = sendings::counted(db.sendings_by(actor.account()?.id, view.contest.id, slug).await?);
    }
    let sent_in = SentIn::new(view.contest.id, view.rules());
    let mut states = Vec::new();
    for test in tests_of(view, &all_tests, slug)? {
        let disclosure = visibility::disclosure(app, actor, test, Some(sent_in)).await?;
        let is_joined = view.rules().joins(test);
        let feedback = if is_joined { Feedback::None } else { disclosure.feedback };
        let mut state = TestState::new(test.clone(), attempts_at(test, attempts), feedback, view.now);
        if is_joined {
            state.join(&sendings, disclosure.of_sending.unwrap_or(disclosure.feedback), &view.contest.round);
            let spent: Vec<_> = sendings.iter().map(Sending::as_try).collect();
            state.allowance = Allowance::new(view.rules(), &spent, view.now);
        } else if view.rules().limits_tries() && !state.test.is_sample {
            let mut spent = Vec::new();
            if state.last_attempt.is_some() {
                let mut db = app.store.read().await?;
                spent = db.spent_tries(actor.account()?.id, view.contest.id, state.test.id).await?;
            }
            state.allowance = Allowance::new(view.rules(), &spent, view.now);
        }
        let knows_own_results = actor.user_id().filter(|_| feedback != Feedback::None);
        state.score.best = scores::best_for(app, &state.test, Some(&view.contest), knows_own_results).await?;
        states.push(state);
    }
    Ok(states)
}

/// `attempts` are sorted by their tests.
fn attempts_at<'a>(test: &Test, attempts: &'a [Attempt]) -> &'a [Attempt] {
    let first = attempts.partition_point(|attempt| attempt.test_id < test.id);
    let end = attempts.partition_point(|attempt| attempt.test_id <= test.id);
    &attempts[first..end]
}

pub(in crate::app) async fn to_play(app: &App, actor: &Actor, contest: &str, slug: &str) -> Result<Vec<TestState>> {
    let view = view::open(app, actor, contest).await?;
    view.require_started_entrant(actor)?;
    Ok(contest_problem(app, actor, &view, slug, Language::English).await?.1)
}
