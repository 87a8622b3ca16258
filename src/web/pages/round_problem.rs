//! A problem's page in a round, where a contestant takes its inputs and answers them.

use std::collections::HashMap;

use askama::Template;
use axum::extract::{Path, Query, Request};
use axum::http::StatusCode;
use axum::response::Response;

use super::contests;
use super::editor::{Editor, Place};
use super::problems::Choice;
use crate::app::hand_ins::accept;
use crate::app::problems::catalog::{self, Reading};
use crate::app::problems::parts;
use crate::app::rounds::devices;
use crate::app::rounds::test_states::{self, ProblemState, TestState};
use crate::app::rounds::view::ContestView;
use crate::app::rounds::{attempts, bar, offered, taking};
use crate::contest::Phase;
use crate::foundation::error::Result;
use crate::foundation::ids::TestId;
use crate::foundation::message::Message;
use crate::foundation::points::Points;
use crate::store::problems::StoredProblem;
use crate::store::tests::Joint;
use crate::store::tests::Test;
use crate::web::forms::{Form, Stop};
use crate::web::upload::Received;
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

/// With more tests than this, a zip is the quicker way.
const MOST_TESTS_BY_HAND: usize = 5;

/// The round, the problem and the test.
type TestPath = Path<(String, String, String)>;

#[derive(Template)]
#[template(path = "contest/problem.html")]
struct ProblemPage {
    v: Viewer,
    view: ContestView,
    address: String,
    problem: StoredProblem,
    states: Vec<TestState>,
    /// Those that are short enough to show.
    inputs: HashMap<TestId, String>,
    won: Points,
    /// The one test that is left to answer, if its answer is one short line.
    typed: Option<TestId>,
    reading: Reading,
    max_upload: u64,
    editor: Option<Editor>,
}

impl ProblemPage {
    fn is_preview(&self) -> bool {
        self.view.is_preview(&self.v.actor)
    }

    fn scored(&self) -> impl Iterator<Item = &TestState> {
        self.states.iter().filter(|state| !state.test.is_sample && !state.is_locked)
    }

    fn typed_state(&self) -> Option<&TestState> {
        self.scored().find(|state| Some(state.test.id) == self.typed)
    }

    fn first_locked(&self) -> Option<&TestState> {
        self.states.iter().find(|state| !state.test.is_sample && state.is_locked)
    }

    /// What is still to win comes first.
    fn hand_ins(&self) -> Vec<Vec<&TestState>> {
        let mut hand_ins = TestState::by_hand_in(&self.states);
        hand_ins.retain(|all| !all[0].is_locked);
        hand_ins.sort_by_key(|all| (all[0].test.is_sample, all[0].score.is_solved()));
        hand_ins
    }

    fn has_several_tests(&self) -> bool {
        self.scored().nth(1).is_some() || self.leads_with_zip()
    }

    fn leads_with_zip(&self) -> bool {
        self.scored().count() > MOST_TESTS_BY_HAND || self.scored().any(|state| state.joint.is_some())
    }

    fn joint_title<'a>(&'a self, first: &'a TestState, joint: &Joint) -> &'a str {
        if *joint == Joint::Problem { &self.problem.title } else { &first.test.group }
    }

    fn offers_a_try(&self, state: &TestState) -> bool {
        let is_wanted = state.test.is_sample || !state.score.is_solved();
        (self.view.may_play(&self.v.actor) || self.is_preview()) && is_wanted && state.allowance.allows_a_try()
    }

    /// One form for an answer is open at a time, beside those of the inputs that were taken.
    fn is_unfolded(&self, state: &TestState) -> bool {
        let next = self.scored().find(|other| self.offers_a_try(other));
        let is_taken = state.open.is_some() && !state.test.is_sample;
        let is_next = next.is_some_and(|next| next.test.id == state.test.id && !self.leads_with_zip());
        (is_taken || is_next) && self.typed != Some(state.test.id)
    }
}

/// It loads itself again until the device is released.
#[derive(Template)]
#[template(path = "contest/refused_device.html")]
struct WaitingPage {
    v: Viewer,
    view: ContestView,
    cause: Message,
}

pub async fn show(
    app: State,
    v: Viewer,
    Path((contest, slug)): Path<(String, String)>,
    Query(choice): Query<Choice>,
) -> Result<Response> {
    let view = bar::view_with_bar(&app, &v.actor, &contest).await?;
    if matches!(view.phase(), Phase::Waiting | Phase::Ready) && !v.actor.teaches_in(view.contest.id) {
        return contests::too_early(v, view);
    }
    let ProblemState { problem, states, won } =
        match test_states::contest_problem(&app, &v.actor, &view, &slug, v.language).await {
            Err(error) if devices::awaits_release(&error) => {
                return reply::page_as(StatusCode::FORBIDDEN, &WaitingPage { v, view, cause: error.message });
            }
            state => state?,
        };
    let tests = TestState::unlocked_tests(&states);
    let unsolved = states.iter().filter(|state| !state.is_locked && !state.score.is_solved()).map(|state| &state.test);
    // One line suits a puzzle that is answered by hand, where no program is asked for and the input stays.
    let is_by_hand = |test: &&Test| {
        !view.rules().requires_source && view.may_play(&v.actor) && test.needs_no_taking(view.rules(), true)
    };
    let typed = parts::to_type(&app, unsolved.collect()).await?.filter(is_by_hand).map(|test| test.id);
    let reading = catalog::reading(&app, &problem, &tests, choice.language(&v)).await?;
    let inputs = offered::short_inputs(&app, &v.actor, &view, &states).await?;
    let address = format!("/contests/{contest}/problems/{slug}");
    let place = Place { problem: &problem, tests: &tests, contest: Some(&view.contest), solves: false };
    let editor = Editor::at(&app, &v, place).await?;
    let max_upload = app.options.max_upload;
    reply::page(&ProblemPage { v, view, address, problem, states, inputs, won, typed, reading, max_upload, editor })
}

/// This form needs no check for repeats, since asking again leads to the attempt that is open.
pub async fn take(app: State, v: Viewer, Path((contest, slug, name)): TestPath) -> Result<Response> {
    app.limits.count(&v)?;
    taking::take(&app, &v.actor, &contest, &slug, &name).await?;
    reply::see_other(&format!("/contests/{contest}/problems/{slug}#test-{name}"))
}

pub async fn input(app: State, v: Viewer, Path((contest, slug, name)): TestPath) -> Result<Response> {
    let place = attempts::Place { contest: &contest, problem: &slug, test: &name };
    reply::download(offered::download(&app, &v.actor, place).await?)
}

/// For an input that needs no taking.
pub async fn submit(
    app: State,
    v: Viewer,
    Path((contest, slug, name)): TestPath,
    request: Request,
) -> Result<Response, Stop> {
    let form = Form::received_early(Received::form(&app, &v, &request)?)?;
    let mut parts = form.take_uploads();
    let receipt = async {
        let (answer, source) = (parts.only_answer()?, parts.file("source"));
        let place = attempts::Place { contest: &contest, problem: &slug, test: &name };
        accept::to_shared_input(&app, &v.actor, place, answer, source, app.terms(&v)).await
    };
    let receipt = receipt.await.map_err(|error| form.refused(error))?;
    Ok(reply::see_other(&format!("/submissions/{}", receipt.public_id))?)
}
