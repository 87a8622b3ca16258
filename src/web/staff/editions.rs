//! A problem's earlier versions, and its folder as a download.

use askama::Template;
use axum::extract::Path;
use axum::response::Response;

use crate::app::problems::changes::FileChange;
use crate::app::problems::{catalog, editions};
use crate::foundation::error::Result;
use crate::store::editions::Edition;
use crate::store::problems::StoredProblem;
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

#[derive(Template)]
#[template(path = "staff/writing/edition.html")]
struct EditionPage<'a> {
    v: Viewer,
    problem: &'a StoredProblem,
    edition: Edition,
    files: Vec<FileChange>,
}

pub async fn show(app: State, v: Viewer, Path((slug, number)): Path<(String, i64)>) -> Result<Response> {
    let (edition, files) = editions::with_changes(&app, &v.actor, &slug, number).await?;
    let problem = catalog::listing(&app, &v.actor, &slug, v.language).await?.problem;
    reply::page(&EditionPage { v, problem: &problem, edition, files })
}

pub async fn download(app: State, v: Viewer, Path(slug): Path<String>) -> Result<Response> {
    let zip = editions::download(&app, &v.actor, &slug).await?;
    reply::zip(app, zip)
}
