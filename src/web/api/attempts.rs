//! A problem as a contest has it: where the caller stands, taking an input and answering it.

use axum::Json;
use axum::extract::{Path, Request};
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use super::created_if;
use super::openapi::{Answers, File};
use super::problems::Sample;
use super::submissions::ReportReply;
use crate::app::hand_ins::{accept, results};
use crate::app::problems::catalog;
use crate::app::problems::parts;
use crate::app::rounds::taking::{self, TakenAttempt};
use crate::app::rounds::test_states::{self, ProblemState, TestState};
use crate::app::rounds::view;
use crate::foundation::error::Result;
use crate::foundation::points::Points;
use crate::foundation::time::Moment;
use crate::store::tests::Test;
use crate::web::viewer::Viewer;
use crate::web::{State, upload};

#[derive(Serialize, ToSchema)]
pub struct ContestProblem {
    slug: String,
    title: String,
    tests: Vec<ContestTest>,
    samples: Vec<Sample>,
    /// The names of the tests on which the caller is known to have nothing left to win.
    solved: Vec<String>,
    requires_source: bool,
    /// By the judge's clock, which is the one that counts.
    now: Moment,
    ends_at: Moment,
}

#[derive(Serialize, ToSchema)]
struct ContestTest {
    name: String,
    /// Those of its whole group.
    points: Points,
    group: String,
    is_sample: bool,
    is_joined: bool,
    /// Tests with the same name here are taken and sent together, and all must be right.
    joined_as: Option<String>,
    /// The caller has an input for it that still waits for its answer.
    is_open: bool,
    /// An answer was graded, and its verdict is kept back.
    is_withheld: bool,
    /// Null where there is no limit.
    tries_left: Option<usize>,
    /// The end of a cooldown.
    waits_until: Option<Moment>,
    /// It waits for another test to be solved.
    is_locked: bool,
}

#[derive(Serialize, ToSchema)]
struct Attempt {
    id: String,
    input_url: String,
    expires_at: Moment,
    /// The other tests that were taken with it.
    joined: Vec<JoinedInput>,
}

#[derive(Serialize, ToSchema)]
struct JoinedInput {
    test: String,
    input_url: String,
}

impl From<&TestState> for ContestTest {
    fn from(TestState { test, joint, open, score, allowance, is_locked, .. }: &TestState) -> Self {
        Self {
            name: test.name.clone(),
            points: test.points,
            group: test.group.clone(),
            is_sample: test.is_sample,
            is_joined: joint.is_some(),
            joined_as: joint.map(|joint| test.joint_name(joint).to_owned()),
            is_open: open.is_some(),
            is_withheld: score.withheld > 0,
            tries_left: allowance.tries_left,
            waits_until: allowance.waits_until,
            is_locked: *is_locked,
        }
    }
}

/// One of a contest's problems, and where the caller stands on each test.
#[utoipa::path(
    get,
    path = "/api/v1/contests/{slug}/problems/{problem}",
    operation_id = "contest_problem",
    params(("slug" = String, Path), ("problem" = String, Path)),
    responses((status = 200, description = "The problem", body = ContestProblem)),
)]
pub async fn problem(
    app: State,
    v: Viewer,
    Path((contest, slug)): Path<(String, String)>,
) -> Result<Json<ContestProblem>> {
    let view = view::open(&app, &v.actor, &contest).await?;
    let ProblemState { problem, mut states, .. } =
        test_states::contest_problem(&app, &v.actor, &view, &slug, v.language).await?;
    let is_solved = |test: &Test| states.iter().any(|state| state.test.id == test.id && state.score.is_solved());
    let current = parts::with_current_samples(&TestState::unlocked_tests(&states), is_solved);
    let samples = catalog::samples(&app, &current).await?;
    states.retain(|state| !state.test.is_sample || current.iter().any(|test| test.id == state.test.id));
    Ok(Json(ContestProblem {
        slug: problem.slug,
        title: problem.title,
        tests: states.iter().map(Into::into).collect(),
        samples: samples.into_iter().map(Into::into).collect(),
        solved: states.iter().filter(|state| state.score.is_solved()).map(|state| state.test.name.clone()).collect(),
        requires_source: view.rules().requires_source,
        now: view.now,
        ends_at: view.deadline(),
    }))
}

/// Take an input, which starts its timer.
#[utoipa::path(
    post,
    path = "/api/v1/contests/{slug}/problems/{problem}/tests/{test}/attempts",
    operation_id = "take_attempt",
    params(("slug" = String, Path), ("problem" = String, Path), ("test" = String, Path)),
    responses(
        (status = 201, description = "A new attempt", body = Attempt),
        (status = 200, description = "The attempt that is still open", body = Attempt),
    ),
)]
pub async fn take(
    app: State,
    v: Viewer,
    Path((contest, slug, name)): Path<(String, String, String)>,
) -> Result<Response> {
    app.limits.count(&v)?;
    let taken = taking::take(&app, &v.actor, &contest, &slug, &name).await?;
    let TakenAttempt { public_id: id, expires_at, is_new, joined } = taken;
    let input_url = |id: &str| format!("/attempts/{id}/input");
    let joined = joined.into_iter().map(|(test, id)| JoinedInput { test, input_url: input_url(&id) }).collect();
    created_if(is_new, Attempt { input_url: input_url(&id), id, expires_at, joined })
}

/// Upload the answer to an attempt.
#[utoipa::path(
    post,
    path = "/api/v1/attempts/{id}/submissions",
    operation_id = "submit_to_attempt",
    params(("id" = String, Path)),
    request_body(content((File = "application/octet-stream"), (Answers = "multipart/form-data"))),
    responses(
        (status = 201, description = "The report", body = ReportReply),
        (status = 200, description = "The same bytes were sent before", body = ReportReply),
    ),
)]
pub async fn submit(app: State, v: Viewer, Path(id): Path<String>, request: Request) -> Result<Response> {
    let mut form = upload::Received::form(&app, &v, &request)?;
    let receipt =
        accept::to_attempt(&app, &v.actor, &id, form.only_answer()?, form.file("source"), app.terms(&v)).await?;
    let receipt = results::with_hint(&app, &v.actor, receipt).await?;
    created_if(!receipt.is_repeat, ReportReply::new(&v, receipt))
}
