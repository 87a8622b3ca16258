//! Setting contests up, and running the room.

use askama::Template;
use axum::extract::{Form, Path, Query};
use axum::response::Response;
use serde::Deserialize;

use super::class::GridQuery;
use crate::app::contests::room::Ruling;
use crate::app::contests::view::ContestView;
use crate::app::submissions::grids::Grid;
use crate::app::submissions::lists::Search;
use crate::contest::{ContestFile, Phase};
use crate::exports;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::Message;
use crate::foundation::text;
use crate::foundation::time::parse_change;
use crate::store::contests::Contest;
use crate::store::lists::Listed;
use crate::web::viewer::Viewer;
use crate::web::{State, failure, reply};

#[derive(Template)]
#[template(path = "staff/contests.html")]
struct ContestsPage {
    v: Viewer,
    contests: Vec<Contest>,
    file: ContestFile,
    error: Option<Message>,
}

#[derive(Deserialize)]
pub struct Editing {
    edit: Option<String>,
}

pub async fn list(app: State, v: Viewer, Query(editing): Query<Editing>) -> Result<Response> {
    let contests = app.services.contests.contests().await?;
    let edited = contests.iter().find(|contest| Some(&contest.slug) == editing.edit.as_ref());
    let problems = text::list(crate::problem::builtin::CATALOG.iter().map(|embedded| &embedded.problem.slug));
    let file = edited.map_or(ContestFile { problems, ..ContestFile::default() }, |contest| {
        ContestFile::of(&contest.slug, &contest.round.rules)
    });
    reply::page(&ContestsPage { v, contests, file, error: None })
}

pub async fn apply(app: State, v: Viewer, Form(file): Form<ContestFile>) -> Result<Response> {
    match app.services.contests.apply_contest(&v.actor, &file).await {
        Ok(_) => reply::see_other(&format!("/staff/contests/{}", file.slug.trim())),
        Err(error) => {
            let (status, message) = failure::refusal(error)?;
            reply::page_as(
                status,
                &ContestsPage { v, contests: app.services.contests.contests().await?, file, error: Some(message) },
            )
        }
    }
}

#[derive(Template)]
#[template(path = "staff/room.html")]
struct RoomPage {
    v: Viewer,
    view: ContestView,
    grid: Grid,
    warnings: Vec<String>,
    /// Late uploads, and answers to someone else's input.
    flagged: Vec<Listed>,
}

pub async fn room(app: State, v: Viewer, Path(slug): Path<String>, Query(query): Query<GridQuery>) -> Result<Response> {
    let grid = app.services.grids.grid(&v.actor, Some(&slug), &query.after).await?;
    let view = app.services.contests.view_with_announcements(&v.actor, &slug).await?;
    let mut flagged = Vec::new();
    for verdict in ["copied", "late"] {
        let search = Search { contest: slug.clone(), verdict: verdict.into(), ..Search::default() };
        flagged.extend(app.services.submission_lists.search(&v.actor, &search).await?);
    }
    let warnings = if view.phase() == Phase::Waiting || grid.rows.is_empty() {
        app.services.contests.warnings(&v.actor, view.rules()).await?
    } else {
        Vec::new()
    };
    reply::page(&RoomPage { v, view, grid, warnings, flagged })
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
pub enum Decision {
    Enroll { logins: String },
    Everyone,
    Extend { time: String, login: String },
    Strike { login: String },
    Restore { login: String },
    Announce { text: String },
    Unfreeze,
}

pub async fn rule(app: State, v: Viewer, Path(slug): Path<String>, Form(decision): Form<Decision>) -> Result<Response> {
    let ruling = match decision {
        Decision::Enroll { logins } => {
            Ruling::Enroll(logins.replace(',', " ").split_whitespace().map(str::to_owned).collect())
        }
        Decision::Everyone => Ruling::EnrollAll,
        Decision::Extend { time, login } => Ruling::Extend {
            milliseconds: parse_change(&time).map_err(Error::invalid)?,
            login: Some(login).filter(|login| !login.trim().is_empty()),
        },
        Decision::Strike { login } => Ruling::Strike { login, is_struck: true },
        Decision::Restore { login } => Ruling::Strike { login, is_struck: false },
        Decision::Announce { text } => Ruling::Announce(text),
        Decision::Unfreeze => Ruling::Unfreeze,
    };
    app.services.room.rule(&v.actor, &slug, ruling).await?;
    reply::see_other(&format!("/staff/contests/{slug}"))
}

pub async fn results(app: State, v: Viewer, Path(slug): Path<String>) -> Result<Response> {
    let standings = app.services.scoreboards.true_standings(&v.actor, &slug).await?;
    reply::spreadsheet(format!("{slug}-results.csv"), &exports::results_csv(&standings))
}

#[derive(Deserialize)]
pub struct Striking {
    struck: bool,
}

pub async fn strike_submission(
    app: State,
    v: Viewer,
    Path(id): Path<String>,
    Form(striking): Form<Striking>,
) -> Result<Response> {
    app.services.room.strike_submission(&v.actor, &id, striking.struck).await?;
    reply::see_other(&format!("/submissions/{id}"))
}

pub async fn admit(app: State, v: Viewer, Path(id): Path<String>) -> Result<Response> {
    app.services.room.admit(&v.actor, &id).await?;
    reply::see_other(&format!("/submissions/{id}"))
}
