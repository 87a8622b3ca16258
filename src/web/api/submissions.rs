//! Practice uploads, the report on any upload, and the list of one's own.

use axum::Json;
use axum::extract::{Path, Query, Request};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::created_if;
use super::openapi::{Answers, File};
use crate::app::hand_ins::results::{self, Receipt};
use crate::app::hand_ins::{accept, lists};
use crate::foundation::error::Result;
use crate::foundation::ids::SubmissionId;
use crate::foundation::points::Points;
use crate::foundation::time::Moment;
use crate::grading::{Summary, Verdict};
use crate::store::lists::Listed;
use crate::web::viewer::Viewer;
use crate::web::{State, reply, upload};

#[derive(Serialize, ToSchema)]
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

#[derive(Deserialize, IntoParams)]
pub struct Paging {
    /// Take it from `next_url`.
    #[param(value_type = Option<i64>)]
    before: Option<SubmissionId>,
}

#[derive(Serialize, ToSchema)]
pub struct SubmissionList {
    submissions: Vec<ListedSubmission>,
    /// Where the next page is, if there may be one.
    next_url: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct ListedSubmission {
    id: String,
    url: String,
    problem: String,
    test: String,
    contest: Option<String>,
    received_at: Moment,
    verdict: Option<Verdict>,
    points: Option<Points>,
    is_struck: bool,
}

impl From<Listed> for ListedSubmission {
    fn from(row: Listed) -> Self {
        Self {
            url: format!("/submissions/{}", row.public_id),
            id: row.public_id,
            problem: row.slug,
            test: row.test,
            contest: row.contest,
            received_at: row.received_at,
            verdict: Some(row.verdict).filter(|&verdict| verdict != Verdict::Withheld),
            points: row.points,
            is_struck: row.is_struck,
        }
    }
}

/// The caller's own submissions, newest first.
#[utoipa::path(
    get,
    path = "/api/v1/submissions",
    operation_id = "submissions",
    params(Paging),
    responses((status = 200, description = "A page of them", body = SubmissionList)),
)]
pub async fn list(app: State, v: Viewer, Query(paging): Query<Paging>) -> Result<Json<SubmissionList>> {
    let rows = lists::history(&app, &v.actor, paging.before).await?;
    let last = rows.last().filter(|_| reply::is_full_page(&rows));
    let next_url = last.map(|last| format!("/api/v1/submissions?before={}", last.id));
    Ok(Json(SubmissionList { submissions: rows.into_iter().map(Into::into).collect(), next_url }))
}

/// Upload a practice answer to one test.
#[utoipa::path(
    post,
    path = "/api/v1/problems/{slug}/tests/{test}/submissions",
    operation_id = "submit",
    params(("slug" = String, Path), ("test" = String, Path)),
    request_body(content((File = "application/octet-stream"), (Answers = "multipart/form-data"))),
    responses(
        (status = 201, description = "The report", body = ReportReply),
        (status = 200, description = "The same bytes were sent before", body = ReportReply),
    ),
)]
pub async fn submit(
    app: State,
    v: Viewer,
    Path((slug, name)): Path<(String, String)>,
    request: Request,
) -> Result<Response> {
    app.limits.count(&v)?;
    let mut form = upload::body_or_form(&app, request, app.options.max_upload).await?;
    let (upload, source) = (form.only_answer()?, form.file("source"));
    let receipt = accept::in_practice(&app, &v.actor, &slug, &name, upload, source, app.terms(&v)).await?;
    let receipt = results::with_hint(&app, &v.actor, receipt).await?;
    created_if(!receipt.is_repeat, ReportReply::new(&v, receipt))
}

/// The report on an upload.
#[utoipa::path(
    get,
    path = "/api/v1/submissions/{id}",
    operation_id = "submission",
    params(("id" = String, Path)),
    responses((status = 200, description = "The report", body = ReportReply)),
)]
pub async fn show(app: State, v: Viewer, Path(id): Path<String>) -> Result<Response> {
    created_if(false, ReportReply::new(&v, results::receipt(&app, &v.actor, &id).await?))
}
