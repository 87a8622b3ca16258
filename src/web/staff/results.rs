//! What a round ends with: its spreadsheets, its archive, and the reveal for the projector.

use askama::Template;
use axum::extract::{Path, Query};
use axum::response::Response;
use serde::Deserialize;

use crate::app::access::Action;
use crate::app::directing::archive;
use crate::app::rounds::view::{self, ContestView};
use crate::app::rounds::{bar, scoreboard};
use crate::app::standings::Line;
use crate::exports;
use crate::foundation::error::Result;
use crate::scoring::ranking::Ranking;
use crate::scoring::reveal::{Opened, Reveal};
use crate::web::board::{BoardQuery, Names};
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

/// So many rows fit a projector, and so many of them lie below the cursor.
const ROWS_ON_SCREEN: usize = 10;
const ROWS_BELOW_CURSOR: usize = 3;

#[derive(Template)]
#[template(path = "staff/room/results.html")]
struct ResultsPage {
    v: Viewer,
    view: ContestView,
}

pub async fn show(app: State, v: Viewer, Path(slug): Path<String>) -> Result<Response> {
    let view = bar::view_with_bar(&app, &v.actor, &slug).await?;
    v.actor.require(Action::SeeRoundWork(view.contest.id))?;
    reply::page(&ResultsPage { v, view })
}

pub async fn csv(app: State, v: Viewer, Path(slug): Path<String>, Query(query): Query<BoardQuery>) -> Result<Response> {
    let standings = scoreboard::true_standings(&app, &v.actor, &slug).await?;
    reply::spreadsheet(format!("{slug}-results.csv"), &exports::results_csv(&standings, query.group())?)
}

pub async fn archive(app: State, v: Viewer, Path(slug): Path<String>) -> Result<Response> {
    let standings = scoreboard::true_standings(&app, &v.actor, &slug).await?;
    let zip = archive::zip(&app, &v.actor, &slug, exports::results_csv(&standings, None)?).await?;
    reply::zip(app, zip)
}

#[derive(Deserialize)]
pub struct RevealQuery {
    /// The reveal begins with so many rows left, and the rest settled.
    top: Option<usize>,
    #[serde(default)]
    step: usize,
    /// The hall may be told who is who, where the public is not.
    #[serde(default)]
    names: bool,
}

#[derive(Template)]
#[template(path = "staff/room/reveal.html")]
struct RevealPage<'a> {
    v: Viewer,
    view: ContestView,
    problems: Vec<String>,
    names: Names,
    rows: Vec<ShownRow<'a>>,
    /// The row whose cell was just opened, with that cell. It may have risen off the screen.
    opened: Option<(Line<'a>, Opened)>,
    step: usize,
    is_over: bool,
}

struct ShownRow<'a> {
    line: Line<'a>,
    is_settled: bool,
    is_under_cursor: bool,
}

/// Each step has an address of its own, so a reload or Back loses nothing.
pub async fn reveal(
    app: State,
    v: Viewer,
    Path(slug): Path<String>,
    Query(query): Query<RevealQuery>,
) -> Result<Response> {
    let view = view::open(&app, &v.actor, &slug).await?;
    let [frozen, truth] = scoreboard::to_reveal(&app, &v.actor, &view).await?;
    let true_row = |line: Line<'_>| truth.row_of(line.entrant.user_id);
    let mut reveal =
        Reveal::new(view.rules().ranking, frozen.lines().filter_map(|line| Some((line.row, true_row(line)?))));
    while query.top.is_some_and(|top| reveal.rows_left() > top.max(1)) {
        reveal.step();
    }
    let mut step = 0;
    while step < query.step && !reveal.is_over() {
        reveal.step();
        step += 1;
    }
    let is_over = reveal.is_over();
    let mut stage = reveal.stage();
    if !is_over
        && let Some(partly) = scoreboard::partly_revealed(&app, &v.actor, &view, stage.all_opened.clone()).await?
    {
        stage = stage.showing(partly.rows());
    }

    let end = (stage.cursor + 1 + ROWS_BELOW_CURSOR).max(ROWS_ON_SCREEN).min(stage.rows.len());
    let shown = |position: usize| {
        let line = frozen.line(&stage.rows[position]);
        let settled = true_row(line).filter(|_| position >= stage.settled_from).map(|row| truth.line(row));
        ShownRow {
            line: settled.unwrap_or(line),
            is_settled: settled.is_some(),
            is_under_cursor: position == stage.cursor,
        }
    };
    let rows = (end.saturating_sub(ROWS_ON_SCREEN)..end).map(shown).collect();
    let opened = stage.opened.map(|opened| (shown(opened.position).line, opened));
    let problems = view::problem_titles(&app, &v.actor, &view, v.language).await?;
    let names = if query.names { Names::new(&v.actor, &view) } else { Names::in_public(&view) };
    reply::page(&RevealPage { v, names, view, problems, rows, opened, step, is_over })
}
