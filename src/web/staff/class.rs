//! The grid of who has solved what, and the list of submissions.

use askama::Template;
use axum::extract::Query;
use axum::response::Response;
use serde::Deserialize;

use crate::app::problems::catalog::Listing;
use crate::app::submissions::overviews::{Grid, Search};
use crate::foundation::error::Result;
use crate::foundation::language::Language;
use crate::store::contests::Contest;
use crate::store::lists::{CommonMistake, Listed};
use crate::web::visit::Visit;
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
    v: Visit,
    grid: Grid,
    mistakes: Vec<CommonMistake>,
}

pub async fn grid(app: State, v: Visit, Query(query): Query<GridQuery>) -> Result<Response> {
    let (grid, mistakes) = (
        app.services.overviews.grid(&v.actor, None, &query.after).await?,
        app.services.overviews.common_mistakes(&v.actor).await?,
    );
    reply::page(&ClassPage { v, grid, mistakes })
}

pub async fn grid_csv(app: State, v: Visit, Query(query): Query<GridQuery>) -> Result<Response> {
    let contest = query.contest.as_deref();
    reply::spreadsheet(
        format!("{}-grid.csv", contest.unwrap_or("practice")),
        &app.services.overviews.grid_csv(&v.actor, contest).await?,
    )
}

#[derive(Template)]
#[template(path = "staff/submissions.html")]
struct SubmissionsPage {
    v: Visit,
    search: Search,
    rows: Vec<Listed>,
    listings: Vec<Listing>,
    contests: Vec<Contest>,
}

pub async fn submissions(app: State, v: Visit, Query(search): Query<Search>) -> Result<Response> {
    let rows = app.services.overviews.search_submissions(&v.actor, &search).await?;
    let (listings, contests) =
        (app.services.catalog.listings(&v.actor, Language::English).await?, app.services.contests.contests().await?);
    reply::page(&SubmissionsPage { v, search, rows, listings, contests })
}
