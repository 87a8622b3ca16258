//! The scoreboard's page.

use askama::Template;
use axum::extract::{Path, Query};
use axum::response::Response;

use super::plot::Plot;
use crate::app::rounds::view::{self, ContestView};
use crate::app::rounds::{bar, scoreboard};
use crate::app::standings::Optimised;
use crate::foundation::error::Result;
use crate::foundation::time::Moment;
use crate::scoring::ranking::Ranking;
use crate::web::board::{Board, BoardQuery};
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

#[derive(Template)]
#[template(path = "contest/scoreboard.html")]
struct ScoreboardPage<'a> {
    v: Viewer,
    view: ContestView,
    board: Board<'a>,
    /// The problems' titles. There are none while the board shows totals only.
    problems: Vec<String>,
    /// For each problem that has opened and has objectives, its index and those tests.
    optimised: Vec<(usize, &'a [Optimised])>,
    leaders: Option<Plot>,
    cutoff: Option<Moment>,
    is_live: bool,
}

pub async fn show(
    app: State,
    v: Viewer,
    Path(slug): Path<String>,
    Query(query): Query<BoardQuery>,
) -> Result<Response> {
    let view = bar::view_with_bar(&app, &v.actor, &slug).await?;
    let standings = scoreboard::standings(&app, &v.actor, &view, query.live).await?;
    let board = Board::new(&standings, &v.actor, &view, &query)?;
    let mut problems = Vec::new();
    let mut leaders = None;
    // Which problems the early starters solved, and when, would guide the later ones. Staff may be at a projector.
    if query.live || !view.contest.round.has_open_windows(view.now) {
        problems = view::problem_titles(&app, &v.actor, &view, v.language).await?;
        if view.rules().ranking == Ranking::Points && board.group.is_none() {
            leaders = Plot::of_leaders(&standings, board.names);
        }
    }
    let mut optimised: Vec<_> =
        standings.optimised.iter().map(Vec::as_slice).enumerate().take(problems.len()).collect();
    optimised.retain(|(index, tests)| !tests.is_empty() && !view.is_to_come(&view.rules().problems[*index]));
    let cutoff = standings.frozen_since(view.now);
    reply::page(&ScoreboardPage { v, view, board, problems, optimised, leaders, cutoff, is_live: query.live })
}
