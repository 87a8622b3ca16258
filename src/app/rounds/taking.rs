//! Taking an input in a contest, which begins an attempt.

use super::attempts::{self, tests_of};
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
use crate::foundation::ids::{self, ContestId, TestId, UserId};
use crate::foundation::message::msg;
use crate::foundation::time::Moment;
use crate::store::Db;
use crate::store::attempts::{Attempt, NewAttempt};
use crate::store::tests::Test;

/// A repair or a rejudge can replace a test while its input is drawn, which is then drawn again. More repairs than
/// this within one request would be a fault, so it fails rather than loop.
const MOST_DRAWS: usize = 5;

/// The attempt that a request for an input led to.
pub struct TakenAttempt {
    pub public_id: String,
    pub expires_at: Moment,
    /// This is false if the contestant still had an open attempt, and got that one again.
    pub is_new: bool,
}

/// One contestant's request for the inputs of tests that are taken together.
struct Request {
    user_id: UserId,
    contest_id: ContestId,
    slug: String,
    /// The test that was asked for comes first.
    test_ids: Vec<TestId>,
}

/// What a request leads to.
enum Next {
    Open(TakenAttempt),
    New { number: i64 },
}

/// Under `one_verdict`, taking a scored test takes all of them, with one number and one timer.
pub async fn take(app: &App, actor: &Actor, contest: &str, slug: &str, name: &str) -> Result<TakenAttempt> {
    for draw in 0..MOST_DRAWS {
        if let Some(taken) = take_unless_replaced(app, actor, contest, slug, name, draw == 0).await? {
            return Ok(taken);
        }
    }
    Err(Error::new(Kind::Unavailable, "the test was replaced each time that its input was drawn"))
}

async fn take_unless_replaced(
    app: &App,
    actor: &Actor,
    contest: &str,
    slug: &str,
    name: &str,
    uses_stock: bool,
) -> Result<Option<TakenAttempt>> {
    let user_id = actor.account()?.id;
    let view = view::open(app, actor, contest).await?;
    view.require_started_entrant(actor)?;
    if view.phase() == Phase::Over {
        return Err(Error::forbidden(msg!("contest-over")));
    }
    let contest_id = view.contest.id;
    let tests = taken_together(&view, &app.store.contest_tests(contest_id).await?, slug, name)?;
    let _place = app
        .turns
        .waiting_for_inputs
        .try_acquire()
        .map_err(|_| Error::new(Kind::Unavailable, "too many wait for an input"))?;
    let test_ids = tests.iter().map(|test| test.id).collect();
    let request = Request { user_id, contest_id, slug: slug.to_owned(), test_ids };
    let number = match request.next(&mut app.store.read().await?, view.now).await? {
        Next::Open(taken) => return Ok(Some(taken)),
        Next::New { number } => number,
    };
    let is_personal = |test: &Test| view.rules().has_personal_inputs && test.recipe.is_some();
    let mut inputs = Vec::new();
    for test in &tests {
        inputs.push(inputs::draw(app, contest_id, test, is_personal(test), uses_stock).await?);
    }

    // The timer starts after the wait for the input.
    let started_at = app.clock.now();
    if started_at >= view.deadline() {
        return Err(Error::forbidden(msg!("contest-over")));
    }
    let timer_ends_at = tests[0].timer_ms(view.rules()).map(|timer| started_at + timer);
    let expires_at = timer_ends_at.map_or(view.deadline(), |timer| timer.min(view.deadline()));
    let begin = |test: &Test| NewAttempt {
        public_id: ids::unguessable(),
        user_id,
        contest_id,
        test_id: test.id,
        number,
        revision_id: test.revision_id,
        is_personal: is_personal(test),
        started_at,
        timer_ends_at,
        grants_before: view.contest.round.extra_time().grant_count() as i64,
    };
    let new = tests.iter().map(begin).zip(inputs).collect();
    app.store.write_together(move |db| Box::pin(insert_attempts(db, request, new, expires_at))).await
}

impl Request {
    /// Fails if there would be a new attempt, and the limits allow none.
    async fn next(&self, db: &mut Db, now: Moment) -> Result<Next> {
        let latest = self.latest_attempts(db).await?;
        let Some(asked) = latest.first() else { return Ok(Next::New { number: 1 }) };
        if latest.len() == self.test_ids.len() && latest.iter().all(|attempt| attempt.is_open(now)) {
            return Ok(Next::Open(taken_again(asked)));
        }
        limits::allowance(db, asked, &self.slug, now).await?.require_a_try(now)?;
        // A test that was void for a while has missed some numbers.
        let highest = latest.iter().map(|attempt| attempt.number).fold(asked.number, i64::max);
        Ok(Next::New { number: highest + 1 })
    }

    async fn latest_attempts(&self, db: &mut Db) -> Result<Vec<Attempt>> {
        let mut latest = Vec::new();
        for &test_id in &self.test_ids {
            latest.extend(db.last_attempt(self.user_id, self.contest_id, test_id).await?);
        }
        Ok(latest)
    }
}

fn taken_again(attempt: &Attempt) -> TakenAttempt {
    TakenAttempt { expires_at: attempt.expires_at(), public_id: attempt.public_id.clone(), is_new: false }
}

/// The test of this name, followed by those that are taken with it.
fn taken_together(view: &ContestView, contest_tests: &[Test], slug: &str, name: &str) -> Result<Vec<Test>> {
    let of_problem = tests_of(view, contest_tests, slug)?;
    let asked = of_problem.iter().find(|test| test.name == name).ok_or_else(|| unknown_among(name, of_problem))?;
    let mut tests = vec![asked.clone()];
    if view.rules().joins(asked) {
        tests.extend(of_problem.iter().filter(|test| test.is_scored() && test.id != asked.id).cloned());
    }
    Ok(tests)
}

/// Decides again inside the transaction. The other of two clicks may have got here first, extra time may have opened
/// the last attempt again, or an upload may have spent the last try. Gives nothing if an input must be drawn again.
async fn insert_attempts(
    db: &mut Db,
    request: Request,
    new: Vec<(NewAttempt, AttemptInput)>,
    expires_at: Moment,
) -> Result<Option<TakenAttempt>> {
    let (asked, _) = &new[0];
    let number = match request.next(db, asked.started_at).await? {
        Next::Open(taken) => return Ok(Some(taken)),
        Next::New { number } => number,
    };
    for (attempt, input) in &new {
        if db.is_replaced(attempt).await? || input.is_gone(db).await? {
            return Ok(None);
        }
    }
    let taken = TakenAttempt { public_id: asked.public_id.clone(), expires_at, is_new: true };
    for (attempt, input) in new {
        let dataset_id = input.store(db).await?;
        db.add_attempt(&NewAttempt { number, ..attempt }, dataset_id).await?;
    }
    Ok(Some(taken))
}

/// Takes an input for each test that is not known to be solved and that the limits allow, or keeps the open one.
pub async fn take_all_inputs(app: &App, actor: &Actor, contest: &str, slug: &str) -> Result<ZipStream> {
    let is_wanted = |state: &TestState| !state.score.is_solved() && !state.test.is_sample;
    let mut states = test_states::to_play(app, actor, contest, slug).await?;
    if let Some(joined) = TestState::joined(&states).filter(|state| is_wanted(state)) {
        take(app, actor, contest, slug, &joined.test.name).await?;
        states = test_states::to_play(app, actor, contest, slug).await?;
    }
    states.retain(is_wanted);
    // If the limits allow none, the request for the one that is free soonest says why.
    if states.iter().any(TestState::offers_input) {
        states.retain(TestState::offers_input);
    } else {
        states.sort_by_key(|state| (state.allowance.waits_until.is_none(), state.allowance.waits_until));
    }
    let mut files = Vec::new();
    for state in states {
        let public_id = match state.last_attempt.filter(|_| state.is_joined) {
            Some(attempt) => attempt.public_id,
            None => take(app, actor, contest, slug, &state.test.name).await?.public_id,
        };
        let (attempt, test) = attempts::open(app, actor, &public_id).await?;
        files.push((attempt.file_name(&test), attempt.dataset_id));
    }
    Ok(zip_of_inputs(actor, slug, files))
}
