//! The JSON API. Its field names and codes are a promise, and do not change with the language.

pub mod contests;
pub mod scoreboard;

use axum::Json;
use axum::extract::{Path, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde_json::{Value, json};

use crate::app::problems::catalog::Listing;
use crate::app::problems::own_input::LARGEST_OWN_INPUT;
use crate::app::submissions::grader::Receipt;
use crate::foundation::error::Result;
use crate::foundation::text;
use crate::grading::Summary;
use crate::store::tests::Test;
use crate::web::viewer::Viewer;
use crate::web::{State, upload};

/// Like every request, it has read the database on its way here.
pub async fn health() -> &'static str {
    "ok\n"
}

pub async fn problems(app: State, v: Viewer) -> Result<Json<Value>> {
    let listings = app.services.catalog.listings(&v.actor, v.language).await?;
    let problems: Value = listings.iter().map(listed_problem).collect();
    Ok(Json(json!({ "problems": problems })))
}

fn listed_problem(listing: &Listing) -> Value {
    let tests: Value = listing.tests.iter().map(listed_test).collect();
    json!({ "slug": listing.problem.slug, "title": listing.problem.title, "tests": tests })
}

fn listed_test(test: &Test) -> Value {
    json!({
        "name": test.name,
        "points": test.points,
        "group": test.group,
        "revision": test.revision,
        "input_url": format!("/problems/{}/tests/{}/input", test.slug, test.name),
    })
}

#[derive(Serialize)]
pub struct ReportReply {
    #[serde(flatten)]
    summary: Summary,
    id: String,
    url: String,
}

impl ReportReply {
    pub fn new(v: &Viewer, Receipt { public_id, slug, report, .. }: Receipt) -> Self {
        Self { summary: report.summary(&slug, v.language), url: format!("/submissions/{public_id}"), id: public_id }
    }
}

fn created_if(is_new: bool, body: impl Serialize) -> Result<Response> {
    Ok((if is_new { StatusCode::CREATED } else { StatusCode::OK }, Json(body)).into_response())
}

pub async fn submit(
    app: State,
    v: Viewer,
    Path((slug, name)): Path<(String, String)>,
    request: Request,
) -> Result<Response> {
    app.limits.count(&v)?;
    let upload = upload::body_or_form(&app, request, app.options.max_upload).await?.only_answer()?;
    let receipt = app.services.practice.submit(&v.actor, &slug, &name, upload, app.options.anonymous_budget).await?;
    let receipt = app.services.results.with_hint(&v.actor, receipt).await?;
    created_if(!receipt.is_repeat, ReportReply::new(&v, receipt))
}

pub async fn submission(app: State, v: Viewer, Path(id): Path<String>) -> Result<Response> {
    created_if(false, ReportReply::new(&v, app.services.results.receipt(&v.actor, &id).await?))
}

pub async fn solve(app: State, v: Viewer, Path(slug): Path<String>, request: Request) -> Result<String> {
    app.limits.count(&v)?;
    let mut form = upload::body_or_form(&app, request, LARGEST_OWN_INPUT).await?;
    let input = form.file("input").map_or_else(|| form.only_answer(), Ok)?;
    app.services.own_inputs.solve(&v.actor, &slug, input).await.map(|output| text::decode(&output).into_owned())
}

pub async fn take_attempt(
    app: State,
    v: Viewer,
    Path((contest, slug, name)): Path<(String, String, String)>,
) -> Result<Response> {
    app.limits.count(&v)?;
    let taken = app.services.attempts.take_attempt(&v.actor, &contest, &slug, &name).await?;
    let input_url = format!("/attempts/{}/input", taken.public_id);
    let body = json!({ "id": taken.public_id, "input_url": input_url, "expires_at": taken.expires_at });
    created_if(taken.is_new, body)
}

pub async fn submit_to_attempt(app: State, v: Viewer, Path(id): Path<String>, request: Request) -> Result<Response> {
    let mut form = upload::Received::form(&app, &v, &request)?;
    let receipt =
        app.services.attempt_uploads.submit_to_attempt(&v.actor, &id, form.only_answer()?, form.file("source")).await?;
    let receipt = app.services.results.with_hint(&v.actor, receipt).await?;
    created_if(!receipt.is_repeat, ReportReply::new(&v, receipt))
}
