//! The JSON API. Its field names and codes are a promise, and do not change with the language.

use axum::Json;
use axum::extract::{Path, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde_json::{Value, json};

use super::visit::Visit;
use super::{State, upload};
use crate::foundation::error::Result;
use crate::grading::Summary;
use crate::judge::{LARGEST_OWN_INPUT, Listing, Outcome};
use crate::store::tests::Test;

pub async fn health(app: State) -> Result<&'static str> {
    app.judge.check_health().await.map(|()| "ok\n")
}

pub async fn problems(app: State, v: Visit) -> Result<Json<Value>> {
    let test = |test: &Test| {
        let input_url = format!("/problems/{}/tests/{}/input", test.slug, test.name);
        json!({ "name": test.name, "points": test.points, "revision": test.revision, "input_url": input_url })
    };
    let problem = |Listing { problem, tests }: &Listing| json!({ "slug": problem.slug, "title": problem.title, "tests": tests.iter().map(test).collect::<Value>() });
    Ok(Json(json!({ "problems": app.judge.listings(v.language).await?.iter().map(problem).collect::<Value>() })))
}

#[derive(Serialize)]
struct Reply {
    #[serde(flatten)]
    summary: Summary,
    id: String,
    url: String,
}

fn report(v: &Visit, status: StatusCode, Outcome { submission, test }: Outcome) -> Result<Response> {
    let summary = submission.report.summary(&test.slug, v.language);
    let reply = Reply { summary, url: format!("/submissions/{}", submission.public_id), id: submission.public_id };
    Ok((status, Json(reply)).into_response())
}

pub async fn submit(
    app: State,
    v: Visit,
    Path((slug, name)): Path<(String, String)>,
    request: Request,
) -> Result<Response> {
    app.limits.count(&v)?;
    let upload = upload::body_or_form(&app, request, app.options.max_upload).await?.answer()?;
    let test = app.judge.test(&slug, &name).await?;
    report(&v, StatusCode::CREATED, app.judge.submit(test, upload).await?)
}

pub async fn submission(app: State, v: Visit, Path(id): Path<String>) -> Result<Response> {
    report(&v, StatusCode::OK, app.judge.outcome(&id).await?)
}

pub async fn solve(app: State, v: Visit, Path(slug): Path<String>, request: Request) -> Result<String> {
    app.limits.count(&v)?;
    let mut form = upload::body_or_form(&app, request, LARGEST_OWN_INPUT).await?;
    let input = form.file("input").map_or_else(|| form.answer(), Ok)?;
    app.judge.solve_own_input(&slug, input).await
}
