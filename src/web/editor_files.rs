//! The editor's scripts and Python's runtime, sent as they lie in the binary.

use axum::extract::Path;
use axum::http::header;
use axum::response::{IntoResponse, Response};

use crate::foundation::embedded::EDITOR;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;

/// A worker obeys the policy of its own script. This one lets a program reach neither the site nor the network.
const WORKER_POLICY: &str = "default-src 'none'; script-src 'wasm-unsafe-eval'";

/// It changes with the files, so that they can be cached for good. There is none if the judge was built without them.
pub fn version() -> Option<&'static str> {
    EDITOR.get_file("version")?.contents_utf8()
}

pub async fn file(Path((asked_version, name)): Path<(String, String)>) -> Result<Response> {
    let file = EDITOR.get_file(format!("{name}.gz")).filter(|_| version() == Some(&asked_version));
    let file = file.ok_or_else(|| Error::not_found(msg!("unknown-page")))?;
    let content_type = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("txt") => "text/plain; charset=utf-8",
        _ => "application/octet-stream",
    };
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CONTENT_ENCODING, "gzip"),
        (header::CACHE_CONTROL, "public, max-age=31536000, immutable"),
        (header::CONTENT_SECURITY_POLICY, WORKER_POLICY),
    ];
    Ok((headers, file.contents()).into_response())
}
