//! Turns every failure into a helpful page, or into JSON for the API.

use askama::Template;
use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use serde_json::json;

use super::reply;
use super::viewer::Viewer;
use crate::foundation::error::{Error, Kind};
use crate::foundation::message::{Message, msg};
use crate::foundation::text;

const SECONDS_TO_RECOVER: u64 = 5;

#[derive(Template)]
#[template(path = "error.html")]
struct ErrorPage<'a> {
    v: &'a Viewer,
    status: u16,
    heading: Message,
    message: Message,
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
        Kind::Unavailable => (StatusCode::SERVICE_UNAVAILABLE, "unavailable", msg!("error-unavailable")),
        Kind::Internal => (StatusCode::INTERNAL_SERVER_ERROR, "internal", msg!("error-internal")),
    }
}

/// For a form that is shown again with its error. A fault of ours stays an error.
pub fn refusal(error: Error) -> Result<(StatusCode, Message), Error> {
    if error.is_fault() { Err(error) } else { Ok((describe(error.kind).0, error.message)) }
}

pub async fn unknown_page() -> Error {
    Error::not_found(msg!("unknown-page"))
}

pub async fn explain(viewer: &Viewer, response: Response) -> Response {
    let status = response.status();
    let is_page =
        response.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"text/html"));
    if status < StatusCode::BAD_REQUEST || is_page {
        return response;
    }
    let (mut head, body) = response.into_parts();
    let error = match (head.extensions.remove::<Error>(), status) {
        (Some(error), _) => error,
        // The rest come from axum and its layers.
        (None, StatusCode::FORBIDDEN) => Error::forbidden(msg!("cross-site")),
        (None, StatusCode::METHOD_NOT_ALLOWED) => Error::invalid(msg!("wrong-method")),
        (None, _) => {
            let cause = axum::body::to_bytes(body, 4096).await.unwrap_or_default();
            let kind = if status == StatusCode::PAYLOAD_TOO_LARGE { Kind::TooLarge } else { Kind::Invalid };
            Error::new(kind, msg!("bad-request", cause = text::quote(&text::decode(&cause))))
        }
    };
    // A script gets a status that makes it fail, so that it never saves a page as its input.
    if error.kind == Kind::NotLoggedIn && !viewer.wants_json && (viewer.is_browser || viewer.session.is_some()) {
        return Redirect::to(&viewer.login_url()).into_response();
    }
    if error.is_fault() {
        tracing::error!(%error, "failed");
    }
    let (_, code, heading) = describe(error.kind);
    let (message, retry_seconds) = match error.kind {
        Kind::Internal => (msg!("our-fault"), None),
        Kind::Unavailable => (msg!("try-again"), Some(SECONDS_TO_RECOVER)),
        Kind::TooOften { retry_seconds } => (error.message, Some(retry_seconds)),
        _ => (error.message, None),
    };
    let mut response = if viewer.wants_json {
        Json(json!({ "error": { "code": code, "message": viewer.say(&message) } })).into_response()
    } else {
        reply::page(&ErrorPage { v: viewer, status: status.as_u16(), heading, message }).into_response()
    };
    *response.status_mut() = status;
    response.headers_mut().extend(retry_seconds.map(|seconds| (header::RETRY_AFTER, HeaderValue::from(seconds))));
    response.headers_mut().extend(head.headers.remove(header::ALLOW).map(|methods| (header::ALLOW, methods)));
    response
}
