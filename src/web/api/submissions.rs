//! Practice uploads, and the report on any upload.

use axum::extract::{Path, Request};
use axum::response::Response;
use serde::Serialize;

use super::created_if;
use crate::app::submissions::grader::Receipt;
use crate::foundation::error::Result;
use crate::grading::Summary;
use crate::web::viewer::Viewer;
use crate::web::{State, upload};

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

pub async fn show(app: State, v: Viewer, Path(id): Path<String>) -> Result<Response> {
    created_if(false, ReportReply::new(&v, app.services.results.receipt(&v.actor, &id).await?))
}
