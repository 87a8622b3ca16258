//! The JSON API. Its field names and codes are a promise, and do not change with the language.

pub mod account;
pub mod attempts;
pub mod batches;
pub mod contests;
pub mod openapi;
pub mod problems;
pub mod scoreboard;
pub mod submissions;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::State;
use crate::app::site::admin;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;

pub async fn health(app: State) -> Result<&'static str> {
    admin::check_health(&app).await.map(|()| "ok\n")
}

fn created_if(is_new: bool, body: impl Serialize) -> Result<Response> {
    Ok((if is_new { StatusCode::CREATED } else { StatusCode::OK }, Json(body)).into_response())
}

/// A body is read as JSON whatever its content type, which `curl -d` gets wrong.
fn parse<T: DeserializeOwned>(body: &str, example: &str) -> Result<T> {
    serde_json::from_str(body).map_err(|cause| Error::invalid(msg!("not-json", example = example, cause = cause)))
}
