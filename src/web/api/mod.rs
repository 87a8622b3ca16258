//! The JSON API. Its field names and codes are a promise, and do not change with the language.

pub mod attempts;
pub mod contests;
pub mod problems;
pub mod scoreboard;
pub mod submissions;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::foundation::error::Result;

/// Like every request, it has read the database on its way here.
pub async fn health() -> &'static str {
    "ok\n"
}

fn created_if(is_new: bool, body: impl Serialize) -> Result<Response> {
    Ok((if is_new { StatusCode::CREATED } else { StatusCode::OK }, Json(body)).into_response())
}
