//! Answers to many tests in one request.

use axum::extract::{Path, Request};
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use super::created_if;
use super::openapi::{Answers, File};
use super::submissions::ReportReply;
use crate::app::hand_ins::batches::{self, Destination, Sent};
use crate::app::hand_ins::points;
use crate::app::hand_ins::results::Receipt;
use crate::foundation::error::Result;
use crate::foundation::points::Points;
use crate::store::batches::BatchFile;
use crate::web::pages::batches::{address_of, send_in_contest};
use crate::web::viewer::Viewer;
use crate::web::{Server, State, reply, upload};

#[derive(Serialize, ToSchema)]
struct BatchReply {
    url: String,
    /// What the files are worth together. Null while a verdict is hidden.
    points: Option<Points>,
    files: Vec<FileReply>,
}

#[derive(Serialize, ToSchema)]
struct FileReply {
    file: String,
    test: Option<String>,
    report: Option<ReportReply>,
    /// Why the file was set aside.
    left_over: Option<String>,
}

/// Upload practice answers to several tests, each file named after its test.
#[utoipa::path(
    post,
    path = "/api/v1/problems/{slug}/submissions",
    operation_id = "submit_batch",
    params(("slug" = String, Path)),
    request_body(content((File = "application/octet-stream"), (Answers = "multipart/form-data"))),
    responses((status = 201, description = "What became of each file", body = BatchReply)),
)]
pub async fn submit(app: State, v: Viewer, Path(slug): Path<String>, request: Request) -> Result<Response> {
    app.limits.count(&v)?;
    let mut form = upload::body_or_form(&app, request, app.options.max_upload).await?;
    let to = Destination { contest: None, source: form.file("source") };
    let sent = batches::submit_files(&app, &v.actor, &slug, None, form.answers()?, to, app.terms(&v)).await?;
    describe(&app, &v, sent).await
}

/// Upload answers to several tests of a contest, each to its test's latest attempt.
#[utoipa::path(
    post,
    path = "/api/v1/contests/{slug}/problems/{problem}/submissions",
    operation_id = "submit_batch_in_contest",
    params(("slug" = String, Path), ("problem" = String, Path)),
    request_body(content((File = "application/octet-stream"), (Answers = "multipart/form-data"))),
    responses((status = 201, description = "What became of each file", body = BatchReply)),
)]
pub async fn submit_in_contest(
    app: State,
    v: Viewer,
    Path((contest, slug)): Path<(String, String)>,
    request: Request,
) -> Result<Response> {
    let sent = send_in_contest(&app, &v, contest, &slug, request).await?;
    describe(&app, &v, sent).await
}

async fn describe(app: &Server, v: &Viewer, sent: Sent) -> Result<Response> {
    let Sent::Several(id) = &sent else {
        return reply::see_other(&address_of(sent));
    };
    let (batch, reports) = batches::open(app, &v.actor, id).await?;
    let receipt = |id: &String| Receipt {
        public_id: id.clone(),
        slug: batch.slug.clone(),
        report: reports[id].clone(),
        is_repeat: false,
    };
    let file = |BatchFile { name, test, outcome }: &BatchFile| FileReply {
        file: name.clone(),
        test: test.clone(),
        report: outcome.as_ref().ok().map(|id| ReportReply::new(v, receipt(id))),
        left_over: outcome.as_ref().err().map(|why| v.say(why)),
    };
    let files = batch.files.iter().map(file).collect();
    let points = points::of_batch(app, &v.actor, &batch, &reports).await?.map(|card| card.won);
    created_if(true, BatchReply { url: address_of(sent), points, files })
}
