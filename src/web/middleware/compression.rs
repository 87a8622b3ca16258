//! Compresses text on the wire. A download stays as it is, so that a browser can show its progress.

use axum::http::{Extensions, HeaderMap, StatusCode, Version, header};
use tower_http::compression::predicate::SizeAbove;
use tower_http::compression::{CompressionLayer, CompressionLevel, Predicate};

use crate::web::viewer::header_text;

/// Less goes in one packet anyway.
const SMALLEST: u16 = 1400;

pub fn layer() -> CompressionLayer<impl Predicate> {
    let is_text = |_: StatusCode, _: Version, headers: &HeaderMap, _: &Extensions| {
        let content_type = header_text(headers, header::CONTENT_TYPE).unwrap_or_default();
        content_type.starts_with("text/") || content_type == "application/json"
    };
    CompressionLayer::new()
        .quality(CompressionLevel::Fastest)
        .compress_when(SizeAbove::new(SMALLEST.into()).and(is_text))
}
