//! Problems as practice has them.

use axum::Json;
use axum::extract::{Path, Request};
use serde::Serialize;
use utoipa::ToSchema;

use super::openapi::File;
use crate::app::groups::homework;
use crate::app::problems::catalog::{self, Listing};
use crate::app::problems::own_input::{self, LARGEST_OWN_INPUT};
use crate::app::problems::parts;
use crate::app::problems::scores;

use crate::contest::End;
use crate::foundation::error::Result;
use crate::foundation::points::Points;
use crate::foundation::text;
use crate::foundation::time::Moment;
use crate::store::tests::Test;
use crate::web::viewer::Viewer;
use crate::web::{State, upload};

#[derive(Serialize, ToSchema)]
pub struct ProblemList {
    problems: Vec<ListedProblem>,
}

#[derive(Serialize, ToSchema)]
struct ListedProblem {
    slug: String,
    title: String,
    tests: Vec<ListedTest>,
}

#[derive(Serialize, ToSchema)]
struct ListedTest {
    name: String,
    /// Those of its whole group.
    points: Points,
    group: String,
    revision: i64,
    input_url: String,
    is_sample: bool,
    is_joined: bool,
    /// Tests with the same name here are sent together, and all must be right.
    joined_as: Option<String>,
    /// Set while a round keeps it from being practised.
    closed_until: Option<Moment>,
    /// It waits for another test to be solved.
    is_locked: bool,
}

#[derive(Serialize, ToSchema)]
pub struct ProblemReply {
    #[serde(flatten)]
    listed: ListedProblem,
    samples: Vec<Sample>,
    /// The names of the tests on which the caller has nothing left to win.
    solved: Vec<String>,
    /// Set while only its samples can be practised.
    closed_until: Option<Moment>,
    /// Set while a round closes its solver and its editorial.
    solver_closed_until: Option<Moment>,
    /// The slugs of the caller's open homework with this problem, for which practice does not count.
    homework: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Sample {
    input: String,
    answer: String,
}

/// A round whose end was missed may be closed at any moment, so the earliest that it can be is now.
fn moment_of(end: Option<End>, now: Moment) -> Option<Moment> {
    end.map(|end| if let End::At(moment) = end { moment } else { now })
}

impl ListedProblem {
    fn new(listing @ Listing { problem, tests, .. }: &Listing, now: Moment) -> Self {
        let tests = tests.iter().map(|test| ListedTest::new(test, listing, now)).collect();
        Self { slug: problem.slug.clone(), title: problem.title.clone(), tests }
    }
}

impl ListedTest {
    fn new(test: &Test, listing: &Listing, now: Moment) -> Self {
        Self {
            name: test.name.clone(),
            points: test.points,
            group: test.group.clone(),
            revision: test.revision,
            input_url: format!("/problems/{}/tests/{}/input", test.slug, test.name),
            is_sample: test.is_sample,
            is_joined: test.joint(None).is_some(),
            joined_as: test.joint(None).map(|joint| test.joint_name(joint).to_owned()),
            closed_until: moment_of(listing.practice.closed_until(test), now),
            is_locked: listing.is_locked(test),
        }
    }
}

impl From<catalog::Sample> for Sample {
    fn from(sample: catalog::Sample) -> Self {
        Self { input: sample.input, answer: sample.output }
    }
}

/// The problems that the caller may know of.
#[utoipa::path(
    get,
    path = "/api/v1/problems",
    operation_id = "problems",
    responses((status = 200, description = "The problems", body = ProblemList)),
)]
pub async fn list(app: State, v: Viewer) -> Result<Json<ProblemList>> {
    let listings = catalog::listings(&app, &v.actor, v.language).await?;
    Ok(Json(ProblemList { problems: listings.iter().map(|listing| ListedProblem::new(listing, app.now())).collect() }))
}

/// One problem, with its samples.
#[utoipa::path(
    get,
    path = "/api/v1/problems/{slug}",
    operation_id = "problem",
    params(("slug" = String, Path)),
    responses((status = 200, description = "The problem", body = ProblemReply)),
)]
pub async fn show(app: State, v: Viewer, Path(slug): Path<String>) -> Result<Json<ProblemReply>> {
    let listing = catalog::listing(&app, &v.actor, &slug, v.language).await?;

    let card = scores::in_practice(&app, &v.actor, &[&listing.tests]).await?.pop().unwrap_or_default();
    let homework = homework::with_problem(&app, &v.actor, &slug).await?;
    let current = parts::with_current_samples(&listing.unlocked_tests(), |test| card.of(test.id).is_solved());
    let samples = catalog::samples(&app, &current).await?;
    let mut listed = ListedProblem::new(&listing, app.now());
    listed.tests.retain(|test| !test.is_sample || current.iter().any(|other| other.name == test.name));
    Ok(Json(ProblemReply {
        listed,
        samples: samples.into_iter().map(Into::into).collect(),
        solved: listing
            .tests
            .iter()
            .filter(|test| card.of(test.id).is_solved())
            .map(|test| test.name.clone())
            .collect(),
        closed_until: moment_of(listing.practice.all_closed_until(&listing.tests), app.now()),
        solver_closed_until: moment_of(listing.practice.closure.answers, app.now()),
        homework: homework.iter().map(|view| view.slug().to_owned()).collect(),
    }))
}

/// The reference output for an input of up to 1 MiB.
#[utoipa::path(
    post,
    path = "/api/v1/problems/{slug}/solve",
    operation_id = "solve",
    params(("slug" = String, Path)),
    request_body(content = File, content_type = "application/octet-stream"),
    responses((status = 200, description = "The output", body = String)),
)]
pub async fn solve(app: State, v: Viewer, Path(slug): Path<String>, request: Request) -> Result<String> {
    app.limits.count(&v)?;
    let mut form = upload::body_or_form(&app, request, LARGEST_OWN_INPUT).await?;
    let input = form.file("input").map_or_else(|| form.only_answer(), Ok)?;
    own_input::solve(&app, &v.actor, &slug, input).await.map(|output| text::decode(&output).into_owned())
}
