//! Turns every failure into a helpful page, or into JSON for the API.

use askama::Template;
use axum::Json;
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::response::{AppendHeaders, IntoResponse, Redirect, Response};
use serde::Serialize;
use utoipa::ToSchema;

use super::reply;
use super::viewer::{Viewer, header_text};
use crate::foundation::error::{Error, Kind};
use crate::foundation::message::{Message, msg};
use crate::foundation::text;

const SECONDS_TO_RECOVER: u64 = 5;
const LONGEST_CAUSE: usize = 4096;

#[derive(Template)]
#[template(path = "error.html")]
struct ErrorPage<'a> {
    v: &'a Viewer,
    status: u16,
    heading: Message,
    message: &'a Message,
}

#[derive(Serialize, ToSchema)]
pub struct ErrorReply {
    error: ErrorDetails,
}

#[derive(Serialize, ToSchema)]
struct ErrorDetails {
    /// For programs, such as `not_found` or `rate_limited`.
    code: &'static str,
    /// For people, in their language.
    message: String,
}

/// A handler does not know the reader's language, so its error rides along until [`explain`].
impl IntoResponse for Error {
    fn into_response(self) -> Response {
        (describe(self.kind).0, axum::Extension(self)).into_response()
    }
}

/// The status, the API's code and the page's heading.
fn describe(kind: Kind) -> (StatusCode, &'static str, Message) {
    match kind {
        Kind::Invalid => (StatusCode::BAD_REQUEST, "invalid", msg!("error-invalid")),
        Kind::NotLoggedIn => (StatusCode::UNAUTHORIZED, "unauthorized", msg!("log-in")),
        Kind::Conflict => (StatusCode::CONFLICT, "conflict", msg!("error-invalid")),
        Kind::Full => (StatusCode::INSUFFICIENT_STORAGE, "storage_budget", msg!("error-full")),
        Kind::Forbidden => (StatusCode::FORBIDDEN, "forbidden", msg!("error-forbidden")),
        Kind::NotFound => (StatusCode::NOT_FOUND, "not_found", msg!("error-not-found")),
        Kind::TooLarge => (StatusCode::PAYLOAD_TOO_LARGE, "too_large", msg!("error-too-large")),
        Kind::TooOften { .. } => (StatusCode::TOO_MANY_REQUESTS, "rate_limited", msg!("error-too-often")),
        Kind::ProgramFailed => (StatusCode::UNPROCESSABLE_ENTITY, "program_failed", msg!("error-program-failed")),
        Kind::JudgeFailed => (StatusCode::SERVICE_UNAVAILABLE, "judge_failed", msg!("error-program-failed")),
        Kind::Unavailable => (StatusCode::SERVICE_UNAVAILABLE, "unavailable", msg!("error-unavailable")),
        Kind::Internal => (StatusCode::INTERNAL_SERVER_ERROR, "internal", msg!("error-internal")),
    }
}

pub async fn unknown_page() -> Error {
    Error::not_found(msg!("unknown-page"))
}

/// Whether the response is a failure that has no page of ours yet.
pub fn is_unexplained(response: &Response) -> bool {
    let content_type = header_text(response.headers(), header::CONTENT_TYPE).unwrap_or_default();
    response.status() >= StatusCode::BAD_REQUEST && !content_type.starts_with("text/html")
}

/// The error behind a failure, which may also have come from axum or one of its layers.
pub async fn cause_of(mut response: Response) -> Error {
    if let Some(error) = response.extensions_mut().remove::<Error>() {
        return error;
    }
    let kind = match response.status() {
        StatusCode::FORBIDDEN => return Error::forbidden(msg!("cross-site")),
        StatusCode::METHOD_NOT_ALLOWED => return Error::invalid(msg!("wrong-method")),
        StatusCode::PAYLOAD_TOO_LARGE => Kind::TooLarge,
        _ => Kind::Invalid,
    };
    let cause = axum::body::to_bytes(response.into_body(), LONGEST_CAUSE).await.unwrap_or_default();
    Error::new(kind, msg!("bad-request", cause = text::quote(&text::decode(&cause))))
}

/// The cause of a fault goes to the log, and the viewer is told only what to do.
pub fn for_viewer(error: Error) -> Error {
    let advice = match error.kind {
        Kind::Internal => msg!("our-fault"),
        Kind::Unavailable => msg!("try-again"),
        _ => return error,
    };
    tracing::error!(%error, "failed");
    Error::new(error.kind, advice)
}

fn retry_after(error: &Error) -> Option<(HeaderName, HeaderValue)> {
    let seconds = match error.kind {
        Kind::Unavailable | Kind::JudgeFailed => SECONDS_TO_RECOVER,
        Kind::TooOften { retry_seconds } => retry_seconds,
        _ => return None,
    };
    Some((header::RETRY_AFTER, seconds.into()))
}

pub async fn explain(viewer: &Viewer, mut failure: Response) -> Response {
    let status = failure.status();
    let cookie = failure.headers_mut().remove(header::SET_COOKIE).map(|cookie| (header::SET_COOKIE, cookie));
    let allowed_methods = failure.headers_mut().remove(header::ALLOW);
    let error = for_viewer(cause_of(failure).await);

    // A script gets a status that makes it fail, so that it never saves the login page as its input.
    let is_person = !viewer.wants_json && (viewer.is_browser || viewer.session.is_some());
    if error.kind == Kind::NotLoggedIn && is_person {
        return (AppendHeaders(cookie), Redirect::to(&viewer.login_url())).into_response();
    }

    let (_, code, heading) = describe(error.kind);
    let mut response = if viewer.wants_json {
        Json(ErrorReply { error: ErrorDetails { code, message: viewer.say(&error.message) } }).into_response()
    } else {
        reply::page(&ErrorPage { v: viewer, status: status.as_u16(), heading, message: &error.message }).into_response()
    };
    *response.status_mut() = status;
    response.headers_mut().extend(cookie);
    response.headers_mut().extend(retry_after(&error));
    response.headers_mut().extend(allowed_methods.map(|methods| (header::ALLOW, methods)));
    response
}
