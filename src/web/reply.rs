//! The kinds of response that handlers give.

use askama::Template;
use axum::body::Body;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use futures_util::TryStreamExt;

use super::State;
use crate::app::runtime::downloads::Download;
use crate::app::zips::{self, ZipStream};
use crate::foundation::error::{Error, Result};
use crate::foundation::spreadsheet::EXCEL_MARK;

pub fn page(template: &impl Template) -> Result<Response> {
    Ok(Html(template.render().map_err(Error::internal)?).into_response())
}

pub fn page_as(status: StatusCode, template: &impl Template) -> Result<Response> {
    Ok((status, page(template)?).into_response())
}

pub fn spreadsheet(file_name: String, csv: &str) -> Result<Response> {
    let file = attachment(&file_name, [EXCEL_MARK, csv].concat())?;
    Ok(([(header::CONTENT_TYPE, "text/csv; charset=utf-8")], file).into_response())
}

pub fn see_other(path: &str) -> Result<Response> {
    Ok(Redirect::to(path).into_response())
}

/// A picture or a PDF for the browser to show. Anything else is a download.
pub fn shown(file: Download) -> Result<Response> {
    /// An SVG can hold scripts, so it gets no origin. A browser's PDF viewer does not run under that.
    const PICTURE: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox";
    let (content_type, policy) = match file.file_name.to_lowercase().rsplit('.').next() {
        Some("pdf") => ("application/pdf".into(), "frame-ancestors 'none'"),
        Some("svg") => ("image/svg+xml".into(), PICTURE),
        Some("jpg") => ("image/jpeg".into(), PICTURE),
        Some(format @ ("png" | "jpeg" | "gif" | "webp")) => (format!("image/{format}"), PICTURE),
        _ => return download(file),
    };
    Ok(([(header::CONTENT_TYPE, content_type), (header::CONTENT_SECURITY_POLICY, policy.into())], body(file))
        .into_response())
}

pub fn download(file: Download) -> Result<Response> {
    attachment(&file.file_name.clone(), body(file))
}

pub fn zip(app: State, zip: ZipStream) -> Result<Response> {
    let file_name = zip.file_name.clone();
    let pieces = futures_util::stream::try_unfold((app, zip), |(app, mut zip)| async move {
        Ok::<_, Error>(zips::next_piece(&app, &mut zip).await?.map(|piece| (piece, (app, zip))))
    });
    let bytes = pieces.map_ok(|piece| futures_util::stream::iter(piece).err_into::<Error>()).try_flatten();
    attachment(&file_name, Body::from_stream(bytes))
}

fn body(file: Download) -> impl IntoResponse {
    ([(header::CONTENT_LENGTH, file.size)], Body::from_stream(futures_util::stream::iter(file)))
}

pub fn attachment(file_name: &str, body: impl IntoResponse) -> Result<Response> {
    let plain_name = file_name.replace(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c), "_");
    // Not text/plain, to which some browsers add ".txt".
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream".into()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{plain_name}\"")),
    ];
    Ok((headers, body).into_response())
}

/// For templates.
pub fn size(bytes: &i64) -> bytesize::ByteSize {
    bytesize::ByteSize(bytes.unsigned_abs())
}

/// For templates: whether a list may go on after these rows.
pub fn is_full_page<T>(rows: &[T]) -> bool {
    rows.len() as i64 == crate::store::PAGE
}
