//! The grid of who has solved what, and the list of submissions.

use askama::Template;
use axum::extract::Query;
use axum::response::Response;
use serde::Deserialize;

use crate::app::problems::catalog::Listing;
use crate::app::submissions::grids::Grid;
use crate::app::submissions::lists::Search;
use crate::exports;
use crate::foundation::error::Result;
use crate::foundation::language::Language;
use crate::store::contests::Contest;
use crate::store::lists::{CommonMistake, Listed};
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

#[derive(Deserialize)]
pub struct GridQuery {
    #[serde(default)]
    pub after: String,
    contest: Option<String>,
}

#[derive(Template)]
#[template(path = "staff/class.html")]
struct ClassPage {
    v: Viewer,
    grid: Grid,
    mistakes: Vec<CommonMistake>,
}

pub async fn grid(app: State, v: Viewer, Query(query): Query<GridQuery>) -> Result<Response> {
    let (grid, mistakes) = (
        app.services.grids.grid(&v.actor, None, &query.after).await?,
        app.services.submission_lists.common_mistakes(&v.actor).await?,
    );
    reply::page(&ClassPage { v, grid, mistakes })
}

pub async fn grid_csv(app: State, v: Viewer, Query(query): Query<GridQuery>) -> Result<Response> {
    let contest = query.contest.as_deref();
    let mut page = app.services.grids.grid(&v.actor, contest, "").await?;
    let mut csv = exports::grid_csv_headings(&page) + &exports::grid_csv_lines(&page);
    while let Some(after) = page.next() {
        page = app.services.grids.grid(&v.actor, contest, after).await?;
        csv += &exports::grid_csv_lines(&page);
    }
    reply::spreadsheet(format!("{}-grid.csv", contest.unwrap_or("practice")), &csv)
}

#[derive(Template)]
#[template(path = "staff/submissions.html")]
struct SubmissionsPage {
    v: Viewer,
    search: Search,
    rows: Vec<Listed>,
    listings: Vec<Listing>,
    contests: Vec<Contest>,
}

pub async fn submissions(app: State, v: Viewer, Query(search): Query<Search>) -> Result<Response> {
    let rows = app.services.submission_lists.search(&v.actor, &search).await?;
    let (listings, contests) =
        (app.services.catalog.listings(&v.actor, Language::English).await?, app.services.contests.contests().await?);
    reply::page(&SubmissionsPage { v, search, rows, listings, contests })
}
