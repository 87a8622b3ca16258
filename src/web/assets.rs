//! The style sheet, the script and the icon.

use std::sync::LazyLock;

use axum::extract::Path;
use axum::http::header;
use axum::response::{IntoResponse, Response};

use crate::foundation::embedded::ASSETS;
use crate::foundation::error::{Error, Result};
use crate::foundation::ids;
use crate::foundation::message::msg;

/// Goes into the assets' addresses, so that they can be cached for good.
pub fn version() -> &'static str {
    static VERSION: LazyLock<String> = LazyLock::new(|| {
        let contents: Vec<_> = ASSETS.files().map(|file| file.contents()).collect();
        hex::encode(&ids::digest(&contents.concat())[..4])
    });
    &VERSION
}

pub async fn asset(Path(name): Path<String>) -> Result<Response> {
    let file = ASSETS.get_file(&name).ok_or_else(|| Error::not_found(msg!("unknown-page")))?;
    let content_type = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        _ => "image/svg+xml",
    };
    let headers =
        [(header::CONTENT_TYPE, content_type), (header::CACHE_CONTROL, "public, max-age=31536000, immutable")];
    Ok((headers, file.contents()).into_response())
}
