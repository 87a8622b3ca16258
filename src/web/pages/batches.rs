//! Many tests at once, in practice and in contests, on pages and in the API.

use std::collections::{BTreeMap, HashMap};

use askama::Template;
use axum::Json;
use axum::extract::{Path, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use crate::app::contests::view::ContestView;
use crate::app::submissions::batches::{Destination, Sent};
use crate::app::submissions::grader::Receipt;
use crate::app::submissions::scores::ScoreSheet;
use crate::foundation::error::Result;
use crate::grading::{Report, Verdict};
use crate::store::batches::{Batch, BatchFile};
use crate::web::api::submissions::ReportReply;
use crate::web::upload::{self, Form, Received};
use crate::web::viewer::Viewer;
use crate::web::{App, State, reply};

pub async fn inputs(app: State, v: Viewer, Path(slug): Path<String>) -> Result<Response> {
    app.limits.count(&v)?;
    let zip = app.services.batches.all_inputs(&v.actor, &slug).await?;
    reply::zip(app, zip)
}

pub async fn take_inputs(app: State, v: Viewer, Path((contest, slug)): Path<(String, String)>) -> Result<Response> {
    app.limits.count(&v)?;
    let zip = app.services.batches.take_all_inputs(&v.actor, &contest, &slug).await?;
    reply::zip(app, zip)
}

pub fn address_of(sent: Sent) -> String {
    match sent {
        Sent::One(id) => format!("/submissions/{id}"),
        Sent::Several(id) => format!("/batches/{id}"),
    }
}

async fn send(app: &App, v: &Viewer, slug: &str, mut form: Form, to: Destination) -> Result<Response> {
    match app.services.batches.submit_files(&v.actor, slug, None, form.answers()?, to).await? {
        Sent::Several(id) if v.wants_json => Ok((StatusCode::CREATED, as_json(app, v, id).await?).into_response()),
        sent => reply::see_other(&address_of(sent)),
    }
}

pub async fn submit(app: State, v: Viewer, Path(slug): Path<String>, request: Request) -> Result<Response> {
    app.limits.count(&v)?;
    let form = upload::body_or_form(&app, request, app.options.max_upload).await?;
    send(&app, &v, &slug, form, Destination::Practice { anonymous_budget: app.options.anonymous_budget }).await
}

pub async fn submit_in_contest(
    app: State,
    v: Viewer,
    Path((contest, slug)): Path<(String, String)>,
    request: Request,
) -> Result<Response> {
    let mut form = Received::form(&app, &v, &request)?;
    let to = Destination::Contest { slug: contest, source: form.file("source").map(Box::new) };
    send(&app, &v, &slug, form, to).await
}

async fn as_json(app: &App, v: &Viewer, id: String) -> Result<Json<Value>> {
    let (batch, reports) = app.services.batches.batch(&v.actor, &id).await?;
    let file = |BatchFile { name, test, outcome }: &BatchFile| {
        let receipt = |id: &String| Receipt {
            public_id: id.clone(),
            slug: batch.slug.clone(),
            report: reports[id].clone(),
            is_repeat: false,
        };
        let (report, left_over) = (
            outcome.as_ref().ok().map(|id| ReportReply::new(v, receipt(id))),
            outcome.as_ref().err().map(|why| v.say(why)),
        );
        json!({ "file": name, "test": test, "report": report, "left_over": left_over })
    };
    let files: Value = batch.files.iter().map(file).collect();
    let points = app.services.scores.of_batch(&v.actor, &batch, &reports).await?.map(|sheet| sheet.won);
    Ok(Json(json!({ "url": format!("/batches/{id}"), "files": files, "points": points })))
}

#[derive(Template)]
#[template(path = "batch.html")]
struct BatchPage {
    v: Viewer,
    batch: Batch,
    round: Option<ContestView>,
    reports: HashMap<String, Report>,
    counts: BTreeMap<Verdict, usize>,
    /// How many files were compared with an answer, whether or not the verdict may be shown yet.
    graded: usize,
    /// There is none while a verdict is hidden.
    sheet: Option<ScoreSheet>,
}

pub async fn show(app: State, v: Viewer, Path(id): Path<String>) -> Result<Response> {
    let (mut batch, reports) = app.services.batches.batch(&v.actor, &id).await?;
    // The verdicts come first, and what was set aside below them.
    batch.files.sort_by_key(|file| file.outcome.is_err());
    let mut counts = BTreeMap::new();
    for report in reports.values() {
        *counts.entry(report.verdict).or_default() += 1;
    }
    let was_graded = |report: &&Report| report.verdict.is_graded() || report.verdict == Verdict::Withheld;
    let graded = reports.values().filter(was_graded).count();
    let sheet = app.services.scores.of_batch(&v.actor, &batch, &reports).await?;
    let round = match &batch.contest {
        Some(slug) => app.services.contests.view_with_bar_if_known(&v.actor, slug).await?,
        None => None,
    };
    reply::page(&BatchPage { v, batch, round, reports, counts, graded, sheet })
}
