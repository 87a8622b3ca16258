//! Taking an input in a contest, and answering it.

use axum::extract::{Path, Request};
use axum::response::Response;
use serde_json::json;

use super::created_if;
use super::submissions::ReportReply;
use crate::foundation::error::Result;
use crate::web::viewer::Viewer;
use crate::web::{State, upload};

pub async fn take(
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

pub async fn submit(app: State, v: Viewer, Path(id): Path<String>, request: Request) -> Result<Response> {
    let mut form = upload::Received::form(&app, &v, &request)?;
    let receipt =
        app.services.attempt_uploads.submit_to_attempt(&v.actor, &id, form.only_answer()?, form.file("source")).await?;
    let receipt = app.services.results.with_hint(&v.actor, receipt).await?;
    created_if(!receipt.is_repeat, ReportReply::new(&v, receipt))
}
