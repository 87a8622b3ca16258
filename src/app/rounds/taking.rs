//! Taking an input in a contest, which begins an attempt.

use std::collections::HashSet;

use super::attempts::{Place, tests_of};
use super::inputs::{self, AttemptInput};
use super::limits;
use super::test_states::{self, TestState};
use super::view::{self, ContestView};
use crate::app::App;
use crate::app::access::Actor;
use crate::app::problems::catalog::unknown_among;
use crate::app::zips::{ZipStream, zip_of_inputs};
use crate::contest::Phase;
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::ids::{self, ContestId, UserId};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::time::Moment;
use crate::store::attempts::{Attempt, NewAttempt};
use crate::store::tests::Test;
use crate::store::{Db, Transaction};

/// A repair or a rejudge can replace a test while its input is drawn, which is then drawn again. More repairs than
/// this within one request would be a fault, so it fails rather than loop.
const MOST_DRAWS: usize = 5;

/// The attempt that a request for an input led to.
pub struct TakenAttempt {
    pub public_id: String,
    pub expires_at: Moment,
    /// This is false if the contestant still had an open attempt, and got that one again.
    pub is_new: bool,
    /// The tests that were taken with it, each with its attempt's id.
    pub joined: Vec<(String, String)>,
}

/// One contestant's request for the inputs of tests that are taken together.
struct Request {
    user_id: UserId,
    contest_id: ContestId,
    /// The test that was asked for comes first.
    tests: Vec<Test>,
    /// One for each test, unless the contestant has them open already.
    inputs: Vec<AttemptInput>,
}

/// What a request leads to.
enum Next {
    Open(TakenAttempt),
    New { number: i64 },
}

/// Taking one of some joined tests takes all of them, with one number and one timer.
pub async fn take(app: &App, actor: &Actor, contest: &str, slug: &str, name: &str) -> Result<TakenAttempt> {
    Ok(take_each(app, actor, contest, slug, &[name], None).await?.swap_remove(0))
}

/// For an answer to an input that needed no taking. Its attempt begins when it arrived, however long the rest takes. A
/// late answer gets one from the round's last moment, so that it is kept and can be admitted.
pub(in crate::app) async fn take_for_answer(
    app: &App,
    actor: &Actor,
    place: Place<'_>,
    received_at: Moment,
) -> Result<TakenAttempt> {
    Ok(take_each(app, actor, place.contest, place.problem, &[place.test], Some(received_at)).await?.swap_remove(0))
}

/// All their timers start together, when the last input is ready, unless `at` says when.
async fn take_each(
    app: &App,
    actor: &Actor,
    contest: &str,
    slug: &str,
    names: &[&str],
    at: Option<Moment>,
) -> Result<Vec<TakenAttempt>> {
    for draw in 0..MOST_DRAWS {
        let mut view = view::open(app, actor, contest).await?;
        let at = at.map(|at| at.min(Moment(view.deadline().0 - 1)));
        view.now = at.unwrap_or(view.now);
        if let Some(taken) = take_unless_replaced(app, actor, view, slug, names, at, draw == 0).await? {
            return Ok(taken);
        }
    }
    Err(Error::new(Kind::Unavailable, "the test was replaced each time that its input was drawn"))
}

async fn take_unless_replaced(
    app: &App,
    actor: &Actor,
    view: ContestView,
    slug: &str,
    names: &[&str],
    at: Option<Moment>,
    uses_stock: bool,
) -> Result<Option<Vec<TakenAttempt>>> {
    view.require_started_entrant(actor)?;
    if view.phase() == Phase::Over {
        return Err(Error::forbidden(msg!("contest-over")));
    }
    view.require_opened(slug)?;
    view.admit_device(app, actor).await?;
    let (user_id, contest_id) = (view.entrant_id(actor)?, view.contest.id);
    let contest_tests = app.store.contest_tests(contest_id).await?;
    let place = app.turns.waiting_for_inputs.try_acquire();
    let _place = place.map_err(|_| Error::new(Kind::Unavailable, "too many wait for an input"))?;
    let mut requests = Vec::new();
    let mut open = Vec::new();
    for name in names {
        let tests = taken_together(&view, &contest_tests, slug, name)?;
        if tests.iter().any(|test| test.scoring.after.is_some()) {
            let states = test_states::contest_problem(app, actor, &view, slug, Language::English).await?.states;
            let mut asked = states.iter().filter(|state| tests.iter().any(|test| test.id == state.test.id));
            asked.try_for_each(TestState::require_unlocked)?;
        }
        let mut request = Request { user_id, contest_id, tests, inputs: Vec::new() };
        let next = request.next(&mut app.store.read().await?, view.now).await?;
        if let Next::Open(taken) = next {
            open.push(taken);
        } else {
            for test in &request.tests {
                request.inputs.push(inputs::for_attempt(app, &view.contest, user_id, test, uses_stock).await?);
            }
        }
        requests.push(request);
    }
    if open.len() == requests.len() {
        return Ok(Some(open));
    }
    let started_at = at.unwrap_or_else(|| app.clock.now());
    if started_at >= view.deadline() {
        return Err(Error::forbidden(msg!("contest-over")));
    }
    let taken = app.store.write_together(move |db| Box::pin(insert_attempts(db, view, requests, started_at))).await?;
    app.store.note_played(contest_id, user_id);
    Ok(taken)
}

impl Request {
    /// Fails if there would be a new attempt, and the limits allow none.
    async fn next(&self, db: &mut Db, now: Moment) -> Result<Next> {
        let latest = self.latest_attempts(db).await?;
        let Some(asked) = latest.first() else { return Ok(Next::New { number: 1 }) };
        if latest.len() == self.tests.len() && latest.iter().all(|attempt| attempt.is_open(now)) {
            let public_ids = latest.iter().map(|attempt| attempt.public_id.clone()).collect();
            return Ok(Next::Open(TakenAttempt::new(&self.tests, public_ids, asked.expires_at(), false)));
        }
        limits::allowance(db, asked, &self.tests[0], now).await?.require_a_try(now)?;
        // A test that was void for a while has missed some numbers.
        let highest = latest.iter().map(|attempt| attempt.number).fold(asked.number, i64::max);
        Ok(Next::New { number: highest + 1 })
    }

    /// Whether its inputs are missing or outdated, and must be drawn again.
    async fn is_stale(&self, db: &mut Db) -> Result<bool> {
        for (test, input) in self.tests.iter().zip(&self.inputs) {
            if db.is_replaced(self.contest_id, test).await? || input.is_gone(db).await? {
                return Ok(true);
            }
        }
        Ok(self.inputs.is_empty())
    }

    async fn begin(
        self,
        db: &mut Transaction,
        view: &ContestView,
        number: i64,
        started_at: Moment,
    ) -> Result<TakenAttempt> {
        let timer_ends_at = self.tests[0].timer_ms(view.rules()).map(|timer| started_at + timer);
        let mut public_ids = Vec::new();
        for (test, input) in self.tests.iter().zip(self.inputs) {
            let attempt = NewAttempt {
                public_id: ids::unguessable(),
                user_id: self.user_id,
                contest_id: self.contest_id,
                test_id: test.id,
                number,
                revision_id: test.revision_id,
                is_personal: test.is_personal(view.rules()),
                started_at,
                timer_ends_at,
                grants_before: view.contest.round.extra_time().grant_count() as i64,
            };
            // Another request may have taken and answered an input while this one was drawn.
            let mut kept = None;
            if view.rules().keeps_inputs && attempt.is_personal {
                kept = db.last_attempt(self.user_id, self.contest_id, test.id).await?.filter(|last| !last.is_void);
            }
            let dataset_id = match kept {
                Some(last) => last.dataset_id,
                None => input.store(db).await?,
            };
            db.add_attempt(&attempt, dataset_id).await?;
            public_ids.push(attempt.public_id);
        }
        let expires_at = timer_ends_at.map_or(view.deadline(), |timer| timer.min(view.deadline()));
        Ok(TakenAttempt::new(&self.tests, public_ids, expires_at, true))
    }

    async fn latest_attempts(&self, db: &mut Db) -> Result<Vec<Attempt>> {
        let mut latest = Vec::new();
        for test in &self.tests {
            latest.extend(db.last_attempt(self.user_id, self.contest_id, test.id).await?);
        }
        Ok(latest)
    }
}

impl TakenAttempt {
    /// There is an id for each test.
    fn new(tests: &[Test], public_ids: Vec<String>, expires_at: Moment, is_new: bool) -> Self {
        let mut joined: Vec<_> = tests.iter().map(|test| test.name.clone()).zip(public_ids).collect();
        let (_, public_id) = joined.remove(0);
        Self { public_id, expires_at, is_new, joined }
    }
}

/// The test of this name, followed by those that are taken with it.
fn taken_together(view: &ContestView, contest_tests: &[Test], slug: &str, name: &str) -> Result<Vec<Test>> {
    let of_problem = tests_of(view, contest_tests, slug)?;
    let asked = of_problem.iter().find(|test| test.is_called(name)).ok_or_else(|| unknown_among(name, of_problem))?;
    Ok(std::iter::once(asked).chain(asked.joined_with(of_problem, Some(view.rules()))).cloned().collect())
}

/// Takes an input for each test that is not known to be solved and that the limits allow, or keeps the open one.
pub async fn take_all_inputs(app: &App, actor: &Actor, contest: &str, slug: &str) -> Result<ZipStream> {
    let mut wanted = test_states::to_play(app, actor, contest, slug).await?;
    wanted.retain(|state| !state.score.is_solved() && !state.test.is_sample && !state.is_locked);
    // If the limits allow none, the request for the one that is free soonest says why.
    if wanted.iter().any(TestState::offers_input) {
        wanted.retain(TestState::offers_input);
    } else {
        wanted.sort_by_key(|state| (state.allowance.waits_until.is_none(), state.allowance.waits_until));
    }
    let names: Vec<_> = TestState::by_hand_in(&wanted).iter().map(|states| states[0].test.name.as_str()).collect();
    if !names.is_empty() {
        take_each(app, actor, contest, slug, &names, None).await?;
    }
    let wanted: HashSet<_> = wanted.iter().map(|state| state.test.id).collect();
    let mut states = test_states::to_play(app, actor, contest, slug).await?;
    states.retain(|state| wanted.contains(&state.test.id));
    let file =
        |TestState { test, last_attempt, .. }| last_attempt.map(|taken| (taken.file_name(&test), taken.dataset_id));
    Ok(zip_of_inputs(actor, slug, states.into_iter().filter_map(file).collect()))
}

/// Decides again inside the transaction. The other of two clicks may have got here first, extra time may have opened
/// the last attempt again, or an upload may have spent the last try. Gives nothing if an input must be drawn again.
async fn insert_attempts(
    db: &mut Transaction,
    view: ContestView,
    requests: Vec<Request>,
    started_at: Moment,
) -> Result<Option<Vec<TakenAttempt>>> {
    let mut nexts = Vec::new();
    for request in &requests {
        let next = request.next(db, started_at).await?;
        if matches!(next, Next::New { .. }) && request.is_stale(db).await? {
            return Ok(None);
        }
        nexts.push(next);
    }
    let mut taken = Vec::new();
    for (request, next) in requests.into_iter().zip(nexts) {
        taken.push(match next {
            Next::Open(open) => open,
            Next::New { number } => request.begin(db, &view, number, started_at).await?,
        });
    }
    Ok(Some(taken))
}
