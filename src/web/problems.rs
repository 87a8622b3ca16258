//! The list of problems, and a problem's pages and inputs.

use askama::Template;
use axum::extract::{Path, Query, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;

use super::upload::Form;
use super::visit::Visit;
use super::{State, reply};
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::message::{Message, msg};
use crate::judge::{LARGEST_OWN_INPUT, Listing, OwnInput, Sample};
use crate::store::problems::{Problem, Statement};
use crate::store::tests::Test;

#[derive(Template)]
#[template(path = "index.html")]
struct IndexPage {
    v: Visit,
    listings: Vec<Listing>,
}

pub async fn index(app: State, v: Visit) -> Result<Response> {
    reply::page(&IndexPage { listings: app.judge.listings(v.language).await?, v })
}

#[derive(Template)]
#[template(path = "problem.html")]
struct ProblemPage<'a> {
    v: Visit,
    problem: &'a Problem,
    tests: &'a [Test],
    /// The test that the form and the commands start with.
    chosen: Option<&'a Test>,
    statement: Statement,
    samples: Vec<Sample>,
    max_upload: u64,
}

#[derive(Deserialize)]
pub struct Choice {
    test: Option<String>,
}

pub async fn statement(
    app: State,
    v: Visit,
    Path(slug): Path<String>,
    Query(choice): Query<Choice>,
) -> Result<Response> {
    let Listing { problem, tests } = &app.judge.listing(&slug, v.language).await?;
    let named = tests.iter().find(|test| Some(&test.name) == choice.test.as_ref());
    let chosen = named.or(tests.iter().find(|test| !test.is_sample)).or(tests.first());
    let (statement, samples) = (app.judge.statement(problem, v.language).await?, app.judge.samples(tests).await?);
    reply::page(&ProblemPage { v, problem, tests, chosen, statement, samples, max_upload: app.options.max_upload })
}

#[derive(Template)]
#[template(path = "editorial.html")]
struct EditorialPage {
    v: Visit,
    problem: Problem,
    html: String,
}

pub async fn editorial(app: State, v: Visit, Path(slug): Path<String>) -> Result<Response> {
    let problem = app.judge.problem(&slug, v.language).await?;
    let html = app.judge.statement(&problem, v.language).await?.editorial_html;
    reply::page(&EditorialPage { html: html.ok_or_else(|| Error::not_found(msg!("no-editorial")))?, v, problem })
}

pub async fn input(app: State, Path((slug, name)): Path<(String, String)>) -> Result<Response> {
    let test = app.judge.test(&slug, &name).await?;
    reply::download(app.judge.input(&test).await?)
}

#[derive(Template)]
#[template(path = "own_input.html")]
struct OwnInputPage {
    v: Visit,
    problem: Problem,
    input: String,
    output: String,
    outcome: Result<OwnInput, Message>,
}

pub async fn try_own_input(app: State, mut v: Visit, Path(slug): Path<String>, request: Request) -> Result<Response> {
    app.limits.count(&v)?;
    let problem = app.judge.problem(&slug, v.language).await?;
    let mut form = Form::receive(&app, request, LARGEST_OWN_INPUT, 2).await?;
    let (input, output) = (form.text("input")?, form.text("output")?);
    // An invalid input comes back in its form, so that it can be mended.
    let (status, outcome) = match app.judge.try_own_input(&slug, input.clone(), output.clone()).await {
        Ok(tried) => (StatusCode::OK, Ok(tried)),
        Err(error) if error.kind == Kind::Invalid => (StatusCode::BAD_REQUEST, Err(error.message)),
        Err(error) => return Err(error),
    };
    v.place = format!("/problems/{slug}");
    Ok((status, reply::page(&OwnInputPage { v, problem, input, output, outcome })?).into_response())
}
