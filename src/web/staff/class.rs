//! The grid of who has solved what, and the list of submissions.

use askama::Template;
use axum::extract::Query;
use axum::http::StatusCode;
use axum::response::Response;
use serde::Deserialize;

use crate::app::hand_ins::grids::{self, Grid};
use crate::app::hand_ins::lists::{self, COPIED, Search};
use crate::app::problems::catalog::{self, Listing};
use crate::app::rounds::view;
use crate::exports;
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::language::Language;
use crate::foundation::message::{Message, msg};
use crate::grading::Verdict;
use crate::store::contests::Contest;
use crate::store::lists::{CommonMistake, Listed};
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

#[derive(Deserialize)]
pub struct GridQuery {
    #[serde(default)]
    pub after: String,
    #[serde(default)]
    pub find: String,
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
    let grid = grids::class_grid(&app, &v.actor, &query.after).await?;
    let mistakes = lists::common_mistakes(&app, &v.actor).await?;
    reply::page(&ClassPage { v, grid, mistakes })
}

pub async fn grid_csv(app: State, v: Viewer, Query(query): Query<GridQuery>) -> Result<Response> {
    let contest = query.contest.as_deref();
    let mut page = grids::page(&app, &v.actor, contest, "").await?;
    let mut csv = exports::grid_csv_headings(&page) + &exports::grid_csv_lines(&page);
    while let Some(after) = page.next() {
        page = grids::page(&app, &v.actor, contest, after).await?;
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
    diagnoses: Vec<String>,
    /// Why the search could not be made. It names the field that was mistyped.
    refusal: Option<Error>,
}

impl SubmissionsPage {
    /// The value and the label of each choice in the menu of verdicts.
    fn verdict_choices(&self) -> Vec<(&'static str, Message)> {
        let verdicts = [Verdict::Accepted, Verdict::Partial, Verdict::WrongAnswer, Verdict::Rejected, Verdict::Late];
        let mut choices = verdicts.map(|verdict| (verdict.code(), verdict.title())).to_vec();
        choices.push((COPIED, msg!("list-copied")));
        choices
    }

    fn has_too_many_tests_to_list(&self) -> bool {
        const LONGEST_MENU: usize = 500;
        self.listings.iter().map(|listing| listing.tests.len()).sum::<usize>() > LONGEST_MENU
    }

    fn error_in(&self, field: &str) -> Option<&Message> {
        let refusal = self.refusal.as_ref()?;
        (refusal.field.as_deref() == Some(field)).then_some(&refusal.message)
    }
}

pub async fn submissions(app: State, v: Viewer, Query(search): Query<Search>) -> Result<Response> {
    let found = lists::search(&app, &v.actor, &search).await;
    let listings = catalog::listings(&app, &v.actor, Language::English).await?;
    let contests = view::known(&app, &v.actor).await?;
    let diagnoses = lists::known_diagnoses(&app, &v.actor).await?;
    let page = SubmissionsPage { v, search, rows: Vec::new(), listings, contests, diagnoses, refusal: None };
    match found {
        Ok(rows) => reply::page(&SubmissionsPage { rows, ..page }),
        Err(error) if error.kind == Kind::NotFound && error.field.is_some() => {
            reply::page_as(StatusCode::NOT_FOUND, &SubmissionsPage { refusal: Some(error), ..page })
        }
        Err(error) => Err(error),
    }
}
